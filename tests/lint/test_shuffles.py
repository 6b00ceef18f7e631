import pytest

from lint.linting import check

STACKED = "# <- never-shuffled"
DEAL = "deal 7 from deck to each hand"


@pytest.mark.parametrize(
    ("deck", "lines"),
    [
        ("seen_by: nobody", [f"{DEAL} {STACKED}", "deal 1 from deck to pile"]),
        ("seen_by: nobody, when_empty: shuffle deck", [f"{DEAL} {STACKED}"]),
        ("seen_by: nobody, ordered: false", [DEAL]),
        ("seen_by: everyone", [DEAL]),
        ("seen_by: nobody", ["move deck to pile", "shuffle pile", "move pile to deck", DEAL]),
        ("seen_by: nobody", ["for p in players: move random(deck) to p.hand"]),
    ],
)
def test_only_a_deck_that_starts_stacked_is_reported(deck, lines):
    body = "\n              ".join(lines)
    check(
        f"""
        zones:
          deck: {{{deck}}}
          pile: {{seen_by: everyone}}
          hand: {{per: player, seen_by: owner}}
        phases:
          setup:
            do: |
              {body}
            next: play
          play:
            actions:
              shed: {{choose: {{card: hand}}, do: move card to pile}}
        """
    )
