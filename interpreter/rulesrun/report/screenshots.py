"""Pictures of pages, taken by a browser that is already installed."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from rulesrun.diagnostics import UsageError

_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
)
_INSTALLED = (  # where macOS and Windows keep browsers, off the PATH
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
_QUIET = (
    *("--headless", "--disable-gpu", "--hide-scrollbars", "--force-device-scale-factor=1", "--no-first-run"),
    *(
        "--disable-lcd-text",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ),
    "--host-resolver-rules=MAP * ~NOTFOUND",
)
_FRAME = 200  # pixels of a window that may not be page
_PATIENCE = 300  # seconds


def find_browser(named: str | None) -> str:
    """Raises UsageError if there is none."""
    candidates = [named] if named else [*_COMMANDS, *map(os.path.expandvars, _INSTALLED)]
    if found := next(filter(None, map(shutil.which, candidates)), None):
        return os.path.abspath(found)
    if named:
        raise UsageError(
            f"there is no program '{named}'; give --browser the path of Chrome, Chromium or Edge"
        )
    raise UsageError(
        "Tabletop Simulator's sheets are drawn by a browser, and no Chrome, Chromium or Edge was found; "
        "install one, or give its path with --browser"
    )


def screenshot(browser: str, html: str, size: tuple[int, int], within: Path) -> Image.Image:
    """The top left of the page. Its files are briefly under `within`, since a snap cannot read /tmp."""
    with tempfile.TemporaryDirectory(prefix="drawing-", dir=within, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        page, shot = folder / "page.html", folder / "page.png"
        page.write_text(html, "utf-8", "replace")
        is_root = sys.platform != "win32" and os.geteuid() == 0  # Chromium does not start as root otherwise
        command = [
            *(browser, *_QUIET, *["--no-sandbox"] * is_root, f"--user-data-dir={folder / 'profile'}"),
            *(f"--window-size={size[0] + _FRAME},{size[1] + _FRAME}", f"--screenshot={shot}", page.as_uri()),
        ]
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE)
        except subprocess.TimeoutExpired:
            raise UsageError(f"'{browser}' had not drawn the cards after {_PATIENCE} seconds") from None
        if not shot.exists():
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it gave no reason"
            raise UsageError(f"'{browser}' drew nothing ({said}); give --browser Chrome, Chromium or Edge")
        with Image.open(shot) as image:
            return image.convert("RGB").crop((0, 0, *size))
