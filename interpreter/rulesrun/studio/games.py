"""The gallery, and the games in the studio's folder. Each that is started here has a folder of its own."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from itertools import count, islice
from pathlib import PurePosixPath
from typing import Any

from rulesrun import bundled, limits
from rulesrun.reader.decoding import decode
from rulesrun.reader.look import PICTURE_SUFFIXES
from rulesrun.starting.beginnings import TABLE_SUFFIXES, copy_of, named, round_table, starter
from rulesrun.starting.catalogue import box_of, families
from rulesrun.studio.folder import RULESET_SUFFIXES, Folder, is_game_file, suffix_of
from rulesrun.studio.message import Message, encoded
from rulesrun.table.web.declined import Declined
from rulesrun.text import quoted

MOST_BYTES = 200_000_000  # of the files that are brought in at once
_MOST_LOOKED_AT = 500  # YAML files, for the list of games
_DEEPEST = 8  # folders under a game's own
_LONGEST_NAME = 60
_PLAYERS = re.compile(r"^players:", re.M)  # a library has no such key
_FORMAT = re.compile(r"^format:", re.M)


def gallery(folder: Folder, message: Message) -> dict[str, Any]:
    return {
        "families": [{"name": name, "games": list(map(asdict, boxes))} for name, boxes in families().items()],
        "own": list(_own_games(folder)),
    }


def start(folder: Folder, message: Message) -> dict[str, str]:
    """A copy of the bundled game `from`, or with none, the starter."""
    source, name = message.optional("from", str), " ".join(message.text("name").split()) or "My game"
    if source is not None and source not in bundled.game_names():
        raise Declined(404, f"No bundled game is called {quoted(source)}.")
    main = f"{_stem(name)}.yaml"
    text, files = copy_of(str(bundled.RULESETS / f"{source}.yaml")) if source else starter(folder.root / main)
    if name != box_of(main, text).name:
        text = named(text, name[:_LONGEST_NAME])
    return _housed(folder, {**files, main: text.encode()}, main)


def bring(folder: Folder, message: Message) -> dict[str, Any]:
    """A game from the files of one, which may be zipped; or a new one round a card table."""
    given = _without_common_folder(dict(_unpacked(message.files("files"))))
    files = {name: data for name, data in given.items() if is_game_file(name)}
    rulesets = [name for name in files if suffix_of(name) in RULESET_SUFFIXES]
    rulesets.sort(key=lambda name: (not _PLAYERS.search(decode(files[name])), name.count("/"), len(name)))
    if rulesets:
        above = f"{posixpath.dirname(rulesets[0])}/".lstrip("/")  # a ruleset reads nothing outside its folder
        own = {name.removeprefix(above): data for name, data in files.items() if name.startswith(above)}
        left = _left(given, (above + name for name in own))
        return _housed(folder, own, rulesets[0].removeprefix(above)) | {"left": left}
    tables = [name for name in files if suffix_of(name) in TABLE_SUFFIXES]
    if len(tables) != 1:
        raise Declined(422, "Choose a ruleset (.yaml) with its files, or one table of cards (.csv or .xlsx).")
    main = f"{_stem(PurePosixPath(tables[0]).stem)}.yaml"
    home = _free_folder(folder, main)
    round_table(files[tables[0]], tables[0], folder.root / home / main)  # so that a bad table leaves nothing
    _write_all(folder, home, files)
    # Made again now that the pictures are there, since a column is taken for art only if they are.
    text = round_table(files[tables[0]], tables[0], folder.root / home / main).text
    folder.write(f"{home}/{main}", text.encode(errors="backslashreplace"))
    return {"game": f"{home}/{main}", "left": _left(given, files)}


def add(folder: Folder, message: Message) -> dict[str, list[str]]:
    """Puts pictures in the game's `art` folder, and the rest beside it. None is replaced without leave."""
    home = posixpath.dirname(_game(folder, message))
    files = {
        posixpath.join("art" * (suffix_of(name) in PICTURE_SUFFIXES), posixpath.basename(name)): data
        for name, data in message.files("files").items()
    }
    olds = {name: folder.read(posixpath.join(home, name)) for name in files}
    taken = [name for name, old in olds.items() if old not in (None, files[name])]
    if taken and not message.flag("replace"):
        raise Declined(409, "The game has other files of these names.", {"taken": taken})
    _write_all(folder, home, files)
    return {"added": list(files)}


def zipped(folder: Folder, message: Message) -> dict[str, str]:
    """All that is in the game's folder, whether or not the rules can be read."""
    home = posixpath.dirname(_game(folder, message))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name in folder.names_in(home, _DEEPEST):
            packed.writestr(name, folder.read(name) or b"")
    return {"data": encoded(archive.getvalue())}


def _game(folder: Folder, message: Message) -> str:
    game = message.text("game")
    if folder.read(game) is None:
        raise Declined(404, f"There is no file {quoted(game)}.")
    return game


def _own_games(folder: Folder) -> Iterator[dict[str, Any]]:
    """One that has lost its `players` is still listed if it is named after its folder."""
    names = (name for name in folder.names_in("", 1) if suffix_of(name) in RULESET_SUFFIXES)
    for name in islice(names, _MOST_LOOKED_AT):
        with suppress(Declined):
            text, path = decode(folder.read(name) or b""), PurePosixPath(name)
            is_main = re.fullmatch(rf"{re.escape(path.stem)}(-\d+)?", path.parent.name)
            if is_main or (_PLAYERS.search(text) and _FORMAT.search(text)):
                yield asdict(box_of(path.stem, text)) | {"game": name}


def _stem(name: str) -> str:
    return re.sub(r"\W+", "_", name.lower().replace("'", "")).strip("_")[:_LONGEST_NAME] or "my_game"


def _free_folder(folder: Folder, main: str) -> str:
    stem = PurePosixPath(main).stem
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not folder.has(name))


def _housed(folder: Folder, files: Mapping[str, bytes], main: str) -> dict[str, str]:
    """Writes the files in a new folder."""
    home = _free_folder(folder, main)
    _write_all(folder, home, files)
    return {"game": f"{home}/{main}"}


def _left(given: Iterable[str], taken: Iterable[str]) -> list[str]:
    """The files that the user should hear were not taken. Nobody misses a hidden one."""
    return sorted(name for name in {*given} - {*taken} if not posixpath.basename(name).startswith("."))


def _write_all(folder: Folder, home: str, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        most = limits.PICTURE_BYTES if suffix_of(name) in PICTURE_SUFFIXES else limits.FILE_BYTES
        if len(data) > most:
            raise Declined(413, f"{quoted(name)} is over the limit of {most:,} bytes.")
        folder.path(posixpath.join(home, name))
    for name, data in files.items():
        folder.write(posixpath.join(home, name), data)


def _unpacked(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for name, data in files.items():
        if suffix_of(name) != ".zip":
            yield name, data
            continue
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as packed:
                members = [each for each in packed.infolist() if not each.is_dir()]
                members = [each for each in members if not each.filename.startswith("__MACOSX/")]
                if sum(each.file_size for each in members) > MOST_BYTES:
                    raise Declined(413, f"{quoted(name)} holds more than {MOST_BYTES:,} bytes.")
                yield from ((each.filename.replace("\\", "/"), packed.read(each)) for each in members)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise Declined(422, f"Cannot open {quoted(name)}: it is damaged, or has a password.") from None


def _without_common_folder(files: dict[str, bytes]) -> dict[str, bytes]:
    tops = {name.partition("/")[0] if "/" in name else None for name in files}
    if len(tops) != 1 or None in tops:
        return files
    return {name.partition("/")[2]: data for name, data in files.items()}
