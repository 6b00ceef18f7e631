"""One HTML file that plays a game: the table's own page, with Python, the rules, the art and a bot inside."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from rulesrun.engine.bots import BotKind, LearnedBot
from rulesrun.engine.learning.packed import PackedPolicy
from rulesrun.engine.runtime import builds
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.portable.archives import zipped
from rulesrun.portable.parts import NOTICES_FILE, SCRIPTS, STATIC, Needs, compressed, python_parts
from rulesrun.portable.runtime import Runtime
from rulesrun.table import web
from rulesrun.table.shared.seating import SEARCH
from rulesrun.table.web.gallery import Gallery

_TABLE = Path(web.__file__).parent / "static"
_NEEDS = Needs(("rulesrun.portable.player", "rulesrun.portable.answering", "rulesrun.engine.runtime.browser"))
_OWN_SCRIPTS = ("lobby.js", "games.js", "contents.js")
# The page may load nothing but what is in it. Its rulebook, in a frame, has styles of its own.
_POLICY = (
    "default-src 'none'; script-src data: 'wasm-unsafe-eval' 'sha256-{}'; worker-src data:; frame-src blob:; "
    "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
)


@dataclass(frozen=True)
class Export:
    compiled: Compiled
    gallery: Gallery
    bot: BotKind  # ready to play
    pace: float
    seed: int | None  # None deals afresh each time

    def page(self, runtime: Runtime) -> str:
        parts = python_parts(runtime, _NEEDS)
        scripts = {path.name: path.read_text("utf-8") for path in sorted(_TABLE.glob("*.js"))}
        scripts |= {name: (STATIC / name).read_text("utf-8") for name in (*_OWN_SCRIPTS, *SCRIPTS)}
        pictures = {name: self.gallery.picture(name) for name in self.gallery.fields["pictures"]}
        contents = {name: content for name, content in parts.items() if name not in (*SCRIPTS, NOTICES_FILE)}
        contents |= {
            "game.bin": compressed(self._archive()),
            "rules.bin": compressed(self.gallery.rulebook().encode()),
        }
        blocks = {"game": json.dumps(self._facts()), NOTICES_FILE: parts[NOTICES_FILE].decode()}
        blocks |= {f"art/{name}": picture.address for name, picture in pictures.items() if picture}
        blocks |= {name: base64.b64encode(content).decode() for name, content in contents.items()}
        return self._assembled(scripts, blocks)

    def _facts(self) -> dict[str, object]:
        """What the page needs before Python has started."""
        rules = self.compiled.rules
        return {
            "name": rules.name,
            "digest": self.compiled.digest,
            "seats": rules.seats,
            "pace": self.pace,
            "seed": None if self.seed is None else str(self.seed),  # JavaScript would round a long one
        }

    def _archive(self) -> bytes:
        """What `player.Player` opens."""
        ruleset, bot = self.compiled.ruleset, self.bot
        is_learned = isinstance(bot, LearnedBot)
        game = {
            "files": {name: base64.b64encode(each).decode() for name, each in ruleset.document.files.items()},
            "main": ruleset.document.main,
            "players": ruleset.rules.seats,
            "options": dict(ruleset.settings),
            "bot": str(replace(bot, path="") if isinstance(bot, LearnedBot) else bot),
            "strongest": LearnedBot.name if is_learned else SEARCH,
            "look": self.gallery.fields,
        }
        files = {"game.json": json.dumps(game).encode()}
        if is_learned:
            machine = self.compiled.executable(builds.LEARNED_BOT).machine()
            bot.sit(machine, self.compiled, 0)
            files["policy"] = PackedPolicy.seated_in(machine).content
        return zipped(files)

    def _assembled(self, scripts: Mapping[str, str], blocks: Mapping[str, str]) -> str:
        """The lobby comes before the long blocks, so that it shows while they are still being read."""
        rules = self.compiled.rules
        head, body = (_TABLE / "index.html").read_text("utf-8").split("</head>")
        sheets = [_TABLE / name for name in re.findall(r'"stylesheet" href="static/(.+?)"', head)]
        styles = "".join(path.read_text("utf-8") for path in [*sheets, STATIC / "lobby.css"])
        imports = {name: _address(_by_bare_names(code), "text/javascript") for name, code in scripts.items()}
        lobby = imports.pop("lobby.js")
        import_map = json.dumps({"imports": imports})
        policy = _POLICY.format(base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode())
        icon = _address((_TABLE / "icon.svg").read_text("utf-8"), "image/svg+xml")
        words = {"name": escape(rules.name), "about": escape(rules.about)}
        return "\n".join(
            [
                re.sub(r"<(link|script|title)\b.*\n", "", head).rstrip(),
                f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
                f"<title>{words['name']}</title>",
                f'<link rel="icon" href="{icon}">',
                f"<style>{styles}</style></head>",
                body.split("</body>")[0],
                (STATIC / "lobby.html").read_text("utf-8").format_map(words),
                f'<script type="importmap">{import_map}</script>',
                f'<script type="module" src="{lobby}"></script>',
                *(f'<template id="{name}">{escape(text, False)}</template>' for name, text in blocks.items()),
                '<template id="whole"></template></body></html>\n',
            ]
        )


def _by_bare_names(code: str) -> str:
    """A script at a `data:` address has no folder, so the import map names its neighbours."""
    return re.sub(r'(from |import |import\()"\./', r'\1"', code)


def _address(text: str, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(text.encode()).decode()}"
