"""Refusals of the engine that plays in a browser, with no server."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "storage_full": N_("This device cannot save: its storage is full. Free some space, then try again."),
    "storage_unreadable": N_("This device cannot read its games just now. Reload the page."),
    "storage_newer": N_("A newer version of Yam has opened this device's games. Reload the page."),
    "phone_game_damaged": N_("This device can no longer read this game."),
    "thinker_failed": N_("Bots and hints are not answering just now. If this lasts, reload the page."),
    "not_a_backup": N_("This file is not a backup of Yam, or it is damaged."),
    "damaged_file": N_("This part of the file is damaged."),
    "backup_of_a_club": N_("This file holds a club's games. To open it, choose “Import a file” in a club."),
    "backup_lacks_rules": N_("This game's rules are missing from the file, or damaged."),
    "game_differs": N_("This game was played on differently here. This device keeps its own."),
}
