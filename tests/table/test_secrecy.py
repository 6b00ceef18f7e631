"""Nothing that a seat is sent depends on what is hidden from it."""

import json
import random
from dataclasses import dataclass

import pytest

from harness import game_of
from rulesrun import bundled
from rulesrun.diagnostics import IllegalMove
from rulesrun.engine.bots import Bot, parse_bot
from rulesrun.engine.game import compiled_of
from rulesrun.engine.moves.find import find_move
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.view import view_of
from rulesrun.table.shared.hidden_offers import is_offer, passing
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.saving import SaveFile
from table.tables import AMBUSH, Clock, ambush, dealt, game, in_loop, opened


@dataclass
class Played:
    seat: int
    move: str
    at_offer: bool
    log: int  # how long P1's log then was


def script_of(now, most):
    """A game's moves, less the passes of seats other than P1."""
    bot, luck, script = Bot(parse_bot("greedy"), 1), random.Random(1), []
    while not now.is_over and len(script) < most:
        index = passing(now) if is_offer(now) and luck.random() < 0.7 else bot.pick(now)
        if now.player == 0 or not is_offer(now) or index != passing(now):
            script.append(Played(now.player, now.moves[index].text, is_offer(now), len(now.log(1))))
        now = now.after(index)
    return script


def moves_for(now, script):
    """The script with the passes that this deal calls for, and the position after each move."""
    for played in [*script, None]:
        while is_offer(now) and now.player != 0:
            if played and (played.at_offer, played.seat, played.log) == (True, now.player, len(now.log(1))):
                break
            seat, now = now.player, now.after(passing(now))
            yield seat, "pass", now
        if played:
            asked = now.asking(played.seat)
            now = asked.after(find_move(asked, played.move))
            yield played.seat, played.move, now


def twin_of(start, script, seed):
    """A deal with other hidden cards, in which P1 sees the same game."""
    tape, luck = list(start.steps[0].chance), random.Random(2)
    end = [*moves_for(start, script)][-1][2]
    story, seen = end.log(1), view_of(end, 0)
    shuffles, at = [], 0
    while at < len(tape):
        shuffles += [range(at + 1, at + 1 - tape[at])] * (tape[at] < -1)
        at += 1 - tape[at] if tape[at] < 0 else 2
    twin, changes = start, 0
    for _ in range(400 if shuffles else 0):
        one, other = luck.sample(luck.choice(shuffles), 2)
        tried = tape[:]
        tried[one], tried[other] = tape[other], tape[one]
        now = first = Snapshot.start(start.compiled, seed, chance=tried)
        try:
            for _, _, now in (
                [(0, "", first)] if view_of(first, 0) != view_of(start, 0) else moves_for(first, script)
            ):
                if (log := now.log(1)) != story[: len(log)]:
                    break
        except IllegalMove:
            continue
        if view_of(now, 0) == seen and faces(first) != faces(twin):
            twin, tape, changes = first, tried, changes + 1
        if changes == 4:
            break
    return twin


def faces(now):
    return {name: [card.name for card in zone] for name, zone in view_of(now, None, 0).zones.items()}


async def all_sent(start, script):
    """What P1 and the spectators hear and when, with P1 asking for all that it can.

    The others never say that they pass, so each countdown runs out unless someone responds.
    """
    match, clock = Match([start], ["human"] * start.compiled.rules.seats), Clock()
    async with opened(match, pace=1, countdown=2, clock=clock) as (room, seats):
        me, crowd = seats[0], seats[-1]
        me.heard.append((await me.client.get(f"/{me.token}/layout")).text)

        async def wait_until(holds):
            while await me.look() and await crowd.look() and not holds():
                assert clock.time < 10_000
                clock.run(room, 1)
                me.heard.append("a second goes by")

        def is_due(played):
            """The seat is shown the decision that the move was made at, or the table has made it."""
            now = room.feeds[played.seat].shown.now
            return is_made(played) or (played.seat in now.deciders and len(now.log(1)) >= played.log)

        def is_made(played):
            return len(match.now.log(1)) > played.log and played.move.startswith("choose")

        for played in script:
            await wait_until(lambda played=played: is_due(played))
            if is_made(played):
                continue
            if played.seat == 0:
                cards = [card["key"] for zone in me.state["zones"].values() for card in zone]
                await me.about_turn("why", clicks=[f"card {cards[me.state['logged'] % len(cards)]}"])
                if not me.state["undo"]:
                    await me.about_turn("undo")
                if len(me.heard) < 8:
                    await me.about_turn("hint")
            assert (await seats[played.seat].move(played.move)).status_code == 200
        await wait_until(lambda: True)
        return me.heard, crowd.heard


async def compare_twins(name, players, options, most):
    """False if no deal that was tried has a card that stays hidden."""
    compiled = compiled_of(game(name, players, **options))
    for seed in range(4):
        start = Snapshot.start(compiled, seed, chance=Snapshot.start(compiled, seed).steps[0].chance)
        script = script_of(start, most)
        twin = twin_of(start, script, seed)
        if twin is not start:
            mine, crowd = await all_sent(start, script)
            assert len(mine) > len(script) / 2
            assert (mine, crowd) == await all_sent(twin, script)
            return True
    return False


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [(AMBUSH, 3, {}), ("spite", 3, {"stack_size": 2}), ("duel", 2, {}), ("fireworks", 2, {})],
    ids=["ambush", "spite", "duel", "fireworks"],
)
@pytest.mark.slow
@in_loop
async def test_a_whole_game_reads_the_same_with_other_hidden_cards(name, players, options):
    assert await compare_twins(name, players, options, 2000)


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled.game_names())
@in_loop
async def test_every_game_reads_the_same_with_other_hidden_cards(name):
    if not await compare_twins(name, None, {}, 70) and not await compare_twins(name, None, {}, 12):
        pytest.skip("no deal that was tried keeps two cards hidden from P1")


async def heard_by_p1_and_p3(p2_hand):
    """P2 turns down every chance, or lets it go by. Its hand decides whether it gets any."""
    async with opened(ambush([1, 2, 9], p2_hand, ["Trap", "Veto", 7]), countdown=5) as (room, seats):
        p1, p2, p3, crowd = seats
        script = [(p3, "pass"), (p1, "knock"), (p1, "draw"), (p3, "pass"), (p2, "pass"), (p2, "play 3")]
        for mover, move in script:
            for seat in (p1, p3, crowd):
                await seat.look()
            is_asked = move in [each["text"] for each in (await mover.look())["moves"]]
            assert (await (mover.move(move) if is_asked else mover.about_turn("go"))).status_code == 200
        for seat in (p1, p3, crowd):
            await seat.look()
        offers = sum((step.player, step.move) == (1, "pass") for step in room.match.now.steps)
        return offers, (p1.heard, p3.heard, crowd.heard)


@in_loop
async def test_nobody_else_can_tell_that_a_seat_was_asked():
    offers, heard = await heard_by_p1_and_p3([3, "Trap", "Veto"])
    none, heard_without = await heard_by_p1_and_p3([3, 5, 6])
    assert (offers, none) == (3, 0)
    assert heard == heard_without


@in_loop
async def test_no_seed_is_sent_or_saved(tmp_path):
    seed = 0x1234ABCD_5678EF01
    match = dealt(seats=["human", "random"], seed=seed)
    match.keep_in(SaveFile.new(tmp_path / "game.json"))
    async with opened(match) as (_, (me, crowd)):
        while not (state := await me.until(lambda state: state["moves"] or state["over"]))["over"]:
            await me.move(state["moves"][0]["text"]), await crowd.look()
        pages = [await me.client.get(f"/{me.token}{path}") for path in ("", "/layout", "/review?moment=0")]
    said = "".join(
        [*me.heard, *crowd.heard, *(page.text for page in pages), (tmp_path / "game.json").read_text()]
    )
    assert not any(word in said for word in ("seed", str(seed), str(seed >> 32), str(seed & 0xFFFFFFFF)))


SCREENS = """
    players: 2
    attributes: {pips: 1..6}
    cards: [{name: Die, sides: {pips: 1..6}, in: cup}]
    zones: {cup: {per: player, seen_by: owner}}
    variables:
      bid: {per: player, start: 0, range: 0..9, seen_by: owner}
      chips: {per: player, start: 0, shown: owner}
    phases:
      play:
        actions:
          plot: {choose: {n: 1..6}, secret: true, do: bid = n; turn cup to n; chips += 7; pass turn}
    win: [{when: turns > 5, highest: bid + chips}]
"""


@in_loop
async def test_a_die_and_a_secret_variable_reach_no_other_link():
    heard = []
    for pick in (2, 5):
        async with opened(Match.deal(compiled_of(game_of(SCREENS)), ["human"] * 2, 1)) as (_, seats):
            assert (await seats[0].move(f"plot {pick}")).is_success
            heard.append([json.dumps(await seat.look()) for seat in seats])
    assert heard[0][0] != heard[1][0] and heard[0][1:] == heard[1][1:]
    assert ['"7"' in each for each in heard[0]] == [True, False, False]
