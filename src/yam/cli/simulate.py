"""`yam simulate`"""

from pathlib import Path

import click

from yam.cli.options import print_json, rules_option, subcommand
from yam.cli.progress import progress_bar
from yam.i18n import N_, Language
from yam.rules import RuleSet
from yam.table import BOT_LEVELS


@subcommand("simulate", N_("Measure a bot's mean score over many games."))
@rules_option
@click.option("--games", type=int, default=10_000, show_default=True, metavar="N")
@click.option("--seed", type=int, default=0, show_default=True, metavar="S", help=N_("Decides the dice."))
@click.option("--bot", type=click.Choice(BOT_LEVELS), default="queen", show_default=True)
@click.option("--threads", type=int, metavar="N", help=N_("By default, one for each core."))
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
            bot=lang.bot(bot),
            rules=lang.rules(rules),
            seconds=number(result.seconds, 1),
        )
    )
    raw = {"mean": number(result.mean, 2), "error": number(result.stderr, 2), "sd": number(result.sd, 1)}
    click.echo(_("Mean: {mean} ± {error} (standard deviation {sd}).", **raw))
    adjusted = {"mean": number(result.adjusted_mean, 2), "error": number(result.adjusted_stderr, 2)}
    click.echo(_("Mean without luck: {mean} ± {error}.", **adjusted))
