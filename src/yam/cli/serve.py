"""`yam serve`"""

import threading
import webbrowser
from contextlib import closing
from typing import TYPE_CHECKING

import click

from yam.cli.options import bot_pace_option, database_option, subcommand
from yam.i18n import N_, Language
from yam.rules import YamError

if TYPE_CHECKING:
    from yam.server.door import Door
    from yam.store import Database

DEFAULT_PORT = 8765


@subcommand("serve", N_("Serve the game to browsers."))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    show_default=True,
    help=N_("0 takes a free one."),
)
@click.option("--lan", is_flag=True, help=N_("Let in the phones on this network."))
@click.option(
    "--host", metavar="ADDRESS", help=N_("Listen on this address alone, for a proxy on another machine.")
)
@click.option("--public-url", metavar="URL", help=N_("The address for links and QR codes, behind a proxy."))
@click.option(
    "--private/--no-private",
    default=None,
    envvar="YAM_PRIVATE",
    help=N_("Let only your clubs' members start games. It is the default with --public-url."),
)
@click.option("--no-browser", is_flag=True, help=N_("Do not open the game in a browser."))
@database_option
@bot_pace_option
def command(
    port: int,
    lan: bool,
    host: str | None,
    public_url: str | None,
    private: bool | None,
    no_browser: bool,
    database: str | None,
    bot_pace: float,
    lang: Language,
) -> None:
    from yam.server.app import make_app
    from yam.server.door import Door, left_open_at, url_of
    from yam.server.links import origin_of
    from yam.server.listener import EVERYWHERE, LOOPBACK, Listener
    from yam.server.running import is_running, run
    from yam.store import open_database

    public_url = public_url and origin_of(public_url)
    is_private = bool(public_url) if private is None else private
    fixed = bool(host or public_url)
    if port and not fixed and is_running(port):
        if no_browser or database:
            raise YamError("port_taken", port=port, other=port + 1)
        click.echo(lang.gettext("Yam is already running: {url}", url=url_of(LOOPBACK, port)))
        webbrowser.open(url_of(LOOPBACK, port))
        return

    chosen = None if fixed else left_open_at(port)
    host = host or (EVERYWHERE if lan or chosen else LOOPBACK)
    with closing(Listener(host, port)) as listener, open_database(database) as opened, opened.served():
        door = Door(listener, public_url, fixed=fixed, chosen=chosen)
        local_url = url_of({EVERYWHERE: LOOPBACK, "::": "::1"}.get(host, host), listener.port)

        def on_ready() -> None:
            _announce(local_url, door, lang)
            if is_private:
                click.echo(_way_in(opened, door.public_url or local_url, lang))
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=(local_url,), daemon=True).start()

        run(make_app(opened, door, bot_pace, private=is_private), listener, on_ready)


def _way_in(database: "Database", url: str, lang: Language) -> str:
    """A secret is put in the log only until somebody has used the server."""
    from yam.club.members import links
    from yam.live.times import wall_ms
    from yam.store import clubs

    if not clubs.is_unused(database):
        return lang.gettext("This server is private. For a link to one of its clubs, run “yam club”.")
    link = url + links.JOINING_PATH + links.keeper_link(database, clubs.first_club(database, wall_ms()))
    return lang.gettext(
        "This server is private. To found your club, open this link, which works once: {link}", link=link
    )


def _announce(local_url: str, door: "Door", lang: Language) -> None:
    import segno

    from yam.solver.installed import has_numba

    _ = lang.gettext
    click.echo(_("Yam is ready: {url}", url=local_url))
    if phones_url := door.public_url or door.lan_url:
        click.echo(_("For phones: {url}", url=phones_url))
        segno.make_qr(phones_url).terminal(compact=True, border=2)
    elif door.is_open:
        click.echo(_("This computer is not connected to any Wi-Fi, so phones cannot join yet."))
    elif not door.fixed:
        click.echo(_("To let in the phones on your Wi-Fi, choose “Invite other phones” (or use --lan)."))
    if not has_numba():
        click.echo(lang.explain(YamError("numba_missing")))
    click.echo(_("Leave this window open while you play. Ctrl+C stops Yam. Games are saved at every move."))
