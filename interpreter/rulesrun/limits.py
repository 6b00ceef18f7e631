"""How big a ruleset may be. Every figure is far above real games, and `docs/limits.md` states it."""

PLAYERS = 16
CARDS = 5_000
ZONES = 1_000  # counting every player's and every pile
MOVES = 20_000  # legal at one decision
CALL_DEPTH = 200
STEPS = 50_000_000  # between two decisions; an item of a query is one step
ROUND_STEPS = 100  # what a round of a `while`, a procedure call or a phase change costs
LIST_ITEMS = 2_000_000  # in all the lists that one statement builds
WAITING_TRIGGERS = 100_000  # set off, and yet to run
CARD_MOVES = 4_000_000  # between two decisions
LOTS = 1_000_000  # between two decisions; a shuffle draws one for each card
LARGEST_NUMBER = 2**31 - 1

FILE_BYTES = 1_000_000  # of a ruleset, its libraries and its card tables together
FILES = 100  # counting the ruleset, each library and each `from`
NESTING = 30  # lists and mappings inside one another
VALUES = 60_000  # keys and values in one file, counting an alias as all that it stands for
UNPACKED_BYTES = 5_000_000  # of a workbook
TABLE_ROWS = 10_000  # in all card tables together
TABLE_CELLS = 500_000  # in one table, blank ones too
CODE_NESTING = 40  # of expressions in expressions, and of blocks in blocks
CODE_WORDS = 100_000  # names, numbers and signs in all the rules, cards and examples
LINE_WORDS = 20_000  # names, numbers and signs in one expression or statement
EXPRESSIONS = 60_000  # and statements, counting a define or ability again for each different use
WIDENINGS = 30  # rounds of giving a type to what starts as `none` or `[]`. Real rules take one or two
ERRORS = 1_000  # at most, in one run
CHAIN = 300  # terms joined by `and`, `or` or `+`; branches of one `if`
LIST_NESTING = 4  # a list of lists is 2
SIDES = 1_000  # of one piece
SECRET_VALUES = 10_000  # that one secret variable may take
COUNTERS = 100  # of one variable with `for_each`
DECKS = 100
RECKONING_STEPS = 300_000  # to check one deck against the deck rules
DEFINE_USES = 5_000  # a define counts once for each set of argument types

SHORTEST_EDGE = 20  # of a card, in millimetres
LONGEST_EDGE = 200
PICTURES = 2_000  # different files, in one ruleset
PICTURE_BYTES = 30_000_000
PICTURE_PIXELS = 40_000_000
SVG_BYTES = 1_000_000
SVG_SHAPES = 100_000  # counting a `use` as all that it stands for
TEMPLATE_BYTES = 30_000
TEMPLATE_PARTS = 300  # tags and {fields} together
