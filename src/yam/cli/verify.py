"""`yam verify`"""

import click

from yam.cli.options import load_record, print_json, subcommand
from yam.i18n import N_, Language


@subcommand("verify", N_("Check every move and every die of a game record."))
@click.argument("source", metavar="RECORD|LINK")
def command(source: str, lang: Language, as_json: bool) -> None:
    _ = lang.gettext
    record = load_record(source)
    throws, commitment = record.verify(), record.table.commitment
    seed = record.table.seed
    if as_json:
        checked = {"events": len(record.entries), "throws": throws, "commitment": commitment}
        print_json(checked | ({"seed": seed} if seed else {}))
    elif seed:
        click.echo(_("Every move is legal, and every die is what the seed {seed} gives.", seed=seed))
        for seat in record.table.seats:
            click.echo(f"{seat.name} {lang.number(seat.total)}")
    elif record.table.settings.dice == "real":
        click.echo(_("Every entry is legal. The game was played with real dice, which cannot be checked."))
    else:
        click.echo(_("Every move is legal, and every die is what the secret gives (throws: {n}).", n=throws))
        click.echo(_("Commitment: {commitment}", commitment=commitment))
