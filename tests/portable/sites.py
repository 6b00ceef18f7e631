"""Python in Chromium, with nothing around it: a page that has only started a worker."""

import functools
import gzip
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from rulesrun.portable.archives import unzipped, zipped
from rulesrun.portable.parts import Needs, python_parts
from rulesrun.portable.runtime import Runtime

NEEDS = Needs.whole("rulesrun.playtesting.run", "rulesrun.engine.runtime.browser", "numpy")
START = """async () => {
  const { partsAt, startPython } = await import("./python.js");
  window.python = await startPython({ parts: await partsAt("./"), module: "errands" });
}"""
RUN = """async (code) => {
  const told = [];
  return { ...await python.ask("run", code, (value) => told.push(value)), told };
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def hosted(folder):
    """A static host on loopback. Gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Worker:
    def __init__(self, page):
        self.page = page

    def start(self):
        self.page.reload()
        self.page.evaluate(START)

    def __call__(self, code):
        """Runs Python there. Gives the status, the code's `result` and its progress."""
        return self.page.evaluate(RUN, code)


@contextmanager
def worker_in(browser, folder):
    parts = python_parts(Runtime(), NEEDS, precompile=False)
    errands = {"errands.py": Path(__file__).with_name("errands.py").read_bytes()}
    parts["app.zip.bin"] = gzip.compress(zipped(unzipped(gzip.decompress(parts["app.zip.bin"])) | errands), 1)
    for name, content in (parts | {"index.html": b"<!doctype html>"}).items():
        (folder / name).write_bytes(content)
    with hosted(folder) as address, browser.new_context() as context:
        worker = Worker(context.new_page())
        worker.page.goto(address)
        worker.start()
        yield worker
