format: 1
name: Liar's dice
about: Everyone rolls in secret. Bid higher on how many dice show a number, or call the last bid a lie.
players: 2..5

assumptions:
  - The highest number is wild, and counts as any other.
  - A bid is higher if it names more dice, or as many of a higher number.
  - Whoever was wrong loses a die and opens the next round. The last player with dice wins.

options:
  dice: {default: 3, range: 1..5, about: The dice that each player starts with.}
  faces: {default: 6, range: 2..6, about: The sides of a die.}
  match: {default: true, about: "Play on until one player has dice. Otherwise the first call decides."}

attributes:
  pips: 1..6

cards:
  - {name: Die, sides: {pips: 1..faces}, copies: dice, in: cup}

zones:
  cup: {per: player, seen_by: owner, ordered: false, about: "Your dice, which only you may look at."}
  lost: {seen_by: everyone, ordered: false, about: Dice that are out of the game.}

variables:
  bid_dice: {start: 0, shown: nobody, about: How many dice the last bid named.}
  bid_pips: {start: 0, shown: nobody, about: The number that it said they show.}
  bidder: {type: player, about: Who made the last bid.}
  proved_right: {type: player, shown: nobody}

define:
  all_dice: d for p in players for d in p.cup
  matching: count(d.pips in [bid_pips, faces] for d in all_dice)

show:
  dice bid: {is: bid_dice, when: bidder is not none, about: How many dice the last bid named.}
  showing: {is: bid_pips, when: bidder is not none, about: The number that it said they show.}
  dice in play: sum(p.cup.size for p in players)

phases:
  rolling:
    about: Everyone rolls their dice in secret.
    do: |
      roll all_dice
      bid_dice = 0
      bid_pips = 0
      bidder = none
    next: bidding

  bidding:
    about: Raise the bid, or call it a lie. The highest number on a die is wild.
    actions:
      bid:
        about: >
          Bid how many of all the dice, at least, show a number. Each bid must name more dice than the last, or as many
          of a higher number.
        label:
          - {if: many == 1, say: "Bid that one die shows a {number}"}
          - Bid that {many} dice show a {number}
        choose:
          many:
            from: 1..sum(p.cup.size for p in players)
            why_not: There are only {sum(p.cup.size for p in players)} dice in play.
          number: 1..faces
        when:
          is: "[many, number] > [bid_dice, bid_pips]"
          why_not: You must bid more than {bid_dice} dice, or as many of a number above {bid_pips}.
        do: |
          bid_dice = many
          bid_pips = number
          bidder = me
          pass turn
      liar:
        about: Lift the cups, and count the dice that show the number bid or are wild. Whoever is wrong loses a die.
        label: Call it a lie
        when: {is: bidder is not none, why_not: Nobody has bid yet.}
        do: |
          reveal all_dice
          say "The bid was {bid_dice}, and the cups hold {matching}"
          pause "The bid was {bid_dice}, and the cups hold {matching}"
          let loser = me if matching >= bid_dice else bidder
          proved_right = bidder if loser == me else me
          move first(loser.cup) to lost
          if loser.cup is empty:
            eliminate loser
          pass turn to loser
          goto rolling

win:
  - about: The last player with a die wins. (With the match option off, the first call decides.)
    who: players.size == 1 if match else me == proved_right

payoff: seats - 1 if me in winners else -1

goal: cup.size

invariants:
  - lost.size + sum(p.cup.size for p in everyone) == dice * seats
  - bid_dice <= dice * seats - lost.size

examples:
  - name: A bid must be higher than the last
    steps:
      - illegal: liar
      - move: bid 2 4
      - illegal: bid 2 3
      - illegal: bid 1 6
      - move: bid 2 5
      - move: bid 3 1

  - name: Sixes are wild, and a wrong call costs a die
    set: {dice: 2}
    given: {phase: bidding, P1.cup: [Die 3, Die 6], P2.cup: [Die 3, Die 1]}
    steps:
      - move: [bid 3 3, liar]
      - expect: P1.cup.size == 2 and P2.cup.size == 1
      - asked: P2

  - name: A liar who loses their last die is out
    set: {dice: 1}
    given: {phase: bidding, P1.cup: [Die 2], P2.cup: [Die 5]}
    steps:
      - move: [bid 2 2, liar]
      - winners: [P2]
