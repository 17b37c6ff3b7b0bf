"""The club's pages and routes."""

from yam.server.club import access, boards, paper

ROUTERS = (access.router, boards.router, paper.router)
