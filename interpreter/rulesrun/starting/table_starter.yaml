# A small game round your table of cards. Put your own rules in place of these, a few at a time:
#   rulesrun FILE          bots play it, and you get a report
#   rulesrun lint FILE     finds mistakes
#   rulesrun play FILE     you play it
format: 1
name: $name
about: Play a card and draw another. When the cards run out, the most points win.
players: $players

options:
  hand_size: {default: $hand, range: 1..$hand}

# What is printed on the cards, as guessed from the table's cells.
attributes:$attributes

# Under `columns`, check what each heading was taken for. `none` sets a column aside.
cards:
  - from: $table

zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner, ordered: false}
  played: {per: player, seen_by: everyone}

variables:
  points: {per: player, start: 0}

# The things that cards do. As it is written here each only says its words: give it a `do` of your own.
define:$defines

phases:
  setup:
    do: |
      shuffle deck
      deal hand_size from deck to each hand
    next: playing

  playing:
    actions:
      play:
        choose:
          card: hand
        do: |
          move card to played
          points += $scored
          deal 1 from deck to hand
          pass turn

win:
  - when: hand is empty
    highest: points

goal: points
