format: 1
name: Warband
about: Bring a deck of your own. Muster troops and cast spells with a little more gold each turn, and bring down the rival keep.
players: 2

assumptions:
  - Troops cannot attack on the turn that they arrive unless they are swift. Wounds do not heal.
  - The second player starts with a card more. A player who cannot draw takes 3 damage.
  - Deck lists are open.

attributes:
  clan: [Ember, Stone, Thorn, Tide]
  cost: 0..9
  power: 0..9
  health: 0..12
  guard: boolean
  swift: boolean
  needs: condition
  effect: effect
  fallen: effect

cards:
  - from: warband.csv
    copies: 0

decks:
  Rush: {Imp: 2, Cinder: 2, Bolt: 2, Raider: 2, Firebrand: 2, Lancer: 2, Salamander: 2, Fireball: 2, Berserker: 2, Drake: 2}
  Wall: {from: warband_wall.txt}
  Swarm: {Sprout: 2, Briar: 2, Wolf Cub: 2, Growth: 2, Ranger: 2, Druid: 2, Boar Rider: 2, Stag: 2, Treant: 2, Wild Hunt: 2}
  Flood: {Minnow: 2, Scholar: 2, Undertow: 2, Crab: 2, Siren: 2, Eel: 2, Squall: 2, Navigator: 2, Serpent: 2, Whale: 2}

deck_rules:
  - {is: cards.size == 20, why_not: "it has {cards.size} cards, and needs 20"}
  - {is: "all(count(c.name == card.name for c in cards) <= 2 for card in cards)", why_not: it has more than two of one card}
  - {is: distinct(c.clan for c in cards if c.clan is not none).size <= 2, why_not: it has cards of more than two clans}

zones:
  deck: {per: player, seen_by: nobody, holds: deck, about: "If you must draw when it is empty, your keep takes 3."}
  hand: {per: player, seen_by: owner, ordered: false}
  field: {per: player, seen_by: everyone, about: Your troops. There is room for five.}
  grave: {per: player, seen_by: everyone, ordered: false, about: Spent spells and fallen troops.}

variables:
  keep: {per: player, start: 20, about: You lose at 0.}
  gold: {start: 0, shown: nobody, about: What you have left to spend this turn.}
  wounds: {per: card, start: 0, shown: nobody, about: The damage that the troop has taken.}
  boost: {per: card, start: 0, shown: nobody, about: Added to both power and health.}
  ready: {per: card, start: false, about: The troop may attack.}

define:
  rival: me.next
  might(troop): troop.power + troop.boost
  left(troop): troop.health + troop.boost - troop.wounds
  guards: c for c in rival.field if c.guard
  draw(n):
    about: Draw {n}.
    do: |
      keep -= 3 * max(0, n - deck.size)
      deal n from deck to hand
  mend(n): {about: "Your keep gains {n}.", do: keep += n}
  bombard(n): {about: "Deal {n} to the rival keep.", do: rival.keep -= n}
  earn(n): {about: "Gain {n} gold.", do: gold += n}
  strike(n):
    about: Deal {n} to a rival troop.
    do: |
      choose target from rival.field asking "Which troop takes {n} damage?"
      if target is not none: target.wounds += n
  sweep(n):
    about: Deal {n} to each rival troop.
    do: |
      for target in rival.field: target.wounds += n
  train(n):
    about: One of your troops gains {n} power and health.
    do: |
      choose pupil from field asking "Which troop grows by {n}?"
      if pupil is not none: pupil.boost += n
  rally(n):
    about: Each of your troops gains {n} power and health.
    do: |
      for troop in field: troop.boost += n
  recall():
    about: Return a rival troop to its owner's hand.
    do: |
      choose target from rival.field asking "Which troop goes back?"
      move target to rival.hand
  has_troops: {is: field is not empty, about: You have a troop., why_not: You have no troops.}
  has_target: {is: rival.field is not empty, about: Your rival has a troop., why_not: Your rival has no troops.}

triggers:
  casualties:
    about: A troop with no health left goes to the grave, and its last effect happens.
    whenever: any(left(c) <= 0 for p in players for c in p.field)
    do: |
      let troop = first(c for p in [active, active.next] for c in p.field if left(c) <= 0)
      as troop.owner:
        move troop to grave
        resolve troop.fallen

show:
  gold: {per: player, is: gold, when: me == active, about: What you have left to spend this turn.}
  power: {per: card, is: might(card), in: field}
  health: {per: card, is: left(card), in: field}

phases:
  setup:
    about: Shuffle your deck. The first player draws three cards, and the second four.
    do: |
      for p in players:
        shuffle p.deck
        deal 2 + p.seat from p.deck to p.hand
    next: dawn

  dawn:
    about: Take as much gold as you have had turns, up to 8. Your troops get ready, and you draw a card.
    do: |
      gold = min(8, turns // 2 + 1)
      for troop in field:
        troop.ready = true
      draw(1)
    next: day

  day:
    about: Play cards and attack, in any order. Then end your turn.
    actions:
      play:
        about: Pay for a card. A troop joins your field, and a spell goes to the grave.
        choose:
          card: hand
        when:
          - {is: card.cost <= gold, why_not: "{card} costs {card.cost}, and you have {gold}."}
          - {is: card.health == 0 or field.size < 5, why_not: Your field is full.}
          - card.needs
        do: |
          gold -= card.cost
          reveal card
          move card to (field if card.health > 0 else grave)
          card.ready = card.swift
          resolve card.effect
      fight:
        about: Attack a troop. Each deals its power to the other. Guards must be fought first.
        label: Attack {foe} with {troop}
        choose:
          troop:
            from: c for c in field if c.ready and might(c) > 0
            why_not:
              - {if: troop not in field, say: Only a troop on your field can attack.}
              - {if: not troop.ready, say: "{troop} has just arrived or has already attacked."}
              - "{troop} has no power to attack with."
          foe: rival.field
        when: {is: foe.guard or guards is empty, why_not: A guard is in the way.}
        do: |
          troop.ready = false
          foe.wounds += might(troop)
          troop.wounds += might(foe)
      storm:
        about: Attack the rival keep, if no guard stands.
        label: Storm the keep with {troop}
        choose:
          troop:
            from: c for c in field if c.ready and might(c) > 0
            why_not:
              - {if: troop not in field, say: Only a troop on your field can attack.}
              - {if: not troop.ready, say: "{troop} has just arrived or has already attacked."}
              - "{troop} has no power to attack with."
        when: {is: guards is empty, why_not: A guard is in the way.}
        do: |
          troop.ready = false
          rival.keep -= might(troop)
      rest:
        about: End your turn.
        label: End your turn
        do: |
          pass turn
          goto dawn

win:
  - about: The game ends when a keep falls to 0. The stronger keep wins.
    when: any(p.keep <= 0 for p in players)
    highest: keep

goal: keep + 2 * hand.size + sum(might(c) + left(c) for c in field)

invariants:
  - gold >= 0
  - all(p.field.size <= 5 for p in players)

examples:
  - name: A guard must be fought first, and wounds stay
    given: {phase: day, gold: 3, P1.hand: [Lancer], P2.field: [Tortoise, Imp]}
    steps:
      - move: play Lancer
      - moves: [fight Lancer Tortoise, rest]
      - move: fight Lancer Tortoise
      - expect: left(P2.field[1]) == 1

  - name: A spell needs its target, and a fallen troop has its last effect
    given: {phase: day, gold: 2, P1.hand: [Bolt, Growth], P2.field: [Cinder]}
    steps:
      - illegal: play Growth
      - move: [play Bolt, choose Cinder]
      - expect: P2.field is empty and P1.keep == 18

  - name: Each seat plays the deck that is named for it
    set: {decks: "Flood,Rush"}
    steps:
      - expect: all(c.clan == Tide for c in P1.deck) and all(c.clan == Ember for c in P2.deck)
