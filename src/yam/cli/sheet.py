"""`yam sheet`"""

from pathlib import Path

import click
from click.core import ParameterSource

from yam.cli.options import rules_option, subcommand
from yam.i18n import N_, Language
from yam.paper import MAX_PAGES, PAPERS, blank_pdf, game_pdf
from yam.paper.printing.fitting import Paper
from yam.rules import MalformedError, RuleSet
from yam.table import Record


@subcommand("sheet", N_("Make the score sheet to print and photocopy, as a PDF."))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    default="yam.pdf",
    show_default=True,
    metavar="FILE.pdf",
)
@rules_option
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", show_default=True)
@click.option(
    "--grids", type=int, metavar="N", help=N_("Grids a page. By default, as many as fit comfortably.")
)
@click.option(
    "--name", "names", multiple=True, metavar="NAME", help=N_("A player's name; repeat it for each.")
)
@click.option("--pages", type=click.IntRange(1, MAX_PAGES), default=1, show_default=True, metavar="N")
@click.option("--summary", is_flag=True, help=N_("Print the rules in short under the grids."))
@click.option(
    "--record", type=click.Path(path_type=Path), metavar="FILE", help=N_("Print this game, filled in.")
)
@click.pass_context
def command(
    ctx: click.Context,
    output: Path,
    rules: RuleSet,
    lang: Language,
    paper: Paper,
    grids: int | None,
    names: tuple[str, ...],
    pages: int,
    summary: bool,
    record: Path | None,
) -> None:
    if record is None:
        pdf = blank_pdf(rules, lang, paper=paper, grids=grids, names=names, pages=pages, summary=summary)
    else:
        for option in ("rules", "grids", "names", "pages"):
            if ctx.get_parameter_source(option) is not ParameterSource.DEFAULT:
                raise MalformedError(
                    "not_with_record", option="--name" if option == "names" else f"--{option}"
                )
        from yam.club.exporting import on_paper

        pdf = game_pdf(on_paper(Record.load(record)), lang, paper=paper, summary=summary)
    output.write_bytes(pdf)
    click.echo(lang.gettext("The sheet is in {path}.", path=click.format_filename(output)))
