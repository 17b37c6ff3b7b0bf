"""What stands under the grids: the key to their signs, and the rules in short."""

from yam.i18n import Language
from yam.i18n.rules_text import describe_rules
from yam.paper.printing.fitting import GAP, MARGIN
from yam.paper.printing.notes import key_of
from yam.paper.printing.pen import Pen, text_width
from yam.rules import RuleSet

_SIZE, _LEADING = 2.5, 3.2
_KEY_GAP = 1.3
_COLUMN_WIDTH = 62

TextLine = tuple[str, str]
"""Its bold start, and the rest."""
_BLANK = ("", "")


class Footer:
    def __init__(self, rules: RuleSet, lang: Language, page: tuple[float, float], *, summary: bool) -> None:
        self._rules, self._lang, self._page = rules, lang, page
        count = int((page[0] - 2 * MARGIN) // _COLUMN_WIDTH)
        self._width = (page[0] - 2 * MARGIN + GAP) / count - GAP
        self._columns = _balanced(self._paragraphs(), count) if summary else []
        self._text_height = GAP * 0.8 + _LEADING * max(map(len, self._columns)) if summary else 0
        self._key = key_of(rules, lang, summary=summary)
        self.height = self._text_height + (_KEY_GAP + _LEADING * len(self._key) if self._key else 0)

    def draw(self, pen: Pen) -> None:
        top = self._page[1] - MARGIN - self._text_height
        for number, line in enumerate(reversed(self._key)):
            pen.text(
                line, MARGIN, top - _KEY_GAP - number * _LEADING, _SIZE, within=self._page[0] - 2 * MARGIN
            )
        if self._columns:
            pen.line([(MARGIN, top + GAP * 0.45), (self._page[0] - MARGIN, top + GAP * 0.45)])
        for place, lines in enumerate(self._columns):
            x = MARGIN + place * (self._width + GAP)
            for number, (start, rest) in enumerate(lines):
                y = top + GAP * 0.8 + (number + 0.5) * _LEADING
                pen.text(rest, x + pen.text(start, x, y, _SIZE, bold=True), y, _SIZE)

    def _paragraphs(self) -> list[list[TextLine]]:
        paragraphs = []
        for section in describe_rules(self._rules, self._lang):
            first, *others = (self._wrapped(subject, sentence) for subject, sentence in section.lines)
            paragraphs += [[_BLANK, (section.title.upper(), ""), *first], *others]
        return paragraphs

    def _wrapped(self, subject: str, sentence: str) -> list[TextLine]:
        # The cheat's list of boxes may be as long as the sheet, where the stars already show them.
        words = sentence.split(" ")
        words = words if len(words) <= 60 else [*words[:60], "…"]
        lines = [(f"{subject}  " if subject else "", "")]
        for word in words:
            start, rest = lines[-1]
            longer = f"{rest} {word}".lstrip()
            if text_width(start, _SIZE, bold=True) + text_width(longer, _SIZE) <= self._width:
                lines[-1] = (start, longer)
            else:
                lines.append(("", word))
        return lines


def _balanced(paragraphs: list[list[TextLine]], count: int) -> list[list[TextLine]]:
    """The shortest columns that hold the paragraphs without cutting one."""
    height = sum(map(len, paragraphs)) // count
    while True:
        columns: list[list[TextLine]] = [[]]
        for paragraph in paragraphs:
            if columns[-1] and len(columns[-1]) + len(paragraph) > height:
                columns.append([])
            columns[-1] += paragraph if columns[-1] or paragraph[0] != _BLANK else paragraph[1:]
        if len(columns) <= count:
            return columns
        height += 1
