format: 1
name: Oh Hell
about: Say how many tricks you will take, then take exactly that many. A trick is worth 1, an exact bid 10 more.
players: 3..7
use: [standard_deck, trick_taking]

assumptions:
  - The last seat deals first. The player on the dealer's left bids first and leads.
  - Six players get at most eight cards each and seven players seven, so that one is left to turn up.
  - Players level on the highest score share the win.

options:
  hand_size: {default: 10, range: 1..17, about: Cards to each player in the first deal.}
  match: {default: false, about: "Play on with a card fewer each deal, down to one and then back up."}

zones:
  deck: {seen_by: nobody}
  upcard: {seen_by: everyone, about: The card turned up after the deal. Its suit is trumps.}
  gone: {seen_by: everyone, about: The tricks already played.}

variables:
  dealer: {type: player, about: Who bids last. The deal passes to the left.}
  trump: {type: suit, about: The suit that beats the others.}
  deals: {start: 0, shown: nobody}
  bid: {per: player, start: 0, about: The tricks that you said you would take.}
  tricks: {per: player, start: 0, about: The tricks that you have taken in this deal.}
  score: {per: player, start: 0, about: Your points from the deals so far.}

define:
  is_trump(card): card.suit == trump
  most_cards: min(hand_size, 51 // seats)
  cards_each: 1 + abs(most_cards - 1 - deals)
  last_deal: 2 * most_cards - 1 if match else 1
  total_bid: sum(p.bid for p in players)
  collect(taker): |
    taker.tricks += 1
    move trick to gone
  # For bots: the tricks that I look set to take, in tenths.
  promise(card): card.rank * 2 // 3 if is_trump(card) else 2 * max(0, card.rank - 10)
  tenths_expected: 10 * tricks + sum(promise(c) for c in hand) + (8 if is_winning(me) else 0)

show:
  bid:
    per: player
    is: bid
    when: phase != bidding or (me.seat - dealer.next.seat) % seats < (active.seat - dealer.next.seat) % seats

phases:
  dealing:
    about: >
      Deal the hands, ten cards each as standard, and turn up one more. Its suit is trumps. The last player deals
      first, and the player after the dealer bids first and leads.
    do: |
      dealer = P1.previous if dealer is none else dealer.next
      pass turn to dealer.next
      for p in players:
        p.bid = 0
        p.tricks = 0
      move gone + upcard to deck
      shuffle deck
      deal cards_each from deck to each hand
      deal 1 from deck to upcard
      trump = upcard.top.suit
    next: bidding

  bidding:
    about: Say how many tricks you will take.
    actions:
      bid:
        about: Name any number up to the cards in your hand. The dealer may not make the bids add up to the tricks.
        label: Bid {number}
        choose:
          number: 0..hand.size
        when:
          is: me != dealer or total_bid + number != hand.size
          why_not: As dealer you may not bid {number}, as the bids would add up to the {hand.size} tricks.
        do: |
          bid = number
          pass turn
    next:
      - playing if active == dealer.next

  playing:
    about: Play a card. The highest trump takes the trick, or else the highest card of the suit led.
    actions:
      play:
        about: Follow suit if you can.
        choose:
          card: hand
        priority:
          is: 1 if follows_suit(card) else 0
          why_not: "{trick.bottom} was led, and you must follow suit."
        do: play_to_trick(card)
    next:
      - scoring if hand is empty

  scoring:
    about: Score 1 for each trick, and 10 more for taking exactly your bid.
    do: |
      for p in players:
        p.score += p.tricks + (10 if p.tricks == p.bid else 0)
        say "{p} bid {p.bid}, took {p.tricks} and has {p.score}"
      pause "The deal is scored"
      deals += 1
    next: dealing

win:
  - about: After the last deal, the highest score wins.
    when: deals == last_deal
    highest: score

payoff: score

goal: 10 * score - abs(10 * bid - tenths_expected)

invariants:
  - phase == bidding or total_bid != cards_each
  - gone.size == seats * sum(p.tricks for p in players)

examples:
  - name: The dealer may not make the bids add up
    set: {hand_size: 2}
    steps:
      - moves: [bid 0, bid 1, bid 2]
      - move: bid 1
      - move: bid 0
      - asked: P3
      - moves: [bid 0, bid 2]
      - move: bid 2
      - asked: P1

  - name: Once the others have overbid, the dealer is free
    set: {hand_size: 2}
    steps:
      - move: bid 2
      - move: bid 1
      - moves: [bid 0, bid 1, bid 2]

  - name: You must follow suit, and a low trump beats the ace led
    given: {phase: playing, trump: S, P1.hand: [AH, 3C], P2.hand: [2H, AS], P3.hand: [2S, 4C]}
    steps:
      - move: play AH
      - moves: [play 2H]
      - move: play 2H
      - moves: [play 2S, play 4C]
      - move: play 2S
      - expect: P3.tricks == 1
      - asked: P3

  - name: Only an exact bid earns the ten
    given: {phase: playing, trump: S, P1.hand: [5H], P2.hand: [AD], P3.hand: [2H], P3.bid: 1, P3.tricks: 2, P1.bid: 1}
    steps:
      - move: play 5H
      - move: play AD
      - move: play 2H
      - expect: "[P1.score, P2.score, P3.score] == [11, 10, 2]"
      - winners: [P1]

  - name: Seven players get seven cards
    players: 7
    steps:
      - expect: all(p.hand.size == 7 for p in players) and trump == upcard.top.suit

  - name: In a match the deal moves left, and after one card the hands grow again
    set: {match: true}
    given: {phase: playing, deals: 9, dealer: P3, trump: S, P1.hand: [5H], P2.hand: [AD], P3.hand: [2H], rest: deck}
    steps:
      - move: play 5H
      - move: play AD
      - move: play 2H
      - expect: dealer == P1 and hand.size == 2
      - asked: P2
