format: 1
name: War
about: Both players turn up a card, and the higher takes both. Take every card to win. There is nothing to decide.
players: 2
use: [standard_deck]

assumptions:
  - Aces are high. Cards that you win lie aside, and are shuffled to make your stack when it runs out.
  - In a war, a player who is short of cards stakes all but the last. A player with none to turn up loses.
  - A game that reaches the limit of battles goes to the player with more cards. This is a house rule.

options:
  stake_size: {default: 3, range: 0..10, about: The cards that each player lays face down in a war.}
  max_battles: {default: 2000, range: 1..100000, about: The game ends once this many battles have been won.}

zones:
  deck: {seen_by: nobody}
  stack:
    about: The face-down cards that you play from.
    per: player
    seen_by: nobody
    when_empty: |
      move won to stack
      shuffle stack
  front: {per: player, seen_by: everyone, about: The cards that you have turned up in this battle.}
  stakes: {seen_by: nobody, about: The cards laid face down in a war.}
  won: {per: player, seen_by: everyone, about: The cards that you have won. They become your stack when it runs out.}

variables:
  battles: {start: 0, shown: nobody}

define:
  army: stack.size + won.size

show:
  cards: {per: player, is: army, about: Your stack and the cards that you have won.}

phases:
  dealing:
    do: |
      shuffle deck
      deal 26 from deck to each stack
    next: fighting

  fighting:
    about: Turn up your top card.
    together: players
    actions:
      flip:
        about: Both players turn up a card at once. If the ranks are equal, there is a war.
        label: Flip a card
        do: deal 1 from stack to front
    next:
      - war if P1.front.top.rank == P2.front.top.rank
      - spoils

  war:
    about: The cards are equal, so each player stakes more face down and the battle goes on.
    do: |
      say "War!"
      for p in players:
        as p:
          deal min(stake_size, max(0, army - 1)) from stack to stakes
    next: fighting

  spoils:
    about: The higher card takes everything on the table.
    do: |
      let victor = max(p for p in players by p.front.top.rank)
      say "{victor} wins the battle"
      pause "{victor} wins the battle"
      move stakes + P1.front + P2.front to victor.won
      battles += 1
    next: fighting

win:
  - about: You lose when you have no card to turn up.
    when: phase != fighting and any(p.stack is empty and p.won is empty for p in players)
    who: army > 0
  - about: If the limit of battles comes first, the player with more cards wins.
    when: battles == max_battles
    highest: army

goal: army

invariants:
  - stakes.size + sum(p.stack.size + p.front.size + p.won.size for p in players) == 52
  - P1.front.size == P2.front.size

examples:
  - name: An ace beats a king
    given: {phase: fighting, P1.stack: [2C, KC], P2.stack: [3C, AD]}
    steps:
      - move: [flip, flip]
      - expect: [P1.won is empty, P2.won.size == 2]

  - name: A war is three cards down and one up
    given: {phase: fighting, P1.stack: [2C, QC, 3C, 4C, 5C, 7C], P2.stack: [2D, JD, AD, AH, AS, 7D]}
    steps:
      - move: [flip, flip]
      - expect: stakes.size == 6
      - move: [flip, flip]
      - expect: [P1.won.size == 10, stakes is empty]

  - name: A player who is short keeps the last card to turn up, even from those won
    given: {phase: fighting, P1.stack: [7C], P1.won: [KC, KD], P2.stack: [2D, JD, 3D, 4D, 5D, 7D]}
    steps:
      - move: [flip, flip]
      - expect: stakes.size == 4
      - move: [flip, flip]
      - expect: P1.won.size == 8

  - name: Your last card may win its battle
    given: {phase: fighting, P1.stack: [AC], P2.stack: [2D]}
    steps:
      - move: [flip, flip]
      - winners: [P1]

  - name: A player with no card for a war loses
    given: {phase: fighting, P1.stack: [7C], P2.stack: [2D, 7D]}
    steps:
      - move: [flip, flip]
      - winners: [P2]

  - name: At the limit of battles the larger army wins
    set: {max_battles: 1}
    given: {phase: fighting, P1.stack: [AC], P2.stack: [3D, 4D, 5D, 2D]}
    steps:
      - move: [flip, flip]
      - winners: [P2]
