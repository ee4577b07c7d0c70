"""The distribution of a bankroll that moves by random whole steps until it meets a barrier.

Round by round, the work would be the rounds times the whole spread of the bankroll. But the part
of the distribution that is too far from a barrier to meet it in n rounds can take all n in one
convolution. Only the edges go in smaller leaps, and they are narrow.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, inf
from typing import NamedTuple

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.analysis.progress import progress

NEGLIGIBLE = 1e-18
SHORTEST_LEAP = 16
STAGES = 4  # an edge takes its rounds in so many shorter leaps


class Mass(NamedTuple):
    """The chances of consecutive whole numbers, from `low` up."""

    low: int
    chances: Array

    @property
    def end(self) -> int:
        return self.low + len(self.chances)

    def between(self, start: float, stop: float) -> Mass:
        first, last = (int(min(max(edge, self.low), self.end)) - self.low for edge in (start, stop))
        return Mass(self.low + first, self.chances[first:last])

    def trimmed(self, least: float = NEGLIGIBLE) -> Mass:
        kept = self.chances > least
        if not kept.any():
            return NO_MASS
        first, last = int(kept.argmax()), len(kept) - int(kept[::-1].argmax())
        return Mass(self.low + first, self.chances[first:last])


NO_MASS = Mass(0, np.zeros(0))
Steps = Mapping[int, float]
"""The chance of each step in one round."""


def reach(steps: Steps, rounds: int) -> tuple[int, int]:
    """How far down and up a walk can stray in so many rounds, but for a negligible chance.

    This is Chernoff's bound, which by Doob's inequality holds for the whole path.
    """
    logs, bounds = np.log(list(steps.values())), []
    for sign in (-1, 1):
        moves = sign * np.array(list(steps), float)
        tilts = np.geomspace(1e-7, 40, 100) / max(moves.max(), 1)
        growth = np.logaddexp.reduce(tilts[:, None] * moves + logs, axis=1).clip(0)
        likely = ((rounds * growth - np.log(NEGLIGIBLE)) / tilts).min()
        bounds.append(ceil(min(likely, rounds * max(moves.max(), 0))))
    return bounds[0], bounds[1]


class Walk:
    """A walk from 0. It stops below the first of its `tiers`, or at `goal` and above.

    A tier is a position and the steps that are taken from there up to the next tier, lowest first.
    All but the last are for a bankroll too short to make every choice in full.
    """

    def __init__(self, tiers: Sequence[tuple[int, Steps]], goal: float, rounds: int) -> None:
        self._tiers, self._goal, self._rounds = tiers, goal, rounds
        self._clear, self._steps = tiers[-1]
        # There can be a tier for every short position, so all their moves are listed in one table.
        # Each column is a move: where it starts, counted from the floor; where it ends; its chance.
        moves = [
            (origins - tiers[0][0], origins + step, np.full(len(origins), chance))
            for (start, steps), (stop, _) in pairwise(tiers)
            for origins in [np.arange(start, stop, dtype=np.int64)]
            for step, chance in steps.items()
        ]
        self._short_moves = [np.concatenate(row) for row in zip(*moves, strict=True)]
        self._leaps: dict[int, Mass] = {}
        self._reaches: dict[int, tuple[int, int]] = {}
        self._spectrum = lru_cache(24)(lambda n, size: np.fft.rfft(self._leap(n).chances, size))
        self.ruined = self.won = NO_MASS
        self.length = 0.0
        """The rounds played, on average."""
        self._rounds_short = np.zeros(self._clear - tiers[0][0])
        self.playing = self._advance(self._stop(Mass(0, np.ones(1))), 0, rounds)

    @property
    def rounds_by_tier(self) -> list[float]:
        """How many of the rounds are played in each tier, on average."""
        starts = [start - self._tiers[0][0] for start, _ in self._tiers]
        short = [float(self._rounds_short[a:b].sum()) for a, b in pairwise(starts)]
        return [*short, self.length - sum(short)]

    def _advance(self, live: Mass, done: int, rounds: int) -> Mass:
        if not len(live.chances):
            return live
        if rounds < SHORTEST_LEAP:
            progress("Following the bankroll", done / self._rounds)
            for _ in range(rounds):
                live = self._step(live)
            return live
        if rounds not in self._reaches:
            self._reaches[rounds] = reach(self._steps, rounds)
        down, up = self._reaches[rounds]
        start, stop = self._clear + down, self._goal - up
        safe = live.between(start, stop)
        # Edges that could run into each other are cheaper to keep in one piece.
        if stop - start < down + up and len(safe.chances) < len(live.chances):
            safe, edges = NO_MASS, [live]
        else:
            edges = [live.between(-inf, start), live.between(stop, inf)]
        parts = []
        for edge in edges:
            for since, until in pairwise(done + rounds * n // STAGES for n in range(STAGES + 1)):
                edge = self._advance(edge, since, until - since)
            parts.append(edge)
        if len(safe.chances):
            self.length += rounds * float(safe.chances.sum())
            parts.append(self._after(safe, rounds).between(self._clear, self._goal))
        return added(parts)

    def _step(self, live: Mass) -> Mass:
        if not len(live.chances):
            return live
        self.length += float(live.chances.sum())
        clear = _shift(live.between(self._clear, inf), self._steps)
        return self._stop(added([clear, self._step_short(live.between(-inf, self._clear))]))

    def _step_short(self, short: Mass) -> Mass:
        if not len(short.chances):
            return short
        floor, (origins, ends, chances) = self._tiers[0][0], self._short_moves
        held, low = np.zeros(self._clear - floor), int(ends.min())
        held[short.low - floor : short.end - floor] = short.chances
        self._rounds_short += held
        return Mass(low, np.bincount((ends - low).astype(np.intp), held[origins] * chances))

    def _stop(self, mass: Mass) -> Mass:
        floor = min(self._tiers[0][0], self._goal)
        self.ruined = added([self.ruined, mass.between(-inf, floor)])
        self.won = added([self.won, mass.between(self._goal, inf)])
        return mass.between(floor, self._goal).trimmed()

    def _after(self, mass: Mass, rounds: int) -> Mass:
        """Where the `mass` is after a leap. The same leap comes often, so its transform is kept."""
        leap = self._leap(rounds)
        low, size = mass.low + leap.low, len(mass.chances) + len(leap.chances) - 1
        if len(mass.chances) * len(leap.chances) < 1_000_000:
            return Mass(low, np.convolve(mass.chances, leap.chances)).trimmed()
        # The transform is quickest on lengths that have only small factors.
        padded = min(odd << (size // odd).bit_length() for odd in (1, 3, 5, 9, 15))
        spectrum = np.fft.rfft(mass.chances, padded) * self._spectrum(rounds, padded)
        chances = np.fft.irfft(spectrum, padded)[:size]
        chances[chances < 1e-15 * chances.max()] = 0  # no more than the transform's own rounding
        return Mass(low, chances).trimmed()

    def _leap(self, rounds: int) -> Mass:
        """Where so many rounds lead, with no barrier in the way."""
        if rounds == 1:
            return _shift(Mass(0, np.ones(1)), self._steps)
        if rounds not in self._leaps:
            half = rounds // 2
            self._leaps[rounds] = self._after(self._leap(half), rounds - half)
        return self._leaps[rounds]


def added(masses: Iterable[Mass]) -> Mass:
    parts = [mass for mass in masses if len(mass.chances)]
    if len(parts) < 2:
        return parts[0] if parts else NO_MASS
    low = min(part.low for part in parts)
    total = np.zeros(max(part.end for part in parts) - low)
    for part in parts:
        total[part.low - low : part.end - low] += part.chances
    return Mass(low, total)


def _shift(mass: Mass, steps: Steps) -> Mass:
    if not (size := len(mass.chances)):
        return mass
    least = min(steps)
    moved = np.zeros(size + max(steps) - least)
    for step, chance in steps.items():
        moved[step - least : step - least + size] += chance * mass.chances
    return Mass(mass.low + least, moved)
