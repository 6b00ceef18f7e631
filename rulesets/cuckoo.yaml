format: 1
name: Cuckoo
about: Everyone has one card, and may force a swap with the next player. The lowest card loses a life.
players: 3..6

assumptions:
  - Aces are low. Only a king may refuse a swap, and the dealer cannot take a king from the deck.
  - Players level for lowest each lose a life, unless that would put everyone out.

options:
  lives: {default: 3, range: 1..9, about: The deals that a player must lose to be out.}

attributes:
  rank: [A, 2..10, J, Q, K]
  suit: [C, D, H, S]

cards:
  - {name: "{rank}{suit}", rank: all, suit: all}

zones:
  deck: {seen_by: nobody}
  gone: {seen_by: everyone, about: Cards that the dealer turned up or gave away.}
  hand: {per: player, seen_by: owner}

variables:
  lives_left: {per: player, start: lives, about: "With none, you are out."}
  dealer: {type: player, about: Who goes last. The deal passes to the left.}

define:
  height(p): p.hand.top.rank
  end_turn(): |
    if me == dealer:
      goto showdown
    pass turn

actions:
  refuse:
    about: Show your king, and keep it.
    label: Show your king
    during: swap_asked
    when: {is: height(me) == K, why_not: Only a king may refuse a swap.}
    do: reveal hand

phases:
  dealing:
    about: The last player deals first, and the deal passes to the left. The player after the dealer goes first.
    do: |
      move gone + (c for p in everyone for c in p.hand) to deck
      shuffle deck
      dealer = P1.previous if dealer is none else dealer.next
      pass turn to dealer.next
      deal 1 from deck to each hand
    next: playing

  playing:
    about: Keep your card, or swap it. Aces are low, and the lowest card loses a life.
    actions:
      keep: {about: Keep your card., label: Keep your card, do: end_turn()}
      swap:
        about: Swap with the player on your left. The dealer, who goes last, swaps with the deck.
        do: |
          if me == dealer:
            deal 1 from deck to gone
            if gone.top.rank != K:
              move hand to bottom of gone
              move gone.top to hand
          elif offer(swap_asked, me.next) is none:
            move hand to bottom of me.next.hand
            move me.next.hand.top to hand
          end_turn()

  showdown:
    about: Once the dealer has played, everyone shows their card. The lowest loses a life.
    do: |
      for p in players:
        reveal p.hand
      let losers = p for p in players if height(p) == min(height(q) for q in players)
      if any(p not in losers or p.lives_left > 1 for p in players):
        for p in losers:
          say "{p} loses a life"
          p.lives_left -= 1
        pause "The lowest card loses a life"
        eliminate (p for p in losers if p.lives_left == 0)
    next: dealing

win:
  - about: The last player with a life left wins.
    who: players.size == 1

goal: 14 * lives_left + sum(c.rank for c in hand)

invariants:
  - all(p.hand.size == 1 for p in players)

examples:
  - name: A low card is passed along until it meets a king
    given: {phase: playing, dealer: P3, P1.hand: [AS], P2.hand: [9D], P3.hand: [KC]}
    steps:
      - move: [swap, swap, refuse]
      - expect: '"9D" in P1.hand and "AS" in P2.hand'
      - move: keep
      - expect: P2.lives_left == 2 and dealer == P1

  - name: The dealer cannot take a king from the deck
    given: {phase: playing, active: P3, dealer: P3, deck: [2C, 3C, 4C, KH], P1.hand: [5S], P2.hand: [9D], P3.hand: [2D]}
    steps:
      - move: swap
      - expect: P3.lives_left == 2
