"""A club's board, as `yam stats` prints it."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal

from rich.console import Console
from rich.table import Column, Table

from yam.club.stats.boards import Board
from yam.club.stats.players import Player
from yam.club.stats.records import Feat
from yam.club.wording import Wording
from yam.i18n import N_, Language

UNKNOWN = "–"
_BARS = "▁▂▃▄▅▆▇█"
_PLAYERS_A_TABLE = 5
_FEATS = {
    "best": N_("Best score"),
    "yams": N_("Most Yams in a game"),
    "streak": N_("Most wins in a row"),
    "margin": N_("Widest lead"),
    "column": N_("Best column"),
    "worst": N_("Lowest score"),
}


def print_board(out: Console, board: Board, lang: Language) -> None:
    if queens := board.queens:
        title = lang.ngettext("Club champion", "Club champions", len(queens))
        out.print(f"{title} · {', '.join(queen.name for queen in queens)}", soft_wrap=True)
    for start in range(0, len(board.players), _PLAYERS_A_TABLE):
        players = board.players[start : start + _PLAYERS_A_TABLE]
        columns = [_figures(player, board, lang) for player in players]
        rows = ([title, *(column[title] for column in columns)] for title in columns[0])
        _print_table(out, ["", *(player.name for player in players)], rows)
    _print_duels(out, board, lang)
    if len(board.dates) > 1 and board.players:
        _print_curves(out, board, lang)
    records = (_record(feat, lang) for feat in board.records)
    _print_table(out, [lang.gettext("Records"), "", "", ""], records, texts=3)


def figure(lang: Language, value: float | None, decimals: int = 0, *, signed: bool = False) -> str:
    if value is None:
        return UNKNOWN
    # As at school, and as on a page. Python takes a half to the even side.
    rounded = Decimal(value).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    return lang.number(float(rounded), decimals, signed=signed)


def _figures(player: Player, board: Board, lang: Language) -> dict[str, str]:
    _, pace = lang.gettext, player.seconds_a_turn
    figures = {
        _("Rank"): figure(lang, player.rank),
        _("Rating"): figure(lang, player.rating),
        _("Games"): figure(lang, player.games),
        _("Wins"): figure(lang, player.wins),
        _("Mean"): figure(lang, player.mean, 1),
        _("Best score"): figure(lang, player.best),
        _("Lowest score"): figure(lang, player.worst),
        _("Yams"): figure(lang, player.yams if player.sheets else None),
        _("Time a turn"): UNKNOWN if pace is None else f"{figure(lang, pace, 1)}\xa0s",
        _("Turns skipped"): figure(lang, player.skips),
        _("Luck a game"): figure(lang, player.luck, 1, signed=True),
        _("Points lost a game"): figure(lang, player.points_lost, 1),
    }
    for column in board.rules.columns if board.rules.bonus else ():
        rate = player.bonus_rates.get(column.name)
        share = UNKNOWN if rate is None else _("{number}%", number=figure(lang, 100 * rate))
        figures[_("Bonus") + f" · {lang.column(column)}"] = share
    return figures


def _print_duels(out: Console, board: Board, lang: Language) -> None:
    _, place = lang.gettext, {player.name: at for at, player in enumerate(board.players)}
    duels = (
        [player.name, duel.name, *map(str, (duel.ahead, duel.level, duel.behind))]
        for player in board.players
        for duel in player.head_to_head
        if place.get(duel.name, len(place)) > place[player.name]
    )
    _print_table(out, [_("Head to head"), _("Against"), _("Ahead"), _("Tied"), _("Behind")], duels, texts=2)


def _print_curves(out: Console, board: Board, lang: Language) -> None:
    means = [mean for player in board.players for mean in player.chart if mean is not None]
    low, scale = min(means), (len(_BARS) - 1) / ((max(means) - min(means)) or 1)

    def curve(player: Player) -> str:
        return "".join(" " if mean is None else _BARS[round((mean - low) * scale)] for mean in player.chart)

    dates = " → ".join(map(Wording(lang).date, (board.dates[0], board.dates[-1])))
    curves = ([player.name, curve(player)] for player in board.players)
    _print_table(out, [lang.gettext("Scores over time"), dates], curves, texts=2)


def _record(feat: Feat, lang: Language) -> list[str]:
    words = Wording(lang)
    if feat.kind == "fastest":
        title = lang.ngettext("Fastest game, {n} player", "Fastest game, {n} players", len(feat.players))
        value = words.duration(feat.value)
    else:
        title, value = lang.gettext(_FEATS[feat.kind]), lang.number(feat.value)
    return [title, ", ".join(feat.players), words.date(feat.date), value]


def _print_table(out: Console, titles: Sequence[str], rows: Iterable[Sequence[str]], texts: int = 1) -> None:
    """The first `texts` columns hold words, and the others figures."""
    columns = (
        Column(title, justify="left" if at < texts else "right", overflow="fold")
        for at, title in enumerate(titles)
    )
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    if table.rows:
        out.print("", table)
