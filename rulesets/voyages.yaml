format: 1
name: Voyages
about: >
  Two captains sail five seas, laying each sea's cards in rising order. A voyage costs 20 points to begin,
  and patrons multiply its profit or its loss. The higher score wins when the deck runs out.
players: 2

assumptions:
  - The game is one deal, and P1 goes first.
  - Equal scores share the win.
  - Both players may look through the discard piles.

attributes:
  sea: [amber, coral, jade, pearl, slate]
  leagues: 0..10

cards:
  - {name: "{sea} patron", sea: all, copies: 3, abilities: [patron]}
  - {name: "{sea} {leagues}", sea: all, leagues: 2..10}

abilities:
  patron: {about: "Play this before any number of its sea. The voyage's profit or loss counts once more."}

zones:
  deck: {seen_by: nobody, about: The cards still to be drawn.}
  hand: {per: player, seen_by: owner, ordered: false, about: Your eight cards.}
  voyage: {per: player, piles: sea, seen_by: everyone, about: The cards that you have played in each sea.}
  harbour: {piles: sea, seen_by: everyone, about: A discard pile for each sea.}

variables:
  just_discarded: {type: sea, resets: turn, shown: nobody, about: The sea of the card that you discarded this turn.}

define:
  in_order(card):
    is: all(c.leagues < card.leagues for c in voyage[card.sea] if not c has patron)
    why_not: "Your {card.sea} voyage has reached {voyage[card.sea].top.leagues}, so only a higher number can follow."
  profit(cards): sum(c.leagues for c in cards) - 20
  multiplier(cards): 1 + count(c for c in cards if c has patron)
  worth(cards): profit(cards) * multiplier(cards) + (20 if cards.size >= 8 else 0)
  score: sum(worth(v) for v in voyage if v is not empty)

show:
  score: {per: player, is: score, about: What your voyages are worth so far.}

phases:
  setup:
    do: |
      shuffle deck
      deal 8 from deck to each hand
    next: playing
  playing:
    about: Add a card to one of your voyages, or discard one.
    actions:
      sail:
        about: Add a card to your voyage in its sea. Patrons go first, then numbers in rising order.
        label: Sail with {card}
        choose: {card: hand}
        when: in_order(card)
        do: move card to voyage[card.sea]
      discard:
        about: Put a card on the harbour of its sea.
        choose: {card: hand}
        do: |
          just_discarded = card.sea
          move card to harbour[card.sea]
    next: drawing
  drawing:
    about: Draw from the deck or from a harbour. Then your turn ends.
    actions:
      draw:
        about: Take the top card of the deck.
        label: Draw from the deck
        do: |
          deal 1 from deck to hand
          pass turn
      salvage:
        about: Take the top card of a harbour, but not the card that you have just discarded.
        label: Salvage from the {colour} harbour
        choose: {colour: sea}
        when:
          - is: harbour[colour] is not empty
            why_not: "The {colour} harbour is empty."
          - is: colour != just_discarded
            why_not: You cannot take back the card that you have just discarded.
        do: |
          move harbour[colour].top to hand
          pass turn
    next: playing

win:
  - about: >
      To score a voyage, add up its leagues and take off 20. Count that once, and once more for each patron.
      Then add 20 if it has eight cards or more. A sea where you played nothing scores 0.
      When the deck runs out, the higher total wins.
    when: deck is empty
    highest: score

goal: score

invariants:
  - all(p.hand.size == (7 if phase == drawing and p == active else 8) for p in players)
  - all(c.sea == s for s in sea for c in harbour[s])
  - all(c.sea == s and c.leagues <= p.voyage[s].top.leagues for p in players for s in sea for c in p.voyage[s])

examples:
  - name: Patrons go first, and numbers only rise
    given:
      phase: playing
      P1.voyage[jade]: [jade 5]
      P1.voyage[coral]: [coral patron]
      P1.hand: [jade patron, jade 4, jade 8, coral patron]
    steps:
      - illegal: sail jade patron
      - illegal: sail jade 4
      - move: sail coral patron
  - name: You cannot take back your discard, but your rival can take it
    given:
      phase: playing
      P1.hand: [jade 4]
      P2.hand: [amber 2]
    steps:
      - move: discard jade 4
      - moves: [draw]
      - move: [draw, sail amber 2, salvage jade]
      - expect: '"jade 4" in P2.hand'
  - name: Patrons multiply profit and loss but not the bonus, and the last draw ends the game
    given:
      phase: drawing
      deck: [slate 2]
      P1.voyage[jade]: [jade patron, jade patron, jade 2, jade 3, jade 5, jade 7, jade 8, jade 10]
      P1.voyage[coral]: [coral patron]
      P2.voyage[amber]: [amber 9, amber 10]
    steps:
      - expect: score == 15 * 3 + 20 - 40
      - move: draw
      - winners: [P1]
