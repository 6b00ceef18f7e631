format: 1
name: Fireworks
about: Together, build five colours from 1 to 5. You see every hand but your own.
players: 2..5
teams: 1

assumptions:
  - Two or three players hold five cards each, and more players hold four.
  - A hint must touch at least one card. You may not discard while all the hints are in stock.
  - The last misfire ends the game with no score. After the last card is drawn, everyone has one more turn.

options:
  max_hints: {default: 8, range: 1..20, about: You start with this many hints and can never have more.}
  max_misfires: {default: 3, range: 1..50, about: This many misfires lose the game.}
  par: {default: 25, range: 1..25, about: The score that counts as a win.}

attributes:
  colour: [red, gold, green, blue, white]
  height: 1..5

cards:
  - {name: "{colour}{height}", colour: all, height: 1, copies: 3}
  - {name: "{colour}{height}", colour: all, height: 2..4, copies: 2}
  - {name: "{colour}{height}", colour: all, height: 5}

zones:
  deck: {seen_by: nobody}
  sky: {seen_by: everyone, ordered: false, about: The cards launched so far. Each is worth a point., group_by: colour}
  duds: {seen_by: everyone, ordered: false, about: Discards and misfires., group_by: colour}
  hand: {per: player, seen_by: others, about: Held facing away from you. A new card goes on the end.}

variables:
  hints: {start: max_hints, about: The hints that are left to give.}
  misfires: {start: 0, shown: nobody, about: Too many lose the game.}
  last_turns: {start: 0, shown: nobody}

define:
  hand_size: 5 if seats < 4 else 4
  fits(card): card.height == count(c for c in sky if c.colour == card.colour) + 1
  score: 0 if misfires == max_misfires else sky.size
  end_turn(): |
    if deck is empty:
      last_turns += 1
    elif hand.size < hand_size:
      deal 1 from deck to hand
    pass turn

show:
  score: {is: score, about: A point for each card in the sky.}
  misfires left: {is: max_misfires - misfires, about: The game is lost when none is left.}
  turns left: {is: seats - last_turns, when: deck is empty}

phases:
  dealing:
    about: Deal five cards each to two or three players, or four each to more. Hold them facing away from you.
    do: |
      shuffle deck
      deal hand_size from deck to each hand
    next: playing

  playing:
    about: Launch a card, discard one, or give a hint.
    actions:
      launch:
        about: >
          The card goes up if it is the next of its colour, and misfires if not. A 5 that goes up wins back a hint.
          Draw another.
        choose:
          card: hand
        do: |
          reveal card
          if fits(card):
            move card to sky
            if card.height == 5:
              hints = min(hints + 1, max_hints)
          else:
            say "Misfire!"
            move card to duds
            misfires += 1
          end_turn()
      discard:
        about: Give up a card to win back a hint, and draw another.
        when: {is: hints < max_hints, why_not: "All {max_hints} hints are in stock, so you may not discard."}
        choose:
          card: hand
        do: |
          move card to duds
          hints += 1
          end_turn()
      hint_colour:
        about: Spend a hint to point out all of a friend's cards of one colour.
        label: Tell {friend} which cards are {told}
        when: {is: hints > 0, why_not: There are no hints left. Discard to win one back.}
        choose:
          friend: others
          told:
            from: distinct(c.colour for c in friend.hand)
            why_not: A hint must point out at least one card.
        do: |
          hints -= 1
          tell c.colour == told for c in friend.hand
          end_turn()
      hint_height:
        about: Spend a hint to point out all of a friend's cards of one height.
        label: Tell {friend} which cards are {told}s
        when: {is: hints > 0, why_not: There are no hints left. Discard to win one back.}
        choose:
          friend: others
          told:
            from: distinct(c.height for c in friend.hand)
            why_not: A hint must point out at least one card.
        do: |
          hints -= 1
          tell c.height == told for c in friend.hand
          end_turn()

win:
  - about: >
      You score a point for each card in the sky, and win if that reaches par. The game ends one round after the
      deck runs out, or with no score at the last misfire.
    when: misfires == max_misfires or last_turns == seats or sky.size == 25
    who: score >= par

payoff: score

goal: 3 * score - 5 * misfires

invariants:
  - hints in 0..max_hints
  - all(c.height <= count(d for d in sky if d.colour == c.colour) for c in sky)
  - deck is empty or all(p.hand.size == hand_size for p in players)

examples:
  - name: Your own cards are picked by place, and a hint must touch a card
    given: {phase: playing, P1.hand: [red1, blue2], P2.hand: [gold3, gold4]}
    steps:
      - moves:
          - launch ?@hand:1
          - launch ?@hand:2
          - hint_colour P2 gold
          - hint_height P2 3
          - hint_height P2 4

  - name: A card goes up only if it is the next of its colour
    given: {phase: playing, sky: [blue1], P1.hand: [blue2], P2.hand: [blue2]}
    steps:
      - move: launch ?@hand:1
      - move: launch ?@hand:1
      - expect: [sky.size == 2, misfires == 1, duds.size == 1]

  - name: With no hints left you launch or discard, and a discard wins one back
    given: {phase: playing, hints: 0, P1.hand: [red1], P2.hand: [gold3]}
    steps:
      - moves: ["launch ?@hand:1", "discard ?@hand:1"]
      - move: discard ?@hand:1
      - expect: [hints == 1, P1.hand.size == 1]

  - name: A 5 wins back a hint, but not past the limit
    given:
      phase: playing
      hints: 7
      sky: [red1, red2, red3, red4, blue1, blue2, blue3, blue4]
      P1.hand: [red5]
      P2.hand: [blue5]
    steps:
      - move: launch ?@hand:1
      - expect: hints == 8
      - move: launch ?@hand:1
      - expect: [hints == 8, score == 10]

  - name: The third misfire loses everything
    given: {phase: playing, misfires: 2, sky: [red1], P1.hand: [red5], P2.hand: [blue5]}
    steps:
      - move: launch ?@hand:1
      - winners: []
      - expect: score == 0

  - name: Whoever draws the last card has one more turn too
    set: {par: 2}
    given: {phase: playing, deck: [red2], P1.hand: [red1], P2.hand: [blue5]}
    steps:
      - move: launch ?@hand:1
      - move: hint_height P1 2
      - move: launch ?@hand:1
      - winners: [P1, P2]
