"""The studio over HTTP, under a path that is its secret. Each message is a POST of JSON.

The answer is lines of JSON: any number of `{"progress"}`, and then one `{"status", "body"}`.
"""

import asyncio
import hashlib
import json
import os
import secrets
import traceback
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import PurePosixPath

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from rulesrun.studio.answering import Studio
from rulesrun.studio.games import MOST_BYTES
from rulesrun.studio.site import INDEX, page_files, policy
from rulesrun.table.web.declined import Declined
from rulesrun.table.web.guard import HEADERS, MEDIA_TYPES, guarded, message_in

_LARGEST_MESSAGE = MOST_BYTES * 4 // 3


def application(studio: Studio, address: str, token: str) -> Starlette:
    """The page is at `address/token/`."""
    files = page_files(hashlib.sha256(os.fsencode(studio.folder.root)).hexdigest()[:16])
    headers = HEADERS | {"Content-Security-Policy": f"{policy(is_static=False)}; frame-ancestors 'self'"}

    def check_link(request: Request) -> None:
        given = request.path_params.get("token", "").encode(errors="replace")
        if not secrets.compare_digest(token.encode(), given):
            raise Declined(403, "This is not the studio's link. Open the one that `rulesrun studio` printed.")

    async def front(request: Request) -> Response:
        check_link(request)
        return RedirectResponse(f"/{token}/", headers=headers)

    async def respond(request: Request) -> Response:
        check_link(request)
        path = request.path_params["path"] or INDEX
        if request.method == "POST":
            lines = _lines(studio, path, await message_in(request, _LARGEST_MESSAGE))
            return StreamingResponse(lines, headers=headers, media_type="application/x-ndjson")
        if path not in files:
            raise Declined(404, "There is no such file.")
        return Response(files[path], 200, headers, MEDIA_TYPES.get(PurePosixPath(path).suffix, "text/plain"))

    stranger = "The studio does not answer to that name."
    return Starlette(
        routes=[
            Route("/", guarded(front, address, stranger)),
            Route("/{token}", guarded(front, address, stranger)),
            Route("/{token}/{path:path}", guarded(respond, address, stranger), methods=["GET", "POST"]),
        ]
    )


async def _lines(studio: Studio, path: str, message: object) -> AsyncIterator[str]:
    """If the page goes away, the work is called off."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[dict[str, object]]()

    def tell(progress: object) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(lines.put_nowait, {"progress": progress})

    async def work() -> None:
        try:
            status, body = await studio.answer(path, message, tell)
        except Exception as error:
            traceback.print_exc()
            status, body = 500, {"error": f"This is a bug in rulesrun ({error!r}). Its terminal says more."}
        lines.put_nowait({"status": status, "body": body})

    working = asyncio.ensure_future(work())
    try:
        while True:
            line = await lines.get()
            yield f"{json.dumps(line, separators=(',', ':'))}\n"
            if "status" in line:
                return
    finally:
        working.cancel()
