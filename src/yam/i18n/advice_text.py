"""Advice in a player's words, for the terminal and for notebooks: each option, and why."""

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
_HARM_TO_THE_BONUS = N_("It hurts the bonus, but anything else costs more.")
_WHY_IT_IS_BEST = {
    "bonus_won": N_("It wins the bonus."),
    "bonus_ahead": N_("It keeps you on course for the bonus."),
    "bonus_behind": _HARM_TO_THE_BONUS,
    "bonus_lost": _HARM_TO_THE_BONUS,
    "sec": N_("A Sec box is hard to fill, and these dice fit."),
    "sacrifice": N_("It gives up this box to spare the others."),
}
_WHY_IT_IS_WORSE = {
    "bonus_behind": N_("It puts you behind for the bonus."),
    "bonus_lost": N_("It gives up the bonus of this column."),
}
_DICE_OF_A_FACE = (
    N_("at least one {face}"),
    N_("at least two {face}s"),
    N_("at least three {face}s"),
    N_("at least four {face}s"),
    N_("five {face}s"),
)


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
    """What a hold is going for, or what a write does. A write that is not the best gets no praise."""
    if reason := getattr(option, "reason", None):
        sentences = _WHY_IT_IS_BEST if is_best else _WHY_IT_IS_WORSE
        return lang.gettext(sentences[reason]) if reason in sentences else ""
    aims = [f"{_goal(aim, rules, lang)} ({lang.percent(aim.chance)})" for aim in getattr(option, "aims", ())]
    return lang.gettext("Going for: {aims}.", aims=", ".join(aims)) if aims else ""


def _goal(aim: "Aim", rules: RuleSet, lang: Language) -> str:
    _, row = lang.gettext, next(row for row in rules.rows if row.name == aim.row)
    if aim.points is None:
        return lang.row(row)
    if row.face and not row.listed:
        return _(_DICE_OF_A_FACE[aim.points // row.face - 1], face=row.face)
    if row.sign < 0:
        return _("{points} or less in {box}", points=aim.points, box=lang.row(row))
    return _("{points} or more in {box}", points=aim.points, box=lang.row(row))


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
