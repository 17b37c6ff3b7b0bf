"""`yam simulate`"""

import sys
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from yam.cli.options import print_json, rules_option, subcommand, threads_option
from yam.cli.progress import progress_bar, tell_of_compiling
from yam.i18n import N_, Language
from yam.rules import RuleSet
from yam.table import BOT_LEVELS

games_option = partial(click.option, "--games", type=int, show_default=True, metavar="N")
seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, metavar="S", help=N_("Decides the dice.")
)


def look_for_bots_here(bots: Iterable[str]) -> None:
    """`python -m yam` finds a module in the current folder, and so should `yam`."""
    if any(":" in bot for bot in bots):
        sys.path.insert(0, str(Path.cwd()))


@subcommand("simulate", N_("Measure a bot's mean score over many games."))
@rules_option
@games_option(default=10_000)
@seed_option
@click.option(
    "--bot",
    default="queen",
    show_default=True,
    metavar="BOT",
    help=N_("novice, regular, expert, queen, or your own module:function."),
)
@threads_option
@click.option(
    "--records",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help=N_("Play with checkable dice, and write each game's record there."),
)
def command(
    rules: RuleSet,
    games: int,
    seed: int,
    bot: str,
    threads: int | None,
    records: Path | None,
    lang: Language,
    as_json: bool,
) -> None:
    from yam.solver import simulate

    _, number = lang.gettext, lang.number
    look_for_bots_here([bot])
    tell_of_compiling(lang)
    with progress_bar(_("Simulating")) as progress:
        result = simulate(rules, games, seed, bot=bot, threads=threads, records=records, progress=progress)
    if as_json:
        print_json(result.to_dict())
        return
    click.echo(
        lang.ngettext(
            "{bot}, {rules}: {n} game in {seconds} s.",
            "{bot}, {rules}: {n} games in {seconds} s.",
            games,
            bot=lang.bot(bot) if bot in BOT_LEVELS else bot,
            rules=lang.rules(rules),
            seconds=number(result.seconds, 1),
        )
    )
    raw = {"mean": number(result.mean, 2), "error": number(result.stderr, 2), "sd": number(result.sd, 1)}
    click.echo(_("Mean: {mean} ± {error} (standard deviation {sd}).", **raw))
    adjusted = {"mean": number(result.adjusted_mean, 2), "error": number(result.adjusted_stderr, 2)}
    click.echo(_("Mean without luck: {mean} ± {error}.", **adjusted))
