"""Where the server calculates: in a few processes of its own, so that no table ever waits."""

import asyncio
import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from traceback import format_exc
from typing import Any, TypeVar

from fastapi import HTTPException
from sqlalchemy import URL

from cardpit.analysis.progress import COMPILING, watched_by
from cardpit.core.errors import CardpitError, IllegalError
from cardpit.games.registry import games
from cardpit.store.house import House

WORKERS = 2
MOST_WAITING = 32
MOST_SECONDS = 60
GRACE_SECONDS = 5  # for dropped work to stop by itself, which keeps its process warm

T = TypeVar("T")

_SPAWN = multiprocessing.get_context("spawn")  # a fork would copy the server's threads and sockets


class CalculatorPool:
    """Runs module-level functions. A process starts only when it is first needed.

    Pools such as Pebble's cancel work by killing its process. The lab drops a question at each
    edit, so here dropped work is first asked to stop, and its process keeps its imports and caches.
    """

    def __init__(self, workers: int = WORKERS) -> None:
        self._workers, self.seconds = [_Worker() for _ in range(workers)], MOST_SECONDS
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()  # the last used is warmest
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._waiting = 0
        self._recovering: set[asyncio.Task[None]] = set()

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Cancelling this drops the work, whether it is waiting or has begun."""
        if self._waiting >= MOST_WAITING:
            raise HTTPException(503, "The house has too many sums in hand. Try again in a moment")
        self._waiting += 1
        try:
            worker = await self._idle.get()
        finally:
            self._waiting -= 1
        reply = worker.begin(work, arguments)
        try:
            if not await worker.ends_within(self.seconds, reply):
                raise IllegalError(
                    f"That was stopped after {self.seconds:g} seconds. Ask for less, or use the "
                    "cardpit command, which has no such limit.",
                    field="time",
                )
        finally:
            if reply.done():
                self._idle.put_nowait(worker)
            else:
                task = asyncio.create_task(self._recover(worker, reply))
                self._recovering.add(task)
                task.add_done_callback(self._recovering.discard)
        result: T | Exception = reply.result()
        if isinstance(result, Exception):
            raise result
        return result

    def in_house(self, house: House, work: Callable[..., T]) -> Callable[..., T]:
        return partial(_in_house, house.store.engine.url, work)

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()

    async def _recover(self, worker: "_Worker", reply: asyncio.Future[Any]) -> None:
        worker.dropped.value = True
        while not await worker.ends_within(GRACE_SECONDS, reply):
            worker.kill()
        self._idle.put_nowait(worker)


class _Worker:
    def __init__(self) -> None:
        self._process: multiprocessing.process.BaseProcess | None = None
        # These two are shared with the process.
        self.dropped: Any = _SPAWN.RawValue("b")
        self._compiling: Any = _SPAWN.RawValue("b")

    def begin(self, work: Callable[..., Any], arguments: tuple[object, ...]) -> asyncio.Future[Any]:
        """The future gives the work's result, or the error that ended it."""
        self.dropped.value = self._compiling.value = False
        return asyncio.get_running_loop().run_in_executor(None, self._call, work, arguments)

    async def ends_within(self, seconds: float, reply: asyncio.Future[Any]) -> bool:
        """Compiling is not counted. If it were stopped, the next question would start it again."""
        while seconds > 0 and not reply.done():
            await asyncio.wait([reply], timeout=min(seconds, 1))
            seconds -= 0 if self._compiling.value else 1
        return reply.done()

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()

    def _call(self, work: Callable[..., Any], arguments: tuple[object, ...]) -> object:
        if not (self._process and self._process.is_alive()):
            self._pipe, theirs = _SPAWN.Pipe()
            with theirs:
                known = (theirs, self.dropped, self._compiling, [*games().values()])
                process = _SPAWN.Process(target=_serve, args=known, daemon=True)
                process.start()
                self._process = process
        try:
            self._pipe.send((work, arguments))
            return self._pipe.recv()
        except (EOFError, OSError):
            self.kill()
            return HTTPException(503, "The calculation was cut short. Try again")


def _serve(pipe: Connection, dropped: Any, compiling: Any, games: object) -> None:
    """A worker's life. It is sent the `games` so that it imports any from outside the package."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's business

    def watch(task: str, share: float) -> None:
        compiling.value = task == COMPILING
        if dropped.value and not compiling.value:
            raise CardpitError("The question was dropped.")

    with suppress(EOFError, OSError), watched_by(watch):
        while True:
            work, arguments = pipe.recv()
            try:
                result = work(*arguments)
            except CardpitError as refusal:
                result = refusal
            except Exception:
                result = RuntimeError(format_exc())
            pipe.send(result)


_house: House | None = None  # in a calculating process, which serves one store all its life


def _in_house(database: URL, work: Callable[..., T], *arguments: object) -> T:
    global _house
    _house = _house or House(database)
    return work(_house, *arguments)
