"""The club's pages and routes."""

from yam.server.club import (
    access,
    boards,
    challenges,
    editing,
    feats,
    games,
    importing,
    members,
    paper,
    phone,
    players,
    results,
    tables,
)

ROUTERS = (
    access.router,
    boards.router,
    challenges.router,
    editing.router,
    feats.router,
    games.router,
    importing.router,
    members.router,
    paper.router,
    phone.router,
    players.router,
    results.router,
    tables.router,
)
