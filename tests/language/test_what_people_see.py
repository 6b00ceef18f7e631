"""`show`, `pause`, `label`, `group_by`, and words for picks and priorities."""

import pytest

import rulesrun
from harness import game_of, random_play
from language.rulesets_for_tests import checked, errors, ruleset
from lint.linting import found_in
from rulesrun.engine.game import compiled_of
from rulesrun.engine.hearing import records_in
from rulesrun.engine.pictures import cut_short
from rulesrun.engine.saved import replay, to_saved
from rulesrun.engine.state import snapshot_of
from rulesrun.kernel.abi import codes
from rulesrun.reader import read_text
from rulesrun.report.rulebook.book import rulebook
from rulesrun.report.rulebook.formats import as_markdown

HIGH_CARD = """
    players: 2
    use: [standard_deck]
    zones:
      deck: {seen_by: nobody}
      table: {seen_by: everyone}
      hand: {per: player, seen_by: owner, ordered: false}
    phases:
      dealing:
        do: |
          shuffle deck
          deal 2 from deck to table
          PAUSE
          move table to deck
          deal 1 from deck to each hand
        next: playing
      playing:
        actions:
          play:
            choose: {card: hand}
            do: |
              move card to table
              PAUSE
              move table to deck
              shuffle deck
              deal 1 from deck to hand
              pass turn
    win:
      - when: turns == 6
    """


def act(lines):
    return {"actions": f"act: {{during: play, {lines}}}"}


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"top": "show:\n  pot: pionts\n"}, "nothing is called 'pionts'"),
        ({"top": "show:\n  pot: {is: card.rank}\n"}, "nothing is called 'card'"),
        ({"top": "show:\n  pot: {is: 1, in: hand}\n"}, "only a card's figure has zones"),
        ({"top": "show:\n  pot: {per: card, is: 1, in: hnad}\n"}, "no zone is called 'hnad'"),
        ({"top": "show:\n  pot: {is: 1, shown: owner}\n"}, "a shared figure has no owner"),
        ({"top": "show:\n  pot: subsets(hand, 2)\n"}, "too much for one figure"),
        ({"top": "show:\n  pot: random(1..6)\n"}, "random"),
        ({"zones": "sky: {seen_by: everyone, group_by: colour}"}, "no attribute is called 'colour'"),
        ({"zones": "sky: {seen_by: everyone, piles: 2, group_by: suit}"}, "this zone is laid out in piles"),
        ({"attributes": "odd: {values: effect, shown: nobody}"}, "'odd' holds rules"),
        (act('label: "Play {card}"'), "nothing is called 'card'"),
        (act('label: "Play {points"'), "this '{' has no partner"),
        (act("label: [Check, Call]"), "the text before this one is always said"),
        (act("label: [{if: points, say: Check}]"), "`if`"),
        (act('choose: {a: {from: hand, why_not: "Not {b}"}, b: hand}'), "nothing is called 'b'"),
        (act('priority: {is: 1, why_not: "{nobody_has_this}"}'), "nothing is called 'nobody_has_this'"),
        ({"do": 'pause "{pionts}"'}, "nothing is called 'pionts'"),
    ],
)
def test_mistake(sections, message):
    [error] = errors(ruleset(**sections))
    assert message in error.message


def test_a_ruleset_may_use_the_name_pause_for_its_own_things():
    do = 'pause(2)\npause "Look"'
    [call, pause] = checked(do, define="pause(n): rounds += n").rules.phases[0].body
    assert (call.call.define.name, pause.parts) == ("pause", ("Look",))
    assert checked('pause += 1\npause "Look"', variables="pause: 0").rules.phases[0].body[0].target.variable


def test_a_label_may_ask_whether_its_own_action_can_be_done():
    rules = checked(**act("label: [{if: can(act), say: Go on}, Stop]")).rules
    assert [saying.words for saying in rules.actions[-1].label] == [("Go on",), ("Stop",)]


def test_a_pause_changes_no_game_no_log_and_no_save():
    plain, paused = (game_of(HIGH_CARD.replace("PAUSE", each)) for each in ("", 'pause "{table.size} up"'))
    for ours, theirs in zip(random_play(plain, 3), random_play(paused, 3), strict=True):
        assert ours.view(0) == theirs.view(0)
    old = to_saved(snapshot_of(ours))
    new = to_saved(snapshot_of(theirs))
    assert {key for key in old if old[key] != new[key]} <= {"files", "ruleset", "digest"}
    assert list(replay(new, "saved.json"))[-1].is_over


def test_the_picture_at_a_pause_is_the_table_as_it_then_stood():
    game = game_of(HIGH_CARD.replace("PAUSE", 'pause "Look"'))
    dealt = snapshot_of(game.start(1))
    played = dealt.after(0)
    for before, after, count in ((None, dealt, 2), (dealt, played, 1)):
        kinds = [record.kind for record in records_in(after.steps[-1].events)]
        picture = cut_short(before, after, kinds.index(codes.EVENT_PAUSED))
        view = rulesrun.State(picture).view(None)
        assert (len(view.zones["table"]), picture.decision, view.is_over) == (count, None, False)
        assert view.log[-1].endswith("to table") and not rulesrun.State(after).zone("table")
    assert [str(card) for card in view.zones["table"]] == [dealt.moves[0].text.split()[1]]
    assert dealt.after(0).position == played.position and compiled_of(game) is played.compiled


def test_what_only_a_figure_reads_is_used():
    fragment = """
        variables: {plays: 0}
        define: {doubled: 2 * plays}
        triggers:
          counting: {after: turn ends, do: plays += 1}
        """
    assert "unused-define" in [each.code for each in found_in(fragment)]
    assert [each.code for each in found_in(fragment + "show: {twice: doubled}")] == []


def test_a_pause_that_names_a_hidden_card_is_a_leak():
    fragment = "actions:\n  peek: {during: play, do: 'pause \"{deck.top.rank}\"'}"
    assert "hidden-information" in [each.code for each in found_in(fragment)]


def test_the_rulebook_has_no_step_for_a_pause():
    plain, paused = (
        as_markdown(rulebook(read_text(ruleset(do)))) for do in ("rounds = 1", 'rounds = 1\npause "Look"')
    )
    assert plain.count("\n") == paused.count("\n")
