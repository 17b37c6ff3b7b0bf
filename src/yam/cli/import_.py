"""`yam import`"""

import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from yam.cli.club import choose_club, club_option
from yam.cli.options import database_option, print_json, subcommand
from yam.cli.progress import progress_bar
from yam.cli.proposal import encoding_option, explain, print_warnings, refuse_all
from yam.cli.usage import UsageError
from yam.i18n import N_, Language
from yam.i18n.refusals import SENTENCES
from yam.paper import MAX_FILE_BYTES
from yam.paper.reading.choices import EVERYWHERE, FAULTS
from yam.rules import MalformedError, load_rules
from yam.rules.text import fold, read_bytes

if TYPE_CHECKING:
    from yam.club.imports.importing import Report
    from yam.store import Database

MAX_ARCHIVE_BYTES = 512 * 1024 * 1024
"""A zip may unpack to twenty times this, or twenty times its own size."""
_FIRST_BYTES = 4096


@subcommand("import", N_("Add games to the club: a spreadsheet, a record, a phone's backup or a club's zip."))
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option(
    "--rules",
    metavar="NAME|FILE",
    help=N_("The rules of a spreadsheet's games. By default, the built-in or house rule set that fits each."),
)
@click.option("--dry-run", is_flag=True, help=N_("Say what would be added, and add nothing."))
@click.option("--explain", is_flag=True, help=N_("Show how a spreadsheet is understood, and add nothing."))
@click.option(
    "--set",
    multiple=True,
    metavar="PLACE=CHOICE",
    help=N_("Answer a question or change a role, as in F=player, Noël=rules:yatzy or Noël=date:2024-12-25."),
)
@click.option(
    "--correct", multiple=True, metavar="CELL=VALUE", help=N_("Correct a cell, as in Sheet1!B7=15.")
)
@click.option(
    "--leave-out", multiple=True, metavar="PLACE", help=N_("Leave out a tab, a column, a line or a game.")
)
@click.option("--totals-only", multiple=True, metavar="PLACE", help=N_("Take only the totals of this tab."))
@click.option("--replace", is_flag=True, help=N_("Let corrected games replace those that the club has."))
@click.option("--accept", is_flag=True, help=N_("Give each question the first of its answers."))
@click.option("--skip-faulty", is_flag=True, help=N_("Add the good games, and leave those that have faults."))
@click.option(
    "--forget", is_flag=True, help=N_("Ask again what was answered for an earlier version of the file.")
)
@encoding_option
@click.option("--list", is_flag=True, help=N_("List the imports that can be undone."))
@click.option(
    "--undo",
    is_flag=False,
    flag_value="last",
    metavar="[ID]",
    help=N_("Undo the last import, or the one with this id."),
)
@club_option
@database_option
def command(
    file: Path | None, wanted: str | None, database: str | None, lang: Language, as_json: bool, **flags: Any
) -> None:
    from yam.store import open_database

    if not (file or flags["undo"] or flags["list"]):
        raise UsageError("missing_key", key=lang.gettext("FILE"))
    if flags["undo"] and (file or flags["dry_run"] or flags["list"]):
        raise UsageError("undo_stands_alone")
    content, max_bytes, large_file = _read(file) if file else (b"", 0, None)
    with open_database(database) as opened:
        club = choose_club(opened, wanted, lang)
        club_id = club.id if club else ""
        if file is None:
            _look_back(opened, club_id, flags["undo"], lang, as_json)
            return
        dry_run = flags["dry_run"] = flags["dry_run"] or flags["explain"]
        club_id, report = _import(opened, club_id, (content, file.name, max_bytes), large_file, lang, flags)
    print_warnings(report.warnings, lang)
    if as_json:
        facts = {"club": club_id or None, **report.counts(), "dry_run": dry_run, "import": report.import_id}
        print_json({**facts, "warnings": list(map(lang.explain, report.warnings))})
        return
    _tell(report, dry_run, lang)
    if club is None and not dry_run:
        click.echo(
            lang.gettext(
                "The club is new. “yam stats” shows it, and “yam club” gives a link for the browser."
            )
        )


def _read(file: Path) -> tuple[bytes, int, Path | None]:
    """Its content and its limit. Of years of games, which stay on disk, only the first bytes and the path."""
    if file.suffix.lower() not in (".zip", ".json", ".txt"):
        return read_bytes(file, MAX_FILE_BYTES), MAX_FILE_BYTES, None
    with suppress(OSError):  # `read_bytes` then says why.
        if (size := file.stat().st_size) > MAX_FILE_BYTES:
            with file.open("rb") as opened:
                return opened.read(_FIRST_BYTES), max(size, MAX_ARCHIVE_BYTES), file
    return read_bytes(file, MAX_ARCHIVE_BYTES), MAX_ARCHIVE_BYTES, None


def _import(
    database: "Database",
    club_id: str,
    file: tuple[bytes, str, int],
    large_file: Path | None,
    lang: Language,
    flags: dict[str, Any],
) -> "tuple[str, Report]":
    from yam.club.house_rules import list_rules
    from yam.club.imports import importing
    from yam.club.imports.sources import Decisions, Upload
    from yam.store.clubs import first_club

    now_ms, rules = time.time_ns() // 1_000_000, None
    if name := flags["rules"]:
        saved = list_rules(database, club_id)
        rules = next((one for one in saved if fold(one.name) == fold(name)), None) or load_rules(name)
    choices = [text.rpartition("=")[::2] for text in flags["set"]]
    choices += [
        (place, f"value:{value}") for place, _, value in (text.rpartition("=") for text in flags["correct"])
    ]
    choices += [(place, "left_out") for place in flags["leave_out"]]
    choices += [(place, "totals") for place in flags["totals_only"]]
    choices += [(EVERYWHERE, "replace")] * flags["replace"]
    decisions = Decisions(
        tuple(choices), flags["accept"], flags["skip_faulty"], flags["encoding"], flags["forget"]
    )
    with progress_bar(lang.gettext("Importing")) as progress:
        source = importing.read_upload(
            database, club_id, Upload(*file, lang, now_ms, rules, decisions, large_file)
        )
        report = importing.preview(database, club_id, source)
        if flags["explain"] and source.sheet:
            explain(source.sheet.proposal, lang)
        _refuse_slips(source.sheet.choices.unused if source.sheet else set(choices))
        refuse_all(source.obstacles(), lang, "import_needs_decisions", with_flags=True)
        if source.damaged and not decisions.skip_faulty:
            click.echo("\n".join(map(lang.explain, source.damaged)), err=True)
            raise MalformedError("damaged_games", count=len(source.damaged))
        source.check()
        if flags["dry_run"]:
            return club_id, report
        club_id = club_id or first_club(database, now_ms)
        return club_id, importing.import_games(database, club_id, source, progress)


def _refuse_slips(unused: set[tuple[str, str]]) -> None:
    """A slip in a flag must not let in what she meant to keep out. One answer may make another needless."""
    for place, choice in sorted(unused - {(EVERYWHERE, "replace")}):
        if place != FAULTS and place.partition(":")[0] not in SENTENCES:
            raise MalformedError("unknown_choice", place=place, choice=choice)


def _tell(report: "Report", dry_run: bool, lang: Language) -> None:
    added, updated, known = report.counts().values()
    if not added:
        click.echo(lang.gettext("No new game."))
    elif dry_run:
        click.echo(lang.ngettext("{n} new game.", "{n} new games.", added))
    else:
        click.echo(lang.ngettext("{n} game added.", "{n} games added.", added))
    if updated:
        click.echo(
            lang.ngettext(
                "{n} corrected game takes the place of its earlier version.",
                "{n} corrected games take the place of their earlier versions.",
                updated,
            )
        )
    if known:
        click.echo(lang.ngettext("{n} was in the club already.", "{n} were in the club already.", known))


def _look_back(database: "Database", club_id: str, undo: str | None, lang: Language, as_json: bool) -> None:
    from yam.club.imports.importing import undo_import
    from yam.store.imports import past_imports

    past = past_imports(database, club_id)
    facts: dict[str, object] = {
        "imports": [{"import": number, "games": games} for number, games in past.items()]
    }
    lines = [
        f"{number}  {time.strftime('%Y-%m-%d %H:%M', time.localtime(number // 1000))}  "
        + lang.ngettext("{n} game", "{n} games", games)
        for number, games in past.items()
    ]
    if undo:
        number = next((number for number in past if undo in ("last", str(number))), 0)
        undo_import(database, club_id, number)
        facts = {"import": number, "removed": past[number]}
        lines = [
            lang.ngettext(
                "The import is undone: {n} game was removed.",
                "The import is undone: {n} games were removed.",
                past[number],
            )
        ]
    if as_json:
        print_json({"club": club_id or None, **facts})
    else:
        click.echo("\n".join(lines) or lang.gettext("There is no import to undo."))
