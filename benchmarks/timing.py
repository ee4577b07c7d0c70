"""What the benchmarks share: timing against a yardstick, and one line for each target."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence

IMPORT_NUMPY = (sys.executable, "-c", "import numpy")


def cardpit(*arguments: str) -> tuple[str, ...]:
    return (sys.executable, "-m", "cardpit", *arguments)


def process(command: Sequence[str]) -> Callable[[], object]:
    return lambda: subprocess.run(command, check=True, capture_output=True)


def side_by_side(
    work: Callable[[], object], yardstick: Callable[[], object], runs: int
) -> tuple[float, float]:
    """The median seconds of each. They take turns, so that a busy moment slows both alike."""
    work(), yardstick()
    times = [(seconds(work), seconds(yardstick)) for _ in range(runs)]
    return statistics.median(t[0] for t in times), statistics.median(t[1] for t in times)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(name: str, measured: float, yardstick: float, most: float) -> bool:
    """Print a time against its yardstick, and say whether the ratio is within `most`."""
    ratio = measured / yardstick
    verdict = "ok" if ratio <= most else "MISSED"
    times = f"{measured * 1e3:9.3f} ms against {yardstick * 1e3:8.3f} ms"
    print(f"{name:<44}{times} = {ratio:6.2f} (at most {most:g}) {verdict}", flush=True)
    return ratio <= most
