"""The server's application: the API with every route, and the page's files."""

import asyncio
import mimetypes
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib import import_module

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from cardpit.web import routes
from cardpit.web.api import create_api
from cardpit.web.calculator_pool import CalculatorPool
from cardpit.web.page import STATIC
from cardpit.web.site import Site

# Python takes these from Windows' registry, where any program may have changed them. A browser
# refuses a script, a style sheet or a picture that comes with the wrong type.
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".json": "application/json",
}


def create_app(site: Site) -> FastAPI:
    pool = CalculatorPool()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        clocks = asyncio.create_task(site.broadcaster.run())
        with closing(pool):
            yield
        clocks.cancel()

    app = create_api(site, pool, lifespan)
    for module in pkgutil.iter_modules(routes.__path__):
        app.include_router(import_module(f"{routes.__name__}.{module.name}").router)
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
