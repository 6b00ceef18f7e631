"""The studio in a worker of the static site. `rulesrun.portable` calls `answer`.

The browser's storage holds the files, and each worker has a copy. A message brings what has changed since
the worker's last one, and its answer takes back what was written.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from rulesrun.studio.answering import Studio
from rulesrun.studio.folder import Folder
from rulesrun.studio.message import Message, encoded


class _Copy(Folder):
    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.written: dict[str, str] = {}

    def write(self, name: str, data: bytes) -> None:
        super().write(name, data)
        self.written[name] = encoded(data)

    def catch_up(self, changed: dict[str, bytes], removed: list[str]) -> None:
        for path in map(self.path, removed):
            path.unlink(missing_ok=True)
            for folder in path.parents:
                if folder == self.root or not folder.is_dir() or any(folder.iterdir()):
                    break
                folder.rmdir()
        for name, data in changed.items():
            super().write(name, data)


@cache
def _studio() -> tuple[Studio, _Copy]:
    folder = _Copy(Path.cwd())
    return Studio(folder), folder


async def answer(path: str, sent: object, progress: Callable[[object], None]) -> tuple[int, object]:
    (studio, folder), envelope = _studio(), Message(sent)
    folder.catch_up(envelope.files("changed"), envelope.listed("removed", str))
    status, body = await studio.answer(path, envelope.get("message"), progress)
    written, folder.written = folder.written, {}
    return 200, {"status": status, "body": body, "written": written}
