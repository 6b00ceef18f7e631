format: 1
name: Hedge Wizards
about: Summon beasts and cast spells until the other wizard falls.
players: 2

assumptions:
  - Wizards are cards, so that one choice can aim at a wizard or a beast.
  - You gain a well each turn, up to eight. Mana refills as your turn starts; what you keep can pay for a Fizzle on the other turn.
  - A field holds five beasts. A beast cannot attack on the turn that it arrives.
  - Wounds stay. Beasts that fall together die one at a time, the first player's first, in the order that they arrived.
  - A wizard who cannot draw takes 2, so every duel ends.

attributes:
  cost: 0..8
  power: 0..9
  health: 0..20

cards:
  - {name: Wizard, about: You lose when this falls., health: 20, in: throne}
  - {name: Stoat, cost: 1, power: 2, health: 1, copies: 3, abilities: [beast]}
  - {name: Tortoise, cost: 2, power: 1, health: 4, copies: 3, abilities: [beast, guard]}
  - {name: Crab, cost: 3, power: 2, health: 2, copies: 2, abilities: [beast, shell]}
  - {name: Hen, cost: 3, power: 1, health: 2, copies: 2, abilities: [beast, brood(2)]}
  - {name: Goose, cost: 2, power: 2, health: 1, copies: 2, abilities: [beast, brood(1)]}
  - {name: Stag, cost: 4, power: 3, health: 3, copies: 2, abilities: [beast, rally, shelter]}
  - {name: Puffball, cost: 2, power: 1, health: 1, copies: 2, abilities: [beast, burst(1)]}
  - {name: Raven, cost: 3, power: 2, health: 2, copies: 2, abilities: [beast, scavenge]}
  - {name: Bear, cost: 6, power: 6, health: 6, copies: 2, abilities: [beast]}
  - {name: Spark, cost: 1, copies: 3, abilities: [zap(2)]}
  - {name: Thunder, cost: 4, copies: 2, abilities: [zap(5)]}
  - {name: Frenzy, cost: 1, copies: 2, abilities: [frenzy]}
  - {name: Fizzle, cost: 2, copies: 3, abilities: [fizzle]}
  - {name: Chick, power: 1, health: 1, copies: 5, abilities: [token], in: reserve}

zones:
  deck: {per: player, seen_by: nobody, about: A wizard who must draw from an empty deck takes 2.}
  hand: {per: player, seen_by: owner, ordered: false}
  casting: {per: player, seen_by: everyone, about: Cards that are paid for and may yet be stopped.}
  throne: {per: player, seen_by: everyone, about: Your wizard.}
  field: {per: player, seen_by: everyone, about: Your beasts.}
  grave: {per: player, seen_by: everyone, about: Spent spells and dead beasts.}
  reserve: {per: player, seen_by: everyone, ordered: false, about: Chicks that are not in play.}

variables:
  mana: {per: player, start: 0, about: What you have left to pay for cards.}
  wells: {per: player, start: 0, about: What your mana refills to at the start of your turn.}
  wounds: {per: card, start: 0, shown: nobody, about: The damage that the card has taken.}
  ready: {per: card, start: false, about: The beast may attack.}
  fury: {per: card, start: 0, resets: turn, shown: nobody, about: Extra power until the turn ends.}

define:
  foe: me.next
  might(card): card.power + card.fury
  vigour(card): card.health
  beasts: c for p in players for c in p.field
  wizards: p.throne.top for p in players
  fallen(card): card.wounds >= vigour(card)
  guards: c for c in foe.field if c has guard
  strength: sum(c.power + vigour(c) - c.wounds for c in field) - throne.top.wounds
  hurt(card, amount): |
    card.wounds += amount
    if amount > 0:
      say "{card.owner}'s {card} takes {amount}"
  die(card): |
    move card to card.owner.grave
  # A Fizzle is cast too, so this is the whole chain of counterspells.
  cast(card):
    about: Pay the card's cost in mana. Your foe may answer with a Fizzle.
    do: |
      mana -= card.cost
      move card to casting
      while offer(response) is not none:
        if card not in casting:
          say "{card} fizzles"
          return false
      if not card has beast:
        move card to grave
      return true

triggers:
  death:
    about: A beast dies when its wounds reach its health.
    whenever: any(fallen(c) for c in beasts)
    do: |
      let dead = c for c in beasts if fallen(c)
      for c in dead:
        die(c)

abilities:
  guard: {about: Must be attacked first.}
  token:
    about: Goes back to the reserve when it dies.
    instead_of: die(this)
    do: move this to reserve
  beast:
    about: Pay its cost to summon this to your field.
    label: Summon {this}
    during: main
    in: hand
    when:
      - {is: this.cost <= mana, why_not: "{this} costs {this.cost}, and you have {mana} mana."}
      - {is: field.size < 5, why_not: Your field holds only five beasts.}
    do: |
      if cast(this):
        move this to field
  shell:
    about: Takes 1 less from every blow.
    instead_of: hurt(this, amount)
    do: hurt(this, max(0, amount - 1))
  brood(n):
    about: Arrives with Chicks, {n} if there is room.
    after: this enters field
    do: deal min(n, 5 - field.size) from reserve to field
  rally:
    about: Your other beasts have +1 power.
    in: field
    modifies: might(card)
    when: card in field and card != this
    to: value + 1
  shelter:
    about: Your other beasts have +1 health.
    in: field
    modifies: vigour(card)
    when: card in field and card != this
    to: value + 1
  burst(n):
    about: When this dies, it deals {n} to every beast.
    after: die(this)
    do: |
      for c in beasts:
        hurt(c, n)
  scavenge:
    about: When another of your beasts dies, draw a card.
    in: field
    after: body leaves field
    when: body != this
    do: deal 1 from deck to hand
  zap(n):
    about: Deal {n} to a beast or a wizard.
    label: Cast {this} at {mark}
    during: main
    in: hand
    when: {is: this.cost <= mana, why_not: "{this} costs {this.cost}, and you have {mana} mana."}
    choose:
      mark: {from: beasts + wizards, why_not: Aim it at a beast in play or at a wizard.}
    do: |
      if cast(this):
        hurt(mark, n)
  frenzy:
    about: One of your beasts has +3 power this turn.
    label: Cast {this} on {mark}
    during: main
    in: hand
    when: {is: this.cost <= mana, why_not: "{this} costs {this.cost}, and you have {mana} mana."}
    choose:
      mark: {from: field, why_not: Aim it at one of your own beasts in play.}
    do: |
      if cast(this):
        mark.fury += 3
  fizzle:
    about: Stop the card that your foe is casting.
    label: Cast {this}
    during: response
    in: hand
    when: {is: this.cost <= mana, why_not: "{this} costs {this.cost}, and you have {mana} mana."}
    do: |
      let spell = foe.casting.top
      if cast(this):
        move spell to foe.grave

show:
  power: {per: card, is: might(card), in: field}
  health: {per: card, is: vigour(card) - card.wounds, in: [field, throne]}

phases:
  setup:
    about: The first player draws three cards, and the second four.
    do: |
      for p in players:
        shuffle p.deck
        deal 3 if p == P1 else 4 from p.deck to p.hand
    next: dawn

  dawn:
    about: Gain a well, up to eight, and refill your mana to your wells. Ready your beasts, and draw a card.
    do: |
      wells = min(wells + 1, 8)
      mana = wells
      for c in field:
        c.ready = true
      if deck is empty:
        say "{me} cannot draw"
        hurt(throne.top, 2)
      deal 1 from deck to hand
    next: main

  main:
    about: Cast cards and attack, in any order. Then end your turn.
    actions:
      attack:
        about: >
          Send a ready beast at your foe's wizard or one of their beasts, guards first. Each deals its power to the
          other.
        label: Attack {mark} with {attacker}
        choose:
          attacker:
            from: c for c in field if c.ready
            why_not:
              - {if: attacker in field, say: "{attacker} has just arrived or has already attacked."}
              - Only a beast on your field can attack.
          mark:
            from: guards if guards is not empty else foe.field + foe.throne
            why_not:
              - {if: mark in foe.field + foe.throne, say: "{guards.bottom} is on guard, and must be attacked first."}
              - Attack your foe's wizard or one of their beasts.
        do: |
          attacker.ready = false
          hurt(mark, might(attacker))
          hurt(attacker, might(mark))
      end:
        about: End your turn.
        label: End your turn
        do: |
          pass turn
          goto dawn

win:
  - about: A wizard falls when their wounds reach their health. The one left standing wins.
    when: any(fallen(w) for w in wizards)
    who: not fallen(throne.top)

goal: strength + hand.size

invariants:
  - not any(fallen(c) for c in beasts)
  - all(p.field.size <= 5 and p.mana in 0..p.wells for p in players)
  - all(p.reserve.size + count(c for c in p.field if c has token) == 5 for p in players)

examples:
  - name: A brood stops when the field is full, and new beasts cannot attack
    given: {phase: main, P1.mana: 3, P1.hand: [Hen], P1.field: [Stoat, Stoat, Stoat]}
    steps:
      - move: beast Hen
      - expect: [P1.field.size == 5, P1.reserve.size == 4]
      - moves: [end]

  - name: A guard must be attacked first, and strikes back
    given: {phase: main, P1.field: [Stoat], Stoat@P1.field.ready: true, P2.field: [Hen, Tortoise]}
    steps:
      - moves: [attack Stoat Tortoise, end]
      - move: attack Stoat Tortoise
      - expect: [P1.field is empty, P2.field.top.wounds == 2]

  - name: Auras add up, and help neither their own card nor the foe
    given: {phase: main, P1.field: [Stag, Stag, Chick], P2.field: [Stoat]}
    steps:
      - expect:
          - (might(c) for c in beasts) == [4, 4, 3, 2]
          - (vigour(c) for c in beasts) == [4, 4, 3, 1]

  - name: A wounded beast dies with the Stag that sheltered it, and a Chick leaves no body
    given: {phase: main, P1.mana: 4, P1.hand: [Thunder], P2.field: [Stag, Chick], Chick@P2.field.wounds: 1}
    steps:
      - move: zap Thunder Stag
      - expect: [P2.field is empty, P2.grave.size == 1, all(c.wounds == 0 for c in P2.reserve)]

  - name: One Puffball sets off another, and a Raven draws only for its own side
    given:
      phase: main
      P1.mana: 1
      P1.hand: [Spark]
      P1.field: [Puffball, Tortoise]
      P2.field: [Raven, Chick, Puffball]
    steps:
      - move: zap Spark Puffball@P1.field
      - expect: [P1.field.top.wounds == 2, P2.field is empty, P2.hand.size == 2, P1.hand is empty]

  - name: A shell takes 1 off each blow, once
    given: {phase: main, P1.mana: 1, P1.hand: [Spark], P2.field: [Crab]}
    steps:
      - move: zap Spark Crab
      - expect: P2.field.top.wounds == 1

  - name: A Fizzle stops a beast before it arrives
    given: {phase: main, P1.mana: 3, P1.hand: [Hen], P2.mana: 2, P2.hand: [Fizzle]}
    steps:
      - move: [beast Hen, fizzle]
      - expect: [P1.field is empty, P1.grave.top == "Hen", P1.mana == 0, P2.mana == 0]

  - name: A Fizzle can be fizzled, and the card can then be stopped again
    given: {phase: main, P1.mana: 3, P1.hand: [Stoat, Fizzle], P2.mana: 4, P2.hand: [Fizzle, Fizzle]}
    steps:
      - move: [beast Stoat, fizzle, fizzle, pass]
      - expect: [P1.casting.size == 1, P2.casting is empty]
      - asked: P2
      - move: pass
      - expect: P1.field.top == "Stoat"

  - name: A Fizzle must be paid for
    given: {phase: main, P1.mana: 1, P1.hand: [Stoat], P2.mana: 1, P2.hand: [Fizzle]}
    steps:
      - move: beast Stoat
      - asked: P1

  - name: Frenzy lasts one turn
    given: {phase: main, P1.mana: 1, P1.hand: [Frenzy], P1.field: [Stoat], Stoat@P1.field.ready: true}
    steps:
      - move: [frenzy Stoat, attack Stoat Wizard@P2.throne]
      - expect: P2.throne.top.wounds == 5
      - move: end
      - expect: might(P1.field.top) == 2

  - name: A wizard who cannot draw may fall of it
    given: {phase: main, P2.deck: [], Wizard@P2.throne.wounds: 18}
    steps:
      - move: end
      - winners: [P1]
