"""Setting up tables, and talking to them as a page does."""

import asyncio
import os
import re
import shlex
import subprocess
import sys
import threading
import time
from contextlib import asynccontextmanager, contextmanager
from functools import cache, wraps
from pathlib import Path

import httpx
import uvicorn

import rulesrun
from rulesrun.engine.game import compiled_of
from rulesrun.engine.moves.find import find_move
from rulesrun.engine.state import snapshot_of
from rulesrun.table.shared.foregone import is_foregone
from rulesrun.table.shared.hidden_offers import is_interrupt, open_decisions
from rulesrun.table.shared.match import Match
from rulesrun.table.web.flow import Tempo
from rulesrun.table.web.hosting import listen
from rulesrun.table.web.room import Room
from rulesrun.table.web.server import application

AMBUSH = Path(__file__).with_name("ambush.yaml")
ADDRESS = "http://127.0.0.1:8642"  # of the rooms that have no socket
PATIENCE = 60  # seconds; only a failing test waits this long


@cache
def game(name=AMBUSH, players=None, **options):
    return rulesrun.load(name, players, options)


def dealt(name=AMBUSH, seats=("human", "human"), seed=1, **options):
    return Match.deal(compiled_of(game(name, len(seats), **options)), seats, seed)


def ambush(*hands, seats=None, **given):
    """Ambush with these hands, and P1 to play."""
    position = {"phase": "playing", "active": "P1", "deck": [4, 8, 4, 8], **given}
    position |= {f"P{seat}.hand": hand for seat, hand in enumerate(hands, 1)}
    start = snapshot_of(game(AMBUSH, len(hands)).position(position))
    return Match([start], seats or ["human"] * len(hands), seed=1)


def play(match, *moves):
    """Each is written as `P1 play 3`."""
    for move in moves:
        seat = int(move[1]) - 1
        match.play(seat, find_move(match.now.asking(seat), move[3:]))
    return match


def at_rest(match):
    """Whether the game waits for a person or is over, so that the server will not move it on by itself."""
    history = match.history[:]
    now = history[-1]
    deciders = now.deciders + (open_decisions(now)[-1].deciders if is_interrupt(now) else [])
    return set(deciders) <= set(match.people) and not is_foregone(history, match.people)


class Clock:
    """Stands still until a test moves it on."""

    def __init__(self):
        self.time = 0.0

    def __call__(self):
        return self.time

    def run(self, room, seconds, away=()):
        """The pages of all but the seats that are `away` stay open meanwhile."""
        end = self.time + seconds
        while self.time < end:
            self.time = min(end, self.time + 1)
            for seat in set(room.match.people) - set(away):
                room.presence.note(seat)
            room.tick()


class Seat:
    """One link's side of the conversation. `heard` is every distinct reply, in order."""

    def __init__(self, client, token):
        self.client, self.token = client, token
        self.heard = []
        self.state = {"version": ""}

    async def look(self, afresh=False):
        known = "" if afresh else self.state["version"]
        reply = await self.client.get(f"/{self.token}/state?after={known}&now")
        if reply.status_code != 204:
            self.heard.append(reply.text)
            self.state = reply.json()
        return self.state

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not holds(await self.look()):
                await asyncio.sleep(0.005)
        return self.state

    async def post(self, what, **message):
        reply = await self.client.post(f"/{self.token}/{what}", json=message)
        self.heard.append(f"{reply.status_code} {reply.text}")
        return reply

    async def about_turn(self, what, **message):
        return await self.post(what, ticket=(await self.look())["ticket"], **message)

    async def move(self, text):
        return await self.about_turn("move", move=text)


@asynccontextmanager
async def opened(match, pace=0, watcher=None, reports=None, countdown=0, clock=None):
    """The room and its links, the spectators' last, with no socket in between."""
    tempo = Tempo(pace, countdown, clock or Clock())
    room = Room(match, tempo, (reports if reports is not None else []).append, watcher, first=0)
    app = application(room, ADDRESS)
    client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url=ADDRESS)
    async with app.router.lifespan_context(app), client:
        seats = [Seat(client, match.links[name]) for name in room.viewers]
        for seat in seats:
            room.join(room.viewer(seat.token))
        yield room, seats


def in_loop(test):
    """Lets pytest run an `async def`."""

    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


@contextmanager
def served(match, pace=0, watcher=None, countdown=0, clock=time.monotonic):
    """Each link by name, from a server on a thread of this process."""
    room = Room(match, Tempo(pace, countdown, clock), print, watcher)
    with listen("127.0.0.1", 0) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(
            application(room, address), log_level="error", ws="none", timeout_graceful_shutdown=0
        )
        server = uvicorn.Server(config)
        loop = asyncio.new_event_loop()
        thread = threading.Thread(
            target=loop.run_until_complete, args=[server.serve([listener])], daemon=True
        )
        thread.start()
        try:
            yield {name: f"{address}/{token}" for name, token in match.links.items()}
        finally:
            loop.call_soon_threadsafe(room.close)
            server.should_exit = True
            thread.join(PATIENCE)


@contextmanager
def command_serving(folder, *arguments):
    """The process of `rulesrun serve`, and the links that it printed."""
    process = subprocess.Popen(
        [sys.executable, "-m", "rulesrun", "serve", *map(str, arguments)],
        cwd=folder,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    with process:
        try:
            links = {}
            while "Spectators" not in links:
                line = process.stdout.readline()
                assert line, process.stderr.read()
                links |= dict(re.findall(r"^(\w+) +(http\S+)", line))
            yield process, links
        finally:
            process.kill()


def command_printed(process):
    """The words after `rulesrun serve` in the next command that the process offers for carrying on."""
    while "rulesrun serve " not in (line := process.stderr.readline()):
        assert line, "it offered no command"
    return shlex.split(line.partition("rulesrun serve ")[2])
