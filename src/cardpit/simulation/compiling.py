"""How every kernel is compiled. Without Numba, modules still load and each kernel refuses.

A user waits for the compiler on their first run, so kernels leave to NumPy all that is not done
for every round. In a kernel, making an array or assigning to a slice takes as long to compile as
a dozen lines of arithmetic. Kernels also call `np.minimum` and not `min`, which Numba would compile
as a function of its own for each pair of types.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn, TypeVar, cast
from zlib import crc32

from cardpit.analysis.progress import COMPILING, progress
from cardpit.core.errors import CardpitError

try:
    import numba
    from numba.core.caching import FunctionCache
    from numba.extending import register_jitable
except ImportError as error:
    _missing: ImportError | None = error
else:
    _missing = None

    class _DisposableCache(FunctionCache):
        """Numba's cache, except that a file which cannot be read or written is done without."""

        def load_overload(self, *arguments: Any) -> Any:
            found = None
            try:
                found = super().load_overload(*arguments)
            except Exception:  # a damaged pickle can raise anything
                with suppress(OSError):
                    self.flush()
            if found is None:
                progress(COMPILING, 0)
            return found

        def save_overload(self, *arguments: Any) -> None:
            with suppress(Exception):
                super().save_overload(*arguments)


_SOURCES = crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def kernel(function: F, **options: Any) -> F:
    """Compile on first use and keep the result on disk. A kernel lets other threads run.

    There is no fast-math, so floats come out the same on every processor. A kernel makes no arrays,
    so Numba counts no references to them, which can take longer than a round.
    """
    if _missing:
        return cast(F, _refuse)
    # Numba notices a change to a kernel's own file, but not to the kernels that it calls.
    function.__qualname__ += f"_{_SOURCES:x}"
    compiled: Any = numba.njit(function, nogil=True, **_OPTIONS | options)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache is writable
        compiled._cache = _DisposableCache(function)
    return cast(F, compiled)


def array_making_kernel(function: F) -> F:
    return kernel(function, _nrt=True)


def shared_kernel(function: F) -> F:
    """A large kernel that another also calls. It is copied in, so as not to be compiled twice."""
    return kernel(function, inline="always")


def inlined(function: F) -> F:
    """Part of a kernel, which costs nothing to call for every round. To Python it stays Python."""
    if not _missing:
        register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def _refuse(*_: object, **__: object) -> NoReturn:
    raise CardpitError(
        f"Simulating needs the Numba library, which this Python cannot load ({_missing}). "
        "Numba is not made for browsers, Intel Macs or 32-bit Arm, or at first for a new Python. "
        "Play, and the exact odds and risk, work without it."
    )
