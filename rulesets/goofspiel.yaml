format: 1
name: Goofspiel
about: Bid one of your cards, in secret, for each prize. The higher bid takes it, and the most points win.
players: 2

assumptions:
  - Prizes come in random order. A tied prize is lost.
  - Unless the bids are open, which is an option, the players are told who took each prize but never what the other bid.
  - The last cards are bid without asking, since there is no choice.
  - A win is worth 1 and a loss -1, whatever the margin.

options:
  length: {default: 4, range: 2..13, about: How many prizes there are. The full game has 13.}
  open_bids: {default: false, about: Bids are shown once both are made.}

attributes:
  worth: 1..13

cards:
  - {name: "Prize{worth}", worth: 1..length}
  - {name: "{worth}", worth: 1..length, in: hand}

zones:
  prizes: {seen_by: nobody, about: The prizes still to come.}
  offered: {seen_by: everyone, about: The prize being bid for.}
  lost: {seen_by: everyone, about: Prizes for which the bids were equal.}
  hand: {per: player, seen_by: owner, ordered: false}
  bids: {per: player, seen_by: owner, about: Spent cards. The latest bid is on top.}
  won: {per: player, seen_by: everyone, about: The prizes that you have taken.}

define:
  points(p): sum(c.worth for c in p.won)
  bid_of(p): p.bids.top.worth
  award_prize(): |
    if open_bids:
      reveal P1.bids.top + P2.bids.top
    if bid_of(P1) == bid_of(P2):
      say "The bids are equal"
      move offered to lost
    else:
      let bidder = max(p for p in players by bid_of(p))
      say "{bidder} takes {offered.top}"  # lint: allow hidden-information
      move offered to bidder.won
    deal 1 from prizes to offered

show:
  points: {per: player, is: points(me), about: What your prizes are worth.}

phases:
  setup:
    do: |
      shuffle prizes
      deal 1 from prizes to offered
    next: bidding

  bidding:
    about: Bid one of your cards for the prize.
    together: players
    actions:
      bid:
        about: The card is spent, whether or not it wins.
        choose:
          card: hand
        do: move card to bids
    next: award

  award:
    about: The higher bid takes the prize. If the bids are equal, nobody does. Then the next prize is turned up.
    do: |
      award_prize()
      if prizes is empty:
        for p in players:
          move p.hand to p.bids
        award_prize()
    next: bidding

win:
  - about: When the last prize has gone, add up those that you took. The higher total wins.
    when: offered is empty
    highest: points(me)

payoff: 0 if winners.size == 2 else 1 if me in winners else -1

# A card in hand is worth about half a prize of its size.
goal: 2 * (points(me) - points(me.next)) + sum(c.worth for c in hand)

invariants:
  - offered.size == 1
  - hand.size == prizes.size + 1

examples:
  - name: The higher bid takes the prize, and a tied prize is lost
    given: {phase: bidding, offered: [Prize4], prizes: [Prize1, Prize2, Prize3]}
    steps:
      - move: bid 2
      - move: bid 3
      - expect: points(P2) == 4
      - illegal: bid 2
      - move: bid 4
      - move: bid 4
      - expect: lost.top == "Prize3"

  - name: The last cards are bid without asking
    set: {length: 2}
    given: {phase: bidding, offered: [Prize1], prizes: [Prize2]}
    steps:
      - move: bid 1
      - move: bid 2
      - expect: points(P1) == 2 and points(P2) == 1
      - winners: [P1]
