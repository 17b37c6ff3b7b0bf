"""The words of a spreadsheet's preview: roles, their reasons, and answers to questions."""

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
    "box": N_("Box"),
    "extra": N_("Further Yams"),
    "sum": N_("Subtotal"),
    "total": N_("Total"),
    "left_out": N_("Left out"),
}

REASONS = {
    "labels": N_("Its label says so."),
    "names": N_("It holds names."),
    "scores": N_("Its numbers look like scores."),
    "dates": N_("It holds a date."),
    "words": N_("It holds words, and no score."),
    "numbering": N_("Its numbers follow each other."),
    "unknown": N_("Its label is not known, so its numbers are checked as a subtotal."),
    "unlabelled": N_("It has no label."),
    "unnamed": N_("It has scores, but no name."),
    "remark": N_("It is a remark on the game."),
    "summary": N_("Its label says that it sums up the others."),
    "mean": N_("It is the mean of the others."),
    "best": N_("It is the best of the others."),
    "worst": N_("It is the lowest of the others."),
    "sum": N_("It is the sum of the others."),
    "gap": N_("It is the gap between the others."),
    "no_scores": N_("It holds no numbers that a game would give."),
    "ranking": N_("It looks like a ranking: names and totals, with no date."),
    "absent": N_("This player has no points."),
    "blank": N_("Nothing is filled in."),
    "stray": N_("It belongs to no game."),
    "totals": N_("Only the total counts here."),
    "chosen": N_("You chose this."),
}

ANSWERS = {
    "left_out": N_("Leave out"),
    "totals": N_("Take the totals"),
    "keep": N_("Keep it"),
    "number": N_("Yes"),
    "player": N_("It is a player"),
    "game": N_("It is a game"),
    "total": N_("It holds the totals"),
    "heading": N_("They are new names"),
    "keep_date": N_("Keep the date"),
    "no_date": N_("No date"),
    "names_across": N_("Players along the top"),
    "names_down": N_("Players down the side"),
    "replace": N_("Replace the old one"),
    "add": N_("Keep both"),
}
