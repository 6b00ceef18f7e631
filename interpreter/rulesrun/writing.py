"""Writing a file so that a crash or a full disk leaves the old one."""

import os
import secrets
import shutil
from pathlib import Path


def replace_whole(target: Path, data: bytes) -> None:
    """`target` must not be a link. It keeps its permissions. Raises OSError."""
    draft = target.with_name(f".rulesrun-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
