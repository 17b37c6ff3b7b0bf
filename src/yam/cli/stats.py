"""`yam stats`"""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import click

from yam.cli.board_text import figure, print_board
from yam.cli.club import choose_club, club_option, warn_of_damage
from yam.cli.options import console, database_option, print_json, subcommand
from yam.cli.progress import learn_rules, progress_bar, tell_of_compiling
from yam.club import history, reviewing, upkeep
from yam.club.roster import load_roster
from yam.club.stats.boards import Board, read_boards
from yam.club.wording import Wording
from yam.i18n import N_, Language
from yam.rules import load_rules
from yam.rules.text import fold
from yam.store import Database, open_database
from yam.store.results import Result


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
    for board in boards:
        heading = (_title(board, boards, lang), str(year or ""), words.games(board.games))
        out.print("\n" + " · ".join(filter(None, heading)), style="bold underline")
        print_board(out, board, lang)
    if page.games:
        out.print(f"\n{_('Latest games')}", style="bold")
    for result in page.games:
        scores = ", ".join(
            f"{one.name} {figure(lang, one.total if one.rank else None)}" for one in result.standing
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


def _title(board: Board, boards: Sequence[Board], lang: Language) -> str:
    """House rules that were edited keep their name. The set last played has it plain."""
    title, last_day = lang.rules(board.rules), board.dates[-1] or ""
    namesakes = (other for other in boards if lang.rules(other.rules) == title)
    if all((other.dates[-1] or "") <= last_day for other in namesakes):
        return title
    when = Wording(lang).date(board.dates[-1])
    until = lang.gettext("until {date}", date=when) if last_day else when
    return f"{title} ({until})"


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
