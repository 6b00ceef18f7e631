"""What an editor needs, as plain functions of a ruleset's unsaved text and an offset in it.

Offsets count the characters of the text as the editor has it, with whatever line ends and byte-order mark
it has. Nothing here writes a file or runs a game.
"""

from rulesrun.editing.completing import Completion, Offer, complete
from rulesrun.editing.describing import Description, definition, hover
from rulesrun.editing.drafts import Draft, is_readable
from rulesrun.editing.linting import Problem, problems
from rulesrun.editing.places import Place
from rulesrun.editing.renaming import CannotRename, Edit, edited, renamable, rename

__all__ = [
    "CannotRename",
    "Completion",
    "Description",
    "Draft",
    "Edit",
    "Offer",
    "Place",
    "Problem",
    "complete",
    "definition",
    "edited",
    "hover",
    "is_readable",
    "problems",
    "renamable",
    "rename",
]
