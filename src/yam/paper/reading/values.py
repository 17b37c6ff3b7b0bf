"""Points and dates as people type them."""

import datetime
import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from yam.rules.text import fold

EXCEL_EPOCH = datetime.date(1899, 12, 30)

YEARS = range(1980, 2060)

_LONGEST = 200
_SCORES = range(50, 5000)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff"))
_STRUCK = re.compile(r"x{1,3}|[-/\\_]+|[×✗✘✕✖❌ø∅]\ufe0f?|barree?|rayee?|zero|struck")
_TICKS = re.compile(r"[✓✔☑✅√vi|*x×✗✘]+")
_THOUSANDS = re.compile(r"\d[ ,.']\d{3}")
_NUMBER = re.compile(r"'?([-+]? ?\d{1,9}(?:[.,]\d*)?(?:e[-+]?\d\d?)?)(?: ?(?:pts?|points?)\.?)?")
_AMOUNT = re.compile(r"[(~*]?(\d{1,6}[.,]\d+|\d{2,4})(?: ?\(\d\D*| ?[^\w\s]\D*| \D+)?")
_ARITHMETIC = re.compile(r"=\+?\d{1,4}([+*]\d{1,4})*")

_MONTHS = (
    "janvier janv january jan", "fevrier fevr fev february feb", "mars march mar", "avril avr april apr",
    "mai may", "juin june jun", "juillet juil july jul", "aout august aug", "septembre sept september sep",
    "octobre october oct", "novembre november nov", "decembre december dec",
)  # fmt: skip
_MONTH_NUMBERS = {word: number for number, words in enumerate(_MONTHS, 1) for word in words.split()}
_MONTH = rf"(?P<month>{'|'.join(_MONTH_NUMBERS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:er|st|nd|rd|th)?"
_WEEKDAY = r"(le|lun|mar|mer|jeudi|ven|sam|dim)\w*\.? "
_DAY_AND_MONTH = re.compile(rf"(\b{_DAY} ?{_MONTH}|^({_WEEKDAY})?([0-3]?\d/|[0-3]\d[-.])(0[1-9]|1[0-2]))$")
_DATES = tuple(
    re.compile(rf"(?<!\d){pattern}(?!\d)")
    for pattern in (
        r"(?P<year>\d{4})([-/._])(?P<month>\d\d?)\2(?P<day>\d\d?)",
        r"(?P<first>\d\d?)([-/._])(?P<second>\d\d?)\2(?P<year>\d{4}|\d\d)",
        r"(?P<first>\d\d?) (?P<second>\d\d) (?P<year>(19|20)\d\d)",
        r"(?P<year>(19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)",
        r"(?P<first>[0-3]\d)(?P<second>[0-3]\d)(?P<year>(19|20)\d\d)",
        rf"{_DAY}[ -]?{_MONTH},?[ -]?(?P<year>\d{{4}}|(?<=[- ])\d\d(?! ?[h:]))",
        rf"\b{_MONTH} {_DAY},? (?P<year>\d{{4}})",
    )
)


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A cell's text without case, accents or fancy dashes. No label or number is a long text."""
    return fold(text[:_LONGEST].translate(_DASHES))


@lru_cache(maxsize=4096)
def number(text: str) -> int | None:
    """A whole number in any spelling: `12`, `12,0`, `1.2E+01`, `12 pts`, `1 024`."""
    typed = plain(text)
    # Scores are whole, so 1.024 is a thousand and 24, but 4.000 is four.
    if _THOUSANDS.fullmatch(typed) and (typed[1] == " " or not typed.endswith("000")):
        return int(typed[0] + typed[2:])
    if not (match := _NUMBER.fullmatch(typed)):
        return None
    value = float(match[1].replace(",", ".").replace(" ", ""))
    return int(value) if value.is_integer() else None


@lru_cache(maxsize=4096)
def amount(text: str) -> float | None:
    """Any number: a mean such as `619,3` too, or one with a remark, such as `712 !`. Not a date."""
    if (whole := number(text)) is not None:
        return None if find_date(text) else float(whole)
    match = _AMOUNT.fullmatch(plain(text))
    return float(match[1].replace(",", ".")) if match and not find_date(text) else None


def is_score(value: float | None) -> bool:
    """Whether a whole game could plausibly give it. Ranks, stakes and years fall outside."""
    return value is not None and int(value) in _SCORES and int(value) not in YEARS


def score_in(text: str) -> int | None:
    """The one score among words, as in `about 712` or `712 (2 Yams)`. There is none in `6l2` or `612,5`."""
    words = re.findall(r"\w+(?:[.,]\d+)?", text[:_LONGEST])
    found = [int(word) for word in words if word.isdecimal() and is_score(int(word))]
    return found[0] if len(found) == 1 else None


def counts_up(values: Sequence[float], *, repeats: bool = False) -> bool:
    steps = {after - before for before, after in pairwise(values)}
    return steps == ({0, 1} if repeats else {1})


@lru_cache(maxsize=4096)
def is_value(text: str) -> bool:
    """A number, or the mark of a struck box."""
    return number(text) is not None or bool(_STRUCK.fullmatch(plain(text)))


@lru_cache(maxsize=4096)
def points(text: str) -> int | None:
    """What a box is worth: a number, 0 when struck, or a formula such as `=20+17` with no saved value."""
    if is_value(text):
        return number(text) or 0
    if len(text) < _LONGEST and _ARITHMETIC.fullmatch(formula := text.replace(" ", "")):
        return sum(math.prod(map(int, term.split("*"))) for term in formula.lstrip("=+").split("+"))
    return None


def extra_yams(text: str, worth: int) -> int | None:
    """How many a cell counts: by their points, their number, or a mark for each."""
    if (value := points(text)) and value > 0:
        return value if value % worth else value // worth
    if _TICKS.fullmatch(typed := plain(text).replace("\ufe0f", "").replace(" ", "")):
        return len(typed)
    return 1 if typed in ("oui", "yes") else 0 if value == 0 or typed in ("", "non", "no") else None


class TypedDate(NamedTuple):
    """The two readings of a date. They differ only for one such as 01/02/2024; either may not exist."""

    day_first: datetime.date | None
    month_first: datetime.date | None


@lru_cache(maxsize=4096)
def find_date(text: str) -> TypedDate | None:
    typed = plain(text)
    for pattern in _DATES:
        if match := pattern.search(typed):
            parts = match.groupdict()
            year = int(parts["year"])
            if len(parts["year"]) == 2:
                year += 1900 if year >= 69 else 2000  # as POSIX reads two digits
            if "first" in parts:
                first, second = int(parts["first"]), int(parts["second"])
                return TypedDate(_date(year, second, first), _date(year, first, second))
            date = _date(year, _MONTH_NUMBERS.get(parts["month"]) or int(parts["month"]), int(parts["day"]))
            return TypedDate(date, date)
    return None


def is_day_and_month(text: str) -> bool:
    """`sam. 15 janv.` or `13-08`, which lack only a year."""
    return bool(_DAY_AND_MONTH.search(plain(text))) and not find_date(text)


def _date(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day) if 1900 <= year < 2200 else None
    except ValueError:
        return None
