"""`yam backup`"""

from datetime import datetime

import click

from yam.cli.options import database_option, print_json, subcommand
from yam.i18n import N_, Language
from yam.store import open_database
from yam.store.copying import copy_database
from yam.store.database import database_url


@subcommand(
    "backup",
    N_(
        "Copy the database, safely even while the server runs. DESTINATION is a new file (by default, a "
        "dated one in this folder) or an empty postgresql:// database."
    ),
)
@click.argument("destination", required=False)
@database_option
def command(destination: str | None, database: str | None, lang: Language, as_json: bool) -> None:
    destination = destination or f"yam-{datetime.now():%Y-%m-%d-%H%M%S}.db"
    with open_database(database, create=False) as source:
        games = copy_database(source, destination)
    shown = database_url(destination).render_as_string() if "://" in destination else destination
    if as_json:
        print_json({"destination": shown, "games": games})
    else:
        line = lang.ngettext("{n} game copied to {place}", "{n} games copied to {place}", games, place=shown)
        click.echo(line)
