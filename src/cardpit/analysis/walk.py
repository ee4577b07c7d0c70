"""The distribution of a bankroll that moves by random whole steps until it meets a barrier.

Round by round, the work would be the rounds times the whole spread of the bankroll. But the part
of the distribution that is too far from a barrier to meet it in n rounds can take all n in one
convolution. Only the edges go in smaller leaps, and they are narrow.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise
from math import ceil, gcd, inf

import numpy as np

from cardpit.analysis.mass import NEGLIGIBLE, Fold, Mass, Shift, Steps, added
from cardpit.analysis.progress import progress

SHORTEST_LEAP = 16
STAGES = 4  # an edge takes its rounds in so many shorter leaps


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
        fold = _tightest_fold([steps for _, steps in tiers], rounds)
        self._shift, self._short = Shift(fold, self._steps), _ShortRounds(fold, tiers)
        self._start = Mass(fold, 0, 0, np.ones((1, 1)))
        self._leaps: dict[int, Mass] = {}
        self._reaches: dict[int, tuple[int, int]] = {}
        self._spectrum = lru_cache(24)(lambda n, shape: self._leap(n).spectrum(shape))
        self.ruined = self.won = self._start.emptied()
        self.length = 0.0
        """The rounds played, on average."""
        self.playing = self._advance(self._stop(self._start), 0, rounds)

    @property
    def rounds_by_tier(self) -> list[float]:
        """How many of the rounds are played in each tier, on average."""
        starts = [start - self._tiers[0][0] for start, _ in self._tiers]
        short = [float(self._short.played[a:b].sum()) for a, b in pairwise(starts)]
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
            safe, edges = live.emptied(), [live]
        else:
            edges = [live.between(-inf, start), live.between(stop, inf)]
        parts = []
        for edge in edges:
            for since, until in pairwise(done + rounds * n // STAGES for n in range(STAGES + 1)):
                edge = self._advance(edge, since, until - since)
            parts.append(edge)
        if len(safe.chances):
            self.length += rounds * safe.total
            parts.append(self._after(safe, rounds).between(self._clear, self._goal))
        return added(*parts)

    def _step(self, live: Mass) -> Mass:
        self.length += live.total
        short, clear = live.between(-inf, self._clear), live.between(self._clear, inf)
        return self._stop(added(self._shift.of(clear), self._short.after(short)))

    def _stop(self, mass: Mass) -> Mass:
        floor = min(self._tiers[0][0], self._goal)
        self.ruined = added(self.ruined, mass.between(-inf, floor))
        self.won = added(self.won, mass.between(self._goal, inf))
        return mass.between(floor, self._goal).trimmed()

    def _after(self, mass: Mass, rounds: int) -> Mass:
        """Where the `mass` is after a leap. The same leap comes often, so its transform is kept."""
        return mass.plus(self._leap(rounds), partial(self._spectrum, rounds))

    def _leap(self, rounds: int) -> Mass:
        """Where so many rounds lead, with no barrier in the way."""
        if rounds == 1:
            return self._shift.of(self._start)
        if rounds not in self._leaps:
            half = rounds // 2
            self._leaps[rounds] = self._after(self._leap(half), rounds - half)
        return self._leaps[rounds]


class _ShortRounds:
    """The rounds played below the last tier, where every position may have steps of its own."""

    def __init__(self, fold: Fold, tiers: Sequence[tuple[int, Steps]]) -> None:
        self._floor, count = tiers[0][0], tiers[-1][0] - tiers[0][0]
        self.played = np.zeros(count)
        """How many are played from each position, on average, from the floor up."""
        # These tables list each position's steps. Any spare places have a chance of 0.
        shape = count, max(len(steps) for _, steps in tiers)
        ends, across = np.zeros(shape, np.int64), np.zeros(shape, np.intp)
        self._chances = np.zeros(shape)
        for (start, steps), (stop, _) in pairwise(tiers):
            places = slice(start - self._floor, stop - self._floor), slice(len(steps))
            ends[places], self._chances[places] = [*steps], [*steps.values()]
            across[places] = [*map(fold.columns_moved, steps)]
        ends += self._floor + np.arange(count, dtype=np.int64)[:, None]
        # Rows and columns are counted from the least that any of these steps can reach.
        self._top = int(ends.min(initial=self._floor)) // fold.span
        self._left = int(across.min(initial=0))
        self._rows = (ends // fold.span - self._top).astype(np.intp)
        self._across = across - self._left
        self._most = self._rows.max(initial=0), self._across.max(initial=0)

    def after(self, short: Mass) -> Mass:
        if not short.chances.any():
            return short.emptied()
        # A row may stick out of the short positions, but it has no chances there.
        places = ((short.numbers - self._floor) % len(self.played)).astype(np.intp)
        np.add.at(self.played, places, short.chances)
        columns = np.arange(short.chances.shape[1])[:, None]
        height, width = self._most[0] + 1, self._most[1] + len(columns)
        ends = self._rows[places] * width + self._across[places] + columns
        chances = short.chances[..., None] * self._chances[places]
        table = np.bincount(ends.ravel(), chances.ravel(), height * width).reshape(height, width)
        return Mass(short.fold, self._top, short.column + self._left, table)


def _tightest_fold(tiers: Sequence[Steps], rounds: int) -> Fold:
    """The fold that needs the least room. Its span divides the likeliest steps.

    >>> _tightest_fold([{-1000: 0.5, 1000: 0.4, 2333: 0.1}], rounds=500)
    Fold(span=1000, turn=333)
    >>> _tightest_fold([{-2: 0.5, 2: 0.4, 3: 0.1}], rounds=500)
    Fold(span=1, turn=1)
    """
    steps, span = tiers[-1], 0
    shares = {Fold(): 1.0}  # the columns that each could reach, as a share of its span
    for step in sorted(steps, key=steps.__getitem__, reverse=True):
        if span < 2 or gcd(span, step) > 1:
            span = gcd(span, step)
            continue
        fold, across = Fold(span, step % span), defaultdict[int, float](float)
        for each, chance in steps.items():
            across[fold.columns_moved(each)] += chance
        # A short bankroll with other moves across could spread the table without limit.
        if all(fold.columns_moved(each) in across for tier in tiers for each in tier):
            shares[fold] = sum(reach(across, rounds)) / span
    return min(shares, key=shares.__getitem__)
