"""Refusals about trained networks."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "damaged_network": N_("The network {path} is damaged. Delete it, or replace it with “yam train”."),
    "not_a_network_file": N_("The network cannot be written to {path}, which is not an ordinary file."),
}
