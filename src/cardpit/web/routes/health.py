"""For a proxy or a monitor to ask whether this server can take a move."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from cardpit.web.site import ThisSite

router = APIRouter(prefix="/api", tags=["health"])


class Health(BaseModel):
    status: Literal["ok"]


@router.head("/health", include_in_schema=False)
@router.get("/health")
def health(site: ThisSite) -> Health:
    """200 if the database can be reached and lets this server write, and 503 if not."""
    site.house.store.check_writable()
    return Health(status="ok")
