"""Studios to test: one that is asked directly, and one that is served."""

import asyncio
import base64
import secrets
import threading
from contextlib import contextmanager

import uvicorn

from rulesrun.studio.answering import Studio
from rulesrun.studio.folder import Folder
from rulesrun.studio.server import application
from rulesrun.table.web.hosting import listen
from table.tables import PATIENCE

# Whoever plays the 3 divides by zero.
FRAGILE = """\
format: 1
name: Fragile
players: 2
attributes:
  value: 1..6
cards:
  - {name: "c{value}", value: all}
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: everyone}
  hand: {per: player, seen_by: owner, ordered: false}
variables:
  points: {per: player, start: 0}
phases:
  deal:
    do: |
      shuffle deck
      deal 3 from deck to each hand
    next: playing
  playing:
    actions:
      play:
        choose: {card: hand}
        do: |
          move card to pile
          points += 6 // (card.value - 3)
          pass turn
win:
  - when: pile.size == 6
    highest: points
"""
BREAKING_LINE = 26


def encoded(files):
    return {name: base64.b64encode(data).decode() for name, data in files.items()}


class Asker:
    def __init__(self, root):
        self.root = root
        self.studio = Studio(Folder(root))

    async def answer(self, path, /, tell=print, **message):
        return await self.studio.answer(path, message, tell)

    async def granted(self, path, /, **message):
        status, body = await self.answer(path, **message)
        assert status == 200, body
        return body

    def __call__(self, path, **message):
        return asyncio.run(self.granted(path, **message))

    def refusal(self, path, **message):
        status, body = asyncio.run(self.answer(path, **message))
        assert status != 200, body
        return status, body


@contextmanager
def served(root, port=0):
    """The link of a studio on a thread of this process."""
    studio, token = Studio(Folder(root)), secrets.token_urlsafe(16)
    with listen("127.0.0.1", port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            application(studio, address, token), log_level="critical", ws="none", timeout_graceful_shutdown=0
        )
        server, loop = uvicorn.Server(config), asyncio.new_event_loop()
        thread = threading.Thread(
            target=loop.run_until_complete, args=[server.serve([listener])], daemon=True
        )
        thread.start()
        try:
            yield f"{address}/{token}/"
        finally:
            loop.call_soon_threadsafe(studio.close)
            server.should_exit = True
            thread.join(PATIENCE)
