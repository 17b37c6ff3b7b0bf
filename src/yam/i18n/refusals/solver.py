"""Refusals of the solver, the coach and the review."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "too_many_states": N_(
        "Too large to solve exactly: {states} states would take {gigabytes} GB, and the limit here is "
        "{limit_gigabytes} GB. “yam advise” and “yam train” work at any size."
    ),
    "too_much_to_remember": N_(
        "The column “{column}” has too many states to solve exactly. “yam advise” and “yam train” work at "
        "any size."
    ),
    "review_needs_dice": N_("A review needs every throw: this game was not played with the app's dice."),
    "rules_not_learnt": N_("The coach is still learning these rules. Try again in a few minutes."),
    "dice_needed": N_("Give the dice, as in “yam advise 22355”, or use “--batch”."),
    "batch_stands_alone": N_("With “--batch”, the dice and the sheet come from standard input."),
    "position_too_long": N_("A position takes at most {limit_kb} kB."),
    "not_an_option": N_("A Keep, a Write or an Announce is expected, not {value}."),
    "bad_bot_count": N_("A match takes 2 to {most} bots, as in “yam match queen steady”."),
    "too_many_rivals": N_("There can be at most {most} rivals."),
    "bad_rivals": N_("The rivals must be a list of sheets of the same rules."),
    "bad_rival": N_("Rival {number}: {cause}"),
    "bot_not_loaded": N_("The bot {name} cannot be loaded: {reason} ({place})"),
    "bot_crashed": N_("The bot {name} failed on turn {turn}, with the dice {dice}: {reason} ({place})"),
    "bot_illegal": N_("The bot {name} made an illegal move on turn {turn}, with the dice {dice}: {cause}"),
    "bad_position": N_("Line {line}: {cause}"),
}
