format: 1
name: Pitch
about: Bid for the right to lead and so name trumps. Partners play for four points, High, Low, Jack and Game.
players: 4
teams: 2
use: [standard_deck, trick_taking]

assumptions:
  - One deal is played. P4 deals, may take the bid by matching it, and must bid if the others pass.
  - High, Low and Jack go to the side that takes the highest trump in play, the lowest, and the jack of trumps.
  - Game goes to the side with more in card values, counting 10 for a ten, 4 for an ace, 3, 2 and 1 for K, Q and J.
  - A bid of 5 is a smudge, which needs all four points and every trick.

zones:
  deck: {seen_by: nobody}
  taken: {per: player, seen_by: everyone, ordered: false, about: The cards in the tricks that you have taken.}

variables:
  trump: {type: suit, about: The suit that beats the others.}
  contract: {start: 0, about: The highest bid.}
  pitcher: {type: player, about: Who made the highest bid.}

define:
  is_trump(card): card.suit == trump
  collect(taker): |
    move trick to taker.taken
  # A trump shows nothing of the rest of the hand, as it may be played instead of following.
  play_to_trick(card): |
    if trick is not empty and not follows_suit(card) and not is_trump(card):
      tell follows_suit(c) for c in hand
    move card to trick
    card.played_by = me
    if trick.size < 4:
      pass turn
    else:
      award_trick(winning_card)
  haul(p): p.taken + p.next.next.taken
  trumps_played: c.rank for p in players for c in p.taken if is_trump(c)
  has_trump(p, height): any(is_trump(c) and c.rank == height for c in haul(p))
  card_values(p): sum(10 if c.rank == 10 else max(0, c.rank - 10) for c in haul(p))
  points(p): |
    if trumps_played is empty:
      return 0
    let honours = count(has_trump(p, r) for r in [max(trumps_played), min(trumps_played), J])
    return honours + (1 if card_values(p) > card_values(p.next) else 0)
  score(p): |
    if p.team != pitcher.team:
      return points(p)
    if contract == 5:
      return 5 if points(p) == 4 and haul(p.next) is empty else -5
    return points(p) if points(p) >= contract else -contract

show:
  contract: {is: contract, when: contract > 0}
  points: {per: team, is: points(me), when: phase == playing, about: "High, Low, Jack and Game, as they stand."}

phases:
  dealing:
    do: |
      shuffle deck
      deal 6 from deck to each hand
    next: bidding

  bidding:
    about: Bid for the lead, or pass. You have one chance.
    actions:
      bid:
        about: >
          Promise that your side will take this many points. You must outbid the others, but the dealer may match
          them.
        label: Bid {number}
        choose:
          number: 2..5
        when: {is: number > contract or (me == P4 and number == contract), why_not: "The bid is already {contract}."}
        do: |
          contract = number
          pitcher = me
          pass turn
      decline:
        about: Make no bid.
        label: Pass
        when: {is: me != P4 or pitcher is not none, why_not: The dealer must bid when nobody else has.}
        do: pass turn
    next:
      - pitching if active == P1

  pitching:
    about: You won the bid. Lead a card, and its suit is trumps.
    do: pass turn to pitcher
    actions:
      pitch:
        about: Lead a card. Its suit is trumps.
        label: Lead {card}
        choose:
          card: hand
        do: |
          reveal card
          trump = card.suit
          play_to_trick(card)
    next: playing

  playing:
    about: Play a card. The highest trump takes the trick, or else the highest card of the suit led.
    actions:
      play:
        about: If you hold the suit led, follow it or trump.
        choose:
          card: hand
        priority:
          is: 1 if follows_suit(card) or is_trump(card) or not any(follows_suit(c) for c in hand) else 0
          why_not: "{trick.bottom} was led, so you must follow suit or play a trump."
        do: play_to_trick(card)

win:
  - about: >
      After six tricks, a side scores a point for each of High, Low, Jack and Game that it took. If the bidders fall
      short, they lose their bid instead. The higher score wins.
    when: all(p.hand is empty for p in players)
    highest: score(me)

payoff: score(me) - score(me.next)

goal: 20 * points(me) + card_values(me) + sum(c.rank for c in hand if is_trump(c))

invariants:
  - contract == 0 or contract in 2..5

examples:
  - name: The dealer must bid if nobody has
    steps:
      - move: [decline, decline, decline]
      - moves: [bid 2, bid 3, bid 4, bid 5]

  - name: You may trump though you could follow, and a side short of its bid is set back
    given:
      phase: playing
      trump: S
      contract: 3
      pitcher: P1
      P1.hand: [AH, AS]
      P2.hand: [2H, 2S]
      P3.hand: [10H, JS]
      P4.hand: [4H, 4D]
    steps:
      - move: play AH
      - move: [play 2S, play 10H, play 4H]
      - expect: points(P2) == 3
      - move: [play 2H, play JS, play 4D, play AS]
      - expect: score(P1) == -3 and score(P2) == 2
