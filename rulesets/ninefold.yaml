format: 1
name: Ninefold
about: Place beasts on a board of nine squares. A beast captures each neighbour whose facing number is lower.
players: 2

assumptions:
  - Each player is dealt five beasts. The one that the second player never places counts for them.
  - A captured beast captures nothing in its turn.

options:
  open_hands: {default: false, about: Both hands are shown at the start.}

attributes:
  north: 1..9
  east: 1..9
  south: 1..9
  west: 1..9

cards:
  - from: ninefold.csv
    about: "{north} above, {east} to the right, {south} below, {west} to the left."

zones:
  wilds: {seen_by: nobody, about: The beasts that are not dealt.}
  board: {grid: 3x3, seen_by: everyone}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  holder: {per: card, type: player, about: Whom the beast counts for.}

define:
  score(p): p.hand.size + count(c.holder == p for c in board.cards)
  capture(rival): |
    if rival.holder != me:
      say "{me} captures {rival}"
      rival.holder = me

show:
  score: {per: player, is: score(me), about: Your beasts on the board and in your hand.}

phases:
  dealing:
    do: |
      shuffle wilds
      deal 5 from wilds to each hand
      if open_hands:
        reveal P1.hand + P2.hand
    next: placing

  placing:
    about: Put a beast on an empty square.
    actions:
      place:
        about: The beast captures each neighbour whose number on the touching edge is lower than its own.
        label: Place {card} on {square}
        choose:
          card: hand
          square: board
        when: {is: square is empty, why_not: "{square.top} is already there."}
        do: |
          move card to square
          card.holder = me
          for near in square.neighbours if near is not empty:
            let rival = near.top
            if near == square.above and card.north > rival.south: capture(rival)
            if near == square.right and card.east > rival.west: capture(rival)
            if near == square.below and card.south > rival.north: capture(rival)
            if near == square.left and card.west > rival.east: capture(rival)
          pass turn

win:
  - about: Five beasts each is a draw.
    when: board.cards.size == 9 and score(P1) == score(P2)
  - about: When the board is full, count the beasts that you hold there and in your hand. The higher count wins.
    when: board.cards.size == 9
    highest: score(me)

payoff: score(me) - score(me.next)

goal: score(me)

invariants:
  - score(P1) + score(P2) == 10

examples:
  - name: Only a higher number captures, and only across an edge
    given: {phase: placing, P1.hand: [Badger, Heron, Fox], P2.hand: [Boar, Lynx]}
    steps:
      - move: ["place Badger board[2, 2]", "place Boar board[1, 1]"]
      - expect: board[2, 2].top.holder == P1
      - illegal: place Heron board[2, 2]
      - move: ["place Heron board[3, 3]", "place Lynx board[3, 2]"]
      - expect: board[2, 2].top.holder == P2 and board[3, 3].top.holder == P1
