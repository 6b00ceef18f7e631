format: 1
name: Ambush
about: Play out your hand first.
players: 2..3

attributes:
  value: 0..9

cards:
  - {name: "{value}", value: 1..9, copies: 2}
  - {name: Trap, copies: 2, abilities: [trap]}
  - {name: Veto, copies: 2, abilities: [veto]}

zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
  spent: {seen_by: everyone}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  knocks: 0

abilities:
  trap:
    about: The player whose turn it is draws a card.
    during: anytime
    in: hand
    when: me != active
    do: |
      move this to spent
      deal 1 from deck to active.hand
  veto:
    about: Stop a draw.
    during: drawing
    in: hand
    do: move this to spent

phases:
  setup:
    do: |
      shuffle deck
      deal 3 from deck to each hand
    next: playing

  playing:
    actions:
      play:
        choose:
          card: hand
        when: pile is empty or card.value >= pile.top.value
        do: |
          move card to pile
          pass turn
      draw:
        do: |
          if offer(drawing) is none:
            deal 1 from deck to hand
          pass turn
      knock:
        do: knocks += 1
      pass:
        do: pass turn

win:
  - who: hand is empty
  - when: deck is empty or turns > 60
