"""The queue for moves. SQLite has one writer, so those that wait together share one commit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from fastapi.concurrency import run_in_threadpool

from cardpit.house.house import House, Order, Receipt

MOST_TOGETHER = 32


class Teller:
    def __init__(self, house: House) -> None:
        self._house = house
        self._waiting: list[tuple[Order, asyncio.Future[Receipt]]] = []
        self._serving: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)  # its own, so that no crowd of readers delays it

    async def move(self, order: Order) -> Receipt:
        """No move waits for company, and none is answered before it is on disk."""
        if not self._house.store.sqlite:  # PostgreSQL takes many writers, and groups their commits
            return await run_in_threadpool(self._house.move, *order)
        answer = asyncio.Future[Receipt]()
        self._waiting.append((order, answer))
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return await answer

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        while orders := [order for order, _ in self._waiting[:MOST_TOGETHER]]:
            try:
                outcomes = await loop.run_in_executor(
                    self._thread, self._house.move_together, orders
                )
            except Exception as error:  # those behind would each wait as long to hear the same
                outcomes = [error] * len(self._waiting)
            for (_, answer), outcome in zip(self._waiting, outcomes, strict=False):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)
            del self._waiting[: len(outcomes)]
