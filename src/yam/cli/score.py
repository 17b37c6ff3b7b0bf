"""`yam score`"""

import codecs
from pathlib import Path

import click

from yam.cli.options import print_json, subcommand
from yam.i18n import N_, Language
from yam.paper import MAX_FILE_BYTES, PaperGame, read_games
from yam.rules import MalformedError, load_rules, ranks
from yam.rules.text import read_bytes


def _known_encoding(_ctx: click.Context, _param: click.Parameter, name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name
    except LookupError:
        raise MalformedError("unknown_encoding", name=name) from None


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help=N_("A text file's encoding, such as cp1252 or mac_roman, if its accents come out wrong."),
)


@subcommand("score", N_("Add up and check the sheets typed into a spreadsheet."))
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--rules", metavar="NAME|FILE", help=N_("By default, the built-in rule set that fits each game.")
)
@encoding_option
def command(file: Path, rules: str | None, encoding: str | None, lang: Language, as_json: bool) -> None:
    content, chosen = read_bytes(file, MAX_FILE_BYTES), load_rules(rules) if rules else None
    reading = read_games(
        content, file.name, chosen, unfinished=True, max_bytes=MAX_FILE_BYTES, encoding=encoding
    )
    for warning in reading.warnings:
        click.echo(lang.gettext("Warning: {message}", message=lang.explain(warning)), err=True)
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
