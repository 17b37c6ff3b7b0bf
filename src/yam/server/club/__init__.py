"""The club's pages and routes."""

from yam.server.club import access, boards, editing, members, paper, phone, tables

ROUTERS = (
    access.router,
    boards.router,
    editing.router,
    members.router,
    paper.router,
    phone.router,
    tables.router,
)
