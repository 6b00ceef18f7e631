format: 1
name: Trick taking
about: >
  Playing to a trick and finding who takes it, for cards with a rank and a suit. The game defines
  collect(taker), which clears a finished trick away. A game with trumps also defines is_trump(card),
  and one whose cards change suit or order, suit_of(card) or height(card).

zones:
  trick: {seen_by: everyone, about: "The cards played to this trick, the lead first."}
  hand: {per: player, seen_by: owner, ordered: false, about: The cards that you have yet to play.}

variables:
  played_by: {per: card, type: player, about: Who played the card.}

define:
  is_trump(card): false
  suit_of(card): card.suit
  height(card): card.rank
  led: suit_of(trick.bottom)
  follows_suit(card): trick is not empty and suit_of(card) == led
  strength(card): height(card) + (2000 if is_trump(card) else 1000 if suit_of(card) == led else 0)
  winning_card: max(c for c in trick by strength(c))
  is_winning(p): trick is not empty and winning_card.played_by == p
  play_to_trick(card):
    about: Add the card to the trick. If everyone has now played, its winner takes it and leads next.
    do: |
      if trick is not empty and suit_of(card) != led:
        tell follows_suit(c) for c in hand
      move card to trick
      card.played_by = me
      if trick.size < players.size:
        pass turn
      else:
        award_trick(winning_card)
  award_trick(best): |
    let taker = best.played_by
    say "{taker} takes the trick with {best}"
    pause "{taker} takes the trick"
    collect(taker)
    pass turn to taker
