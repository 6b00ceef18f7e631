format: 1
name: Beachcombers
about: Everyone keeps a card at the same moment and passes the rest to the left. Gather the best finds over three tides.
players: 2..5

assumptions:
  - Two players are dealt ten cards each, and every further player takes one off that.
  - Players who tie for Feathers or Pearls split the points, rounding down. A tie for most Feathers leaves no second place.
  - If all have the same number of Pearls, nobody scores for them. With two players, nobody loses points for Pearls.
  - Of two cards kept with a Bucket, a Polish is laid first, then the stone that is worth more.
  - A tie goes to the player with more Pearls.

options:
  tides: {default: 3, range: 1..3, about: How many hands are dealt.}

attributes:
  worth: 0..3
  plumes: 0..3

cards:
  - {name: Clam, about: Each two score 5., copies: 14}
  - {name: Fossil, about: Each three score 10., copies: 14}
  - {name: Glass, about: "One to five of these score 1, 3, 6, 10 or 15.", copies: 14}
  - {name: Feather1, plumes: 1, copies: 6, abilities: [feather]}
  - {name: Feather2, plumes: 2, copies: 12, abilities: [feather]}
  - {name: Feather3, plumes: 3, copies: 8, abilities: [feather]}
  - {name: Flint, worth: 1, copies: 5, abilities: [stone]}
  - {name: Agate, worth: 2, copies: 10, abilities: [stone]}
  - {name: Amber, worth: 3, copies: 5, abilities: [stone]}
  - {name: Polish, about: The next stone that you keep on this tide scores three times its worth., copies: 6}
  - {name: Bucket, about: On a later pick you may keep two cards and pass this on., copies: 4}
  - {name: Pearl, copies: 10, abilities: [pearl]}

zones:
  deck: {seen_by: nobody}
  sea: {seen_by: everyone, ordered: false, about: Cards that have been scored.}
  hand: {per: player, seen_by: owner, ordered: false}
  passed: {per: player, seen_by: nobody, ordered: false, about: A hand on its way to you.}
  finds: {per: player, seen_by: everyone, about: The cards that you have kept on this tide.}
  pouch: {per: player, seen_by: everyone, about: Your Pearls. They stay until the end.}

variables:
  tide: {start: 0, about: Which hand is being played.}
  points: {per: player, start: 0, about: What you have scored on earlier tides.}
  polished: {per: card, start: false, about: This stone scores three times its worth.}

define:
  clams: count(c for c in finds if c == "Clam")
  fossils: count(c for c in finds if c == "Fossil")
  glass: min(5, count(c for c in finds if c == "Glass"))
  spare_polish: count(c for c in finds if c == "Polish") - count(c for c in finds if c.polished)
  stones: sum(3 * c.worth if c.polished else c.worth for c in finds)
  haul: 5 * (clams // 2) + 10 * (fossils // 3) + glass * (glass + 1) // 2 + stones
  plumage(p): sum(c.plumes for c in p.finds)
  feather_prize: |
    let ahead = count(p for p in players if plumage(p) > plumage(me))
    let level = count(p for p in players if plumage(p) == plumage(me))
    if plumage(me) == 0 or ahead > 1:
      return 0
    return (6 if ahead == 0 else 3) // level
  pearl_prize: |
    let level = count(p for p in players if p.pouch.size == pouch.size)
    if level == seats:
      return 0
    if pouch.size == max(p.pouch.size for p in players):
      return 6 // level
    if pouch.size == min(p.pouch.size for p in players) and seats > 2:
      return -(6 // level)
    return 0

abilities:
  feather: {about: "On each tide the most plumes score 6, and the next most 3."}
  stone:
    about: Scores its worth.
    after: this enters finds
    when: spare_polish > 0
    do: this.polished = true
  pearl:
    about: At the end the most Pearls score 6, and the fewest lose 6.
    after: this enters finds
    do: move this to pouch

show:
  this tide:
    about: What your finds would score if the tide ended now.
    per: player
    is: haul + feather_prize
    when: phase == picking
  plumes: {per: player, is: plumage(me), when: plumage(me) > 0, about: The plumes on your Feathers.}

phases:
  dealing:
    about: >
      Shuffle the deck before the first tide only. Deal ten cards each to two players, nine to three, eight to four
      or seven to five.
    do: |
      if tide == 0:
        shuffle deck
      tide += 1
      deal 12 - seats from deck to each hand
    next: picking

  picking:
    about: Keep one card, and pass the rest to the left. Everyone's picks are shown together.
    together: players
    actions:
      keep:
        about: Add a card from your hand to your finds.
        choose:
          card: hand
        do: move card to finds
      scoop:
        about: Keep two cards, and put a Bucket from your finds into the hand that you pass on.
        label: Scoop up {cards}
        choose:
          cards: subsets(hand, 2)
        when: {is: '"Bucket" in finds', why_not: You need a Bucket among your finds to keep two cards.}
        do: |
          move first(c for c in finds if c == "Bucket") to hand
          for card in (c for c in cards by c != "Polish", -c.worth):
            move card to finds
    next:
      - scoring if hand is empty
      - passing

  passing:
    about: Each hand goes to the player on the left.
    do: |
      for p in players:
        move p.hand to p.next.passed
      for p in players:
        move p.passed to p.hand
    next: picking

  scoring:
    about: Score your finds as their cards say, and give them back to the sea. After the last tide, score Pearls too.
    do: |
      for p in players:
        as p:
          let gained = haul + feather_prize + (pearl_prize if tide == tides else 0)
          points += gained
          say "{me} scores {gained}, and has {points}"
      pause "Tide {tide} is scored"
      for p in players:
        move p.finds to sea
    next: dealing

win:
  - about: After the last tide, the most points win. A tie goes to the player with more Pearls.
    when: phase == scoring and tide == tides
    highest: [points, pouch.size]

payoff: points

goal: points + haul + feather_prize + 2 * pouch.size + 2 * (clams % 2) + 2 * (fossils % 3) + 3 * spare_polish

invariants:
  - all(p.hand.size == P1.hand.size and p.passed is empty for p in players)
  - deck.size + sea.size + sum(p.hand.size + p.finds.size + p.pouch.size for p in players) == 108

examples:
  - name: Nothing is kept until all have chosen, and then the hands go left
    players: 3
    given: {phase: picking, tide: 1, P1.hand: [Clam, Amber], P2.hand: [Fossil, Glass], P3.hand: [Pearl, Flint]}
    steps:
      - move: [keep Clam, keep Fossil]
      - expect: P1.finds is empty
      - move: keep Pearl
      - expect: ['"Amber" in P2.hand', '"Glass" in P3.hand', '"Flint" in P1.hand', P3.pouch.size == 1]

  - name: Sets score only when they are whole, and a sixth Glass adds nothing
    given:
      phase: picking
      tide: 1
      P1.finds: [Clam, Clam, Clam, Fossil, Fossil, Fossil, Fossil]
      P1.hand: [Fossil]
      P2.finds: [Glass, Glass, Glass, Glass, Glass]
      P2.hand: [Glass]
    steps:
      - move: [keep Fossil, keep Glass]
      - expect: [P1.points == 15, P2.points == 15, P1.finds is empty, P1.hand.size == 10]

  - name: A Polish triples the next stone only, and none that came before
    given: {phase: picking, tide: 1, P1.finds: [Amber, Polish], P1.hand: [Agate, Clam], P2.hand: [Clam, Flint]}
    steps:
      - move: [keep Agate, keep Clam, keep Flint, keep Clam]
      - expect: P1.points == 3 + 6 + 1

  - name: A Bucket keeps two cards and is passed on, but not on the pick that keeps it
    given: {phase: picking, tide: 1, P1.finds: [Bucket], P1.hand: [Amber, Polish, Clam], P2.hand: [Bucket, Clam, Clam]}
    steps:
      - move: scoop Amber+Polish
      - moves: [keep Bucket, keep Clam]
      - move: keep Clam
      - expect: [P1.finds.top.polished, P1.finds.size == 2, '"Bucket" in P2.hand', P2.hand.size == 2]

  - name: A tie for most Feathers splits 6 and leaves no second place
    players: 3
    given: {phase: picking, tide: 1, P1.finds: [Feather1], P1.hand: [Feather2], P2.hand: [Feather3], P3.hand: [Feather1]}
    steps:
      - move: [keep Feather2, keep Feather3, keep Feather1]
      - expect: (p.points for p in players) == [3, 3, 0]

  - name: A tie for second splits 3, and no Feathers score nothing
    players: 4
    given: {phase: picking, tide: 1, P1.hand: [Feather3], P2.hand: [Feather1], P3.hand: [Feather1], P4.hand: [Clam]}
    steps:
      - move: [keep Feather3, keep Feather1, keep Feather1, keep Clam]
      - expect: (p.points for p in players) == [6, 1, 1, 0]

  - name: Pearls score after the last tide
    players: 3
    given: {phase: picking, tide: 3, P1.hand: [Pearl], P2.hand: [Clam], P3.hand: [Clam]}
    steps:
      - move: [keep Pearl, keep Clam, keep Clam]
      - expect: (p.points for p in players) == [6, -3, -3]
      - winners: [P1]

  - name: With two players nobody loses points for Pearls, and they break a tie
    given: {phase: picking, tide: 3, P2.points: 6, P1.hand: [Pearl], P2.hand: [Clam]}
    steps:
      - move: [keep Pearl, keep Clam]
      - expect: P1.points == P2.points
      - winners: [P1]
