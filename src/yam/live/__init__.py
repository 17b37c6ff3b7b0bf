"""Games in progress: one queue each, their timers and their bots. It knows no web framework."""

from yam.live.game import BadTokenError, LiveGame, Watcher
from yam.live.hub import Hub
from yam.live.requests import NewGame

__all__ = ["BadTokenError", "Hub", "LiveGame", "NewGame", "Watcher"]
