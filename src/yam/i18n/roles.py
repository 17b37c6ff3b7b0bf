"""The role of each table, line and column of a spreadsheet, and the reasons for it."""

from yam.i18n.catalogue import N_

ROLES = {
    "games": N_("Games"),
    "totals": N_("Totals only"),
    "heading": N_("Headings"),
    "player": N_("Player"),
    "name": N_("Names"),
    "column": N_("Columns"),
    "game": N_("Game"),
    "date": N_("Date"),
    "title": N_("Title"),
    "rules": N_("Rules"),
    "bot": N_("Bot"),
    "hints": N_("With hints"),
    "box": N_("Box"),
    "extra": N_("Extra Yams"),
    "sum": N_("Subtotal"),
    "total": N_("Total"),
    "left_out": N_("Left out"),
}

REASONS = {
    "labels": N_("Its label says so."),
    "heading": N_("Its label says so."),
    "names": N_("It holds names."),
    "scores": N_("Its numbers look like scores."),
    "dates": N_("It holds a date."),
    "words": N_("It holds words, and no score."),
    "numbering": N_("Its numbers follow each other."),
    "unknown": N_("Its label is not known, so its numbers are checked as a subtotal."),
    "unlabelled": N_("It has no label."),
    "remark": N_("Its label announces a statistic or a remark."),
    "summary": N_("Its label says that it sums up the others."),
    "no_scores": N_("It holds no numbers that a game would give."),
    "absent": N_("This player has no points."),
    "blank": N_("Nothing is filled in."),
    "stray": N_("It belongs to no game."),
    "asked": N_("A question decides this."),
    "chosen": N_("You chose this."),
}
