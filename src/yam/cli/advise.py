"""`yam advise`"""

import io
import json
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from yam.cli.options import console, print_json, rules_option, subcommand
from yam.cli.progress import learn_rules, tell_of_compiling
from yam.i18n import N_, Language
from yam.i18n.advice_text import METHOD_NOTES, advice_lines
from yam.rules import (
    MalformedError,
    RuleSet,
    Sheet,
    Solitaire,
    YamError,
    load_rules,
    parse_dice,
    rules_from_dict,
)
from yam.rules.fields import Fields, parse_json
from yam.rules.text import is_json, read_bytes

if TYPE_CHECKING:
    from yam.solver import Advice

MAX_SHEET_BYTES = 5 * 1024 * 1024
MAX_LINE = 128 * 1024
MAX_PATH = 255


@subcommand("advise", N_("Show the best holds and boxes for some dice, and what the others would cost."))
@click.argument("faces", nargs=-1, metavar="[DICE]")
@rules_option
@click.option("--dice", metavar="FACES", help=N_("The five dice, such as 12254."))
@click.option(
    "--throw", type=int, metavar="N", default=1, show_default=True, help=N_("How many throws were made.")
)
@click.option(
    "--sec", is_flag=True, help=N_("The last throw moved all five dice, which some rules count as sec.")
)
@click.option("--announced", metavar="BOX", help=N_("The box that was announced, such as annonce.full."))
@click.option(
    "--sheet",
    "sheet_file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=N_('The boxes already written: JSON such as {{"libre.1": 3}}, or CSV, TSV or XLSX.'),
)
@click.option("--player", metavar="NAME", help=N_("Whose sheet to take, if the file holds several."))
@click.option("--target", type=int, metavar="N", help=N_("Play for the best chance of this total or more."))
@click.option(
    "--rival",
    "rival_files",
    multiple=True,
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=N_("Play to beat this sheet. May be repeated."),
)
@click.option("--batch", is_flag=True, help=N_("Read one JSON position a line, and print one advice a line."))
def command(
    faces: tuple[str, ...],
    rules: RuleSet,
    dice: str | None,
    throw: int,
    sec: bool,
    announced: str | None,
    sheet_file: Path | None,
    player: str | None,
    target: int | None,
    rival_files: tuple[Path, ...],
    batch: bool,
    lang: Language,
    as_json: bool,
) -> None:
    from yam import solver

    if faces and dice is not None:
        raise MalformedError("options_clash", choices=("DICE", "--dice"))
    dice = " ".join(faces) if faces else dice
    tell_of_compiling(lang)
    if batch:
        if dice or sheet_file or rival_files or target is not None:
            raise MalformedError("batch_stands_alone")
        sys.exit(0 if _advise_lines(rules, lang) else 1)
    if dice is None:
        raise MalformedError("dice_needed")
    sheet = _read_sheet(sheet_file, rules, player, lang) if sheet_file else Sheet(rules)
    position = Solitaire.at(sheet, parse_dice(dice), throw, all_five=sec, announced=announced)
    rivals = [_read_sheet(path, rules, None, lang) for path in rival_files]
    advice = solver.advise(position, patient=True, target=target, rivals=rivals)
    if as_json:  # A program reads `approximate`, and may not want to wait.
        print_json(advice.to_dict())
        return
    if advice.approximate:
        learn_rules(rules, lang)
        advice = solver.advise(position, patient=True, target=target, rivals=rivals)
    _show(advice, rules, lang)


def _show(advice: "Advice", rules: RuleSet, lang: Language) -> None:
    from rich.table import Column, Table

    _ = lang.gettext
    (first, *titles, why), *lines = advice_lines(advice, rules, lang)
    figures = (Column(title, justify="right") for title in titles)
    table = Table(Column(first, no_wrap=True), *figures, why, box=None, pad_edge=False)
    for line in lines:
        table.add_row(*line, style="bold" if line is lines[0] else None)
    console().print(table)
    if (hidden := len(advice.options) - len(lines)) > 0:
        click.echo(lang.ngettext("--json lists {n} more option.", "--json lists {n} more options.", hidden))
    click.echo(_(METHOD_NOTES[advice.method]))


def _read_sheet(path: Path, rules: RuleSet, player: str | None, lang: Language) -> Sheet:
    content = read_bytes(path, MAX_SHEET_BYTES)
    if is_json(content, path.name):
        return _sheet_from(parse_json(content), rules)
    from yam.paper import read_sheet

    sheet, warnings = read_sheet(content, path.name, rules, player)
    for warning in warnings:
        click.echo(f"yam: {lang.explain(warning)}", err=True)
    return sheet


def _sheet_from(data: object, rules: RuleSet) -> Sheet:
    if not isinstance(data, dict):
        raise MalformedError("not_a_table", key="sheet")
    return Sheet(rules, {box: _points(value) for box, value in data.items() if value is not None})


def _points(value: Any) -> Any:
    """`3.0` and `"3"`, as other programs write them, are 3. The sheet refuses anything else."""
    whole = re.fullmatch(r"([0-9]{1,4})(\.0+)?", str(value))
    return int(whole[1]) if whole else value


def _advise_lines(default_rules: RuleSet, lang: Language) -> bool:
    """Answer each position, a bad one with its error, so that the lines stay paired. Were all good?"""
    all_good = True
    for number, line in enumerate(_input_lines(), 1):
        try:
            if len(line) > MAX_LINE:
                raise MalformedError("position_too_long", limit_kb=MAX_LINE // 1024)
            if line.strip():
                print_json(_advice_on(line, default_rules).to_dict())
        except YamError as error:
            all_good = False
            message = lang.explain(MalformedError("bad_position", line=number, cause=error))
            print_json({"error": {"code": error.code, "message": message, "line": number}})
            click.echo(f"yam: {message}", err=True)
    return all_good


def _input_lines() -> Iterator[str]:
    """Each line as soon as it arrives. Only the start of one that is too long is held."""
    text = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="replace")
    while line := text.readline(MAX_LINE + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE)
        yield line


def _advice_on(line: str, default_rules: RuleSet) -> "Advice":
    from yam import solver

    fields = Fields(parse_json(line.rstrip()))
    position = _position_from(fields, default_rules)
    rivals = _rivals_from(fields.value("rivals", []), position.rules)
    target = fields.value("target") if "target" in fields else None
    return solver.advise(position, patient=True, target=target, rivals=rivals)


def _rivals_from(data: object, rules: RuleSet) -> list[Sheet]:
    if not isinstance(data, list):
        raise MalformedError("bad_rivals")
    sheets = []
    for number, sheet in enumerate(data, 1):
        try:
            sheets.append(_sheet_from(sheet, rules))
        except YamError as error:
            raise MalformedError("bad_rival", number=number, cause=error) from error
    return sheets


def _position_from(fields: Fields, default_rules: RuleSet) -> Solitaire:
    rules = _rules_from(json.dumps(fields.value("rules"))) if "rules" in fields else default_rules
    dice = fields.value("dice")
    if not isinstance(dice, list):
        dice = parse_dice(str(dice))
    sheet = _sheet_from(fields.value("sheet", {}), rules)
    announced = fields.text("announced", MAX_PATH) if "announced" in fields else None
    return Solitaire.at(sheet, dice, fields.value("throw"), all_five=fields.flag("sec"), announced=announced)


@lru_cache(maxsize=16)
def _rules_from(as_json: str) -> RuleSet:
    given = json.loads(as_json)
    if isinstance(given, dict):
        return rules_from_dict(given)
    if not isinstance(given, str) or not given.isprintable() or len(given) > MAX_PATH:
        raise MalformedError("bad_text", key="rules", longest=MAX_PATH)
    return load_rules(given)
