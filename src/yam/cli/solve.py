"""`yam solve`"""

import click

from yam.cli.options import print_json, rules_option, subcommand, threads_option
from yam.cli.progress import progress_bar, tell_of_compiling
from yam.i18n import N_, Language
from yam.rules import RuleSet


@subcommand("solve", N_("Compute the exact mean score of the best play, if the rules' states fit in memory."))
@rules_option
@threads_option
@click.option("--no-cache", is_flag=True, help=N_("Neither read nor save the solved table."))
def command(rules: RuleSet, threads: int | None, no_cache: bool, lang: Language, as_json: bool) -> None:
    from yam.solver import solve

    _ = lang.gettext
    tell_of_compiling(lang)
    with progress_bar(_("Solving")) as progress:
        solution = solve(rules, threads=threads, cache=not no_cache, progress=progress)
    if as_json:
        print_json(solution.to_dict())
        return
    mean = lang.number(solution.expected, 3)
    click.echo(_("{rules}: the best play averages {mean} points.", rules=lang.rules(rules), mean=mean))
    figures = {"states": solution.states, "seconds": lang.number(solution.seconds, 2)}
    if solution.cached:
        click.echo(_("{states} states read from the cache in {seconds} s.", **figures))
    else:
        figures["compiling"] = lang.number(solution.compile_seconds, 2)
        click.echo(_("{states} states solved in {seconds} s, after {compiling} s of compilation.", **figures))
