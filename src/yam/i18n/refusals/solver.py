"""Refusals of the solver, the coach and the review."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "too_many_states": N_(
        "Too large to solve exactly: {states} states would take {gigabytes} GB, and the limit here is "
        "{limit_gigabytes} GB. “yam advise” and “yam train” work at any size."
    ),
    "review_needs_dice": N_("A review needs every throw: this game was not played with the app's dice."),
    "dice_needed": N_("Give the dice, as in “--dice 12254”, or use “--batch”."),
    "batch_stands_alone": N_("With “--batch”, the dice and the sheet come from standard input."),
    "position_too_long": N_("A position takes at most {limit_kb} kB."),
    "bad_position": N_("Line {line}: {cause}"),
}
