"""What goes to one client: whole messages, or if it asked for changes, as little as will do."""

from typing import Protocol

from yam.live.changes import Differ
from yam.live.ports import Clock, Message

HEARTBEAT_MS = 1000
_HEARTBEAT_TICK_MS = 50
_REPLACING = ("state", "you")
"""The messages that each take the place of the last of their type."""


class Outlet(Protocol):
    def send(self, message: Message) -> None: ...


class Feed:
    def __init__(self, link: Outlet, clock: Clock, differ: Differ | None) -> None:
        """With no `differ`, every message goes whole."""
        self._link, self._clock, self._differ = link, clock, differ
        self._told: dict[str, Message] = {}
        self._changes_sent = self._words_sent = 0
        self._beat_at_ms = clock.steady_ms()

    @property
    def next_beat_ms(self) -> int:
        # Sockets share a few ticks: waking once for many costs far less than waking for each.
        return (self._beat_at_ms + HEARTBEAT_MS) // _HEARTBEAT_TICK_MS * _HEARTBEAT_TICK_MS

    def send(self, message: Message) -> None:
        if self._differ:
            self._beat_at_ms = self._clock.steady_ms()  # Any message shows that the link is up.
            if (kind := message["type"]) in _REPLACING:
                before, self._told[kind] = self._told.get(kind), message
                message = self._changes(self._differ, before, message) if before else message
        self._link.send(message)

    def beat(self, seq: int) -> None:
        """Send a heartbeat, if one is due."""
        if (now_ms := self._clock.steady_ms()) >= self.next_beat_ms:
            self._beat_at_ms = now_ms
            self._link.send(
                {"type": "heartbeat", "seq": seq} | ({"n": self._changes_sent} if self._differ else {})
            )

    def _changes(self, differ: Differ, old: Message, new: Message) -> Message:
        self._changes_sent += 1
        message = {"type": "changes", "n": self._changes_sent, "of": new["type"]}
        message["changes"] = differ.between(old, new)
        if words := differ.words[self._words_sent :]:
            message["words"], self._words_sent = words, len(differ.words)
        return message
