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


class Luck(NamedTuple):
    """What decides, in each round of a block, whether the glimpse is had."""

    stream: Array
    words: Array  # room for one batch of its numbers

    @staticmethod
    def of(stream: Array) -> "Luck":
        """From the `stream` of the block's cards, before any is dealt."""
        return Luck(open_stream(int(stream[0]), 0), np.zeros(BATCH, uint64))


def chunks_with_clues(
    source: DealSource, stream: Array, clue_tables: Sequence["ClueTables | None"]
) -> Iterator[tuple[DealtRounds, list[Array]]]:
    """The deals of a block and, for each plan's `clue_tables`, the clue in each round."""
    # Every plan has the same luck, so one that glimpses more often has all of another's glimpses.
    lucks = [Luck.of(stream) if tables else None for tables in clue_tables]
    for deals in source.chunks(stream):
        clues = [
            tables.clues(deals.sights, len(source.shape.seen), luck)
            if tables and luck
            else np.zeros_like(deals.hands)
            for tables, luck in zip(clue_tables, lucks, strict=True)
        ]
        yield deals, clues


class ClueTables(NamedTuple):
    """From a deal to what is seen of it, and so to the choice.

    The clues of a round with the glimpse come first. If some rounds have none, theirs follow.
    """

    seen: int  # how many of the later cards a clue can tell of
    misses: uint64  # how many of the generator's 2**64 words mean that there is no glimpse
    width: uint32  # how many clues there are. The next three tables are flattened
    shown: Array  # (sights of so many cards, 2): the clue without the glimpse, then with it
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
            uint64((1 - how_often) * 2**64 // 1 if len(tables) > 1 else 0),
            uint32(starts[-1]),
            np.column_stack([shown[-1], shown[0]]).astype(uint16).ravel(),
            np.hstack(moved).astype(uint16).ravel(),
            np.hstack([cells.first_cells_of(table) for table in tables]).ravel(),
            first.row_of[hands].astype(uint16),
            first.swap_of[hands].astype(uint8),
        )

    def clues(self, sights: Array, seen: int, luck: Luck) -> Array:
        """(rounds,): what is known in each, from `sights` of so many cards."""
        if seen > self.seen:  # another plan sees more
            sights = sights // uint32(FACES ** (seen - self.seen))
        clues = np.empty(len(sights), uint16)
        find_clues(self, sights, luck, clues)
        return clues

    def swapped(self, hands: Array, clues: Array, swap_of: Array) -> Array:
        """(rounds,): each clue, with the suits swapped as its hand's are."""
        found = clues.copy()
        _look_up(self.moved, self.width, swap_of, hands, found)
        return found

    def chosen(self, hands: Array, clues: Array) -> Array:
        """(rounds,): the first cell of each choice."""
        cells = clues.copy()
        choose_by_clue(self, hands, cells)
        return cells


@kernel
def find_clues(tables: ClueTables, sights: Array, luck: Luck, clues: Array) -> None:
    for start in range(0, len(sights), BATCH):
        if tables.misses:
            fill(luck.stream, luck.words)
        some, found = sights[start : start + BATCH], clues[start:]
        for i in range(len(some)):
            found[i] = tables.shown[uint32(2 * some[i] + (luck.words[i] >= tables.misses))]


@kernel
def choose_by_clue(tables: ClueTables, hands: Array, clues: Array) -> None:
    """Put the first cell of each round's choice in the place of its clue."""
    _look_up(tables.moved, tables.width, tables.swap_of, hands, clues)
    _look_up(tables.first_cells, tables.width, tables.row_of, hands, clues)


@kernel
def _look_up(table: Array, width: uint32, row_of: Array, hands: Array, columns: Array) -> None:
    """Replace each round's column with the entry that a flattened table has in its hand's row."""
    for i in range(len(hands)):
        columns[i] = table[uint32(row_of[hands[i]] * width + columns[i])]
