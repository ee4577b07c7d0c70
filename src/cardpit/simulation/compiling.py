"""How every kernel is compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use and keep the result on disk. A kernel lets other threads run.

    There is no fast-math, so floats come out the same on every processor.
    """
    compiled = numba.njit(function, nogil=True, error_model="numpy")
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable
        compiled.enable_caching()
    return cast(F, compiled)
