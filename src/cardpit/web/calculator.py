"""How a route hands over a calculation, so that no table waits for it.

A page drops a question by closing its request, which a browser does when a fetch is aborted.
"""

import asyncio
from collections.abc import Callable
from typing import Annotated, Concatenate, ParamSpec, Protocol, TypeVar

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool

from cardpit.store.house import House
from cardpit.table.seating import Player
from cardpit.web.site import Site, ThisSite

P = ParamSpec("P")
T = TypeVar("T")


class Pool(Protocol):
    """Where calculations run: in a server's processes, or in a browser's second worker."""

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Cancelling this drops the work."""

    def in_house(self, house: House, work: Callable[..., T]) -> Callable[..., T]:
        """The same work, which will be given this house as its first argument where it runs."""


class Calculator:
    """Runs one request's work in the pool, and drops the work if the request is closed."""

    def __init__(self, site: Site, request: Request) -> None:
        self._site, self._request = site, request
        self._pool: Pool = request.app.state.pool

    async def __call__(self, work: Callable[P, T], /, *arguments: P.args, **_: P.kwargs) -> T:
        answer = asyncio.create_task(self._pool.run(work, *arguments))
        closed = asyncio.create_task(self._until_closed())
        try:
            await asyncio.wait([answer, closed], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise HTTPException(408, "The question was dropped")
            return answer.result()
        finally:
            answer.cancel()
            closed.cancel()

    async def for_player(
        self, work: Callable[Concatenate[House, Player, P], T], /, *arguments: P.args, **_: P.kwargs
    ) -> T:
        """For work that reads the records of the player who asks."""
        player = await run_in_threadpool(self._site.player, self._request)
        return await self(self._pool.in_house(self._site.house, work), player, *arguments)

    async def _until_closed(self) -> None:
        while (await self._request.receive())["type"] != "http.disconnect":
            pass


async def _calculator(site: ThisSite, request: Request) -> Calculator:
    return Calculator(site, request)


Calculate = Annotated[Calculator, Depends(_calculator)]
