"""A small game with a library, a card table and a deck list, and ways to point into it."""

import shutil
from pathlib import Path

from rulesrun import bundled, editing

GAME = """\
format: 1
name: Café 🂡
players: 2
use: [rules/kitty.yaml]
options:
  size: {default: 2, range: 1..3, about: How many cards each player is dealt.}
  first: {default: host, one_of: [host, guest]}
attributes:
  cost: 0..9
  colour: [red, blue]
  effect: effect
cards:
  - from: menu.csv
  - {name: Big Cake, cost: 3, colour: red, copies: size + 1, abilities: [sweet(2)], about: "Costs {cost}."}
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone, about: What has been served.}
  hand: {per: player, seen_by: owner, ordered: false}
variables:
  points: {per: player, start: 0, about: What you have earned.}
define:
  gain(n): {about: "Gain {n}.", do: points += n}
  fits(card):
    is: pile is empty or card.cost != 9
    why_not: "{card} does not go on {pile.top}."
  spare(who): who.hand.size > size
abilities:
  sweet(bonus):
    about: Worth {bonus} more.
    after: this enters pile
    do: points += bonus
triggers:
  noticed:
    after: dish leaves p.hand
    do: p.points += dish.cost
phases:
  setup:
    do: |
      shuffle deck
      deal size from deck to each hand
      if first == guest: pass turn
    next: serving
  serving:
    actions:
      serve:
        about: Put a card on the pile.
        choose: {card: hand}
        when: fits(card)
        do: |
          let before = points  # so far
          move card to pile
          resolve card.effect
          for other in others if other.points > before:
            tip(other)
          say "🍰 {me} has {points}, up from {before}"
          pass turn
win:
  - when: all(p.hand is empty for p in players)
    highest: points
strategies:
  greedy_guts: {prefer: [serve by card.cost]}
examples:
  - name: A cake
    set: {first: guest, Tea.cost: 2}
    given: {phase: serving, P1.hand: [Big Cake, Tea], P2.hand: [Scone], P1.points: 1}
    steps:
      - moves: [serve Big Cake, serve Tea@hand]
      - move: serve Big Cake
      - expect: P1.points == 6 and pile.top == "Big Cake"
"""
KITTY = """\
format: 1
variables:
  kitty: {start: 0, about: Tips so far.}
define:
  tip(payer): |
    payer.points -= 1
    kitty += 1
"""
MENU = """\
Name;Copies;Cost;Colour;Effect\r
Tea;2;1;blue;gain(1)\r
Scone;2;2;red;"say ""é {points}""; gain(2)"\r
"""


def lay_out(folder):
    """Writes the game's files, and gives the ruleset's path."""
    (folder / "rules").mkdir(exist_ok=True)
    for name, text in {"game.yaml": GAME, "rules/kitty.yaml": KITTY}.items():
        (folder / name).write_bytes(text.encode())
    (folder / "menu.csv").write_bytes(MENU.encode("utf-8-sig"))
    return folder / "game.yaml"


def at(path, pointer, text=None, **more):
    """The draft, and the offset of the `^` in `pointer`, which is otherwise a piece of the text."""
    text = path.read_bytes().decode() if text is None else text
    return editing.Draft(path, text, **more), text.index(pointer.replace("^", "")) + pointer.index("^")


def typing(path, old, new, **more):
    """The draft with `new` typed in place of `old`, and the offset of the `^` in `new`."""
    text = path.read_bytes().decode()
    assert old in text
    text = text.replace(old, new, 1)
    return editing.Draft(path, text.replace("^", ""), **more), text.index("^")


def save(edits):
    for path, text in editing.edited(edits).items():
        path.write_bytes(text.encode())


def copy_of(game, folder):
    for path in bundled.RULESETS.glob(f"{game}[._]*"):
        shutil.copy(path, folder)
    return Path(folder) / f"{game}.yaml"
