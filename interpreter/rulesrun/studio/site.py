"""The files of the studio's page, which the server serves and the static site holds."""

from pathlib import Path

from rulesrun.report.pages import sorting_script

_OWN = Path(__file__).parent / "static"
_TABLE = Path(__file__).parents[1] / "table/web/static"
INDEX = "index.html"


def page_files(place: str | None) -> dict[str, bytes]:
    """By their paths in the site. `place` stands for a served studio's folder. A static one has none."""
    files = {f"static/{path.name}": path.read_bytes() for path in _OWN.iterdir() if path.is_file()}
    files |= {f"table/static/{path.name}": path.read_bytes() for path in _TABLE.iterdir() if path.is_file()}
    # The policy is in each page, since a static host sends no header for it.
    head = f'<head>\n<meta http-equiv="Content-Security-Policy" content="{policy(is_static=place is None)}">'
    for folder in ("", "table/"):
        page = files.pop(f"{folder}static/{INDEX}").decode()
        files[folder + INDEX] = page.replace("<head>", head, 1).replace("{place}", place or "").encode()
    return files


def policy(*, is_static: bool) -> str:
    """Reports and rulebooks are shown in frames that inherit it, so it allows their styles and pictures."""
    scripts = f"'self' '{sorting_script()['hash']}'"
    if is_static:
        scripts += " 'wasm-unsafe-eval' data:; worker-src data:"
    return (
        f"default-src 'self'; script-src {scripts}; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-src 'self' blob:; base-uri 'none'; form-action 'none'"
    )
