"""Options and output that commands share."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from yam.cli.usage import TranslatedCommand, chosen_language
from yam.i18n import LANGUAGES, N_, Language
from yam.rules import RuleSet, load_rules

if TYPE_CHECKING:
    from rich.console import Console

    from yam.table import Record


def _to_rules(_ctx: click.Context, _param: click.Parameter, source: str) -> RuleSet:
    return load_rules(source)


def _to_language(_ctx: click.Context, _param: click.Parameter, code: str | None) -> Language:
    return chosen_language(code)


rules_option = click.option(
    "--rules",
    default="reines",
    show_default=True,
    metavar="NAME|FILE",
    callback=_to_rules,
    help=N_(
        "A TOML file, or one of: reines, complexe, simple, sommes, classique, yatzy, cinq, yamb, americain."
    ),
)
lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES),
    callback=_to_language,
    help=N_("By default, the system's language."),
)
json_option = click.option("--json", "as_json", is_flag=True, help=N_("Print JSON alone."))
threads_option = click.option("--threads", type=int, metavar="N", help=N_("By default, one for each core."))
database_option = click.option(
    "--database",
    metavar="URL",
    envvar="YAM_DATABASE",
    help=N_("sqlite:///FILE or postgresql://…, in place of the file in Yam's data folder."),
)
bot_pace_option = click.option(
    "--bot-pace",
    type=click.FloatRange(0, 10),
    default=0.7,
    show_default=True,
    metavar="SECONDS",
    help=N_("How long a bot takes over each move."),
)


def subcommand(name: str, summary: str) -> Callable[[Callable[..., None]], click.Command]:
    """Declare a command. Each has `--lang`, and one whose function takes `as_json` has `--json`."""

    def declare(function: Callable[..., None]) -> click.Command:
        command = lang_option(click.command(name, cls=TranslatedCommand, help=summary)(function))
        return json_option(command) if "as_json" in function.__annotations__ else command

    return declare


def load_record(source: str) -> "Record":
    """The game of a file, or of a challenge's link."""
    from yam.table import Record, replay_link
    from yam.table.links import PAGE

    return replay_link(source) if f"{PAGE}#" in source else Record.load(source)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def console(*, stderr: bool = False) -> "Console":
    """A console that prints strings as they are, so that a player's name is never read as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)
