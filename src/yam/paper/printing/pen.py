"""Black lines and text on a PDF, in millimetres from the top left corner of the page."""

import io
import math
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:  # It is loaded on first use: reading sheets and serving tables do without it.
    from reportlab.pdfbase.ttfonts import TTFont

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

THIN, MEDIUM, THICK = 0.12, 0.25, 0.45
_HALF_CAPITAL = 0.36
_SHRINKS_TO = 0.62
_POINTS_A_MM = 72 / 25.4


@cache
def _font(bold: bool) -> "TTFont":
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    name = "DejaVuSansCondensed-Bold" if bold else "DejaVuSansCondensed"
    registerFont(font := TTFont(name, Path(__file__).parent / "fonts" / f"{name}.ttf"))
    return font


def printable(text: str) -> str:
    """A letter that the font lacks becomes `?`, as does one that would come out backwards. Emoji go."""
    shown, glyphs = "", _font(True).face.charToGlyph
    for letter in text.replace("🎲", "⚄"):
        if ord(letter) in glyphs and unicodedata.bidirectional(letter) not in ("R", "AL"):
            shown += letter
        elif letter.isalnum():
            shown += "?"
    return shown if shown.strip() or not text else f"[{unicodedata.name(text[0], '?').lower()}]"


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return _font(bold).stringWidth(printable(text), size)


class Pen:
    def __init__(self, page: Point, title: str, language_code: str) -> None:
        from reportlab.pdfgen.canvas import Canvas

        self._file, self._height = io.BytesIO(), page[1]
        size = (page[0] * _POINTS_A_MM, page[1] * _POINTS_A_MM)
        # With `invariant`, the same request gives the same bytes.
        self._canvas = Canvas(self._file, size, invariant=True, lang=language_code)
        self._canvas.setTitle(title)
        self._canvas.setSubject(title)
        self._canvas.setAuthor("Yam")
        self._canvas.setCreator("Yam")

    def end_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    def _at(self, x: float, y: float) -> Point:
        return x * _POINTS_A_MM, (self._height - y) * _POINTS_A_MM

    def line(self, points: Sequence[Point], weight: float = THIN, *, closed: bool = False) -> None:
        path = self._canvas.beginPath()
        path.moveTo(*self._at(*points[0]))
        for point in points[1:]:
            path.lineTo(*self._at(*point))
        if closed:
            path.close()
        self._canvas.setLineWidth(weight * _POINTS_A_MM)
        self._canvas.setLineJoin(1)
        self._canvas.drawPath(path)

    def frame(self, x: float, y: float, width: float, height: float) -> None:
        self.line([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], THICK, closed=True)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        *,
        bold: bool = False,
        align: Align = "left",
        within: float = math.inf,
    ) -> float:
        """Write a line centred on the height `y`, shrunk and then cut to fit. Returns its width."""
        shown = text
        if (width := text_width(text, size, bold=bold)) > within:
            size *= max(within / width, _SHRINKS_TO)
            while (width := text_width(shown, size, bold=bold)) > within + 0.01 and len(shown) > 2:
                shown = shown[:-2] + "…"
        left = x - width * {"left": 0, "centre": 0.5, "right": 1}[align]
        # Searching, copying and screen readers get the real text, even where the font falls short.
        self._canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC")
        self._canvas.setFont(_font(bold).fontName, size * _POINTS_A_MM)
        self._canvas.drawString(*self._at(left, y + size * _HALF_CAPITAL), printable(shown))
        self._canvas.addLiteral("EMC")
        return width
