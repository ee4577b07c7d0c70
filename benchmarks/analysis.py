"""The analysis, each command as a whole process, against `python -c "import numpy"`.

Run `python -m benchmarks.analysis`. It exits with status 1 if a target is missed.
"""

import shlex
import subprocess
import sys
from contextlib import chdir, suppress
from tempfile import TemporaryDirectory

import psutil

from benchmarks.timing import IMPORT_NUMPY, cardpit, process, report, seconds, side_by_side
from cardpit import RedDog, ThreeCardPoker
from cardpit.analysis.advice import advise
from cardpit.analysis.expectation import expectation
from cardpit.core.cards import DECK

ODD_TABLE = "--set pair_plus=45-33-7-3:2-1 --set ante_bonus=6-3-3:2 --set ties=player"
SIDE_BETS = "--rules every-side-bet"
ALL_BETS = f"{SIDE_BETS} --bet 10 --bet pair-plus=5 --bet six-card-bonus=1 --bet prime=2"
BAD_BEAT = (
    "--set side_bets.bad-beat.cards=beaten --set 'side_bets.bad-beat.pays="
    "straight flush=1000, three of a kind=250, straight=60, flush=25, pair=10'"
)
LONG_VISIT = "--bet 10 --bankroll 10000 --rounds 10000"
FULL_TABLE = "--players 6 --output par.html"

COMMANDS = [
    ("odds, Red Dog", "odds red-dog --set spread_pays=13-4-3:2-1 --set decks=100", 5),
    ("odds, Three Card Poker", f"odds three-card {ODD_TABLE}", 5),
    ("advise, Red Dog", "advise red-dog --hand '5 K' --seen '7 7 8'", 5),
    ("advise, Three Card Poker", f"advise three-card --hand Q64 {ODD_TABLE}", 5),
    ("odds, six-card bets", f"odds three-card {SIDE_BETS}", 40),
    ("odds, four bets together", f"odds three-card {ALL_BETS}", 40),
    ("advise, four bets", f"advise three-card --hand Q64 {ALL_BETS}", 40),
    *((f"odds, {n} glimpsed", f"odds three-card --sees {n}", 40) for n in (1, 2, 3)),
    ("odds, four bets and 2 glimpsed", f"odds three-card --sees 2 {ALL_BETS}", 40),
    ("odds, a side bet on three cards", "odds three-card --rules progressive", 6),
    ("odds, a card face up", "odds three-card --rules face-up", 20),
    ("odds, a bet on the beaten hand", f"odds three-card {BAD_BEAT}", 20),
    ("odds, the Million Dollar bet", "odds three-card --rules million-dollar", 20),
    ("risk, Red Dog", f"risk red-dog {LONG_VISIT}", 40),
    ("risk, Three Card Poker", f"risk three-card {LONG_VISIT}", 40),
    ("risk, odd pay table and a goal", f"risk three-card {LONG_VISIT} {ODD_TABLE} --goal 11k", 40),
    ("risk, odds of 7 to 3", f"risk red-dog --set spread_pays=5-4-7:3-1 {LONG_VISIT}", 40),
    ("report, six seats", f"report three-card {FULL_TABLE}", 20),
    (
        "report, six seats and a progressive",
        f"report three-card --rules progressive {FULL_TABLE}",
        20,
    ),
]
MOST_MEGABYTES = 500


def peak_megabytes(command: tuple[str, ...]) -> float:
    peak = 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as child, suppress(psutil.Error):
        while child.poll() is None:
            peak = max(peak, child.memory_info().rss)
    return peak / 2**20


def warm_calls() -> None:
    """What the coach and the statistics pay for each round. These have no target."""
    poker, red_dog, gone = ThreeCardPoker(), RedDog(), DECK * 4
    calls = {
        "advise, Ante and Pair Plus": lambda: advise(poker, DECK[:15:5], {"ante": 2, "pp": 1}),
        "advise, running shoe": lambda: advise(red_dog, DECK[::30], 5, seen=gone),
        "expectation, fresh deck": lambda: expectation(poker, 5),
        "expectation, running shoe": lambda: expectation(red_dog, 5, gone),
    }
    for name, call in calls.items():
        call()
        print(f"{name:<44}{min(seconds(call) for _ in range(1000)) * 1e3:9.3f} ms, warm")


def main() -> bool:
    met = []
    for name, words, most in COMMANDS:
        command = cardpit(*shlex.split(words))
        times = side_by_side(process(command), process(IMPORT_NUMPY), runs=9 if most < 10 else 3)
        met.append(report(name, *times, most))
        if name.startswith("risk"):
            peak = peak_megabytes(command)
            print(f"{'  its memory':<44}{peak:9.0f} MB (at most {MOST_MEGABYTES})")
            met.append(peak < MOST_MEGABYTES)
    warm_calls()
    return all(met)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):  # for the sheets that are written
        sys.exit(not main())
