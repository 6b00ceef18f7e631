"""How big a ruleset may be. Every figure is far above real games, and `docs/limits.md` states it."""

PLAYERS = 16
CARDS = 5_000
ZONES = 1_000  # counting every player's and every pile
MOVES = 20_000  # legal at one decision
CALL_DEPTH = 200
STEPS = 50_000_000  # between two decisions; an item of a query is one step
ROUND_STEPS = 100  # what a round of a `while`, a procedure call or a phase change costs
LIST_ITEMS = 2_000_000  # in all the lists that one statement builds
LARGEST_NUMBER = 2**31 - 1
