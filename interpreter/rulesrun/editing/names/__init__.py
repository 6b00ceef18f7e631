"""Every name in a ruleset's files, and what it stands for.

The checker skips what nothing uses, and stops at an error, which is just where an author is typing. So names
are bound here from the syntax, and the checker's types settle those that could mean two things.
"""

from rulesrun.editing.drafts import Reading
from rulesrun.editing.names.declarations import declare
from rulesrun.editing.names.index import Index
from rulesrun.editing.names.sections import find_uses


def index_of(reading: Reading, earlier: Reading | None = None) -> Index:
    """`earlier` supplies the declarations of the files that `reading` could not get to."""
    index = Index(reading)
    declare(index)
    if earlier is not None:
        before = Index(earlier)
        declare(before)
        index.borrow(before)
    find_uses(index)
    return index
