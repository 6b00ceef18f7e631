format: 1
name: Courier
about: Hold one card, draw one and play one. Be the last player in, or hold the highest card at the end, to win a seal.
players: 2..4

assumptions:
  - One card is set aside unseen. With two players, three more are set aside face up.
  - A card that has nobody to aim at is played with no effect.
  - When the deck runs out, a tie goes to the higher total of played cards. Players still tied each win a seal.
  - The round's winner starts the next. It takes seven seals to win with two players, five with three and four with four.

options:
  max_seals: {default: 7, range: 1..7, about: Lower this for a shorter game. No more seals than this are needed.}

attributes:
  role: [Sentry, Spy, Duellist, Innkeeper, Inspector, Smuggler, Envoy, Treaty]
  rank: 1..8

cards:
  - {name: "{role}", role: Sentry, rank: 1, copies: 5, abilities: [accuse]}
  - {name: "{role}", role: Spy, rank: 2, copies: 2, abilities: [peek]}
  - {name: "{role}", role: Duellist, rank: 3, copies: 2, abilities: [duel]}
  - {name: "{role}", role: Innkeeper, rank: 4, copies: 2, abilities: [shelter]}
  - {name: "{role}", role: Inspector, rank: 5, copies: 2, abilities: [search, shady]}
  - {name: "{role}", role: Smuggler, rank: 6, abilities: [swap, shady]}
  - {name: "{role}", role: Envoy, rank: 7, abilities: [proud]}
  - {name: "{role}", role: Treaty, rank: 8, abilities: [precious]}

zones:
  deck: {seen_by: nobody}
  spare: {seen_by: nobody, about: The card set aside unseen.}
  aside: {seen_by: everyone, about: The cards set aside face up.}
  traded: {seen_by: nobody, about: A card on its way from one hand to another.}
  hand: {per: player, seen_by: owner, ordered: false}
  played: {per: player, seen_by: everyone, about: The cards that you have played or discarded this round.}

variables:
  seals: {per: player, start: 0, about: The rounds that you have won.}
  safe: {per: player, start: false, about: No card can be aimed at you until your next turn.}

define:
  seals_to_win: min(max_seals, 7 if seats == 2 else 5 if seats == 3 else 4)
  held(p): first(p.hand)
  exposed: p for p in others if not p.safe
  standing(p): [held(p).rank, sum(c.rank for c in p.played)]
  act(card):
    about: Lay the card face up before you, and do what it says.
    do: |
      move card to played
  knock_out(p): |
    eliminate p
    move p.hand to p.played

abilities:
  shady: {about: The Envoy will not be seen with this card.}
  proud: {about: You must play this if you hold it with an Inspector or the Smuggler.}
  accuse:
    about: Name a player and a card other than a Sentry. If they hold it, they are out.
    after: act(this)
    when: exposed is not empty
    do: |
      choose victim from exposed asking "Whose card will you guess?"
      choose guess from role - Sentry asking "Which card does {victim} hold? A right guess puts them out."
      tell c.role == guess for c in victim.hand
      if held(victim).role == guess:
        knock_out(victim)
  peek:
    about: Look at another player's card.
    after: act(this)
    when: exposed is not empty
    do: |
      choose victim from exposed asking "Whose card will you look at?"
      reveal victim.hand to me
  duel:
    about: Compare cards in secret with another player. The lower is out.
    after: act(this)
    when: exposed is not empty
    do: |
      choose victim from exposed asking "With whom will you compare cards? The lower is out."
      reveal hand + victim.hand to [me, victim]
      if held(me).rank != held(victim).rank:
        let loser = min(p for p in [me, victim] by held(p).rank)
        let victor = victim if loser == me else me
        let beaten = held(loser)
        knock_out(loser)
        tell c.rank > beaten.rank for c in victor.hand
  shelter:
    about: No card can be aimed at you until your next turn.
    after: act(this)
    do: safe = true
  search:
    about: A player, who may be you, discards their card and draws another. If the deck is empty they take the spare.
    after: act(this)
    do: |
      choose victim from exposed + me asking "Who must discard their card and draw another?"
      move victim.hand to victim.played
      if victim in players:
        deal 1 from spare if deck is empty else deck to victim.hand
  swap:
    about: Trade cards with another player.
    after: act(this)
    when: exposed is not empty
    do: |
      choose victim from exposed asking "With whom will you trade cards?"
      move hand to traded
      move victim.hand to hand
      move traded to victim.hand
  precious:
    about: If you play or discard this, you are out.
    after: this enters played
    when: me in players
    do: knock_out(me)

show:
  seals to win: seals_to_win

phases:
  dealing:
    do: |
      restore everyone
      for p in players:
        move p.hand + p.played to deck
        p.safe = false
      move spare + aside to deck
      shuffle deck
      deal 1 from deck to spare
      if seats == 2:
        deal 3 from deck to aside
      deal 1 from deck to each hand
    next: drawing

  drawing:
    about: Draw a card. If an Innkeeper kept you safe, that ends now.
    do: |
      safe = false
      deal 1 from deck to hand
    next: playing

  playing:
    about: Play one of your two cards.
    actions:
      play:
        about: Lay a card face up and do what it says.
        choose:
          card: hand
        when:
          is: not (card has shady and any(c has proud for c in hand))
          why_not: You hold the Envoy with {card}, so you must play the Envoy.
        do: |
          if card has shady:
            tell c has proud for c in hand
          act(card)
          pass turn
    next:
      - showdown if players.size == 1 or deck is empty
      - drawing

  showdown:
    about: >
      The last player in wins a seal. If several are left, they show their cards and the highest does. The winner
      starts the next round.
    do: |
      if players.size > 1:
        reveal c for p in players for c in p.hand
      let best = max(p for p in players by held(p).rank, sum(c.rank for c in p.played))
      for p in players:
        if standing(p) == standing(best):
          p.seals += 1
          say "{p} wins a seal, and has {p.seals}"
      pause "The round is over"
      pass turn to best
    next: dealing

win:
  - about: "The first to win enough seals wins: seven with two players, five with three, and four with four."
    who: seals >= seals_to_win

payoff: seals - max(p.seals for p in everyone if p != me)

goal: 20 * seals + (10 + max(c.rank for c in hand) if hand is not empty else 0) - 3 * players.size

invariants:
  - all(p.hand.size == 1 for p in players if p != active)
  - all(p.hand is empty for p in everyone if p not in players)
  - deck.size + spare.size + aside.size + sum(p.hand.size + p.played.size for p in everyone) == 16

examples:
  - name: Two players set four cards aside
    steps:
      - expect: [spare.size == 1, aside.size == 3, P1.hand.size == 2, deck.size == 9]

  - name: A right guess puts a player out, and they miss their turns
    players: 3
    given: {phase: playing, P1.hand: [Sentry, Spy], P2.hand: [Envoy], P3.hand: [Sentry]}
    steps:
      - move: [play Sentry, choose P2]
      - illegal: choose Sentry
      - move: choose Envoy
      - expect: [P2 not in players, P2.played.top == "Envoy"]
      - asked: P3

  - name: Whoever starts a duel can lose it
    players: 3
    given: {phase: playing, P1.hand: [Duellist, Spy], P2.hand: [Envoy], P3.hand: [Sentry]}
    steps:
      - move: [play Duellist, choose P2]
      - expect: P1 not in players
      - asked: P2

  - name: An even duel puts nobody out
    given: {phase: playing, P1.hand: [Duellist, Spy], P2.hand: [Spy]}
    steps:
      - move: [play Duellist, choose P2]
      - expect: [players.size == 2, P2.hand.size == 2, P1.seals + P2.seals == 0]

  - name: A card with nobody to aim at does nothing, and shelter ends with your next turn
    given: {phase: playing, deck: [Spy, Spy, Sentry], P1.hand: [Innkeeper, Treaty], P2.hand: [Duellist]}
    steps:
      - move: [play Innkeeper, play Sentry]
      - asked: P1
      - expect: not P1.safe

  - name: An Inspector with nobody else to search must search you
    given: {phase: playing, P2.safe: true, P1.hand: [Inspector, Treaty], P2.hand: [Spy]}
    steps:
      - move: play Inspector
      - moves: [choose P1]
      - move: choose P1
      - expect: [P2.seals == 1, active == P2, players.size == 2]

  - name: A search on the last turn takes the spare card
    given: {phase: playing, deck: [], P2.seals: 6, spare: [Treaty], P1.hand: [Inspector, Smuggler], P2.hand: [Sentry]}
    steps:
      - move: [play Inspector, choose P2]
      - winners: [P2]

  - name: The Envoy must be played rather than the Smuggler
    given: {phase: playing, P1.hand: [Smuggler, Envoy], P2.hand: [Sentry]}
    steps:
      - moves: [play Envoy]

  - name: The Smuggler trades cards, and handing over the Treaty is no discard
    given: {phase: playing, P1.hand: [Smuggler, Treaty], P2.hand: [Spy]}
    steps:
      - move: [play Smuggler, choose P2]
      - expect: ['"Spy" in P1.hand', '"Treaty" in P2.hand', players.size == 2]

  - name: Equal cards at the end are split by the cards played, and the last seal wins
    given: {phase: playing, deck: [], P1.seals: 6, P2.seals: 6, P1.hand: [Innkeeper, Spy], P2.hand: [Spy], P2.played: [Smuggler]}
    steps:
      - move: play Innkeeper
      - winners: [P2]
