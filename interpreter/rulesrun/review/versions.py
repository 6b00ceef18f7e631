"""Telling versions of the rules apart, by what they say and not by how the file is laid out."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import Any

from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.saved import rules_in
from rulesrun.playtesting.wording import setting
from rulesrun.reader import Entries, Items, Node

_KEYS = ("ruleset", "files", "players", "options", "revision")  # of a saved game


class Rules:
    """One ruleset with its players and options. Those with one `key` play the same game."""

    def __init__(self, compiled: Compiled) -> None:
        self.compiled = compiled
        document = compiled.ruleset.document
        self._sections = {
            key: _plain(node) for key, node in document.root.values.items() if key != "examples"
        }
        self._sections["its libraries"] = list(map(_plain, document.libraries))
        self._sections["the revision of rulesrun's own rules"] = compiled.revision
        self.digest = _digest(sorted(self._sections.items()))[:8]
        self.key = _digest([sorted(self._sections.items()), compiled.rules.seats, compiled.ruleset.settings])

    def differences(self, earlier: "Rules") -> Iterator[str]:
        """The players, the options and the top-level keys that are not as they were."""
        if self.compiled.rules.seats != earlier.compiled.rules.seats:
            yield "the number of players"
        options, were = self.compiled.ruleset.settings, earlier.compiled.ruleset.settings
        yield from (f"{name}={setting(value)}" for name, value in options.items() if were.get(name) != value)
        sections, before = self._sections, earlier._sections
        yield from (key for key in {**sections, **before} if sections.get(key) != before.get(key))


class Shelf:
    """Compiles the rules once for all the saves that carry them."""

    def __init__(self) -> None:
        self._rules: dict[str, Rules] = {}

    def rules_of(self, saved: Mapping[str, Any], where: str) -> Rules:
        """Raises as `rules_in` does."""
        key = _digest([saved.get(key) for key in _KEYS])
        if key not in self._rules:
            self._rules[key] = Rules(rules_in(saved, where))
        return self._rules[key]


def _plain(node: Node) -> object:
    if isinstance(node, Entries):
        return [[key, _plain(value)] for key, value in node.values.items()]
    return list(map(_plain, node.items)) if isinstance(node, Items) else node.value.strip()


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
