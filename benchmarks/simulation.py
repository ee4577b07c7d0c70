"""The simulator's rounds a second, beside vectorised C, a NumPy shuffle and a Python loop.

    python -m benchmarks.simulation [YARDSTICK.c] [--runs N] [--only WORD ...]

The C program is `yardstick.c`, beside this file, unless another is named. It prints a line for
each game: its name, then its rounds a second. The contenders take turns, and each keeps its best
run, since another program can only ever slow one down.

Both are compiled for the same processor. To hold them to AVX2 on one that has AVX-512:

    NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES= python -m benchmarks.simulation
"""

import argparse
import os
import platform
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from llvmlite.binding import get_host_cpu_features

from benchmarks.timing import seconds
from cardpit import Game, RedDog, ThreeCardPoker
from cardpit.core.cards import DECK
from cardpit.simulation.plans import Plan
from cardpit.simulation.rounds import compare, simulate
from cardpit.simulation.visits import simulate_visits
from tests.choosing import chooser

PROCESSOR = os.environ.get("NUMBA_CPU_NAME", "native")
HAS_AVX512 = PROCESSOR == "native" and get_host_cpu_features().get("avx512bw", False)

GAMES = (ThreeCardPoker(), RedDog())
TIMES_C = {"three-card": 1.5, "red-dog": 2} if HAS_AVX512 else {"three-card": 2, "red-dog": 3}
SIDE_BETS = ThreeCardPoker(six_card_bonus="1000-200-50-25-20-10-5", prime="4-3")
SHOE = RedDog(penetration="75%")
TAGS = "5,1,0,-1,-2,-2,-2,-2,-2,-1,0,1,5"
CAPPED = ThreeCardPoker(max_payout=100)
BAD_BEAT = {"cards": "beaten", "pays": {"straight or better": 100, "flush": 25, "pair": 5}}
EXTRAS = {
    "progressive": (ThreeCardPoker.load("progressive"), {"bets": {"ante": 1, "progressive": 1}}),
    "Million Dollar": (
        ThreeCardPoker.load("million-dollar"),
        {"bets": {"ante": 1, "million-dollar": 5}},
    ),
    "beaten hand": (ThreeCardPoker(side_bets={"beat": BAD_BEAT}), {"bets": {"ante": 1, "beat": 1}}),
    "cap": (CAPPED, {"bets": {"ante": 25, "pair-plus": 25}}),
}
CARDS_SEEN = {
    "face up": (ThreeCardPoker.load("face-up"), {}),
    "glimpse by group": (ThreeCardPoker(), {"sees": 1, "tells": "A/JQK", "how_often": "80%"}),
}

YARDSTICK = Path(__file__).with_name("yardstick.c")
ON_X86 = (f"-march={PROCESSOR}", "-mtune=icelake-server", "-mprefer-vector-width=512")


def build(source: Path, folder: str) -> Path:
    program = Path(folder) / "yardstick"
    flags = ON_X86 if platform.machine().lower() in ("x86_64", "amd64") else ("-mcpu=native",)
    subprocess.run([os.environ.get("CC", "cc"), "-O3", *flags, source, "-o", program], check=True)
    return program


def c_rates(program: Path) -> dict[str, float]:
    printed = subprocess.run([program], check=True, capture_output=True, text=True).stdout
    return {f"{name}: C": float(rate) for name, rate, *_ in map(str.split, printed.splitlines())}


def numpy_shuffle(game: Game, rounds: int = 50_000) -> float:
    """Only shuffles a shoe for each round, and settles nothing."""
    shoes = np.tile(np.arange(game.layout.size, dtype=np.int16), (rounds, 1))
    return rounds / seconds(lambda: np.random.default_rng(1).permuted(shoes, axis=1, out=shoes))


def python_loop(game: Game, rounds: int = 10_000) -> float:
    """Samples the cards with `random`, and plays them through the library's `Round`."""
    shoe, choose = DECK * game.layout.decks, chooser(game)

    def play() -> None:
        for _ in range(rounds):
            dealt = game.deal(1, cards=random.sample(shoe, game.layout.most_cards(1)))
            choice = choose(dealt.hand())
            (dealt.choose(choice.name) if choice else dealt).settlement()

    return rounds / seconds(play)


def flat(game: Game, rounds: float, workers: int = 1, **plan: object) -> float:
    return simulate(game, rounds, seed=1, workers=workers, **plan).rounds_per_second


def visits(game: Game, staking: str) -> float:
    terms = {"bankroll": 1000, "rounds": 1000, "visits": 25_000, "staking": staking}
    return simulate_visits(game, 5, seed=1, workers=1, **terms).rounds_per_second


def two_strategies(game: Game) -> float:
    plans = [Plan(game), Plan(game, strategy="always")]
    return compare(plans, 1e7, seed=1, workers=1).results[0].rounds_per_second


Row = tuple[str, Callable[[], float], str, float]
"""A name, what measures it, the rate to set it against, and the least ratio (0 for none)."""


def rows() -> list[Row]:
    found: list[Row] = []
    for game in GAMES:
        own, c = f"{game.name}: flat", f"{game.name}: C"
        found += [
            (own, partial(flat, game, 2e8), c, TIMES_C[game.name]),
            (f"{game.name}: NumPy shuffle", partial(numpy_shuffle, game), c, 0),
            (f"{game.name}: Python loop", partial(python_loop, game), c, 0),
            (f"{game.name}: two workers", partial(flat, game, 4e8, workers=2), own, 1.8),
            (f"{game.name}: Martingale visits", partial(visits, game, "martingale"), own, 0.1),
            (f"{game.name}: proportional visits", partial(visits, game, "proportional"), own, 0.1),
            (f"{game.name}: two strategies", partial(two_strategies, game), own, 0),
        ]
    every_bet = partial(flat, SIDE_BETS, 4e7, bets=dict.fromkeys(SIDE_BETS.wagers, 1))
    tagged = partial(flat, SHOE, 2.5e7, tags=TAGS, ramp="22:10")
    for plays, least in (EXTRAS, 0.1), (CARDS_SEEN, 0.4):
        found += [
            (f"three-card: {name}", partial(flat, game, 8e7, **plan), "three-card: flat", least)
            for name, (game, plan) in plays.items()
        ]
    return [
        *found,
        (
            "three-card: capped Martingale",
            partial(visits, CAPPED, "martingale"),
            "three-card: flat",
            0,
        ),
        ("three-card: every side bet", every_bet, "three-card: flat", 0.1),
        ("red-dog: tag count", tagged, "red-dog: flat", 0.1),
        ("red-dog: perfect knowledge", partial(flat, SHOE, 1e6, perfect=True), "red-dog: flat", 0),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("yardstick", type=Path, nargs="?", default=YARDSTICK, help="a C source")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", nargs="+", default=[""], help="flat, and rows with these words")
    arguments = parser.parse_args()
    asked = [row for row in rows() if any(word in row[0] for word in ["flat", *arguments.only])]

    best: dict[str, float] = defaultdict(float)
    with tempfile.TemporaryDirectory() as folder:
        program = build(arguments.yardstick, folder)
        for _ in range(arguments.runs):
            rates = c_rates(program) | {name: measure() for name, measure, _, _ in asked}
            best |= {name: max(best[name], rate) for name, rate in rates.items()}

    print("Millions of rounds a second")
    for name, _, against, least in asked:
        ratio = best[name] / best[against]
        verdict = f" (at least {least:g}) {'ok' if ratio >= least else 'MISSED'}" if least else ""
        yardstick = f"{against.partition(': ')[2]:>4} {best[against] / 1e6:6.1f}"
        print(f"{name:<33}{best[name] / 1e6:8.3f} against {yardstick} = {ratio:.3g}{verdict}")
    return any(best[name] < least * best[against] for name, _, against, least in asked)


if __name__ == "__main__":
    sys.exit(int(main()))
