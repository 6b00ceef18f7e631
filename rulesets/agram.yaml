format: 1
name: Agram
about: Six tricks are played with no trumps, and only the last one counts.
players: 2..5
use: [trick_taking]

assumptions:
  - The deck is the 3 to the 10 and the ace of each suit, without the ace of spades.
  - One deal is played, and P1 leads.

attributes:
  rank: [3..10, A]
  suit: [C, D, H, S]

cards:
  - {name: "{rank}{suit}", rank: 3..10, suit: all}
  - {name: "{rank}{suit}", rank: A, suit: [C, D, H]}

zones:
  deck: {seen_by: nobody}
  gone: {seen_by: everyone, about: The tricks already played.}

define:
  collect(taker): |
    move trick to gone

phases:
  dealing:
    do: |
      shuffle deck
      deal 6 from deck to each hand
    next: playing

  playing:
    about: Play a card. The highest of the suit led takes the trick, and its player leads to the next.
    actions:
      play:
        about: Follow suit if you can.
        choose:
          card: hand
        priority:
          is: 1 if follows_suit(card) else 0
          why_not: "{trick.bottom} was led, and you must follow suit."
        do: play_to_trick(card)

win:
  - about: Whoever takes the last trick wins.
    who: me == active and all(p.hand is empty for p in players)

goal: max([0] + (c.rank for c in hand)) + (3 if me == active and trick is empty else 0)

invariants:
  - gone.size % seats == 0

examples:
  - name: Suit must be followed, and only the last trick counts
    given: {phase: playing, P1.hand: [AH, 10C], P2.hand: [3H, AC]}
    steps:
      - move: play AH
      - moves: [play 3H]
      - move: [play 3H, play 10C, play AC]
      - winners: [P2]

  - name: A card of another suit never wins
    given: {phase: playing, P1.hand: [3S], P2.hand: [AD]}
    steps:
      - move: [play 3S, play AD]
      - winners: [P1]
