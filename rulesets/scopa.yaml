format: 1
name: Scopa
about: >-
  The Italian fishing game. Play a card to capture its match from the table, or cards that add up to it.
  Score for sweeping the table, and for the most cards, the most coins, the seven of coins and the best primiera.
players: 2..4
teams: 2 if seats == 4 else seats

assumptions:
  - Four play as two partnerships. Two or three play each for themselves.
  - J, N and K stand for the jack, the knight and the king.
  - A side that lacks a suit cannot win the primiera. A tie for cards, coins or primiera scores for nobody.
  - Captured cards stay open to view, as everyone saw them taken.
  - A match is decided only once a whole deal is scored, and goes on while the lead is shared. A single deal may end level.

options:
  target: {default: 0, range: 0..21, about: "The points that win a match, usually 11. With 0, one deal is the game."}

attributes:
  rank: [A, 2..7, J, N, K]
  suit: [coins, cups, swords, clubs]
  prime: {values: 10..21, shown: nobody}

cards:
  - {name: "{rank}{suit}", rank: A, suit: all, prime: 16}
  - {name: "{rank}{suit}", rank: 2, suit: all, prime: 12}
  - {name: "{rank}{suit}", rank: 3, suit: all, prime: 13}
  - {name: "{rank}{suit}", rank: 4, suit: all, prime: 14}
  - {name: "{rank}{suit}", rank: 5, suit: all, prime: 15}
  - {name: "{rank}{suit}", rank: 6, suit: all, prime: 18}
  - {name: "{rank}{suit}", rank: 7, suit: all, prime: 21}
  - {name: "{rank}{suit}", rank: [J, N, K], suit: all, prime: 10}

zones:
  deck: {seen_by: nobody}
  table: {seen_by: everyone, ordered: false, about: The cards that can be captured.}
  hand: {per: player, seen_by: owner, ordered: false}
  captured: {per: player, seen_by: everyone, ordered: false, about: What you have captured in this deal. Partners count theirs together.}

variables:
  points: {per: team, start: 0, about: Your side's score.}
  last_taker: {type: player, shown: nobody, about: Who made the latest capture.}

define:
  matches(card): c for c in table if c.rank == card.rank
  lower(card): c for c in table if c.rank < card.rank
  total(cards): sum(c.rank for c in cards)
  sums(card): cards for cards in subsets(lower(card), 2..10) if total(cards) == card.rank
  catches(card): subsets(matches(card), 1) if any(matches(card)) else sums(card)
  hands_empty:
    about: Nobody has a card in hand.
    is: all(p.hand is empty for p in players)
  played_out:
    about: Nobody has a card in hand, and the deck is empty.
    is: hands_empty and deck is empty

  haul(side): c for p in players if p.team == side.team for c in p.captured
  cards_won(side): haul(side).size
  coins_won(side): count(c for c in haul(side) if c.suit == coins)
  best_prime(side, s): max(c.prime for c in haul(side) if c.suit == s)
  has_every_suit(side): distinct(c.suit for c in haul(side)).size == 4
  primiera(side): sum(best_prime(side, s) for s in suit) if has_every_suit(side) else 0
  score_side(side): |
    if all(cards_won(side) > cards_won(rival) for rival in side.opponents):
      side.points += 1
      say "{side} scores for the most cards, {cards_won(side)}"
    if all(coins_won(side) > coins_won(rival) for rival in side.opponents):
      side.points += 1
      say "{side} scores for the most coins, {coins_won(side)}"
    if "7coins" in haul(side):
      side.points += 1
      say "{side} scores for the seven of coins"
    if all(primiera(side) > primiera(rival) for rival in side.opponents):
      side.points += 1
      say "{side} scores for the primiera, {primiera(side)}"
  margin(side): side.points - max(rival.points for rival in side.opponents)
  sevens(side): count(c for c in haul(side) if c.rank == 7)
  decided: target == 0 or any(p.points >= target and margin(p) > 0 for p in players)

show:
  cards: {per: team, is: cards_won(me), about: The cards that your side has captured in this deal.}
  coins: {per: team, is: coins_won(me), about: The coins among them.}

phases:
  deal:
    about: Four cards go on the table. Three kings among them could never be swept, so the deal starts again.
    do: |
      for p in players:
        move p.captured to deck
      move table to deck
      shuffle deck
      deal 4 from deck to table
    next:
      - deal if count(c for c in table if c.rank == K) >= 3
      - refill
  refill:
    about: Everyone gets three cards.
    do: deal 3 from deck to each hand
    next: playing
  playing:
    about: Play a card. If it can capture, it must.
    actions:
      capture:
        about: Take a card of the same rank or, only if there is none, cards that add up to yours. Clearing the table scores a point, except with the deal's last card.
        label: Capture {catch} with {card}
        choose:
          card: hand
          catch:
            from: catches(card)
            why_not:
              - if: any(matches(card))
                say: A card of the same rank is on the table, so {card} must take just that.
              - "{card} takes one card of its rank, or cards that add up to it. The jack counts 8, the knight 9 and the king 10."
        do: |
          move card + catch to captured
          last_taker = me
          if table is empty and not played_out:
            points += 1
            say "Scopa! {me} sweeps the table"
          pass turn
      trail:
        about: Leave a card that captures nothing on the table.
        label: Leave {card} on the table
        choose:
          card: hand
        when: {is: catches(card) is empty, why_not: "{card} can capture, so it must."}
        do: |
          move card to table
          pass turn
    next:
      - scoring if played_out
      - refill if hands_empty
  scoring:
    about: >
      Whoever captured last takes what is left. A point each goes to the most cards, the most coins, the seven of
      coins and the best primiera, which is your best card of each suit: a 7 counts 21, a 6 18, an ace 16, a 5 to a
      2 count 15 to 12, and a court card 10.
    do: |
      move table to last_taker.captured
      for p in players if p.seat == p.team:
        score_side(p)
      pause "The deal is scored"
      if not decided:
        pass turn
    next: deal

win:
  - about: The side with the most points wins. In a match it must be alone in the lead, and have reached the target.
    when: phase == scoring and decided
    highest: points

payoff: margin(me)

goal: 20 * points + cards_won(me) + 2 * coins_won(me) + 4 * sevens(me) + (20 if "7coins" in haul(me) else 0)

invariants:
  - deck.size + table.size + sum(p.hand.size + p.captured.size for p in players) == 40
  - hand is not empty and hand.size <= 3

examples:
  - name: A card takes its match or any sum, and cannot be trailed if it captures
    given: {phase: playing, table: [Acups, 3clubs, 4swords, 6cups], P1.hand: [7coins, 3cups, 2cups], P2.hand: [Kcups]}
    steps:
      - moves: [capture 7coins Acups+6cups, capture 7coins 3clubs+4swords, capture 3cups 3clubs, trail 2cups]
      - move: capture 7coins 3clubs+4swords
      - expect: P1.captured.size == 3 and table.size == 2 and P1.points == 0
  - name: A single match comes before a sum, and takes only one card
    given: {phase: playing, table: [2cups, 3cups, 5clubs, 5swords], P1.hand: [5coins], P2.hand: [Kcups]}
    steps:
      - moves: [capture 5coins 5clubs, capture 5coins 5swords]
  - name: A sweep scores a point for the partnership
    players: 4
    given: {phase: playing, table: [Acups, Nclubs], P1.hand: [Kcoins], P2.hand: [Kcups]}
    steps:
      - move: capture Kcoins Acups+Nclubs
      - expect: P1.points == 1 and P3.points == 1 and P2.points == 0
  - name: The last card of the deal is no sweep, and ties score nothing
    given: {phase: playing, deck: [], table: [2clubs], P1.hand: [2cups], P2.captured: [3cups, 3clubs]}
    steps:
      - move: capture 2cups 2clubs
      - expect: P1.points == 0 and P2.points == 0
      - winners: [P1, P2]
  - name: The last to capture takes what is left
    given: {phase: playing, deck: [], table: [7coins], P1.hand: [2cups], last_taker: P2}
    steps:
      - move: trail 2cups
      - expect: P2.captured.size == 2 and P2.points == 3
  - name: The primiera is the best card of each suit, and needs all four
    given:
      phase: playing
      P1.captured: [7coins, 7cups, 7swords]
      P2.captured: [6coins, Kcoins, Acups, 5swords, 2swords, Jclubs]
      P1.hand: [2cups]
    steps:
      - expect: primiera(P1) == 0 and primiera(P2) == 18 + 16 + 15 + 10
  - name: Partners pool their cards, and score once
    players: 4
    given:
      phase: playing
      deck: []
      table: [2clubs]
      P1.hand: [2cups]
      P3.captured: [7coins, 3swords]
      P2.captured: [4coins, 5coins, 4cups]
    steps:
      - move: capture 2cups 2clubs
      - expect: P1.points == 3 and P2.points == 1
      - winners: [P1, P3]
  - name: A match goes on while the lead is shared, and the next player leads
    set: {target: 11}
    given: {phase: playing, active: P2, deck: [], rest: P1.captured, table: [2clubs], P2.hand: [2cups], P1.points: 7, P2.points: 11}
    steps:
      - move: capture 2cups 2clubs
      - expect: P1.points == 11 and deck.size == 30
      - asked: P2
  - name: A match ends when a side leads with the target reached
    set: {target: 11}
    given: {phase: playing, deck: [], table: [2clubs], P1.hand: [2cups], P1.points: 10, P2.points: 10}
    steps:
      - move: capture 2cups 2clubs
      - winners: [P1]
