"""One review, from the files that were named to the figures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rulesrun.diagnostics import RulesetError, UsageError
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.playtesting.figures import Spread
from rulesrun.playtesting.plan import Request
from rulesrun.playtesting.run import figures_in, run_playtest
from rulesrun.playtesting.studies.trust import is_learned_best
from rulesrun.progress import Progress
from rulesrun.review.answers import answers_to
from rulesrun.review.copies import without_copies
from rulesrun.review.figures import FORMAT, BotLength, Bots, Review, Skipped, Version
from rulesrun.review.reading import Played, read_game, source_of
from rulesrun.review.totals import findings_of
from rulesrun.review.versions import Rules, Shelf
from rulesrun.table.shared.saving import read_games

_LONGEST_MESSAGE = 400  # one may quote a damaged file


def files_in(paths: Sequence[Path]) -> list[Path]:
    """A folder stands for the `.json` files in it and under it, but for hidden ones. Raises UsageError."""
    files: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise UsageError(f"there is no file or folder '{path}'")
        found = sorted(_saves_under(path)) if path.is_dir() else [path]
        if not found:
            raise UsageError(f"the folder '{path}' has no .json files")
        for file in found:
            files.setdefault(file.absolute(), file)
    return list(files.values())


def run_review(files: Sequence[Path], request: Request | None, progress: Progress | None = None) -> Review:
    """Bots play each version as `request` says. Unless it names them, they are `greedy` or `learned`."""
    saves, skipped = _read(files, progress)
    games, repeats = without_copies(saves)
    by_rules: dict[str, list[Played]] = defaultdict(list)
    for game in sorted(games, key=lambda game: game.journal.began):
        by_rules[game.rules.key].append(game)
    versions: list[Version] = []
    latest: dict[str, Rules] = {}  # by the ruleset's name
    for played in by_rules.values():
        findings, rules = findings_of(played), played[0].rules
        if earlier := latest.get(findings["ruleset"]):
            findings["differs"] = list(rules.differences(earlier))
        latest[findings["ruleset"]] = rules
        try:
            findings["bots"] = _bots(rules.compiled, request, progress) if request else None
        except RulesetError as error:
            findings["bots_failed"] = _briefly(error)
        versions.append({**findings, "answers": answers_to(findings)})
    return {
        "format": FORMAT,
        "games": len(games),
        "versions": versions,
        "skipped": skipped,
        "repeats": repeats,
    }


def _saves_under(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*.[jJ][sS][oO][nN]"):
        if not any(part.startswith(".") for part in path.relative_to(folder).parts) and not path.is_dir():
            yield path


def _read(files: Sequence[Path], progress: Progress | None) -> tuple[list[Played], list[Skipped]]:
    shelf, saves, skipped = Shelf(), list[Played](), list[Skipped]()
    for number, file in enumerate(files):
        if progress:
            progress("reading", number, len(files))
        try:
            entries = read_games(file)
        except UsageError as error:
            skipped.append({"file": str(file), "game": None, "message": _briefly(error)})
            continue
        for entry in entries:
            try:
                saves.append(read_game(entry, shelf))
            except UsageError as error:
                skipped.append({**source_of(entry), "message": _briefly(error)})
            except RulesetError as error:
                message = f"{entry.where}: the rules in this saved game are at fault: {_briefly(error)}"
                skipped.append({**source_of(entry), "message": message})
    return saves, skipped


def _briefly(error: RulesetError | UsageError) -> str:
    text = str(error)
    if isinstance(error, RulesetError):
        first = next((each for each in error.diagnostics if each.severity == "error"), error.diagnostics[0])
        text = f"{first.message} ({first.path}, line {first.line})"
    return text if len(text) <= _LONGEST_MESSAGE else f"{text[:_LONGEST_MESSAGE]}..."


def _bots(compiled: Compiled, request: Request, progress: Progress | None) -> Bots:
    bots = request.bots or ("learned" if is_learned_best(compiled) else "greedy")
    figures = figures_in(run_playtest(compiled, replace(request, bots=bots), None, progress))
    outcomes = figures["outcomes"]
    return {
        "bots": figures["bots"],
        "games": figures["games"],
        "unfinished": figures["games"] - outcomes["won"] - outcomes["drawn"] - outcomes["lost"],
        "seats": [
            {"win_share": seat["win_share"], "low": seat["low"], "high": seat["high"]}
            for seat in figures["seats"][: compiled.layout.sides]
        ],
        "turns": _length(figures["turns"]),
        "moves": _length(figures["decisions"]),
        "actions": figures["actions"],
    }


def _length(spread: Spread) -> BotLength:
    return {"p5": spread["p5"], "median": spread["median"], "p95": spread["p95"]}
