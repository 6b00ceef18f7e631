# A small, complete game. Change a rule, then see what it did:
#   rulesrun FILE          bots play it, and you get a report
#   rulesrun lint FILE     finds mistakes
#   rulesrun test FILE     runs the examples at the end
#   rulesrun play FILE     you play it
format: 1
name: Starter
about: Match the top card by colour or number. The first player with an empty hand wins.
players: 2..4

# Numbers to tune. Try one with `--set hand_size=7`.
options:
  hand_size: {default: 5, range: 1..8}

# What is printed on the cards.
attributes:
  colour: [red, green, blue]
  number: 1..6

# `all` makes a card for each value. Cards start in the first zone.
cards:
  - {name: "{colour}{number}", colour: all, number: all, copies: 2}

# Where cards lie, and who may look at them.
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  passes: {start: 0, about: How many players in a row have had no move.}

# Words of your own, to use below.
define:
  matches(card): card.colour == pile.top.colour or card.number == pile.top.number

# The game starts in the first phase. A phase with actions asks again until it is sent elsewhere.
phases:
  setup:
    do: |
      shuffle deck
      deal hand_size from deck to each hand
      deal 1 from deck to pile
    next: playing

  playing:
    actions:
      play:
        choose:
          card: hand
        when: matches(card)
        do: |
          move card to pile
          passes = 0
          pass turn
      draw:
        priority: -1            # offered only when nothing else is legal
        do: |
          if deck is empty:
            passes += 1
          deal 1 from deck to hand
          pass turn

# Tested after every action, in order.
win:
  - who: hand is empty
  - when: passes == seats
    lowest: hand.size

# A hint for the cleverer bots: higher is better.
goal: -hand.size

# Positions to check the rules against.
examples:
  - name: A card must match, and the last one wins
    given:
      phase: playing
      pile: [red3]
      P1.hand: [blue3, green5]
      P2.hand: [blue1]
    steps:
      - illegal: play green5
      - move: play blue3
      - move: play blue1
      - winners: [P2]
