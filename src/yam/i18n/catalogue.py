"""The gettext catalogue. It is read from its `.po` source, so there is nothing to compile."""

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

    found: dict[str, tuple[str, ...]] = {}
    for source in (files(__package__) / "locale").iterdir():
        with source.open("rb") as file:
            for message in read_po(file):
                forms = (message.string,) if isinstance(message.string, str) else tuple(message.string or ())
                if message.id and all(forms):
                    found[message.id if isinstance(message.id, str) else message.id[0]] = forms
    return found
