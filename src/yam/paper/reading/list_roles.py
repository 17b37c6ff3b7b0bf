"""The role of each line and column of a list. A line is a game, or one player's part in a game."""

from statistics import median

from yam.paper.reading import words
from yam.paper.reading.context import Context
from yam.paper.reading.judging import counts_up, creeps, is_score, score_in, seats_players, summaries
from yam.paper.reading.list_shape import ListShape, share
from yam.paper.reading.proposal import Role
from yam.paper.reading.values import amount, find_date
from yam.rules import MalformedError

_MOST_COLUMNS = 1000


def give_list_roles(shape: ListShape, context: Context) -> None:
    block = shape.block
    small = sum(bool(one.values) for one in shape.columns.values()) - len(shape.scored)
    totalled = any(one.kind == "total" for one in shape.columns.values())
    if small > 5 + 2 * len(shape.scored) and not totalled:  # Boxes with no labels must not pass for totals.
        block.role = Role("left_out", "no_scores")
    context.choose(block)
    if shape.scored and not shape.names and block.role.name != "left_out":
        shape.face_the_names()
    compared = len(shape.names) + sum(bool(one.values) for one in shape.columns.values())
    if compared > _MOST_COLUMNS and not shape.exported:
        raise MalformedError("too_many_names", most=_MOST_COLUMNS)  # Each is compared with all the others.
    block.columns = {at: _column(shape, at) for at in shape.columns}
    context.choose(block)
    _pair_totals(shape)
    _tell_games_apart(shape)
    players = block.columns_of("player", "total")
    block.lines = {line: _line(shape, line, players) for line in block.cells}
    if not shape.names:
        _leave_out_summaries(shape)
        _doubt_undated_ends(shape)
    context.choose(block)


def _column(shape: ListShape, at: int) -> Role:
    head, kind, texts, values, _ = shape.columns[at]
    if at in shape.names:
        return Role("name", "names")
    if kind in ("rules", "definition"):
        return Role("rules", "labels")
    if shape.exported and kind in ("date", "game", "title"):
        return Role(kind, "labels")
    if words.sum_kind(head) == "remark" or kind == "aside":
        return Role("left_out", "remark")
    if shape.has_boxes and kind != "total" and (at in shape.boxes or shape.exported):
        return Role("box", "labels")
    if share(texts, find_date) > 0.5 or (kind == "date" and (values or any(map(find_date, texts)))):
        return Role("date", "dates")
    numbered = counts_up(values, repeats=bool(shape.names)) and (len(values) > 2 or at not in shape.scored)
    if kind == "game" or (numbered and not kind and at < max(shape.scored, default=0)):
        return Role("game", "labels" if kind else "numbering")
    if not texts and kind in ("player", "total"):
        return Role("left_out", "blank")
    if values or kind == "total":
        return _column_of_numbers(shape, at)
    if all(map(words.is_absence, texts)) and not kind and (texts or not shape.block.tab.turned):
        return Role("left_out", "absent" if texts and words.could_be_name(head) else "blank")
    guest = at > min(shape.scored, default=at) and not (kind or shape.names) and words.looks_like_name(head)
    if guest and all(score_in(text) or words.is_absence(text) for text in texts):
        return Role("player", "scores")
    winners = share(texts, lambda text: text in shape.heads.values()) > 0.5
    titles = kind in ("title", "date") or not shape.names or at < shape.names[0]
    return Role("title", "words") if titles and not winners else Role("left_out", "words")


def _column_of_numbers(shape: ListShape, at: int) -> Role:
    """A player's are whole, and of the same size as her neighbours'."""
    head, _, _, values, usual = shape.columns[at]
    others = [one.usual for other, one in shape.scored.items() if other != at]
    ratio = usual / median([*others, usual]) if len(others) > 1 else 1
    whole = 2 * sum(value.is_integer() for value in values) > len(values)
    if shape.names:
        return Role("left_out", "stray" if at in shape.scored and whole else "no_scores")
    if words.sum_kind(head) and others:
        return Role("left_out", "summary")
    if not (at in shape.scored and whole and 1 / 3 < ratio < 3):
        mistyped = len(values) == 1 and whole and others and words.looks_like_name(head)
        return Role("left_out", "no_scores", "player" if mistyped else "")
    if (others or words.is_bare(head)) and not (head and words.could_be_name(head)):
        return Role("left_out", "unnamed", "player")
    titled = words.is_title(head) and not words.names_a_game(head)
    if (others and titled) or (len(values) > 2 and not 0.55 < ratio < 1.8):
        return Role("left_out", "no_scores", "player")
    return Role("player", "scores")


def _pair_totals(shape: ListShape) -> None:
    """Each column of names goes with one of totals: by its numbers first, then by its heading."""
    roles = shape.block.columns
    free = [at for at, role in roles.items() if role.reason in ("stray", "no_scores") or role.name == "total"]
    for start, stop in zip(shape.names, [*shape.names[1:], max(roles) + 1], strict=False):
        merits = {
            at: (roles[at].name == "total", at in shape.scored, shape.columns[at].kind == "total")
            for at in [at for at in free if start < at < stop] or free
        }
        if best := [at for at, merit in merits.items() if merit == max(merits.values()) and any(merit)]:
            roles[best[0]] = Role("total", "scores", "left_out" if len(best) > 1 else "")


def _tell_games_apart(shape: ListShape) -> None:
    """With a line for each player, a game's number is known by its runs, and a line's number is none."""
    if len(shape.names) != 1 or shape.exported:
        return
    roles, names = shape.block.columns, shape.columns[shape.names[0]].texts
    if not (seating := [at for at, one in shape.columns.items() if seats_players(one.texts, names)]):
        return
    for at, one in shape.columns.items():
        if roles[at].reason == "chosen":
            continue
        if roles[at].name == "game" and len(set(one.texts)) == len(names):
            roles[at] = Role("left_out", "numbering")
        elif roles[at].name == "left_out" and at == seating[0] and shape.columns[shape.names[0]].repeats:
            roles[at] = Role("game", "numbering")


def _doubt_undated_ends(shape: ListShape) -> None:
    """Under dated games, words in place of a date more often head a target or last year's mean."""
    block, games = shape.block, shape.block.lines_of("game")
    for at in block.columns_of("date"):
        dated = [line for line in games if find_date(block.cells[line].get(at, ""))]
        for line in games[games.index(dated[-1]) + 1 :] if len(dated) > 1 else ():
            if words.could_be_summary(block.cells[line].get(at, "")):
                block.lines[line] = Role("left_out", "summary", "game")


def _line(shape: ListShape, line: int, players: list[int]) -> Role:
    block, cells = shape.block, shape.block.cells[line]
    if cells == shape.heads:
        return Role("heading", "labels")
    typed = [cells[at] for at in players if at in cells and not words.heading(cells[at])]
    values = [value for text in typed if (value := amount(text))]
    named = len(cells) > 1 and (shape.exported or any(at in cells for at in shape.names))
    if line < shape.header or not (values or named):
        return _line_without_scores(list(cells.values()), typed if line > shape.header else [])
    margin = [cells[at] for at in cells if block.columns[at].name in ("title", "game", "date", "name")]
    labels = [t for t in filter(words.is_label, margin) if not (words.is_bare(t) or words.is_title(t))]
    # Max is a name among names, and `Total` with no game above it is the game.
    labels = [text for text in labels if words.sum_kind(text) or not (shape.names or _is_marked(shape, line))]
    only_total = line == shape.first_line and "total" in map(words.heading, labels)
    if labels and not (only_total or shape.exported):
        return Role("left_out", "summary")
    if named or is_score(median(values)) or _is_marked(shape, line):
        return Role("game", "scores")
    return Role("left_out", "no_scores")


def _line_without_scores(texts: list[str], under_players: list[str]) -> Role:
    if words.sum_kind(texts[0]) == "remark" or words.is_comment(texts[0]) or all(map(words.heading, texts)):
        return Role("left_out", "remark")
    if under_players and all(words.looks_like_name(text) and text[0].isupper() for text in under_players):
        return Role("heading", "names", "left_out")
    if under_players or any(amount(text) is not None for text in texts):
        return Role("left_out", "stray")
    return Role("title", "words")


def _is_marked(shape: ListShape, line: int) -> bool:
    """Whether it bears a date or a game's number."""
    cells, roles = shape.block.cells[line].items(), shape.block.columns
    return any(words.names_a_game(t) or (roles[at].name == "game" and words.is_bare(t)) for at, t in cells)


def _leave_out_summaries(shape: ListShape) -> None:
    block, players = shape.block, dict.fromkeys(shape.block.columns_of("player"))
    typed = {line: block.cells[line].items() for line in block.lines_of("game")}
    lines = {n: {at: v for at, text in typed[n] if at in players and (v := amount(text))} for n in typed}
    for line, how, by_chance in summaries(lines, {line for line in lines if _is_marked(shape, line)}):
        labelled = len(block.cells[line]) > len(lines[line]) > 1
        if labelled or not by_chance:
            block.lines[line] = Role("left_out", how)
    games = block.lines_of("game")
    columns = {at: {line: lines[line][at] for line in games if at in lines[line]} for at in players}
    for at in (at for at in players if len(players) > 1 and creeps(list(columns[at].values()))):
        block.columns[at] = Role("left_out", "no_scores", "player")
    for at, how, by_chance in summaries(columns):
        if not (by_chance and words.looks_like_name(shape.columns[at].head)):
            block.columns[at] = Role("left_out", how)
        elif len(columns[at]) > 1:
            block.columns[at] = Role("left_out", how, "player")
        elif at == max(players) and (how not in ("best", "worst") or words.is_label(shape.columns[at].head)):
            block.columns[at] = Role("player", how, "left_out")
