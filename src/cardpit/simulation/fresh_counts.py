"""How many rounds end in each cell, where each has a fresh shuffle and there is one plan.

Nothing else about such a round is needed, so one kernel deals and counts a whole block.

A set of cards' *pattern* is its ranks, and whether they are of one suit. Most wagers look at
nothing else. Three cards have only 910 patterns, so the processor's cache has room for a counter
for each deal. Then the deals are counted, and the cell of each is looked up once at the end.
"""

import numpy as np
from numpy import uint8, uint16, uint32

from cardpit.analysis.draws import Array
from cardpit.games.parts import Layout
from cardpit.simulation.cells import CellLookup, find_cells
from cardpit.simulation.clues import ClueTables, Luck, choose_by_clue, find_clues
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealing import (
    BATCH,
    RANK_SETS,
    Batch,
    DealShape,
    DealSource,
    DealtRounds,
    deal_fresh,
    numbered_cards,
)

COPIES = 8  # counters for each cell, used in turn: adding to one twice running causes a wait

RUN = 16 * BATCH
"""Rounds dealt before they are counted. Dealing and counting push each other's data out of the
nearest cache, so they take long turns."""

MOST_WIDE_COUNTERS = 2**16
"""More counters than this fit the cache only as single bytes. Among so many deals, none is due more
than 120 times in a block, and the chance that one comes 256 times is under 1 in 10**20."""


def cells_by_pattern(layout: Layout, lookup: CellLookup) -> Array | None:
    """(hand's patterns, later patterns): each deal's cell, or None if it turns on more."""
    rows = _by_pattern(lookup.rows, layout.hand, layout.decks)
    columns = _by_pattern(lookup.columns, layout.later, layout.decks)
    if rows is None or columns is None:
        return None
    cells = np.zeros((rows.shape[1], columns.shape[1]), uint16)
    tables = np.split(lookup.entries, lookup.starts[1:-1])
    for table, width, row, column in zip(tables, lookup.widths, rows, columns, strict=True):
        cells += table.reshape(-1, width)[row].take(column, axis=1)
    return cells


def _by_pattern(classes: Array, count: int, decks: int) -> Array | None:
    """From (facets, numbered sets) to (facets, patterns), unless sets of one pattern differ."""
    cards = numbered_cards(count)
    _, ranks = np.unique((cards >> 2) @ 13 ** np.arange(count), return_inverse=True)
    patterns = ranks + RANK_SETS[count] * (cards & 3 == cards[:, :1] & 3).all(axis=1)
    possible = (cards[:, decks:] != cards[:, :-decks]).all(axis=1)  # no card is there too often
    patterns, classes = patterns[possible], classes[:, possible]
    found = np.zeros((len(classes), 2 * RANK_SETS[count]), classes.dtype)
    found[:, patterns] = classes
    return found if np.array_equal(found[:, patterns], classes) else None


def count_patterns(
    stream: Array, shape: DealShape, cell_of: Array, rounds: int, cells: int
) -> Array:
    """(cells,): deal at most a block of rounds, and say how many end in each cell."""
    shape, room = shape._replace(by_pattern=True), DealtRounds.room_for(RUN)
    counters, width = np.zeros(cells * COPIES, np.int64), uint16(cell_of.shape[1])
    dealt = np.zeros(cell_of.size, uint8 if cell_of.size > MOST_WIDE_COUNTERS else uint32)
    work = Batch.of(shape), room, np.empty(RUN, uint32), dealt
    _count_each_deal(stream, shape, cell_of.ravel(), width, rounds, counters, *work)
    assert counters.sum() == rounds, "a counter overflowed"
    return np.asarray(counters.reshape(cells, COPIES).sum(axis=1))


def count_cells(
    stream: Array,
    source: DealSource,
    lookup: CellLookup,
    clue_tables: ClueTables | None,
    rounds: int,
    cells: int,
) -> Array:
    """The same where patterns do not decide the cell, so that each round is looked up."""
    counters, room = np.zeros(cells * COPIES, np.int64), source.room()
    work = Batch.of(source.shape), room, np.empty_like(room.sights), np.empty_like(room.hands)
    luck = Luck.of(stream)
    _count_each_cell(stream, source.shape, lookup, clue_tables, luck, rounds, counters, *work)
    return np.asarray(counters.reshape(cells, COPIES).sum(axis=1))


@kernel
def _count_each_cell(
    stream: Array,
    shape: DealShape,
    lookup: CellLookup,
    clue_tables: ClueTables | None,
    luck: Luck,
    rounds: int,
    counters: Array,
    batch: Batch,
    room: DealtRounds,
    places: Array,
    cells: Array,
) -> None:
    """The `counters` are a flattened table, with a row of `COPIES` for each cell."""
    while rounds:
        count = np.minimum(rounds, deal_fresh(stream, shape, batch, room))
        if clue_tables is None:
            for i in range(count):
                cells[i] = 0
        else:
            find_clues(clue_tables, room.sights[:count], luck, cells)
            choose_by_clue(clue_tables, room.hands[:count], cells)
        find_cells(lookup, room.hands[:count], room.laters, places, cells)
        for i in range(count):
            counters[uint32(COPIES * cells[i] + i % COPIES)] += 1
        rounds -= count


@kernel
def _count_each_deal(
    stream: Array,
    shape: DealShape,
    cell_of: Array,
    width: uint16,
    rounds: int,
    counters: Array,
    batch: Batch,
    room: DealtRounds,
    deals: Array,
    dealt: Array,
) -> None:
    """`cell_of`, and how often each deal is `dealt`, are flattened tables with `width` columns."""
    while rounds > 0:
        count = deal_fresh(stream, shape, batch, room)
        for i in range(count):  # apart from the counting, this loop can use vector registers
            deals[i] = room.hands[i] * width + room.laters[i]
        for i in range(np.minimum(rounds, count)):
            dealt[deals[i]] += 1
        rounds -= count
    for deal in range(len(dealt)):
        counters[uint32(COPIES * cell_of[deal] + deal % COPIES)] += dealt[deal]
