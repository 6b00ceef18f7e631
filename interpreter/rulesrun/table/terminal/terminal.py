"""Playing in the terminal, against bots or passing the keyboard."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rulesrun.diagnostics import IllegalMove
from rulesrun.engine.moves.find import find_move
from rulesrun.engine.pieces import Move
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.view import view_of
from rulesrun.engine.visibility import ALL_SEEING, audience_of
from rulesrun.report.speech import Voice
from rulesrun.table.shared.faces import faces_of
from rulesrun.table.shared.hidden_offers import is_offer, story
from rulesrun.table.shared.match import Match, hint
from rulesrun.table.terminal.display import Screen, menu_rows, prompt_lines, refusal_text, table_lines
from rulesrun.text import seat_name

_LONGEST_MENU = 12
_HELP = """\
Type a number from the menu, or a move in full. Or:
  hint   ask the search bot          undo   take back your last move
  back   start this move again       skip   pass on interrupts until your next turn
  look   show the table again        cards  say what the cards in sight do
  log    show the game so far        quit   stop; the game is saved
Put / before one of these if the game has a move of that name."""


class _Quit(Exception):
    pass


class Terminal:
    def __init__(self, match: Match, screen: Screen, ask: Callable[[str], str] = input) -> None:
        self._match, self._screen, self._ask = match, screen, ask
        self._heard = dict.fromkeys(match.people, 0)  # lines of each seat's log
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
                if (bot := match.bot_to_move()) is not None:
                    match.play(bot, match.bot(bot).pick(match.now.asking(bot)))
                else:
                    deciders = match.now.deciders
                    self._decide(self._at_keyboard if self._at_keyboard in deciders else deciders[0])
        except (_Quit, EOFError):
            return
        seat = match.people[0] if len(match.people) == 1 else None
        lines = story(match.history, audience_of(match.compiled, seat))
        voice = Voice(match.compiled, seat)
        self._screen.narrate(
            voice, lines[-12:] if seat is None else lines[self._heard[seat] :], match.history
        )
        say("\n" + "\n".join(table_lines(voice, match.now, ALL_SEEING)))
        say(f"\n{match.now.outcome}", "bold")

    def _decide(self, seat: int) -> None:
        match, screen = self._match, self._screen
        if seat != self._at_keyboard:
            screen.clear()
            if self._ask(f"Pass the keyboard to {seat_name(seat)}, and press Enter. ").strip() == "quit":
                raise _Quit
            self._at_keyboard = seat
        lines = story(match.history, 1 << seat)
        screen.say()
        voice = Voice(match.compiled, seat)
        screen.narrate(voice, lines[self._heard[seat] :], match.history)
        self._heard[seat] = len(lines)
        asked = match.now.asking(seat)
        self._look(asked, seat)

        menu = first = self._offer(asked, asked.moves)
        while True:
            typed = self._read(seat)
            if typed.isdecimal() and len(typed) < 10:
                if int(typed) - 1 not in range(len(menu)):
                    screen.say(f"Type a number from 1 to {len(menu)}.", "warning")
                    continue
                moves = menu[int(typed) - 1]
                if len(moves) > 1:
                    menu = self._offer(asked, moves)
                    continue
                typed = moves[0].text
            is_move = any(move.action == typed for move in asked.moves)
            command = "" if is_move else typed.lower().removeprefix("/")
            try:
                if command in ("undo", "skip"):
                    return self._undo(seat) if command == "undo" else self._skip(seat)
                if not self._answer(command, asked, seat):
                    return match.play(seat, find_move(asked, typed))
            except IllegalMove as refusal:
                is_command = command in ("undo", "skip")
                screen.say(
                    str(refusal) if is_command else refusal_text(voice, asked, typed, refusal), "warning"
                )
            if menu != first or command in ("back", "look", "log"):
                menu = self._offer(asked, asked.moves)

    def _read(self, seat: int) -> str:
        while not (typed := self._ask(f"{seat_name(seat)}> ").strip()):
            pass
        return typed

    def _look(self, asked: Snapshot, seat: int) -> None:
        voice = Voice(asked.compiled, seat)
        self._screen.say("\n" + "\n".join(table_lines(voice, asked)) + "\n")
        self._screen.wrapped(f"{seat_name(seat)}: ", " ".join(prompt_lines(voice, asked)), "bold")

    def _offer(self, asked: Snapshot, moves: Sequence[Move]) -> list[list[Move]]:
        steps = next_steps(moves)
        width = max(len(label) for label, _ in steps)
        for number, (label, note) in enumerate(
            menu_rows(Voice(asked.compiled, asked.player), asked, steps), 1
        ):
            self._screen.wrapped(f"{number:3}  {label:{width}}  ", note)
        return [group for _, group in steps]

    def _undo(self, seat: int) -> None:
        try:
            self._match.undo(seat)
        except IllegalMove as refusal:
            raise IllegalMove(f"You cannot undo: {refusal}.") from None
        for each in self._heard:
            self._heard[each] = min(self._heard[each], len(story(self._match.history, 1 << each)))
        self._screen.say("Your last move is taken back.")

    def _skip(self, seat: int) -> None:
        if not is_offer(self._match.now):
            raise IllegalMove("You can skip when you are offered a chance to interrupt or respond.")
        self._match.passing.add(seat)

    def _answer(self, command: str, asked: Snapshot, seat: int) -> bool:
        """False if it is no command."""
        say = self._screen.say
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
                history = self._match.history
                self._screen.narrate(Voice(asked.compiled, seat), story(history, 1 << seat), history)
            case "cards":
                say("\n".join(_card_texts(asked, seat)) or "The cards in sight are what their names say.")
            case "back":
                pass
            case _:
                return False
        return True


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
