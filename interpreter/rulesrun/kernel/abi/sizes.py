"""The sizes and tables of one game. `compiler.layout` supplies the real values in place of these."""

Numbers = tuple[int, ...]

SEATS = 2
EVERYONE = 3  # a set of seats has one bit for each
SIDES = 2  # seat s is on side s % SIDES
CARDS = 1
FACES = 1
FACE_WORDS = 1  # 32 faces to a word, in a set of faces
ZONES = 1  # zone number ZONES holds the cards that are out of the game
TALLIES = 0  # one more than the last zone that keeps a tally
PHASES = 1
ACTIONS = 1  # routine a is the effect of action a
PICKS = 1  # the most in one move
SLOTS = 1  # the most locals in one frame
KEPT_CELLS = 1
FRAMES = 1
VARIABLES = 1
CARD_VALUES = 0  # per-card variables
FIRINGS = 1  # triggers and modifiers
WINS = 1
RECORDS = 1

# What the ruleset can do at all. Code for the rest is never translated.
ELIMINATES = False
REVERSES = False
TELLS = False
HAS_TWINS = False  # some face is on several cards
PICKS_LISTS = False  # some action does
HAS_GOAL = False
HAS_PAYOFF = False
HAS_INTERRUPTS = False
HAS_SEALED = False
HAS_REFILLS = False
HEARS_CARDS = False
HAS_SIDES = False
HAS_SECRETS = False  # variables
HAS_ROLES = False
HAS_STRATEGIES = False
REMEMBERS = False  # a trigger asks what a variable of an entering card `was`
LISTENS = False  # the build that writes events, which only a `State` has use for
OFFERS_TO_ALL = False  # `offer` asks players who are out, as it did in saved games of revision 1
UNDECIDED = False  # the build that leaves shuffled cards open until one is read

# By zone
WATCHERS: Numbers = (0,)
TOP_WATCHERS: Numbers = (0,)
OWNERS: Numbers = (0,)  # NONE for a shared zone
ORDERED: Numbers = (0,)
TALLIED: Numbers = (0,)
REFILLS: Numbers = (0,)  # the routine of `when_empty`, or -1
HEARD_ENTERING: Numbers = (0,)
HEARD_LEAVING: Numbers = (0,)
TOP_ZONES: Numbers = ()  # those with `top_seen_by`

GRID_ROWS: Numbers = (0,)  # from 1, or NONE off a grid
GRID_COLUMNS: Numbers = (0,)
GRID_HEIGHTS: Numbers = (0,)
GRID_WIDTHS: Numbers = (0,)

# By face. A plain card is a piece with one side.
TITLES: Numbers = (0,)  # the first face with the same printed name
SIDE_STARTS: Numbers = (0,)  # where in SIDE_FACES its piece's sides are
SIDE_COUNTS: Numbers = (0,)
NEXT_SIDES: Numbers = (0,)
SIDE_FACES: Numbers = (0,)

# By phase
PHASE_ROUTINES: Numbers = (0,)  # or -1
PHASE_ASKS: Numbers = (0,)  # ASK_NOBODY, ASK_PHASE or ASK_SEALED
INTERRUPTIBLE: Numbers = (0,)

# By routine
FIRST_BLOCKS: Numbers = (0,)
SLOT_SHAPES: Numbers = (0,)  # the shapes of its SLOTS slots

# By action
PICK_COUNTS: Numbers = (0,)  # `this` is the first pick of a card's action
CARRIED: Numbers = (0,)
NAMESAKES: Numbers = (0,)  # the first action with the same key
SHOWN_SLOTS: Numbers = (0,)  # the last pick that is one value and no card, which everyone hears; or -1

TURN_RESETS: Numbers = ()  # variables
VARIABLE_STARTS: Numbers = (0,)
VARIABLE_WATCHERS: Numbers = (0,)
SECRETS: Numbers = ()  # the variables that not everyone sees
SECRET_STARTS: Numbers = ()  # for each, where in SECRET_VALUES the values that it may take are
SECRET_COUNTS: Numbers = ()
SECRET_VALUES: Numbers = ()
STRATEGY_LINES: Numbers = (0,)  # where each strategy's lines start. Its first stands for all of `avoid`
CARD_TURN_RESETS: Numbers = ()
CARD_VALUE_STARTS: Numbers = ()
