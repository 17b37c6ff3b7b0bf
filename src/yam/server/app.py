"""Put the server together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from yam.live import Hub
from yam.server import api, club, pages, sockets
from yam.server.context import Addresses, Services
from yam.server.guard import Guard
from yam.server.limits import Limits
from yam.server.refusals import handle_refusals


def make_app(hub: Hub, addresses: Addresses) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with hub:
            yield

    # FastAPI's own documentation pages load from a CDN.
    app = FastAPI(
        title="Yam", version=version("yam-yam-yam"), docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.state.services = Services(hub, hub.database, hub.keys, hub.workers, Limits(), addresses)
    app.add_middleware(Guard, public_url=addresses.public_url)
    handle_refusals(app)
    app.include_router(api.router)
    app.include_router(sockets.router)
    for router in (*pages.ROUTERS, *club.ROUTERS):
        app.include_router(router, include_in_schema=False)
    # The Windows registry may call modules text/plain, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(packages=[("yam.web", "static")]))
    return app
