"""The gettext catalogue. It is read from its `.po` source, so there is nothing to compile."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

LANGUAGES = ("fr", "en")


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it yet."""
    return message


@cache
def translations(code: str) -> dict[str, tuple[str, ...]]:
    """Each English message, in the singular, with its translated forms. English has none."""
    if code == "en":
        return {}
    from babel.messages.pofile import read_po  # Slow to import, and English does without it.

    with (files(__package__) / "locale" / f"{code}.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    pairs = ((_forms(message.id)[0], _forms(message.string)) for message in messages)
    return {english: forms for english, forms in pairs if all(forms)}


def _forms(text: str | Sequence[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))
