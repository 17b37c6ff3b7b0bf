"""Writing a file so that its readers, such as a running server, see the old one or the whole new one."""

import secrets
from pathlib import Path


def temporary_beside(path: Path) -> Path:
    return path.with_name(f"{secrets.token_hex(8)}.partial")


def write_atomically(path: Path, *pieces: bytes | memoryview) -> None:
    temporary = temporary_beside(path)
    try:
        with temporary.open("wb") as file:
            file.writelines(pieces)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
