"""The club's pages and routes."""

from yam.server.club import access, boards, paper, phone

ROUTERS = (access.router, boards.router, paper.router, phone.router)
