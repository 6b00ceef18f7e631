"""A duel in which every card is different, and has an ability of its own."""

ABILITIES = [
    "{{after: this enters field, do: me.next.life -= {a}}}",
    "{{in: field, after: turn starts, when: active == me, do: life += {a}}}",
    "{{after: this enters grave, do: deal {b} from deck to hand}}",
    "{{in: field, modifies: price(card), when: card.cost > {a}, to: value - 1}}",
    "{{in: field, during: main, choose: {{foe: me.next.field}}, "
    "do: 'move [this, foe] to grave; me.next.life -= {b}'}}",
    "{{in: field, after: c enters grave, when: c.cost == {a}, do: me.next.life -= {b}}}",
]
GAME = """\
format: 1
players: 2
attributes: {{cost: 0..9}}
cards:
{cards}
abilities:
{abilities}
zones:
  deck: {{seen_by: nobody}}
  grave: {{seen_by: everyone}}
  hand: {{per: player, seen_by: owner, ordered: false}}
  field: {{per: player, seen_by: everyone, ordered: false}}
variables:
  life: {{per: player, start: 20}}
define:
  price(card): card.cost
phases:
  setup:
    do: shuffle deck; deal 5 from deck to each hand
    next: main
  main:
    actions:
      cast: {{choose: {{card: hand}}, when: price(card) <= turns // 2 + 1, do: move card to field}}
      end: {{do: pass turn; deal 1 from deck to active.hand}}
win:
  - when: turns >= 30 or any(p.life <= 0 for p in players)
    highest: life
goal: life
"""


def duel_of(kinds):
    cards = (f"  - {{name: C{n}, cost: {n % 7}, abilities: a{n}}}" for n in range(kinds))
    abilities = (
        f"  a{n}: " + ABILITIES[n % 6].format(a=n // 6 % 5 + 1, b=n // 30 % 2 + 1) for n in range(kinds)
    )
    return GAME.format(cards="\n".join(cards), abilities="\n".join(abilities))
