format: 1
name: Hamlet
about: >
  Roll the dice, collect from the buildings that show the number, and spend the coins on your town.
  The first player to raise four landmarks wins.
players: 2..4

assumptions:
  - P1 goes first, and the bank never runs out of coins.
  - The two buildings that each player starts with do not come out of the supply.
  - A player who cannot pay in full pays what they have, and owes nothing more.
  - The roller's offices act in a fixed order, Tithe Barn, Bailiff, then Notary.
  - A second roll uses as many dice as the first, and only the roll that is kept counts as a double.
  - A Maypole gives no extra turn for a double rolled before it was raised.
  - The Notary's exchange may be declined.

attributes:
  kind: [land, works, inn, office, landmark]
  trade: [crop, herd, material, shop, drink]
  low: 0..12
  high: 0..12
  cost: 0..22
  pips: 1..6
  effect: effect

cards:
  - from: hamlet.csv
  - {name: Die, sides: {pips: 1..6}, copies: 2, in: cup}

zones:
  supply: {seen_by: everyone, ordered: false, about: The buildings for sale.}
  town: {per: player, seen_by: everyone, ordered: false, about: Your buildings.}
  plans: {per: player, seen_by: everyone, ordered: false, about: The landmarks that you have yet to raise.}
  square: {per: player, seen_by: everyone, ordered: false, about: The landmarks that you have raised.}
  cup: {seen_by: everyone, about: The dice that are not in use.}
  tray: {seen_by: everyone, about: The dice rolled this turn.}

variables:
  coins: {per: player, start: 3, about: Your money.}
  again: {start: false, resets: turn, shown: nobody, about: Whether the roller has earned another turn.}

abilities:
  two_dice: {about: "Once this is raised, you may roll two dice."}
  good_custom: {about: "Once this is raised, each of your shop and drink buildings brings in 1 more coin."}
  extra_turn: {about: "Once this is raised, a double gives you another turn."}
  second_chance: {about: "Once this is raised, you may roll again once a turn."}

define:
  total: sum(d.pips for d in tray)
  double: tray.size == 2 and tray.top.pips == tray.bottom.pips
  triggered(card): card.low <= total and total <= card.high
  bonus(card): 1 if card.trade in [shop, drink] and any(c has good_custom for c in square) else 0
  affordable(card):
    is: card.cost <= coins
    why_not: "{card} costs {card.cost}, and you have {coins}."
  collect(payer, n): |
    let paid = min(n, payer.coins)
    payer.coins -= paid
    coins += paid
  harvest(n):
    about: "On anyone's roll, take {n} from the bank."
    do: coins += n
  earn(card, n):
    about: "On your roll, take {n} from the bank."
    do: coins += n + bonus(card)
  earn_each(n, sort):
    about: "On your roll, take {n} from the bank for each {sort} building in your town."
    do: coins += n * count(c for c in town if c.trade == sort)
  charge(card, n):
    about: "On another player's roll, take {n} from them."
    do: collect(active, n + bonus(card))
  levy(n):
    about: "On your roll, take {n} from each other player."
    do: |
      for p in others:
        collect(p, n)
  seize(n):
    about: "On your roll, take {n} from a player of your choice."
    do: |
      choose victim from others asking "Who must pay?"
      collect(victim, n)
  exchange():
    about: On your roll, you may swap one of your buildings for another player's. Neither may be an office.
    do: |
      may choose partner from others asking "With whom will you swap?"
      if partner is not none:
        choose wanted from partner.town if wanted.kind != office asking "Which building will you take?"
        choose given from town if given.kind != office asking "Which building will you give?"
        move wanted to town
        move given to partner.town
  pay_out(sort): |
    for card in town if card.kind == sort and triggered(card):
      let before = coins
      resolve card.effect
      if coins > before:
        say "{me}'s {card} brings in {coins - before}"

show:
  rolled: {is: total, when: tray is not empty, about: The total on the dice.}

phases:
  rolling:
    about: Roll one die, or two if you have raised the Stone Bridge.
    do: move tray to cup
    actions:
      roll_one:
        about: Roll one die.
        label: Roll one die
        do: |
          deal 1 from cup to tray
          roll tray
      roll_two:
        about: Roll two dice and add them up.
        label: Roll two dice
        when:
          is: any(c has two_dice for c in square)
          why_not: You need the Stone Bridge to roll two dice.
        do: |
          move cup to tray
          roll tray
    next:
      - rerolling if any(c has second_chance for c in square)
      - income
  rerolling:
    about: You have the Bell Tower, so you may roll once more.
    actions:
      keep:
        about: Keep the roll.
        label: Keep the roll
      reroll:
        about: Roll the same dice again. The new roll stands.
        label: Roll again
        do: roll tray
    next: income
  income:
    about: >
      A building pays out when the total is from its low number to its high number.
      First the roller pays other players' inns, going backwards round the table.
      Then everyone's land pays, then the roller's works, and last the roller's offices.
    do: |
      again = double and any(c has extra_turn for c in square)
      let host = me.previous
      while host != me:
        as host: pay_out(inn)
        host = host.previous
      for p in players:
        as p: pay_out(land)
      pay_out(works)
      pay_out(office)
    next: building
  building:
    about: Buy one building, raise one landmark, or save your coins.
    actions:
      buy:
        about: Pay for a building from the supply and add it to your town.
        choose: {card: supply}
        when:
          - affordable(card)
          - is: card.kind != office or card.name not in (c.name for c in town)
            why_not: "You already have a {card}, and may own only one of each office."
        do: |
          coins -= card.cost
          move card to town
      raise:
        about: Pay for one of your landmarks. You may raise them in any order.
        choose: {card: plans}
        when: affordable(card)
        do: |
          coins -= card.cost
          move card to square
      save:
        about: Build nothing this turn.
        label: Save your coins
    next: turn_end
  turn_end:
    about: Pass the dice on, unless your Maypole has given you another turn.
    do: |
      if again:
        pass turn to me
      else:
        pass turn
    next: rolling

win:
  - about: The first player to raise all four landmarks wins.
    who: plans is empty

goal: coins + 2 * sum(c.cost for c in town) + 3 * sum(c.cost for c in square)

invariants:
  - all(p.coins >= 0 for p in players)
  - all(p.plans.size + p.square.size == 4 for p in players)
  - all(groups((c for c in p.town if c.kind == office), name, 2) is empty for p in players)

examples:
  - name: Inns are paid first, backwards round the table, while the coins last
    players: 3
    given:
      phase: rerolling
      tray: [Die 3]
      P1.coins: 2
      P2.town: [Alehouse]
      P3.town: [Alehouse]
      P3.square: [Guildhall]
    steps:
      - move: keep
      - expect: P3.coins == 5 and P2.coins == 3 and P1.coins == 1
  - name: A double pays on its total, and the Maypole gives another turn
    given:
      phase: rerolling
      tray: [Die 4, Die 4]
      P1.town: [Wheelwright, Coppice, Slate Quarry]
      P1.square: [Maypole]
    steps:
      - move: keep
      - expect: P1.coins == 9
      - move: save
      - asked: P1
      - illegal: roll_two
  - name: Offices act in order, and nobody owns two of a kind
    given:
      phase: rerolling
      tray: [Die 6]
      P1.town: [Tithe Barn, Bailiff, Notary, Barley Strip]
      P2.town: [Slate Quarry, Bailiff]
      P2.coins: 6
    steps:
      - move: [keep, choose P2]
      - expect: P1.coins == 9 and P2.coins == 0
      - move: choose P2
      - illegal: choose Bailiff
      - move: [choose Slate Quarry, choose Barley Strip]
      - expect: '"Slate Quarry" in P1.town and "Barley Strip" in P2.town'
      - illegal: buy Notary
  - name: The fourth landmark wins
    given:
      phase: building
      P1.coins: 22
      P1.plans: [Bell Tower]
      P1.square: [Stone Bridge, Guildhall, Maypole]
    steps:
      - move: raise Bell Tower
      - winners: [P1]
