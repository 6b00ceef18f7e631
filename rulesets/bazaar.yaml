format: 1
name: Bazaar
about: Draw goods, haggle for the ones that you lack, and sell them in sets. A larger set fetches far more.
players: 3..5
use: [trading]

assumptions:
  - You may bargain once in a turn, with one player, and then sell one set.
  - The game ends with the turn that empties the caravan. Goods still in hand are worth nothing.

attributes:
  good: [salt, tea, silk, dye, pepper, glass]

cards:
  - {name: "{good}", good: all, copies: 2 * seats + 2}

zones:
  caravan: {seen_by: nobody, about: The goods still to be drawn.}
  sold: {seen_by: everyone, ordered: false, about: Goods that have left the game.}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  coins: {per: player, start: 0, about: What your sales have fetched.}
  has_bargained: {start: false, resets: turn, shown: nobody}

define:
  fetches(size): size * (size - 1) // 2
  holding(g): c for c in hand if c.good == g

phases:
  setup:
    do: |
      shuffle caravan
      deal 4 from caravan to each hand
    next: drawing

  drawing:
    about: Draw two goods from the caravan.
    do: deal 2 from caravan to hand
    next: trading

  trading:
    about: Bargain if you wish. Then sell a set, or keep your goods.
    actions:
      bargain:
        about: >
          Put up goods for another player. You then take turns to change your own offers, until one of you accepts
          or walks away.
        label: Bargain with {partner}
        choose:
          partner: others
        when: {is: not has_bargained, why_not: You have already bargained this turn.}
        do: |
          has_bargained = true
          if trade_with(partner):
            say "{me} and {partner} shake hands"
      sell:
        about: Sell all that you hold of one good. Two fetch 1 coin, three 3, four 6, five 10, and so on.
        label: Sell {kind}
        choose:
          kind: good
        when: {is: holding(kind).size >= 2, why_not: "A set is two cards or more, and you hold {holding(kind).size}."}
        do: |
          let lot = holding(kind)
          move lot to sold
          coins += fetches(lot.size)
          goto closing
      keep:
        about: End your turn. With more than eight cards you must sell, if you can.
        label: Keep your goods
        priority:
          is: -1 if hand.size > 8 else 0
          why_not: You hold more than eight cards, so you must sell a set.
        do: goto closing

  closing:
    do: pass turn
    next: drawing

win:
  - about: The game ends with the turn that empties the caravan. The most coins win.
    when: phase == closing and caravan is empty
    highest: coins

payoff: coins

goal: 3 * coins + 2 * sum(fetches(holding(g).size) for g in good)

invariants:
  - count(p.offered is not empty for p in players) <= 2

examples:
  - name: A counter-offer changes one side of the deal, and accepting swaps the cards
    given: {phase: trading, P1.hand: [salt, salt, tea], P2.hand: [silk, dye], P3.hand: [glass]}
    steps:
      - move: [bargain P2, choose salt, choose salt, choose none]
      - moves: [choose "Make an offer", choose "Walk away"]
      - move: [choose "Make an offer", choose silk, choose none]
      - move: [choose "Make an offer", choose tea, choose none]
      - asked: P2
      - move: choose "Accept"
      - expect: (c.good for c in P1.hand) == [salt, salt, silk] and "tea" in P2.hand
      - illegal: bargain P3

  - name: Walking away returns the cards
    given: {phase: trading, P1.hand: [salt, tea], P2.hand: [silk], P3.hand: [glass]}
    steps:
      - move: [bargain P2, choose salt, choose none, choose "Walk away"]
      - expect: P1.hand.size == 2 and P1.offered is empty

  - name: Four of a kind fetch six coins
    given: {phase: trading, P1.hand: [tea, tea, tea, tea, salt]}
    steps:
      - illegal: sell salt
      - move: sell tea
      - expect: P1.coins == 6
