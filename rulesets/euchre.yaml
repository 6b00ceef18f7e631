format: 1
name: Euchre
about: >
  Two partnerships. Name trumps and take three of the five tricks. The jack of trumps is the highest card,
  and the other jack of its colour is the second highest trump.
players: 4
teams: 2
use: [trick_taking]

assumptions:
  - The dealer must name trumps if everyone else declines twice.
  - The dealer picks up even when sitting out, and may not bury the turned card.
  - Only the maker may go alone, and says so after the dealer has buried a card.
  - The first player on the dealer's left who is not sitting out leads.

options:
  target: {default: 1, range: 1..15, about: The points that win. 1 is one deal; a match is 10.}

attributes:
  rank: [9, 10, J, Q, K, A]
  suit: [C, D, H, S]

cards:
  - {name: "{rank}{suit}", rank: all, suit: all}

zones:
  deck: {seen_by: nobody}
  upcard: {seen_by: everyone, about: "The card turned up after the deal, which proposes trumps."}
  gone: {seen_by: everyone, about: The tricks already played.}

variables:
  points: {per: team, start: 0, about: Your side's score.}
  tricks: {per: team, start: 0, about: The tricks that your side has taken in this deal.}
  trump: {type: suit, about: The suit that beats the others.}
  dealer: {start: P4, about: The deal passes to the left.}
  maker: {type: player, about: Who chose trumps. Their side must take three tricks.}
  alone: {start: false, about: The maker's partner is sitting out.}

define:
  twin(s): S if s == C else C if s == S else H if s == D else D
  bower(card): card.rank == J and (card.suit == trump or card.suit == twin(trump))
  suit_of(card): trump if bower(card) else card.suit
  is_trump(card): suit_of(card) == trump
  height(card): card.rank if not bower(card) else A + 2 if card.suit == trump else A + 1
  margin: points - first(opponents).points
  make(s): |
    trump = s
    maker = me
    say "{me} makes {trump} trumps"
  collect(taker): |
    taker.tricks += 1
    move trick to gone
  # For bots: how the deal looks once trumps are made. A trick is about 20.
  promise(card): height(card) - 4 if is_trump(card) else max(0, 3 * (card.rank - Q))
  stake: 0 if me != maker else 45 if alone else 22
  outlook: >
    20 * (tricks - first(opponents).tricks) + (30 if any(is_winning(p) for p in players - opponents) else 0)
    + sum(promise(c) for c in hand) - stake

phases:
  dealing:
    about: Player 4 deals first, and the deal passes to the left. The player after the dealer speaks first.
    do: |
      for p in players:
        move p.hand to deck
        p.tricks = 0
      trump = none
      maker = none
      alone = false
      move gone + upcard to deck
      shuffle deck
      pass turn to dealer.next
      deal 5 from deck to each hand
      deal 1 from deck to upcard
    next: ordering

  ordering:
    about: Accept the turned card's suit as trumps, or pass.
    actions:
      order:
        about: Make the turned suit trumps. The dealer takes the card.
        label: Order it up
        do: |
          make(upcard.top.suit)
          goto burying
      decline:
        about: Leave it to the next player.
        label: Pass
        do: pass turn
    next:
      - naming if active == dealer.next

  naming:
    about: Nobody wanted the turned suit. Name another as trumps, or pass.
    actions:
      name:
        about: Make any suit but the turned card's trumps.
        label: Name {chosen}
        choose:
          chosen: {from: s for s in suit if s != upcard.top.suit, why_not: That suit has been turned down.}
        do: |
          make(chosen)
          goto declaring
      decline:
        about: Leave it to the next player. The dealer may not.
        label: Pass
        when: {is: me != dealer, why_not: "You are the dealer, so you must name a suit."}
        do: pass turn

  burying:
    about: As dealer, take the turned card in place of one of yours.
    player: dealer
    actions:
      bury:
        about: Put a card away unseen, and take the turned card in its place.
        choose:
          card: hand
        do: |
          move card to deck
          move upcard to hand
    next: declaring

  declaring:
    about: You made trumps. Play with your partner, or go alone.
    player: maker
    actions:
      go_alone:
        about: Your partner sits out. All five tricks are then worth four points.
        do: |
          alone = true
          eliminate maker.next.next
      with_partner:
        about: Both of you play.
        label: Play with your partner
        do: alone = false
    next: opening

  opening:
    about: The player on the dealer's left leads.
    do: pass turn to dealer.next
    next: playing

  playing:
    about: Play a card. The highest trump takes the trick, or else the highest card of the suit led.
    actions:
      play:
        about: Follow suit if you can. Both jacks of the trump colour count as trumps.
        choose:
          card: hand
        priority:
          is: 1 if follows_suit(card) else 0
          why_not:
            - if: led == trump
              say: A trump was led, so you must play one. Both jacks of that colour are trumps.
            - "{trick.bottom} was led, and you must follow suit."
        do: play_to_trick(card)
    next:
      - scoring if hand is empty

  scoring:
    about: The makers score 1 for three or four tricks and 2 for five, or 4 alone. If they fail, the others score 2.
    do: |
      restore everyone
      if maker.tricks < 3:
        maker.next.points += 2
      elif maker.tricks < 5:
        maker.points += 1
      else:
        maker.points += 4 if alone else 2
      say "The makers took {maker.tricks}. P1 and P3 have {P1.points}, P2 and P4 have {P2.points}"
      pause "The makers took {maker.tricks} of the five tricks"
      dealer = dealer.next
    next: dealing

win:
  - about: The first side to reach the target score wins.
    who: points >= target

payoff: margin

goal: 100 * margin + (0 if trump is none else outlook)

invariants:
  - P1.tricks + P2.tricks < 5
  - players.size == (3 if alone else 4)

examples:
  - name: The dealer is stuck with naming another suit
    given: {phase: naming, active: P4, upcard: [9H]}
    steps:
      - moves: [name C, name D, name S]

  - name: The dealer buries a card, then the maker may go alone
    given: {phase: ordering, active: P3, upcard: [9H], P4.hand: [9C, AS], P2.hand: [KD]}
    steps:
      - move: order
      - asked: P4
      - moves: [bury 9C, bury AS]
      - move: bury 9C
      - expect: trump == H and "9H" in P4.hand
      - asked: P3
      - move: go_alone
      - expect: P1 not in players
      - asked: P2

  - name: The left bower is a trump, above the ace and below the right bower
    given: {phase: playing, trump: H, P1.hand: [AH, 9C], P2.hand: [JD, 9D], P3.hand: [JH, 9H], P4.hand: [AS, AC]}
    steps:
      - move: play AH
      - moves: [play JD]
      - move: play JD
      - expect: winning_card == "JD"
      - move: play JH
      - move: play AS
      - asked: P3

  - name: The left bower does not follow its printed suit
    given: {phase: playing, trump: H, P1.hand: [AD], P2.hand: [JD, 9C]}
    steps:
      - move: play AD
      - moves: [play JD, play 9C]

  - name: Five tricks alone score four
    given: {phase: playing, trump: H, maker: P1, alone: true, out: [P3], P1.tricks: 4, P1.hand: [JH], P2.hand: [9C], P4.hand: [9D]}
    steps:
      - move: play JH
      - move: play 9C
      - move: play 9D
      - expect: P3.points == 4
      - winners: [P1, P3]

  - name: Makers with two tricks give away two points, and in a match the deal moves left
    set: {target: 10}
    given:
      phase: playing
      trump: H
      maker: P2
      P1.tricks: 2
      P2.tricks: 2
      P1.hand: [JH]
      P2.hand: [9C]
      P3.hand: [9S]
      P4.hand: [9D]
    steps:
      - move: play JH
      - move: play 9C
      - move: play 9S
      - move: play 9D
      - expect: P1.points == 2 and P2.points == 0 and dealer == P1
      - asked: P2
