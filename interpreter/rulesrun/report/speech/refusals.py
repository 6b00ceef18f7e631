"""The answer to clicks that make no move: the rule nearest to them, or else what is wanted instead."""

from __future__ import annotations

from collections.abc import Sequence

from rulesrun.analysis.prospects import phases_from
from rulesrun.engine.decision import Asking
from rulesrun.engine.inquiry import Inquiry
from rulesrun.engine.moves.write import Form, form_of, tokens_in
from rulesrun.engine.snapshot import Snapshot
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, ZONE, Kind, Type
from rulesrun.language.model.walk import free_locals
from rulesrun.report.rulebook.names import noun, phase_title, plural
from rulesrun.report.speech.attempts import Attempt, Click, Stop, attempts, looks, meanings, zone_clicked
from rulesrun.report.speech.cases import Case, picks_of
from rulesrun.report.speech.deeds import verb_of
from rulesrun.report.speech.open_choice import OpenChoice
from rulesrun.report.speech.priorities import outranked, pressing
from rulesrun.report.speech.prompts import prompt, question, title, what_to_do
from rulesrun.report.speech.reasons import Blame, Reason
from rulesrun.report.speech.sentences import Speaker, as_heard, continued
from rulesrun.text import listed


def not_asked(speaker: Speaker, now: Snapshot) -> str:
    """For a reader who has no decision to make. It says no more than the table shows."""
    decision = now.decision
    if now.is_over:
        return "The game is over."
    watching = "You are only watching. " * (speaker.seat is None)
    if decision and decision.kind is Asking.SEALED:
        names = listed([speaker.name(seat) for seat in decision.deciders])
        return f"{watching}{names} {'is' if len(decision.deciders) == 1 else 'are'} still choosing."
    if decision is None or decision.seen_deciding is None:
        return f"{watching}Play goes on in a moment."
    seat = decision.seen_deciding
    is_turn = seat == now.pos.active and decision.kind is not Asking.CHOICE
    return watching + (
        f"It is {speaker.whose(seat)} turn." if is_turn else f"{speaker.name(seat)} is choosing."
    )


class Refusing:
    """For the seat that the position puts its decision to."""

    def __init__(self, speaker: Speaker, inquiry: Inquiry) -> None:
        assert inquiry.now.decision is not None
        self._speaker, self._inquiry, self._sight = speaker, inquiry, inquiry.sight
        self._now, self._decision, self._seat = inquiry.now, inquiry.now.decision, inquiry.now.pos.chooser

    def reason(self, clicks: Sequence[Click], action: str | None) -> Reason:
        if self._decision.kind is Asking.CHOICE:
            return self._in_a_choice(clicks, action)
        forms = [form for form in self._decision.forms if form.action and action in (None, form.name)]
        tried = [each for form in forms for each in attempts(self._inquiry, self._seat, form, clicks)]
        tried = [each for each in tried if action or (clicks and self._is_likely(each, clicks[0]))]
        far = [each for each in tried if each.is_far]
        near = [each for each in tried if not each.is_far]
        if near:
            best = max(near, key=lambda each: (each.stop is Stop.NOTHING, each.is_direct, each.stop, each.at))
            is_unfinished = best.stop < Stop.PRIORITY and clicks and len(best.clicked) < len(best.form.picks)
            if is_unfinished and (reason := pressing(self._speaker, self._inquiry)):
                return reason
            direct = [each for each in far if each.is_direct and not best.is_direct]
            filtered = self._filtered(direct) if best.stop is not Stop.NOTHING else None
            return filtered or self._stopped(best, [each for each in near if each.form is best.form])
        return self._filtered(far) or self._instead(far, clicks, action)

    def _is_likely(self, attempt: Attempt, click: Click) -> bool:
        """Nobody clicks an open pile for an action that picks nothing and is refused, but to take it."""
        zone = zone_clicked(self._sight, click)
        if attempt.clicked or attempt.stop is Stop.NOTHING or zone is None:
            return True
        is_open = self._now.compiled.layout.places[zone].zone.seen_by == "everyone" and self._sight.tokens(
            zone
        )
        return not is_open or attempt.form.name.startswith(("take", "draw", "pick"))

    def _blame(self, attempt: Attempt) -> Blame:
        """What was clicked is "that card", unless there are two. Other picks go by what they are."""
        called = {}
        for local, value in attempt.case.given.items():
            one = noun(Type(local.type.kind))
            alike = [each for each in attempt.clicked if each.type.kind is local.type.kind]
            if local.type.kind in (Kind.CARD, Kind.ZONE) and alike == [local]:
                called[local] = (
                    f"those {plural(one)}" if local.type.depth and len(value) != 1 else f"that {one}"
                )
            else:
                called[local] = self._speaker.heard(as_heard(self._sight, value, local.type, is_picked=True))
        return Blame(self._speaker, verb_of(attempt.form), called)

    def _stopped(self, attempt: Attempt, others: Sequence[Attempt]) -> Reason:
        action, case, blame = attempt.form.action, attempt.case, self._blame(attempt)
        assert action is not None
        doing = verb_of(attempt.form)
        match attempt.stop:
            case Stop.NOTHING:
                return Reason(self._allowed(attempt))
            case Stop.PRIORITY:
                return outranked(self._speaker, action, case, doing)
            case Stop.PICK if attempt.at < attempt.form.is_carried:
                return Reason(
                    f"You have no card for “{phase_title(action.name)}” where it would work.", action.span
                )
            case Stop.PICK:
                choice = action.choices[attempt.at - attempt.form.is_carried]
                return Reason(f"You cannot {doing} now{_lack(blame, choice, case)}", choice.items.span)
        condition = action.conditions[attempt.at]
        say = action.why_not.get(condition)
        reason = (say and blame.authored(say.parts, case, condition.span)) or blame.failing(condition, case)
        for pick in free_locals(condition):
            is_thing = pick.type.kind in (Kind.CARD, Kind.ZONE, Kind.PLAYER) and not pick.type.depth
            if (
                pick not in attempt.clicked
                and is_thing
                and len({each.case.given.get(pick) for each in others}) > 1
            ):
                instance = self._speaker.heard(
                    as_heard(self._sight, case.given[pick], pick.type, is_picked=True)
                )
                why = continued(reason.text)
                if why.startswith(it := f"that {noun(pick.type)} "):
                    why = f"{instance} {why.removeprefix(it)}"
                where = f"{instance}: " * (instance not in why)
                return reason._replace(text=f"No {noun(pick.type)} will do. For instance, {where}{why}")
        return reason

    def _allowed(self, attempt: Attempt) -> str:
        """The clicks lead to a legal move, so what is missing is the rest of it."""
        form, made = attempt.form, len(attempt.clicked)
        if made < len(form.picks):
            return f"That is allowed. {question(self._speaker, self._inquiry, form, made)}"
        return f"That is allowed. To do it, choose “{title(self._speaker, self._inquiry, form)}”."

    def _filtered(self, far: Sequence[Attempt]) -> Reason | None:
        """The rule that keeps the last thing clicked out of a list that it was all but in."""
        furthest = max((len(each.clicked) for each in far), default=0)
        found = []
        for attempt in far:
            if len(attempt.clicked) == furthest and (reason := self._left_out(attempt)):
                found.append(((attempt.is_direct, reason.is_authors, self._has_moves(attempt.form)), reason))
        return max(found, key=lambda each: each[0])[1] if found else None

    def _left_out(self, attempt: Attempt) -> Reason | None:
        action, case, blame = attempt.form.action, attempt.case, self._blame(attempt)
        assert action is not None
        pick = picks_of(action)[attempt.at]
        value = case.given[pick]
        if action.carrier and attempt.at == 0:
            if (
                value == NONE
                or not self._sight.knows(value)
                or self._sight.pos.cards[value].face not in action.carrier.faces
            ):
                return None
            zones = [
                self._speaker.whole_zone(each, self._seat if each.per_player else None)
                for each in action.carrier.zones
            ]
            where = f"in {listed(zones, 'or')}" if len(zones) < len(blame.writer.rules.zones) else "yours"
            return Reason(f"You can {verb_of(attempt.form)} only while it is {where}.", action.span)
        choice = action.choices[attempt.at - attempt.form.is_carried]
        reason = blame.missing(choice.items, value, blame.writer.called[pick], case)
        saying = case.saying(choice.why_not)
        if saying and (saying.condition or (reason and not reason.is_authors)):
            return blame.authored(saying.words, case, choice.items.span) or reason
        return reason

    def _has_moves(self, form: Form) -> bool:
        return any(move.form.number == form.number for move in self._now.menu)

    def _instead(self, far: Sequence[Attempt], clicks: Sequence[Click], action: str | None) -> Reason:
        """No rule comes near, so this says what is wanted."""
        listed_ones = [each for each in far if each.at >= each.form.is_carried]
        best = max(
            listed_ones,
            key=lambda each: (len(each.clicked), self._has_moves(each.form), each.is_direct),
            default=None,
        )
        if action is None and (early := self._too_early(clicks)):
            return early
        is_begun = best is not None and (best.at > 0 or action is not None)
        if not is_begun and (later := self._in_another_phase(clicks, action)):
            return later
        if best and (is_begun or self._has_moves(best.form)):
            assert best.form.action is not None
            choice, blame = best.form.action.choices[best.at - best.form.is_carried], self._blame(best)
            if reason := _own_words(blame, choice.items, choice.why_not, best.case):
                return reason
            click = clicks[min(best.at, len(clicks) - 1)]
            is_placed = choice.pick.type.kind in (Kind.CARD, Kind.ZONE)
            if (
                is_begun
                and is_placed
                and self._has_moves(best.form)
                and not self._is_among_the_piles(best, click)
            ):
                asked = question(self._speaker, self._inquiry, best.form, best.at)
                return Reason(f"That will not do. {asked}", choice.items.span)
            if is_begun or not is_placed or self._is_among_the_piles(best, click):
                return Reason(
                    f"That will not do. Choose {blame.writer.some(choice.items, 'a')}.", choice.items.span
                )
        return Reason(f"{self._not_that(clicks)} {self._wanted()}")

    def _too_early(self, clicks: Sequence[Click]) -> Reason | None:
        """For a click on what a legal move picks, but not first."""
        for move in self._now.menu if len(clicks) == 1 else ():
            for value, (_, held) in list(zip(move.picks, move.form.picks, strict=True))[1:]:
                if not held.depth and any(
                    looks(self._sight, meant, held) == looks(self._sight, value, held)
                    for meant, _, _ in meanings(self._sight, self._seat, clicks, held)
                ):
                    return Reason(f"First {continued(question(self._speaker, self._inquiry, move.form, 0))}")
        return None

    def _in_another_phase(self, clicks: Sequence[Click], name: str | None) -> Reason | None:
        compiled = self._now.compiled
        here = {form.name for form in self._decision.forms}
        for number, action in enumerate(compiled.rules.actions):
            is_ahead = action.windows or phases_from(compiled.rules, self._now.phase) & set(action.phases)
            if action.name not in here and (name == action.name if name else clicks and is_ahead):
                form = form_of(compiled, number, 0)
                tried = attempts(self._inquiry, self._seat, form, clicks) if form.picks and clicks else []
                if name or any(each.is_direct and each.stop is not Stop.PICK for each in tried):
                    is_response = not action.phases and self._decision.kind is not Asking.OFFER
                    when = " only in response" * (is_response and "anytime" not in action.windows)
                    lead = (
                        f"You can {verb_of(form)}{when}."
                        if when
                        else f"You cannot {verb_of(form)} at this point."
                    )
                    return Reason(f"{lead} {self._wanted()}", action.span)
        return None

    def _is_among_the_piles(self, attempt: Attempt, click: Click) -> bool:
        """Whether the click was where some legal pick lies, so that it is no help to say where to click."""
        held, zone = attempt.form.picks[attempt.at][1], zone_clicked(self._sight, click)
        moves = [move for move in self._now.menu if move.form.number == attempt.form.number]
        numbers = [
            self._sight.zone_of(token) for move in moves for token in tokens_in(move.picks[attempt.at], held)
        ]
        numbers += [
            move.picks[attempt.at] for move in moves if held == ZONE and move.picks[attempt.at] != NONE
        ]
        places = self._now.compiled.layout.places
        kinds = {(places[each].zone, places[each].owner) for each in numbers if each < len(places)}
        return zone is not None and (places[zone].zone, places[zone].owner) in kinds

    def _not_that(self, clicks: Sequence[Click], verb: str = "use") -> str:
        kind = clicks[-1][0] if clicks else ""
        if clicks and (zone := zone_clicked(self._sight, clicks[-1])) is not None:
            place = self._now.compiled.layout.places[zone]
            where = self._speaker.zone(place.name)
            cards = (
                each
                for move in self._now.menu
                if move.picks
                for each in tokens_in(move.picks[0], move.form.picks[0][1])
            )
            if kind == "zone" and any(self._sight.zone_of(each) == zone for each in cards):
                return f"Pick one of the cards in {where}."
            return f"You cannot {verb} {'that card in ' * (kind == 'card')}{where} now."
        return "You cannot choose that player now." if kind == "player" else "You cannot do that now."

    def _wanted(self) -> str:
        if self._decision.kind is Asking.CHOICE:
            return prompt(self._speaker, self._inquiry)[0]
        if self._decision.kind is not Asking.OFFER:
            return what_to_do(self._speaker, self._inquiry)
        forms = {move.form.name: move.form for move in self._now.menu if move.form.action}
        titles = listed([f"“{title(self._speaker, self._inquiry, form)}”" for form in forms.values()], "or")
        seat = self._decision.seen_deciding
        if seat is None or seat == self._seat:
            return f"You may only respond, with {titles}."
        return f"It is {self._speaker.whose(seat)} turn, and you may only interrupt, with {titles}."

    def _in_a_choice(self, clicks: Sequence[Click], action: str | None) -> Reason:
        choose, sight = self._inquiry.choice(), self._sight
        if choose is None or not clicks or action not in (None, "choose"):
            return Reason(f"There is a choice to make first. {self._wanted()}")
        asking, held = OpenChoice(self._speaker, self._inquiry, choose), choose.target.type
        for value, _, _ in meanings(sight, self._seat, clicks[-1:] if not held.depth else clicks, held):
            if any(looks(sight, move.picks[0], held) == looks(sight, value, held) for move in self._now.menu):
                return Reason(f"That is allowed. {self._wanted()}")
            if any(looks(sight, each, held) == looks(sight, value, held) for each in asking.so_far):
                return Reason("You have chosen that already.")
            blame = Blame(self._speaker, "choose that", asking.card_names())
            if not asking.is_mine:
                blame.writer.me = self._speaker.player(asking.case.me)
            name = f"that {noun(held)}" if held.kind in (Kind.CARD, Kind.ZONE) else None
            said = name or self._speaker.heard(as_heard(sight, value, held))
            if reason := blame.missing(choose.items, value, said, asking.case):
                return reason
        return Reason(f"{self._not_that(clicks, 'choose')} {self._wanted()}", choose.span)


def _lack(blame: Blame, choice: nodes.Choice, case: Case) -> str:
    """The rest of a refusal, for a pick whose list is empty."""
    held = choice.pick.type
    plain = f", as there is no {noun(held)} to pick."
    if len(choice.why_not) > 1:  # each of its texts is about something that was tried
        return plain
    if own := _own_words(blame, choice.items, choice.why_not, case):
        return f"{'.' if held.depth else plain} {own.text}"
    return f". It takes {blame.writer.some(choice.items, 'a')}, and there is none."


def _own_words(blame: Blame, items: nodes.Expr, wording: nodes.Wording, case: Case) -> Reason | None:
    """What the author says of a pick that is not in its list, there or in the define that gives the list."""
    if saying := case.saying(wording):
        return blame.authored(saying.words, case, items.span)
    if isinstance(items, nodes.Call) and items.define.why_not:
        return blame.authored(items.define.why_not.parts, case.inside(items), items.span)
    return None
