"""The queue for moves. SQLite has one writer, so those that wait together share one commit.

A thousand players make about 100 moves a second. With a commit for each, a disk that takes 10 ms to
flush could not keep up with them.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from fastapi.concurrency import run_in_threadpool

from cardpit.store.house import House, Order, Receipt
from cardpit.table.views import MoveReply, Snapshot

MOST_TOGETHER = 32


class MoveMade(NamedTuple):
    snapshot: Snapshot
    reply: str
    """A `MoveReply`, as JSON."""


class MoveQueue:
    """Moves that arrive while one commit is being written all go into the next."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._waiting: list[tuple[Order, asyncio.Future[MoveMade]]] = []
        self._serving: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)  # its own, so that no crowd of readers delays it

    async def move(self, order: Order) -> MoveMade:
        """No move waits for one that is yet to be sent, or is answered before it is on disk."""
        if not self._house.store.sqlite:  # PostgreSQL takes many writers, and groups their commits
            return await run_in_threadpool(lambda: _answer(order, self._house.move(*order)))
        answer = asyncio.Future[MoveMade]()
        self._waiting.append((order, answer))
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return await answer

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            orders = [order for order, _ in self._waiting[:MOST_TOGETHER]]
            try:
                outcomes = await loop.run_in_executor(self._thread, self._answer_together, orders)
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

    def _answer_together(self, orders: list[Order]) -> list[MoveMade | Exception]:
        """Replies are quickest to write here, while the tables are still in this core's cache."""
        answers: list[MoveMade | Exception] = []
        for order, made in zip(orders, self._house.move_together(orders), strict=True):
            try:
                answers.append(made if isinstance(made, Exception) else _answer(order, made))
            except Exception as error:  # such as a retry by a guest who has since been removed
                answers.append(error)
        return answers


def _answer(order: Order, receipt: Receipt) -> MoveMade:
    version, repeated, snapshot = receipt
    reply = MoveReply(version=version, repeated=repeated, table=snapshot.view(order.player.id))
    return MoveMade(snapshot, reply.model_dump_json())
