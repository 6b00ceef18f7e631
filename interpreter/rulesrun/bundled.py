"""Where the grammar and the rulesets that ship with rulesrun are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the data inside the package; a checkout keeps it at the top.
_ROOT = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent.parent

GRAMMAR = _ROOT / "grammar"
RULESETS = _ROOT / "rulesets"
LIBRARIES = RULESETS / "lib"


def game_names() -> list[str]:
    return sorted(path.stem for path in RULESETS.glob("*.yaml"))
