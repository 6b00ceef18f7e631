format: 1
name: Jewellers
about: Collect gems and spend them on jewels. Each jewel that you own makes later ones cheaper. Be the first to fame.
players: 2..4

assumptions:
  - Gold stands in for any gem, and is spent only when the gems run short.
  - The round in which someone reaches the target is played out. A tie goes to the player with fewer jewels.
  - A game that reaches the limit of rounds is scored as it stands. This is a house rule.

options:
  target: {default: 15, range: 1..40, about: The fame that ends the game.}
  max_rounds: {default: 50, range: 1..200, about: The game ends once everyone has had this many turns.}

attributes:
  gem: [ruby, jade, pearl, amber]
  tier: 1..3
  fame: 0..5
  rubies: 0..7
  jades: 0..7
  pearls: 0..7
  ambers: 0..7

cards:
  - from: jewellers.csv

zones:
  box: {seen_by: everyone, about: "The jewels, before they are sorted by tier."}
  decks: {piles: 3, seen_by: nobody, about: "The jewels still to come, by tier."}
  window: {piles: 3, seen_by: everyone, ordered: false, about: "The jewels for sale, by tier."}
  reserved: {per: player, seen_by: everyone, ordered: false, about: Jewels that only you may buy.}
  owned: {per: player, piles: gem, seen_by: everyone, about: Each jewel takes one gem of its kind off every price.}

variables:
  bank: {for_each: gem, start: seats + 2, about: The gems that nobody holds.}
  gems: {per: player, for_each: gem, start: 0, about: "Your gems. With your gold, you may keep ten."}
  gold_left: {start: 5, about: The gold that nobody holds.}
  gold: {per: player, start: 0, about: Each stands in for any gem.}

define:
  printed(card, g): card.rubies if g == ruby else card.jades if g == jade else card.pearls if g == pearl else card.ambers
  price(card, g): max(0, printed(card, g) - owned[g].size)
  shortfall(card): sum(max(0, price(card, g) - gems[g]) for g in gem)
  renown(p): sum(c.fame for c in p.owned.cards)
  in_stock: g for g in gem if bank[g] > 0
  gain(g, n): |
    bank[g] -= n
    gems[g] += n
  claim(card, zone): |
    if card not in reserved:
      deal 1 from decks[card.tier] to window[card.tier]
    move card to zone

show:
  fame: {per: player, is: renown(me), about: The fame on the jewels that you own.}
  target: target

phases:
  setup:
    about: Sort the jewels by tier into three decks, shuffle each, and lay four from each in the window.
    do: |
      for card in box:
        move card to decks[card.tier]
      shuffle decks
      for t in tier:
        deal 4 from decks[t] to window[t]
    next: playing

  playing:
    about: Take gems, buy a jewel, or reserve one.
    actions:
      take:
        about: Leave out one kind of gem, and take one of each other kind that the bank has.
        label: Take one of each but {except}
        choose:
          except: gem
        when: {is: any(g != except for g in in_stock), why_not: The bank has no other gems.}
        do: |
          for g in in_stock if g != except:
            gain(g, 1)
      take_two:
        about: Take two gems of one kind, if the bank has four.
        label: Take two of {kind}
        choose:
          kind: gem
        when: {is: "bank[kind] >= 4", why_not: "The bank has only {bank[kind]} of those."}
        do: gain(kind, 2)
      buy:
        about: >
          Pay for a jewel in the window, or one that you reserved. Each jewel that you own takes a gem of its kind
          off the price.
        choose:
          card: window.cards + reserved
        when: {is: shortfall(card) <= gold, why_not: "You are {shortfall(card) - gold} short of the price."}
        do: |
          gold_left += shortfall(card)
          gold -= shortfall(card)
          for g in gem:
            gain(g, -min(gems[g], price(card, g)))
          claim(card, owned[card.gem])
      reserve:
        about: Set a jewel aside for yourself, and take a gold. You may have three set aside.
        choose:
          card: window.cards
        when: {is: reserved.size < 3, why_not: You have three jewels set aside already.}
        do: |
          claim(card, reserved)
          if gold_left > 0:
            gold_left -= 1
            gold += 1
      wait:
        about: "Do nothing, if there is nothing that you can do."
        priority: {is: -1, why_not: You may wait only when you can do nothing else.}
    next: tidying

  tidying:
    about: If you have more than ten gems, gold included, put some back. Then the turn passes.
    do: |
      while sum(gems) + gold > 10:
        choose spare from gem if gems[spare] > 0 asking "You may keep ten. Which gem goes back?"
        gain(spare, -1)
      pass turn
    next: playing

win:
  - about: >
      When someone's jewels reach the target in fame, the round is played out. The most fame wins, and then the
      fewest jewels.
    when: phase == tidying and active == P1 and (any(renown(p) >= target for p in players) or turns == max_rounds * seats)
    highest: [renown(me), -owned.cards.size]

payoff: renown(me) - max(renown(p) for p in others)

goal: 6 * renown(me) + 5 * owned.cards.size + sum(gems) + gold

invariants:
  - all(bank[g] + sum(p.gems[g] for p in players) == seats + 2 for g in gem)
  - all(n >= 0 for n in bank + gems) and gold in 0..5

examples:
  - name: Two of a kind need four in the bank
    steps:
      - move: take amber
      - expect: P1.gems == [1, 1, 1, 0]
      - illegal: take_two ruby
      - move: take_two amber
      - expect: bank[amber] == 2

  - name: Jewels lower the price, and gold makes up the rest
    given:
      {phase: playing, "window[1]": [Ruby ring], "P1.owned[pearl]": [Pearl stud], "P1.gems[pearl]": 2, P1.gold: 1}
    steps:
      - move: buy Ruby ring
      - expect: [sum(P1.gems) == 0, P1.gold == 0, renown(P1) == 1, "P1.owned[ruby].size == 1"]

  - name: An eleventh gem goes back
    given: {phase: playing, "P1.gems[ruby]": 4, "P1.gems[jade]": 4}
    steps:
      - move: [take ruby, choose ruby]
      - expect: P1.gems == [3, 5, 1, 1]
      - asked: P2
