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

FILE_BYTES = 1_000_000  # of a ruleset, a library or a card table
FILES = 100  # that one ruleset brings in, itself included
TOTAL_BYTES = 4_000_000  # of those files together
NESTING = 30  # lists and mappings inside one another
VALUES = 100_000  # keys and values in one file, counting an alias as all that it stands for
UNPACKED_BYTES = 10_000_000  # of a workbook
TABLE_ROWS = 10_000
TABLE_COLUMNS = 200
