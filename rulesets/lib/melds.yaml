format: 1
name: Melds
about: >
  Sets and runs for rummy games, over cards with a `rank` and a `suit`. The ruleset supplies `worth(card)`.
  A run of six or more is two shorter ones, so no meld here is longer than five.

define:
  pips(cards): sum(worth(c) for c in cards)
  sets_in(cards): groups(cards, rank, 3..4)
  runs_in(cards): run for s in suit for run in runs((c for c in cards if c.suit == s), rank, 3..5)
  melds_in(cards): sets_in(cards) + runs_in(cards)

  # The cards that are in no meld, however the rest are arranged.
  loose(cards): cards - (c for meld in melds_in(cards) for c in meld)

  # The least that the cards left over can count, when no card is in two melds.
  deadwood(cards):
    about: What the cards count that are left over, once the best melds are made.
    is: pips(cards) - most_melded(melds_in(cards))
  most_melded(choices): |
    if choices is empty:
      return 0
    let meld = choices[1]
    let apart = other for other in choices if not any(c in meld for c in other)
    return max(pips(meld) + most_melded(apart), most_melded(choices - [meld]))

  is_set(meld): meld.size >= 3 and meld[1].rank == meld[2].rank
  is_run(meld): meld.size >= 3 and meld[1].rank != meld[2].rank
  extends(card, meld): |
    if is_run(meld):
      return card.suit == meld[1].suit and any(abs(c.rank - card.rank) == 1 for c in meld)
    return is_set(meld) and card.rank == meld[1].rank
