"""`rulesrun lsp`."""

from typing import Annotated

import typer


def command(
    stdio: Annotated[bool, typer.Option("--stdio", help="Changes nothing. Some editors pass it.")] = False,
) -> None:
    """Serve an editor, by the Language Server Protocol on standard input and output.

    It lints as you type, completes keys and names, says what a name is, finds its declaration, and renames.
    """
    from rulesrun.lsp.server import serve

    serve()
