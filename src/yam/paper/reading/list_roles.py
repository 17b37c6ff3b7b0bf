"""The role of each line and column of a list. A line is a game, or one player's part in a game."""

import re
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from yam.paper.reading import words
from yam.paper.reading.context import Context
from yam.paper.reading.list_shape import ListShape, share
from yam.paper.reading.proposal import Role
from yam.paper.reading.values import YEARS, amount, counts_up, find_date, is_day_and_month, is_score, score_in
from yam.rules import MalformedError

_MOST_COLUMNS = 1000
_MARGIN = ("title", "game", "date", "name")
_SHORT_FOR_A_GAME = re.compile(r"[^\W\d]{1,2}\.? ?\d{1,4}")
_SMALLEST_TOTAL = 50


def give_list_roles(shape: ListShape, context: Context) -> None:
    block = shape.block
    small = sum(bool(one.values) for one in shape.columns.values()) - len(shape.scored)
    totalled = any(one.kind == "total" for one in shape.columns.values())
    # Boxes with no labels must not pass for totals.
    if (small > 5 + 2 * len(shape.scored) or not shape.scored) and not (totalled or shape.has_boxes):
        block.role = Role("left_out", "no_scores")
    context.choose(block)
    if shape.scored and not shape.names and block.role.name != "left_out":
        shape.face_the_names()
    if len(shape.names) + len(shape.scored) > _MOST_COLUMNS and not shape.exported:
        raise MalformedError("too_many_names", most=_MOST_COLUMNS)
    if block.role.name == "left_out":
        block.columns = dict.fromkeys(shape.columns, block.role)
        block.lines = dict.fromkeys(block.cells, block.role)
        return
    block.columns = {at: _column(shape, at) for at in shape.columns}
    _pair_totals(shape)
    _tell_games_apart(shape)
    context.choose(block)
    players = block.columns_of("player", "total")
    block.lines = {line: _line(shape, line, players) for line in block.cells}
    if not shape.names:
        _doubt_unmarked_lines(shape)
    context.choose(block)


def _column(shape: ListShape, at: int) -> Role:
    head, kind, texts, values, _ = shape.columns[at]
    first_score = min(shape.scored, default=at)
    if at in shape.names:
        return Role("name", "names")
    if kind in ("rules", "definition"):
        return Role("rules", "labels")
    if shape.exported and kind in ("date", "game", "title", "bot", "hints"):
        return Role(kind, "labels")
    if (words.sum_kind(head) == "remark" or kind == "aside") and not share(texts, words.names_a_game) > 0.5:
        return Role("left_out", "remark")
    if shape.has_boxes and kind != "total" and (at in shape.boxes or shape.exported):
        return Role("box", "labels")
    if kind != "date" and share(texts, find_date) > 0.5 and _has_headed_dates(shape):
        return Role("title", "words") if share(texts, words.is_bare) < 0.5 else Role("left_out", "remark")
    years = at < first_score and values and all(value in YEARS for value in values)
    if share(texts, find_date) > 0.5 or kind in ("year", "month") or (years and kind != "game"):
        return Role("date", "dates")
    if kind == "date" and any(re.match(r"\D*\d\d?\b|\d{5}", text) or find_date(text) for text in texts):
        return Role("date", "dates")
    numbered = counts_up(values, repeats=bool(shape.names)) and (len(values) > 2 or at not in shape.scored)
    if kind == "game" or (numbered and not kind and at < first_score):
        return Role("game", "labels" if kind else "numbering")
    if not texts and kind in ("player", "total"):
        return Role("left_out", "blank")
    if kind == "player" and shape.names and not values:  # A surname.
        return Role("left_out", "words")
    if values or kind == "total":
        return _column_of_numbers(shape, at)
    if all(map(words.is_absence, texts)) and not kind and (texts or not shape.block.tab.turned):
        return Role("left_out", "absent" if texts and words.could_be_name(head) else "blank")
    if share(texts, lambda text: text in shape.heads.values()) > 0.5:  # The winners.
        return Role("left_out", "words")
    guest = not (kind or shape.names) and words.looks_like_name(head)
    if guest and any(
        _is_mistyped_total(text) or (at > first_score and len(text) < 15 and score_in(text)) for text in texts
    ):
        return Role("player", "scores")
    titles = kind in ("title", "date") or at < (shape.names[0] if shape.names else first_score)
    return Role("title", "words") if titles else Role("left_out", "words")


def _has_headed_dates(shape: ListShape) -> bool:
    """Then any other column of dates says something else, such as when the line was typed."""
    return any(
        one.kind == "date" and all(map(find_date, one.texts)) for one in shape.columns.values() if one.texts
    )


def _is_mistyped_total(text: str) -> bool:
    """`5O8`, `?`, or a formula that failed."""
    digits = len(text) < 8 and sum(map(str.isdigit, text)) > 1 and not _SHORT_FOR_A_GAME.fullmatch(text)
    return digits or text.startswith(("?", "#", "="))


def _column_of_numbers(shape: ListShape, at: int) -> Role:
    head, _, _, values, _ = shape.columns[at]
    whole = sum(not value.is_integer() for value in values) <= max(1, len(values) // 2)
    others = shape.scored.keys() - {at}
    if shape.names:
        return Role("left_out", "stray" if at in shape.scored and whole else "no_scores")
    if words.name_over_scores(head) not in shape.heads.values() and at in shape.scored and head:
        return Role("player", "scores", "player_in_doubt")
    if (words.sum_kind(head) or words.is_statistic(head)) and others:
        return Role("left_out", "summary")
    if words.is_common_noun(head) and at in shape.scored:
        return Role("left_out", "summary", "player_in_doubt")
    named = words.looks_like_name(head) or words.list_heading(head) == "player"
    # A lone small number under a name is asked about as a total.
    large = max(values, default=0) >= _SMALLEST_TOTAL or (len(values) == 1 and not words.is_label(head))
    if not (whole and large and (named or at in shape.scored)):
        return Role("left_out", "no_scores", "player_in_doubt" if named and not words.is_label(head) else "")
    if _repeats_a_neighbour(shape, at):
        return Role("left_out", "summary", "player_in_doubt")
    if named or not (others or words.is_bare(head)):
        return Role("player", "scores")
    likely = words.could_be_name(head) and not words.is_title(head)
    return Role("player" if likely else "left_out", "unnamed", "player_in_doubt")


def _repeats_a_neighbour(shape: ListShape, at: int) -> bool:
    """`Max` is a name and a heading too. Where it never has a total of its own, it takes a question."""
    if words.usual_row(shape.columns[at].head) not in ("plus", "moins"):
        return False
    lines = [cells for line, cells in shape.block.cells.items() if line > shape.header and at in cells]
    return share(lines, lambda cells: list(cells.values()).count(cells[at]) > 1) > 0.8


def _pair_totals(shape: ListShape) -> None:
    """Each column of names goes with one of totals: by its numbers first, then by its heading."""
    roles = shape.block.columns
    free = [at for at, role in roles.items() if role.reason in ("stray", "no_scores")]
    if shape.names and (games := [at for at in free if words.names_a_game(shape.columns[at].head)]):
        roles |= dict.fromkeys(games, Role("total", "labels"))
        return
    for start, stop in zip(shape.names, [*shape.names[1:], max(roles) + 1], strict=False):
        merits = {
            at: (at in shape.scored, shape.columns[at].kind == "total")
            for at in [at for at in free if start < at < stop] or free
        }
        best = [at for at, merit in merits.items() if merit == max(merits.values()) and any(merit)]
        for at in best:
            doubt = "total_in_doubt" if len(best) > 1 else ""
            roles[at] = Role("total" if at == best[-1] else "left_out", "scores", doubt)


def _tell_games_apart(shape: ListShape) -> None:
    """With a line for each player, `N°` may count lines, and a column with an unknown heading games."""
    if len(shape.names) != 1 or shape.exported:
        return
    roles, names = shape.block.columns, shape.columns[shape.names[0]]
    seating = [at for at, one in shape.columns.items() if _seats_players(one.texts, names.texts)]
    for at, one in shape.columns.items() if seating else ():
        says_game = words.is_title(one.head) or "game" in one.head.lower()
        if roles[at].name == "game" and len(set(one.texts)) == len(names.texts) and not says_game:
            roles[at] = Role("left_out", "numbering", "number_in_doubt")
        elif roles[at].name == "left_out" and seating == [at] and names.repeats:
            roles[at] = Role("game", "numbering", "number_in_doubt")


def _seats_players(texts: Sequence[str], names: Sequence[str]) -> bool:
    """Whether these cells cut the names beside them into games: runs of a value, with nobody twice in one."""
    runs = [len(list(run)) for _, run in groupby(texts)]
    once_each = len(set(zip(texts, names, strict=False))) == len(texts) == len(names)
    return once_each and len(runs) == len(set(texts)) and median(runs or [0]) > 1


def _line(shape: ListShape, line: int, players: list[int]) -> Role:
    block, cells = shape.block, shape.block.cells[line]
    if cells == shape.heads:
        return Role("heading", "labels")
    typed = [cells[at] for at in players if at in cells and not words.heading(cells[at])]
    named = len(cells) > 1 and (shape.exported or any(at in cells for at in shape.names))
    if line > shape.header and named and shape.exported:
        return Role("game", "scores")
    values = [value for text in typed if (value := amount(text))]
    marked = _is_marked(shape, line)
    mistyped = any(_is_mistyped_total(text) or (marked and score_in(text)) for text in typed)
    if line < shape.header or not (values or named or mistyped):
        return _line_without_scores(list(cells.values()), typed if line > shape.header else [])
    margin = [cells[at] for at in cells if block.columns[at].name in _MARGIN]
    labels = [t for t in margin if words.is_label(t) and not words.is_bare(t)]
    # Max is a name among names, and `Total` with no game above it is the game.
    labels = [t for t in labels if words.sum_kind(t) or not (shape.names or marked or words.is_title(t))]
    if labels and not (line == shape.first_line and "total" in map(words.heading, labels)):
        # Beside a date, `Record battu` may be what that game is remembered for.
        unsure = marked and words.sum_kind(labels[0]) == "remark" and not shape.names
        return Role("left_out", "summary", "game_in_doubt" if unsure else "")
    if values and any(words.is_called_off(text) for at, text in cells.items() if at not in players):
        return Role("left_out", "remark", "game_in_doubt")
    if named or marked or mistyped or max(values) >= _SMALLEST_TOTAL:
        return Role("game", "scores")
    return Role("left_out", "no_scores")


def _line_without_scores(texts: list[str], under_players: list[str]) -> Role:
    if words.sum_kind(texts[0]) == "remark" or words.is_comment(texts[0]) or all(map(words.heading, texts)):
        return Role("left_out", "remark")
    if under_players and all(words.looks_like_name(text) and text[0].isupper() for text in under_players):
        return Role("heading", "names", "heading_in_doubt")
    if under_players or any(is_score(amount(text)) for text in texts):
        return Role("left_out", "stray")
    return Role("title", "words")


def _is_marked(shape: ListShape, line: int) -> bool:
    """Whether it bears a date or a game's number."""
    for at, text in shape.block.cells[line].items():
        role = shape.block.columns[at].name
        if role in ("game", "date") and text[0].isdigit():
            return True
        if role == "date" and (is_day_and_month(text) or words.is_ditto(text)):
            return True
        if role in _MARGIN and (words.names_a_game(text) or _SHORT_FOR_A_GAME.fullmatch(text)):
            return True
    return False


def _doubt_unmarked_lines(shape: ListShape) -> None:
    """Among dates, numbers or occasions, a line with other words or none may be a target or a sum."""
    block, games = shape.block, shape.block.lines_of("game")
    margin = [at for at in block.columns_of(*_MARGIN) if shape.columns[at].kind != "title"]
    said = {line: [block.cells[line][at] for at in margin if at in block.cells[line]] for line in games}
    occasions = {line for line in games if any(map(words.is_occasion, said[line]))}
    sure = {line for line in games if _is_marked(shape, line)} or occasions
    for line in games:
        set_apart = line == games[-1] != games[0] and line - 1 not in block.cells
        # A line with no date is asked about with the dates.
        follows = not said[line] and block.columns_of("date", "title") and not set_apart
        if line not in sure and (sure or (set_apart and not said[line])) and not follows:
            likely = "left_out" if (said[line] or line == games[-1]) and line not in occasions else "game"
            block.lines[line] = Role(likely, "summary", "game_in_doubt")
