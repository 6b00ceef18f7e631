format: 1
name: Klondike
about: Build each suit from ace to king on the foundations. In the columns, build down in alternating colours.
players: 1

assumptions:
  - Only a king may fill an empty column. A face-down card is turned up as soon as it is uncovered.
  - A sidestep is a move that could be undone, which means splitting a run or taking a card back from a foundation.
  - So that the game ends, only a few sidesteps are allowed until a column's card is turned up or one is played from the waste. This is a house rule.
  - You may resign once the stock is spent and no card can go to a foundation. You score a point for each card there.

options:
  draw_size: {default: 1, range: 1..3, about: The cards turned from the stock at a time.}
  max_passes: {default: 3, range: 1..20, about: How many times you may go through the stock.}
  max_sidesteps: {default: 3, range: 0..20, about: How many sidesteps you may make before a new card comes into play.}

attributes:
  rank: [A, 2..10, J, Q, K]
  suit: [C, D, H, S]
  red: {values: boolean, shown: nobody}

cards:
  - {name: "{rank}{suit}", rank: all, suit: [C, S]}
  - {name: "{rank}{suit}", rank: all, suit: [D, H], red: true}

zones:
  stock: {seen_by: nobody, about: The cards still to be turned.}
  waste: {seen_by: everyone, about: The cards turned from the stock. Only the top one can be played.}
  foundation: {piles: 4, seen_by: everyone, about: Each is one suit built up from the ace.}
  column: {piles: 7, seen_by: nobody, about: Face-down cards under a face-up run.}

variables:
  passes: {start: 1, shown: nobody, about: The times that you have started on the stock.}
  sidesteps: {start: 0, shown: nobody, about: "Moves that could be undone, since a new card last came into play."}
  resigned: {start: false, shown: nobody}

define:
  score: foundation.cards.size
  buried: count(c for c in column.cards if not c.face_up)
  showing(pile): c for c in pile if c.face_up
  follows(card, pile): card.rank == A if pile is empty else card.suit == pile.top.suit and card.rank == pile.top.rank + 1
  home(card): first(pile for pile in foundation if follows(card, pile))
  fits(card, pile):
    is: card.rank == K if pile is empty else card.rank == pile.top.rank - 1 and card.red != pile.top.red
    why_not: "{card} cannot go there. A column takes the next lower card of the other colour, and an empty one takes a king."
  places: (pile for pile in column if pile is not empty) + first(pile for pile in column if pile is empty)
  splits(card): card != first(showing(card.zone))
  uncover(pile): |
    if pile == waste:
      sidesteps = 0
    elif pile is not empty and not pile.top.face_up:
      flip pile.top
      sidesteps = 0

show:
  score: {is: score, about: A point for each card on the foundations.}
  redeals left: max_passes - passes
  sidesteps left: {is: max_sidesteps - sidesteps, when: sidesteps > 0}

phases:
  dealing:
    about: >
      Deal seven columns face down, of one to seven cards, and turn up the top card of each. The rest are the stock.
    do: |
      shuffle stock
      for n in 1..7:
        deal n from stock to column[n]
        flip column[n].top
    next: playing

  playing:
    about: Move a card, or turn the stock.
    actions:
      found:
        about: Put the top card of the waste or of a column on its foundation.
        label: Put {card} on its foundation
        choose:
          card:
            from: waste.top + column.tops
            why_not: Only the top card of the waste or of a column can go to a foundation.
        when:
          is: home(card) is not none
          why_not: No foundation is ready for {card}. Each is one suit, built up from the ace.
        do: |
          let source = card.zone
          move card to home(card)
          uncover(source)
      shift:
        about: >
          Move a face-up card, with those that lie on it, onto the next higher card of the other colour. Only a king
          may go to an empty column.
        label: Move {card} to {pile}
        choose:
          card:
            from: c for c in column.cards if c.face_up
            why_not: Only a face-up card of a column can be moved to another.
          pile:
            from: places
            why_not:
              - {if: pile in column, say: Empty columns fill from the left.}
              - Move it to a column.
        when:
          - fits(card, pile)
          - {is: pile is not empty or card != card.zone.bottom, why_not: That king already has a column of its own.}
          - is: sidesteps < max_sidesteps or not splits(card)
            why_not: You have no sidesteps left, so you may not split a run until a new card comes into play.
        do: |
          let source = card.zone
          if splits(card):
            sidesteps += 1
          move (c for c in showing(source) if c.rank <= card.rank) to pile face up
          uncover(source)
      place:
        about: Put the top card of the waste on a column.
        label: Put {card} on {pile}
        choose:
          card: {from: waste.top, why_not: Only the top card of the waste can be played.}
          pile:
            from: places
            why_not:
              - {if: pile in column, say: Empty columns fill from the left.}
              - Put it on a column.
        when: fits(card, pile)
        do: |
          move card to pile face up
          uncover(waste)
      take_back:
        about: Put the top card of a foundation on a column.
        label: Take {card} back to {pile}
        choose:
          card: {from: foundation.tops, why_not: Only the top card of a foundation can be taken back.}
          pile: places
        when:
          - is: sidesteps < max_sidesteps
            why_not: You have no sidesteps left, so you may not take a card back until a new one comes into play.
          - fits(card, pile)
        do: |
          move card to pile face up
          sidesteps += 1
      draw:
        about: Turn cards from the stock onto the waste.
        label: Turn the stock
        when: {is: stock is not empty, why_not: The stock is empty.}
        do: deal draw_size from stock to waste
      redeal:
        about: Turn the waste over to make the stock again.
        when:
          - {is: stock is empty, why_not: There are still cards in the stock.}
          - {is: waste is not empty, why_not: The waste is empty.}
          - is: passes < max_passes
            why_not: You have been through the stock {max_passes} times, which is all that you may.
        do: |
          deal waste.size from waste to stock
          passes += 1
      resign:
        about: End the game with the score that you have, once the stock is spent and no card can go to a foundation.
        when:
          is: not (can(draw) or can(redeal) or can(found))
          why_not: You can still turn the stock, or put a card on a foundation.
        do: resigned = true

win:
  - about: You win when all 52 cards are on the foundations.
    when: score == 52 or resigned
    who: score == 52

payoff: score

goal: 2 * score - 5 * buried - 2 * (stock.size + waste.size)

invariants:
  - stock.size + waste.size + score + column.cards.size == 52
  - all(pile.top.face_up for pile in column if pile is not empty)
  - all(pile.top.rank == pile.size for pile in foundation if pile is not empty)

examples:
  - name: The deal is seven columns, each with its top card up
    steps:
      - expect:
          - (pile.size for pile in column) == 1..7
          - buried == 21
          - stock.size == 24

  - name: A run moves whole onto the other colour, and the card under it turns up
    given:
      phase: playing
      stock: [2C]
      column[1]: [KD, 8H, 7S]
      column[2]: [9C]
      column[3]: [9D]
      face_up: column.tops + column[1][2]
    steps:
      - moves: ["shift 8H column[2]", draw]
      - move: shift 8H column[2]
      - expect: ['column[2].top == "7S"', "column[2].size == 3", buried == 0, sidesteps == 0]

  - name: Only a king fills an empty column, and not from the foot of another
    given:
      phase: playing
      stock: [2C]
      waste: [QH]
      column[1]: [KD]
      column[2]: [5C, KH]
      face_up: column.tops
    steps:
      - moves: ["shift KH column[3]", draw]

  - name: Foundations go up by suit from the ace
    given: {phase: playing, stock: [9C], waste: [2H, AH], "column[1]": [2D], face_up: column.tops}
    steps:
      - illegal: found 2H
      - move: found AH
      - illegal: found 2D
      - move: found 2H
      - expect: foundation[1].size == 2

  - name: Sidesteps run out, until a new card comes into play
    set: {max_sidesteps: 2}
    given:
      phase: playing
      stock: [2C]
      waste: [7C]
      column[1]: [9C, 8H]
      column[2]: [9S]
      face_up: column.cards
    steps:
      - move: ["shift 8H column[2]", "shift 8H column[1]"]
      - illegal: shift 8H column[2]
      - move: ["place 7C column[1]", "shift 8H column[2]"]

  - name: A card may come back from a foundation to hold another
    given:
      phase: playing
      stock: [9C]
      waste: [2S]
      foundation[1]: [AH, 2H, 3H]
      column[1]: [4C]
      face_up: column.tops
    steps:
      - move: ["take_back 3H column[1]", "place 2S column[1]"]
      - expect: score == 2

  - name: The stock comes round in the same order, until the passes are spent
    set: {draw_size: 3, max_passes: 2}
    given: {phase: playing, stock: [5C, 6C, 7C, 8C]}
    steps:
      - move: draw
      - expect: waste.top == "6C"
      - move: [draw, redeal, draw]
      - expect: waste.top == "6C"
      - move: draw
      - moves: [resign]
      - move: resign
      - winners: []

  - name: The last king wins
    given:
      phase: playing
      waste: [KS]
      foundation[1]: [AC, 2C, 3C, 4C, 5C, 6C, 7C, 8C, 9C, 10C, JC, QC, KC]
      foundation[2]: [AD, 2D, 3D, 4D, 5D, 6D, 7D, 8D, 9D, 10D, JD, QD, KD]
      foundation[3]: [AH, 2H, 3H, 4H, 5H, 6H, 7H, 8H, 9H, 10H, JH, QH, KH]
      foundation[4]: [AS, 2S, 3S, 4S, 5S, 6S, 7S, 8S, 9S, 10S, JS, QS]
    steps:
      - move: found KS
      - winners: [P1]
