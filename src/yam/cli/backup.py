"""`yam backup`"""

import signal
from datetime import datetime

import click

from yam.cli.options import database_option, print_json, subcommand
from yam.i18n import N_, Language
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
    # Ended this way, it clears away its unfinished copy.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        games, networks = copy_database(database, destination)
    finally:
        signal.signal(signal.SIGTERM, previous)
    shown = database_url(destination).render_as_string() if "://" in destination else destination
    if as_json:
        print_json({"destination": shown, "games": games, "networks": networks})
        return
    click.echo(lang.ngettext("{n} game copied to {place}", "{n} games copied to {place}", games, place=shown))
    if networks:
        click.echo(lang.ngettext("It holds {n} trained network.", "It holds {n} trained networks.", networks))
