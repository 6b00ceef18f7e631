format: 1
name: Spades
about: Two partnerships bid for tricks, with spades as trumps. Make your bid, but not by much. First to 500 wins.
players: 4
teams: 2
use: [standard_deck, trick_taking]

assumptions:
  - A bid of 0 is nil. There is no blind nil and no least bid.
  - A nil bidder's tricks are bags, and do not help the partner's bid.
  - A side that falls to -200 ends the game. The higher score wins; level sides play on.
  - So that every game ends, the higher score wins after a set number of deals. Level sides then share the win.

options:
  target: {default: 500, range: 1..1000, about: The score that ends the game.}
  most_deals: {default: 25, range: 1..100, about: The game ends after this many deals at the latest.}

zones:
  deck: {seen_by: nobody}
  gone: {seen_by: everyone, about: The tricks already played.}

variables:
  dealer: {start: P4, about: Who bids last. The deal passes to the left.}
  deals: {start: 0, shown: nobody, about: The deals that have been scored.}
  broken: {start: false, shown: nobody, about: "A spade has been played, so spades may be led."}
  bid: {per: player, start: 0, about: The tricks that you said you would take.}
  tricks: {per: player, start: 0, about: The tricks that you have taken in this deal.}
  bags: {per: team, start: 0, about: Your side's tricks beyond its bids. Ten cost 100.}
  score: {per: team, start: 0, about: Your side's points.}

define:
  is_trump(card): card.suit == S
  side(p): [p, p.next.next]
  contract(p): sum(q.bid for q in side(p))
  toward_contract(p): sum(q.tricks for q in side(p) if q.bid > 0)
  made(p): toward_contract(p) >= contract(p)
  new_bags(p): max(0, toward_contract(p) - contract(p)) + sum(q.tricks for q in side(p) if q.bid == 0)
  nil_points(p): sum(100 if q.tricks == 0 else -100 for q in side(p) if q.bid == 0)
  deal_points(p): (10 if made(p) else -10) * contract(p) + nil_points(p) + new_bags(p)
  decided: P1.score != P2.score and any(p.score >= target or p.score <= -200 for p in players)
  preference(card): |
    if trick is empty:
      return 1 if broken or card.suit != S else 0
    return 1 if card.suit == led else 0
  collect(taker): |
    taker.tricks += 1
    move trick to gone
  # For bots: how many tricks a hand looks good for, and how the deal is going.
  likely_tricks: count(c for c in hand if c.rank >= K or (c.suit == S and c.rank >= 10))
  prospects(p): 10 * min(toward_contract(p), contract(p)) + nil_points(p) - new_bags(p)

show:
  spades broken: broken
  bid:
    per: player
    is: bid
    when: phase != bidding or (me.seat - dealer.next.seat) % 4 < (active.seat - dealer.next.seat) % 4

phases:
  dealing:
    about: Player 4 deals first, and the deal passes to the left. The player after the dealer bids first and leads.
    do: |
      for p in players:
        p.bid = 0
        p.tricks = 0
      broken = false
      move gone to deck
      shuffle deck
      pass turn to dealer.next
      deal 13 from deck to each hand
    next: bidding

  bidding:
    about: Say how many tricks you will take.
    actions:
      bid:
        about: Partners' bids add up. 0 is nil, a promise to take none.
        label: Bid {number}
        choose:
          number: 0..13
        do: |
          bid = number
          pass turn
    next:
      - playing if active == dealer.next

  playing:
    about: Play a card. The highest spade takes the trick, or else the highest card of the suit led.
    actions:
      play:
        about: Follow suit if you can. Do not lead a spade until one has been played, unless you have nothing else.
        choose:
          card: hand
        priority:
          is: preference(card)
          why_not:
            - {if: trick is empty, say: You may not lead a spade until spades are broken.}
            - "{trick.bottom} was led, and you must follow suit."
        do: |
          if trick is empty and card.suit == S and not broken:
            tell c.suit == S for c in hand
          broken = broken or card.suit == S
          play_to_trick(card)
    next:
      - scoring if hand is empty

  scoring:
    about: >
      A side wins 10 for each trick bid, or loses as much if it falls short. Nil wins or loses 100.
      Each extra trick is a bag, worth 1, and every tenth bag costs 100.
    do: |
      for p in [P1, P2]:
        p.score += deal_points(p)
        p.bags += new_bags(p)
        p.score -= 100 * (p.bags // 10)
        p.bags = p.bags % 10
        say "{p} and {p.next.next} score {deal_points(p)} for the deal, and have {p.score} with {p.bags} bags"
      pause "The deal is scored"
      deals += 1
      dealer = dealer.next
    next: dealing

win:
  - about: The game ends when a side reaches the target or falls to -200. The higher score wins.
    when: phase == scoring and (decided or deals == most_deals)
    highest: score

payoff: score - me.next.score

goal: >
  score - me.next.score - 10 * abs(bid - tricks - likely_tricks)
  + (0 if gone is empty else prospects(me) - prospects(me.next))

invariants:
  - gone.size == 4 * sum(p.tricks for p in players)
  - broken == any(c.suit == S for c in gone + trick)

examples:
  - name: Spades may not be led until one has been played
    given: {phase: playing, P1.hand: [AH, AS], P2.hand: [2S, 3S, 4C], P3.hand: [2H, 5C], P4.hand: [3H, 6C]}
    steps:
      - moves: [play AH]
      - move: play AH
      - move: play 2S
      - moves: [play 2H]
      - move: play 2H
      - move: play 3H
      - asked: P2
      - moves: [play 3S, play 4C]

  - name: A hand of nothing but spades may lead one
    given: {phase: playing, P1.hand: [2S, AS], P2.hand: [3S]}
    steps:
      - moves: [play 2S, play AS]

  - name: One side makes its bid with two bags, and the other falls short
    given:
      phase: playing
      active: P4
      trick: [AS, 2C, 3C]
      AS.played_by: P1
      P4.hand: [4C]
      P1.bid: 3
      P3.bid: 2
      P1.tricks: 6
      P2.bid: 4
      P4.bid: 3
      P2.tricks: 6
    steps:
      - move: play 4C
      - expect: P1.score == 52 and P1.bags == 2 and P2.score == -70
      - asked: P2

  - name: A failed nil does not help the partner's bid, and a kept nil scores 100
    given:
      phase: playing
      active: P4
      trick: [AS, 2C, 3C]
      AS.played_by: P1
      P4.hand: [4C]
      P3.bid: 4
      P3.tricks: 3
      P2.bid: 9
      P2.tricks: 9
    steps:
      - move: play 4C
      - expect: P1.score == -100 - 40 + 1 and P2.score == 100 + 90

  - name: The tenth bag costs 100
    given:
      phase: playing
      active: P4
      trick: [AS, 2C, 3C]
      AS.played_by: P1
      P4.hand: [4C]
      P1.bags: 9
      P1.bid: 1
      P3.bid: 1
      P1.tricks: 3
    steps:
      - move: play 4C
      - expect: P1.score == 22 - 100 and P1.bags == 1

  - name: If both sides reach the target, the higher score wins
    given:
      phase: playing
      active: P4
      trick: [AS, 2C, 3C]
      AS.played_by: P1
      P4.hand: [4C]
      P1.score: 490
      P1.bid: 1
      P3.bid: 1
      P3.tricks: 1
      P2.score: 400
    steps:
      - move: play 4C
      - winners: [P2, P4]
