"""The HTTP face of a room. A page asks for its state with a long poll, and acts with POSTs of JSON."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from rulesrun.table.web.declined import Declined
from rulesrun.table.web.gallery import PICTURE_HEADERS
from rulesrun.table.web.guard import HEADERS, MEDIA_TYPES, POLICY, as_json, guarded, message_in
from rulesrun.table.web.requests import act, check_exists, read
from rulesrun.table.web.room import Room
from rulesrun.table.web.threads import in_thread

LARGEST_MESSAGE = 8192
_STATIC = Path(__file__).parent / "static"
_WRONG_NAME = "This table does not answer to that name. Its host can give --url."


def application(room: Room, address: str) -> Starlette:
    """`address` starts the links. No other name but `localhost` is answered to, against DNS rebinding."""
    files = {path.name: path for path in _STATIC.iterdir() if path.suffix in MEDIA_TYPES}

    async def front(request: Request) -> Response:
        raise Declined(403, "This is a rulesrun table. Ask its host for a link.")

    async def static(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        if path is None:
            raise Declined(404, "There is no such file.")
        return Response(path.read_bytes(), headers=HEADERS, media_type=MEDIA_TYPES[path.suffix])

    async def page(request: Request) -> Response:
        room.viewer(request.path_params["token"])
        return Response(files["index.html"].read_bytes(), headers=HEADERS, media_type="text/html")

    async def ask(request: Request) -> Response:
        seat, what = room.viewer(request.path_params["token"]), request.path_params["what"]
        if request.method == "POST":
            check_exists(what)
            return as_json(await act(room, seat, what, await message_in(request, LARGEST_MESSAGE)))
        if what == "art":
            picture = await in_thread(room.gallery.picture, request.query_params.get("name", ""))
            if picture is None:
                raise Declined(400, "There is no such picture.")
            return Response(picture.data, headers=HEADERS | PICTURE_HEADERS, media_type=picture.media_type)
        if what == "rules":
            styled = HEADERS | {
                "Content-Security-Policy": f"{POLICY}; style-src 'unsafe-inline'; img-src data:"
            }
            rules = await in_thread(room.gallery.rulebook)
            return Response(rules.encode(errors="replace"), headers=styled, media_type="text/html")
        answer = await read(room, seat, what, request.query_params)
        return Response(status_code=204, headers=HEADERS) if answer is None else as_json(answer)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as group:
            running = group.create_task(room.run())
            yield
            running.cancel()

    routes = [
        Route("/", guarded(front, address, _WRONG_NAME)),
        Route("/static/{name}", guarded(static, address, _WRONG_NAME)),
        Route("/{token}", guarded(page, address, _WRONG_NAME)),
        Route("/{token}/{what}", guarded(ask, address, _WRONG_NAME), methods=["GET", "POST"]),
    ]
    # A proxy may pass the address's own path on, or strip it.
    under = [Mount(path, routes=routes)] if (path := urlsplit(address).path) else []
    return Starlette(routes=[*under, *routes], lifespan=lifespan)
