"""Listening on a port, and running a room there until the host stops it."""

import ipaddress
import os
import re
import socket
from collections.abc import Callable
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette

from rulesrun.diagnostics import UsageError
from rulesrun.table.web.room import Room
from rulesrun.table.web.server import application

USUAL_PORT = 8642
_USUAL_PORTS = {"http": 80, "https": 443}


def listen(host: str, port: int | None, usual: int = USUAL_PORT) -> socket.socket:
    """With no port: the usual one, or any if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, usual if port is None else port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        if port is None:
            return listen(host, 0)
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else "there is no such host"
        raise UsageError(f"cannot listen on '{host}'{f', port {port}' if port else ''}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket, host: str, url: str | None) -> str:
    """What every link starts with."""
    if url is not None:
        try:
            parts = urlsplit(url)
            is_plain = re.fullmatch(r"[\w./~-]*", parts.path, re.ASCII) and not parts.query + parts.fragment
            if parts.scheme in _USUAL_PORTS and parts.hostname and is_plain:
                # A browser leaves the scheme's own port out of the origin that it sends.
                is_usual = parts.port == _USUAL_PORTS[parts.scheme]
                site = parts.netloc.rpartition(":")[0] if is_usual else parts.netloc
                return f"{parts.scheme}://{site}{parts.path.rstrip('/')}"
        except ValueError:
            pass
        raise UsageError(f"--url takes an address such as https://cards.example.org, not '{url}'")
    bound, port = listener.getsockname()[:2]
    name = socket.gethostname() if ipaddress.ip_address(bound).is_unspecified else host
    return f"http://{f'[{name}]' if ':' in name else name}:{port}"


def run(room: Room, listener: socket.socket, address: str) -> None:
    serve(application(room, address), listener, room.close)


def serve(served: Starlette, listener: socket.socket, close: Callable[[], None]) -> None:
    """Until Ctrl-C. `close` must end the long polls, or they would keep it waiting."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            close()
            await super().shutdown(sockets)

    config = uvicorn.Config(
        served,
        log_level="error",
        access_log=False,  # a path holds a secret
        ws="none",
        lifespan="on",
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    Server(config).run([listener])
