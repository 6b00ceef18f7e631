"""Runs in a browser's worker, and natively for comparison. It evaluates what a test sends."""

import json


async def answer(path, message, progress):
    names = {"progress": progress}
    exec(message, names)
    # The two builds of numpy round their linear algebra differently.
    return 200, json.loads(json.dumps(names["result"]), parse_float=lambda text: round(float(text), 7))
