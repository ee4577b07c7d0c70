"""How long work tells whoever is waiting, without knowing who that is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

Watcher: TypeAlias = Callable[[str, float], None]

COMPILING = "Compiling for first use"
"""A task that is sure to take seconds and cannot be stopped. It lasts until another is named."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Call `watcher` with the task in hand and the share done. It may raise to stop the work."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def progress(task: str, share: float) -> None:
    if watcher := _watcher.get():
        watcher(task, share)
