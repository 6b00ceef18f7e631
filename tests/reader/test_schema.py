import json
import re

import jsonschema
import pytest
import yaml

from reader.reading import START, errors
from rulesrun import bundled
from rulesrun.reader import read, read_text
from rulesrun.reader.schema import json_schema

EDITOR = jsonschema.Draft7Validator(json_schema())


class CoreLoader(yaml.SafeLoader):
    """Types plain scalars by YAML 1.2's core schema, as editors do. PyYAML's own rules are YAML 1.1's."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


for kind, pattern in {
    "null": "~|null|Null|NULL|",
    "bool": "true|True|TRUE|false|False|FALSE",
    "float": r"[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?",
}.items():
    CoreLoader.add_implicit_resolver(f"tag:yaml.org,2002:{kind}", re.compile(f"(?:{pattern})$"), None)


def as_an_editor_loads(text):
    return json.loads(json.dumps(yaml.load(text, CoreLoader)))


def test_the_kept_schema_is_current():
    kept = json.loads((bundled.GRAMMAR / "ruleset.schema.json").read_text(encoding="utf-8"))
    assert kept == json_schema(), "run: rulesrun schema > grammar/ruleset.schema.json"
    EDITOR.check_schema(kept)


@pytest.mark.parametrize("path", sorted(bundled.RULESETS.rglob("*.yaml")), ids=lambda path: path.name)
def test_everything_bundled_reads_and_validates(path):
    EDITOR.validate(as_an_editor_loads(path.read_text(encoding="utf-8")))
    if path.parent == bundled.LIBRARIES:
        assert read_text(f"{START}use: {path.stem}").libraries
    else:
        assert read(path).main == path.name


@pytest.mark.parametrize(
    "text",
    [
        "players: 2\nphases: {a: }",
        "format: 2\nplayers: 2\nphases: {a: }",
        "format: 1\nplayers: 2",
        START + "zone: {}",
        START + "zones: {a: {per: player}}",
        START + "zones: [a]",
        START + "goal: [a]",
        START + "goal:",
        START + "win: {who: a}",
        START + "options: {a: {range: 1..2}}",
        START + "actions: {a: {do: [b]}}",
        START + "actions: {a: {when: [{b: c}]}}",
        START + "examples: [{name: a, steps: [{move: a, asked: P1}]}]",
    ],
)
def test_the_schema_and_the_reader_refuse_the_same(text):
    assert not EDITOR.is_valid(as_an_editor_loads(text))
    assert errors(read_text, text)


def test_an_editor_knows_the_words_of_seen_by():
    assert EDITOR.is_valid(as_an_editor_loads(START + "zones: {a: {seen_by: nobody, ordered: No}}"))
    assert not EDITOR.is_valid(as_an_editor_loads(START + "zones: {a: {seen_by: noone}}"))


@pytest.mark.parametrize("moves", ["a", "[a, b]"])
def test_a_step_makes_one_move_or_several(moves):
    text = START + f"examples: [{{name: a, steps: [{{move: {moves}}}]}}]"
    assert EDITOR.is_valid(as_an_editor_loads(text))
    assert read_text(text)
