"""The pages of the game itself, and the routes that only they use."""

from yam.server.pages import game, house_rules, printing, site

ROUTERS = (game.router, house_rules.router, printing.router, site.router)
