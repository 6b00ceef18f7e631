format: 1
name: Blackjack
about: Draw nearer to 21 than the dealer, without going over. An ace counts 1 or 11.
players: 1
use: [standard_deck]

assumptions:
  - One hand is played from one deck, for a stake of 2 chips. There is no insurance and no surrender.
  - The dealer stands on every 17, and does not look at the hole card until you have finished.
  - A pair may be split once. Either hand may then be doubled, and neither can be a blackjack.

options:
  doubling: {default: true, about: "On two cards you may double the stake, and take exactly one more."}
  splitting: {default: true, about: Two cards of one rank may be played as two hands.}
  naturals: {default: true, about: "21 in two cards beats any other 21, and pays 3 to 2."}

zones:
  deck: {seen_by: nobody}
  hands: {piles: 2, seen_by: everyone, about: "Your hand, and a second if you split."}
  dealer: {seen_by: nobody, about: The dealer's cards. The first lies face down until you have finished.}

variables:
  current: {start: 1, shown: nobody}
  doubled: {per: card, start: false, about: The hand that holds this card is played for twice the stake.}
  chips: {start: 0, about: What you have won or lost.}

define:
  hand: hands[current]
  hard(cards): sum(1 if c.rank == A else min(c.rank, 10) for c in cards)
  total(cards):
    about: What the cards count. Court cards are 10, and an ace is 11 unless that goes over 21, when it is 1.
    is: hard(cards) + (10 if hard(cards) <= 11 and any(c.rank == A for c in cards) else 0)
  is_natural(cards): naturals and cards.size == 2 and total(cards) == 21
  has_blackjack: hands[2] is empty and is_natural(hands[1])
  stake(cards): 4 if any(c.doubled for c in cards) else 2
  winnings(cards): |
    if has_blackjack:
      return 0 if is_natural(dealer) else 3
    if total(cards) > 21 or is_natural(dealer):
      return -stake(cards)
    if total(dealer) > 21 or total(cards) > total(dealer):
      return stake(cards)
    return 0 if total(cards) == total(dealer) else -stake(cards)
  finish_hand(): |
    if current == 1 and hands[2] is not empty:
      current = 2
    else:
      goto settling

show:
  your total: {is: "total(hands[1])", about: What your hand counts.}
  second total: {is: "total(hands[2])", when: "hands[2] is not empty", about: "What your other hand counts, if you split."}
  playing hand: {is: current, when: "phase == playing and hands[2] is not empty"}
  dealer's total: {is: total(dealer), when: phase == settling}
  chips: {is: chips, when: phase == settling}

phases:
  dealing:
    do: |
      shuffle deck
      deal 2 from deck to hands[1]
      deal 2 from deck to dealer
      flip dealer.top
    next: playing

  playing:
    about: Take another card, or stand. Court cards count 10, and an ace 1 or 11.
    actions:
      hit:
        about: Take a card. Over 21, the hand is lost.
        do: |
          deal 1 from deck to hand
          if total(hand) > 21:
            finish_hand()
      stand:
        about: Take no more.
        do: finish_hand()
      double:
        about: On your first two cards, double your stake and take one last card.
        when:
          - {is: doubling, why_not: This game has no doubling.}
          - {is: hand.size == 2, why_not: You can double only on your first two cards.}
        do: |
          deal 1 from deck to hand
          hand.top.doubled = true
          finish_hand()
      split:
        about: Play a pair as two hands, each with its own stake.
        when:
          - {is: splitting, why_not: This game has no splitting.}
          - {is: "hands[2] is empty", why_not: You may split only once.}
          - is: hand.size == 2 and hand.top.rank == hand.bottom.rank
            why_not: You can split only two cards of one rank.
        do: |
          move hand.top to hands[2]
          for half in hands:
            deal 1 from deck to half

  settling:
    about: >
      The dealer turns up the hidden card and draws to 17 or more. A hand over 21 loses its stake. Any other wins as
      much if it beats the dealer or the dealer goes over, and loses it if it is lower. As standard, 21 in the first two
      cards is a blackjack, which beats any other 21 and wins 3.
    do: |
      flip dealer
      while total(dealer) < 17:
        deal 1 from deck to dealer face up
      say "The dealer has {total(dealer)}"
      chips = sum(winnings(h) for h in hands if h is not empty)

win:
  - about: If you neither win nor lose chips, the game is drawn.
    when: phase == settling and chips == 0
  - about: You win if you come out ahead.
    when: phase == settling
    who: chips > 0

payoff: chips

goal: total(hand) if total(hand) <= 21 else 0

invariants:
  - total(hand) <= 21
  - dealer.size == 2

examples:
  - name: An ace drops to 1, and the dealer stands on a soft 17
    given: {phase: playing, deck: [2C, 9C], "hands[1]": [AH, 8D], dealer: [AS, 6S]}
    steps:
      - move: hit
      - expect: total(hand) == 18
      - move: stand
      - expect: dealer.size == 2 and chips == 2
      - winners: [P1]

  - name: A blackjack pays 3 to 2, even against a drawn 21
    given: {phase: playing, deck: [5C], "hands[1]": [AH, KD], dealer: [10S, 6S]}
    steps:
      - move: stand
      - expect: chips == 3

  - name: Going over loses, even if the dealer does too
    given: {phase: playing, deck: [QC, KC], "hands[1]": [9H, 7D], dealer: [10S, 6S]}
    steps:
      - move: hit
      - expect: chips == -2
      - winners: []

  - name: Split hands are played and paid one by one
    given: {phase: playing, deck: [10C, 4C, 3C], "hands[1]": [8H, 8D], dealer: [10S, 9S]}
    steps:
      - move: [split, double]
      - moves: [hit, stand, double]
      - move: stand
      - expect: chips == 4 - 2
