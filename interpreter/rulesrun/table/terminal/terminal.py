"""Playing in the terminal, against bots or passing the keyboard."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby

from rulesrun.diagnostics import IllegalMove, UsageError
from rulesrun.engine.moves.find import find_move
from rulesrun.engine.pieces import Move
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.view import view_of
from rulesrun.engine.visibility import ALL_SEEING, audience_of
from rulesrun.report.speech import Reply, Voice
from rulesrun.table.shared.beats import beats_of
from rulesrun.table.shared.faces import faces_of
from rulesrun.table.shared.foregone import is_foregone
from rulesrun.table.shared.hidden_offers import is_interrupt, is_offer, story
from rulesrun.table.shared.match import Match, hint
from rulesrun.table.shared.saving import SaveFailed
from rulesrun.table.terminal.display import Screen, menu_rows, prompt_lines, refusal_text, table_lines
from rulesrun.table.terminal.feedback import ask_for_ratings, comment, forget_typing

_LONGEST_MENU = 12
_LAST_LINES = 12  # of the log, that several people are shown at the end
_ONLY_NAMES = "The cards in sight are what their names say."
_HELP = """\
Type a number from the menu, a move, or the start of one. Or:
  hint   ask the search bot          undo   take back your last move
  back   start this move again       skip   pass on interrupts until your next turn
  look   show the table again        cards  say what the cards in sight do
  log    show the game so far        quit   stop; the game is saved
  name   and then your name, to be called that
  comment  and then anything that the designer should know about this moment
Put / before one of these if the game has a move of that name."""


class _Quit(Exception):
    pass


class Terminal:
    def __init__(self, match: Match, screen: Screen, ask: Callable[[str], str] = input) -> None:
        self._match, self._screen, self._ask = match, screen, ask
        self._heard = dict.fromkeys(match.people, 0)  # how much of the history each seat has been told
        self._resumed_at = len(match.history) if len(match.history) > 1 else 0
        self._at_keyboard = match.people[0] if len(match.people) == 1 else None

    def play(self) -> None:
        """Until the game ends, or the player quits or their input does."""
        match, say = self._match, self._screen.say
        self._screen.wrapped("", f"{match.compiled.rules.name}. {match.compiled.rules.about}", "bold")
        say("Type help to see what you can type.", "dim")
        try:
            while True:
                match.pass_for_those_passing()
                if match.now.is_over:
                    break
                if not self._move_unasked():
                    self._decide(*self._next_decision())
        except (_Quit, EOFError):
            return
        seat = match.people[0] if len(match.people) == 1 else None
        if seat is None:
            lines = story(match.history, audience_of(match.compiled, None))
            self._screen.narrate(self._voice(None), lines[-_LAST_LINES:], match.history)
        else:
            self._catch_up(seat)
        say("\n" + "\n".join(table_lines(self._voice(seat), match.now, ALL_SEEING)))
        assert match.now.outcome is not None
        say(f"\n{match.now.outcome.told(match.names.__getitem__)}", "bold")
        with suppress(EOFError):
            ask_for_ratings(match, self._screen, self._ask)

    def _voice(self, seat: int | None) -> Voice:
        return Voice(self._match.compiled, seat, self._match.names)

    def _move_unasked(self) -> bool:
        """Makes a bot's move, a sealed choice that was made ahead, or the only answer to a question."""
        match = self._match
        for seat in match.now.deciders:
            if is_foregone(match.history, match.people):
                index: int | None = 0
            elif seat in match.people:
                index = match.chosen_ahead(seat)
            else:
                index = match.bot(seat).pick(match.now.asking(seat))
            if index is not None:
                match.play(seat, index)
                return True
        return False

    def _next_decision(self) -> tuple[int, Snapshot]:
        """The keyboard stays where it is for as long as that player has anything to choose."""
        match, seat = self._match, self._at_keyboard
        if seat is not None and seat in (now := match.rehearsal(seat) or match.now).deciders:
            return seat, now.asking(seat)
        seat = match.now.deciders[0]
        return seat, match.now.asking(seat)

    def _decide(self, seat: int, asked: Snapshot) -> None:
        match, screen = self._match, self._screen
        if seat != self._at_keyboard:
            screen.clear()
            forget_typing()
            if self._ask(f"Pass the keyboard to {match.names[seat]}, and press Enter. ").strip() == "quit":
                raise _Quit
            self._at_keyboard = seat
        screen.say()
        self._catch_up(seat)
        self._look(asked, seat)
        match.stopwatch.ask(seat)

        menu = first = self._offer(asked, seat, asked.moves)
        while True:
            typed = self._read(seat)
            if typed.isdecimal() and len(typed) < 10:
                if int(typed) - 1 not in range(len(menu)):
                    screen.say(f"Type a number from 1 to {len(menu)}.", "warning")
                    continue
                moves = menu[int(typed) - 1]
                if len(moves) > 1:
                    menu = self._offer(asked, seat, moves)
                    continue
                typed = moves[0].text
            is_move = any(move.action in (typed, typed.partition(" ")[0]) for move in asked.moves)
            command, _, rest = ("" if is_move else typed.removeprefix("/")).partition(" ")
            command = command.lower() if command.lower() in ("name", "comment") or not rest else ""
            try:
                if command in ("undo", "skip"):
                    return self._undo(seat) if command == "undo" else self._skip(seat)
                if not self._answer(command, rest, asked, seat):
                    if begun := _begun_by(typed, asked):
                        menu = self._offer(asked, seat, begun)
                        continue
                    return self._make(seat, asked, typed)
            except IllegalMove as refusal:
                screen.wrapped("", str(refusal), "warning")
            if menu != first or command in ("back", "look", "log"):
                menu = self._offer(asked, seat, asked.moves)

    def _make(self, seat: int, asked: Snapshot, typed: str) -> None:
        try:
            index = find_move(asked, typed)
        except IllegalMove as refused:
            reply = self._voice(seat).why_not_typed(asked, typed)
            self._match.note_refusal(seat, reply or Reply((str(refused),)))
            raise IllegalMove(refusal_text(self._voice(seat), asked, typed, refused)) from None
        if seat in self._match.now.deciders:
            self._match.play(seat, index)
        else:
            self._match.choose_ahead(seat, asked.moves[index].text)

    def _catch_up(self, seat: int) -> None:
        """Tells what has happened since the seat last heard, with the table wherever there was a result."""
        history, voice = self._match.history, self._voice(seat)
        told = len(story(history[: self._heard[seat]], 1 << seat))
        for length in range(max(self._heard[seat], self._resumed_at) + 1, len(history) + 1):
            for beat in beats_of(history[:length]):
                if beat.stop.is_result:
                    lines = story(beat.history, 1 << seat)
                    self._screen.narrate(voice, lines[told:], beat.history)
                    self._screen.say("\n" + "\n".join(table_lines(voice, beat.history[-1])) + "\n")
                    told = len(lines)
        self._screen.narrate(voice, story(history, 1 << seat)[told:], history)
        self._heard[seat] = len(history)

    def _read(self, seat: int) -> str:
        while not (typed := self._ask(f"{self._match.names[seat]}> ").strip()):
            pass
        return typed

    def _look(self, asked: Snapshot, seat: int) -> None:
        voice = self._voice(seat)
        self._screen.say("\n" + "\n".join(table_lines(voice, asked)) + "\n")
        self._screen.wrapped(f"{self._match.names[seat]}: ", " ".join(prompt_lines(voice, asked)), "bold")
        if is_interrupt(asked):
            self._screen.say("Type skip to pass until your next turn.", "dim")

    def _offer(self, asked: Snapshot, seat: int, moves: Sequence[Move]) -> list[list[Move]]:
        steps = next_steps(moves)
        width = max(len(label) for label, _ in steps)
        for number, (typed, note) in enumerate(menu_rows(self._voice(seat), asked, steps), 1):
            self._screen.wrapped(f"{number:3}  {typed:{width}}  ", note)
        return [group for _, group in steps]

    def _undo(self, seat: int) -> None:
        try:
            self._match.undo(seat)
        except IllegalMove as refusal:
            raise IllegalMove(f"You cannot undo: {refusal}.") from None
        for each in self._heard:
            self._heard[each] = min(self._heard[each], len(self._match.history))
        self._screen.say("Your last move is taken back.")

    def _skip(self, seat: int) -> None:
        if not is_offer(self._match.now):
            raise IllegalMove("You can skip when you are offered a chance to interrupt or respond.")
        self._match.passing.add(seat)

    def _rename(self, seat: int, name: str) -> None:
        try:
            self._match.rename(seat, name)
        except SaveFailed:
            raise
        except UsageError as error:
            raise IllegalMove(f"That will not do: {error}.") from None
        self._screen.say(f"You are {self._match.names[seat]}.")

    def _answer(self, command: str, rest: str, asked: Snapshot, seat: int) -> bool:
        """False if it is no command."""
        say, history = self._screen.say, self._match.history
        match command:
            case "quit" | "exit" | "q":
                raise _Quit
            case "help" | "?":
                say(_HELP)
            case "hint":
                say(f"The bot would play: {asked.moves[hint(asked)]}")
            case "look":
                self._look(asked, seat)
            case "log":
                self._screen.narrate(self._voice(seat), story(history, 1 << seat), history)
            case "cards":
                for text in list(_card_texts(asked, seat)) or [_ONLY_NAMES]:
                    self._screen.wrapped("", text)
            case "name":
                self._rename(seat, rest)
            case "comment":
                comment(self._match, self._screen, seat, rest or self._ask("Your comment: "))
            case "back":
                pass
            case _:
                return False
        return True


def _begun_by(typed: str, asked: Snapshot) -> list[Move]:
    """The moves that start with these words, if the words are no move yet."""
    start = " ".join(typed.casefold().split())
    begun = [move for move in asked.moves if move.text.casefold().startswith(f"{start} ")]
    return [] if any(move.text.casefold() == start for move in asked.moves) else begun


def _card_texts(now: Snapshot, seat: int) -> Iterator[str]:
    in_sight = {str(card) for zone in view_of(now, seat).zones.values() for card in zone}
    for name, face in faces_of(now.compiled).items():
        stats = ", ".join(" ".join(stat).strip() for stat in face["stats"])
        if name in in_sight and (stats or face["text"]):
            yield f"{name}{f' ({stats})' if stats else ''}: {' '.join(face['text'])}".rstrip(": ")


def next_steps(moves: Sequence[Move]) -> list[tuple[str, list[Move]]]:
    """A menu: the moves themselves if they are few, else grouped by the first part in which they differ."""
    if len(moves) <= _LONGEST_MENU:
        return [(move.text, [move]) for move in moves]
    parts = {move: move.text.replace("+", " +").split(" ") for move in moves}
    length = 1
    while len({tuple(words[:length]) for words in parts.values()}) == 1:
        length += 1
    starts = {move: " ".join(words[:length]).replace(" +", "+") for move, words in parts.items()}
    order = {start: number for number, start in enumerate(dict.fromkeys(starts.values()))}
    ranked = sorted(moves, key=lambda move: order[starts[move]])
    groups = [(start, list(group)) for start, group in groupby(ranked, starts.__getitem__)]
    return [(group[0].text if len(group) == 1 else f"{start} ...", group) for start, group in groups]
