"""Games in progress: their queues, timers and bots, and the socket's protocol.

Its host hands it a store, a clock and a thinker, which `ports.py` describes.
"""

from yam.live.connection import Connection
from yam.live.game import LiveGame
from yam.live.hub import Hub
from yam.live.requests import NewGame, Requests

__all__ = ["Connection", "Hub", "LiveGame", "NewGame", "Requests"]
