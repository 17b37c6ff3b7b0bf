"""What `yam score` and `yam import` say of a spreadsheet."""

import codecs
import shlex
from collections.abc import Sequence
from itertools import groupby

import click

from yam.i18n import N_, Language
from yam.i18n.roles import REASONS
from yam.paper.reading.proposal import Note, Proposal, Role
from yam.rules import MalformedError, YamError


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


def print_warnings(warnings: Sequence[YamError], lang: Language) -> None:
    for warning in warnings:
        click.echo(lang.gettext("Warning: {message}", message=lang.explain(warning)), err=True)


def refuse_all(groups: Sequence[Sequence[Note]], lang: Language, code: str) -> None:
    """Name every fault and question, kind by kind, then refuse. A lone fault is the refusal itself."""
    notes = [note for group in groups for note in group]
    if [note.level for note in notes] == ["fault"]:
        raise notes[0].error
    for group in groups:
        for note in group:
            flag = shlex.quote(f"{note.place}={'|'.join(note.answers)}")
            click.echo(lang.explain(note.error) + f"  [--set {flag}]" * (note.level == "question"), err=True)
        click.echo(err=True)
    if notes:
        faults = sum(note.level == "fault" for note in notes)
        raise MalformedError(code, faults=faults, questions=len(notes) - faults)


def explain(proposal: Proposal, lang: Language) -> None:
    """Each table, column and line with its role, then the games and the cells that were left out."""

    def say(place: str, role: Role, indent: str = "  ") -> None:
        click.echo(f"{indent}{place}  {role.name}  {lang.gettext(REASONS[role.reason])}", err=True)

    for block in proposal.blocks:
        say(block.place(), block.role, "")
        for at, role in block.columns.items():
            say(block.place(column=at), role)
        for role, alike in groupby(block.lines, block.lines.__getitem__):
            first, *others = alike
            say(" … ".join(map(block.place, [first, *others[-1:]])), role)
    for game in proposal.good_games:
        scores = ", ".join(f"{player.name} {player.total}" for player in game.players)
        click.echo(
            "  ".join(map(str, filter(None, [game.start.place, game.date, game.title, scores]))), err=True
        )
    for note in proposal.notes:
        if note.cells:
            cells = " ".join(cell.address for cell in note.cells)
            click.echo(
                lang.gettext("Left out of {tab}: {cells}", tab=note.cells[0].tab, cells=cells), err=True
            )
