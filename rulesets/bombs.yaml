format: 1
name: Short Fuse
about: Play what you like, then draw. Draw a Bomb with no Cutters and you are out. The last player in wins.
players: 2..5

assumptions:
  - Any play but Cutters can be vetoed, and so can a Veto. The right to veto goes round to the left.
  - A Shove gives the next player two turns, plus any that you still owed from a Shove.
  - Cutters are used for you when you draw a Bomb. A player who is out discards their hand face up.

attributes:
  kind: [Duck, Shove, Periscope, Jumble, Beg, Veto, Bolt, Spring, Washer, Gear, Rivet, Cutters, Bomb]

cards:
  - {name: "{kind}", kind: Duck, copies: 4, abilities: [duck]}
  - {name: "{kind}", kind: Shove, copies: 4, abilities: [shove]}
  - {name: "{kind}", kind: Periscope, copies: 5, abilities: [peek]}
  - {name: "{kind}", kind: Jumble, copies: 4, abilities: [jumble]}
  - {name: "{kind}", kind: Beg, copies: 4, abilities: [beg]}
  - {name: "{kind}", kind: Veto, copies: 5, abilities: [veto]}
  - {name: "{kind}", kind: [Bolt, Spring, Washer, Gear, Rivet], copies: 4, abilities: [scrap]}
  - {name: "{kind}", kind: Cutters, abilities: [cutters], in: hand}
  - {name: "{kind}", kind: Cutters, abilities: [cutters], copies: "min(2, 6 - seats)", in: aside}
  - {name: "{kind}", kind: Bomb, abilities: [bomb], copies: seats - 1, in: aside}

zones:
  deck: {seen_by: nobody, about: The Bombs are somewhere in it.}
  aside: {seen_by: everyone, about: Cards kept out of the deal. A Bomb that is drawn lies here too.}
  discard: {seen_by: everyone}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  turns_owed: {start: 0, shown: nobody, about: "The turns that the current player must still take, after a Shove."}

define:
  targets: p for p in opponents if p.hand is not empty
  stands(cards):
    about: Discard what you played. Anyone may veto it, and anyone may veto a Veto. It stands if the Vetoes cancel out.
    do: |
      move cards to discard
      let last = me
      let standing = true
      while last is not none:
        as last:
          last = offer(objection)
        if last is not none:
          standing = not standing
      if not standing:
        say "The play is vetoed"
      return standing
  end_turn(): |
    turns_owed = max(0, turns_owed - 1)
    if turns_owed == 0:
      pass turn
  explode(card):
    about: You are out. Discard the Bomb and your hand.
    do: |
      say "{me} is blown up"
      move hand + card to discard
      turns_owed = 0
      pass turn
      eliminate me

abilities:
  scrap: {about: Of use only in a pair or a three.}
  bomb: {about: Draw this and you are out.}
  cutters:
    about: When you draw a Bomb, spend this to hide the Bomb anywhere in the deck.
    instead_of: explode(card)
    in: hand
    when: me == active
    do: |
      move this to discard
      slip card into deck
      end_turn()
  veto:
    about: Cancel the last card played.
    during: objection
    in: hand
    do: move this to discard
  duck:
    about: End a turn without drawing.
    during: playing
    in: hand
    do: |
      if stands(this):
        end_turn()
  shove:
    about: End your turns without drawing. The next player takes two.
    during: playing
    in: hand
    do: |
      if stands(this):
        turns_owed += 2
        pass turn
  peek:
    about: Look at the top three cards.
    during: playing
    in: hand
    do: |
      if stands(this):
        reveal top(3, deck) to me
  jumble:
    about: Shuffle the deck.
    during: playing
    in: hand
    do: |
      if stands(this):
        shuffle deck
  beg:
    about: A player gives you a card of their choice.
    during: playing
    in: hand
    choose:
      victim: {from: targets, why_not: Pick another player who has cards.}
    do: |
      if stands(this):
        victim choose gift from victim.hand asking "{me} begs from you. Which card do you give?"
        move gift to hand

show:
  turns owed: {is: turns_owed, when: turns_owed > 0}
  bombs left: {is: players.size - 1, about: There is always one fewer than there are players.}

phases:
  dealing:
    do: |
      shuffle deck
      deal 7 from deck to each hand
      move aside to deck
      shuffle deck
    next: playing

  playing:
    about: Play any cards, then draw to end your turn.
    actions:
      pilfer:
        about: Two alike take a card at random from a player.
        label: Pilfer from {victim} with {pair}
        choose:
          pair: {from: "groups(hand, name, 2)", why_not: You need two cards that are alike.}
          victim: {from: targets, why_not: Pick another player who has cards.}
        do: |
          if stands(pair):
            move random(victim.hand) to hand
      demand:
        about: Three alike take the card that you name from a player, if they have one.
        label: Demand {wanted} from {victim} with {three}
        choose:
          three: {from: "groups(hand, name, 3)", why_not: You need three cards that are alike.}
          victim: {from: targets, why_not: Pick another player who has cards.}
          wanted: kind - Bomb
        do: |
          if stands(three):
            let prize = first(c for c in victim.hand if c.kind == wanted)
            if prize is none:
              tell c.kind == wanted for c in victim.hand
            reveal prize
            move prize to hand
      draw:
        about: End your turn by taking the top card. If it is a Bomb, you are out unless you hold Cutters.
        do: |
          let card = deck.top
          tell c has bomb for c in card
          if card has bomb:
            move card to aside
            explode(card)
          else:
            move card to hand
            end_turn()

win:
  - about: The last player who has not been blown up wins.
    who: players.size == 1

goal: 5 * count(c for c in hand if c has cutters) + hand.size

invariants:
  - count(c for c in deck if c has bomb) + aside.size == players.size - 1
  - not any(c has bomb for p in everyone for c in p.hand)

examples:
  - name: A Veto cancels a play
    given: {phase: playing, P1.hand: [Duck], P2.hand: [Veto]}
    steps:
      - move: [duck, veto]
      - asked: P1
      - expect: discard.size == 2

  - name: A Veto can be vetoed, by anyone but its player, starting from their left
    players: 3
    given: {phase: playing, P1.hand: [Duck, Veto], P2.hand: [Veto, Veto], P3.hand: [Veto]}
    steps:
      - move: [duck, veto]
      - asked: P3
      - move: pass
      - asked: P1
      - move: veto
      - asked: P2
      - move: [pass, pass]
      - expect: active == P2

  - name: A Veto is not played on its own
    given: {phase: playing, P1.hand: [Veto, Cutters, Bolt], P2.hand: [Gear]}
    steps:
      - moves: [draw]

  - name: A Duck ends only one of the two turns from a Shove
    given: {phase: playing, deck: [Bomb, Gear], P1.hand: [Shove], P2.hand: [Duck]}
    steps:
      - move: [shove, duck]
      - asked: P2
      - move: draw
      - asked: P1

  - name: Shoves add up
    given: {phase: playing, deck: [Bomb, Gear], P1.hand: [Shove], P2.hand: [Shove]}
    steps:
      - move: [shove, draw, shove]
      - expect: [active == P1, turns_owed == 3]

  - name: One pair of Cutters is spent, and the Bomb goes where its finder likes
    given: {phase: playing, deck: [Gear, Bolt, Bomb], aside: [], P1.hand: [Cutters, Cutters], P2.hand: []}
    steps:
      - move: draw
      - moves: [choose 0, choose 1, choose 2]
      - move: choose 1
      - expect: ['deck[2] == "Bomb"', P1.hand.size == 1]
      - asked: P2

  - name: Another player's Cutters do not save you, and the turns that you owed go with you
    players: 3
    given: {phase: playing, turns_owed: 2, deck: [Bomb, Gear, Bomb], P1.hand: [Bolt]}
    steps:
      - move: draw
      - expect: [P1 not in players, P1.hand is empty, P2.hand.size == 1]
      - move: draw
      - asked: P3

  - name: The last player in wins
    given: {phase: playing, deck: [Bomb], P1.hand: []}
    steps:
      - move: draw
      - winners: [P2]

  - name: The player who is begged from picks the gift
    given: {phase: playing, P1.hand: [Beg], P2.hand: [Cutters, Gear]}
    steps:
      - move: beg P2
      - asked: P2
      - move: choose Gear
      - expect: '"Gear" in P1.hand'

  - name: A player who spent their last card on a Veto has nothing to lose
    given: {phase: playing, P1.hand: [Gear, Gear, Veto], P2.hand: [Veto]}
    steps:
      - move: [pilfer Gear+Gear P2, veto, veto]
      - expect: P1.hand is empty
      - asked: P1

  - name: Three alike take a named card, or nothing
    given: {phase: playing, P1.hand: [Gear, Gear, Gear, Bolt, Bolt, Bolt], P2.hand: [Cutters, Cutters, Duck]}
    steps:
      - move: [demand Gear+Gear+Gear P2 Shove, demand Bolt+Bolt+Bolt P2 Cutters]
      - expect: [P1.hand.size == 1, '"Cutters" in P1.hand']
