format: 1
name: Rummy
about: Draw and discard to make sets and runs, and lay them on the table. The first player with no cards wins.
players: 2..6

assumptions:
  - One deal is played. Aces are low, and court cards count 10.
  - You may lay down one meld in a turn, and add any number of cards to melds, whoever laid them.
  - The discards are turned over to make a new stock. After the limit of rounds the lowest hand wins, a house rule.

options:
  max_rounds: {default: 50, range: 1..500, about: The deal ends once everyone has had this many turns.}

attributes:
  rank: [A, 2..10, J, Q, K]
  suit: [C, D, H, S]

cards:
  - {name: "{rank}{suit}", rank: all, suit: all}

zones:
  stock:
    about: When it runs out, the discards are turned over to make it again.
    seen_by: nobody
    when_empty: |
      while discards is not empty:
        move discards.top to stock
  discards: {seen_by: everyone, about: You may take the top one.}
  melds: {piles: 17, seen_by: everyone, ordered: false, about: The sets and runs on the table. Anyone may add to them.}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  picked_up: {type: name, resets: turn, shown: nobody, about: The discard taken this turn.}
  has_melded: {start: false, resets: turn, shown: nobody}

define:
  count_of(p): sum(min(c.rank, 10) for c in p.hand)
  runs_in_hand: run for s in suit for run in runs((c for c in hand if c.suit == s), rank, 3..4)
  extends(card, pile):
    is: |
      if all(c.rank == card.rank for c in pile):
        return true
      return all(c.suit == card.suit for c in pile) and any(abs(c.rank - card.rank) == 1 for c in pile)
    why_not: "{card} does not continue that meld."
  # For bots: pairs of cards that could be in one meld.
  links: count(a.rank == b.rank or (a.suit == b.suit and abs(a.rank - b.rank) == 1) for a in hand for b in hand)

show:
  in hand: {per: player, is: count_of(me), about: What your cards count against you if someone else goes out.}

phases:
  dealing:
    do: |
      shuffle stock
      deal (10 if seats == 2 else 7 if seats <= 4 else 6) from stock to each hand
      deal 1 from stock to discards
    next: drawing

  drawing:
    about: Draw from the stock, or take the top discard.
    actions:
      draw: {about: Take the top card of the stock., do: deal 1 from stock to hand}
      take:
        about: Take the top discard. You may not discard it again this turn, unless it is your last card.
        label: Take the discard
        do: |
          picked_up = discards.top.name
          move discards.top to hand
    next: melding

  melding:
    about: Lay down what you wish, then discard.
    actions:
      meld:
        about: Lay down three or four cards of one rank, or a run in one suit. Add to it to make it longer.
        choose:
          cards:
            from: groups(hand, rank, 3..4) + runs_in_hand
            why_not: A meld is three or four of a rank, or a run of three or four in a suit.
        when: {is: not has_melded, why_not: You have already laid down a meld this turn.}
        do: |
          has_melded = true
          move cards to first(pile for pile in melds if pile is empty)
      add:
        about: Add a card to a meld on the table.
        label: Add {card} to {pile}
        choose:
          pile: {from: m for m in melds if m is not empty, why_not: There is no meld there to add to.}
          card: hand
        when: extends(card, pile)
        do: move card to pile
      discard:
        about: End your turn with a card.
        choose:
          card: hand
        when: {is: card.name != picked_up or hand.size == 1, why_not: You have only just taken that card.}
        do: |
          move card to discards
          pass turn
          goto drawing

win:
  - about: The first player with no cards wins.
    who: hand is empty
  - about: If the limit of rounds comes first, the hand that counts least wins.
    when: turns == max_rounds * seats
    lowest: count_of(me)

payoff: sum(count_of(p) for p in others) if hand is empty else -count_of(me)

goal: links - 5 * hand.size

invariants:
  - all(pile is empty or pile.size >= 3 for pile in melds)

examples:
  - name: One meld a turn, any number of cards added, and no discard is needed to go out
    given: {phase: melding, "melds[1]": [9C, 9D, 9H], P1.hand: [AS, 2S, 3S, 4S, 9S], P2.hand: [KH, 5D]}
    steps:
      - move: meld AS+2S+3S
      - illegal: add melds[1] 4S
      - move: ["add melds[2] 4S", "add melds[1] 9S"]
      - winners: [P1]

  - name: The discard that you take cannot go straight back
    given: {phase: drawing, discards: [QD], P1.hand: [2C], P2.hand: [3C]}
    steps:
      - move: take
      - moves: [discard 2C]

  - name: An empty stock is the discards turned over
    given: {phase: drawing, stock: [], discards: [QD, 4H, 7C], P1.hand: [2C], P2.hand: [3C]}
    steps:
      - move: draw
      - expect: '"QD" in P1.hand and stock.top == "4H"'
