"""`yam serve`"""

import threading
import webbrowser

import click

from yam.cli.options import bot_pace_option, database_option, subcommand
from yam.i18n import N_, Language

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
@click.option("--no-browser", is_flag=True, help=N_("Do not open the game in a browser."))
@database_option
@bot_pace_option
def command(
    port: int,
    lan: bool,
    host: str | None,
    public_url: str | None,
    no_browser: bool,
    database: str | None,
    bot_pace: float,
    lang: Language,
) -> None:
    import segno

    from yam.server.app import make_app
    from yam.server.context import Addresses
    from yam.server.links import is_loopback, lan_address, origin_of
    from yam.server.running import listen, run
    from yam.store import open_database

    _ = lang.gettext
    public_url = public_url and origin_of(public_url)
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with listen(host, port) as listener, open_database(database) as opened:
        port, everywhere = listener.getsockname()[1], host in ("0.0.0.0", "::")
        lan_host = lan_address() if everywhere else None if is_loopback(host) else host
        addresses = Addresses(public_url, lan_host and _url(lan_host, port))
        local_url = _url("127.0.0.1" if host == "0.0.0.0" else "::1" if everywhere else host, port)

        def announce() -> None:
            click.echo(_("Yam is ready: {url}", url=local_url))
            if phones_url := addresses.public_url or addresses.lan_url:
                click.echo(_("For phones: {url}", url=phones_url))
                segno.make_qr(phones_url).terminal(compact=True, border=2)
            elif everywhere:
                click.echo(
                    _("This computer is on no network, so phones cannot join. Connect it to the Wi-Fi.")
                )
            else:
                click.echo(_("To let in the phones on your Wi-Fi, start Yam with --lan."))
            click.echo(_("Ctrl+C stops it. Games are saved at every move."))
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=(local_url,), daemon=True).start()

        run(make_app(opened, addresses, bot_pace), listener, announce)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
