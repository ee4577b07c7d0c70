"""How every kernel is compiled. Without Numba, modules still load and each kernel refuses."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn, TypeVar, cast
from zlib import crc32

from cardpit.core.errors import CardpitError

try:
    import numba
    from numba.core.caching import FunctionCache
except ImportError as error:
    _missing: ImportError | None = error
else:
    _missing = None

    class _DisposableCache(FunctionCache):
        """Numba's cache, except that a file which cannot be read or written is done without."""

        def load_overload(self, *arguments: Any) -> Any:
            try:
                return super().load_overload(*arguments)
            except Exception:  # a damaged pickle can raise anything
                with suppress(OSError):
                    self.flush()
                return None

        def save_overload(self, *arguments: Any) -> None:
            with suppress(Exception):
                super().save_overload(*arguments)


_SOURCES = crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F, **options: Any) -> F:
    """Compile on first use and keep the result on disk. A kernel lets other threads run.

    There is no fast-math, so floats come out the same on every processor.
    """
    if _missing:
        return cast(F, _refuse)
    # Numba notices a change to a kernel's own file, but not to the kernels that it calls.
    function.__qualname__ += f"_{_SOURCES:x}"
    compiled: Any = numba.njit(function, nogil=True, error_model="numpy", **options)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable
        compiled._cache = _DisposableCache(function)
    return cast(F, compiled)


def inlined_kernel(function: F) -> F:
    """A kernel that makes no arrays, and costs nothing to call from another for every round.

    Numba otherwise counts references to each array passed, which takes longer than the round.
    """
    return kernel(function, _nrt=False, forceinline=True)


def _refuse(*_: object, **__: object) -> NoReturn:
    raise CardpitError(
        f"Simulating needs the Numba library, which this Python cannot load ({_missing}). "
        "Numba is not made for browsers, Intel Macs or 32-bit Arm, or at first for a new Python. "
        "Play, and the exact odds and risk, work without it."
    )
