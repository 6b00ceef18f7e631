"""A small game for tests to add their own rules to."""

import textwrap

from harness import game_of

TABLE = """\
name: Small table
players: 3
attributes:
  rank: 1..5
  suit: [C, D]
cards:
  - {name: "{rank}{suit}", rank: all, suit: all, copies: 2}
CARDS
zones:
  deck: {seen_by: nobody}
  stock:
    seen_by: nobody
    when_empty: |
      move pile to stock
      shuffle stock
  pile: {seen_by: everyone}
  row: {piles: 2, seen_by: everyone}
  hand: {per: player, seen_by: owner, ordered: false}
  field: {per: player, seen_by: everyone}
variables:
  n: 0
  trace: 0
  points: {per: player, start: 0}
  wear: {per: card, start: 0}
  done: false
win:
  - when: done
    highest: points
phases:
  main:
    actions:
      wait: {}
      go:
ACTION
"""


def block(text, indent):
    return textwrap.indent(textwrap.dedent(text).strip("\n"), " " * indent) + "\n"


def small_game(do="n += 0", action="", rules="", cards="", **build):
    """`do` and `action` make the action `go`. `rules` follows on from the phases."""
    text = TABLE.replace("CARDS\n", block(cards, 2) if cards else "")
    go = (block(action, 8) if action else "") + block("do: |", 8) + block(do, 10)
    return game_of(text.replace("ACTION\n", go) + (block(rules, 0) if rules else ""), **build)


def small_state(given=None, seed=0, **parts):
    return small_game(**parts).position({"phase": "main"} | (given or {}), seed)
