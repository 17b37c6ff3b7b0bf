"""Refusals carry a stable code and details. `yam.i18n` turns them into sentences."""


class YamError(Exception):
    """Anything that Yam refuses to do."""

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value!r}" for name, value in self.details.items())
        return f"{self.code} ({details})" if details else self.code


class MalformedError(YamError, ValueError):
    """The input makes no sense in any position: a die of 7, an unknown box, a broken file."""


class IllegalError(YamError):
    """The move makes sense, but not now: a fourth throw, a box out of order."""
