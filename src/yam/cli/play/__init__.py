"""`yam play`"""

import click

from yam.cli.options import bot_pace_option, database_option, rules_option, subcommand
from yam.i18n import N_, Language
from yam.rules import RuleSet
from yam.table import BOT_LEVELS, Settings
from yam.table.settings import BotLevel


@subcommand("play", N_("Play in the terminal. Type ? at the prompt for help."))
@click.argument("names", metavar="[NAME]...", nargs=-1)
@rules_option
@click.option(
    "--bot", "bots", type=click.Choice(BOT_LEVELS), multiple=True, help=N_("Seat a bot. May be repeated.")
)
@click.option(
    "--hints", is_flag=True, help=N_("Allow hints. A game that uses one does not count in the club.")
)
@click.option("--resume", is_flag=True, help=N_("Go on with the latest game that was interrupted."))
@bot_pace_option
@database_option
def command(
    names: tuple[str, ...],
    rules: RuleSet,
    bots: tuple[BotLevel, ...],
    hints: bool,
    resume: bool,
    bot_pace: float,
    database: str | None,
    lang: Language,
) -> None:
    from yam.cli.play.terminal import play
    from yam.live import NewGame
    from yam.store import open_database

    wanted = NewGame(rules, names or (lang.gettext("Me"),), Settings(hints=hints), bots, start=True)
    with open_database(database) as opened:
        play(opened, None if resume else wanted, lang, bot_pace)
