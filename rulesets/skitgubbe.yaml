format: 1
name: Skitgubbe
about: First win cards in duels of rank. Then get rid of them by beating the last card played. Whoever is left holding cards loses.
players: 3..4
use: [standard_deck]

assumptions:
  - The last card of the stock names trumps. Whoever draws it keeps it aside, and leads in the second half.
  - The first half ends when the player to move has no card. Cards in an unfinished duel go back to their players.
  - In the second half cards are played one at a time. You beat the last card, or pick it up, which you may do even if you could beat it.
  - Everyone but the loser wins. Play can go round for ever, so after 500 turns all who still hold cards lose.

zones:
  stock: {seen_by: nobody, about: The cards to draw in the first half.}
  table: {seen_by: everyone, about: The cards played to this duel or trick.}
  gone: {seen_by: everyone, about: The tricks that have been set aside.}
  hand: {per: player, seen_by: owner, ordered: false}
  won: {per: player, seen_by: everyone, ordered: false, about: Your cards for the second half.}
  last_card: {per: player, seen_by: nobody, about: "The last of the stock, which will name trumps."}

variables:
  played_by: {per: card, type: player, about: Who played the card.}
  trump: {type: suit, about: The suit that beats the others in the second half.}
  full_trick: {start: 0, shown: nobody, about: The cards that complete this trick.}

define:
  duel_with(card): |
    move card to table
    card.played_by = me
    if hand.size < 3:
      deal 1 from stock to (hand if stock.size > 1 else last_card)
    if table.size % 2 == 1:
      pass turn
    elif table.top.rank == top(2, table).bottom.rank:
      pass turn to me.previous
    else:
      let taker = max(c for c in top(2, table) by c.rank).played_by
      move table to taker.won
      pass turn to taker
  beats(card): table is empty or (card.rank > table.top.rank if card.suit == table.top.suit else card.suit == trump)

phases:
  dealing:
    do: |
      shuffle stock
      deal 3 from stock to each hand
    next: duelling

  duelling:
    about: >
      Play a card to a duel of two players. The higher rank takes both cards and leads. After a tie, you both play
      again.
    actions:
      play:
        about: Play any card, and draw another.
        choose:
          card: hand
        do: duel_with(card)
      chance:
        about: Play the top card of the stock unseen.
        label: Try the stock
        when: {is: stock.size > 1, why_not: The last card of the stock names trumps.}
        do: duel_with(stock.top)
    next:
      - gathering if hand is empty

  gathering:
    about: >
      The last card of the stock is shown, and its suit is trumps. Everyone takes up the cards that they won.
      Whoever drew that last card leads.
    do: |
      for card in table:
        move card to card.played_by.won
      let leader = first(p for p in players if p.last_card is not empty)
      reveal leader.last_card
      trump = leader.last_card.top.suit
      for p in players:
        reveal p.hand
        move p.won + p.last_card to p.hand
      eliminate (p for p in players if p.hand is empty)
      pass turn to leader
    next: shedding

  shedding:
    about: >
      Beat the last card, or pick it up. A trick with a card for each player is set aside, and its last player
      leads.
    actions:
      play:
        about: Beat the last card with a higher one of its suit, or with a trump.
        choose:
          card: hand
        when: {is: beats(card), why_not: "To beat {table.top}, you need a higher card of its suit or a trump."}
        do: |
          if table is empty:
            full_trick = players.size
          move card to table
          if hand is empty:
            eliminate me
          if table.size == full_trick:
            move table to gone
            pass turn to me
          else:
            pass turn
      pick_up:
        about: Take the last card into your hand.
        label: Pick up the last card
        when: {is: table is not empty, why_not: You must lead.}
        do: |
          move table.top to hand
          pass turn
    next:
      - over if players.size == 1 or turns >= 500

  over:
    about: The game is over.
    do: restore everyone

win:
  - about: When only one player still holds cards, they lose and everyone else wins.
    when: phase == over
    who: hand is empty

goal: sum(c.rank - 8 for c in hand + won) if trump is none else -hand.size

invariants:
  - phase != shedding or table.size < max(1, full_trick)

examples:
  - name: After a tie the same two play again, and the winner takes all four cards
    given: {phase: duelling, P1.hand: [7C, 2D, 3D], P2.hand: [7H, KS, 4D], P3.hand: [5C, 6C, 8C]}
    steps:
      - move: [play 7C, play 7H]
      - asked: P1
      - move: [play 2D, play KS]
      - expect: P2.won.size == 4 and P2.hand.size == 3
      - asked: P2

  - name: A card that cannot be beaten is picked up, and the last player with cards loses
    given: {phase: shedding, trump: S, P1.hand: [9H], P2.hand: [3H, 4C], P3.hand: [2S]}
    steps:
      - move: play 9H
      - moves: [pick_up]
      - move: [pick_up, play 2S]
      - winners: [P1, P3]
