"""A review on the screen, and as a page that needs nothing else to open."""

from rulesrun.report.pages import render
from rulesrun.report.screen import BOLD, FAINT, Screen
from rulesrun.review import answers, wording
from rulesrun.review.answers import QUESTIONS, duration
from rulesrun.review.figures import Comment, Review, Version
from rulesrun.table.terminal.feedback import quotation

_MOST_HURDLES = 8
_MOST_GAMES = 20
_MARGIN = max(map(len, QUESTIONS.values())) + 2


def as_page(review: Review) -> str:
    return render("review.html", review, text=wording, told=answers)


def as_text(review: Review, *, colour: bool = False) -> str:
    screen = Screen(colour)
    screen.line(wording.summary(review))
    for repeat in review["repeats"]:
        screen.line(
            f"{wording.source(repeat)} is the same game as {wording.source(repeat['same_as'])}", FAINT
        )
    for version in review["versions"]:
        _version(screen, version)
    return str(screen)


def _version(screen: Screen, version: Version) -> None:
    _heading(screen, wording.title(version))
    screen.wrapped(wording.subtitle(version))
    screen.line()
    for key, answer in version["answers"].items():
        screen.wrapped(answer, QUESTIONS[key], _MARGIN)
    screen.line()
    rows = wording.game_rows(version)
    screen.table(rows[: _MOST_GAMES + 1], heading=True)
    _more(screen, len(rows) - 1 - _MOST_GAMES)
    if version["stalls"]:
        _heading(screen, "The longest thoughts")
    for stall in version["stalls"]:
        screen.wrapped(wording.stall(stall), f"  {duration(stall['seconds'])}", 15, "")
        screen.line(f"{'':15}{stall['replay']}", FAINT)
    if version["refusals"]:
        _heading(screen, "Refusals")
    for hurdle in version["refusals"][:_MOST_HURDLES]:
        screen.wrapped(f"{wording.how_often(hurdle)}: {hurdle['sentences'][0]}", "  -", 4, "")
        if command := hurdle["example"]["replay"]:
            screen.line(f"    {command}", FAINT)
    _more(screen, len(version["refusals"]) - _MOST_HURDLES)
    for comment in version["comments"]:
        _comment(screen, comment)


def _comment(screen: Screen, comment: Comment) -> None:
    _heading(screen, f"Comment by {wording.comment_heading(comment)}")
    for line in quotation(comment["text"], screen.width):
        screen.line(line)
    saw = comment["saw"]
    for line in [*saw["log"], *saw["table"]] if comment["when"] != "over" else saw["log"][-1:]:
        screen.line(f"    {line}", FAINT)
    screen.wrapped(saw["prompt"], indent=4)
    screen.line(f"  {comment['replay']}", FAINT)


def _heading(screen: Screen, text: str) -> None:
    screen.line()
    screen.line(text, BOLD)


def _more(screen: Screen, count: int) -> None:
    if count > 0:
        screen.line(f"{count:,} more are in --html and --json.", FAINT)
