"""Counting a game once, however many copies of it are handed in."""

from collections import defaultdict
from collections.abc import Iterable

from rulesrun.review.figures import Comment, Game, Repeat, Source
from rulesrun.review.reading import Played


def without_copies(saves: Iterable[Played]) -> tuple[list[Played], list[Repeat]]:
    """The copy that goes furthest stands for each game, and takes in any comment or rating that it lacks."""
    by_id: dict[tuple[str, str], list[Played]] = defaultdict(list)
    for save in saves:
        by_id[save.rules.key, save.journal.id].append(save)
    games: list[Played] = []
    repeats: list[Repeat] = []
    for copies in by_id.values():
        kept: list[Played] = []
        for copy in sorted(copies, key=_fullness, reverse=True):
            whole = next((each for each in kept if _is_copy(copy, each)), None)
            if whole is None:
                kept.append(copy)
            else:
                _take_in(whole, copy)
                repeats.append({**_source(copy.game), "same_as": _source(whole.game)})
        games += kept
    return games, repeats


def _fullness(save: Played) -> tuple[int, ...]:
    journal = save.journal
    return (
        save.is_over,
        len(save.record),
        len(journal.comments) + len(journal.ratings) + len(journal.refusals),
    )


def _is_copy(copy: Played, whole: Played) -> bool:
    """An unfinished copy may have moves that were taken back later. Two different endings are two games.

    Without `began`, the id came from the deal alone, and so only the moves can tell.
    """
    is_start = whole.record[: len(copy.record)] == copy.record
    return is_start or (bool(copy.journal.began) and not copy.is_over)


def _take_in(whole: Played, copy: Played) -> None:
    unmatched = list(map(_gist, whole.found.comments))
    for comment in copy.found.comments:
        if _gist(comment) in unmatched:
            unmatched.remove(_gist(comment))
        else:
            whole.found.comments.append(comment)
    for sitter, same in zip(whole.game["players"], copy.game["players"], strict=True):
        sitter["rating"] = sitter["rating"] or same["rating"]


def _gist(comment: Comment) -> tuple[str, str]:
    """An undo may have changed where it is kept."""
    return comment["player"], comment["text"]


def _source(game: Game) -> Source:
    return {"file": game["file"], "game": game["game"]}
