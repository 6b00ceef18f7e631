format: 1
name: Go Fish
about: Ask the others for ranks that you hold, and lay down books of four. The most books win.
players: 2..6
use: [standard_deck]

assumptions:
  - Two or three players get seven cards each, and more players get five.
  - You go again if you get the rank that you asked for, from a player or from the pond.
  - A player whose hand runs out draws a card at once, and is passed over if the pond is empty.
  - Once the pond is empty, ten rounds in which nobody is given a card end the game. This is a house rule.

zones:
  pond: {seen_by: nobody, about: The face-down cards that you fish from.}
  hand: {per: player, seen_by: owner, ordered: false}
  books: {per: player, seen_by: everyone, about: Your sets of four.}

variables:
  misses: {start: 0, shown: nobody}
  asked_with: {per: card, start: false, shown: nobody}

define:
  of_rank(cards, wanted): c for c in cards if c.rank == wanted
  score: books.size // 4
  # Asking proves that you hold one card of the rank. Asking again proves no second.
  admit(wanted): |
    let proof = max(c for c in of_rank(hand, wanted) by c.asked_with)
    proof.asked_with = true
    tell c.rank == wanted for c in proof
  go_fish(wanted): |
    say "Go fish!"
    let catch = pond.top
    if catch is none:
      misses += 1
      return false
    tell c.rank == wanted for c in catch
    if catch.rank == wanted:
      reveal catch
    move catch to hand
    return catch.rank == wanted
  tidy(): |
    for book in groups(hand, rank, 4):
      move book to books
    if hand is empty:
      deal 1 from pond to hand

show:
  books: {per: player, is: score, about: The sets of four that you have made.}

phases:
  dealing:
    about: Deal the hands. Anyone who has four of a rank lays them down as a book.
    do: |
      shuffle pond
      deal 7 if seats < 4 else 5 from pond to each hand
      for p in players:
        as p:
          tidy()
    next: asking

  asking:
    about: Ask a player for a rank that you hold.
    actions:
      ask:
        about: >
          They hand over every card of that rank. If they have none, you draw from the pond. If you get the rank
          either way, you go again. Four of a rank are laid down at once.
        label: Ask {victim} for every {wanted}
        choose:
          victim: {from: p for p in others if p.hand is not empty, why_not: Ask another player who has cards.}
          wanted: {from: distinct(c.rank for c in hand), why_not: You may ask only for a rank that you hold.}
        do: |
          admit(wanted)
          tell c.rank == wanted for c in victim.hand
          let given = of_rank(victim.hand, wanted)
          let lucky = given is not empty
          if lucky:
            reveal given
            move given to hand
            misses = 0
          else:
            lucky = go_fish(wanted)
          for p in [me, victim]:
            as p:
              tidy()
          if not lucky or hand is empty:
            pass turn to first(p for p in others + me if p.hand is not empty or p == me)

win:
  - about: When every book has been made, the player with the most wins.
    when: phase == asking and (all(p.hand is empty for p in players) or misses == 10 * seats)
    highest: score

payoff: score

goal: 3 * books.size + hand.size

invariants:
  - pond.size + sum(p.hand.size + p.books.size for p in players) == 52
  - all(p.books.size % 4 == 0 for p in players)
  - pond is empty or all(p.hand is not empty for p in players)

examples:
  - name: You ask only for a rank that you hold, get them all, and go again
    given: {phase: asking, P1.hand: [7C, KD], P2.hand: [7D, 7H, 2C]}
    steps:
      - moves: [ask P2 7, ask P2 K]
      - move: ask P2 7
      - expect: [P1.hand.size == 4, P2.hand.size == 1]
      - asked: P1

  - name: Fishing up another rank ends the turn, even if it makes a book
    given: {phase: asking, pond: [3C, KS], P1.hand: [7C, KC, KD, KH], P2.hand: [2C]}
    steps:
      - move: ask P2 7
      - expect: P1.books.size == 4
      - asked: P2

  - name: Fishing up the rank that you asked for gives another go
    given: {phase: asking, pond: [3C, 7S], P1.hand: [7C], P2.hand: [2C]}
    steps:
      - move: ask P2 7
      - expect: P1.hand.size == 2
      - asked: P1

  - name: Hands that run out draw a card each, the asker's first
    given: {phase: asking, pond: [3C, 4C, 5C], P1.hand: [7C, 7D, 7H], P2.hand: [7S]}
    steps:
      - move: ask P2 7
      - expect: ['"5C" in P1.hand', '"4C" in P2.hand']
      - asked: P1

  - name: A player with no cards is neither asked nor given a turn
    players: 4
    given: {phase: asking, pond: [], P1.hand: [7C], P3.hand: [2C], P4.hand: [7D]}
    steps:
      - moves: [ask P3 7, ask P4 7]
      - move: ask P3 7
      - asked: P3

  - name: The last book ends the game, and the most books win
    given:
      phase: asking
      pond: []
      P1.hand: [7C]
      P2.hand: [7D, 7H, 7S]
      P2.books: [2C, 2D, 2H, 2S, 3C, 3D, 3H, 3S]
    steps:
      - move: ask P2 7
      - winners: [P2]

  - name: Ten rounds of misses end the game
    players: 3
    given: {phase: asking, misses: 29, pond: [], P1.hand: [7C], P2.hand: [3C], P3.hand: [7D], P3.books: [2C, 2D, 2H, 2S]}
    steps:
      - move: ask P2 7
      - winners: [P3]
