"""The review's sentences, the same in the terminal and on the page."""

from typing import TYPE_CHECKING

from yam.i18n.advice_text import describe_option, describe_reason
from yam.i18n.catalogue import N_
from yam.i18n.language import Language
from yam.rules import RuleSet

if TYPE_CHECKING:
    from yam.solver import Decision, Review, SeatReview

_VISIBLE_COST = 0.05  # A smaller one would read as 0.0.

PART_LABELS = {
    "expected": N_("Expected score"),
    "luck": N_("Luck"),
    "mistakes": N_("Mistakes"),
    "skips": N_("Skipped turns"),
    "unplayed": N_("Turns not played"),
    "approximation": N_("Approximation"),
}
VERDICT_LABELS = {
    "unlucky": N_("Unlucky"),
    "bad_faith": N_("In bad faith"),
    "lucky": N_("Lucky"),
    "ordinary": N_("Ordinary luck"),
    "left": N_("Did not finish"),
}
KIND_LABELS = {
    "hold": N_("Wrong hold"),
    "box": N_("Wasted box"),
    "sec": N_("Sec missed"),
    "bonus": N_("Bonus neglected"),
    "announce": N_("Announcement"),
}
GRADE_LABELS = {
    "A": N_("Worthy of the Queen"),
    "B": N_("As good as the Expert"),
    "C": N_("As good as the Regular"),
    "D": N_("As good as the Novice"),
    "E": N_("Still learning"),
}
_ALWAYS_SHOWN = ("expected", "luck", "mistakes")


def result(review: "Review", lang: Language) -> str:
    """Who won; empty if nobody had a rival."""
    _, names = lang.gettext, [seat.name for seat in review.winners]
    if len(names) != 1:
        return _("A tie: {names}!", names=", ".join(names)) if names else ""
    best, *others = sorted((seat.total for seat in review.seats if seat.rank), reverse=True)
    if not others:
        return _("{name} wins!", name=names[0])
    return lang.ngettext(
        "{name} wins by {n} point.", "{name} wins by {n} points.", best - others[0], name=names[0]
    )


def describe_grade(seat: "SeatReview", lang: Language) -> str:
    if not seat.grade:
        return ""
    label, lost = lang.gettext(GRADE_LABELS[seat.grade]), lang.number(seat.lost_per_decision or 0, 2)
    return " · ".join([seat.grade, label, lang.gettext("points lost per decision: {lost}", lost=lost)])


def describe_gambles(seat: "SeatReview", lang: Language) -> str:
    costs = [
        each.cost for each in seat.decisions or () if each.kind == "gamble" and each.cost >= _VISIBLE_COST
    ]
    if not costs:
        return ""
    return lang.ngettext(
        "{n} right gamble: it gave up points ({cost}, counted with luck) for a better chance to win.",
        "{n} right gambles: they gave up points ({cost}, counted with luck) for a better chance to win.",
        len(costs),
        cost=lang.number(-sum(costs), 1),
    )


def verdict(review: "Review", lang: Language) -> str:
    """One line on who was unlucky, and who is in bad faith."""
    _ = lang.gettext
    if all(seat.verdict == "left" for seat in review.seats):
        return _("Nobody finished, so there is no verdict.")

    def named(kind: str) -> list["SeatReview"]:
        return [seat for seat in review.seats if seat.verdict == kind]

    sentences = []
    if unlucky := min(named("unlucky"), key=lambda seat: seat.luck, default=None):
        luck = lang.number(unlucky.whole_parts()["luck"], signed=True)
        sentences.append(_("{name} really was unlucky ({luck}).", name=unlucky.name, luck=luck))
    elif lucky := max(named("lucky"), key=lambda seat: seat.luck, default=None):
        luck = lang.number(lucky.whole_parts()["luck"], signed=True)
        sentences.append(_("{name} can thank the dice ({luck}).", name=lucky.name, luck=luck))
    if culprit := min(named("bad_faith"), key=lambda seat: seat.mistakes + seat.skips, default=None):
        parts = culprit.whole_parts()
        sentences.append(
            _(
                "If {name} blames the dice, that is bad faith: luck {luck}, own fault {faults}.",
                name=culprit.name,
                luck=lang.number(parts["luck"], signed=True),
                faults=lang.number(parts["mistakes"] + parts["skips"], signed=True),
            )
        )
    elif sentences:
        sentences.append(_("Nobody is in bad faith."))
    return " ".join(sentences) or _("Nobody was unlucky, and nobody is in bad faith.")


def shown_parts(review: "Review") -> list[str]:
    """The keys of `whole_parts` that deserve a line: the others are 0 for everyone."""
    parts = [seat.whole_parts() for seat in review.seats]
    return [name for name in PART_LABELS if name in _ALWAYS_SHOWN or any(seat[name] for seat in parts)]


def describe_mistake(mistake: "Decision", rules: RuleSet, lang: Language) -> str:
    sentence = lang.gettext(
        "Turn {turn}, throw {throw}, {dice}: “{played}” cost {cost}. Better: “{better}”.",
        turn=mistake.turn,
        throw=mistake.throw,
        dice=" ".join(map(str, sorted(mistake.dice))),
        played=describe_option(mistake.played, rules, lang),
        cost=lang.number(mistake.cost, 1),
        better=describe_option(mistake.better, rules, lang),
    )
    return f"{sentence} {describe_reason(mistake.better, rules, lang)}".rstrip()
