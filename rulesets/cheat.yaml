format: 1
name: Cheat
about: Lay cards face down and claim that they are the rank that is due. Whoever is wrong about a lie takes the pile. Empty your hand to win.
players: 3..6
use: [standard_deck]

assumptions:
  - Ranks come in order from 2 to A and round again. You must lay one to four cards.
  - The right to doubt goes round to the left. A last play must survive it.
  - If nobody is out by the limit of rounds, the smallest hand wins. This is a house rule.

options:
  max_rounds: {default: 39, range: 1..1000, about: The game ends once everyone has had this many turns.}

zones:
  deck: {seen_by: nobody}
  pile: {seen_by: nobody, about: The cards laid face down since the last doubt.}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  due: {type: rank, start: 2, about: The rank that the next cards must be claimed as. It goes up by one each turn.}
  laid_by: {per: card, type: player, shown: nobody}
  laid_as: {per: card, type: rank, about: What the card was claimed to be.}

define:
  lies: count(c for c in pile if c.laid_by == me and c.rank != c.laid_as)

actions:
  doubt:
    about: Turn over the cards just laid. A liar takes the pile. If the claim was true, you take it.
    label: Call “Cheat!”
    during: challenge

phases:
  dealing:
    do: |
      shuffle deck
      deal 52 from deck to each hand
    next: claiming

  claiming:
    about: Lay cards face down as the rank that is due. They need not be.
    actions:
      lay:
        about: >
          Lay one to four cards face down. Each other player may then doubt you, and whoever is wrong takes the
          pile.
        label: Lay cards
        do: |
          choose 1..4 laid from hand asking "Lay one to four cards, and claim that each is a {due}."
          move laid to pile
          for c in laid:
            c.laid_by = me
            c.laid_as = due
          say "{me} claims {laid.size} of rank {due}"
          let doubter = offer(challenge)
          if doubter is not none:
            reveal laid
            let lied = any(c.rank != due for c in laid)
            record caught = lied
            let loser = me if lied else doubter
            say "{loser} takes the pile"
            pause "{loser} takes the pile"
            move pile to loser.hand
          due = 2 if due == A else due + 1
          pass turn

win:
  - about: The first player with no cards wins.
    who: hand is empty
  - about: If the limit of rounds comes first, the smallest hand wins.
    when: turns == max_rounds * seats
    lowest: hand.size

# A lie may be caught, so it costs more than the card that it sheds. You know the cards that you laid.
goal: -hand.size - 2 * lies  # lint: allow hidden-information

invariants:
  - pile.size + sum(p.hand.size for p in players) == 52

examples:
  - name: One false card makes a lie, and the liar takes the whole pile
    given: {phase: claiming, pile: [KC], P1.hand: [2C, 9D, 5H], P2.hand: [3C], P3.hand: [4C]}
    steps:
      - move: [lay, choose 2C, choose 9D, choose none]
      - asked: P2
      - move: pass
      - asked: P3
      - move: doubt
      - expect: [P1.hand.size == 4, pile is empty, due == 3]
      - asked: P2

  - name: Whoever doubts a true claim takes the pile
    given: {phase: claiming, pile: [KC], P1.hand: [2C, 9D], P2.hand: [3C], P3.hand: [4C]}
    steps:
      - move: [lay, choose 2C, choose none, doubt]
      - expect: [P1.hand.size == 1, P2.hand.size == 3]

  - name: At least one card is laid, and at most four
    given: {phase: claiming, P1.hand: [2C, 3C, 4C, 5C, 6C], P2.hand: [3D], P3.hand: [4D]}
    steps:
      - move: lay
      - illegal: choose none
      - move: [choose 2C, choose 3C, choose 4C, choose 5C]
      - moves: [doubt, pass]

  - name: Twos follow aces, and a lie that nobody doubts stays in the pile
    given: {phase: claiming, due: A, P1.hand: [9C, 9D], P2.hand: [3C], P3.hand: [4C]}
    steps:
      - move: [lay, choose 9C, choose none, pass, pass]
      - expect: [due == 2, pile.size == 1]

  - name: A last card that is caught does not win, and one that is true does
    given: {phase: claiming, P1.hand: [9D], P2.hand: [3C], P3.hand: [4C]}
    steps:
      - move: [lay, choose 9D, doubt]
      - asked: P2
      - move: [lay, choose 3C, doubt]
      - winners: [P2]

  - name: At the limit of rounds the smallest hand wins
    given: {phase: claiming, turns: 116, active: P3, P1.hand: [9C, 9D], P2.hand: [3C], P3.hand: [4C, 5C, 6C]}
    steps:
      - move: [lay, choose 4C, choose none, pass, pass]
      - winners: [P2]
