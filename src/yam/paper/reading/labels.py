"""A grid's lines whose label is no known word. Each is a question, with the likely rows on offer."""

from difflib import SequenceMatcher

from yam.paper.reading.choices import topic_of
from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Block, Role
from yam.paper.reading.tabs import Cell
from yam.paper.reading.values import points
from yam.paper.reading.words import column_in, key, row_in
from yam.rules import Row, RuleSet

_USUAL_MOST = 100
"""A line with more points than this, and than its row could give, is a sum."""


def topic(label: Cell) -> str:
    return topic_of("unknown_label", key(label.text))


def ask_about_labels(block: Block, context: Context) -> None:
    """A line that no missing row fits stays a sum, and is checked as one."""
    unknown = [line for line, role in block.lines.items() if role.reason == "unknown"]
    missing = _missing_rows(block, context, len(unknown))
    for line in unknown:
        label = block.tab.cell(line, block.label_column)
        likely = [f"box:{row.name}" for row in _likely_rows(block, line, missing)]
        likely += ["extra"] * ("ya" in key(label.text))
        places, about = (label.place, *block.places(line)), key(label.text)
        if likely:
            answer = context.choices.ask(
                block.notes, label.problem("unknown_label"), [*likely, "sum"], places, about, about
            )
        elif not (
            answer := context.choices.find((label.place, topic(label)), ("sum", "extra", "box:"), about) or ""
        ):
            continue
        name, _, row = answer.partition(":")
        block.lines[line] = Role(name, "asked", row=row)
        missing = [other for other in missing if other.name != row]
        vars(block).pop("box_labels", None)


def _missing_rows(block: Block, context: Context, unknown: int) -> list[Row]:
    """Under the rules that have the grid's other rows, and lack as many as it has unknown lines."""

    headings = [text for line in block.lines_of("column") for text in block.beside(line).values()]
    columns = {context.vocabulary.column(text) for text in headings} - {None}

    def misfit(rules: RuleSet) -> tuple[int, int, bool, int]:
        rows = [row_in(rules, text) for text in block.box_labels.values()]
        lacking = len(set(rules.rows) - set(rows))
        strange = {column for column in columns if column and not column_in(rules, column)}
        return len(strange), rows.count(None), lacking != unknown, lacking

    if not unknown:
        return []
    rules = context.rules_chosen(block) or min(context.candidates, key=misfit)
    present = {row_in(rules, text) for text in block.box_labels.values()}
    return [row for row in rules.rows if row not in present]


def _likely_rows(block: Block, line: int, missing: list[Row]) -> list[Row]:
    """First those that could score its points, then the most alike in name, then in the rules' order."""
    typed = [points(block.cells[line].get(at, "")) for at in block.columns_of("player")]
    values = [value for value in typed if value is not None]

    def likeness(row: Row) -> float:
        ratio = SequenceMatcher(None, key(block.label(line)), key(row.label or row.name)).ratio()
        return ratio if ratio > 0.5 else 0

    def legal(row: Row) -> int:
        return sum(value in row.possible_points for value in values)

    fitting = [row for row in missing if max(values, default=0) <= max(_USUAL_MOST, row.possible_points[-1])]
    return sorted(fitting, key=lambda row: (-legal(row), -likeness(row)))
