"""Every message that the studio's page can send, and who answers it."""

import asyncio
from collections.abc import Awaitable, Callable
from importlib import import_module
from typing import TYPE_CHECKING

from rulesrun.diagnostics import IllegalMove, RulesetError, UsageError
from rulesrun.studio import files, games
from rulesrun.studio.folder import Folder
from rulesrun.studio.message import Message
from rulesrun.studio.places import problem_of
from rulesrun.studio.task import Task
from rulesrun.table.web.declined import Declined
from rulesrun.table.web.threads import in_thread

if TYPE_CHECKING:
    from rulesrun.studio.tables import Tables

# These are answered on the event loop, so that no two of them write at once.
_AT_ONCE: dict[str, Callable[[Folder, Message], object]] = {
    "files/read": files.read,
    "files/versions": files.versions,
    "files/save": files.save,
    "files/replace": files.replace,
    "files/settle": files.settle,
    "games/start": games.start,
    "games/bring": games.bring,
    "games/add": games.add,
}
# The rest are named, since a worker in a browser imports only what it comes to need.
_SLOWER = {
    "games": ("gallery", "zipped"),
    "loading": ("outline",),
    "documents": ("rulebook", "phases", "cards", "printed_cards"),
}
_STUDIES = ("playtest", "balance", "compare", "examples", "watch")
_AT_TABLES = ("deal", "replay", "show", "carry", "example", "saves", "leave")
_STOPPED = 499


class Studio:
    """Use it from one event loop."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._tasks: dict[str, Task] = {}
        self._tables: Tables | None = None

    async def answer(self, path: str, sent: object, tell: Callable[[object], None]) -> tuple[int, object]:
        """A status as in HTTP, and a JSON value. A study calls `tell` with its progress, from any thread."""
        try:
            return 200, await self._answer(path, Message(sent), tell)
        except Declined as declined:
            return declined.status, declined.answer
        except RulesetError as error:
            problems = [problem_of(each) for each in error.diagnostics if each.severity == "error"]
            return 422, {"error": "The rules have a mistake.", "problems": problems}
        except (UsageError, IllegalMove) as error:
            return 422, {"error": _sentence(str(error))}

    def close(self) -> None:
        for task in self._tasks.values():
            task.stop()
        if self._tables:
            self._tables.close()

    async def _answer(self, path: str, message: Message, tell: Callable[[object], None]) -> object:
        part, _, action = path.partition("/")
        if path in _AT_ONCE:
            return _AT_ONCE[path](self.folder, message)
        if action in _SLOWER.get(part, ()):
            return await in_thread(_call, part, action, self.folder, message)
        if part in ("editor", "grid"):
            return await in_thread(_call, part, "answer", self.folder.root, action, message.fields)
        if part == "studies" and action in _STUDIES:
            return await self._study(action, message, Task(tell))
        if path == "studies/stop":
            if task := self._tasks.get(message.text("task")):
                task.stop()
            return {}
        if part == "tables" and action in _AT_TABLES:
            from rulesrun.studio.tables import Tables

            self._tables = self._tables or Tables(self.folder)
            at_table: Callable[[Message], Awaitable[object]] = getattr(self._tables, action)
            return await at_table(message)
        raise Declined(404, "There is no such message.")

    async def _study(self, action: str, message: Message, task: Task) -> object:
        """It also stops if whoever awaits it gives up, as when the page is closed."""
        name = message.text("task")

        def work() -> object:
            try:
                return _call("studies", action, self.folder, message, task)
            except KeyboardInterrupt:
                raise Declined(_STOPPED, "Stopped.") from None

        self._tasks[name] = task
        working, given_up = (
            asyncio.ensure_future(in_thread(work)),
            asyncio.ensure_future(task.given_up.wait()),
        )
        try:
            await asyncio.wait([working, given_up], return_when=asyncio.FIRST_COMPLETED)
            if not working.done():
                raise Declined(_STOPPED, "Stopped.")
            return working.result()
        finally:
            task.stop()
            working.cancel()
            given_up.cancel()
            self._tasks.pop(name, None)


def _call(module: str, function: str, *arguments: object) -> object:
    return getattr(import_module(f"rulesrun.studio.{module}"), function)(*arguments)


def _sentence(text: str) -> str:
    text = ": ".join(line.strip() for line in text.splitlines())
    return text[:1].upper() + text[1:] + "." * (not text.endswith((".", "?")))
