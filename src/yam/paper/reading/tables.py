"""Which tables of a file hold games. Totals alone prove nothing, and a hidden tab may be a draft."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from yam.paper.reading.choices import Note, topic_of
from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Block, Found, Role
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import amount, is_score
from yam.paper.reading.words import heading, is_statistic, sum_kind
from yam.rules import RuleSet

_ODD_TOTALS = 0.25, 3
"""Times the median. A dropped digit leaves about a tenth, and no game is that bad or that good."""

Tables = Mapping[Block, Sequence[Found]]


def ask_about_tables(tables: Tables, context: Context) -> dict[Block, Note]:
    """The question that each table still waits for. Those that she wants left out are left out here."""
    plain, waiting, seen = _plain_table(tables), {}, set[tuple[int, ...]]()
    for block, games in tables.items():
        totals = [tuple(sorted(one.total for one in game.players)) for game in games]
        repeats = 2 * sum(one in seen for one in totals) > len(totals)
        seen.update(totals)
        asked: list[Note] = []
        cell, places, choices = _first_cell(block), block.places(), context.choices
        if block.role.reason == "chosen" or not (
            block.tab.hidden or (_has_only_totals(games) and block not in plain)
        ):
            continue
        if block.tab.hidden:
            answer = choices.ask(
                asked, cell.problem("hidden_tab"), ("left_out", "games"), places, block.tab.name
            )
        else:
            answers = ["games", "left_out"][:: 1 if _looks_like_games(block, games) and not repeats else -1]
            margin = [heading(block.top_cell(at).text) for at in block.columns_of("date", "game", "name")]
            question = cell.problem("further_table", scores=games[0].scores)
            # Next year's tab goes in like this year's, but no table stays out that she has not seen.
            alike = choices.find([topic_of(question.code, answers[0])], ("games",), f"{answers} {margin}")
            answer = alike or choices.ask(asked, question, answers, places, block.identity, answers[0])
        if asked:
            waiting[block] = asked[0]
        elif answer == "left_out":
            leave_out(block, games, "chosen")
    return waiting


def leave_out(block: Block, games: Sequence[Found], reason: str) -> None:
    block.role, block.notes = Role("left_out", reason), []
    for game in games:
        game.leave_out()


def _has_only_totals(games: Sequence[Found]) -> bool:
    return not any(game.has_boxes or game.exported or game.block.kind == "grid" for game in games)


def _plain_table(tables: Tables) -> list[Block]:
    """The parts of the table that goes in as it stands: the file's first and largest, if it has no grid."""
    shown = [block for block in tables if not block.tab.hidden]
    if not shown or not all(_has_only_totals(tables[block]) for block in shown):
        return []
    parts = [shown[0], *takewhile(lambda block: block.continues, shown[1:])]
    sizes = {block: sum(len(game.players) for game in tables[block]) for block in shown}
    if len(parts) == len(shown):
        return [] if _says_statistics(shown[0]) else parts
    largest = sum(map(sizes.__getitem__, parts)) >= max(sizes.values())
    return parts if largest and _looks_like_games(shown[0], tables[shown[0]]) else []


def _says_statistics(block: Block) -> bool:
    titles = (text for line in block.lines_of("title", "left_out") for text in _words_above(block, line))
    corner = block.cells.get(block.header, {}).get(block.filled_columns[0], "")
    only_winners = [sum_kind(block.top_cell(at).text) for at in block.columns_of("name")] == ["remark"]
    return only_winners or any(map(is_statistic, (block.tab.title, corner, *titles)))


def _words_above(block: Block, line: int) -> list[str]:
    return list(block.cells[line].values()) if line < block.header else []


def _looks_like_games(block: Block, games: Sequence[Found]) -> bool:
    """Means go by the year, records come one at a time, and a ranking has a single line of totals."""
    by_year = [heading(block.top_cell(at).text) for at in block.columns_of("date")] in (["year"], ["month"])
    alone = all(len(game.players) == 1 for game in games) and bool(block.columns_of("name"))
    marked = len(games) > 1 or games[0].typed_date or games[0].number
    return bool(marked) and not (by_year or alone or _says_statistics(block))


def _first_cell(block: Block) -> Cell:
    line = block.header or next(iter(block.cells))
    return block.tab.cell(line, min(block.cells[line]))


def ask_about_odd_totals(games: Sequence[Found], context: Context) -> None:
    """Without its boxes, nothing else would catch a 57 that was typed for 570."""
    totals: dict[RuleSet, list[int]] = defaultdict(list)
    for game in games:
        totals[game.rules] += [one.total for one in game.players if one.total]
    medians = {rules: statistics.median_high(own or [0]) for rules, own in totals.items()}
    for game in games:
        low, high = (share * medians[game.rules] for share in _ODD_TOTALS)
        named = {note.error.details.get("cell") for note in game.notes}
        for total, cell in game.total_cells if not game.exported else ():
            if not (low < total < high or cell.address in named or game.left_out):
                question = cell.problem("odd_total", usual=medians[game.rules])
                context.ask(game, question, "keep_total", "left_out")


def what_is_left_out(block: Block) -> Iterator[Note]:
    """A warning for each table, line and column that could have held a score, unless she chose."""

    def is_worth_saying(role: Role, texts: list[str]) -> bool:
        if role.name != "left_out" or role.reason in ("chosen", "asked", "blank"):
            return False
        values = [value for text in texts if (value := amount(text))]
        return role.reason == "absent" or any(role.reason != "remark" or is_score(one) for one in values)

    if block.role.name == "left_out":
        if is_worth_saying(block.role, [text for cells in block.cells.values() for text in cells.values()]):
            yield Note("warning", _first_cell(block).problem("table_left_out"), block.place())
        return
    codes = ["line_left_out", "column_left_out"][:: -1 if block.tab.turned else 1]
    for line in block.lines_of("left_out"):
        if is_worth_saying(block.lines[line], list(block.cells[line].values())):
            cell = block.tab.cell(line, min(block.cells[line]))
            yield Note("warning", cell.problem(codes[0]), block.place(line))
    for at in block.columns_of("left_out"):
        role = block.columns[at]
        if is_worth_saying(role, [cells.get(at, "") for cells in block.cells.values()]):
            code = "player_left_out" if role.reason == "absent" else codes[1]
            yield Note("warning", block.top_cell(at).problem(code), block.place(column=at))
