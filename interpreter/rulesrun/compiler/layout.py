"""Where a ruleset's zones, cards and variables are in the position."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from rulesrun.kernel.abi import codes
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, Kind, Type
from rulesrun.text import seat_name


@dataclass(frozen=True)
class Place:
    """One pile of cards: a zone, for one owner, and one of its piles."""

    zone: nodes.Zone
    owner: int | None
    pile: int | None  # from 1

    @property
    def short_name(self) -> str:
        return self.zone.name if self.pile is None else f"{self.zone.name}[{self.zone.pile_label(self.pile)}]"

    @property
    def name(self) -> str:
        return self.short_name if self.owner is None else f"{seat_name(self.owner)}.{self.short_name}"


@dataclass(frozen=True)
class Cell:
    """One value of a variable that is not a card's."""

    variable: nodes.Variable
    holder: int | None  # the seat, or the first seat of the team
    key: int | None  # the value of its `for_each`

    @property
    def short_name(self) -> str:
        by = self.variable.for_each
        return self.variable.name + ("" if by is None or self.key is None else f"[{by.word(self.key)}]")


def counters_of(variable: nodes.Variable) -> int:
    """How many values each holder has."""
    return len(variable.for_each.values) if variable.for_each else 1


def shape_of(value: Type) -> int:
    """A type as far as the kernel cares: see `SLOT_SHAPES`."""
    return 2 * value.depth + (value.kind is Kind.CARD)


class Layout:
    def __init__(self, rules: nodes.Rules) -> None:
        self.rules = rules
        self.sides = rules.teams or rules.seats
        self.everyone = (1 << rules.seats) - 1
        self.phases = {phase.name: index for index, phase in enumerate(rules.phases)}

        self.places: list[Place] = []
        self.first_place: dict[nodes.Zone, int] = {}
        for zone in rules.zones:
            self.first_place[zone] = len(self.places)
            for owner in self._owners(zone):
                piles = [None] if zone.piles is None else range(1, zone.piles + 1)
                self.places += [Place(zone, owner, pile) for pile in piles]

        # The faces in each place as the game starts, from the bottom.
        self.opening: list[list[int]] = [[] for _ in self.places]
        for batch in reversed(rules.batches):
            for owner in rules.owners_of(batch):
                self.opening[self.place(batch.zone, owner)] += [batch.face.index] * batch.copies
        self.card_count = rules.card_count
        self.has_twins = len({face for pile in self.opening for face in pile}) < self.card_count
        self.has_twins |= bool(rules.decks)  # a card may be swapped for a copy of another, in training

        # Samples change the faces in an ordered zone that is hidden, so it keeps no tally.
        carriers = [action.carrier for action in rules.actions if action.carrier]
        carriers += [trigger.carrier for trigger in rules.triggers if trigger.carrier]
        carriers += [each.carrier for define in rules.defines for each in define.modifiers if each.carrier]
        searched = {zone for each in carriers if len(each.zones) < len(rules.zones) for zone in each.zones}
        self.tallied = {
            zone
            for zone in (rules.zones if len(rules.faces) <= codes.SET_BITS else ())
            if not zone.ordered or (zone.seen_by == "everyone" and zone in searched)
        }

        # Each variable's first cell of `pos.variables`, or for a per-card one, of `card.values`.
        self.cells: dict[nodes.Variable, int] = {}
        self.values: list[Cell] = []  # by cell of `pos.variables`
        self.card_cells: list[nodes.Variable] = []
        for variable in rules.variables:
            self.cells[variable] = len(self.card_cells if variable.per == "card" else self.values)
            if variable.per == "card":
                self.card_cells.append(variable)
                continue
            holders = {"player": range(rules.seats), "team": range(self.sides)}.get(variable.per, [None])
            keys = variable.for_each.values if variable.for_each else [None]
            self.values += [Cell(variable, holder, key) for holder in holders for key in keys]
        self.variable_cells = [cell.variable for cell in self.values]

    def place(self, zone: nodes.Zone, owner: int) -> int:
        """The number of the zone's first pile."""
        return self.first_place[zone] + (owner * (zone.piles or 1) if zone.per_player else 0)

    def cell(self, variable: nodes.Variable, seat: int = 0) -> int:
        """Where in `pos.variables` the seat's value, or first counter, is. A card's has no place there."""
        holder = {"player": seat, "team": seat % self.sides}.get(variable.per, 0)
        return self.cells[variable] + holder * counters_of(variable)

    @cached_property
    def named_cells(self) -> dict[str, int]:
        """By the names that `State.value` takes, such as `P1.gems[red]`. Partners name the same cell."""
        named = {}
        for variable in self.rules.variables:
            seats = {"game": [0], "card": []}.get(variable.per, list(range(self.rules.seats)))
            for seat, counter in product(seats, range(counters_of(variable))):
                cell = self.cell(variable, seat) + counter
                holder = "" if variable.per == "game" else f"{seat_name(seat)}."
                named[holder + self.values[cell].short_name] = cell
        return named

    def cell_watchers(self, cell: Cell, audience: nodes.Audience) -> int:
        """A team's variable has all the team as its owner."""
        step = self.sides if cell.variable.per == "team" else self.rules.seats
        own = (
            0
            if cell.holder is None
            else sum(1 << seat for seat in range(cell.holder, self.rules.seats, step))
        )
        return self._audience(audience, own)

    def seats_in(self, seats: int) -> tuple[int, ...]:
        """The seats in a set that has a bit for each."""
        return tuple(seat for seat in range(self.rules.seats) if seats >> seat & 1)

    def watchers(self, audience: nodes.Audience, owner: int | None) -> int:
        return self._audience(audience, 0 if owner is None else 1 << owner)

    def _audience(self, audience: nodes.Audience, own: int) -> int:
        return {"everyone": self.everyone, "owner": own, "others": self.everyone & ~own, "nobody": 0}[
            audience
        ]

    def constants(self) -> dict[str, object]:
        """The part of `kernel.abi.sizes` that needs no lowering."""
        rules, places = self.rules, self.places
        tops = [self.watchers(place.zone.top_seen_by, place.owner) for place in places]
        tallied = [int(place.zone in self.tallied) for place in places]
        firsts: dict[str, int] = {}
        asks = [self._asks(phase) for phase in rules.phases]
        return (
            self._sides()
            | self._secrets()
            | self._grids()
            | {
                "SEATS": rules.seats,
                "EVERYONE": self.everyone,
                "SIDES": self.sides,
                "CARDS": self.card_count,
                "FACES": len(rules.faces),
                "FACE_WORDS": (len(rules.faces) + 31) // 32,
                "ZONES": len(places),
                "TALLIES": max((at + 1 for at, keeps in enumerate(tallied) if keeps), default=0),
                "PHASES": len(rules.phases),
                "ACTIONS": len(rules.actions),
                "VARIABLES": len(self.variable_cells),
                "CARD_VALUES": len(self.card_cells),
                "WINS": len(rules.wins),
                "HAS_TWINS": self.has_twins,
                "HAS_GOAL": rules.goal is not None,
                "HAS_ROLES": rules.role is not None,
                "HAS_STRATEGIES": bool(rules.strategies),
                "HAS_PAYOFF": rules.payoff is not None,
                "HAS_INTERRUPTS": any("anytime" in action.windows for action in rules.actions),
                "HAS_SEALED": codes.ASK_SEALED in asks,
                "HAS_REFILLS": bool(rules.when_empty),
                "WATCHERS": (*(self.watchers(place.zone.seen_by, place.owner) for place in places), 0),
                "TOP_WATCHERS": (*tops, 0),
                "OWNERS": (*(NONE if place.owner is None else place.owner for place in places), NONE),
                "ORDERED": (*(int(place.zone.ordered) for place in places), 1),
                "TALLIED": (*tallied, 0),
                "TOP_ZONES": tuple(index for index, seats in enumerate(tops) if seats),
                "PHASE_ASKS": tuple(asks),
                "INTERRUPTIBLE": tuple(int(phase.interruptible) for phase in rules.phases),
                "PICK_COUNTS": tuple(len(picks_of(action)) for action in rules.actions),
                "PICKS": max([1, *(len(picks_of(action)) for action in rules.actions)]),
                "PICKS_LISTS": any(pick.type.depth for action in rules.actions for pick in picks_of(action)),
                "NAMESAKES": tuple(firsts.setdefault(each.key, at) for at, each in enumerate(rules.actions)),
                "SHOWN_SLOTS": tuple(map(_shown_slot, rules.actions)),
                "CARRIED": tuple(int(action.carrier is not None) for action in rules.actions),
                "VARIABLE_STARTS": tuple(variable.start for variable in self.variable_cells),
                "CARD_VALUE_STARTS": tuple(variable.start for variable in self.card_cells),
                "TURN_RESETS": tuple(
                    i for i, each in enumerate(self.variable_cells) if each.resets_each_turn
                ),
                "CARD_TURN_RESETS": tuple(
                    i for i, each in enumerate(self.card_cells) if each.resets_each_turn
                ),
            }
        )

    def _sides(self) -> dict[str, object]:
        faces = self.rules.faces
        starts: dict[tuple[int, ...], int] = {}
        flat: list[int] = []
        pieces = [face.sides or (face.index,) for face in faces]
        for sides in pieces:
            if starts.setdefault(sides, len(flat)) == len(flat):
                flat += sides
        titles: dict[str, int] = {}
        last_places = [len(sides) - 1 - sides[::-1].index(face) for face, sides in enumerate(pieces)]
        return {
            "HAS_SIDES": any(face.sides for face in faces),
            "TITLES": tuple(titles.setdefault(face.title, face.index) for face in faces),
            "SIDE_STARTS": tuple(starts[sides] for sides in pieces),
            "SIDE_COUNTS": tuple(map(len, pieces)),
            "NEXT_SIDES": tuple(
                sides[(at + 1) % len(sides)] for at, sides in zip(last_places, pieces, strict=True)
            ),
            "SIDE_FACES": tuple(flat),
        }

    def _secrets(self) -> dict[str, object]:
        watchers = [self.cell_watchers(cell, cell.variable.seen_by) for cell in self.values]
        secrets = [cell for cell, variable in enumerate(self.variable_cells) if variable.is_secret]
        spans: dict[nodes.Variable, tuple[int, int]] = {}
        flat: list[int] = []
        for variable in dict.fromkeys(self.variable_cells[cell] for cell in secrets):
            values = [*[NONE] * (variable.start == NONE), *(variable.allowed or ())]
            spans[variable] = len(flat), len(values)
            flat += values
        return {
            "HAS_SECRETS": bool(secrets),
            "VARIABLE_WATCHERS": tuple(watchers),
            "SECRETS": tuple(secrets),
            "SECRET_STARTS": tuple(spans[self.variable_cells[cell]][0] for cell in secrets),
            "SECRET_COUNTS": tuple(spans[self.variable_cells[cell]][1] for cell in secrets),
            "SECRET_VALUES": tuple(flat),
        }

    def _grids(self) -> dict[str, object]:
        squares = [
            (*(part + 1 for part in divmod((place.pile or 1) - 1, grid[1])), *grid)
            if (grid := place.zone.grid)
            else (NONE, NONE, 0, 0)
            for place in self.places
        ]
        names = ("GRID_ROWS", "GRID_COLUMNS", "GRID_HEIGHTS", "GRID_WIDTHS")
        return dict(zip(names, zip(*squares, (NONE, NONE, 0, 0), strict=True), strict=True))

    def _owners(self, zone: nodes.Zone) -> list[int | None]:
        return list(range(self.rules.seats)) if zone.per_player else [None]

    def _asks(self, phase: nodes.Phase) -> int:
        if not any(phase.name in action.phases for action in self.rules.actions):
            return codes.ASK_NOBODY
        return codes.ASK_PHASE if phase.together is None else codes.ASK_SEALED


def _shown_slot(action: nodes.Action) -> int:
    plain = [slot for slot, pick in enumerate(picks_of(action)) if shape_of(pick.type) == 0]
    return plain[-1] if plain and not action.secret else -1


def picks_of(action: nodes.Action) -> list[nodes.Local]:
    this = [] if action.carrier is None else [action.carrier.this]
    return this + [choice.pick for choice in action.choices]
