"""Who deals the blocks: threads on this machine, or the workers of a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from importlib import import_module
from itertools import islice
from typing import Any, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from cardpit.analysis.draws import Array
from cardpit.core.errors import CardpitError
from cardpit.core.text import printable, quote
from cardpit.simulation.streams import open_stream

PATIENCE = 10
"""Seconds to wait for a scheduler, and for its first worker."""


class Summable(Protocol):
    def __add__(self, other: Self, /) -> Self: ...


T = TypeVar("T", bound=Summable)

Job: TypeAlias = Callable[[Array, range], T]
"""Plays the rounds or visits in the range from a stream. An empty range only compiles it."""
_Blocks: TypeAlias = list[tuple[int, range]]


class Crew(NamedTuple):
    executor: Executor
    job: Any
    workers: Callable[[], int]
    blocks_at_once: int

    def tallies(self, seed: int, size: int, per_block: int) -> Iterator[tuple[int, Any]]:
        """Each block's tally in order, and how much is done with it. Few are ever waiting."""
        every = range(size)
        blocks = enumerate(every[start : start + per_block] for start in every[::per_block])
        waiting: deque[tuple[_Blocks, Future[list[Any]]]] = deque()
        while True:
            room = 4 * max(self.workers(), 1)
            while len(waiting) < room and (some := list(islice(blocks, self.blocks_at_once))):
                waiting.append((some, self.executor.submit(_play, self.job, seed, some)))
            if not waiting:
                return
            some, future = waiting.popleft()
            yield from zip((part.stop for _, part in some), future.result(), strict=True)


def _play(job: Job[T], seed: int, blocks: _Blocks) -> list[T]:
    return [job(open_stream(seed, block), part) for block, part in blocks]


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # Linux only
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def threads(job: Job[T], workers: int) -> Iterator[Crew]:
    """Kernels release the interpreter's lock, so threads scale as processes would."""
    _play(job, 0, [(0, range(0))])
    pool = ThreadPoolExecutor(workers, "cardpit-dealer")
    try:
        yield Crew(pool, job, lambda: workers, blocks_at_once=1)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def cluster(job: Job[T], address: str) -> Iterator[Crew]:
    """A scheduler is too slow to hand out blocks one by one, so each task has several."""
    with ExitStack() as stack:
        try:
            dask: Any = import_module("distributed")
            dask.comm.get_address_host_port(address)  # a client that fails on this dies noisily
            client = stack.enter_context(
                dask.Client(address, timeout=PATIENCE, set_as_default=False)
            )
            client.wait_for_workers(1, timeout=PATIENCE)
        except ImportError:
            message = "A scheduler needs Dask. Install Cardpit with its dask extra."
            raise CardpitError(message, field="scheduler") from None
        except (OSError, ValueError, OverflowError, RuntimeError) as error:
            message = f"Found no Dask workers at {quote(address)}: {printable(str(error))}"
            raise CardpitError(message, field="scheduler") from None
        # As a task's result the job travels once, and is made again if its worker dies.
        sent = client.submit(lambda: job, pure=False)
        try:
            executor = client.get_executor(pure=False)
            yield Crew(executor, sent, lambda: sum(client.nthreads().values()), blocks_at_once=16)
        except (CancelledError, dask.comm.CommClosedError, dask.KilledWorker) as error:
            message = f"The cluster at {quote(address)} failed: {printable(repr(error))}"
            raise CardpitError(message, field="scheduler") from None
