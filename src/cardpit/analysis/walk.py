"""The distribution of a bankroll that moves by random whole steps until it meets a barrier.

Round by round, the work would be the rounds times the whole spread of the bankroll. But the part
of the distribution that is too far from a barrier to meet it in n rounds can take all n in one
convolution. Only the margins next to the barriers go in smaller leaps, and they are narrow.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import pairwise
from math import ceil, gcd, inf

import numpy as np

from cardpit.analysis.mass import NEGLIGIBLE, Mass, OneRound, Packing, Steps, merged
from cardpit.analysis.progress import progress

SHORTEST_LEAP = 16
STAGES = 4  # a margin splits its rounds into this number of smaller leaps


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


def tightest_packing(tiers: Sequence[Steps], rounds: int) -> tuple[Packing, float]:
    """The packing that needs least room, and that room as a share of what no packing needs.

    >>> tightest_packing([{-1000: 0.5, 1000: 0.4, 2333: 0.1}], rounds=500)
    (Packing(span=1000, shift=333), 0.122)
    >>> tightest_packing([{-2: 0.5, 2: 0.4, 3: 0.1}], rounds=500)
    (Packing(span=1, shift=1), 1.0)
    """
    shares = {Packing(): 1.0}
    for packing in _packings(tiers[-1]):
        across = defaultdict[int, float](float)
        for step, chance in tiers[-1].items():
            across[packing.across(step)] += chance
        # The columns needed are reckoned for the last tier, so no other may move in a new way.
        if all(packing.across(step) in across for steps in tiers for step in steps):
            shares[packing] = (sum(reach(across, rounds)) + 1) / packing.span
    return min(shares.items(), key=lambda pair: pair[1])


def _packings(steps: Steps) -> Iterator[Packing]:
    """Those worth trying: the span divides the likeliest steps, and an odd one out is the shift."""
    span = 0
    for step in sorted(steps, key=steps.__getitem__, reverse=True):
        if span > 1 and gcd(span, step) == 1:
            yield Packing(span, step % span)
        else:
            span = gcd(span, step)


class Walk:
    """A walk from 0, worked out as it is made. It stops below its `tiers`, or from `goal` up.

    A tier is a position and the steps that are taken from there up to the next tier, lowest first.
    All but the last are for a bankroll too short to make every choice in full. The chances of where
    it ends are in three parts: `ruined`, `won` and still `playing`.
    """

    def __init__(self, tiers: Sequence[tuple[int, Steps]], goal: float, rounds: int) -> None:
        self._tiers, self._goal, self._rounds = tiers, goal, rounds
        self._ample, self._steps = tiers[-1]
        packing, _ = tightest_packing([steps for _, steps in tiers], rounds)
        self._round, self._short = OneRound(packing, self._steps), _ShortOfChips(packing, tiers)
        self._start = Mass(packing, 0, 0, np.ones((1, 1)))
        self._leaps: dict[int, Mass] = {}
        self._reaches: dict[int, tuple[int, int]] = {}
        self._spectrum = lru_cache(24)(lambda n, shape: self._leap(n).spectrum(shape))
        self.ruined = self.won = self._start.emptied()
        self.length = 0.0
        """The rounds played, on average."""
        self.playing = self._advance(self._stop(self._start), 0, rounds)
        del self._spectrum  # it refers back to the walk, so neither would be freed promptly

    @property
    def rounds_by_tier(self) -> list[float]:
        """How many of the rounds are played in each tier, on average."""
        starts = [start - self._tiers[0][0] for start, _ in self._tiers]
        short = [float(self._short.played[a:b].sum()) for a, b in pairwise(starts)]
        return [*short, self.length - sum(short)]

    def _advance(self, live: Mass, done: int, rounds: int) -> Mass:
        if not live.chances.size:
            return live
        if rounds < SHORTEST_LEAP:
            progress("Following the bankroll", done / self._rounds)
            for _ in range(rounds):
                live = self._step(live)
            return live
        if rounds not in self._reaches:
            self._reaches[rounds] = reach(self._steps, rounds)
        down, up = self._reaches[rounds]
        start, stop = self._ample + down, self._goal - up
        safe = live.between(start, stop)
        # Margins that could run into each other are cheaper to keep in one piece.
        if stop - start < down + up and len(safe.chances) < len(live.chances):
            safe, margins = live.emptied(), [live]
        else:
            margins = [live.between(-inf, start), live.between(stop, inf)]
        parts = []
        for margin in margins:
            for since, until in pairwise(done + rounds * n // STAGES for n in range(STAGES + 1)):
                margin = self._advance(margin, since, until - since)
            parts.append(margin)
        if safe.chances.size:
            self.length += rounds * safe.total
            parts.append(self._after(safe, rounds).between(self._ample, self._goal))
        return reduce(merged, parts)

    def _step(self, live: Mass) -> Mass:
        self.length += live.total
        short, ample = live.between(-inf, self._ample), live.between(self._ample, inf)
        return self._stop(merged(self._round.after(ample), self._short.after(short)))

    def _stop(self, mass: Mass) -> Mass:
        floor = min(self._tiers[0][0], self._goal)
        self.ruined = merged(self.ruined, mass.between(-inf, floor))
        self.won = merged(self.won, mass.between(self._goal, inf))
        return mass.between(floor, self._goal).trimmed()

    def _after(self, mass: Mass, rounds: int) -> Mass:
        """Where the `mass` is after a leap. The same leap comes often, so its transform is kept."""
        return mass.convolved(self._leap(rounds), partial(self._spectrum, rounds))

    def _leap(self, rounds: int) -> Mass:
        """Where so many rounds lead, with no barrier in the way."""
        if rounds == 1:
            return self._round.after(self._start)
        if rounds not in self._leaps:
            half = rounds // 2
            self._leaps[rounds] = self._after(self._leap(half), rounds - half)
        return self._leaps[rounds]


class _ShortOfChips:
    """A round played below the last tier, where every position may have steps of its own."""

    def __init__(self, packing: Packing, tiers: Sequence[tuple[int, Steps]]) -> None:
        self._floor, count = tiers[0][0], tiers[-1][0] - tiers[0][0]
        self.played = np.zeros(count)
        """How many rounds are played from each position, on average, from the floor up."""
        # These arrays list each position's steps. Any spare places have a chance of 0.
        shape = count, max(len(steps) for _, steps in tiers)
        ends, across = np.zeros(shape, np.int64), np.zeros(shape, np.intp)
        self._chances = np.zeros(shape)
        for (start, steps), (stop, _) in pairwise(tiers):
            places = slice(start - self._floor, stop - self._floor), slice(len(steps))
            ends[places], self._chances[places] = [*steps], [*steps.values()]
            across[places] = [*map(packing.across, steps)]
        ends += self._floor + np.arange(count, dtype=np.int64)[:, None]
        # Rows and columns are counted from the least that any of these steps can reach.
        self._top = int(ends.min(initial=self._floor)) // packing.span
        self._left = int(across.min(initial=0))
        self._rows = (ends // packing.span - self._top).astype(np.intp)
        self._across = across - self._left
        self._most = int(self._rows.max(initial=0)), int(self._across.max(initial=0))

    def after(self, short: Mass) -> Mass:
        if not (short.chances.size and self.played.size):
            return short.emptied()
        # A row may also hold positions that are not short. Their chances are 0, so any place in
        # the lists will do for them, and the remainder only keeps it in range.
        places = ((short.positions - self._floor) % len(self.played)).astype(np.intp, copy=False)
        np.add.at(self.played, places, short.chances)
        columns = np.arange(short.chances.shape[1])[:, None]
        height, width = self._most[0] + 1, self._most[1] + len(columns)
        ends = self._rows.take(places, 0) * width + self._across.take(places, 0) + columns
        chances = short.chances[..., None] * self._chances.take(places, 0)
        moved = np.bincount(ends.ravel(), chances.ravel(), height * width).reshape(height, width)
        return Mass(short.packing, self._top, short.column + self._left, moved)
