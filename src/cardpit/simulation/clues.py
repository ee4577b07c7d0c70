"""Choices that turn on a card which is face up or glimpsed.

The dealing gives the later cards as a set, so it does not say which of them is seen, or whether a
glimpse is had. Those chances come from a second stream of random numbers. A seed then deals the
same cards whatever is seen of them, and plans that see different things can share their deals.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import factorial
from typing import NamedTuple

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.analysis.glimpses import Clues
from cardpit.analysis.own_strategy import ChoiceTable
from cardpit.simulation.cells import CellTable, draw_numbers, hand_numbers
from cardpit.simulation.dealing import MOST_CARDS, DealSource, DealtRounds

ORDERS = factorial(MOST_CARDS)
"""The orders that the later cards can lie in. Every count of ways to see them divides this."""


class Luck(NamedTuple):
    """What some rounds leave to chance, besides their cards. Each is (rounds,), or else unused."""

    orders: Array
    chances: Array  # the glimpse is had where this is below its share of the rounds


def chunks_with_luck(
    source: DealSource, stream: Array, clue_tables: Sequence["ClueTables | None"]
) -> Iterator[tuple[DealtRounds, Luck]]:
    """The deals of a block, each with as much luck as some plans' `clue_tables` need."""
    seeds = np.random.SeedSequence(stream.tolist()).spawn(2)
    orders, chances = (np.random.Generator(np.random.SFC64(seed)) for seed in seeds)
    sees, misses = any(clue_tables), any(each.how_often < 1 for each in clue_tables if each)
    for deals in source.chunks(stream):
        rounds = len(deals.hands)
        order = orders.integers(ORDERS, size=rounds * sees, dtype=np.uint32)
        yield deals, Luck(order, chances.random(rounds * misses))


class ClueTables(NamedTuple):
    """From a deal to what is seen of it, and so to the choice.

    The clues of a round with the glimpse come first. If some rounds have none, theirs follow.
    """

    shown: Array  # (numbered later cards, 2 * ORDERS): the clue with the glimpse, then without
    how_often: float
    moved: Array  # (swaps, clues): what each clue becomes when the suits are swapped
    first_cells: Array  # (rows, clues)
    row_of: Array  # (numbered hands,)
    swap_of: Array  # (numbered hands,)

    @staticmethod
    def of(cells: CellTable, tables: list[ChoiceTable], how_often: Fraction) -> "ClueTables":
        layout, first = cells.game.layout, tables[0]
        clues = [table.clues for table in tables]
        starts = np.cumsum([0, *map(len, clues)])
        shown = [_in_every_order(each) + start for each, start in zip(clues, starts, strict=False)]
        moved = [each.moved + start for each, start in zip(clues, starts, strict=False)]
        hands = hand_numbers(layout, first.hands)
        return ClueTables(
            np.vstack([shown[0], shown[-1]])
            .T[draw_numbers(layout, layout.later)]
            .astype(np.uint16),
            float(how_often),
            np.hstack(moved).astype(np.uint16),
            np.hstack([cells.first_cells_of(table) for table in tables]),
            first.row_of[hands],
            first.swap_of[hands],
        )

    def clues(self, deals: DealtRounds, luck: Luck) -> Array:
        """(rounds,): what is seen in each."""
        rounds = len(deals.hands)
        places = deals.laters * np.uint32(2 * ORDERS) + luck.orders[:rounds]
        if self.how_often < 1:
            places += (luck.chances[:rounds] >= self.how_often) * np.uint32(ORDERS)
        return np.asarray(self.shown.take(places))

    def swapped(self, hands: Array, clues: Array, swap_of: Array) -> Array:
        """(rounds,): each clue, with the suits swapped as its hand's are."""
        return np.asarray(self.moved.take((swap_of * self.moved.shape[1]).take(hands) + clues))

    def chosen(self, hands: Array, clues: Array) -> Array:
        """(rounds,): the first cell of each choice."""
        hands = hands.astype(np.intp)
        places = (self.row_of * self.moved.shape[1]).take(hands)
        places += self.swapped(hands, clues, self.swap_of)
        return np.asarray(self.first_cells.take(places))


def _in_every_order(clues: Clues) -> Array:
    """(ORDERS, draws of later cards): the clue that each gives."""
    return np.tile(clues.shown, (ORDERS // len(clues.shown), 1))
