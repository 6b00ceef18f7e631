format: 1
name: Sueca
about: Partners take tricks for the points in them. Aces and sevens are worth most, and 61 of the 120 win.
players: 4
teams: 2
use: [trick_taking]

assumptions:
  - One deal is played. P4 deals, shows the last card to name trumps, and P1 leads.
  - A win is worth one game, two with 91 points, and four with every trick. 60 each is a draw.

attributes:
  rank: [2, 3, 4, 5, 6, Q, J, K, seven, A]
  suit: [C, D, H, S]
  worth: 0..11

cards:
  - {name: "{rank}{suit}", rank: 2..6, suit: all}
  - {name: "Q{suit}", rank: Q, suit: all, worth: 2}
  - {name: "J{suit}", rank: J, suit: all, worth: 3}
  - {name: "K{suit}", rank: K, suit: all, worth: 4}
  - {name: "7{suit}", rank: seven, suit: all, worth: 10}
  - {name: "A{suit}", rank: A, suit: all, worth: 11}

zones:
  deck: {seen_by: nobody}
  gone: {seen_by: everyone, about: The tricks already played.}

variables:
  trump: {type: suit, about: The suit that beats the others.}
  points: {per: team, start: 0, about: What the cards in your side's tricks are worth.}
  tricks: {per: team, start: 0, about: The tricks that your side has taken.}

define:
  is_trump(card): card.suit == trump
  games(p): 4 if p.tricks == 10 else 2 if p.points > 90 else 1 if p.points > 60 else 0
  collect(taker): |
    taker.tricks += 1
    taker.points += sum(c.worth for c in trick)
    move trick to gone

phases:
  dealing:
    about: The bottom card of the deck, which goes to the dealer, is shown. Its suit is trumps.
    do: |
      shuffle deck
      reveal deck.bottom
      trump = deck.bottom.suit
      deal 10 from deck to each hand
    next: playing

  playing:
    about: >
      Play a card. Cards rank A, 7, K, J, Q, 6 down to 2. The highest trump takes the trick, or else the highest of
      the suit led.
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
  - about: 60 points each is a draw.
    when: all(p.hand is empty for p in players) and P1.points == P2.points
  - about: >
      After ten tricks, the side with more points wins. An ace is worth 11, a seven 10, a king 4, a jack 3 and a
      queen 2.
    when: all(p.hand is empty for p in players)
    highest: points

payoff: games(me) - games(me.next)

goal: points + (sum(c.worth for c in trick) if is_winning(me) else 0) + sum(c.worth for c in hand) // 2

invariants:
  - P1.points + P2.points == sum(c.worth for c in gone)

examples:
  - name: A seven beats a king, and a jack a queen
    given:
      {phase: playing, trump: S, P1.hand: [KH, QC], P2.hand: [7H, JC], P3.hand: [2H, 3C], P4.hand: [AD, 4C]}
    steps:
      - move: [play KH, play 7H, play 2H, play AD]
      - expect: P2.points == 25
      - move: [play JC, play 3C, play 4C, play QC]
      - expect: P2.points == 30
      - winners: [P2, P4]
