"""Text as people save and type it."""

import codecs
import unicodedata
from pathlib import Path

from yam.rules.errors import MalformedError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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


def decode(content: bytes) -> str:
    """Try the BOM, UTF-8, then cp1252: charset guessers misread short French files."""
    encoding = next((name for bom, name in _BOMS if content.startswith(bom)), None)
    if encoding is None and b"\0" in content[:64]:
        encoding = "utf-16-be" if content[:64:2].count(0) > content[1:64:2].count(0) else "utf-16-le"
    for candidate in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            text = content.decode(candidate)
        except UnicodeDecodeError:
            continue
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise MalformedError("not_text")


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
