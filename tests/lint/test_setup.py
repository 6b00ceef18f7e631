import pytest

from lint.linting import check, found_in


def setup(*lines):
    body = "".join(f"      {line}\n" for line in ("shuffle deck", *lines))
    play = "  play:\n    actions:\n      shed: {choose: {card: hand}, do: move card to pile}\n"
    return f"phases:\n  setup:\n    do: |\n{body}    next: play\n{play}"


SHORT = "# <- not-enough-cards"


def test_message_names_the_game_that_is_short():
    fragment = setup(f"deal 15 from deck to each hand {SHORT}")
    check(fragment, "deals 60 cards, but 'deck' has only 52 (with --players 4)")
    assert found_in(fragment, 3) == []


def test_short_at_the_end_of_a_range():
    options = "options: {size: {default: 5, range: 1..14}}\n"
    check(options + setup(f"deal size from deck to each hand {SHORT}"), "--players 4 --set size=14")


@pytest.mark.parametrize(
    "lines",
    [
        ["deal 13 from deck to each hand", f"deal 1 from deck to pile {SHORT}"],
        ["for p in players:", f"  deal 14 from deck to p.hand {SHORT}"],
        ["let n = 10 if seats < 4 else 14", f"deal n from deck to each hand {SHORT}"],
        ["if seats > 3:", "  deal 40 from deck to pile", f"deal 5 from deck to each hand {SHORT}"],
        ["deal 3 from deck to pile", f"deal 2 from pile to each hand {SHORT}"],
        ["deal 13 from deck to each hand"],
        ["deal 52 from deck to each hand"],
        ["deal 1 from deck to pile", "deal 52 from deck to each hand"],
        ["deal deck.size from deck to each hand"],
        ["deal 40 from deck to pile", "move pile to deck", "deal 13 from deck to each hand"],
        ["move (c for c in deck if c.rank > 5) to pile", "deal 9 from pile to each hand"],
        [
            "deal 50 from deck to pile",
            "if random(1..2) > 0:",
            "  move pile to deck",
            "deal 5 from deck to each hand",
        ],
    ],
)
def test_counts_are_followed(lines):
    check(setup(*lines))


def test_procedure_is_followed():
    check(f"define:\n  give(n): deal n from deck to each hand {SHORT}\n" + setup("give(20)"))


def test_zone_that_refills_is_not_short():
    zones = "zones:\n  deck: {seen_by: nobody, when_empty: move pile to deck}\n  pile: {seen_by: everyone}\n"
    zones += "  hand: {per: player, seen_by: owner}\n"
    check(zones + setup("deal 50 from deck to pile", "deal 5 from deck to each hand"))
