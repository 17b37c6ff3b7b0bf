"""Any text, in the fonts that reportlab has. Left alone, it prints a black square for a letter it lacks."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

# These are not embedded: the PDF reader supplies them. Each has the letters of the encoding beside it.
_ASIAN_FONTS = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk"}
_LOOKALIKES = str.maketrans({"\u202f": "\u00a0", "−": "–"})
_CYRILLIC = dict(zip("абвгдезийклмнопрстуфыэіґј", "abvgdeziyklmnoprstufyeigj", strict=True)) | {
    "ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ъ": "", "ь": "", "ю": "yu",
    "я": "ya", "є": "ye", "ђ": "dj", "љ": "lj", "њ": "nj", "ћ": "c", "џ": "dz",
}  # fmt: skip

DICE = {"🎲": 5} | {face: number for number, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)}
DRAWN = "drawn"
"""Stands for a font in a run of dice, which no font here has."""

Run = tuple[str, str]
"""A font's name, and text that it can print."""


def runs(text: str, *, bold: bool) -> list[Run]:
    """Emoji are left out, or spelled out if there is nothing else. Other missing letters become `?`."""
    letters = [run for letter in text.translate(_LOOKALIKES) for run in _letter(letter, bold)]
    if not any(letter.strip() for _, letter in letters):
        names = [unicodedata.name(c, "?").lower() for c in text if unicodedata.category(c) in ("So", "Cn")]
        return [(_plain_font(bold), f"[{', '.join(names[:2])}]")] if names else []
    return [(font, "".join(c for _, c in group)) for font, group in groupby(letters, lambda run: run[0])]


def _plain_font(bold: bool) -> str:
    return "Helvetica-Bold" if bold else "Helvetica"


@lru_cache(maxsize=1024)
def _letter(letter: str, bold: bool) -> list[Run]:
    if font := _font_for(letter, bold):
        return [(font, letter)]
    spelled = _in_latin(letter)
    if spelled is None:
        parts = [c for c in unicodedata.normalize("NFKD", letter) if c.isalnum()]
        spelled = "".join(_in_latin(c) or c for c in parts)
    return [(font, c) if (font := _font_for(c, bold)) else (_plain_font(bold), "?") for c in spelled]


def _in_latin(letter: str) -> str | None:
    if (name := unicodedata.name(letter, "")).startswith("HANGUL SYLLABLE "):
        return name.split()[-1].lower()
    latin = _CYRILLIC.get(letter.lower())
    return latin.capitalize() if latin and letter.isupper() else latin


def _font_for(letter: str, bold: bool) -> str | None:
    if letter in DICE:
        return DRAWN
    if unicodedata.category(letter)[0] in "CM":
        return None
    for name in (_plain_font(bold), "Symbol", "ZapfDingbats"):
        if _encodes(letter, pdfmetrics.getFont(name).encName):
            return name
    if ord(letter) in (vera := _vera(bold)).face.charToGlyph:
        return str(vera.fontName)
    if unicodedata.name(letter, "").startswith(("CJK", "HIRAGANA", "KATAKANA")):
        return next((_asian(name) for name, code in _ASIAN_FONTS.items() if _encodes(letter, code)), None)
    return None


def _encodes(letter: str, encoding: str) -> bool:
    return bool(letter.encode(encoding, "ignore"))


@cache
def _vera(bold: bool) -> TTFont:
    font = TTFont("VeraBd", "VeraBd.ttf") if bold else TTFont("Vera", "Vera.ttf")
    pdfmetrics.registerFont(font)
    return font


@cache
def _asian(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name
