"""`yam export`"""

import datetime
import sys
from itertools import count
from pathlib import Path

import click

from yam.atomic_write import write_atomically
from yam.cli.club import choose_club, club_option
from yam.cli.options import database_option, print_json, subcommand
from yam.cli.usage import UsageError
from yam.club.exporting import FORMATS, Format, export
from yam.i18n import N_, Language
from yam.rules import MalformedError
from yam.store import open_database

_STANDARD_OUTPUT = Path("-")


@subcommand(
    "export",
    N_("Write the club's games as a spreadsheet, or the whole club as a zip of records for `yam import`."),
)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(path_type=Path, dir_okay=False, readable=False, allow_dash=True),
    help=N_(
        "A .csv, .xlsx or .zip file. By default a new one here, or CSV on standard output if it is a pipe."
    ),
)
@click.option(
    "--format", "kind", type=click.Choice(FORMATS), help=N_("By default, as FILE ends, or else csv.")
)
@club_option
@database_option
def command(
    output: Path | None,
    kind: Format | None,
    wanted: str | None,
    database: str | None,
    lang: Language,
    as_json: bool,
) -> None:
    if output and output != _STANDARD_OUTPUT:
        # The ending also keeps a slip of the finger from overwriting a database.
        ending = next((one for one in FORMATS if output.suffix.lower() == f".{one}"), None)
        if ending is None or kind not in (None, ending):
            raise MalformedError(
                "bad_export_name", endings=[f".{one}" for one in ([kind] if kind else FORMATS)]
            )
        kind = ending
    elif output and as_json:
        raise UsageError("options_clash", choices=("--json", "--output -"))
    kind = kind or "csv"
    if output is None:
        output = _free_name(kind) if as_json or kind != "csv" or sys.stdout.isatty() else _STANDARD_OUTPUT
    # Whatever can still be read of a damaged file is worth saving.
    with open_database(database, check=False) as opened:
        club = choose_club(opened, wanted, lang)
        made = export(opened, club.id if club else "", kind, lang)
    for line in made.left_out:
        click.echo(line, err=True)
    if output == _STANDARD_OUTPUT:
        click.echo(made.content, nl=False)
        return
    try:
        write_atomically(output, made.content)  # A full disk must not cost the export that was there before.
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(output)) from error
    if as_json:
        print_json({"club": club and club.id, "file": str(output), "format": kind, "games": made.games})
    else:
        click.echo(
            lang.ngettext(
                "{n} game written to {path}.", "{n} games written to {path}.", made.games, path=output
            )
        )


def _free_name(kind: Format) -> Path:
    stem = f"yam-club-{datetime.date.today()}"
    paths = (Path(f"{stem}-{number}.{kind}" if number > 1 else f"{stem}.{kind}") for number in count(1))
    return next(path for path in paths if not path.exists())
