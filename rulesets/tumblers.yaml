format: 1
name: Tumblers
about: Each card has two ends, of which the first counts, and you may never sort your hand. Beat the act on stage with neighbouring cards, or hire from it.
players: 3..5

assumptions:
  - One deal is played. Three players get twelve cards each, four get eleven and five get nine.
  - A longer act beats a shorter. At equal length, equal numbers beat a run, and then the higher beats the lower.
  - The deal ends when a hand is empty, or when the turn comes back to the owner of the act, who then loses nothing for their hand.

attributes:
  low: {values: 1..9, shown: nobody}
  high: {values: 2..10, shown: nobody}
  value: 1..10
  under: 1..10

cards:
  - {name: "{value}/{under}", low: 1, high: 2..10, sides: &ends [{value: low, under: high}, {value: high, under: low}]}
  - {name: "{value}/{under}", low: 2, high: 3..10, sides: *ends}
  - {name: "{value}/{under}", low: 3, high: 4..10, sides: *ends}
  - {name: "{value}/{under}", low: 4, high: 5..10, sides: *ends}
  - {name: "{value}/{under}", low: 5, high: 6..10, sides: *ends}
  - {name: "{value}/{under}", low: 6, high: 7..10, sides: *ends}
  - {name: "{value}/{under}", low: 7, high: 8..10, sides: *ends}
  - {name: "{value}/{under}", low: 8, high: 9..10, sides: *ends}
  - {name: "{value}/{under}", low: 9, high: 10, sides: *ends}

zones:
  deck: {seen_by: nobody}
  stage: {seen_by: everyone, about: The act to beat.}
  hand: {per: player, seen_by: owner, about: Its order never changes.}
  beaten: {per: player, seen_by: everyone, about: The cards of acts that you have beaten. Each is a point.}

variables:
  star: {type: player, about: Whose act is on stage.}
  fees: {per: player, start: 0, about: A point for each card hired from your acts.}

define:
  troupe(card, size): c for c in hand if c.place in card.place..card.place + size - 1
  goes_by(cards, step): all(cards[i + 1].value == cards[i].value + step for i in 1..cards.size - 1)
  is_act(cards):
    is: any(goes_by(cards, step) for step in -1..1)
    why_not: An act is neighbouring cards that are equal, or that go up or down by one.
  rating(cards): "[cards.size, 1 if goes_by(cards, 0) else 0, min(c.value for c in cards)]"
  beats(cards):
    is: stage is empty or rating(cards) > rating(stage)
    why_not: To beat the act on stage you need more cards, or as many that are equal against a run, or higher ones.
  is_unbeaten: phase == playing and active == star
  score(p): p.beaten.size + p.fees - (0 if is_unbeaten and p == star else p.hand.size)

show:
  score: {per: player, is: score(me), about: "Your beaten cards and fees, less the cards in your hand."}

phases:
  dealing:
    do: |
      shuffle deck
      roll deck
      deal (12 if seats == 3 else 11 if seats == 4 else 9) from deck to each hand
    next: choosing

  choosing:
    about: Play your hand as it is, or turn the whole of it upside down.
    together: players
    actions:
      keep: {about: Keep the numbers that show., label: Keep your hand as it is}
      upend: {about: Use the other end of every card., label: Turn your hand upside down, do: turn hand over}
    next: playing

  playing:
    about: Beat the act on stage, or hire one of its cards.
    actions:
      perform:
        about: >
          Play a card and as many as you like to its right. They must be equal, or go up or down by one. They
          must beat the act on stage, which you take: more cards beat fewer, equal numbers beat a run, and then the
          higher beats the lower.
        label:
          - {if: size == 1, say: "Perform {card}"}
          - Perform {size} cards, starting at {card}
        choose:
          card: hand
          size: 1..hand.size - card.place + 1
        when: ["is_act(troupe(card, size))", "beats(troupe(card, size))"]
        do: |
          move stage to beaten
          move troupe(card, size) to stage
          star = me
          pass turn
      hire:
        about: >
          Take a card from either end of the act, and put it anywhere in your hand, either way up. The act's owner gains
          a point.
        label: Hire {card} into place {position}
        choose:
          card:
            from: distinct([stage.bottom, stage.top]) if stage is not empty else []
            why_not: You may hire only a card at either end of the act on stage.
          position: 1..hand.size + 1
        do: |
          may choose one asking "Do you want the other end of {card}?":
            "Turn it over": turn card over
          star.fees += 1
          move card to hand at position
          pass turn

win:
  - about: >
      The deal ends when a hand is empty, or an act goes all the way round unbeaten. Score your beaten cards and
      fees, less the cards in your hand. The highest score wins.
    when: phase == playing and (is_unbeaten or any(p.hand is empty for p in players))
    highest: score(me)

payoff: score(me)

goal: beaten.size + fees - hand.size

invariants:
  - stage is empty or is_act(stage)

examples:
  - name: Only neighbours make an act, and equal numbers beat a run
    given: {phase: playing, P1.hand: [7/1, 8/1, 2/1], P2.hand: [3/1, 3/2, 9/1, 3/4], P3.hand: [5/1]}
    steps:
      - illegal: perform 8/1 2
      - move: perform 7/1 2
      - illegal: perform 9/1 1
      - move: perform 3/1 2
      - expect: P2.beaten.size == 2

  - name: A hired card goes where you like, either way up, and pays the act's owner
    given: {phase: playing, active: P2, star: P1, stage: [5/2, 6/1, 7/1], P1.hand: [9/1], P2.hand: [2/1, 2/3], P3.hand: [4/1]}
    steps:
      - illegal: hire 6/1 1
      - move: [hire 5/2 2, choose "Turn it over"]
      - expect: P2.hand[2] == "2/5" and P1.fees == 1

  - name: An act that nobody beats ends the deal
    given: {phase: playing, active: P3, star: P1, stage: [9/1, 9/2], P1.hand: [2/1, 5/1], P2.hand: [3/1], P3.hand: [4/1]}
    steps:
      - move: [hire 9/1 1, choose none]
      - winners: [P1]
