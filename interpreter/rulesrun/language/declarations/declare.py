"""The first half of checking: everything that a rule may name."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rulesrun import limits
from rulesrun.language import libraries
from rulesrun.language.checker.scope import Context, Mistake
from rulesrun.language.declarations import attributes, cards, decks, options
from rulesrun.language.declarations.abilities import Abilities
from rulesrun.language.declarations.actions import Rule
from rulesrun.language.declarations.knobs import turn_knobs
from rulesrun.language.declarations.options import Setting
from rulesrun.language.declarations.rows import TooMany
from rulesrun.language.declarations.variables import declare_variables
from rulesrun.language.declarations.zones import declare_zones, zone_named
from rulesrun.language.expressions import compile_time, names
from rulesrun.language.libraries import Entry, entries_of
from rulesrun.language.model.nodes import Ability, Batch, Carrier, Deck, Local, Option, Variable, Zone
from rulesrun.language.model.types import CARD, WINDOW
from rulesrun.language.statements import cells, defines
from rulesrun.reader.nodes import Document, Entries, Node, items_of

# The key that makes a rule what it is, and the other keys that such a rule may have.
KINDS = {
    "during": ("choose", "when", "priority", "secret", "label", "do"),
    "after": ("when", "do"),
    "before": ("when", "do"),
    "instead_of": ("when", "do"),
    "whenever": ("when", "do"),
    "modifies": ("when", "to"),
}


@dataclass(frozen=True)
class Declarations:
    teams: int | None
    options: tuple[Option, ...]
    zones: tuple[Zone, ...]
    zone_entries: list[Entry]
    variables: tuple[Variable, ...]
    batches: tuple[Batch, ...]
    abilities: tuple[Ability, ...]
    phases: list[Entry]
    phase_actions: list[tuple[str, Rule]]  # each with its phase
    rules: list[tuple[str, Rule]]  # the shared ones, then abilities', each with its kind, or ""
    unlisted: list[tuple[Entry, list[str]]]  # abilities whose parameters no card gives
    decks: tuple[Deck, ...]
    seated_decks: tuple[Deck, ...]
    knobs: dict[str, Setting]  # the settings that are no option's


def declare(document: Document, chosen: Mapping[str, Setting], context: Context) -> Declarations:
    def section(key: str) -> list[Entry]:
        return libraries.named(document, key, context)

    printed = section("attributes")
    for entry in printed:
        if not attributes.needs_options(entry):
            attributes.declare(entry, context)
    settings = options.declare(section("options"), chosen, context)
    for entry in filter(attributes.needs_options, printed):
        attributes.declare(entry, context)
    context.attributes = {e.name: context.attributes[e.name] for e in printed if e.name in context.attributes}

    zone_entries, variable_entries, phases = section("zones"), section("variables"), section("phases")
    for what, entries in (("a zone", zone_entries), ("a variable", variable_entries)):
        for entry in entries:
            names.claim(entry.key.value, entry.key.span, what, context)
    for entry in section("define"):
        defines.declare(entry, context)
    _name_phases(phases, document, context)
    teams = _teams(document, context)
    zones = declare_zones(zone_entries, context)

    rows = libraries.listed(document, "cards")
    if rows and not zone_entries:
        hint = "add `zones:`, with a line such as: deck: {seen_by: nobody}"
        context.report(rows[0].span, "bad-value", "the cards have no zone to start in", hint)
    abilities = Abilities(section("abilities"), context)
    expanded = cards.expand(_with_first_zones(document, zones, context), context)
    knobs = turn_knobs(expanded, chosen, context)
    batches = cards.batches(expanded, abilities, context)
    cells.declare(context)
    lists = decks.declare(section("decks"), zones, context)
    named = None if any(each.name == options.DECKS for each in settings) else chosen.get(options.DECKS)
    seated = decks.seated(lists, named, context)
    knobs |= {} if named is None else {options.DECKS: ",".join(deck.name for deck in seated)}
    batches += decks.batches(seated, zones, context)
    if (
        sum(
            batch.copies * (context.seats if batch.zone.per_player and batch.owner is None else 1)
            for batch in batches
        )
        > limits.CARDS
    ):
        context.note(TooMany(batches[-1].span))
    variables = declare_variables(variable_entries, teams, context)

    phase_actions = [
        (phase.key.value, Rule(entry.key.value, entry.key.span, entry.fields))
        for phase in phases
        for entry in entries_of(phase.fields.values.get("actions"))
    ]
    shared = [
        (key, Rule(e.key.value, e.key.span, e.fields))
        for key in ("actions", "triggers")
        for e in section(key)
    ]
    rules = [(_kind(rule, key, context), rule) for key, rule in shared]
    rules += _carried(abilities, zones, context)
    _name_actions(phase_actions, rules, context)
    _name_windows(rules, context)
    return Declarations(
        teams=teams,
        options=settings,
        zones=zones,
        zone_entries=zone_entries,
        variables=variables,
        batches=batches,
        abilities=tuple(use[0] for each in abilities.declared.values() for use in each.uses.values()),
        phases=phases,
        phase_actions=phase_actions,
        rules=rules,
        unlisted=_unlisted(abilities, context),
        decks=lists,
        seated_decks=seated,
        knobs=knobs,
    )


def _with_first_zones(
    document: Document, zones: tuple[Zone, ...], context: Context
) -> list[tuple[Node, Zone | None]]:
    """Each row of cards with the first zone of its own file, or if that has none, of the game."""
    named = {zone.name: zone for zone in zones}
    lent = [entry.name for part in document.libraries for entry in entries_of(part.values.get("zones"))]
    shared = next((name for name in lent if name in named and not named[name].per_player), None)
    rows: list[tuple[Node, Zone | None]] = []
    for part in (*document.libraries, document.root):
        own, listed = entries_of(part.values.get("zones")), items_of(part.values.get("cards"))
        first = named.get(own[0].name) if own else next(iter(zones), None)
        rows += [(row, first) for row in listed]
        homeless = not own and any(isinstance(row, Entries) and "in" not in row.values for row in listed)
        if homeless and shared and first and first.per_player and part is not document.root:
            message = f"the cards of {part.span.path} could start in every '{first.name}' or in '{shared}'"
            hint = "put a shared zone for them first under `zones`, or list the cards with `in:`"
            context.report(first.span, "bad-value", message, hint)
    return rows


def _name_phases(phases: list[Entry], document: Document, context: Context) -> None:
    for entry in phases:
        context.phases[entry.key.value] = len(context.phases)
        with context.recovering():
            names.require_word(entry.key.value, entry.key.span, "a phase")
            if entry.key.value == "anytime":
                hint = "use another name; `during: anytime` offers an action in every phase"
                raise Mistake(entry.key.span, "bad-name", "a phase cannot be called 'anytime'", hint)
    if not phases:
        span = document.root.keys.get("phases", document.root).span
        context.report(span, "bad-value", "there are no phases", "add one, with its `do` or its `actions`")


def _teams(document: Document, context: Context) -> int | None:
    node = libraries.single(document, "teams")
    if node is not None:
        with context.recovering():
            teams = compile_time.number(node, "`teams`", 1, context)
            if teams > context.seats:
                message = f"{context.seats} players cannot make {teams} teams"
                raise Mistake(
                    node.span, "bad-value", message, "`teams` is how many teams, not how big they are"
                )
            return teams
    return None


def _kind(rule: Rule, section: str, context: Context) -> str:
    """Which of `KINDS` a rule is, or "" for a tag and for one whose keys do not go together."""
    keys = rule.fields.keys
    kinds = [key for key in keys if key in KINDS]
    with context.recovering():
        if len(kinds) > 1:
            message = f"'{rule.name}' cannot have both `{kinds[0]}` and `{kinds[1]}`"
            raise Mistake(
                keys[kinds[1]].span, "bad-value", message, "make it two rules, each with its own name"
            )
        if not kinds:
            if section == "abilities" and set(keys) <= {"about"}:
                return ""
            ways = {"actions": ["during"], "triggers": list(KINDS)[1:], "abilities": list(KINDS)}[section]
            hint = f"add {' or '.join(f'`{way}`' for way in ways)}"
            raise Mistake(rule.span, "bad-value", f"'{rule.name}' does not say when it applies", hint)
        kind = kinds[0]
        for key in keys:
            if key not in (kind, "about", "in", *KINDS[kind]):
                hint = f"it may have {', '.join(f'`{each}`' for each in KINDS[kind])}"
                if key == "choose":
                    hint = "ask in its `do`: choose victim from opponents"
                raise Mistake(keys[key].span, "bad-value", f"a rule with `{kind}` has no `{key}`", hint)
        needed = "to" if kind == "modifies" else "do"
        if needed not in keys and kind not in ("during", "instead_of"):
            hint = "add `to: value + 1`, or the like" if needed == "to" else "add `do:`, with what happens"
            raise Mistake(rule.span, "bad-value", f"'{rule.name}' has no `{needed}`", hint)
        return kind
    return ""


def _carried(abilities: Abilities, zones: tuple[Zone, ...], context: Context) -> list[tuple[str, Rule]]:
    carriers: dict[Ability, set[int]] = {}
    for face in context.faces:
        for ability in face.abilities:
            carriers.setdefault(ability, set()).add(face.index)
    rules = []
    for name, declared in abilities.declared.items():
        fields = declared.entry.fields
        kind = _kind(Rule(name, declared.span, fields), "abilities", context)
        live = []
        taken: set[int] = set()
        for node in items_of(fields.values.get("in")):
            with context.recovering():
                live.append(zone_named(node, context))
        for ability, constants in declared.uses.values():
            faces = frozenset(carriers.get(ability, ()))
            context.abilities[name] |= faces
            if kind == "during" and (twice := taken & faces):
                face = context.faces[min(twice)]
                message = f"'{face.name}' has the action '{name}' twice, so a move could mean either"
                hint = "list it once and let its `choose` pick the number, or make two abilities"
                context.report(face.span, "duplicate-name", message, hint)
            taken |= faces
            this = Local("this", CARD, declared.span)
            carrier = Carrier(ability, this, faces, tuple(dict.fromkeys(live)) or zones)
            if set(fields.values) - {"about"}:
                rules.append((kind, Rule(name, declared.span, fields, carrier, constants)))
    return rules


def _unlisted(abilities: Abilities, context: Context) -> list[tuple[Entry, list[str]]]:
    unlisted = [each for each in abilities.declared.values() if not each.uses]
    for each in unlisted:
        if "during" in each.entry.fields.values:
            context.action_keys.setdefault(each.entry.name, []).append(each.entry.name)
    return [(each.entry, list(each.parameters)) for each in unlisted if each.parameters]


def _name_actions(
    phase_actions: list[tuple[str, Rule]], rules: list[tuple[str, Rule]], context: Context
) -> None:
    shared: dict[str, Rule] = {}
    for phase, rule in phase_actions + [("", rule) for _, rule in rules if "during" in rule.fields.values]:
        with context.recovering():
            names.require_word(rule.name, rule.span, "an action")
            if not phase and shared.setdefault(rule.name, rule).span != rule.span:
                raise names.duplicate(rule.name, rule.span, "an action", shared[rule.name].span)
        key = f"{phase}.{rule.name}" if phase else rule.name
        if key not in context.action_keys.setdefault(rule.name, []):
            context.action_keys[rule.name].append(key)
    for phase, rule in phase_actions:
        other = shared.get(rule.name)
        during = [node.span.text for node in items_of(other.fields.values["during"])] if other else []
        if other and (phase in during or "anytime" in during) and not other.carrier:
            context.note(names.duplicate(rule.name, rule.span, "an action of this phase", other.span))


def _name_windows(rules: list[tuple[str, Rule]], context: Context) -> None:
    """Makes each window's name a value, which a define can be given."""
    for _, rule in rules:
        for word in (node.span.text for node in items_of(rule.fields.values.get("during"))):
            if word not in context.phases and word != "anytime":
                context.response_windows.setdefault(word, len(context.response_windows))
    context.labels[WINDOW.scale] = {number: word for word, number in context.response_windows.items()}
