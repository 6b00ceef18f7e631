"""The bots that play any ruleset."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar
from weakref import WeakKeyDictionary

from rulesrun.diagnostics import IllegalMove, RulesetError, UsageError, did_you_mean
from rulesrun.engine.game import Game, compiled_of
from rulesrun.engine.learning.packed import PackedPolicy, brought
from rulesrun.engine.pieces import Move
from rulesrun.engine.runtime import builds
from rulesrun.engine.runtime.builds import Build
from rulesrun.engine.runtime.compiled import Compiled, seed_words
from rulesrun.engine.runtime.faults import fault_of
from rulesrun.engine.runtime.machine import Machine
from rulesrun.engine.runtime.records import BotMachine, PlaytestMachine, PolicyMachine, memory_of
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.state import State, snapshot_of
from rulesrun.kernel.abi import codes
from rulesrun.progress import Progress
from rulesrun.text import listed

if TYPE_CHECKING:
    from rulesrun.engine.learning.policy import Policy

FIRMLY = 30.0  # a leaning that outweighs any score
_MOST_SIMULATIONS = 100_000_000


@dataclass(frozen=True)
class BotKind:
    """A built-in bot with its settings. Each subclass has a case in `kernel/bots/decide.py`."""

    name: ClassVar[str]
    code: ClassVar[int]  # by which the kernel knows it
    playtest: ClassVar[Build[PlaytestMachine]] = builds.PLAYTEST_BOTS  # the smallest build that can play it

    thinks_in: ClassVar[Build[BotMachine]] = builds.BOT

    strategy: str = field(default="", kw_only=True)  # the ruleset's, which narrows its moves

    @classmethod
    def parse(cls, text: str, argument: str) -> BotKind:
        """The bot that `text` names, where `argument` is what follows its colon."""
        raise UsageError(
            f"only search and learned take something after a colon: write '{cls.name}', not '{text}'"
        )

    @property
    def goes_by_name(self) -> bool:
        """Whether its name, given to `--bots`, makes the same bot."""
        return True

    def ready(self, compiled: Compiled, jobs: int | None = None, progress: Progress | None = None) -> BotKind:
        """The same bot, once it has done whatever it must before it can play this game."""
        return self

    def sit(self, machine: Machine, compiled: Compiled, place: int) -> int:
        """Sets up a ready bot in a machine. Gives the number that the kernel passes it at each decision."""
        return 0

    def code_in(self, compiled: Compiled) -> int:
        """Its kind and its strategy, as the kernel takes them."""
        names = ["", *(each.name for each in compiled.rules.strategies)]
        if self.strategy not in names:
            raise UsageError(f"this game has no strategy '{self.strategy}'")
        return self.code + codes.BOT_KINDS * names.index(self.strategy)

    @property
    def label(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.strategy or self.label


class RandomBot(BotKind):
    name = "random"
    code = codes.BOT_RANDOM
    playtest = builds.PLAYTEST_RANDOM


class GreedyBot(BotKind):
    name = "greedy"
    code = codes.BOT_GREEDY


@dataclass(frozen=True)
class SearchBot(BotKind):
    name = "search"
    code = codes.BOT_SEARCH
    simulations: int = 500

    @classmethod
    def parse(cls, text: str, argument: str) -> BotKind:
        if not re.fullmatch("[0-9]{1,9}", argument) or not 1 <= int(argument) <= _MOST_SIMULATIONS:
            raise UsageError(f"'{text}' needs a number of simulations from 1 to {_MOST_SIMULATIONS:,}")
        return cls(int(argument))

    def sit(self, machine: Machine, compiled: Compiled, place: int) -> int:
        return self.simulations

    @property
    def label(self) -> str:
        return f"search:{self.simulations}"


@dataclass(frozen=True)
class Leaning:
    """A fixed liking, or with a negative `amount` a dislike, for an action or for a card."""

    amount: float
    action: int = codes.ANY_ACTION  # the first of its namesakes, or MOVE_PASS
    face: int = codes.ANY_FACE

    @staticmethod
    def against_all_but(face: int, action: int) -> Leaning:
        return Leaning(-FIRMLY, action, codes.ALL_BUT_FACE - face)


@dataclass(frozen=True)
class LearnedBot(BotKind):
    name = "learned"
    code = codes.BOT_LEARNED
    playtest = builds.PLAYTEST_LEARNED
    thinks_in = builds.LEARNED_BOT
    path: str = ""  # of the policy's file, if it was named
    policy: Policy | None = None
    leaning: Leaning | None = None
    is_warm: bool = False  # its training was not the usual one for this game
    variant: str = ""  # says how it differs from the bot that its name gives

    @classmethod
    def parse(cls, text: str, argument: str) -> BotKind:
        if not argument:
            raise UsageError(f"'{text}' needs a file from `rulesrun learn --output`, or no colon")
        return cls(argument)

    @property
    def goes_by_name(self) -> bool:
        return not (self.variant or self.is_warm)

    def ready(self, compiled: Compiled, jobs: int | None = None, progress: Progress | None = None) -> BotKind:
        if self.policy:
            return self
        if compiled in brought and not self.path:
            return _PackedBot(brought[compiled], strategy=self.strategy)
        from rulesrun.engine.learning import policies

        if self.path:
            return replace(self, policy=policies.from_file(self.path, compiled))
        return replace(self, policy=policies.learned(compiled, jobs=jobs, progress=progress))

    def sit(self, machine: Machine, compiled: Compiled, place: int) -> int:
        from rulesrun.engine.learning.seating import seat_policy

        assert self.policy is not None and isinstance(machine, PolicyMachine)
        style = seat_policy(machine, compiled, place, self.policy)
        if leaning := self.leaning:
            style.action, style.face, style.leaning = leaning.action, leaning.face, leaning.amount
        return place

    @property
    def label(self) -> str:
        return f"learned:{self.path}" if self.path else self.name + self.variant


@dataclass(frozen=True)
class _PackedBot(BotKind):
    """The learned bot at the table of an exported game."""

    name, code, thinks_in = LearnedBot.name, LearnedBot.code, LearnedBot.thinks_in
    policy: PackedPolicy

    def sit(self, machine: Machine, compiled: Compiled, place: int) -> int:
        assert isinstance(machine, PolicyMachine)
        self.policy.seat(machine)
        return 0


_KINDS: dict[str, type[BotKind]] = {kind.name: kind for kind in (RandomBot, GreedyBot, SearchBot, LearnedBot)}


def parse_bot(text: str, compiled: Compiled | None = None) -> BotKind:
    """Given a game, the name may also be that of one of its strategies."""
    strategies = {each.name: each for each in compiled.rules.strategies} if compiled else {}
    if strategy := strategies.get(text.strip()):
        return replace(parse_bot(strategy.bot), strategy=strategy.name)
    name, colon, argument = text.strip().partition(":")
    if name not in _KINDS:
        known = listed([*_KINDS, "search:N", "learned:FILE", *strategies])
        hint = did_you_mean(name, [*_KINDS, *strategies]) or f"the bots are {known}"
        raise UsageError(f"no bot is called '{text}'; {hint}")
    return _KINDS[name].parse(text, argument) if colon else _KINDS[name]()


def playtest_build(bots: Sequence[BotKind]) -> Build[PlaytestMachine]:
    """The smallest build in which all of these bots can play."""
    by_size = [builds.PLAYTEST_RANDOM, builds.PLAYTEST_BOTS, builds.PLAYTEST_LEARNED]
    least = by_size[any(bot.strategy for bot in bots)]
    return max(least, *(bot.playtest for bot in bots), key=by_size.index)


class Bot:
    """Get one from `bot`. It acts on what the deciding seat knows, and has a random stream of its own."""

    def __init__(self, kind: BotKind, seed: int, game: int = 1, seat: int = 0) -> None:
        """Makes a bot that moves as the bot of `seat` does in game number `game` of a playtest."""
        self._kind = kind
        self._origin = (*seed_words(seed), game, seat)
        self._stream = b""
        self._ready: WeakKeyDictionary[Compiled, BotKind] = WeakKeyDictionary()

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_ready"}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, _ready=WeakKeyDictionary())

    def __repr__(self) -> str:
        return f"<Bot {self._kind}>"

    def choose(self, state: State) -> Move:
        """One of `state.moves()`. The state is not changed."""
        now = snapshot_of(state)
        return now.moves[self.pick(now)]

    def pick(self, now: Snapshot) -> int:
        """For rulesrun's own packages: the move's place in `now.moves`."""
        if now.is_over:
            raise IllegalMove("the game is over")
        if now.compiled not in self._ready:
            self._ready[now.compiled] = self._kind.ready(now.compiled)
        kind = self._ready[now.compiled]
        machine = now.compiled.machine(kind.thinks_in)
        thought = machine.thought
        if self._stream:
            memory_of(thought.stream)[:] = self._stream
        else:
            thought.seed_low, thought.seed_high, thought.game, thought.seat = self._origin
            machine.run("seed_bot")
        machine.load(now.position)
        machine.mind.busy = 0
        thought.kind, thought.setting = kind.code_in(now.compiled), kind.sit(machine, now.compiled, 0)
        thought.move = -1
        while thought.move < 0:
            if not machine.run("think") and not machine.mind.busy:
                raise RulesetError([fault_of(now.compiled, machine)])
        self._stream = bytes(memory_of(thought.stream))
        return thought.move


def bot(name: str = "search", seed: int = 0, *, game: Game | None = None) -> Bot:
    """`random`, `greedy`, `search`, `search:N` for N simulations a move, `learned` or `learned:FILE`.

    `learned` trains when it first meets a game, unless its policy is in the cache. Given a `game`, the name
    may also be that of one of its strategies.
    """
    return Bot(parse_bot(name, compiled_of(game) if game else None), seed)
