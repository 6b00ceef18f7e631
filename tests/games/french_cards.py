"""How OpenSpiel numbers French-suited cards, and deals them."""

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def card_numbers(suits="CDHS", lowest="2"):
    names = [rank + suit for rank in RANKS[RANKS.index(lowest) :] for suit in suits]
    return {name: number for number, name in enumerate(names)}


def names(state, zone):
    return [card.name for card in state.zone(zone)]


def dealt_round(state, seats):
    """The cards in the hands of these seats, in an order that dealing round the table could have given."""
    hands = [names(state, f"P{seat + 1}.hand") for seat in seats]
    return [name for one_each in zip(*hands, strict=True) for name in one_each]
