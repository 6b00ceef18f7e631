"""The shape of what a review finds, which is also its JSON. `docs/review.md` says what each key means."""

from typing import Literal, TypedDict

from rulesrun.playtesting.figures import ActionFigures, Settings, Wins

FORMAT = 1

Outcome = Literal["won", "drawn", "lost", "unfinished"]
When = Literal["playing", "undone", "hindsight", "over"]


class Source(TypedDict):
    file: str
    game: int | None  # its number in a collection


class Sitter(TypedDict):
    player: str
    name: str
    person: bool  # chose some of the seat's moves
    bots: list[str]  # that made any of them
    rating: int | None


class Game(Source):
    began: str | None
    players: list[Sitter]
    outcome: Outcome
    winners: list[str]
    phase: str  # in which it ended, or was left
    turns: int
    moves: int
    minutes: float | None
    breaks: int
    replay: str


class Place(Source):
    player: str
    name: str
    after: int
    turn: int
    phase: str
    replay: str | None


class Seen(TypedDict):
    log: list[str]
    table: list[str]
    prompt: str


class Comment(Place):
    text: str
    when: When
    saw: Seen


class Stall(Place):
    seconds: float
    prompt: str
    move: str
    commented: bool


class Refusal(Place):
    text: str


class RuleAt(TypedDict):
    file: str
    line: int
    code: str


class Hurdle(TypedDict):
    """The refusals that one rule gave; or those in the same words, that come from no rule."""

    rule: RuleAt | None
    times: int
    games: int
    sentences: list[str]
    example: Refusal


class Range(TypedDict):
    count: int
    min: float
    median: float
    max: float


class PhaseThought(Range):
    phase: str


class SeatWins(Wins):
    players: list[str]
    wins: float


class AgainstBots(Wins):
    games: int
    wins: float
    even_share: float
    bots: list[str]


class Ratings(TypedDict):
    count: int
    mean: float | None
    counts: list[int]


class BotLength(TypedDict):
    p5: int
    median: int
    p95: int


class Bots(TypedDict):
    bots: list[str]
    games: int
    unfinished: int
    seats: list[Wins]
    turns: BotLength
    moves: BotLength
    actions: dict[str, ActionFigures]


class Findings(TypedDict):
    ruleset: str
    rules: str
    players: int
    options: Settings
    differs: list[str]
    games: list[Game]
    finished: int
    seats: list[SeatWins]
    against_bots: AgainstBots | None
    turns: Range | None
    moves: Range | None
    minutes: Range | None
    thought: Range | None
    phases: list[PhaseThought]
    stalls: list[Stall]
    refusals: list[Hurdle]
    ratings: Ratings
    actions: dict[str, ActionFigures]
    bots: Bots | None
    bots_failed: str | None
    comments: list[Comment]


class Version(Findings):
    answers: dict[str, str]


class Skipped(Source):
    message: str


class Repeat(Source):
    same_as: Source


class Review(TypedDict):
    format: int
    games: int
    versions: list[Version]
    skipped: list[Skipped]
    repeats: list[Repeat]
