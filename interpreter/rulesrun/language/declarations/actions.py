"""Actions: what a player may choose to do."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from rulesrun.diagnostics import Span
from rulesrun.language.checker import purity
from rulesrun.language.checker.scope import Context, Footprint, Mistake, Scope
from rulesrun.language.expressions import names
from rulesrun.language.expressions.conversions import inert, listed
from rulesrun.language.expressions.expressions import lenient, of_node, requirement
from rulesrun.language.expressions.words import words_of
from rulesrun.language.libraries import entries_of, text_of
from rulesrun.language.model.nodes import Action, Carrier, Choice, Expr, Local, Say, Saying, Wording
from rulesrun.language.model.types import NOTHING, NUMBER, TRUTH
from rulesrun.language.statements.control import effect
from rulesrun.reader.nodes import Entries, Node, Text, items_of, values_of


@dataclass(frozen=True, eq=False)
class Rule:
    """An action, trigger or modifier as written, with the card that carries it."""

    name: str
    span: Span
    fields: Entries
    carrier: Carrier | None = None
    constants: dict[str, Expr] = field(default_factory=dict)

    @property
    def about(self) -> str:
        return self.carrier.ability.about if self.carrier else text_of(self.fields, "about")

    def scope(self, context: Context, role: str, pure: str, key: object = None) -> Scope:
        scope = context.scope(role, pure, (self, key))
        scope.locals.update(self.constants)
        if self.carrier:
            scope.locals["this"] = self.carrier.this
        return scope


def conditions(fields: Entries, scope: Scope) -> tuple[Expr, ...]:
    return tuple(worded_condition(node, scope, "`when`")[0] for node in items_of(fields.values.get("when")))


def worded_condition(node: Node, scope: Scope, role: str) -> tuple[Expr, Say | None]:
    """A condition, and what it says when it does not hold."""
    worded = node.values if isinstance(node, Entries) else {"is": node}
    condition, text = lenient(worded["is"], scope, TRUTH, role), worded.get("why_not")
    with scope.context.recovering():
        if isinstance(text, Text) and text.value:
            return condition, Say(text.span, words_of(text, scope))
    return condition, None


def wording(node: Node | None, scope: Scope) -> Wording:
    """A text, or a list of texts of which all but the last have a condition."""
    if node is None:
        return ()
    # Words decide nothing, so they may ask `can` of the very action that they are about.
    scope = replace(scope, footprint=scope.context.scope("").footprint, pure="a text")
    sayings: list[Saying] = []
    for item in items_of(node):
        with scope.context.recovering():
            if sayings and sayings[-1].condition is None:
                hint = "put the text that has no `if` last, or put quotes round a text that has a comma"
                raise Mistake(item.span, "bad-value", "the text before this one is always said", hint)
            text, test = values_of(item).get("say", item), values_of(item).get("if")
            assert isinstance(text, Text)
            if text.value:
                condition = None if test is None else requirement(test, scope, "`if`")
                sayings.append(Saying(words_of(text, scope), condition))
    return tuple(sayings)


def action(rule: Rule, phase: str, context: Context) -> Action:
    """`phase` is "" for a shared action or an ability."""
    key = f"{phase}.{rule.name}" if phase else rule.name
    fields = rule.fields
    scope = rule.scope(context, purity.LEGALITY + key, "an action's `choose`")
    scope.phase = phase
    choices = []
    for entry in entries_of(fields.values.get("choose")):
        name, span, worded = entry.key.value, entry.key.span, entry.fields.values
        try:
            items = listed(of_node(worded.get("from", entry.node), scope))
            pick = names.bind(name, items.type.item, span, scope)
            choices.append(Choice(pick, items, wording(worded.get("why_not"), scope)))
        except Mistake as mistake:
            context.note(mistake)
            scope.locals[name] = None
            choices.append(Choice(Local(name, NOTHING, span), inert(entry.node.span)))
    testing = replace(scope, pure="`when`")
    when = dict(worded_condition(node, testing, "`when`") for node in items_of(fields.values.get("when")))
    scope = replace(scope, footprint=Footprint(), pure="`priority`")
    context.footprints.append(("", scope.footprint))
    ranked = values_of(fields.values.get("priority"))
    rank, why_first = ranked.get("is", fields.values.get("priority")), ranked.get("why_not")
    priority = None if rank is None else lenient(rank, scope, NUMBER, "`priority`")
    label, ranking = wording(fields.values.get("label"), scope), wording(why_first, scope)
    body = effect(fields.values.get("do"), scope)
    during = [phase] if phase else list(dict.fromkeys(text.value for text in _during(rule)))
    phases = tuple(name for name in during if name in context.phases and (phase or name != "anytime"))
    windows = () if phase else tuple(name for name in during if name not in phases or name in context.windows)
    return Action(
        rule.name,
        key,
        rule.span,
        rule.about,
        rule.carrier,
        phases,
        windows,
        tuple(choices),
        tuple(when),
        priority,
        body,
        {condition: said for condition, said in when.items() if said},
        text_of(fields, "secret") == "true",
        label,
        ranking,
    )


def check_during(rules: list[Rule], context: Context) -> None:
    known = dict.fromkeys([*context.phases, "anytime", *sorted(context.windows)])
    faulty = [_rest_of_line(error.span) for error in context.errors]
    for text in (text for rule in rules for text in _during(rule)):
        # A line with an error may have been meant to open the window.
        if text.value not in known and not any(f"({text.value}" in line for line in faulty):
            hint = (
                f"name a phase, `anytime`, or a window that some effect opens with offer({text.value[:60]})"
            )
            context.note(context.unknown(text.span, "phase or window", text.value, list(known), hint))


def _rest_of_line(span: Span) -> str:
    return span.source.text[span.start : span.start + 200].partition("\n")[0]


def _during(rule: Rule) -> list[Text]:
    return [node for node in items_of(rule.fields.values.get("during")) if isinstance(node, Text)]
