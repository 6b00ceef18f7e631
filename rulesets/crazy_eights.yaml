format: 1
name: Crazy Eights
about: Match the top card's suit or rank, or play an eight and name a suit. The first to run out of cards wins.
players: 2..7
use: [standard_deck]

assumptions:
  - Two players get seven cards each, and more get five. Six or seven players use two packs.
  - An eight turned up to start the pile is shuffled back.
  - You may draw even if you could play. Once you can draw no more you may pass, even if you could play.
  - The pile is never reshuffled. With the stock gone, the game is blocked when everyone passes and the first passes again.
  - A blocked game goes to the lowest penalty in hand. An eight costs 50, a court card 10, an ace 1, the rest their number.

options:
  most_draws: {default: 5, range: 1..104, about: How many cards you may draw in one turn.}

cards:
  - {name: "{rank}{suit}", rank: all, suit: all, copies: 1 if seats > 5 else 0}

zones:
  stock: {seen_by: nobody, about: The cards to draw from.}
  pile: {seen_by: everyone, about: The cards played. The top one is the one to match.}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  wanted: {type: suit, shown: nobody, about: The suit to match.}
  drawn: {start: 0, resets: turn, shown: nobody}
  passes: {start: 0, shown: nobody}

define:
  fits(card):
    is: card.suit == wanted or card.rank == 8 or card.rank == pile.top.rank
    why_not: Play {wanted}, another {pile.top.rank}, or an eight.
  may_draw: stock is not empty and drawn < most_draws
  cost(card): 50 if card.rank == 8 else 1 if card.rank == A else min(card.rank, 10)
  penalty(p):
    about: "What a hand costs: 50 for an eight, 10 for a court card, 1 for an ace, and the rest their number."
    is: sum(cost(c) for c in p.hand)

show:
  suit to match: {is: wanted, about: "The top card's suit, or the one named for an eight."}
  draws left: {per: player, is: most_draws - drawn, when: me == active and drawn > 0}

phases:
  dealing:
    about: Deal the hands, and turn up a card to start the pile. Its suit is the one to match.
    do: |
      shuffle stock
      deal (7 if seats == 2 else 5) from stock to each hand
      deal 1 from stock to pile
      while pile.top.rank == 8:
        move pile to stock
        shuffle stock
        deal 1 from stock to pile
      wanted = pile.top.suit
    next: playing

  playing:
    about: Match the suit or the rank, play an eight, or draw.
    actions:
      play:
        about: Play a card of the suit wanted, a card of the top card's rank, or an eight. That ends your turn.
        choose:
          card: hand
        when: fits(card)
        do: |
          move card to pile
          wanted = card.suit
          passes = 0
          if hand is empty:
            goto counting
          if card.rank == 8:
            goto naming
          pass turn
      draw:
        about: Take a card from the stock. It is still your turn.
        when:
          - {is: stock is not empty, why_not: The stock is empty.}
          - {is: may_draw, why_not: "You may draw only {most_draws} cards in a turn."}
        do: |
          deal 1 from stock to hand
          drawn += 1
      pass:
        about: End your turn, once you can draw no more.
        when: {is: not may_draw, why_not: You may pass only when you can draw no more.}
        do: |
          if stock is empty:
            passes += 1
          pass turn
    next:
      - counting if passes > seats

  naming:
    about: Name the suit that must follow your eight.
    actions:
      name:
        about: Say which suit must follow your eight.
        label: Name {chosen}
        choose:
          chosen: suit
        do: |
          wanted = chosen
          pass turn
    next: playing

  counting:
    about: Everyone shows their hand. An eight costs 50, a court card 10, an ace 1, and the rest their number.
    do: |
      for p in players:
        flip p.hand
        say "{p} is left with {penalty(p)}"

win:
  - about: The first player with no cards wins. If nobody can go on, the lowest penalty in hand does.
    when: phase == counting
    lowest: penalty(me)

payoff: -penalty(me)

goal: -30 * hand.size - penalty(me) // 2

invariants:
  - wanted == pile.top.suit or pile.top.rank == 8
  - drawn <= most_draws

examples:
  - name: Match the suit or the rank, or play an eight; you may draw instead
    given: {phase: playing, pile: [5H], wanted: H, P1.hand: [KH, 5C, 8S, 9D], P2.hand: [2C]}
    steps:
      - moves: [play KH, play 5C, play 8S, draw]

  - name: After an eight the suit named counts, not the eight's own
    given: {phase: playing, pile: [5H], wanted: H, P1.hand: [8S, 9D], P2.hand: [2S, 2D, 8C]}
    steps:
      - move: play 8S
      - asked: P1
      - move: name D
      - moves: [play 2D, play 8C, draw]

  - name: You may pass only when you can draw no more
    set: {most_draws: 2}
    given: {phase: playing, pile: [5H], wanted: H, stock: [2C, 3C, 4C], P1.hand: [9D], P2.hand: [9S]}
    steps:
      - move: draw
      - moves: [draw]
      - move: draw
      - moves: [pass]
      - move: pass
      - asked: P2
      - move: draw
      - moves: [pass]

  - name: Going out with an eight names no suit
    given: {phase: playing, pile: [5H], wanted: H, P1.hand: [8S], P2.hand: [AC, 7C, QC, 8C]}
    steps:
      - move: play 8S
      - expect: penalty(P2) == 68
      - winners: [P1]

  - name: A blocked game goes to the lowest penalty, not the fewest cards
    given: {phase: playing, pile: [5H], wanted: H, stock: [], P1.hand: [KS], P2.hand: [AC, 2C]}
    steps:
      - move: pass
      - move: pass
      - move: pass
      - winners: [P2]

  - name: Six players use two packs
    players: 6
    steps:
      - expect: stock.size == 104 - 6 * 5 - 1
