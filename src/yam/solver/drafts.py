"""Writing a file so that its readers, such as a running server, see the old one or the whole new one."""

import secrets
from pathlib import Path


def draft_of(path: Path) -> Path:
    return path.with_name(f"{secrets.token_hex(8)}.draft")


def write_whole(path: Path, *pieces: bytes | memoryview) -> None:
    draft = draft_of(path)
    try:
        with draft.open("wb") as file:
            file.writelines(pieces)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
