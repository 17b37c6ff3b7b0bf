"""The gettext catalogue. It is compiled in memory from its `.po` source, so there is no build step."""

import gettext
import io
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel.messages import Catalog

LANGUAGES = ("fr", "en")


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it yet."""
    return message


@cache
def french() -> "Catalog":
    from babel.messages.pofile import read_po  # Slow to import, and English does without it.

    with (files(__package__) / "locale" / "fr.po").open("rb") as source:
        return read_po(source)


@cache
def translator(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    write_mo(compiled := io.BytesIO(), french())
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def translations(code: str) -> dict[str, tuple[str, ...]]:
    """Each English message, in the singular, with its translated forms."""
    return {_forms(entry.id)[0]: _forms(entry.string) for entry in french() if entry.id and code == "fr"}


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)
