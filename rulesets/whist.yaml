format: 1
name: Whist
about: Partners sit opposite, and try to take more of the thirteen tricks. The dealer's last card names trumps.
players: 4
teams: 2
use: [standard_deck, trick_taking]

assumptions:
  - One deal is played. P4 deals and P1 leads.
  - Each trick over six is a point. Honours are not scored.

zones:
  deck: {seen_by: nobody}
  gone: {seen_by: everyone, about: The tricks already played.}

variables:
  trump: {type: suit, about: The suit that beats the others.}
  tricks: {per: team, start: 0, about: The tricks that your side has taken.}

define:
  is_trump(card): card.suit == trump
  collect(taker): |
    taker.tricks += 1
    move trick to gone

phases:
  dealing:
    about: The bottom card of the deck, which goes to the dealer, is shown. Its suit is trumps.
    do: |
      shuffle deck
      reveal deck.bottom
      trump = deck.bottom.suit
      deal 13 from deck to each hand
    next: playing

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

win:
  - about: After thirteen tricks, the side that took more wins.
    when: all(p.hand is empty for p in players)
    highest: tricks

payoff: tricks - 6 if tricks > 6 else 6 - me.next.tricks

goal: 10 * tricks + sum(c.rank // 2 if is_trump(c) else 2 * max(0, c.rank - 10) for c in hand) + (8 if is_winning(me) else 0)

invariants:
  - gone.size == 4 * (P1.tricks + P2.tricks)

examples:
  - name: The dealer holds a trump
    steps:
      - expect: any(is_trump(c) for c in P4.hand) and deck is empty

  - name: A trump takes the seventh trick for both partners
    given:
      {phase: playing, trump: S, P1.tricks: 6, P2.tricks: 6, P1.hand: [AH], P2.hand: [KH], P3.hand: [4D], P4.hand: [2S]}
    steps:
      - move: [play AH, play KH, play 4D, play 2S]
      - winners: [P2, P4]
