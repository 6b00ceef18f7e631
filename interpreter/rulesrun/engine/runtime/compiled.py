"""A checked ruleset with its compiled code: what every game, state and playtest of it shares."""

from __future__ import annotations

import ctypes
import hashlib
import operator
import threading
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

from rulesrun.compiler.link import Unit, link
from rulesrun.compiler.lower.ruleset import lower
from rulesrun.compiler.passes import ALL_PASSES, NO_PASSES, Pass
from rulesrun.compiler.program import Program
from rulesrun.compiler.senses import add_senses
from rulesrun.diagnostics import UsageError
from rulesrun.engine.cache import key_for
from rulesrun.engine.runtime.builds import Build
from rulesrun.engine.runtime.instances import deep_recursion
from rulesrun.engine.runtime.machine import Executable, Machine
from rulesrun.engine.runtime.records import memory_of
from rulesrun.language import Ruleset, check
from rulesrun.language.model import nodes
from rulesrun.language.model.domains import Domain, domain_of
from rulesrun.language.model.types import Type
from rulesrun.reader import read_files

if TYPE_CHECKING:
    from rulesrun.kernel.abi.position import Position

# Of the engine's own rules. A saved game goes on by the revision that it began under.
# In revision 1, `offer` also asks players who are out.
REVISION = 2

Setting = int | bool | str
_Machine = TypeVar("_Machine", bound=Machine)


class Compiled:
    """A ruleset lowered to kernel Python, whose builds are compiled as they are wanted.

    With `undecided`, every build leaves shuffled cards open until they are read, which makes chance explicit.
    With `cpython`, the kernel runs as plain Python. It pickles as the files that it was read from.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        probes: Sequence[nodes.Expr] = (),
        undecided: bool = False,
        cpython: bool = False,
        revision: int = REVISION,
        passes: Pass = ALL_PASSES,
    ) -> None:
        self.ruleset = ruleset
        self.rules = ruleset.rules
        self.undecided = undecided
        self.cpython = cpython
        self.revision = revision
        with deep_recursion():
            self.program = lower(self.rules, probes, NO_PASSES if undecided else passes)
        self.layout = self.program.layout
        self.zone_numbers = {place.name: number for number, place in enumerate(self.layout.places)}
        self.face_numbers = {face.name: face.index for face in self.rules.faces}
        self.sides_called: dict[str, list[str]] = {}  # by the name of a piece whose sides share it
        for face in self.rules.faces:
            if face.name != face.title:
                self.sides_called.setdefault(face.title, []).append(face.name)
        self._executables: dict[Build[Any], Executable[Any]] = {}
        self._domains: dict[tuple[Type, int | None], Domain] = {}
        self._building = threading.Lock()
        self._own = threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        document = self.ruleset.document
        settings = tuple(self.ruleset.settings.items())
        return _recompiled, (
            tuple(document.files.items()),
            document.main,
            self.rules.seats,
            settings,
            self.undecided,
            self.revision,
        )

    def __deepcopy__(self, memo: object) -> Compiled:
        return self

    @cached_property
    def digest(self) -> str:
        """Stands for the ruleset's files, players and options."""
        files = [hashlib.sha256(content).hexdigest() for content in self.ruleset.document.files.values()]
        return key_for(files, self.rules.seats, sorted(self.ruleset.settings.items()))

    def linked(self, build: Build[Any]) -> Unit:
        """The kernel Python of a build: the kernel's modules and the ruleset's code in one namespace."""
        constants = {"LISTENS": build.listens, "UNDECIDED": self.undecided, **dict(build.constants)}
        constants["OFFERS_TO_ALL"] = self.revision == 1
        return link(self.sensing if build.senses else self.program, f"entries.{build.entries}", constants)

    @cached_property
    def sensing(self) -> Program:
        """The same program, with what the learned bot reads. Its positions are those of `program`."""
        with deep_recursion():
            program = lower(self.rules, passes=self.program.passes)
            add_senses(program)
        return program

    def executable(self, build: Build[_Machine]) -> Executable[_Machine]:
        """The machine code of a build, compiled when it is first wanted."""
        with self._building:
            if build not in self._executables:
                self._executables[build] = Executable(self.linked(build), build.machine, self.cpython)
            return self._executables[build]

    def machine(self, build: Build[_Machine]) -> _Machine:
        """This thread's machine of a build. Any other call may use it, so leave nothing in it."""
        machines: dict[Build[Any], _Machine] = vars(self._own).setdefault("machines", {})
        if build not in machines:
            machines[build] = self.executable(build).machine()
        return machines[build]

    @cached_property
    def _head(self) -> Any:
        fields = link(self.program, "abi.position").names["Position"]._fields_
        return type("Head", (ctypes.Structure,), {"_fields_": fields[:-1]})

    def read(self, position: bytes) -> Position:
        """A copy of the position as a record, without its frames."""
        whole = position.ljust(ctypes.sizeof(self._head), b"\0")
        return cast("Position", self._head.from_buffer_copy(whole))

    def written(self, pos: Position, position: bytes) -> bytes:
        """`position` with the changes made to `pos`, which `read` gave for it."""
        fixed: int = self._head.kept.offset + self._head.kept.size
        return bytes(memory_of(pos)[:fixed]) + position[fixed:]

    def arranged(self, piles: Iterable[Sequence[int]]) -> bytes:
        """The position that `set_table` completes, given the faces in each zone from the bottom."""
        pos = self._head()
        card = 0
        for zone, faces in enumerate(piles):
            ordered = zone == len(self.layout.places) or self.layout.places[zone].zone.ordered
            pos.zones[zone].size = len(faces)
            for place, face in enumerate(faces if ordered else sorted(faces)):
                pos.cards[card].face = face
                pos.zones[zone].cards[place] = card
                card += 1
        return bytes(pos)

    def domain(self, held: Type, seat: int | None = None) -> Domain:
        """The values of a type. The seat's own zones get bare names."""
        if (held, seat) not in self._domains:
            piles = [place.short_name if place.owner == seat else place.name for place in self.layout.places]
            self._domains[held, seat] = domain_of(held, self.rules, piles)
        return self._domains[held, seat]

    def word(self, value: int, held: Type, seat: int | None = None) -> str:
        """A single value other than a card, as a ruleset writes it."""
        return self.domain(held, seat).word(value)

    def plain(self, value: int, held: Type) -> Setting | None:
        """The same, for Python: a number or a seat is an int, a truth a bool, and the rest are names."""
        return self.domain(held).plain(value)


@lru_cache(maxsize=16)
def _recompiled(
    files: tuple[tuple[str, bytes], ...],
    main: str,
    players: int,
    settings: tuple[tuple[str, Setting], ...],
    undecided: bool,
    revision: int = REVISION,
) -> Compiled:
    ruleset = check(read_files(dict(files), main), players, dict(settings))
    return Compiled(ruleset, undecided=undecided, revision=revision)


def seed_words(seed: int) -> tuple[int, int]:
    """The low and high halves of a seed, as the kernel takes them."""
    try:
        whole = operator.index(seed)
    except TypeError:
        raise UsageError(f"a seed is a whole number, not {seed!r}") from None
    return whole & 0xFFFFFFFF, (whole >> 32) & 0xFFFFFFFF
