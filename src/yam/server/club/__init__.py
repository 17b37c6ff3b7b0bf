"""The club's pages and routes."""

from yam.server.club import (
    access,
    boards,
    challenges,
    editing,
    feats,
    importing,
    members,
    paper,
    phone,
    tables,
)

ROUTERS = (
    access.router,
    boards.router,
    challenges.router,
    editing.router,
    feats.router,
    importing.router,
    members.router,
    paper.router,
    phone.router,
    tables.router,
)
