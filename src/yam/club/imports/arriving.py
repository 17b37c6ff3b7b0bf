"""A game from a phone whose clock was far ahead is dated from the day on which it arrived."""

from dataclasses import replace

from yam.club.imports.matching import Incoming
from yam.store.games import EndedGame
from yam.store.results import DAY_MS


def is_ahead(offer: Incoming, now_ms: int) -> bool:
    """A date from paper was written by a person, who has been asked about it."""
    return offer.result.started_ms > now_ms + DAY_MS and not offer.result.imported


def arrived(offer: Incoming, at_ms: int) -> Incoming:
    """Its first event says so, and thus every copy of its record. The times of its moves stay."""

    def stored() -> EndedGame:
        secret, (first, *others) = offer.to_store()
        return EndedGame(secret, [first | {"arrived_at": at_ms}, *others])

    return replace(offer, result=offer.result.started_at(at_ms), stored=stored)
