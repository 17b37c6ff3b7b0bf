"""The club's pages and routes."""

from yam.server.club import (
    access,
    boards,
    challenges,
    feats,
    games,
    importing,
    members,
    paper,
    phone,
    players,
    results,
    typed_games,
)

ROUTERS = (
    access.router,
    boards.router,
    challenges.router,
    feats.router,
    games.router,
    importing.router,
    members.router,
    paper.router,
    phone.router,
    players.router,
    results.router,
    typed_games.router,
)
