"""From cards to cells. A cell is all that settlement needs to know of a round.

That is the hand's kind, the choice made and the outcome. Kernels only find and count cells, by
number. What a cell pays is asked of the rules, outside them. A round's cell is the first cell of
its kind and choice, plus the number of its outcome. With three outcomes, for example:

                       outcome 0   outcome 1   outcome 2
    spread 1, call         0           1           2
    spread 1, raise        3           4           5
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import uint16, uint32

from cardpit.analysis.cells import Cell, exact_net
from cardpit.analysis.deal_counts import Deals, deals
from cardpit.analysis.draws import Array, Draws, draws, faces_of
from cardpit.analysis.own_strategy import ChoiceTable, HandChoice
from cardpit.core.cards import DECK
from cardpit.core.errors import IllegalError
from cardpit.core.text import listed
from cardpit.games.bets import Bets, facets_of, options
from cardpit.games.game import Game
from cardpit.games.parts import Layout
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealing import FACES, numbered_cards

MOST_CELLS = 2**16


class CellTable:
    """Every cell that a seat's bets can end in, numbered, and what the rules pay for each.

    There are cells for what the strategy has `chosen`, and for every other option of those hands,
    as a short stack or a card counter may take it.
    """

    def __init__(self, game: Game, bets: Bets, chosen: Iterable[HandChoice]) -> None:
        self.game, self.bets = game, bets
        self.first_bet = next(iter(bets.values()))
        self.deals = deals(game.layout, facets_of(game, bets))
        used = list(dict.fromkeys(chosen))
        offered = [(kind, choice) for kind, _ in used for choice in options(game, kind, bets)]
        rows, outcomes = dict.fromkeys(offered + used), self.deals.outcomes
        if len(set(offered)) * len(outcomes) > MOST_CELLS:
            raise IllegalError(
                f"Together, {listed(map(game.title_of, bets), 'and')} can end in too many ways to "
                "simulate. Leave out a side bet, or ask for the exact odds.",
                field="bets",
            )
        if len(rows) * len(outcomes) > MOST_CELLS:
            message = "The strategy stakes too many different amounts to tabulate. Round them."
            raise IllegalError(message, field="strategy")
        self.first_cells = {row: n * len(outcomes) for n, row in enumerate(rows)}
        self.cells = [Cell(*row, self.deals.facets, each) for row in rows for each in outcomes]

    def nets(self, bets: Bets, units: int = 1) -> Array:
        """(cells,): the net of some amounts on these wagers, in chips for each of their `units`."""
        return np.array([float(exact_net(self.game, bets, cell) / units) for cell in self.cells])

    def first_cells_of(self, table: ChoiceTable) -> Array:
        """(rows, clues): the first cell of each choice that is made."""
        return np.array([self.first_cells[made] for made in table.choices], uint16)[table.made]

    def option_cells(self, kinds: Iterable[int]) -> Array:
        """(kinds, options): the first cell of each option. A short row repeats its last."""
        rows = [
            [self.first_cells[kind, choice] for choice in options(self.game, kind, self.bets)]
            for kind in kinds
        ]
        widest = max(map(len, rows))
        return np.array([row + row[-1:] * (widest - len(row)) for row in rows])


class CellLookup(NamedTuple):
    """One table for each facet, such that a round's cell is the sum of its entry in each.

    A facet's entries are its outcomes, multiplied as the digits of a number are. With facets of 4
    and 6 outcomes, the outcomes 2 and 5 have the entries 2 * 6 and 5. The first facet's entries
    also include the hand's first cell, which saves a pass over the rounds.
    """

    rows: Array  # (facets, numbered hands): the hand's row in each table
    columns: Array  # (facets, numbered later cards): their column in each table
    widths: Array  # (facets,): how many columns each table has
    starts: Array  # (facets + 1,): where each table starts in `entries`
    entries: Array  # the tables, flattened and laid end to end


@cache
def draw_numbers(layout: Layout, count: int) -> Array:
    """The analysis's number for each of the `numbered` sets of `count` cards."""
    faces = np.array(faces_of(layout, DECK))[numbered_cards(count)]
    return np.asarray(draws(layout, count).number(faces.T))


def hand_numbers(layout: Layout, hands: Draws) -> Array:
    """The number among `hands` of each `numbered` hand. A user's strategy always tells suits."""
    return draw_numbers(replace(layout, suits_matter=len(hands.deck) == FACES), layout.hand)


def make_lookup(deals: Deals, first_cells: Array) -> CellLookup:
    """Tables that add each round's outcome to `first_cells`, which is (numbered hands,)."""
    layout, stride = deals.layout, len(deals.outcomes)
    hands, laters = draw_numbers(layout, layout.hand), draw_numbers(layout, layout.later)
    parts: list[Sequence[Array]] = []
    for facet, grid in zip(deals.facets, deals.grids, strict=True):
        stride //= facet.outcomes
        parts.append((grid.hand_class[hands], grid.later_class[laters], grid.outcome * stride))
    row, column, table = parts[0] if parts else (0 * hands, 0 * laters, np.zeros((1, 1), int))
    columns_kept, column = _without_twins(table.T, column)
    # Hands that share a row may differ in their first cell, so make a row for each pair of the two.
    pairs, row = np.unique(row * MOST_CELLS + first_cells, return_inverse=True)
    old_row, first_cell = np.divmod(pairs, MOST_CELLS)
    table, row = _without_twins(columns_kept.T[old_row] + first_cell[:, None], row)
    parts[:1] = [(row, column, table)]

    rows, columns, tables = zip(*parts, strict=True)
    entries = np.concatenate([table.ravel() for table in tables])
    return CellLookup(
        np.array(rows, uint16),
        np.array(columns, uint16),
        np.array([table.shape[1] for table in tables], uint32),
        np.cumsum([0, *(table.size for table in tables)]),
        entries.astype(np.min_scalar_type(entries.max())),  # a smaller table stays in the cache
    )


def _without_twins(table: Array, row: Array) -> tuple[Array, Array]:
    """Keep one of each set of equal rows, so that more of the table stays in the cache.

    `row` holds numbers of the old table's rows, and is given back with the new table's.
    """
    first_of: dict[bytes, int] = {}
    twin_of = [first_of.setdefault(entries.tobytes(), n) for n, entries in enumerate(table)]
    kept, places = np.unique(twin_of, return_inverse=True)
    return table[kept], places[row]


@kernel
def find_cells(
    lookup: CellLookup, hands: Array, laters: Array, places: Array, cells: Array
) -> None:
    """Add each round's cell to `cells`. The arrays are (rounds,), and `places` is room to work."""
    for facet in range(len(lookup.widths)):
        rows, columns, width = lookup.rows[facet], lookup.columns[facet], lookup.widths[facet]
        table = lookup.entries[lookup.starts[facet] :]
        # With a loop to itself, each table has the processor's nearest cache to itself.
        for i in range(len(hands)):
            places[i] = rows[hands[i]] * width
        for i in range(len(hands)):
            places[i] += columns[laters[i]]
        for i in range(len(hands)):
            cells[i] += table[places[i]]
