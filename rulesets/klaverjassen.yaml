format: 1
name: Klaverjassen
about: The side that names trumps must take more points than the other, or lose them all. Runs in a trick earn more.
players: 4
teams: 2
use: [trick_taking]

assumptions:
  - One deal is played. P1 must name trumps, and leads.
  - These are the Rotterdam rules. With no card of the suit led you must trump, even over your partner.
  - Bonuses are claimed for you.

attributes:
  rank: [7..10, J, Q, K, A]
  suit: [C, D, H, S]

cards:
  - {name: "{rank}{suit}", rank: all, suit: all}

zones:
  deck: {seen_by: nobody}
  gone: {seen_by: everyone, about: The tricks already played.}

variables:
  trump: {type: suit, about: The suit that beats the others.}
  points: {per: team, start: 0, about: What the cards in your side's tricks are worth.}
  bonus:
    about: >
      What your side has earned within its tricks: 20 for a run of three in a suit and 50 for four, 20 for the king and
      queen of trumps, and 100 for four tens, queens, kings or aces, or 200 for four jacks.
    per: team
    start: 0
  tricks: {per: team, start: 0, about: The tricks that your side has taken. All eight earn 100.}

define:
  is_trump(card): card.suit == trump
  worth(card):
    about: >
      In trumps the jack is worth 20 and the 9 is worth 14. Otherwise a jack is worth 2, and in any suit an ace 11,
      a ten 10, a king 4 and a queen 3.
    is: ([0, 0, 14, 10, 20, 3, 4, 11] if is_trump(card) else [0, 0, 0, 10, 2, 3, 4, 11])[card.rank - 6]
  height(card): 10 * worth(card) + card.rank - 6
  overtrumps(card): is_trump(card) and all(height(card) > height(c) for c in trick if is_trump(c))
  duty(card): (4 if follows_suit(card) else 0) + (2 if overtrumps(card) else 1 if is_trump(card) else 0)
  longest_run: max([0] + (run.size for s in suit for run in runs((c for c in trick if c.suit == s), rank, 3..4)))
  four_alike: 0 if groups(trick, rank, 4) is empty or trick.top.rank < 10 else 200 if trick.top.rank == J else 100
  marriage: 20 if count(is_trump(c) and c.rank in [Q, K] for c in trick) == 2 else 0
  collect(taker): |
    taker.tricks += 1
    taker.points += sum(worth(c) for c in trick) + (10 if taker.hand is empty else 0)
    taker.bonus += (50 if longest_run == 4 else 20 if longest_run == 3 else 0) + four_alike + marriage
    taker.bonus += 100 if taker.tricks == 8 else 0
    move trick to gone
  taken(p): p.points + p.bonus
  score(p): taken(p) if taken(P1) > taken(P2) else 0 if p.team == 1 else taken(P1) + taken(P2)

phases:
  dealing:
    about: Deal the hands. Player 1 then names trumps, and leads.
    do: |
      shuffle deck
      deal 8 from deck to each hand
      choose trump from suit asking "Which suit is trumps?"
    next: playing

  playing:
    about: Play a card. Trumps rank J, 9, A, 10, K, Q, 8, 7, and other suits A, 10, K, Q, J, 9, 8, 7.
    actions:
      play:
        about: Follow suit if you can, or else trump. A trump must beat those in the trick if it can.
        choose:
          card: hand
        priority:
          is: 0 if trick is empty else duty(card)
          why_not:
            - if: follows_suit(card) and not is_trump(card)
              say: "{trick.bottom} was led, and you must follow suit."
            - if: overtrumps(card) and any(is_trump(c) for c in trick)
              say: You must play a higher trump than those in the trick.
            - {if: follows_suit(card), say: "Trumps were led, and you must follow suit."}
            - You cannot follow suit, so you must play a trump.
        do: |
          if trick is not empty:
            reveal card
            tell duty(c) > duty(card) for c in hand
          play_to_trick(card)

win:
  - about: >
      Count the cards in your side's tricks: 20 for the jack of trumps, 14 for its 9, 11 for an ace, 10 for a ten, 4
      for a king, 3 for a queen and 2 for another jack. Add 10 for the last trick, and your bonuses. The side that
      named trumps wins only if it has more.
    when: phase == playing and all(p.hand is empty for p in players)
    highest: score(me)

payoff: score(me) - score(me.next)

goal: taken(me) + (sum(worth(c) for c in trick) if is_winning(me) else 0) + sum(worth(c) for c in hand) // 2

invariants:
  - P1.points + P2.points == sum(worth(c) for c in gone)

examples:
  - name: With no card of the suit you must trump, and overtrump if you can
    given:
      {phase: playing, trump: S, P1.hand: [AH, 7C], P2.hand: [AS, 8C], P3.hand: [7S, 9S, 9C], P4.hand: [8S, 10C]}
    steps:
      - move: play AH
      - moves: [play AS]
      - move: play AS
      - moves: [play 9S]
      - move: play 9S
      - moves: [play 8S]
      - move: play 8S
      - expect: P1.points == 36

  - name: Makers who fall short lose everything, bonuses too
    given:
      {phase: playing, trump: S, P1.points: 60, P2.points: 30, P1.hand: [QS], P2.hand: [JS], P3.hand: [KS], P4.hand: [7D]}
    steps:
      - move: [play QS, play JS, play KS, play 7D]
      - expect: P2.bonus == 40 and score(P1) == 0 and score(P2) == 167
      - winners: [P2, P4]
