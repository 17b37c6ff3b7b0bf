"""Games as a spreadsheet: one line for each player of each game, ready to sort, filter and read back."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from yam.i18n import LANGUAGES, Language, language
from yam.paper.games import PaperGame
from yam.paper.xlsx import Value, workbook_of
from yam.rules import BUILT_IN_RULES, RuleSet, built_in_rules, ranks, rules_to_dict
from yam.rules.sheet import EXTRA_YAMS
from yam.rules.text import fold

_WIDTHS = (8, 12, 20, 14, 20, 8, 8)
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
NOT_TAKEN_AS_TEXT = re.compile(r"'*([=+\-@]|[\d(][\d\s.,/:%€$e()+-]*$|(true|false|vrai|faux)$)", re.I)


def protect(text: str) -> str:
    """Text that a spreadsheet will leave alone. Reading takes the apostrophe off again."""
    return f"'{text}" if NOT_TAKEN_AS_TEXT.match(text) else text


def box_headings(rules: RuleSet, lang: Language) -> dict[str, str]:
    """The heading of each box's column: its label, or its name where labels would be confused."""
    uses = Counter(label for box in rules.boxes for label in {fold(language(c).box(box)) for c in LANGUAGES})
    headings = {box.name: lang.box(box) if max(uses.values()) == 1 else box.name for box in rules.boxes}
    return headings | ({EXTRA_YAMS: lang.line("extra")} if rules.extra_yam else {})


def box_columns(rules: RuleSet, header: Mapping[int, str]) -> dict[str, int]:
    """The column of each box that a list has. `Libre · 1` and `libre 1` are the same heading."""
    places = {_bare(text): at for at, text in header.items()}
    found = ({box: places[text] for box, text in one.items() if text in places} for one in _spellings(rules))
    return max(found, key=len)


@lru_cache(maxsize=256)
def _spellings(rules: RuleSet) -> list[dict[str, str]]:
    spellings = [
        *(box_headings(rules, language(c)) for c in LANGUAGES),
        {name: name for name in box_headings(rules, language("en"))},
    ]
    return [{box: _bare(text) for box, text in one.items()} for one in spellings]


def _bare(text: str) -> str:
    return fold(text[:200].replace("·", " "))


def write_csv(games: Iterable[PaperGame], lang: Language) -> bytes:
    """With the semicolons and the byte-order mark that a French Excel needs to open it by a double click."""
    text = io.StringIO()
    lines = _lines(list(games), lang)
    csv.writer(text, delimiter=";").writerows(
        [protect(value) if isinstance(value, str) else value for value in line] for line in lines
    )
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(games: Iterable[PaperGame], lang: Language) -> bytes:
    return workbook_of({lang.gettext("Games"): _lines(list(games), lang)}, _WIDTHS, frozen_at="F2")


def _lines(games: Sequence[PaperGame], lang: Language) -> Iterator[list[Value]]:
    _ = lang.gettext
    names = _rule_names(games)
    with_boxes = dict.fromkeys(game.rules for game in games if any(player.sheet for player in game.players))
    headings: dict[str, tuple[int, str]] = {}
    places = {
        rules: {
            box: headings.setdefault(fold(text), (len(headings), text))[0]
            for box, text in box_headings(rules, lang).items()
        }
        for rules in with_boxes
    }
    undefined = {rules for rules in names if not _is_built_in(rules)}
    header: list[Value] = [_("Game"), _("Date"), _("Title"), _("Rules"), _("Player"), _("Total"), _("Rank")]
    # Most clubs have no use for these two columns.
    bots, hints = any(one.bot for game in games for one in game.players), any(game.hinted for game in games)
    header += [_("Bot")] * bots + [_("With hints")] * hints
    header += [text for _place, text in headings.values()]
    yield [*header, _("Rules definition")] if undefined else header
    for number, game in enumerate(games, 1):
        rules, standing = game.rules, ranks([player.total for player in game.players])
        start: list[Value] = [number, game.date, game.title or None, names[rules]]
        for player, rank in zip(game.players, standing, strict=True):
            boxes: list[Value] = [None] * len(headings)
            place = places.get(rules, {})
            for box, points in player.sheet.items():
                boxes[place[box]] = points
            if player.sheet and rules.extra_yam:
                boxes[place[EXTRA_YAMS]] = player.sheet.extra_yams * rules.extra_yam
            if rules in undefined:
                undefined.remove(rules)
                boxes.append(json.dumps(rules_to_dict(rules), ensure_ascii=False))
            marks: list[Value] = [*[player.bot] * bots, *[_("Yes") if game.hinted else None] * hints]
            yield [*start, player.name or None, player.total, rank, *marks, *boxes]


def _is_built_in(rules: RuleSet) -> bool:
    return rules.name in BUILT_IN_RULES and rules == built_in_rules(rules.name)


def _rule_names(games: Sequence[PaperGame]) -> dict[RuleSet, str]:
    """A name for each rule set. House rules that were edited between games share one, so they get numbers."""
    names, taken = {}, set(BUILT_IN_RULES)
    for rules in dict.fromkeys(game.rules for game in games):
        name, count = rules.name, 1
        while fold(name) in taken and not _is_built_in(rules):
            count += 1
            name = f"{rules.name} ({count})"
        taken.add(fold(name))
        names[rules] = name
    return names
