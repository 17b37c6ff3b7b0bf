"""`yam match`"""

import click

from yam.cli.options import console, print_json, rules_option, subcommand, threads_option
from yam.cli.progress import progress_bar, tell_of_compiling
from yam.cli.simulate import games_option, look_for_bots_here, seed_option
from yam.i18n import N_, Language
from yam.rules import RuleSet


@subcommand(
    "match",
    N_(
        "Let bots play each other, and count their wins. A bot is novice, regular, expert, queen, "
        "steady (the best mean, blind to rivals) or your own module:function."
    ),
)
@click.argument("bots", nargs=-1, metavar="BOT BOT…")
@rules_option
@games_option(default=1000)
@seed_option
@threads_option
def command(
    bots: tuple[str, ...],
    rules: RuleSet,
    games: int,
    seed: int,
    threads: int | None,
    lang: Language,
    as_json: bool,
) -> None:
    from rich.table import Column, Table

    from yam.solver import match

    _ = lang.gettext
    look_for_bots_here(bots)
    tell_of_compiling(lang)
    with progress_bar(_("Simulating")) as progress:
        result = match(rules, bots, games, seed, threads=threads, progress=progress)
    if as_json:
        print_json(result.to_dict())
        return
    click.echo(lang.ngettext("{rules}: {n} game.", "{rules}: {n} games.", games, rules=lang.rules(rules)))
    titles = _("Games won (%)"), _("Without luck (%)"), _("Mean")
    table = Table(_("Bot"), *(Column(title, justify="right") for title in titles), box=None, pad_edge=False)
    figures = result.shares, result.adjusted_shares, result.adjusted_stderr, result.means
    for bot, *shares, mean in zip(bots, *figures, strict=True):
        won, adjusted, error = (lang.number(100 * share, 2) for share in shares)
        table.add_row(bot, won, f"{adjusted} ± {error}", lang.number(mean, 1))
    console().print(table)
