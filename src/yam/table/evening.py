"""Rematches make an evening."""

from yam.rules.text import fold
from yam.table.events import Standing
from yam.table.state import MAX_STANDINGS, Table


def standings(table: Table) -> tuple[Standing, ...]:
    """Tonight's wins and points, best first, this game included once it is finished."""
    # By name, because a player who sits out a game comes back with a new id.
    tally = {fold(standing.name): standing for standing in table.earlier_standings}
    for seat, rank in zip(table.seats, table.ranks, strict=True) if table.status == "finished" else ():
        if rank is not None:
            past = tally.get(fold(seat.name), Standing(seat.name, 0, 0, 0))
            wins = past.wins + (rank == 1)
            tally[fold(seat.name)] = Standing(seat.name, past.games + 1, wins, past.points + seat.total)
    return tuple(sorted(tally.values(), key=lambda row: (-row.wins, -row.points)))[:MAX_STANDINGS]


def renamed(earlier: tuple[Standing, ...], old: str, new: str) -> tuple[Standing, ...]:
    """The evening once a name is mended: the games played under either spelling are hers."""
    hers = [row for row in earlier if fold(row.name) in (fold(old), fold(new))]
    if not hers:
        return earlier
    games, wins, points = map(sum, zip(*((row.games, row.wins, row.points) for row in hers), strict=True))
    return (*(row for row in earlier if row not in hers), Standing(new, games, wins, points))
