"""Black lines and text on a PDF, in millimetres from the top left corner of the page."""

import io
import math
from collections.abc import Sequence
from typing import Literal

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from yam.paper.lettering import DICE, DRAWN, runs

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

THIN, MEDIUM, THICK = 0.12, 0.25, 0.45
_HALF_CAPITAL = 0.36
_SHRINKS_TO = 0.62
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return sum(_run_width(font, part, size) for font, part in runs(text, bold=bold))


def _run_width(font: str, text: str, size: float) -> float:
    return size * len(text) if font == DRAWN else stringWidth(text, font, size)


class Pen:
    def __init__(self, page: Point, title: str, language_code: str) -> None:
        self._file, self._height = io.BytesIO(), page[1]
        # With `invariant`, the same request gives the same bytes.
        size = (page[0] * mm, page[1] * mm)
        self._canvas = Canvas(self._file, size, invariant=True, pageCompression=True, lang=language_code)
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
        return x * mm, (self._height - y) * mm

    def line(self, points: Sequence[Point], weight: float = THIN, *, closed: bool = False) -> None:
        path = self._canvas.beginPath()
        path.moveTo(*self._at(*points[0]))
        for point in points[1:]:
            path.lineTo(*self._at(*point))
        if closed:
            path.close()
        self._canvas.setLineWidth(weight * mm)
        self._canvas.setLineJoin(1)
        self._canvas.drawPath(path)

    def frame(self, x: float, y: float, width: float, height: float, weight: float = THICK) -> None:
        self.line([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], weight, closed=True)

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
        parts = runs(shown, bold=bold)
        # Searching, copying and screen readers get the real text, even where the fonts fall short.
        altered = "".join(part for font, part in parts if font != DRAWN) != text
        if altered:
            self._canvas.addLiteral(f"/Span <</ActualText <FEFF{text.encode('utf-16-be').hex()}>>> BDC")
        for font, part in parts:
            if font == DRAWN:
                for place, face in enumerate(part):
                    self.die(DICE[face], left + (place + 0.5) * size, y, size * 0.85)
            self._canvas.setFont("Helvetica" if font == DRAWN else font, size * mm)
            self._canvas.drawString(*self._at(left, y + size * _HALF_CAPITAL), " " if font == DRAWN else part)
            left += _run_width(font, part, size)
        if altered:
            self._canvas.addLiteral("EMC")
        return width

    def die(self, face: int, x: float, y: float, side: float) -> None:
        left, bottom = self._at(x - side / 2, y + side / 2)
        self._canvas.setLineWidth(THIN * 1.5 * mm)
        self._canvas.roundRect(left, bottom, side * mm, side * mm, side * mm / 6)
        for across, down in _PIPS[face]:
            pip = self._at(x + across * side * 0.26, y + down * side * 0.26)
            self._canvas.circle(*pip, side * mm * 0.085, stroke=0, fill=1)

    def arrow(self, x: float, y: float, length: float, *, up: bool, down: bool) -> None:
        self.line([(x, y - length / 2), (x, y + length / 2)], MEDIUM)
        for way in [-1] * up + [1] * down:
            tip, barb = y + way * length / 2, length * 0.22
            self.line(
                [(x - barb, tip - way * barb * 1.2), (x, tip), (x + barb, tip - way * barb * 1.2)], MEDIUM
            )

    def bolt(self, x: float, y: float, height: float) -> None:
        """The sign of a Sec column: one throw, at once."""
        corners = [(0.14, -0.5), (-0.26, 0.08), (-0.02, 0.08), (-0.14, 0.5), (0.26, -0.1), (0.02, -0.1)]
        self._shape(corners, x, y, height)

    def star(self, x: float, y: float, width: float) -> None:
        spokes = [(0.21 if n % 2 else 0.5, n * math.pi / 5) for n in range(10)]
        self._shape([(r * math.sin(angle), -r * math.cos(angle)) for r, angle in spokes], x, y, width)

    def crown(self, x: float, y: float, width: float) -> None:
        half = [(0.4, 0.35), (0.5, -0.25), (0.22, 0.05)]
        self._shape([*half, (0, -0.38), *((-a, b) for a, b in reversed(half))], x, y, width)

    def _shape(self, corners: Sequence[Point], x: float, y: float, size: float) -> None:
        self.line([(x + a * size, y + b * size) for a, b in corners], THIN * 1.5, closed=True)
