"""The HTTP face of a room. A page asks for its state with a long poll, and acts with POSTs of JSON."""

import asyncio
import ipaddress
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from rulesrun.table.web.declined import Declined
from rulesrun.table.web.gallery import PICTURE_HEADERS
from rulesrun.table.web.requests import act, check_exists, read
from rulesrun.table.web.room import Room
from rulesrun.table.web.threads import in_thread

LARGEST_MESSAGE = 8192
_STATIC = Path(__file__).parent / "static"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def application(room: Room, address: str) -> Starlette:
    """`address` starts the links. No other name but `localhost` is answered to, against DNS rebinding."""
    files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _TYPES}

    def guarded(answer: Callable[[Request], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            try:
                _check_source(request, address)
                return await answer(request)
            except Declined as declined:
                if "text/html" in request.headers.get("accept", ""):
                    return Response(str(declined), declined.status, _HEADERS, "text/plain")
                return _json(declined.answer, declined.status)

        return endpoint

    async def front(request: Request) -> Response:
        raise Declined(403, "This is a rulesrun table. Ask its host for a link.")

    async def static(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        if path is None:
            raise Declined(404, "There is no such file.")
        return Response(path.read_bytes(), headers=_HEADERS, media_type=_TYPES[path.suffix])

    async def page(request: Request) -> Response:
        room.viewer(request.path_params["token"])
        return Response(files["index.html"].read_bytes(), headers=_HEADERS, media_type="text/html")

    async def ask(request: Request) -> Response:
        seat, what = room.viewer(request.path_params["token"]), request.path_params["what"]
        if request.method == "POST":
            check_exists(what)
            return _json(await act(room, seat, what, await _message(request)))
        if what == "art":
            picture = await in_thread(room.gallery.picture, request.query_params.get("name", ""))
            if picture is None:
                raise Declined(400, "There is no such picture.")
            return Response(picture.data, headers=_HEADERS | PICTURE_HEADERS, media_type=picture.media_type)
        if what == "rules":
            styled = _HEADERS | {
                "Content-Security-Policy": f"{_POLICY}; style-src 'unsafe-inline'; img-src data:"
            }
            return Response(await in_thread(_rulebook, room), headers=styled, media_type="text/html")
        answer = await read(room, seat, what, request.query_params)
        return Response(status_code=204, headers=_HEADERS) if answer is None else _json(answer)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as group:
            running = group.create_task(room.run())
            yield
            running.cancel()

    routes = [
        Route("/", guarded(front)),
        Route("/static/{name}", guarded(static)),
        Route("/{token}", guarded(page)),
        Route("/{token}/{what}", guarded(ask), methods=["GET", "POST"]),
    ]
    # A proxy may pass the address's own path on, or strip it.
    under = [Mount(path, routes=routes)] if (path := urlsplit(address).path) else []
    return Starlette(routes=[*under, *routes], lifespan=lifespan)


def _check_source(request: Request, address: str) -> None:
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    try:
        name = urlsplit(f"//{host}").hostname or ""
        ours = urlsplit(address).hostname
        if name not in ("localhost", ours, f"{ours}.local"):
            ipaddress.ip_address(name)
    except ValueError:
        raise Declined(403, "This table does not answer to that name. Its host can give --url.") from None
    site = address.removesuffix(urlsplit(address).path)
    if origin is not None and origin.lower() not in (f"http://{host}".lower(), site.lower()):
        raise Declined(403, "Requests from other sites are refused.")


async def _message(request: Request) -> object:
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Declined(415, "A message must be JSON.")
    body = b""
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_MESSAGE:
                raise Declined(413, "The message is too long.")
        return json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        raise Declined(400, "The message is not JSON.") from None


def _rulebook(room: Room) -> bytes:
    from rulesrun.report.rulebook.book import rulebook
    from rulesrun.report.rulebook.formats import as_html

    ruleset = room.gallery.ruleset
    return as_html(rulebook(ruleset.document, ruleset.rules.seats, ruleset.settings)).encode(errors="replace")


def _json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, _HEADERS, "application/json")
