"""The FastAPI application."""

import asyncio
import mimetypes
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from cardpit.core.version import VERSION
from cardpit.web import routes
from cardpit.web.guards import Guards
from cardpit.web.page import STATIC
from cardpit.web.refusals import Refusal, handle_refusals
from cardpit.web.site import Site

# Python takes these from Windows' registry, where any program may have changed them. A browser
# refuses a script, a style sheet or a picture that comes with the wrong type.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        clocks = asyncio.create_task(site.broadcaster.run())
        yield
        clocks.cancel()

    app = FastAPI(
        title="Cardpit",
        version=VERSION,
        description="Amounts are strings of chips, such as `12.50`. A cookie names the player.",
        lifespan=lifespan,
        docs_url=None,  # FastAPI's viewers load from another site
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # a table's link is its key
        responses={"4XX": {"model": Refusal}, 503: {"model": Refusal}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.site = site
    app.add_middleware(Guards, site=site)
    handle_refusals(app)
    for module in pkgutil.iter_modules(routes.__path__):
        app.include_router(import_module(f"{routes.__name__}.{module.name}").router)
    for ending, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
