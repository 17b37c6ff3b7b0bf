"""`yam train`"""

from pathlib import Path

import click

from yam.cli.options import print_json, rules_option, subcommand
from yam.cli.progress import progress_bar, tell_of_compiling
from yam.i18n import N_, Language
from yam.rules import RuleSet


@subcommand("train", N_("Train a strong bot for these rules. Advice and reviews use it too."))
@rules_option
@click.option(
    "--games", type=int, metavar="N", help=N_("Games to learn from. By default, a few minutes' worth.")
)
@click.option("--seed", type=int, default=0, show_default=True, metavar="S", help=N_("Decides every draw."))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=N_("Write the network there, and leave the bots as they are."),
)
def command(
    rules: RuleSet, games: int | None, seed: int, output: Path | None, lang: Language, as_json: bool
) -> None:
    from yam.solver import train

    _ = lang.gettext
    tell_of_compiling(lang)
    with progress_bar(_("Training")) as progress:
        training = train(rules, games, seed, output=output, progress=progress)
    strength, previous, path = training.strength, training.previous, training.path
    if as_json:
        print_json(training.to_dict())
        return
    for sentence, result in (
        (N_("The new network averages {mean} ± {error} points, without luck."), strength),
        (N_("The bot until now averages {mean} ± {error}."), previous),
    ):
        mean, error = lang.number(result.adjusted_mean, 2), lang.number(result.adjusted_stderr, 2)
        click.echo(_(sentence, mean=mean, error=error))
    if path is None:
        click.echo(_("The network is no better, so that bot stays."))
    elif output:
        click.echo(_("The network is in {path}.", path=path))
    else:
        click.echo(_("Bots, advice and reviews now use the network, which is in {path}.", path=path))
