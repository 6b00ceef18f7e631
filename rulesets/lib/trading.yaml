format: 1
name: Trading
about: >
  Bargaining between two players, with counter-offers. The game has a zone `hand` for each player, and calls
  trade_with(partner), which tells whether a deal was struck. Each player changes only their own side of the deal.

options:
  most_offers: {default: 4, range: 2..20, about: "The offers in one bargain, counter-offers included."}
  most_cards: {default: 3, range: 1..20, about: The cards that one player may put up.}

zones:
  offered: {per: player, seen_by: everyone, ordered: false, about: The cards that you are ready to give.}

define:
  put_up(p): |
    move p.offered to p.hand
    p choose 1..most_cards wares from p.hand asking "Which cards do you offer?"
    move wares to p.offered
  bargain(speaker, listener, offers): |
    speaker choose one asking "{listener} offers {c for c in listener.offered}. What do you say?":
      "Accept" if offers > 1: return true
      "Make an offer" if offers < most_offers and speaker.hand + speaker.offered is not empty:
        put_up(speaker)
        return bargain(listener, speaker, offers + 1)
      "Walk away": say "{speaker} walks away"
    return false
  trade_with(partner):
    about: Put up cards. The two of you then take turns to change your own offer, until one accepts or walks away.
    do: |
      put_up(me)
      let is_deal = bargain(partner, me, 1)
      move offered to (partner.hand if is_deal else hand)
      move partner.offered to (hand if is_deal else partner.hand)
      return is_deal
