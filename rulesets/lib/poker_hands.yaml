format: 1
name: Poker hands
about: >
  `hand_value(cards)` is the best poker hand among up to seven cards of the standard deck, as a list that is
  higher for a better hand: first its kind, then the ranks that break ties. Suits never break a tie.

define:
  high_card: 0
  one_pair: 1
  two_pair: 2
  three_of_a_kind: 3
  straight: 4
  flush: 5
  full_house: 6
  four_of_a_kind: 7
  straight_flush: 8

  # Every list of ranks here runs from the highest down.
  ranks_of(cards): c.rank for c in cards by -c.rank
  held(times, ranks): distinct(r for r in ranks if count(s for s in ranks if s == r) >= times)
  kickers(number, ranks, used): |
    let rest = r for r in ranks if r not in used
    return rest[place] for place in 1..min(number, rest.size)

  # The top of the best straight, or 0. An ace also counts as 1.
  straight_to(ranks): |
    let steps = distinct(ranks) + ([1] if A in ranks else [])
    for place in 1..steps.size - 4:
      if steps[place] - steps[place + 4] == 4:
        return steps[place]
    return 0

  hand_value(cards): |
    let ranks = ranks_of(cards)
    let suited = ranks_of(c for c in cards if count(d for d in cards if d.suit == c.suit) >= 5)
    let fours = held(4, ranks)
    let threes = held(3, ranks)
    let pairs = held(2, ranks)
    if straight_to(suited) > 0:
      return [straight_flush, straight_to(suited)]
    if fours is not empty:
      return [four_of_a_kind] + fours + kickers(1, ranks, fours)
    if threes is not empty and pairs.size > 1:
      return [full_house, threes[1]] + kickers(1, pairs, [threes[1]])
    if suited is not empty:
      return [flush] + kickers(5, suited, [])
    if straight_to(ranks) > 0:
      return [straight, straight_to(ranks)]
    if threes is not empty:
      return [three_of_a_kind] + threes + kickers(2, ranks, threes)
    if pairs.size > 1:
      return [two_pair, pairs[1], pairs[2]] + kickers(1, ranks, [pairs[1], pairs[2]])
    if pairs is not empty:
      return [one_pair] + pairs + kickers(3, ranks, pairs)
    return [high_card] + kickers(5, ranks, [])

  name_hand(p, cards): |
    let kind = hand_value(cards)[1]
    if kind == straight_flush:
      say "{p} has a straight flush"
    elif kind == four_of_a_kind:
      say "{p} has four of a kind"
    elif kind == full_house:
      say "{p} has a full house"
    elif kind == flush:
      say "{p} has a flush"
    elif kind == straight:
      say "{p} has a straight"
    elif kind == three_of_a_kind:
      say "{p} has three of a kind"
    elif kind == two_pair:
      say "{p} has two pair"
    elif kind == one_pair:
      say "{p} has a pair"
    else:
      say "{p} has only a high card"
