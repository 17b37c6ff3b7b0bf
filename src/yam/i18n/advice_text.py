"""Advice in a player's words: each option, and why. `js/shared/options.js` says the same on the pages."""

from typing import TYPE_CHECKING

from yam.i18n.catalogue import N_
from yam.i18n.language import Language
from yam.rules import Box, RuleSet
from yam.solver.options import OPTIONS_SHOWN

if TYPE_CHECKING:
    from yam.solver import Advice, Aim, Option

METHOD_NOTES = {
    "exact": N_("These values are exact."),
    "network": N_("These values are close estimates. They become exact in the last eight turns."),
    "spread": N_("These chances are estimates. That of a target becomes exact in the last six turns."),
    "columns": N_("These values are approximate: the bot has not practised these rules."),
}
_REASONS = {
    "bonus_won": N_("It wins the bonus."),
    "bonus_ahead": N_("It keeps you on course for the bonus."),
    "bonus_behind": N_("It puts you behind for the bonus."),
    "bonus_lost": N_("It gives up the bonus of this column."),
    "sec": N_("A Sec box is hard to fill, and these dice fit."),
    "sacrifice": N_("It gives up this box to spare the others."),
}


def describe_option(option: "Option", rules: RuleSet, lang: Language) -> str:
    _ = lang.gettext
    choice = option.to_dict()
    if "keep" in choice:
        faces = " ".join(map(str, choice["keep"]))
        return _("Keep {faces}", faces=faces) if faces else _("Rethrow all five dice")
    if "announce" in choice:
        return _("Announce {box}", box=_called(rules.box(choice["announce"]), rules, lang))
    box = lang.box(rules.box(choice["write"]))
    if choice["points"]:
        return _("Write {points} in {box}", points=choice["points"], box=box)
    return _("Strike {box}", box=box)


def _called(box: Box, rules: RuleSet, lang: Language) -> str:
    """Its row is enough where one column alone is announced."""
    if sum(column.announce for column in rules.columns) > 1:
        return lang.box(box)
    return lang.gettext("the {face}s", face=box.row.face) if box.row.face else lang.row(box.row)


def describe_reason(option: "Option", rules: RuleSet, lang: Language, *, is_best: bool = True) -> str:
    """What a hold is going for, or what a write does; empty if there is nothing to say."""
    if reason := getattr(option, "reason", None):
        if is_best and reason in ("bonus_behind", "bonus_lost"):
            return lang.gettext("It hurts the bonus, but anything else costs more.")
        return lang.gettext(_REASONS[reason]) if is_best or reason != "sacrifice" else ""
    aims = [f"{_goal(aim, rules, lang)} ({lang.percent(aim.chance)})" for aim in getattr(option, "aims", ())]
    return lang.gettext("Going for: {aims}.", aims=", ".join(aims)) if aims else ""


def _goal(aim: "Aim", rules: RuleSet, lang: Language) -> str:
    _, row = lang.gettext, next(row for row in rules.rows if row.name == aim.row)
    if aim.points is None:
        return lang.row(row)
    if row.face:
        return _("{points} or better in the {face}s", points=aim.points, face=row.face)
    return _("{points} or better in {row}", points=aim.points, row=lang.row(row))


def advice_lines(advice: "Advice", rules: RuleSet, lang: Language) -> list[list[str]]:
    """The headings, then the best options. A line starts with its option and ends with its reason."""
    _, best = lang.gettext, advice.options[0]
    titles = (
        [_("Expected total"), _("Cost")]
        if best.chance is None
        else [_("Chance of success"), _("Expected total")]
    )
    lines = [[_("Option"), *titles, _("Why")]]
    for option in advice.options[:OPTIONS_SHOWN]:
        cost = "" if option is best else lang.number(best.expected - option.expected, 2)
        expected = lang.number(option.expected, 2)
        figures = [expected, cost] if option.chance is None else [lang.percent(option.chance), expected]
        why = describe_reason(option, rules, lang, is_best=option is best)
        lines.append([describe_option(option, rules, lang), *figures, why])
    return lines
