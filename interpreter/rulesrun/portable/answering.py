"""Runs on Pyodide, between the worker's JSON text and the module that answers a page."""

import json
import os
import sys
import traceback
from collections.abc import Awaitable, Callable
from importlib import import_module

_DEPTH = 20_000  # the checker has no new thread in which to go on with a long chain of defines


def answerer(module: str) -> Callable[[str, str, Callable[[str], None]], Awaitable[str]]:
    """`module` has `async def answer(path, message, progress)`, which gives a status and a JSON value."""
    sys.setrecursionlimit(_DEPTH)
    os.makedirs("/work", exist_ok=True)
    os.chdir("/work")
    answer = import_module(module).answer

    async def answered(path: str, message: str, post: Callable[[str], None]) -> str:
        try:
            status, body = await answer(path, json.loads(message), lambda value: post(json.dumps(value)))
        except Exception as error:
            traceback.print_exc()  # to the browser's console
            status, body = 500, {"error": f"rulesrun has a bug: {type(error).__name__}: {error}"}
        return json.dumps({"status": status, "body": body})

    return answered
