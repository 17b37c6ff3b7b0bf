"""`yam stats`"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

import click
from rich.console import Console
from rich.table import Column, Table

from yam.cli.club import choose_club, club_option, warn_of_damage
from yam.cli.options import console, database_option, print_json, subcommand
from yam.cli.progress import learn_rules, progress_bar, tell_of_compiling
from yam.club import history, reviewing, upkeep
from yam.club.roster import load_roster
from yam.club.stats.boards import Board, read_boards
from yam.club.stats.players import Player
from yam.club.wording import UNKNOWN, Wording
from yam.i18n import N_, Language
from yam.rules import load_rules
from yam.rules.text import fold
from yam.store import Database, open_database
from yam.store.results import Result

_BARS = "▁▂▃▄▅▆▇█"
_PLAYERS_A_TABLE = 5


@subcommand("stats", N_("Show the club's ranking, its players' figures, its records and its latest games."))
@click.option(
    "--rules", metavar="NAME|FILE", help=N_("Only this rule set. By default, each one that was played.")
)
@click.option("--player", metavar="NAME", help=N_("Only this player's figures and games."))
@click.option("--year", metavar="YEAR", type=click.IntRange(1, 9999), help=N_("Only this year's figures."))
@click.option(
    "--history", "latest", metavar="N", type=click.IntRange(0, 10**9), default=5, show_default=True,
    help=N_("How many of the latest games to list."),
)  # fmt: skip
@click.option(
    "--reviews", metavar="N", type=click.IntRange(0, 10**9), default=10, show_default=True,
    help=N_("How many games to review, of those whose luck is not yet known."),
)  # fmt: skip
@club_option
@database_option
def command(
    rules: str | None,
    player: str | None,
    year: int | None,
    latest: int,
    reviews: int,
    wanted: str | None,
    database: str | None,
    lang: Language,
    as_json: bool,
) -> None:
    with open_database(database) as opened:
        club = choose_club(opened, wanted, lang)
        club_id = club.id if club else ""
        unreviewed = _catch_up(opened, club_id, reviews, lang)
        boards, roster = read_boards(opened, club_id, year), load_roster(opened, club_id)
        warn_of_damage(opened, club, lang)
        name = roster.person(player).name if player else None
        page = history.read_page(opened, club_id, roster, 0, latest, name)
    boards = _chosen(boards, rules, name)
    if as_json:
        print_json(
            {
                "club": club and {"id": club.id, "name": club.name},
                "games": page.total,
                "unreviewed": unreviewed,
                "rule_sets": [_board_to_dict(board, year) for board in boards],
                "history": list(map(_game_to_dict, page.games)),
            }
        )
        return
    out, words, _ = console(), Wording(lang), lang.gettext
    out.print(
        f"{club.name if club and club.name else _('The club')} · {words.games(page.total)}", style="bold"
    )
    titles = words.titles({board.rules.fingerprint: board.rules for board in boards})
    for board in boards:
        heading = (titles[board.rules.fingerprint], str(year or ""), words.games(board.games))
        out.print("\n" + " · ".join(filter(None, heading)), style="bold underline")
        _print_board(out, board, words)
    if page.games:
        out.print(f"\n{_('Latest games')}", style="bold")
    for result in page.games:
        scores = ", ".join(
            f"{one.name} {words.figure(one.total if one.rank else None)}" for one in result.standing
        )
        parts = (words.date(result.date), lang.rules(result.rules), scores, *words.marks(result))
        out.print(f"  {' · '.join(parts)}  [{result.id}]", soft_wrap=True)
    if unreviewed:
        out.print("\n" + _("Games whose luck is not yet known: {count}. Raise --reviews.", count=unreviewed))


def _catch_up(database: Database, club_id: str, reviews: int, lang: Language) -> int:
    """Returns how many games are left without a review."""
    upkeep.catch_up(database, club_id)
    most = min(reviews, reviewing.count_unreviewed(database, club_id))

    def review_some(most: int) -> reviewing.Backlog:
        with progress_bar(lang.gettext("Reviewing")) as progress:
            return reviewing.review_some(database, club_id, most=most, progress=lambda n: progress(n, most))

    if most:
        tell_of_compiling(lang)
        backlog = review_some(most)
        if backlog.reviewed < most:
            for rules in backlog.unlearnt:
                learn_rules(rules, lang)
            review_some(most - backlog.reviewed)
    return reviewing.count_unreviewed(database, club_id)


def _chosen(boards: Sequence[Board], rules: str | None, name: str | None) -> list[Board]:
    if rules:
        named = [board for board in boards if fold(board.rules.name) == fold(rules)]
        fingerprint = None if named else load_rules(rules).fingerprint
        boards = named or [board for board in boards if board.rules.fingerprint == fingerprint]
    if name is None:
        return list(boards)
    hers = (
        replace(
            board,
            players=tuple(one for one in board.players if one.name == name),
            records=tuple(feat for feat in board.records if name in feat.players),
        )
        for board in boards
    )
    return [board for board in hers if board.players]


def _print_board(out: Console, board: Board, words: Wording) -> None:
    _ = words.lang.gettext
    if queens := board.queens:
        title = words.lang.ngettext("Club champion", "Club champions", len(queens))
        out.print(f"{title} · {', '.join(queen.name for queen in queens)}", soft_wrap=True)
    for start in range(0, len(board.players), _PLAYERS_A_TABLE):
        players = board.players[start : start + _PLAYERS_A_TABLE]
        columns = [_figures(player, board, words) for player in players]
        rows = ([title, *(column[title] for column in columns)] for title in columns[0])
        _print_table(out, ["", *(player.name for player in players)], rows)
    place = {player.name: at for at, player in enumerate(board.players)}
    duels = [
        [player.name, duel.name, *map(str, (duel.ahead, duel.level, duel.behind))]
        for player in board.players
        for duel in player.head_to_head
        if place.get(duel.name, len(place)) > place[player.name]
    ]
    _print_table(out, [_("Head to head"), _("Against"), _("Ahead"), _("Tied"), _("Behind")], duels, texts=2)
    if len(board.dates) > 1:
        means = [mean for player in board.players for mean in player.chart if mean is not None]
        curves = ([player.name, _curve(player, min(means), max(means))] for player in board.players)
        _print_table(
            out,
            [_("Scores over time"), " → ".join(map(words.date, (board.dates[0], board.dates[-1])))],
            curves,
            texts=2,
        )
    records = (
        [words.feat(feat)[0], ", ".join(feat.players), words.date(feat.date), words.feat(feat)[1]]
        for feat in board.records
    )
    _print_table(out, [_("Records"), "", "", ""], records, texts=3)


def _figures(player: Player, board: Board, words: Wording) -> dict[str, str]:
    _, rates = words.lang.gettext, player.bonus_rates
    bonuses = {
        f"{_('Bonus')} · {words.lang.column(column)}": words.share(rates[column.name]) if rates else UNKNOWN
        for column in (board.rules.columns if board.rules.bonus else ())
    }
    standing = {_("Rank"): words.figure(player.rank), _("Rating"): words.figure(player.rating)}
    return standing | words.figures(player) | bonuses


def _curve(player: Player, low: float, high: float) -> str:
    scale = (len(_BARS) - 1) / ((high - low) or 1)
    return "".join(" " if mean is None else _BARS[round((mean - low) * scale)] for mean in player.chart)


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


def _board_to_dict(board: Board, year: int | None) -> dict[str, Any]:
    return {
        "rules": board.rules.name,
        "fingerprint": board.rules.fingerprint,
        "year": year,
        "games": board.games,
        "queens": [queen.name for queen in board.queens],
        "players": list(map(asdict, board.players)),
        "records": list(map(asdict, board.records)),
        "chart_dates": board.dates,
    }


def _game_to_dict(result: Result) -> dict[str, Any]:
    return {
        "id": result.id,
        "date": result.date,
        "rules": result.rules.name,
        **{mark: getattr(result, mark) for mark in ("abandoned", "hinted", "imported")},
        "players": [{"name": one.name, "total": one.total, "rank": one.rank} for one in result.scores],
    }
