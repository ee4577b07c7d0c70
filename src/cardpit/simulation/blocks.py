"""Running a job as seeded blocks, until it is done, precise enough or interrupted.

A block's cards depend only on the seed and the block's number, and blocks are added up in
order. So the result is the same whoever deals them, and a lost block can be dealt again.
"""

import re
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from math import isnan
from typing import Any, NamedTuple, TypeVar

from cardpit.analysis.progress import progress
from cardpit.analysis.question import blaming
from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.numbers import read_share, read_whole
from cardpit.core.text import quote
from cardpit.simulation.crews import Job, T, cluster, cores, threads

BLOCK = 2**22
"""Rounds in a block. Changing it changes what every seed deals."""
MOST_ROUNDS = 10**15
MOST_WORKERS = 1024

R = TypeVar("R")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a run. `result` is what was known by then."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


class Run(NamedTuple):
    """How a result came about."""

    seed: int
    seconds: float
    """Dealing only: not compiling, nor making tables."""
    interrupted: bool


@dataclass(frozen=True)
class Runner:
    seed: int
    precision: float | None
    workers: int
    scheduler: str | None

    @staticmethod
    def read(seed: object, precision: object, workers: object, scheduler: str | None) -> "Runner":
        if workers is not None and scheduler is not None:
            message = "A scheduler brings its own workers. Give one or the other."
            raise IllegalError(message, field="workers")
        with blaming("workers"):
            count = cores() if workers is None else read_whole(workers, 1, MOST_WORKERS)
        with blaming("precision"):
            margin = None if precision is None else float(read_share(precision))
            if margin == 0:
                raise IllegalError("No run is that exact. Give more than 0, such as 0.01%.")
        return Runner(_read_seed(seed), margin, count, scheduler)

    def size(self, given: object, usual: int) -> int | None:
        """How many rounds or visits to play. With only a precision given, there is no telling."""
        if given is None:
            return None if self.precision else usual
        return read_whole(given, 1, MOST_ROUNDS)

    def run(
        self,
        job: Job[T],
        size: int | None,
        noun: str,
        per_block: int,
        margin: Callable[[T], float],
        finish: Callable[[T, Run], R],
    ) -> R:
        """Do `size` rounds or visits, or fewer if their `margin` comes within the precision."""
        total: T | None = None
        local = self.scheduler is None
        with threads(job, self.workers) if local else cluster(job, str(self.scheduler)) as crew:
            progress(f"0 {noun}", 0)
            start = time.perf_counter()
            try:
                for done, part in crew.tallies(self.seed, size or MOST_ROUNDS, per_block):
                    total = part if total is None else total + part
                    needed = self._needed(done, size, margin(total) if self.precision else 0)
                    progress(f"{done:,} {noun}", done / needed)
                    if done >= needed:
                        break
            except KeyboardInterrupt:
                if total is None:
                    raise
                run = Run(self.seed, time.perf_counter() - start, True)
                raise Interrupted(finish(total, run)) from None
            run = Run(self.seed, time.perf_counter() - start, False)
        assert total is not None
        return finish(total, run)

    def _needed(self, done: int, size: int | None, margin: float) -> int:
        """A margin narrows with the square root of the rounds."""
        most = size or MOST_ROUNDS
        if self.precision is None or (size and isnan(margin)):
            return most
        if margin <= self.precision:
            return done
        needed = done * (margin / self.precision) ** 2
        if size is None and not needed <= MOST_ROUNDS:
            message = "That precision is out of reach: it would take weeks. Ask for less."
            raise IllegalError(message, field="precision")
        return int(min(needed + 1, most))


def _read_seed(seed: object) -> int:
    if seed is None:
        return secrets.randbits(40)  # short to type, and whole in JavaScript
    if re.fullmatch(r"'[0-9]{1,40}'", quote(seed)):
        return int(str(seed))
    message = f"{quote(seed)} is not a seed. Give a whole number, 0 or more, of up to 40 digits."
    raise MalformedError(message, field="seed")
