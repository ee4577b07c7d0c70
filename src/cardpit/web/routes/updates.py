"""The WebSocket that sends a viewer each change to a table."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool

from cardpit.core.errors import CardpitError
from cardpit.house.errors import StoreError
from cardpit.web.hub import Watcher
from cardpit.web.limits import TooManyError
from cardpit.web.logs import log
from cardpit.web.site import ThisSite

HEARTBEAT_SECONDS = 5
TRY_AGAIN, REFUSED = 1013, 4403  # close codes

router = APIRouter(prefix="/api")


@router.websocket("/tables/{table}/updates")
async def updates(site: ThisSite, socket: WebSocket, table: str) -> None:
    """Sends the viewer's `TableView` at once and after each change, and `{}` as a heartbeat."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with site.limits.socket(socket):
                snapshot, viewer = await run_in_threadpool(site.look, socket, table)
                with site.hub.watching(snapshot) as watcher:
                    await site.hub.catch_up([table])  # a change since the look was told to nobody
                    await _stream(socket, watcher, viewer)
        except StoreError as error:
            log.warning("%s", error)
            await socket.close(TRY_AGAIN)
        except TooManyError as error:
            await socket.close(TRY_AGAIN, str(error))
        except CardpitError as error:
            await socket.close(REFUSED, str(error)[:100])  # the protocol allows 123 bytes


async def _stream(socket: WebSocket, watcher: Watcher, viewer: int | None) -> None:
    gone = asyncio.create_task(_until_closed(socket))
    gone.add_done_callback(lambda _: watcher.changed.set())
    watcher.changed.set()
    try:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await watcher.changed.wait()
            if gone.done():
                return
            changed = watcher.changed.is_set()
            watcher.changed.clear()
            await socket.send_text(
                watcher.snapshot.view(viewer).model_dump_json() if changed else "{}"
            )
    finally:
        gone.cancel()


async def _until_closed(socket: WebSocket) -> None:
    """Moves come by HTTP, so whatever a client sends here is dropped."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
