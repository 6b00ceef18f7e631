format: 1
name: Scarto
about: A tarot game for three, each alone. Follow suit or trump, and take the court cards.
players: 3

assumptions:
  - One deal is played. P3 deals, takes the three odd cards and discards three, and P1 leads.
  - The Angel, trump 20, is above trump 21. In cups and coins the pips rank from the 1 down to the 10.
  - Each trick is a point, as is the discard. With the cards' own points that makes 78.

attributes:
  suit: [swords, batons, cups, coins, trumps]
  number: 1..21
  court: [Jack, Knight, Queen, King]
  worth: 0..4

cards:
  - {name: "{number} of {suit}", number: 1..10, suit: [swords, batons, cups, coins]}
  - {name: "Jack of {suit}", court: Jack, worth: 1, suit: [swords, batons, cups, coins]}
  - {name: "Knight of {suit}", court: Knight, worth: 2, suit: [swords, batons, cups, coins]}
  - {name: "Queen of {suit}", court: Queen, worth: 3, suit: [swords, batons, cups, coins]}
  - {name: "King of {suit}", court: King, worth: 4, suit: [swords, batons, cups, coins]}
  - {name: Bagatto, number: 1, suit: trumps, worth: 4, about: The lowest trump.}
  - {name: "Trump {number}", number: [2..19, 21], suit: trumps}
  - {name: Angel, number: 20, suit: trumps, worth: 4, about: The highest trump.}
  - {name: Fool, worth: 4, about: "Play it at any time. It takes no trick, and you keep it."}

zones:
  deck: {seen_by: nobody}
  trick: {seen_by: everyone, about: "The cards played to this trick, the lead first."}
  hand: {per: player, seen_by: owner, ordered: false}
  taken: {per: player, seen_by: everyone, ordered: false, about: The cards in the tricks that you have taken.}
  scarto: {per: player, seen_by: owner, ordered: false, about: "The dealer's discards, which count for the dealer."}

variables:
  played_by: {per: card, type: player, about: Who played the card.}
  plays: {start: 0, shown: nobody}
  tricks: {per: player, start: 0, about: Each is a point.}

define:
  height(card): |
    if card.court is not none:
      return 10 + card.worth
    return 22 if card == "Angel" else 11 - card.number if card.suit in [cups, coins] else card.number
  duty(card): 0 if trick is empty else 2 if card.suit == trick.bottom.suit else 1 if card.suit == trumps else 0
  strength(card): height(card) + (200 if card.suit == trumps else 100 if card.suit == trick.bottom.suit else 0)
  points(p): p.tricks + p.scarto.size // 3 + sum(c.worth for c in p.taken + p.scarto)

show:
  points: {per: player, is: "tricks + sum(c.worth for c in taken)", about: Your tricks and the worth of their cards.}

phases:
  dealing:
    do: |
      shuffle deck
      deal 25 from deck to each hand
      as P3:
        move deck to hand
        choose 3 spare from hand if spare.worth < 4 asking "Discard three cards, but no king, Angel, Bagatto or Fool."
        move spare to scarto
    next: playing

  playing:
    about: Play a card. The highest trump takes the trick, or else the highest card of the suit led.
    actions:
      play:
        about: Follow suit if you can, or else trump if you can. The Fool excuses you from both.
        choose:
          card: hand
        priority:
          is: max(duty(c) for c in hand) if card == "Fool" else duty(card)
          why_not:
            - if: any(c.suit == trick.bottom.suit for c in hand)
              say: "{trick.bottom} was led, and you must follow suit."
            - You cannot follow suit, so you must play a trump.
        do: |
          reveal card
          if card == "Fool":
            move card to taken
          else:
            tell duty(c) > duty(card) for c in hand
            move card to trick
            card.played_by = me
          plays += 1
          if plays % 3 > 0:
            pass turn
          else:
            let best = max(c for c in trick by strength(c))
            let taker = best.played_by
            say "{taker} takes the trick with {best}"
            pause "{taker} takes the trick"
            taker.tricks += 1
            move trick to taker.taken
            pass turn to taker

win:
  - about: After 25 tricks, add the worth of the cards that you took to a point for each trick. The most points win.
    when: plays == 75
    highest: points(me)

payoff: points(me) - 26

goal: 2 * points(me) + sum(c.worth for c in hand)

invariants:
  - plays // 3 == sum(p.tricks for p in players)

examples:
  - name: In cups the low pips are high, and a player with no cups must trump
    given:
      phase: playing
      P1.hand: [9 of cups, 10 of cups]
      P2.hand: [2 of cups, 3 of cups]
      P3.hand: [Fool, Bagatto, King of swords]
    steps:
      - move: [play 9 of cups, play 2 of cups]
      - moves: [play Bagatto, play Fool]
      - move: play Fool
      - expect: points(P2) == 1 and points(P3) == 4
      - asked: P2

  - name: The Angel beats trump 21
    given: {phase: playing, P1.hand: [Trump 21], P2.hand: [Angel, Fool], P3.hand: [Bagatto]}
    steps:
      - move: [play Trump 21, play Angel, play Bagatto]
      - expect: points(P2) == 9
