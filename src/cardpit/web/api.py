"""The API's frame, to which the server and the standalone edition each add their routes."""

from fastapi import FastAPI
from starlette.types import Lifespan

from cardpit.core.version import VERSION
from cardpit.web.calculator import Pool
from cardpit.web.guards import Guards
from cardpit.web.refusals import Refusal, handle_refusals
from cardpit.web.site import Site


def create_api(site: Site, pool: Pool | None, lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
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
    app.state.site, app.state.pool = site, pool
    app.add_middleware(Guards, site=site)
    handle_refusals(app)
    return app
