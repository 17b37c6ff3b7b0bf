"""Put the server together."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from yam.club.members.tables import ClubRules
from yam.live import Hub, Requests
from yam.live.times import SystemClock
from yam.server import advice, api, chances, club, networks, pages, sockets
from yam.server.context import Services
from yam.server.door import Door
from yam.server.guard import Guard
from yam.server.limits import Limits
from yam.server.pages import door as door_button
from yam.server.pages import kept_seats, site
from yam.server.refusals import handle_refusals
from yam.server.thinking import Workers
from yam.store import Database
from yam.store.keys import load_keymaker
from yam.store.sql_store import SqlStore


def make_app(database: Database, door: Door, bot_pace_s: float = 0, *, private: bool = False) -> FastAPI:
    store, clock, workers, keys = SqlStore(database), SystemClock(), Workers(), load_keymaker(database)
    hub = Hub(store, clock, workers, bot_pace_s=bot_pace_s)

    requests = Requests(hub, store, clock, workers, keys, ClubRules(database, clock, private))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            async with aclosing(store), hub:
                yield
        finally:
            workers.stop()

    # FastAPI's own documentation pages load from a CDN.
    app = FastAPI(
        title="Yam", version=version("yam-yam-yam"), docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.state.services = Services(hub, requests, clock, database, keys, workers, Limits(), door, private)
    app.add_middleware(Guard, public_url=door.public_url)
    handle_refusals(app)
    app.add_route("/static/{path:path}", site.asset, include_in_schema=False)
    app.include_router(api.router)
    app.include_router(advice.router)
    app.include_router(chances.router)
    app.include_router(networks.router)
    app.include_router(sockets.router)
    for router in (door_button.router, kept_seats.router, *club.ROUTERS, *pages.ROUTERS):
        app.include_router(router, include_in_schema=False)
    return app
