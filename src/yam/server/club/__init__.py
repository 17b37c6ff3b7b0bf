"""The club's pages and routes."""

from yam.server.club import access, boards, editing, importing, members, paper, phone, tables

ROUTERS = (
    access.router,
    boards.router,
    editing.router,
    importing.router,
    members.router,
    paper.router,
    phone.router,
    tables.router,
)
