format: 1
name: Leduc poker
about: One private card, one shared card, two rounds of limit betting. A pair beats any single card.
players: 2
use: [betting]

assumptions:
  - The six cards are distinct although suits never matter.
  - Each player antes one chip. P1 opens both rounds, and each round allows a bet and one raise.

options:
  buy_in: {default: 13, range: 2..13, about: The chips that each player starts with. 13 covers every bet.}

attributes:
  rank: [J, Q, K]
  suit: [S, H]

cards:
  - {name: "{rank}{suit}", rank: all, suit: all}

zones:
  deck: {seen_by: nobody}
  board: {seen_by: everyone, about: The card that both players share.}
  hand: {per: player, seen_by: owner}

define:
  button: P2
  most_bets: 2
  bet_size: 2 if board is empty else 4
  paired(p): any(c.rank == p.hand.top.rank for c in board)
  strength(p): 3 if paired(p) else count(r for r in rank if r < p.hand.top.rank)

phases:
  dealing:
    about: Each player gets a card and puts in one chip. Player 1 speaks first.
    do: |
      shuffle deck
      deal 1 from deck to each hand
      for p in players:
        pay(p, 1)
      open_betting(button)
    next: betting

  betting:
    about: Check, bet, call, raise or fold. A bet is two chips before the shared card, and four after it.
    next:
      - flop if settled and board is empty and live.size == 2
      - showdown if settled

  flop:
    about: Turn up the shared card, and bet again.
    do: |
      deal 1 from deck to board
      open_betting(button)
    next:
      - showdown if settled
      - betting

  showdown:
    about: >
      Unless someone has folded, a card that pairs the shared one takes the pot, or else the higher card does. Equal
      cards share it.
    do: award_pots()

win:
  - about: After the one deal, the player with more chips wins.
    when: phase == showdown
    highest: chips

payoff: chips - buy_in

# A king or a pair is worth backing, and a jack is not.
goal: chips + (0 if folded else paid * strength(me))

invariants:
  - stake <= 13
  - sum(p.chips + p.paid for p in players) == 2 * buy_in

examples:
  - name: A round allows a bet and one raise, and nobody folds for nothing
    steps:
      - moves: [call, raise]
      - move: raise
      - move: raise
      - moves: [fold, call]
      - move: call
      - expect: board.size == 1 and stake == 5
      - asked: P1
      - move: raise
      - expect: stake == 9

  - name: A fold loses only what was paid
    steps:
      - move: raise
      - move: fold
      - expect: P1.chips == buy_in + 1 and board is empty
      - winners: [P1]

  - name: A pair of jacks beats a king
    given: {phase: betting, P1.hand: [KS], P2.hand: [JS], board: [JH]}
    steps:
      - move: raise
      - move: call
      - winners: [P2]

  - name: Equal ranks share the pot
    given: {phase: betting, P1.hand: [KS], P2.hand: [KH], board: [JH]}
    steps:
      - move: raise
      - move: call
      - winners: [P1, P2]
