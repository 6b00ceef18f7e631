"""The routes of a served table, the fields that they take, and the JSON that they give, and what it saves."""

import json
import re
import shutil
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from released.using import SAMPLER, key_paths, pick, serving

_MAPS = (".zones", ".actions", ".faces", ".values", ".forms")


class _Players:
    """Makes requests with the seats' links, and keeps the replies."""

    def __init__(self, client, links):
        self.client, self.links = client, links
        self.facts, self.replies = set(), defaultdict(list)

    def get(self, seat, what, **query):
        reply = self.client.get(f"{self.links[seat]}/{what}", params=query)
        return self._kept(f"GET /LINK/{what}", query, reply)

    def post(self, seat, what, **message):
        reply = self.client.post(f"{self.links[seat]}/{what}", json=message)
        return self._kept(f"POST /LINK/{what}", message, reply)

    def _kept(self, route, fields, reply):
        self.facts.add(f"{route} with ({' '.join(fields)}) can answer {reply.status_code}")
        if reply.headers.get("content-type") != "application/json":
            return None
        self.replies[f"{route} {reply.status_code}"].append(reply.json())
        return reply.json()


def facts():
    with TemporaryDirectory() as folder:
        ruleset = Path(shutil.copy(SAMPLER, folder))
        with serving(folder, ruleset.name, "--seed", 1) as (client, links):
            yield from (f"serve prints a link for {name}" for name in links)
            yield from _routes(client, links["P1"])
            players = _Players(client, links)
            _play(players)
            _finish(players, ruleset)
        saved = [json.loads(path.read_bytes()) for path in Path(folder).glob("*.json")]
    yield from key_paths("saved game", saved, (".files", ".options", ".links", ".ratings"), (".format",))
    yield from players.facts
    for route, replies in players.replies.items():
        yield from key_paths(route, replies, _MAPS, (".asking",))


def _routes(client, link):
    """Tries each word that the page's scripts quote, so that a new route is found when the page uses it."""
    page = client.get(link)
    yield f"GET /LINK gives {page.headers['content-type'].partition(';')[0]}"
    yield f"GET / answers {client.get(urljoin(link, '/')).status_code}"
    scripts, wanted = {}, [urljoin(link, path) for path in re.findall(r'src="(.*?\.js)"', page.text)]
    while wanted:
        if (address := wanted.pop()) not in scripts:
            scripts[address] = client.get(address).text
            wanted += [urljoin(address, path) for path in re.findall(r'from "(.*?\.js)"', scripts[address])]
    for word in set(re.findall(r'["`/]([a-z_]+)(?=["`?])', " ".join(scripts.values()))):
        if client.get(f"{link}/{word}").status_code != 404:
            yield f"GET /LINK/{word} is a route"
        refusal = client.post(f"{link}/{word}", json={"?": 0})
        if refusal.status_code != 404:
            yield f"POST /LINK/{word} is a route"
            fields = re.findall(r"\w+", refusal.json()["error"].partition("only:")[2])
            yield from (f"POST /LINK/{word} takes {field}" for field in fields if field != "nothing")


def _play(players):
    seats = [name for name in players.links if name != "Spectators"]
    first = players.get("P1", "state")
    players.get("P1", "state", after=first["version"], now=1)
    players.get("P1", "layout")
    players.get("P1", "rules")
    players.get("P1", "review", moment=0)
    players.post("P1", "hint", ticket=first["ticket"])
    players.post("P1", "why", ticket=first["ticket"], clicks=["zone deck"])
    players.post("P1", "why", ticket=first["ticket"], clicks=["zone deck"], action="promise")
    players.post("P1", "move", ticket=first["ticket"], move="nonsense")
    players.post("P1", "move", ticket=0, move="promise 0")
    players.post("P1", "move", ticket=first["ticket"], move="promise 0")
    players.post("P1", "comment", ticket=players.get("P1", "state")["ticket"], text="Too soon")
    players.post("P1", "undo", ticket=players.get("P1", "state")["ticket"])
    players.post("P1", "passing", on=False)
    used = set()
    for step in range(200):
        if players.get("Spectators", "state")["over"]:
            return
        states = {seat: players.get(seat, "state") for seat in seats}
        asked = [
            seat for seat in seats if states[seat]["moves"] and (seat, states[seat]["ticket"]) not in used
        ]
        # A seat that is offered a response goes first, as the others' moves would wait for it.
        seat = min(asked, key=lambda seat: states[seat]["asking"] != "offer")
        used.add((seat, states[seat]["ticket"]))
        move = pick([move["text"] for move in states[seat]["moves"]], step)
        players.post(seat, "move", ticket=states[seat]["ticket"], move=move)
    raise AssertionError("the game did not end")


def _finish(players, ruleset):
    """Looks back over the finished game, changes its rules, and starts another."""
    end = players.get("P1", "state")
    for moment in range(end["moments"]):
        players.get("Spectators", "review", moment=moment)
    players.post("P1", "comment", ticket=end["ticket"], text="Here", moment=0)
    players.post("P1", "rate", ticket=end["ticket"], rating=4)
    players.get("P1", "state")
    players.post("P2", "fill")
    players.post("P1", "fill")
    ruleset.write_text(ruleset.read_text("utf-8").replace("Sampler", "Second sampler"), "utf-8")
    deadline = time.monotonic() + 120
    while "revision" not in players.get("P1", "state") and time.monotonic() < deadline:
        time.sleep(0.1)
    players.post("P1", "restart", deal=end["deal"])
