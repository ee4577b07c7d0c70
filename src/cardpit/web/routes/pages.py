"""Every screen's address answers with the one page, whose script reads the address."""

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse, HTMLResponse

from cardpit.core.version import VERSION
from cardpit.web.page import SCREENS, STATIC, game_styles, render

router = APIRouter(include_in_schema=False)


async def page() -> HTMLResponse:
    """By the header, a page that has stayed open learns that the server has been upgraded."""
    return HTMLResponse(render(), headers={"cardpit-version": VERSION})


for screen in SCREENS:
    for path in screen.paths.split():
        router.add_api_route(path, page, methods=["GET", "HEAD"])


@router.api_route("/games/{game}/style.css", methods=["GET", "HEAD"])
async def style(game: str) -> FileResponse:
    if file := game_styles().get(f"games/{game}/style.css"):
        return FileResponse(file)
    raise HTTPException(404)


@router.api_route("/favicon.ico", methods=["GET", "HEAD"])
async def icon() -> FileResponse:
    return FileResponse(STATIC / "icon.svg")
