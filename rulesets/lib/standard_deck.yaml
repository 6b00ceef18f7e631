format: 1
name: Standard deck
about: The 52 French-suited cards, from 2C to AS, with aces high.

attributes:
  rank: [2..10, J, Q, K, A]
  suit: [C, D, H, S]

cards:
  - {name: "{rank}{suit}", rank: all, suit: all}
