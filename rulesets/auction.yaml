format: 1
name: Under the Hammer
about: Bid in secret for works of art. Your patron pays double for one kind, and chips left over count too.
players: 3..5

assumptions:
  - Chips are kept behind a screen, though every payment is public.
  - Of equal bids, the first from the auctioneer round the table wins. The hammer then passes left.
  - A lot for which nobody bids is withdrawn.

options:
  purse: {default: 20, range: 1..50, about: The chips that each player starts with.}
  second_price: {default: false, about: The winner pays the second highest bid.}

attributes:
  kind: [painting, statue, map, clock]
  worth: 0..8

cards:
  - {name: "{kind} {worth}", kind: all, worth: [3, 4, 5, 6, 8], in: lots}
  - {name: "Lover of the {kind}", kind: all, copies: 2, in: patrons, about: "Each {kind} counts double for you."}

zones:
  lots: {seen_by: nobody, about: The works still to be sold.}
  patrons: {seen_by: nobody, about: The patrons whom nobody is buying for.}
  block: {seen_by: everyone, about: The lot for sale.}
  withdrawn: {seen_by: everyone, about: Lots for which nobody bid.}
  patron: {per: player, seen_by: owner, about: Whom you are buying for.}
  gallery: {per: player, seen_by: everyone, ordered: false, about: The works that you have bought.}

variables:
  chips: {per: player, start: purse, shown: owner, about: What you have left to bid with. Keep them behind a screen.}
  bid: {per: player, start: 0, range: 0..purse, seen_by: owner, about: What you offer for this lot.}
  sales: {start: 0, shown: nobody}

define:
  value_to(p, lot): lot.worth * (2 if lot.kind == p.patron.top.kind else 1)
  fortune(p): p.chips + sum(value_to(p, lot) for lot in p.gallery)

show:
  lots to sell: {is: 4 * seats - sales, about: The game ends when none is left.}
  bid: {per: player, is: bid, when: phase == selling}
  fortune: {per: player, is: fortune(me), shown: owner, about: Your chips and what your works are worth to you.}

phases:
  setup:
    do: |
      shuffle lots
      shuffle patrons
      deal 1 from patrons to each patron
    next: viewing

  viewing:
    about: Turn up the next lot.
    do: deal 1 from lots to block
    next: bidding

  bidding:
    about: Bid for the lot. The highest bid buys it.
    together: players
    actions:
      bid:
        about: Offer this many chips for the lot.
        label: Bid {n}
        choose:
          n: {from: 0..chips, why_not: "You have only {chips} chips."}
        secret: true
        do: bid = n
    next: selling

  selling:
    about: The bids are shown. The highest bidder pays and takes the lot, and the hammer passes to the left.
    do: |
      for p in players:
        reveal p.bid
      pause "The bids are in"
      let buyer = max(p for p in [active] + active.others by p.bid)
      if buyer.bid == 0:
        move block to withdrawn
      else:
        let price = max(p.bid for p in buyer.others) if second_price else buyer.bid
        say "{buyer} pays {price}"
        buyer.chips -= price
        move block to buyer.gallery
      sales += 1
      pass turn
    next: viewing

win:
  - about: >
      Four lots are sold for each player. Then add your chips to the worth of your works, counting your patron's
      kind twice. The largest fortune wins.
    when: sales == 4 * seats
    highest: fortune(me)

payoff: fortune(me) - max(fortune(p) for p in others)

goal: fortune(me)

invariants:
  - all(p.chips >= 0 for p in players)
  - sales == withdrawn.size + sum(p.gallery.size for p in players)

examples:
  - name: The highest bid buys, and a tie goes to the auctioneer's side of the table
    given: {phase: bidding, active: P2, block: [map 5]}
    steps:
      - move: [bid 6, bid 2, bid 6]
      - expect: P3.chips == 14 and P1.chips == 20 and "map 5" in P3.gallery

  - name: At the second price, the winner pays what the runner-up bid
    set: {second_price: true}
    given: {phase: bidding, block: [map 5]}
    steps:
      - move: [bid 9, bid 4, bid 0]
      - expect: P1.chips == 16

  - name: A patron doubles one kind
    given: {phase: bidding, P1.patron: [Lover of the map], P1.gallery: [map 5, clock 3]}
    steps:
      - expect: fortune(P1) == 20 + 10 + 3
