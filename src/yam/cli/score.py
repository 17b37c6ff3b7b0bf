"""`yam score`"""

from pathlib import Path

import click

from yam.cli.options import print_json, subcommand
from yam.cli.proposal import encoding_option, print_warnings, refuse_all
from yam.i18n import N_, Language
from yam.paper import MAX_FILE_BYTES, PaperGame
from yam.paper.reading.context import Context
from yam.paper.reading.proposal import Proposal
from yam.paper.reading.reader import propose, reading_of
from yam.paper.reading.tabs import Budget
from yam.rules import MalformedError, RuleSet, YamError, load_rules, ranks
from yam.rules.text import read_bytes


@subcommand("score", N_("Add up and check the sheets typed into a spreadsheet."))
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--rules", metavar="NAME|FILE", help=N_("By default, the built-in rule set that fits each game.")
)
@encoding_option
def command(file: Path, rules: str | None, encoding: str | None, lang: Language, as_json: bool) -> None:
    content, chosen = read_bytes(file, MAX_FILE_BYTES), load_rules(rules) if rules else None

    def read_under(given: RuleSet | None) -> Proposal:
        return propose(content, file.name, Context(given, (), "either", Budget(MAX_FILE_BYTES)), encoding)

    proposal = read_under(chosen)
    try:
        refuse_all(faults := proposal.grouped("fault"), lang, "faults_found", with_flags=False)
    except YamError as cause:
        if not any("rules" in group[0].error.details for group in faults):
            raise
        games = read_under(None).games if chosen else proposal.games
        if len({game.rules for game in games}) == 1 and not any(game.faulty for game in games):
            raise MalformedError("other_rules_fit", cause=cause, name=games[0].rules.name) from None
        raise cause if chosen else MalformedError("no_rules_fit", cause=cause) from None
    reading = reading_of(proposal, file.name)
    print_warnings(reading.warnings, lang)
    if as_json:
        print_json({"games": [_to_dict(game) for game in reading.games]})
    else:
        click.echo("\n\n".join(_to_text(game, lang) for game in reading.games))


def _to_dict(game: PaperGame) -> dict[str, object]:
    return {
        "title": game.title,
        "date": game.date.isoformat() if game.date else None,
        "rules": game.rules.name,
        "players": [{"name": player.name, "total": player.total} for player in game.players],
    }


def _to_text(game: PaperGame, lang: Language) -> str:
    title = lang.rules(game.rules)
    rules = title if title == game.rules.name else f"{title} ({game.rules.name})"
    lines = [" · ".join(str(part) for part in (game.title, game.date, rules) if part)]
    standing = ranks([player.total for player in game.players])
    for rank, player in sorted(zip(standing, game.players, strict=True), key=lambda pair: pair[0]):
        name = player.name or lang.gettext("(no name)")
        lines.append(f"{rank:3}. {player.total:5}  {name}")
    return "\n".join(lines)
