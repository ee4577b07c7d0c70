"""Best play for a seat that glimpses some of the later cards before it chooses."""

from math import comb, gcd

import numpy as np

from cardpit.analysis.counting import Count, Deals
from cardpit.analysis.draws import Array, Shoe
from cardpit.analysis.progress import progress


def play_with_glimpses(
    deals: Deals, count: Count, rows: Array, nets: Array, shoe: Shoe, sees: int
) -> tuple[Array, Array]:
    """Choose for these rows against every glimpse. `nets` has a row for each option.

    Gives the ways for each option and outcome, counting a deal once for each set of its later
    cards that could be the one glimpsed; and, if that is one card, each row's pick against it.
    """
    glimpses, shown = deals.laters.parts(sees)
    gains = np.zeros((len(nets), len(deals.outcomes)), object)
    gains[:, count.outcomes] = nets - nets[0]
    gains //= gcd(*gains.flat) or 1
    if abs(gains).max() * len(shown) * comb(sum(shoe), deals.laters.size) < 2**63:
        gains = gains.astype(np.int64)

    ways = np.zeros(gains.shape, np.int64)
    picks = np.zeros((len(rows), len(shoe) if sees == 1 else 1), np.int8)
    for place, row in enumerate(rows):
        progress("Weighing every glimpse", row / len(count.hands))
        left = np.array(shoe) - deals.hands.held[count.numbers[row]]
        met, weights = deals.met(count.numbers[row]).astype(np.intp), deals.laters.ways(left)
        pick, best = np.zeros(len(glimpses), np.int8), np.zeros(len(glimpses), gains.dtype)
        for option in range(1, len(gains)):
            gain, value = gains[option].take(met) * weights, np.zeros_like(best)
            for glimpse in shown:
                np.add.at(value, glimpse, gain)
            pick[value > best] = option
            best = np.maximum(best, value)
        picked = pick.take(shown)
        for option in range(1, len(gains)):
            times = (picked == option).sum(axis=0, dtype=np.int8) * weights
            ways[option] += count.dealt[row] * np.bincount(met, times, gains.shape[1]).astype(int)
        if sees == 1:
            picks[place] = np.where(left > 0, pick, -1)

    ways = ways[:, count.outcomes]
    every = len(shown) * count.dealt[rows] @ count.ways[rows].astype(np.int64)
    ways[0] = every - ways.sum(axis=0)
    return ways, picks
