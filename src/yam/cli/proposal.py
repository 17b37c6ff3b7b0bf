"""What `yam score` and `yam import` say of a spreadsheet."""

import codecs
import shlex
from collections.abc import Sequence
from itertools import groupby

import click

from yam.i18n import N_, Language
from yam.i18n.roles import REASONS
from yam.paper.reading.choices import Note
from yam.paper.reading.proposal import Proposal, Role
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


def refuse_all(groups: Sequence[Sequence[Note]], lang: Language, code: str, *, with_flags: bool) -> None:
    """Name every fault and question, kind by kind, then refuse. A lone fault is the refusal itself."""
    faults = sum(len(group) for group in groups if group[0].level == "fault")
    questions = sum(group[0].level == "question" for group in groups)
    if faults == 1 and not with_flags:
        raise groups[0][0].error
    for group in groups:
        lines = "\n".join(lang.explain(note.error) for note in group)
        click.echo(lines + f"  [{_flags(group)}]" * with_flags + "\n", err=True)
    if groups:
        raise MalformedError(code, faults=faults, questions=questions)


def _flags(group: Sequence[Note]) -> str:
    """One answers all the notes of the group."""
    first, answers = group[0], dict.fromkeys(answer for note in group for answer in note.answers)
    flags = [f"--set {shlex.quote(first.topic + '=' + '|'.join(answers))}"]
    for kind in ("rules", "encoding"):
        if names := [answer.partition(":")[2] for answer in answers if answer.startswith(f"{kind}:")]:
            flags.append(f"--{kind} {shlex.quote(names[0])}")
    if first.level == "fault" and "cell" in (details := first.error.details):
        flags.append("--correct " + shlex.quote(f"{details['tab']}!{details['cell']}=…"))
    return ", ".join(flags)


def explain(proposal: Proposal, lang: Language) -> None:
    """Each table, column and line with its role, then the games."""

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
        facts = filter(None, [game.start.place, game.date, game.title, game.scores])
        click.echo("  ".join(map(str, facts)), err=True)
