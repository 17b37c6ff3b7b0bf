"""`yam verify`"""

from pathlib import Path

import click

from yam.cli.options import print_json, subcommand
from yam.i18n import N_, Language
from yam.table import Record


@subcommand("verify", N_("Check every move and every die of a game record."))
@click.argument("record_file", metavar="RECORD", type=click.Path(path_type=Path))
def command(record_file: Path, lang: Language, as_json: bool) -> None:
    _ = lang.gettext
    record = Record.load(record_file)
    throws, commitment = record.verify(), record.table.commitment
    if as_json:
        print_json({"events": len(record.entries), "throws": throws, "commitment": commitment})
    elif record.table.settings.dice == "real":
        click.echo(_("Every entry is legal. The game was played with real dice, which cannot be checked."))
    else:
        click.echo(_("Every move is legal, and every die is what the secret gives (throws: {n}).", n=throws))
        click.echo(_("Commitment: {commitment}", commitment=commitment))
