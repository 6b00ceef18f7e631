format: 1
name: Cribbage
about: >
  Score for fifteens, pairs and runs, first as the cards are played and then in your hand. The dealer also
  scores the crib, made of everyone's discards. The first to reach the target wins at once.
players: 2..4
teams: 2 if seats == 4 else seats

assumptions:
  - Two players get six cards each. Three or four get five, and with three the crib gets a card from the deck.
  - Four play as two pairs.
  - The last seat deals first. Points are counted for the players, so there is no muggins.
  - A player who has cards but cannot play says go. One with no cards is skipped.
  - A game is worth the lead over the best opponent. There is no bonus for a skunk.

options:
  target: {default: 121, range: 1..361, about: The score that wins. Once round the board is 61.}

attributes:
  rank: [A, 2..10, J, Q, K]
  suit: [C, D, H, S]

cards:
  - {name: "{rank}{suit}", rank: all, suit: all}

zones:
  deck: {seen_by: nobody}
  starter: {seen_by: everyone, about: The card cut from the deck. It counts in every hand and in the crib.}
  crib: {seen_by: nobody, about: The dealer's extra hand.}
  pile: {seen_by: everyone, about: The cards played since the count was last at nothing.}
  hand: {per: player, seen_by: owner, ordered: false}
  played: {per: player, seen_by: everyone, ordered: false, about: Cards waiting for the show.}

variables:
  score: {per: team, start: 0, about: Points pegged so far.}
  dealer: {type: player, about: Who has the crib. The deal passes to the left.}
  said_go: {per: player, start: false, about: You cannot play until the count starts again.}
  played_by: {per: card, type: player, about: Who played the card.}

define:
  worth(card): min(card.rank, 10)
  pips(cards): sum(worth(c) for c in cards)
  total: pips(pile)
  fits(card):
    is: total + worth(card) <= 31
    why_not: The count is {total}, and {card} would take it past 31.
  kept: hand + played + (c for c in pile if c.played_by == me)
  lead: score - max(p.score for p in opponents)

  # The play: only the latest cards count.
  all_alike(cards): all(c.rank == cards[1].rank for c in cards)
  is_run(cards): runs(cards, rank, cards.size) is not empty
  pair_pegged: max(n * (n - 1) for n in 1..min(4, pile.size) if all_alike(top(n, pile)))
  run_pegged: max([0] + (n for n in 3..pile.size if is_run(top(n, pile))))
  next_to_play: first(p for p in others + me if p.hand is not empty and not p.said_go)

  # The show: every different way of making a combination counts.
  for_fifteens(cards): 2 * count(some for some in subsets(cards, 2..5) if pips(some) == 15)
  for_pairs(cards): 2 * groups(cards, rank, 2).size
  for_runs(cards): |
    let lengths = run.size for run in runs(cards, rank, 3..5)
    return sum(n for n in lengths if n == max(lengths))
  for_flush(four, cut, is_crib): |
    if four.size < 4 or any(c.suit != four[1].suit for c in four):
      return 0
    return 5 if any(c.suit == four[1].suit for c in cut) else 0 if is_crib else 4
  for_nobs(four, cut): count(c for c in four for s in cut if c.rank == J and c.suit == s.suit)
  hand_score(four, cut, is_crib): |
    let five = four + cut
    return for_fifteens(five) + for_pairs(five) + for_runs(five) + for_flush(four, cut, is_crib) + for_nobs(four, cut)

  peg(p, points): |
    p.score = min(p.score + points, target)

  # The count starts again from nothing, left of whoever played last.
  start_again(): |
    let last = pile.top.played_by
    for card in pile:
      move card to card.played_by.played
    for p in players:
      p.said_go = false
    let leader = first(p for p in last.others + last if p.hand is not empty)
    pass turn to dealer.next if leader is none else leader

  play_on(): |
    if total == 31:
      start_again()
    elif next_to_play is none:
      say "{pile.top.played_by} pegs 1 for the last card"
      peg(pile.top.played_by, 1)
      start_again()
    else:
      pass turn to next_to_play

show:
  count: {is: total, when: phase == pegging, about: What the cards in the pile add up to. It may not pass 31.}
  target: target

phases:
  dealing:
    about: The last player deals first, and the deal passes to the left. The player after the dealer plays first.
    do: |
      dealer = P1.previous if dealer is none else dealer.next
      pass turn to dealer.next
      move starter + crib + (c for p in players for c in p.played) to deck
      shuffle deck
      deal 6 if seats == 2 else 5 from deck to each hand
      deal 1 if seats == 3 else 0 from deck to crib
      say "{dealer} deals, and has the crib"
    next: discarding

  discarding:
    about: Keep four cards, and give the rest to the dealer's crib.
    together: players
    actions:
      discard:
        about: Give two cards to the crib, or one if there are more than two players.
        label: Give {cards} to the crib
        choose:
          cards:
            from: subsets(hand, hand.size - 4)
            why_not: Pick {hand.size - 4} from your hand, to leave yourself four.
        do: move cards to crib
    next: cutting

  cutting:
    about: The starter is turned up. A jack, his heels, is worth 2 to the dealer.
    do: |
      deal 1 from deck to starter
      if starter.top.rank == J:
        say "{dealer} pegs 2 for his heels"
        peg(dealer, 2)
    next: pegging

  pegging:
    about: >
      Play cards in turn, adding up their pips to 31 at most. Making 15 or 31 pegs 2; two, three or four alike
      peg 2, 6 or 12; a run in any order pegs its length. The last card short of 31 pegs 1.
    actions:
      play:
        about: >
          Add a card to the count. Court cards count 10 and an ace 1. At 31, or when nobody can play, the count
          starts again.
        choose:
          card: hand
        when: fits(card)
        do: |
          move card to pile
          card.played_by = me
          let points = (2 if total in [15, 31] else 0) + pair_pegged + run_pegged
          if points > 0:
            say "{me} makes {total} and pegs {points}"
            peg(me, points)
          else:
            say "{me} makes {total}"
          play_on()
      go:
        about: If none of your cards can be played without passing 31, say go.
        label: Say go
        priority: {is: -1, why_not: You can still play a card without passing 31.}
        do: |
          tell fits(c) for c in hand
          said_go = true
          play_on()
    next:
      - show if pile is empty and all(p.hand is empty for p in players)

  show:
    about: >
      Each hand is counted with the starter, the dealer's last: 2 for each fifteen and each pair, 1 a card for each
      run and for a flush of the four cards or all five, and 1 for his nobs, the jack of the starter's suit.
    do: |
      let points = hand_score(played, starter, false)
      say "{me} shows {points}"
      record hand_points = points
      peg(me, points)
      pause "{me} shows {points}"
      if me == dealer:
        goto crib_show
      pass turn
    next: show

  crib_show:
    about: The crib is counted like a hand, except that a flush must take in the starter.
    do: |
      flip crib
      let points = hand_score(crib, starter, true)
      say "{dealer} has {points} in the crib"
      record crib_points = points
      peg(dealer, points)
      pause "The crib is worth {points}"
    next: dealing

win:
  - about: The first to peg the target wins at once, even in the middle of a deal.
    who: score >= target

payoff: lead

goal: lead + hand_score(kept, starter, false)

invariants:
  - total < 31
  - phase != pegging or crib.size == 4
  - phase != pegging or hand.size + played.size + count(c for c in pile if c.played_by == me) == 4

examples:
  - name: The best hand is 29
    given: {phase: pegging, dealer: P2, P1.hand: [5C, 5D, 5H, JS], starter: [5S]}
    steps:
      - expect: hand_score(hand, starter, false) == 29

  - name: Four of a suit are a flush in a hand but not in the crib
    given: {phase: pegging, dealer: P2, P1.hand: [2H, 4H, 6H, 8H], starter: [KS]}
    steps:
      - expect: hand_score(hand, starter, false) == 4
      - expect: hand_score(hand, starter, true) == 0

  - name: His heels can win the game before a card is played
    given:
      phase: discarding
      dealer: P2
      P2.score: 119
      deck: [JD]
      P1.hand: [AC, 2C, 3C, 4C, 5C, 6C]
      P2.hand: [AH, 2H, 3H, 4H, 5H, 6H]
    steps:
      - move: discard AC+2C
      - move: discard AH+2H
      - winners: [P2]

  - name: A run may be played in any order, but a pair breaks it
    given: {phase: pegging, dealer: P2, starter: [KS], P1.hand: [4C, 5C, 3C, KC], P2.hand: [6D, 3D, 2D, KD]}
    steps:
      - move: play 4C
      - move: play 6D
      - move: play 5C
      - expect: P1.score == 2 + 3
      - move: play 3D
      - expect: P2.score == 4
      - move: play 3C
      - expect: P1.score == 5 + 2
      - move: play 2D
      - expect: P2.score == 4

  - name: After a go the other plays on, pegs 1, and does not lead
    given: {phase: pegging, dealer: P2, starter: [KS], P1.hand: [KC, 7C, 9C], P2.hand: [QD, AD, 2D, 8D]}
    steps:
      - move: play KC
      - illegal: go
      - move: play QD
      - move: play 7C
      - move: play AD
      - moves: [go]
      - move: go
      - move: play 2D
      - move: go
      - expect: P2.score == 1 and pile is empty
      - asked: P1

  - name: Thirty-one pegs 2, and nothing more for the last card
    given: {phase: pegging, dealer: P2, starter: [KS], P1.hand: [KC, 7C, 9C], P2.hand: [QD, 4D, 8D]}
    steps:
      - move: play KC
      - move: play QD
      - move: play 7C
      - move: play 4D
      - expect: P2.score == 2 and pile is empty
      - asked: P1

  - name: The dealer shows last, and so loses with the better hand
    given:
      phase: pegging
      dealer: P2
      active: P2
      starter: [5S]
      P1.played: [KC, 2D, 4H, 7S]
      P2.played: [5C, 5D, 5H]
      P2.hand: [JS]
      P1.score: 119
      P2.score: 119
    steps:
      - move: play JS
      - expect: P2.score == 120
      - winners: [P1]
