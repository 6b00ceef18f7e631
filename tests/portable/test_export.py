"""`rulesrun export`, short of opening its file in a browser."""

import html
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from harness import bundled_game
from rulesrun import bot
from rulesrun.cli import main
from rulesrun.engine.bots import LearnedBot
from rulesrun.engine.game import compiled_of
from rulesrun.engine.learning import policies
from rulesrun.engine.learning.packed import PackedPolicy, brought
from rulesrun.engine.runtime import builds
from rulesrun.portable import export
from rulesrun.portable.runtime import Runtime
from table.tables import AMBUSH, game

HOSTILE = "</template></title><script>alert(1)</script> {name} & <!--"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command, with nothing in place of Python."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Runtime, "pyodide", lambda self: {})
    monkeypatch.setattr(export, "python_parts", lambda *_: {"NOTICES.txt": b"<notices>"})
    return lambda *arguments: (main(["export", *map(str, arguments)]), capsys.readouterr().err)


def test_a_packed_policy_makes_the_moves_that_the_policy_does(monkeypatch):
    def moves(game):
        state, player, made = game.start(5), bot("learned", 2), []
        while not state.is_over and len(made) < 60:
            made.append(str(move := player.choose(state)))
            state.apply(move)
        return made

    whole, packed = bundled_game("crazy_eights"), game("crazy_eights")
    compiled = compiled_of(whole)
    machine = compiled.executable(builds.LEARNED_BOT).machine()
    LearnedBot().ready(compiled).sit(machine, compiled, 0)
    expected = moves(whole)
    monkeypatch.setitem(brought, compiled_of(packed), PackedPolicy.seated_in(machine))
    monkeypatch.delattr(policies, "learned")
    assert moves(packed) == expected


def test_the_rulesets_words_stay_text(run, tmp_path):
    text = AMBUSH.read_text().replace("name: Ambush", f"name: '{HOSTILE}'")
    (tmp_path / "odd.yaml").write_text(re.sub("(?m)^about: .*", f"about: '{HOSTILE}'", text))
    assert run("odd.yaml", "--bots", "random")[0] == 0
    page, tags, parser = (tmp_path / "odd.html").read_text(), [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.feed(page)
    assert tags.count("script") == 2 and "notices" not in tags
    assert f"<title>{html.escape(HOSTILE)}</title>" in page
    assert (
        json.loads(html.unescape(re.search('<template id="game">(.*?)</template>', page)[1]))["name"]
        == HOSTILE
    )


@pytest.mark.slow
def test_the_manuals_commands(run, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "export.md").read_text("utf-8")
    for line in re.findall(r"(?m)^\$ rulesrun export (.*)", page):
        assert run(*line.split())[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["corsairs-v2.html", "spite.html"]


def test_only_an_earlier_export_is_written_over(run, tmp_path):
    assert run("kuhn", "--bots", "learned")[0] == 0
    assert re.match(r"Wrote kuhn\.html: \d+\.\d MB, with the random bot", run("kuhn", "--bots", "random")[1])
    (tmp_path / "kuhn.html").write_text("<p>My own page</p>")
    status, said = run("kuhn")
    assert status == 2 and "will not write over 'kuhn.html'" in said
    assert (tmp_path / "kuhn.html").read_text() == "<p>My own page</p>"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--bots", "human,search"], "takes one bot"),
        (["--bots", "serch"], "did you mean 'search'"),
        (["--bots", "learned:gone.npz"], "cannot read the policy"),
        (["--pace", "-1"], "--pace takes 0 to 60"),
        (["--output", "nowhere/kuhn.html"], "there is no folder"),
    ],
)
def test_a_wrong_call_writes_nothing(run, tmp_path, flags, words):
    status, said = run("kuhn", *flags)
    assert status == 2 and words in said
    assert not list(tmp_path.iterdir())
