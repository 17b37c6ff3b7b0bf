"""The sheet to photocopy, and a finished game on the same sheet."""

from collections.abc import Sequence

from yam.i18n import LANGUAGES, Language, language
from yam.paper.games import PaperGame
from yam.paper.printing.fitting import COMFORTABLE, PAPERS, SMALLEST, Paper
from yam.paper.printing.grid import Entrant
from yam.paper.printing.pages import Printer
from yam.rules import RuleSet, ranks
from yam.rules.fields import Fields
from yam.rules.text import tidy
from yam.table.checks import player_name

MAX_PAGES = 50
MAX_NAMES = 24


def blank_pdf(
    rules: RuleSet,
    lang: Language,
    *,
    paper: Paper = "a4",
    grids: int | None = None,
    names: Sequence[str] = (),
    pages: int = 1,
    summary: bool = False,
) -> bytes:
    """Pages of `grids` grids, by default as many as fit comfortably, with the rules in short if asked.

    The names come again for as many games as a page holds. If a page cannot hold them all, they run on
    to the next ones, and there are at least enough pages for everyone.
    """
    printer = _printer(rules, lang, paper, summary, len(names))
    options = Fields({"grids": grids, "pages": pages, "names": list(names)})
    options.integer("pages", 1, MAX_PAGES)
    if grids is None:
        grids = printer.grids_that_fit(COMFORTABLE)
    else:
        options.integer("grids", 1, _printer(rules, lang, paper, summary).grids_that_fit(SMALLEST))
    named = [Entrant(player_name(name)) for _key, name in options.items("names", 0, MAX_NAMES)]
    places = named * max(1, grids // len(named)) if named else [Entrant()]
    places += [Entrant()] * (-len(places) % grids)
    one_game = [places[at : at + grids] for at in range(0, len(places), grids)]
    return printer.print((one_game * pages)[: max(pages, len(one_game))], grids)


def game_pdf(game: PaperGame, lang: Language, *, paper: Paper = "a4", summary: bool = False) -> bytes:
    """A game filled in. Only finished sheets are ranked."""
    printer = _printer(game.rules, lang, paper, summary, len(game.players))
    grids = max(1, min(len(game.players), printer.grids_that_fit(COMFORTABLE)))
    # An empty sheet with a total is a game of which only the totals were kept.
    done = [player.sheet.finished or (not player.sheet and player.total != 0) for player in game.players]
    standing = iter(ranks([player.total for player, ended in zip(game.players, done, strict=True) if ended]))
    places = [
        Entrant(player.name, player, next(standing) if ended and sum(done) > 1 else None)
        for player, ended in zip(game.players, done, strict=True)
    ]
    pages = [places[at : at + grids] for at in range(0, len(places), grids)] or [[Entrant()]]
    titles = [lang.gettext("With hints") if game.hinted else "", tidy(game.title[:200])]
    return printer.print(pages, grids, " · ".join(filter(None, titles)), game.date)


def most_grids(rules: RuleSet, paper: Paper = "a4", summary: bool = False) -> int:
    """How many grids a page takes, in any language, before the boxes are too small for a pen."""
    return min(_printer(rules, language(code), paper, summary).grids_that_fit(SMALLEST) for code in LANGUAGES)


def _printer(rules: RuleSet, lang: Language, paper: Paper, summary: bool, players: int = 1) -> Printer:
    return Printer(
        rules, lang, Fields({"paper": paper}).choice("paper", PAPERS), summary=summary, players=players
    )
