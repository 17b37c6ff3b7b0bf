"""What a player asks of the table. `verbs.py` says what each verb takes and does."""

from dataclasses import dataclass

from yam.rules import Hold


@dataclass(frozen=True, slots=True)
class Command:
    do: str
    seat: int | None = None
    step: int | None = None
    """The seat's step as last seen. If given, a command decided on an older view is refused."""
    player: str | None = None
    """The seat's player id as last seen. If given, a seat that has changed place is refused."""
    hold: Hold = ()
    box: str | None = None
    points: int | None = None
    salt: str | None = None
    order: tuple[int, ...] = ()
    lobby: bool = False
    """For a rematch: wait in the lobby, so that players can come and go."""
    origin: str | None = None
    name: str | None = None
    guest: str | None = None
    """The player id of a latecomer who has asked for a seat."""
    pace_ms: int | None = None
    extra_yam: bool | None = None
    """With real dice: whether the points come from an extra Yam."""
