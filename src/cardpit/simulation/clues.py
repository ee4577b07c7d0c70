"""Choices that turn on a card which is face up or glimpsed.

The later cards that are seen are the first to be dealt. Whether a glimpse is had comes from a
second stream of random numbers. A seed then deals the same cards whatever is seen of them, and
plans that see different things can share their deals.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy import uint8, uint16, uint32, uint64

from cardpit.analysis.draws import Array, faces_of
from cardpit.analysis.own_strategy import ChoiceTable
from cardpit.core.cards import DECK
from cardpit.simulation.cells import CellTable, hand_numbers
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealing import BATCH, FACES, DealSource, DealtRounds, fill, open_stream


def chunks_with_clues(
    source: DealSource, stream: Array, clue_tables: Sequence["ClueTables | None"]
) -> Iterator[tuple[DealtRounds, list[Array]]]:
    """The deals of a block and, for each plan's `clue_tables`, the clue in each round."""
    # Every plan has the same luck, so one that glimpses more often has all of another's glimpses.
    lucks = np.tile(open_stream(int(stream[0]), 0), (len(clue_tables), 1))
    for deals in source.chunks(stream):
        clues = [
            tables.clues(deals.sights, len(source.shape.seen), luck)
            if tables
            else np.zeros_like(deals.hands)
            for tables, luck in zip(clue_tables, lucks, strict=True)
        ]
        yield deals, clues


class ClueTables(NamedTuple):
    """From a deal to what is seen of it, and so to the choice.

    The clues of a round with the glimpse come first. If some rounds have none, theirs follow.
    """

    seen: int  # how many of the later cards a clue can tell of
    shown: Array  # (sights of so many cards, 2): the clue without the glimpse, then with it
    misses: uint64  # how many of the generator's 2**64 words mean that there is no glimpse
    moved: Array  # (swaps, clues): what each clue becomes when the suits are swapped
    first_cells: Array  # (rows, clues)
    row_of: Array  # (numbered hands,)
    swap_of: Array  # (numbered hands,)

    @staticmethod
    def of(cells: CellTable, tables: list[ChoiceTable], how_often: Fraction) -> "ClueTables":
        layout, first = cells.game.layout, tables[0]
        clues, seen = [table.clues for table in tables], first.clues.cards_seen
        sights = np.array(faces_of(layout, DECK))[np.indices([FACES] * seen).reshape(seen, -1)]
        starts = np.cumsum([0, *map(len, clues)])
        shown = [each.numbers(sights) + start for each, start in zip(clues, starts, strict=False)]
        moved = [each.moved + start for each, start in zip(clues, starts, strict=False)]
        hands = hand_numbers(layout, first.hands)
        return ClueTables(
            seen,
            np.column_stack([shown[-1], shown[0]]).astype(uint16),
            uint64((1 - how_often) * 2**64 // 1 if len(tables) > 1 else 0),
            np.hstack(moved).astype(uint16),
            np.hstack([cells.first_cells_of(table) for table in tables]),
            first.row_of[hands].astype(uint16),
            first.swap_of[hands].astype(uint8),
        )

    def clues(self, sights: Array, seen: int, luck: Array) -> Array:
        """(rounds,): what is known in each, from `sights` of so many cards."""
        if seen > self.seen:  # another plan sees more
            sights = sights // uint32(FACES ** (seen - self.seen))
        clues, words = np.empty(len(sights), uint16), np.zeros(BATCH, uint64)
        _find_clues(self.shown.ravel(), self.misses, sights, luck, words, clues)
        return clues

    def swapped(self, hands: Array, clues: Array, swap_of: Array) -> Array:
        """(rounds,): each clue, with the suits swapped as its hand's are."""
        return np.asarray(self.moved.take((swap_of * self.moved.shape[1]).take(hands) + clues))

    def choose(self, hands: Array, clues: Array, places: Array, cells: Array) -> None:
        """Write the first cell of each round's choice into `cells`. `places` is room to work."""
        _choose(
            self.moved,
            self.swap_of,
            self.row_of,
            self.first_cells.ravel(),
            hands,
            clues,
            places,
            cells,
        )


@kernel
def _find_clues(
    shown: Array, misses: uint64, sights: Array, luck: Array, words: Array, clues: Array
) -> None:
    for start in range(0, len(sights), BATCH):
        if misses:
            fill(luck, words)
        some, found = sights[start : start + BATCH], clues[start:]
        for i in range(len(some)):
            found[i] = shown[uint32(2 * some[i] + (words[i] >= misses))]


@kernel
def _choose(
    moved: Array,
    swap_of: Array,
    row_of: Array,
    first_cells: Array,
    hands: Array,
    clues: Array,
    places: Array,
    cells: Array,
) -> None:
    for i in range(len(hands)):
        places[i] = moved[swap_of[hands[i]], clues[i]]
    for i in range(len(hands)):
        places[i] += row_of[hands[i]] * moved.shape[1]
    for i in range(len(hands)):
        cells[i] = first_cells[places[i]]
