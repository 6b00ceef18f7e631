format: 1
name: Golf
about: Six cards lie face down before you. Swap them for lower ones, and pair a column to make it count nothing.
players: 2..4
use: [standard_deck]

assumptions:
  - This is one hole of six-card Golf. It ends as soon as a player's six cards are all face up.
  - An ace counts 1, a 2 counts -2, a king 0, and a jack or a queen 10.
  - A hole that reaches the limit of rounds is scored as it stands. This is a house rule.

options:
  max_rounds: {default: 30, range: 1..100, about: The hole ends once everyone has had this many turns.}

zones:
  stock:
    about: When it runs out, the discards are shuffled to make it again.
    seen_by: nobody
    when_empty: |
      move discards - [discards.top] to stock
      shuffle stock
  discards: {seen_by: everyone, about: You may take the top one.}
  layout: {per: player, grid: 2x3, seen_by: nobody, about: Your six cards. You may not look at those face down.}
  drawn: {per: player, seen_by: owner, about: "The card that you drew, until you keep or discard it."}

define:
  strokes(card): 1 if card.rank == A else -2 if card.rank == 2 else 0 if card.rank == K else min(card.rank, 10)
  column_score(a, b): 0 if a.rank == b.rank else strokes(a) + strokes(b)
  score(p): sum(column_score(pair[1].top, pair[2].top) for pair in p.layout.columns)
  face_down(p):
    about: How many of the player's six cards are still face down.
    is: count(not c.face_up for c in p.layout.cards)
  swap(card, place): |
    move place to discards
    move card to place face up
    pass turn
  # For bots: a card face down is taken to count 5.
  guess(card): strokes(card) if card.face_up else 5
  column_guess(a, b): column_score(a, b) if a.face_up and b.face_up else guess(a) + guess(b)

show:
  showing:
    about: What your face-up cards count so far.
    per: player
    is: >
      sum(column_score(pair[1].top, pair[2].top) if all(s.top.face_up for s in pair)
      else sum(strokes(s.top) for s in pair if s.top.face_up) for pair in layout.columns)

phases:
  dealing:
    about: Deal each player six cards face down, in two rows of three. Turn up one more to start the discards.
    do: |
      shuffle stock
      for p in players:
        for place in p.layout:
          deal 1 from stock to place
      deal 1 from stock to discards
    next: teeing

  teeing:
    about: Turn up two of your six cards.
    actions:
      show:
        about: Turn a card face up.
        label: Turn up {place}
        choose:
          place:
            from: s for s in layout if not s.top.face_up
            why_not: Pick one of your own cards that is still face down.
        do: |
          flip place
          if face_down(me) == 4:
            pass turn
    next:
      - playing if face_down(me) == 4

  playing:
    about: Draw from the stock, or take the top discard.
    actions:
      draw:
        about: Look at the top card of the stock.
        do: |
          deal 1 from stock to drawn
          goto deciding
      take:
        about: Put the top discard face up in place of one of your cards, which you discard. That ends your turn.
        label: Take the discard for {place}
        choose:
          place: layout
        do: swap(discards.top, place)

  deciding:
    about: Keep the card that you drew, or discard it.
    actions:
      keep:
        about: Put it face up in place of one of your cards, which you discard. That ends your turn.
        label: Put it in {place}
        choose:
          place: layout
        do: swap(drawn.top, place)
      discard:
        about: Put it on the discards.
        label: Discard it
        do: |
          move drawn to discards
          pass turn
    next: playing

win:
  - about: >
      The game ends when someone's six cards are all face up, and the lowest total wins. An ace counts 1, a 2 counts
      -2, a king 0, a jack or a queen 10, and the rest their number. A column of two equal ranks counts 0.
    when: any(face_down(p) == 0 for p in players) or turns == (max_rounds + 1) * seats
    lowest: score(me)

payoff: -score(me)

goal: -sum(column_guess(pair[1].top, pair[2].top) for pair in layout.columns)

invariants:
  - all(place.size == 1 for p in players for place in p.layout)

examples:
  - name: Each player shows two cards before anyone draws
    steps:
      - move: ["show layout[1, 1]", "show layout[2, 3]", "show layout[1, 2]", "show layout[1, 3]"]
      - expect: face_down(P1) == 4 and face_down(P2) == 4 and phase == playing
      - asked: P1

  - name: A pair in a column counts nothing, and the last card turned ends the hole
    given:
      phase: playing
      discards: [QD]
      P1.layout[1, 1]: [QS]
      P1.layout[2, 1]: [9S]
      P1.layout[1, 2]: [2S]
      P1.layout[2, 2]: [KS]
      P1.layout[1, 3]: [AS]
      P1.layout[2, 3]: [5S]
      P2.layout[1, 1]: [2H]
      P2.layout[2, 1]: [2D]
      P2.layout[1, 2]: [3H]
      P2.layout[2, 2]: [4H]
      P2.layout[1, 3]: [KH]
      P2.layout[2, 3]: [KD]
      face_up: c for c in P1.layout.cards if c != "9S"
    steps:
      - move: take layout[2, 1]
      - expect: score(P1) == 4 and score(P2) == 7
      - winners: [P1]
