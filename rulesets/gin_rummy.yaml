format: 1
name: Gin rummy
about: >
  Draw and discard to form melds: three or four of a rank, or a run of three or more in a suit, aces low. The
  cards left over are deadwood, and court cards count ten. Knock with ten or less, and hope to have the least.
players: 2
use: [melds]

assumptions:
  - The players declare their own melds and lay-offs. A run of six or more is laid as two.
  - When two cards are left in the stock, the last discard may be taken only to knock. Otherwise the deal is void.
  - So that a deal must end, it is void when two players running throw back the card they took, or at the
    fiftieth card taken from the discards after the opening.
  - There is no bonus for melding all eleven cards.
  - In a match the players open in turn, and a void deal is dealt again. Its winner adds 100, and each player 25
    for each deal won. There is no bonus for a shutout. After 40 deals, the higher score wins.

options:
  match: {default: false, about: "Play deals until someone reaches the target, instead of one."}
  target: {default: 100, range: 1..500, about: The score that wins a match.}
  knock_limit: {default: 10, range: 0..10, about: The most deadwood that a player may knock with.}
  gin_bonus: {default: 25, range: 0..100, about: For knocking with no deadwood.}
  undercut_bonus: {default: 25, range: 0..100, about: For having less deadwood than the knocker.}
  ties_undercut: {default: false, about: Equal deadwood is an undercut too. Otherwise nobody scores.}
  throw_back: {default: true, about: A card taken from the discards may be discarded in the same turn.}

attributes:
  rank: [A, 2..10, J, Q, K]
  suit: [C, D, H, S]

cards:
  - {name: "{rank}{suit}", rank: all, suit: all}

zones:
  stock: {seen_by: nobody, about: The cards to draw from.}
  discard: {seen_by: everyone, about: Its top card is the upcard.}
  hand: {per: player, seen_by: owner, ordered: false}
  melds: {per: player, piles: 3, seen_by: everyone, about: Sets and runs laid down after a knock.}

variables:
  points: {per: player, start: 0, about: Your score.}
  boxes: {per: player, start: 0, shown: nobody, about: Deals won.}
  played: {start: 0, shown: nobody, about: Deals finished.}
  opener: {start: P1, shown: nobody, about: The player who did not deal.}
  knocker: {type: player, about: Who ended the deal.}
  refusals: {start: 0, shown: nobody, about: Players who passed the first upcard.}
  taken: {type: card, shown: nobody, about: The upcard taken this turn.}
  takes: {start: 0, shown: nobody, about: Upcards taken in this deal after the opening.}
  throw_backs: {start: 0, shown: nobody, about: Turns in a row in which the upcard was taken and thrown back.}

define:
  worth(card): min(card.rank, 10)
  # The first test only saves time: no discard sheds more than ten.
  can_knock(cards): pips(loose(cards)) - 10 <= knock_limit and any(knocks(cards - c) for c in cards)
  knocks(cards): deadwood(cards) <= knock_limit
  gin: knocker.hand is empty
  finished: phase == scoring and (not match or played == 40 or any(p.points >= target for p in players))
  final_score(p): p.points + (25 * p.boxes + (100 if winners == [p] else 0) if match else 0)

  take_upcard():
    about: Take the top discard into your hand.
    do: |
      taken = discard.top
      move taken to hand

  lay(cards): |
    move cards to first(pile for pile in melds if pile is empty)

  score(p, amount): |
    p.points += amount
    p.boxes += 1
    say "{p} scores {amount}"

show:
  deadwood:
    about: What your cards count that are in no meld.
    per: player
    is: pips(hand) if phase == scoring else deadwood(hand)
  knock limit: knock_limit
  deals won: {per: player, is: boxes, when: match}

phases:
  dealing:
    about: Deal the hands and the first upcard. Player 1 opens the first deal, and then you take it in turns.
    do: |
      for p in players:
        move p.hand + p.melds.cards to stock
      move discard to stock
      shuffle stock
      pass turn to opener
      deal 10 from stock to each hand
      deal 1 from stock to discard
      knocker = none
      taken = none
      refusals = 0
      takes = 0
      throw_backs = 0
    next: opening

  opening:
    about: Take the first upcard, or pass. If you both pass, the first player draws from the stock.
    actions:
      take:
        about: Take the upcard, and then discard.
        label: Take the upcard
        when: {is: refusals < 2, why_not: "You have both passed the upcard, so you must draw from the stock."}
        do: take_upcard()
      pass:
        about: Leave the upcard.
        when: {is: refusals < 2, why_not: "You have both passed the upcard, so you must draw from the stock."}
        do: |
          refusals += 1
          pass turn
      draw:
        about: Once you have both passed, draw the top card of the stock.
        when: {is: refusals == 2, why_not: "First take the upcard, or pass it."}
        do: deal 1 from stock to hand
    next:
      - shedding if hand.size == 11

  drawing:
    about: Draw from the stock, or take the upcard.
    actions:
      draw:
        about: Draw the top card of the stock.
        do: deal 1 from stock to hand
      take:
        about: Take the upcard.
        label: Take the upcard
        do: |
          take_upcard()
          takes += 1
    next:
      - scoring if takes == 50
      - shedding

  shedding:
    about: Discard a card, or knock if your deadwood is low enough.
    actions:
      discard:
        about: Put a card on the discards.
        choose:
          card: hand
        when: {is: throw_back or card != taken, why_not: You have only just taken that card.}
        do: |
          throw_backs = throw_backs + 1 if card == taken else 0
          taken = none
          move card to discard
          pass turn
      knock:
        about: >
          End the deal, if one discard would leave your deadwood within the limit. You then discard and lay down
          your melds.
        when:
          is: can_knock(hand)
          why_not: You can knock only if a discard would leave you deadwood of {knock_limit} or less.
        do: knocker = me
    next:
      - knocking if knocker is not none
      - scoring if throw_backs == 2
      - wall if stock.size == 2
      - drawing

  wall:
    about: The last two cards of the stock are never drawn. Take the upcard to knock, or pass.
    actions:
      knock:
        about: Take the upcard and knock.
        when:
          is: can_knock(hand + discard.top)
          why_not: Even with the upcard, your deadwood would be over {knock_limit}.
        do: |
          take_upcard()
          knocker = me
          goto knocking
      pass:
        about: The deal is void.
        do: goto scoring

  knocking:
    about: You have knocked. Discard a card that leaves your deadwood within the limit.
    actions:
      discard:
        about: Put a card on the discards.
        choose:
          card: hand
        when:
          is: knocks(hand - card)
          why_not: That would leave you deadwood of {deadwood(hand - card)}, and the limit is {knock_limit}.
        do: move card to discard
    next: showdown

  showdown:
    about: Lay down your melds, at least until the cards left are within the limit.
    actions:
      meld:
        about: Lay down a set or a run.
        choose:
          cards:
            from: melds_in(hand)
            why_not: A meld is three or four of a rank, or a run of three to five in a suit.
        when: {is: knocks(hand - cards), why_not: "After that meld, your deadwood would be over {knock_limit}."}
        do: lay(cards)
      done:
        about: Show the cards that are left. With none, you have gin.
        label: Show your deadwood
        when:
          is: pips(hand) <= knock_limit
          why_not: The cards in your hand count {pips(hand)}. Meld until they count {knock_limit} or less.
        do: |
          reveal hand
          pass turn
          if gin:
            say "{me} has gin"
            goto defending
          goto laying_off

  laying_off:
    about: Your opponent has knocked, without gin. Add any cards that you can to their melds.
    actions:
      lay_off:
        about: Add a card to one of the knocker's melds. One that fits both a set and a run goes on the run.
        choose:
          card: hand
        when:
          is: any(extends(card, pile) for pile in knocker.melds)
          why_not: "{card} fits none of the knocker's melds."
        do: move card to max(pile for pile in knocker.melds if extends(card, pile) by is_run(pile))
      done:
        about: Go on to your own melds.
        label: Stop laying off
        do: goto defending

  defending:
    about: Lay down your own melds, so that they do not count against you.
    actions:
      meld:
        about: Lay down a set or a run.
        choose:
          cards:
            from: melds_in(hand)
            why_not: A meld is three or four of a rank, or a run of three to five in a suit.
        do: lay(cards)
      done:
        about: Show the cards that are left, and score the deal.
        label: Show your deadwood
        do: goto scoring

  scoring:
    about: >
      The knocker scores the difference in deadwood, with a bonus for gin. If the other player has less, they score
      the difference instead, with a bonus for the undercut.
    do: |
      played += 1
      if knocker is none:
        say "The deal is void"
      else:
        let defender = knocker.next
        reveal knocker.hand + defender.hand
        let margin = pips(defender.hand) - pips(knocker.hand)
        record knocked_with = pips(knocker.hand)
        if gin:
          score(knocker, margin + gin_bonus)
        elif margin > 0:
          score(knocker, margin)
        elif margin < 0 or ties_undercut:
          say "{defender} undercuts"
          score(defender, undercut_bonus - margin)
        pause "The deal is scored"
        opener = opener.next
    next: dealing

win:
  - about: Equal scores are a draw.
    when: finished and P1.points == P2.points
  - about: The higher score wins, after one deal or, in a match, once someone has reached the target.
    when: finished
    highest: points

payoff: final_score(me) - final_score(me.next)

# Less deadwood, a knock, and cards laid down are all progress.
goal: 4 * (points - me.next.points) - 2 * deadwood(hand) - hand.size + (50 if knocker == me else 0)

invariants:
  - knocker is not none or hand.size == (11 if phase == shedding and me == active else 10)
  - stock.size >= 2

examples:
  - name: When both pass the first upcard, the opener must draw
    steps:
      - moves: [take, pass]
      - move: pass
      - asked: P2
      - move: pass
      - asked: P1
      - moves: [draw]

  - name: A card cannot be in a set and a run at once
    given: {phase: shedding, P1.hand: [7C, 7D, 7H, 8H, 9H, 2S, 3S, 4S, AC, AD, KD]}
    steps:
      - expect: deadwood(hand) == 26
      - illegal: knock

  - name: The knocker's discard and melds must keep within the limit, and lay-offs may undercut
    given:
      phase: shedding
      P1.hand: [6S, 7S, 8S, 6C, 7C, 8C, 8D, 2H, 3H, 4H, KD]
      P2.hand: [9S, 10S, AH, JC, JD, JH, QC, QD, QH, 3D]
    steps:
      - move: knock
      - moves: [discard 8D, discard KD]
      - move: discard KD
      - illegal: meld 8C+8D+8S
      - illegal: done
      - move: meld 6S+7S+8S
      - move: meld 6C+7C+8C
      - move: meld 2H+3H+4H
      - move: done
      - moves: [lay_off AH, lay_off 9S, done]
      - move: lay_off 9S
      - move: lay_off 10S
      - move: lay_off AH
      - move: done
      - move: meld JC+JD+JH
      - move: meld QC+QD+QH
      - move: done
      - expect: P2.points == 25 + 8 - 3
      - winners: [P2]

  - name: Nothing is laid off on gin
    given:
      phase: showdown
      knocker: P1
      P1.hand: [2H, 3H, 4H]
      P2.hand: [5H, KC]
    steps:
      - move: meld 2H+3H+4H
      - move: done
      - moves: [done]
      - move: done
      - expect: P1.points == 25 + 15

  - name: Equal deadwood scores nothing
    given: {phase: defending, knocker: P1, active: P2, P1.hand: [5C], P2.hand: [5D]}
    steps:
      - move: done
      - winners: []

  - name: Equal deadwood may count as an undercut
    set: {ties_undercut: true}
    given: {phase: defending, knocker: P1, active: P2, P1.hand: [5C], P2.hand: [5D]}
    steps:
      - move: done
      - expect: P2.points == 25

  - name: The last discard may be taken only to knock
    given:
      phase: shedding
      stock: [KC, KD]
      P1.hand: [5H, QS]
      P2.hand: [3H, 4H, 9C, 9D]
    steps:
      - move: discard 5H
      - moves: [knock, pass]
      - move: pass
      - winners: []

  - name: Throwing back the upcard may be forbidden
    set: {throw_back: false}
    given: {phase: drawing, discard: [KC], P1.hand: [QH, JS]}
    steps:
      - move: take
      - moves: [discard QH, discard JS]

  - name: A match goes on below the target, and the other player opens
    set: {match: true}
    given: {phase: defending, knocker: P1, active: P2, P1.hand: [5C], P2.hand: [KD], P1.points: 94}
    steps:
      - move: done
      - expect: P1.points == 99 and phase == opening
      - asked: P2
