"""`yam site`"""

from pathlib import Path

import click

from yam.cli.options import subcommand
from yam.cli.progress import learn_rules
from yam.i18n import N_, Language
from yam.i18n.language import check_house_name
from yam.rules import BUILT_IN_RULES, MalformedError, RuleSet, load_rules
from yam.rules.text import fold
from yam.web.assets import Assets
from yam.web.site import write_site


@subcommand("site", N_("Write the app as static files, to play with no server."))
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, file_okay=False))
@click.option(
    "--rules", "files", multiple=True, metavar="FILE", help=N_("House rules to offer; repeat it for each.")
)
def command(folder: Path, files: tuple[str, ...], lang: Language) -> None:
    house: dict[str, RuleSet] = {}
    for rules in map(load_rules, files):
        if fold(rules.name) in BUILT_IN_RULES and rules == load_rules(rules.name):
            continue
        check_house_name(rules.name)
        if house.get(fold(rules.name), rules) != rules:
            raise MalformedError("duplicate_value", key="--rules", value=rules.name)
        house[fold(rules.name)] = rules
    for rules in house.values():
        learn_rules(rules, lang)
    write_site(folder, Assets(list(house.values())), lang)
    click.echo(lang.gettext("The app is in {path}. Put that folder on any HTTPS host.", path=folder))
