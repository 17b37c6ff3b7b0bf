from yam.store import games
from yam.store.unplayed import Unplayed


def load_game(database, game_id, known=None):
    """All at once, where a server takes it a slice at a time."""
    found = games.read(database, game_id, known)
    return found.finish() if isinstance(found, Unplayed) else found
