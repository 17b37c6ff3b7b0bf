"""The names that players know for the built-in rows, columns, rule sets and bots."""

from yam.i18n.catalogue import N_

# These words are the game's own, in both languages.
COLUMNS = {
    "libre": "Libre",
    "montee": "Montée",
    "descente": "Descente",
    "sec": "Sec",
    "annonce": "Annonce",
    "milieu": "Milieu",
}

ROWS = {
    "moins": N_("Minus"),
    "plus": N_("Plus"),
    "paire": N_("Pair"),
    "deux_paires": N_("Two pairs"),
    "brelan": N_("3 of a kind"),
    "carre": N_("4 of a kind"),
    "full": N_("Full house"),
    "suite": N_("Straight"),
    "petite_suite": N_("Small straight"),
    "grande_suite": N_("Large straight"),
    "yam": N_("Yam"),
    "chance": N_("Chance"),
}

SUMS = {
    "upper": N_("Subtotal"),
    "bonus": N_("Bonus"),
    "difference": N_("Difference"),
    "extra": N_("Extra Yams"),
    "total": N_("Total"),
}

RULE_SETS = {
    "reines": N_("The queens' Yam"),
    "complexe": N_("Four columns"),
    "simple": N_("One column"),
    "sommes": N_("Yam with sums"),
    "classique": N_("Classic Yam"),
    "yatzy": N_("Yatzy"),
    "cinq": N_("Yam with Annonce"),
    "yamb": N_("Yamb"),
    "americain": N_("American Yam"),
}

BOTS = {
    "novice": N_("The Novice"),
    "regular": N_("The Regular"),
    "expert": N_("The Expert"),
    "queen": N_("The Queen"),
}
