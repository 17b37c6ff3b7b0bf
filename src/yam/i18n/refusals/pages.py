"""Refusals of the review, adviser, printing and house rules pages."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "app_not_built": N_("The pages are not built. In Yam's folder, run: pip install --editable ."),
    "rules_not_offered": N_(
        "There are no rules named “{name}” here. House rules open only on the phones of their club."
    ),
    "too_many_names_to_print": N_("At most {most} names can be printed at once."),
    "rules_name_built_in": N_("“{name}” is the name of built-in rules. Choose another one."),
}
