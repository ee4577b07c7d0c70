"""The pages. Each is a static file, whose script reads the rest of its address."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

STATIC = Path(__file__).parents[1] / "static"

router = APIRouter()


def add_page(router: APIRouter, path: str, name: str) -> None:
    async def page() -> FileResponse:
        return FileResponse(STATIC / name)

    router.add_api_route(path, page, methods=["GET", "HEAD"], include_in_schema=False)


add_page(router, "/", "lobby.html")
add_page(router, "/play/{game}", "table.html")
add_page(router, "/table/{table}", "table.html")
add_page(router, "/open", "open.html")
add_page(router, "/history", "history.html")
add_page(router, "/replay/{round}", "replay.html")
add_page(router, "/favicon.ico", "icon.svg")
