"""What a server on someone's own machine checks of each request, and the headers that it answers with."""

import ipaddress
import json
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from rulesrun.table.web.declined import Declined

Endpoint = Callable[[Request], Awaitable[Response]]

MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guarded(answer: Endpoint, address: str, wrong_name: str) -> Endpoint:
    """Refuses other sites, and turns `Declined` into a response.

    Against DNS rebinding, any host name but `localhost` and that of `address` is told `wrong_name`.
    """

    async def endpoint(request: Request) -> Response:
        try:
            _check_source(request, address, wrong_name)
            return await answer(request)
        except Declined as declined:
            if "text/html" in request.headers.get("accept", ""):
                return Response(str(declined), declined.status, HEADERS, "text/plain")
            return as_json(declined.answer, declined.status)

    return endpoint


async def message_in(request: Request, most_bytes: int) -> object:
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Declined(415, "A message must be JSON.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise Declined(413, "The message is too long.")
        return json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        raise Declined(400, "The message is not JSON.") from None


def as_json(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, HEADERS, "application/json")


def _check_source(request: Request, address: str, wrong_name: str) -> None:
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    try:
        name = urlsplit(f"//{host}").hostname or ""
        ours = urlsplit(address).hostname
        if name not in ("localhost", ours, f"{ours}.local"):
            ipaddress.ip_address(name)
    except ValueError:
        raise Declined(403, wrong_name) from None
    site = address.removesuffix(urlsplit(address).path)
    if origin is not None and origin.lower() not in (f"http://{host}".lower(), site.lower()):
        raise Declined(403, "Requests from other sites are refused.")
