format: 1
name: Schwimmen
about: Swap cards with the table to hold the most in one suit. The lowest hand of each deal loses a life.
players: 2..6

assumptions:
  - Aces count 11 and court cards 10. Three of a kind count 30 and a half, and three aces beat everything.
  - A hand of 31, or of three aces, is shown on its owner's next chance, and ends the deal.
  - Players level for lowest each lose a life, unless that would put everyone out.
  - A deal also ends when the stock cannot renew the table, or after ten rounds, a house rule.

options:
  lives: {default: 1, range: 1..4, about: "The deals that a player must lose to be out. With 4, the last is swimming."}

attributes:
  rank: [7..10, J, Q, K, A]
  suit: [C, D, H, S]

cards:
  - {name: "{rank}{suit}", rank: all, suit: all}

zones:
  stock: {seen_by: nobody}
  table: {seen_by: everyone, ordered: false, about: The three cards that you may swap with.}
  gone: {seen_by: everyone, about: Cards that were cleared from the table.}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  lives_left: {per: player, start: lives, about: "With none, you are out."}
  dealer: {type: player, about: The deal passes to the left.}
  closer: {type: player, about: Who has closed. The others have one more turn each.}
  passes: {start: 0, shown: nobody}
  goes: {start: 0, shown: nobody}

define:
  pips(card): 11 if card.rank == A else min(card.rank, 10)
  # Counted in halves, for the sake of three of a kind.
  halves(cards): |
    if groups(cards, rank, 3) is not empty:
      return 64 if first(cards).rank == A else 61
    return 2 * max(sum(pips(c) for c in cards if c.suit == s) for s in suit)
  exchange(mine, theirs): |
    move mine to table
    move theirs to hand
    passes = 0

show:
  best suit:
    about: The most that your cards of one suit add up to.
    per: player
    is: halves(hand) // 2
    when: hand is not empty and groups(hand, rank, 3) is empty
  three of a kind: {per: player, is: "groups(hand, rank, 3) is not empty"}

phases:
  dealing:
    about: >
      The last player deals first. The dealer looks at their three cards, and keeps them or takes three others
      unseen. The three that they do not keep are the table. The player after the dealer starts.
    do: |
      move table + gone + (c for p in everyone for c in p.hand) to stock
      shuffle stock
      dealer = P1.previous if dealer is none else dealer.next
      closer = none
      passes = 0
      goes = 0
      deal 3 from stock to each hand
      as dealer:
        choose one asking "Keep these cards, or take three others unseen?":
          "Keep": deal 3 from stock to table
          "Take the others":
            move hand to table
            deal 3 from stock to hand
      pass turn to dealer.next
    next: swapping

  swapping:
    about: Swap one card or all three with the table, or stay as you are.
    actions:
      swap:
        about: Give one card for one.
        label: Swap {mine} for {theirs}
        choose:
          mine: hand
          theirs: table
        do: exchange(mine, theirs)
      swap_all:
        about: Give your hand for the table.
        label: Swap all three
        do: exchange((c for c in hand), (c for c in table))
      stay: {about: "Keep your hand. If everyone does, the table is renewed.", do: passes += 1}
      show:
        about: Show 31 or three aces, and end the deal.
        label: Show your hand
        when: {is: halves(hand) >= 62, why_not: You can show only 31 or three aces.}
        priority: {is: 1, why_not: "You have 31 or three aces, so you must show your hand."}
        do: goto showdown
    next: closing

  closing:
    about: End your turn, or close to give everyone else one last turn.
    actions:
      carry_on: {about: End your turn., label: End your turn}
      close:
        about: "End your turn, and make it your last."
        when: {is: closer is none, why_not: "{closer} has closed already."}
        do: closer = me
      show:
        about: Show 31 or three aces, and end the deal.
        label: Show your hand
        when: {is: halves(hand) >= 62, why_not: You can show only 31 or three aces.}
        priority: {is: 1, why_not: "You have 31 or three aces, so you must show your hand."}
        do: goto showdown
    next: passing

  passing:
    about: >
      The turn passes. If it comes back to whoever closed, the hands are shown. If everyone has stayed, three new
      cards go on the table.
    do: |
      goes += 1
      pass turn
      if active == closer or goes == 10 * players.size or (passes == players.size and stock.size < 3):
        goto showdown
      if passes == players.size:
        passes = 0
        move table to gone
        deal 3 from stock to table
    next: swapping

  showdown:
    about: >
      Everyone shows their hand, which counts its best total in one suit. The lowest loses a life. Against three
      aces, every other hand does.
    do: |
      for p in players:
        reveal p.hand
      let scores = halves(p.hand) for p in players
      let losers = p for p in players if halves(p.hand) <= (63 if 64 in scores else min(scores))
      if any(p not in losers or p.lives_left > 1 for p in players):
        for p in losers:
          say "{p} loses a life"
          p.lives_left -= 1
        pause "The lowest hand loses a life"
        eliminate (p for p in losers if p.lives_left == 0)
    next: dealing

win:
  - about: The last player with a life left wins.
    who: players.size == 1

goal: 40 * lives_left + halves(hand)

invariants:
  - all(p.hand.size == 3 for p in players)

examples:
  - name: After a close the others have one turn, and three of a kind beat 30
    given: {phase: swapping, P1.hand: [KH, QH, JH], P2.hand: [7C, 7D, 9S], table: [7S, 8C, AD]}
    steps:
      - move: [stay, close, swap 9S 7S]
      - moves: [carry_on]
      - move: carry_on
      - winners: [P2]

  - name: Thirty-one is shown at once
    given: {phase: swapping, P1.hand: [KH, QH, 7C], P2.hand: [8C, 7D, 9S], table: [AH, 9C, AD]}
    steps:
      - move: swap 7C AH
      - moves: [show]
      - move: show
      - winners: [P1]

  - name: When everyone stays, the table is renewed
    given: {phase: swapping, P1.hand: [KH, QH, 7C], P2.hand: [8C, 7D, 9S], table: [AH, 9C, AD]}
    steps:
      - move: [stay, carry_on, stay, carry_on]
      - expect: gone.size == 3 and table.size == 3
