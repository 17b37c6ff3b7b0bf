"""`yam import`"""

import time
from pathlib import Path

import click

from yam.cli.club import choose_club, club_option
from yam.cli.options import database_option, json_option, lang_option, print_json
from yam.cli.progress import progress_bar
from yam.cli.usage import Command
from yam.i18n import N_, Language
from yam.rules import BUILT_IN_RULES, load_rules
from yam.rules.text import fold, read_bytes

# An archive of 10,000 games played with the app's dice takes about 60 MB.
MAX_ARCHIVE_BYTES = 512 * 1024 * 1024


@click.command(
    "import",
    cls=Command,
    help=N_("Add games to the club: sheets in CSV, TSV or XLSX, a record, a phone's backup or a club's zip."),
)
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--rules",
    metavar="NAME|FILE",
    help=N_("The rules of a spreadsheet's games. By default, the built-in or house rule set that fits each."),
)
@click.option("--dry-run", is_flag=True, help=N_("Say what would be added, and add nothing."))
@club_option
@database_option
@lang_option
@json_option
def command(
    file: Path,
    rules: str | None,
    dry_run: bool,
    wanted: str | None,
    database: str | None,
    lang: Language,
    as_json: bool,
) -> None:
    from yam.club import importing
    from yam.club.house_rules import list_rules
    from yam.club.records import MAX_BACKUP_BYTES
    from yam.club.sources import Upload
    from yam.paper import MAX_FILE_BYTES
    from yam.store import open_database
    from yam.store.clubs import first_club

    _, now_ms = lang.gettext, time.time_ns() // 1_000_000
    limits = {".zip": MAX_ARCHIVE_BYTES, ".json": MAX_BACKUP_BYTES, ".txt": MAX_BACKUP_BYTES}
    max_bytes = limits.get(file.suffix.lower(), MAX_FILE_BYTES)
    content = read_bytes(file, max_bytes)
    with open_database(database) as opened:
        club = choose_club(opened, wanted, lang)
        club_id, chosen = club.id if club else None, None
        if rules:
            saved = list_rules(opened, club_id or "") if rules not in BUILT_IN_RULES else []
            chosen = next((one for one in saved if fold(one.name) == fold(rules)), None) or load_rules(rules)
        with progress_bar(_("Importing")) as progress:
            upload = Upload(content, file.name, max_bytes, lang, now_ms, chosen)
            source = importing.read_upload(opened, club_id, upload)
            if dry_run:
                report = importing.preview(opened, club_id or "", source)
            else:
                club_id = club_id or first_club(opened, now_ms)
                report = importing.import_games(opened, club_id, source, progress)
    warnings = list(map(lang.explain, report.warnings))
    for warning in warnings:
        click.echo(_("Warning: {message}", message=warning), err=True)
    counts = report.counts()
    if as_json:
        print_json({"club": club_id, **counts, "dry_run": dry_run, "warnings": warnings})
        return
    added, updated, known = counts.values()
    if not added:
        click.echo(_("No new game."))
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
    if club is None and not dry_run:
        click.echo(_("The club is new. “yam stats” shows it, and “yam club” gives a link for the browser."))
