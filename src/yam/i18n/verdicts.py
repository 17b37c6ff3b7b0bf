"""The coach's and the review's sentences, the same in the terminal and on the page."""

from typing import TYPE_CHECKING

from yam.i18n.catalogue import N_
from yam.i18n.language import Language
from yam.rules import RuleSet

if TYPE_CHECKING:
    from yam.solver import Mistake, Option, Review, SeatReview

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
METHOD_NOTES = {
    "exact": N_("These values are exact."),
    "network": N_("These values are close estimates. They become exact in the last eight turns."),
    "columns": N_("These values are approximate: the bot has not practised these rules."),
}
_ALWAYS_SHOWN = ("expected", "luck", "mistakes")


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


def describe_option(option: "Option", rules: RuleSet, lang: Language) -> str:
    _ = lang.gettext
    choice = option.to_dict()
    if "keep" in choice:
        faces = " ".join(map(str, choice["keep"]))
        return _("Keep {faces}", faces=faces) if faces else _("Rethrow all five dice")
    box = lang.box(rules.box(choice["write"]))
    if choice["points"]:
        return _("Write {points} in {box}", points=choice["points"], box=box)
    return _("Strike {box}", box=box)


def describe_mistake(mistake: "Mistake", rules: RuleSet, lang: Language) -> str:
    return lang.gettext(
        "Turn {turn}, throw {throw}, {dice}: “{played}” cost {cost}. Better: “{better}”.",
        turn=mistake.turn,
        throw=mistake.throw,
        dice=" ".join(map(str, sorted(mistake.dice))),
        played=describe_option(mistake.played, rules, lang),
        cost=lang.number(mistake.cost, 1),
        better=describe_option(mistake.better, rules, lang),
    )
