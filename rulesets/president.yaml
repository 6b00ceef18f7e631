format: 1
name: President
about: >
  Get rid of your cards by beating the last play with as many cards of a higher rank. Twos are highest.
  The first out is president, and in the next deal takes the best card of the last out, the scum.
players: 3..7

assumptions:
  - Suits never matter, so the cards have none. All 52 are dealt, and some players may get one more than others.
  - P1 leads in the first deal, and the president after that. Nobody changes seats.
  - A player who has passed may still play later in the same trick.
  - If the player who wins a trick is out, the next player still in leads.
  - The president scores 2 and the next out 1. Players level on the highest score share the win.

options:
  deals: {default: 3, range: 1..20, about: How many deals make a game.}

attributes:
  rank: {values: [3..10, J, Q, K, A, Two], shown: nobody}

cards:
  - {name: "{rank}", rank: [3..10, J, Q, K, A], copies: 4}
  - {name: "2", rank: Two, copies: 4}

zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone, about: "The cards played to this trick, the ones to beat on top."}
  gone: {seen_by: everyone, about: The tricks already played.}
  hand: {per: player, seen_by: owner, ordered: false}

variables:
  set_size: {start: 0, shown: nobody, about: How many cards each play to this trick must have.}
  on_top: {type: player, shown: nobody, about: Who made the last play.}
  passes: {start: 0, shown: nobody}
  president: {type: player, about: Who went out first.}
  scum: {type: player, about: Who was left with cards.}
  deals_played: {start: 0, shown: nobody}
  score: {per: player, start: 0, about: "The president scores 2, and the next out 1."}

define:
  beats(cards): cards.size == set_size and cards.top.rank > pile.top.rank
  all_passed:
    about: Everyone else has passed since the last play.
    is: passes == count(p for p in players if p != on_top)
  go_out(): |
    if players.size == seats:
      president = me
      score += 2
      say "{me} is president"
    elif players.size == seats - 1:
      score += 1
      say "{me} is vice-president"
    eliminate me

show:
  deal: min(deals_played + 1, deals)
  cards to play: {is: set_size, when: pile is not empty}
  to beat: {is: on_top, when: pile is not empty, about: Who made the last play.}

phases:
  dealing:
    do: |
      move gone to deck
      shuffle deck
      deal 52 from deck to each hand
    next:
      - playing if president is none
      - exchanging

  exchanging:
    about: You are president, and the scum has handed you their best card. Give any card back.
    do: move max(c for c in scum.hand by c.rank) to president.hand
    player: president
    actions:
      give:
        about: Hand a card to the scum.
        label: Give {card} to the scum
        choose:
          card: hand
        do: move card to scum.hand
    next: playing

  playing:
    about: Lead cards of one rank, or beat the last play with as many of a higher rank.
    actions:
      play:
        about: Lead any cards of one rank, or beat the last play with as many cards of a higher rank.
        choose:
          cards:
            from: groups(hand, rank, 1..4)
            why_not: Play one card from your hand, or several of one rank.
        when:
          - is: pile is empty or cards.size == set_size
            why_not: You must play as many cards as the last player, which is {set_size}.
          - {is: pile is empty or beats(cards), why_not: "You must play higher than {pile.top}."}
        do: |
          move cards to pile
          set_size = cards.size
          on_top = me
          passes = 0
          if hand is empty:
            go_out()
          pass turn
      pass:
        about: Play nothing this time round. You may not pass when you lead.
        when: {is: pile is not empty, why_not: "You lead to this trick, so you must play."}
        do: |
          passes += 1
          pass turn
    next:
      - ranking if players.size == 1
      - clearing if all_passed

  clearing:
    about: Once all the others have passed, the pile is put aside and whoever played last leads.
    do: |
      say "{on_top} wins the trick"
      move pile to gone
    next: playing

  ranking:
    about: >
      The last player left with cards is the scum. The first out scores 2 and the second 1, and the president leads
      in the next deal.
    do: |
      scum = first(players)
      move pile + scum.hand to gone
      restore everyone
      say "{scum} is the scum"
      for p in players:
        say "{p} has {p.score}"
      pause "{president} is president, and {scum} is the scum"
      deals_played += 1
      pass turn to president
    next: dealing

win:
  - about: After the last deal, the highest score wins.
    when: deals_played == deals
    highest: score

payoff: score

goal: 100 * score - 10 * distinct(c.rank for c in hand).size + sum(c.rank - 10 for c in hand)

invariants:
  - all((p in players) == (p.hand is not empty) for p in everyone)
  - pile is empty or all(c.rank == pile.top.rank for c in top(set_size, pile))

examples:
  - name: The leader plays any set and may not pass
    given: {phase: playing, P1.hand: [4, 4, 9], P2.hand: [5], P3.hand: [6]}
    steps:
      - moves: [play 4, play 4+4, play 9]

  - name: Only a higher pair beats a pair, and twos are highest
    given: {phase: playing, P1.hand: [3, K, K], P2.hand: [5, 5, K, K, A, 2, 2, 2], P3.hand: [6]}
    steps:
      - move: play K+K
      - moves: [play 2+2, pass]

  - name: Passing does not shut you out, and the last to play leads
    given: {phase: playing, P1.hand: [3, 4], P2.hand: [5, K], P3.hand: [6, 7]}
    steps:
      - move: play 3
      - move: pass
      - move: play 6
      - move: pass
      - move: play K
      - move: pass
      - move: pass
      - expect: pile is empty
      - asked: P2

  - name: When the trick's winner is out, everyone else gets a chance and then the next player leads
    given: {phase: playing, P1.hand: [A], P2.hand: [5], P3.hand: [6]}
    steps:
      - move: play A
      - move: pass
      - asked: P3
      - moves: [pass]
      - move: pass
      - asked: P2
      - moves: [play 5]

  - name: The first two out score, and the president starts the next deal with a gift to the scum
    given: {phase: playing, active: P2, P1.hand: [4], P2.hand: [5], P3.hand: [6]}
    steps:
      - move: play 5
      - move: play 6
      - expect: "[P1.score, P2.score, P3.score] == [0, 2, 1]"
      - expect: president == P2 and scum == P1 and phase == exchanging
      - expect: P1.hand.size == 16 and P2.hand.size == 19
      - expect: max(c.rank for c in P1.hand) <= max(c.rank for c in P2.hand)
      - asked: P2

  - name: The highest score after the last deal wins
    given: {phase: playing, deals_played: 2, P3.score: 4, P1.hand: [4], P2.hand: [5], P3.hand: [6]}
    steps:
      - move: play 4
      - move: play 5
      - winners: [P3]
