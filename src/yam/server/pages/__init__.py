"""The pages of the game itself, and the routes that only they use."""

from yam.server.pages import adviser, game, house_rules, printing, review, site

ROUTERS = (adviser.router, game.router, house_rules.router, printing.router, review.router, site.router)
