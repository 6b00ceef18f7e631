"""The numbers that the kernel, the compiler and the engine agree on."""

from rulesrun.language.model import types

NONE = types.NONE
SET_BITS = 62  # the most members of a set that is one number, which then never overflows

# Position.asking
ASK_NOBODY = 0  # the game is running
ASK_PHASE = 1
ASK_SEALED = 2
ASK_CHOICE = 3
ASK_OFFER = 4
GAME_OVER = 5
GAME_STUCK = 6

# Position.stage: what happens when no effect is left to run
STAGE_ENTER = 0
STAGE_ENTERED = 1
STAGE_ACTED = 2
STAGE_INTERRUPTED = 3
STAGE_INTERRUPTS = 4
STAGE_DECIDE = 5

ANYTIME = 0  # the first window

# ListedMove.action, where it is not one of the ruleset's
MOVE_PASS = -1
MOVE_CHOOSE = -2

# Position.outcome
WON = 0
DRAWN = 1
LOST = 2

# Faults. Work.fault holds one of these, plus FAULTS times the site.
FAULT_NONE_USED = 1
FAULT_INDEX = 2
FAULT_ZERO = 3
FAULT_OVERFLOW = 4
FAULT_RUNAWAY = 5
FAULT_TOO_DEEP = 6
FAULT_TOO_MANY_MOVES = 7
FAULT_LISTS_FULL = 8
FAULT_KEPT_FULL = 9
FAULT_REFILL_PAUSES = 10
FAULT_BAD_TAPE = 11
FAULT_TAPE_ENDED = 12
FAULT_TOO_MANY_LOTS = 13
FAULT_TOO_MANY_WAITING = 14
FAULT_OUT_OF_RANGE = 15
FAULT_NO_SUCH_PLACE = 16
FAULT_STOPPED = 17  # as `Log.stop` asked. It is no fault of the rules
FAULTS = 32

# Tape.mode
TAPE_OFF = 0
TAPE_RECORDING = 1
TAPE_PLAYING = 2

# Event.kind. The first four are followed by their values, each a NUMBER, a CARD or a LIST of more.
EVENT_ACTED = 0
EVENT_CHOSE = 1
EVENT_SAID = 2
EVENT_PASSED = 3
EVENT_NUMBER = 4
EVENT_CARD = 5
EVENT_LIST = 6
EVENT_MOVED = 7
EVENT_SHOWN = 8
EVENT_FLIPPED = 9
EVENT_TOLD = 10
EVENT_SHUFFLED = 11
EVENT_PHASE = 12
EVENT_TURN = 13
EVENT_OUT = 14
EVENT_REVERSED = 15
EVENT_WINDOW = 16
EVENT_TELLING = 17  # followed by the values in its question
EVENT_TURNED = 18  # a piece shows another side
EVENT_DISCLOSED = 19
EVENT_ASKING = 20  # followed by the values in the words of a `choose`. No log shows it
EVENT_PAUSED = 21  # followed by the values in its title

# Where in its new zone a card goes, if not at a place counted from the bottom
ON_TOP = -1
SLIPPED = -2  # in the log only, where a card that is put at place N has SLIPPED - N

# What `explain` found. A choice or condition adds its number times REASONS.
REASON_NONE = 0
REASON_CARRIER = 1
REASON_CHOICE = 2
REASON_CONDITION = 3
REASONS = 4

BOT_RANDOM = 0
BOT_GREEDY = 1
BOT_SEARCH = 2
BOT_LEARNED = 3
BOT_KINDS = 8  # a bot that follows strategy S is its own kind, plus this times S + 1

# What a learned bot leans towards, where it is not one action or one face
ANY_ACTION = -3
ANY_FACE = -1
ALL_BUT_FACE = -2  # less the face

GIFT_CELLS = 1 << 17  # gifts that a machine holds
# Gift.kind, where 0 gives nothing
GIFT_STACKED = 1  # before the game, the card at place `when` of the zone gets the face
GIFT_COPY = 2  # from turn `when`, a card with the face goes from the market to the zone
GIFT_SWAPPED = 3  # the card that the seat takes from the market the `when`th time gets the face
