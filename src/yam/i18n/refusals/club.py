"""Refusals of the club: its players, its imports and its house rules."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "too_many_house_rules": N_("A club keeps at most {most} house rule sets. Delete one to make room."),
}
