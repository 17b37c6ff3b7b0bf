"""The club's pages and routes."""

from yam.server.club import (
    access,
    games,
    importing,
    members,
    paper,
    phone,
    players,
    results,
    tv,
    typed_games,
)

ROUTERS = (
    access.router,
    games.router,
    importing.router,
    members.router,
    paper.router,
    phone.router,
    players.router,
    results.router,
    typed_games.router,
    tv.router,
)
