"""The simulator's first run after installing, when Numba has nothing cached, as a whole process.

python -m benchmarks.first_run [--runs N]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.timing import IMPORT_NUMPY, cardpit, process, report, seconds
from cardpit.analysis.progress import COMPILING

MOST_IMPORTS = 25
MOST_TO_PROGRESS = 10  # about as long as a whole later run, most of which is loading Numba
STAKING = ("--bankroll", "200", "--bet", "5", "--rounds", "100", "--staking", "martingale")
COMMANDS = {
    f"{game}, {name}": cardpit("simulate", game, *options)
    for name, options in {"flat": (), "staking": STAKING}.items()
    for game in ("three-card", "red-dog")
}


def first_and_later(command: tuple[str, ...]) -> tuple[float, ...]:
    """Seconds: the yardstick, to the first run's progress line, to its end, and a later run."""
    yardstick = statistics.median(seconds(process(IMPORT_NUMPY)) for _ in range(3))
    with tempfile.TemporaryDirectory() as cache:
        how = {"env": os.environ | {"NUMBA_CACHE_DIR": cache}, "stdout": subprocess.DEVNULL}
        start = time.perf_counter()
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **how) as run:
            line, told = run.stderr.readline(), time.perf_counter() - start
            line += run.stderr.read()
        first = time.perf_counter() - start
        assert run.returncode == 0, line
        assert line.startswith(COMPILING), line
        return yardstick, told, first, seconds(lambda: subprocess.run(command, check=True, **how))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=3)
    runs, met = parser.parse_args().runs, []
    for name, command in COMMANDS.items():
        times = zip(*(first_and_later(command) for _ in range(runs)), strict=True)
        yardstick, told, first, later = map(statistics.median, times)
        met.append(report(f"{name}: the progress line", told, yardstick, MOST_TO_PROGRESS))
        met.append(report(f"{name}: the first run", first, yardstick, MOST_IMPORTS))
        met.append(report(f"{name}: a later run", later, yardstick, MOST_IMPORTS))
    return not all(met)


if __name__ == "__main__":
    sys.exit(int(main()))
