"""The builds of a ruleset. Each is compiled apart, and holds only the code that its entries reach."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from rulesrun.engine.runtime import records
from rulesrun.engine.runtime.machine import Machine

_Machine_co = TypeVar("_Machine_co", bound=Machine, covariant=True)


@dataclass(frozen=True)
class Build(Generic[_Machine_co]):
    entries: str  # the module of `kernel/entries/` whose entries Python calls
    machine: type[_Machine_co]
    listens: bool = False  # the rules write events, which only a `State` has use for
    senses: bool = False  # it has the learned bot
    constants: tuple[tuple[str, object], ...] = ()  # values for what a kernel module only declares


STATE = Build("state", records.StateMachine, listens=True)
QUERY = Build("query", records.QueryMachine)
QUESTIONS = Build("questions", records.QueryMachine)
BOT = Build("bot", records.BotMachine)
PLAYTEST_RANDOM = Build("playtest_random", records.PlaytestMachine)
PLAYTEST_BOTS = Build("playtest_bots", records.ThinkingPlaytestMachine)
LEARNED_BOT = Build("bot", records.LearnedBotMachine, senses=True)
PLAYTEST_LEARNED = Build("playtest_bots", records.LearnedPlaytestMachine, senses=True)
TRAINING = Build("training", records.TrainingMachine, senses=True)
LEARNER = Build("learner", records.LearnerMachine)
