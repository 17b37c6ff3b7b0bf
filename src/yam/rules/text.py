"""Text as people save and type it."""

import unicodedata
from pathlib import Path

from yam.rules.errors import MalformedError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "’": "'"})
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise MalformedError("file_not_found", path=str(path)) from None
    except OSError as error:
        raise MalformedError("file_unreadable", path=str(path), reason=error.strerror) from None
    if len(content) > max_bytes:
        raise MalformedError("file_too_large", limit_kb=max_bytes // 1024)
    return content


def decode(content: bytes, encoding: str | None = None) -> str:
    from charset_normalizer import from_bytes  # Here, so that the rules themselves need no library.

    found = from_bytes(content, cp_isolation=[encoding] if encoding else _ENCODINGS)
    # Bytes are hardly ever UTF-8 by chance, though a lone ✓ may score better as three letters of cp1252.
    text = next((one for one in found if one.encoding == "utf_8"), found.best())
    if text is None:
        raise MalformedError("not_text")
    return str(text)


def is_json(content: bytes, file_name: str) -> bool:
    """By its name, or by a brace after what a BOM, UTF-16 or an indent may put first."""
    return file_name.lower().endswith(".json") or content.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n")[:1] == b"{"


def fold(text: str) -> str:
    """Drop case, accents and extra spaces, so that `Helene` and ` HÉLÈNE` compare equal."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LIGATURES)
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def tidy(text: str) -> str:
    """One printable line: no control character is left to steer a terminal or reverse a page."""
    spaced = " ".join(text.split())
    kept = (
        c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs") and c not in _DIRECTION_OVERRIDES
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split()))
