format: 1
name: Kuhn poker
about: The smallest poker in which bluffing pays. Three cards, one each, and a single bet.
players: 2

assumptions:
  - Each player antes one chip, and P1 speaks first.
  - A hand is shown only at a showdown.

attributes:
  rank: [J, Q, K]

cards:
  - {name: "{rank}", rank: all}

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}

variables:
  paid: {per: player, start: 1, about: "The chips that you have put in, counting the ante of one."}
  folded: {per: player, start: false, about: You have given up.}

show:
  pot: {is: P1.paid + P2.paid, about: All the chips put in.}

phases:
  dealing:
    do: |
      shuffle deck
      deal 1 from deck to each hand
    next: opening

  opening:
    about: Check, or bet a second chip.
    actions:
      check:
        about: Stay in for nothing. If both players check, the cards are shown.
        do: pass turn
      bet:
        about: Put in a second chip.
        do: |
          paid += 1
          pass turn
          goto answering
    next:
      - showdown if turns == 2

  answering:
    about: Your opponent has bet. Call or fold.
    actions:
      fold:
        about: Give up your ante.
        do: folded = true
      call:
        about: Match the bet.
        do: paid += 1
    next: showdown

  showdown:
    about: The higher card takes the pot.
    do: reveal P1.hand + P2.hand

win:
  - about: You take the pot if your opponent folds.
    who: me.next.folded
  - about: Otherwise the higher card takes it. The king is highest, and the jack lowest.
    when: phase == showdown
    highest: hand.top.rank

payoff: me.next.paid if me in winners else -paid

goal: paid if "K" in hand else -paid if "J" in hand else 0

invariants:
  - paid <= 2

examples:
  - name: Two checks show the cards
    given: {phase: opening, P1.hand: [J], P2.hand: [Q]}
    steps:
      - moves: [check, bet]
      - move: check
      - move: check
      - winners: [P2]

  - name: A bluff wins if it is not called
    given: {phase: opening, P1.hand: [J], P2.hand: [K]}
    steps:
      - move: bet
      - moves: [fold, call]
      - move: fold
      - winners: [P1]

  - name: A player who checked may still call
    given: {phase: opening, P1.hand: [K], P2.hand: [Q]}
    steps:
      - move: check
      - move: bet
      - asked: P1
      - move: call
      - expect: P1.paid == 2 and P2.paid == 2
      - winners: [P1]
