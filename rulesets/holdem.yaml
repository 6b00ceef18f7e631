format: 1
name: Limit hold'em
about: >
  Make the best five-card poker hand from two private cards and five shared ones. Bets are fixed, and a player
  who runs out of chips plays on for what they could match. The most chips after the last deal win.
players: 2..6
use: [standard_deck, poker_hands, betting]

assumptions:
  - The blinds are 1 and 2. With two players left, the button posts the small blind.
  - A round allows a bet and three raises, and the big blind counts as a bet.
  - The button starts with P1 and moves to the next player who has chips. Nobody buys in again.
  - Every hand still in at a showdown is shown. Odd chips go to the first winners left of the button.
  - No cards are burnt, since that changes nothing.

options:
  buy_in: {default: 40, range: 4..400, about: The chips that each player starts with.}
  deals: {default: 10, range: 1..200, about: "How many deals are played, unless one player wins every chip first."}

zones:
  deck: {seen_by: nobody}
  board: {seen_by: everyone, about: The cards that everyone shares.}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  button: {start: P1, about: "The dealer, who speaks last once there are shared cards."}
  played: {start: 0, shown: nobody, about: Deals finished.}

define:
  most_bets: 4
  bet_size: 2 if board.size < 4 else 4
  small_blind: button if players.size == 2 else button.next
  big_blind: small_blind.next
  strength(p): hand_value(p.hand + board)

show:
  deal: {is: "min(played + 1, deals)", about: Which deal this is.}
  deals in all: deals

phases:
  dealing:
    about: >
      Two cards each. The player after the button puts in 1 chip and the next player 2, which counts as a bet; with two
      players, the button puts in the 1. The player after them speaks first, and speaking goes round to the left.
    do: |
      pass turn to button.next
      shuffle deck
      deal 2 from deck to each hand
      pay(small_blind, 1)
      pay(big_blind, 2)
      stake = 2
      open_betting(big_blind)
      bets = 1
    next:
      - street if settled
      - betting

  betting:
    about: Check, bet, call, raise or fold. A bet is two chips until the fourth shared card, and four from then on.
    next:
      - showdown if settled and (live.size == 1 or board.size == 5)
      - street if settled

  street:
    about: >
      Deal the flop of three shared cards or, after that, one more, up to five. The player after the button speaks
      first.
    do: |
      deal 3 if board is empty else 1 from deck to board
      open_betting(button)
    next:
      - betting if not settled
      - street if board.size < 5
      - showdown

  showdown:
    about: >
      The best five cards of a hand that is still in take each pot that it has paid into. From the top: straight flush,
      four of a kind, full house (three and a pair), flush (five of a suit), straight (five in a row), three of a kind,
      two pair, pair, high card. A player left with no chips is out, and the button moves to the left.
    do: |
      if live.size > 1:
        for p in live:
          reveal p.hand
          name_hand(p, p.hand + board)
      award_pots()
      if live.size > 1:
        pause "Showdown"
      move board to deck
      for p in players:
        move p.hand to deck
        p.folded = false
      eliminate p for p in players if p.chips == 0
      button = button.next
      played += 1
    next: dealing

win:
  - about: The most chips win, after the last deal or when only one player has any.
    when: played == deals or players.size == 1
    highest: chips

payoff: chips - buy_in

# Chips in the pot count for half with nothing made, and for more than their worth with a pair or better.
goal: 2 * chips + (0 if folded else paid * (1 + 2 * strength(me)[1]))

invariants:
  - sum(p.chips + p.paid for p in everyone) == seats * buy_in
  - paid <= stake

examples:
  - name: With two players the button speaks first before the flop and last after it
    steps:
      - asked: P1
      - move: call
      - moves: [call, raise]
      - move: call
      - expect: board.size == 3
      - asked: P2

  - name: The big blind counts as the first of four bets
    players: 3
    steps:
      - asked: P1
      - move: raise
      - move: raise
      - move: raise
      - expect: stake == 8
      - moves: [fold, call]

  - name: A player who is all in wins only the main pot
    players: 3
    given:
      phase: betting
      active: P2
      board: [2C, 7D, 9H, JS, 3D]
      P1.hand: [AC, AD]
      P2.hand: [KC, KD]
      P3.hand: [QC, QD]
      P1.chips: 0
      P1.paid: 4
      P2.paid: 10
      P3.paid: 10
      stake: 10
      full_stake: 10
      played: 9
    steps:
      - move: raise
      - move: call
      - expect: P1.chips == 12 and P2.chips == 56 and P3.chips == 36

  - name: An all-in for less than half a bet does not reopen the betting
    players: 3
    given:
      phase: betting
      active: P2
      board: [2C, 7D, 9H, JS]
      P1.hand: [AC, AD]
      P2.hand: [KC, KD]
      P3.hand: [QC, QD]
      P3.chips: 5
    steps:
      - move: raise
      - move: raise
      - expect: stake == 5
      - moves: [fold, call, raise]
      - move: call
      - asked: P2
      - moves: [fold, call]

  - name: The board plays for both, and the odd chip goes left of the button
    players: 3
    given:
      phase: betting
      active: P3
      board: [10C, JD, QH, KS, AD]
      P1.hand: [AC, AH]
      P3.hand: [2C, 3D]
      P2.folded: true
      P1.paid: 2
      P2.paid: 1
      P3.paid: 2
      stake: 2
      full_stake: 2
      played: 9
    steps:
      - move: call
      - move: call
      - expect: P1.chips == 42 and P3.chips == 43

  - name: An ace is low in the smallest straight, and straights do not go round the corner
    given: {phase: betting, board: [2C, 3D, 4H, KS, QD], P1.hand: [AC, 5D], P2.hand: [AD, 9C]}
    steps:
      - expect: strength(P1) == [straight, 5]
      - expect: strength(P2) == [high_card, A, K, Q, 9, 4]
