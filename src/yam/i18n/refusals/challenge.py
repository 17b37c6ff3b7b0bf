"""Refusals of challenges, and of the links that carry them or an evening."""

from yam.i18n.catalogue import N_

SENTENCES = {
    "bad_seed": N_("A challenge's seed is 1 to {longest} plain letters, digits, - or _."),
    "challenge_is_solo": N_("A challenge is played alone, with the app's dice, no clock and no hints."),
    "not_a_challenge_link": N_("This is not the link of a challenge. Copy it whole, then try again."),
    "link_damaged": N_("This challenge's link is cut short or damaged. Ask for it to be sent again, whole."),
    "link_newer": N_("This challenge comes from a newer version of Yam. Update yours, then open it again."),
    "link_too_long": N_("This text is too long for a challenge's link: {most} characters at most."),
    "link_needs_challenge": N_("Only a finished challenge has a link."),
    "link_needs_built_in_rules": N_("A challenge's link cannot carry house rules."),
    "not_a_shared_link": N_("There is no Yam link in this text. Paste your friend's whole message."),
    "evening_damaged": N_("This evening's link is cut short or damaged. Ask for it to be sent again, whole."),
    "evening_newer": N_("This evening comes from a newer version of Yam. Update yours, then open it again."),
    "evening_too_long": N_("This text is far too long to be a link from Yam."),
    "club_lacks_rules": N_("The club does not have this game's house rules."),
}
