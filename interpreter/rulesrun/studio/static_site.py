"""Writes the studio as a site that any web host can serve."""

from pathlib import Path

from rulesrun.diagnostics import UsageError
from rulesrun.portable.parts import Needs, python_parts
from rulesrun.portable.runtime import Runtime
from rulesrun.studio.site import page_files
from rulesrun.writing import replace_whole

_MARK = "rulesrun-studio.txt"  # by which a folder is known to hold a studio
_MARK_TEXT = b"`rulesrun studio --output` wrote this folder, and may write over its files.\n"
_MODULES = ("in_browser", "editor", "grid", "loading", "documents", "studies", "tables")


def check_folder(folder: Path) -> None:
    """Only an empty folder, or an earlier studio, is written to."""
    try:
        if folder.exists() and not (folder / _MARK).is_file() and any(folder.iterdir()):
            raise UsageError(f"will not write into '{folder}': it holds other files; name a new folder")
    except OSError as error:
        raise _unwritable(folder, error) from None


def write_site(folder: Path, runtime: Runtime, *, precompile: bool = True) -> int:
    """Gives its size in bytes."""
    check_folder(folder)
    needs = Needs.whole(*(f"rulesrun.studio.{name}" for name in _MODULES))
    parts = python_parts(runtime, needs, precompile=precompile)
    files = page_files(None) | {f"python/{name}": data for name, data in parts.items()}
    try:
        for name, data in {_MARK: _MARK_TEXT, **files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            replace_whole(folder / name, data)
    except OSError as error:
        raise _unwritable(folder, error) from None
    return sum(map(len, files.values()))


def _unwritable(folder: Path, error: OSError) -> UsageError:
    return UsageError(f"cannot write '{folder}': {(error.strerror or str(error)).lower()}")
