"""Play every deal by one strategy, and count the deals that end in each cell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import TypeVar

import numpy as np

from cardpit.analysis.counting import Count, Deals, count, deals
from cardpit.analysis.draws import Array, Shoe, shoe_without
from cardpit.analysis.glimpses import play_with_glimpses
from cardpit.analysis.payoffs import Cell, exact_net, facets_of, options, paid_net, whole
from cardpit.analysis.question import house_bets
from cardpit.analysis.strategy import BEST, Strategy, read_strategy
from cardpit.core.cards import Cards
from cardpit.core.chips import Chips
from cardpit.games.bets import Bets, BetsLike
from cardpit.games.game import Game
from cardpit.games.parts import Choice

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Tally:
    deals: Deals
    count: Count
    cells: Mapping[Cell, int]
    """The ways for a round to end in each cell."""
    picks: Array | None
    """Which of its `options` each row of the count takes. With one card glimpsed there is a
    column for each face, and -1 where it cannot show. With more, there are too many to keep."""

    @property
    def total(self) -> int:
        return sum(self.cells.values())

    def ways_by(self, key: Callable[[Cell], T]) -> Counter[T]:
        ways: Counter[T] = Counter()
        for cell, n in self.cells.items():
            ways[key(cell)] += n
        return ways


def tally(
    game: Game, bets: Bets, strategy: Strategy = BEST, shoe: Shoe | None = None, sees: int = 0
) -> Tally:
    """Tally a seat's rounds. Only best play makes use of the `sees` later cards glimpsed."""
    unit = gcd(*(bet.hundredths for bet in bets.values()))  # play depends only on proportions
    shares = tuple((name, bet.hundredths // unit) for name, bet in bets.items())
    if strategy.least is not None or game.main.name not in bets:
        sees = 0
    return _tally(game, shares, strategy.least, shoe or shoe_without(game.layout), sees)


@lru_cache(maxsize=64)
def _tally(
    game: Game, shares: tuple[tuple[str, int], ...], least: float | None, shoe: Shoe, sees: int
) -> Tally:
    bets = {name: Chips.from_hundredths(share) for name, share in shares}
    dealing = deals(game.layout, facets_of(game, bets))
    counted = count(dealing, shoe)
    outcomes = [dealing.outcomes[number] for number in counted.outcomes]
    cells: dict[Cell, int] = {}
    picks = np.zeros((len(counted.hands), len(shoe) if sees == 1 else 1), np.int8)
    for kind, rows in rows_by_kind(game, counted).items():
        choices = options(game, kind, bets)
        table = [[Cell(kind, c, dealing.facets, o) for o in outcomes] for c in choices]
        nets, _ = whole([[exact_net(game, bets, cell) for cell in row] for row in table])
        if sees:
            ways, picks[rows] = play_with_glimpses(dealing, counted, rows, nets, shoe, sees)
        else:
            if least is None:
                pick = (counted.ways[rows].astype(object) @ nets.T).argmax(axis=1)
            else:
                bold = np.array([game.standing(counted.hands[row]) >= least for row in rows])
                pick = bold * (len(choices) - 1)
            dealt = counted.dealt[rows] * (pick == np.arange(len(choices))[:, None])
            ways, picks[rows, 0] = dealt @ counted.ways[rows].astype(np.int64), pick
        cells |= {table[c][o]: int(ways[c, o]) for c, o in np.argwhere(ways)}
    return Tally(dealing, counted, cells, picks if sees < 2 else None)


def rows_by_kind(game: Game, counted: Count) -> dict[int, Array]:
    kinds = [game.kind(hand) for hand in counted.hands]
    return {kind: np.flatnonzero(np.equal(kinds, kind)) for kind in sorted(set(kinds))}


def chooser(
    game: Game, bets: BetsLike | None = None, strategy: str | Strategy = BEST
) -> Callable[[Cards], Choice | None]:
    """What `strategy` chooses for any hand from a fresh shoe: None where no choice is open."""
    stakes = house_bets(game, bets)
    played = tally(game, stakes, read_strategy(game, strategy))
    assert played.picks is not None
    picks = played.picks[played.count.row_of, 0].tolist()
    return lambda hand: options(game, game.kind(hand), stakes)[picks[played.deals.number(hand)]]


def net_chances(
    game: Game,
    bets: BetsLike | None = None,
    strategy: str | Strategy = BEST,
    spare: Chips | None = None,
) -> dict[Chips, Fraction]:
    """The exact chance of each net for one round of these bets, in chips as the table pays them.

    A seat with only `spare` chips behind its bets takes the meekest choice whenever it cannot
    cover in full the one that it wants.
    """
    stakes = house_bets(game, bets)
    played = tally(game, stakes, read_strategy(game, strategy))

    def net(cell: Cell) -> Chips:
        if cell.choice and spare is not None and stakes[game.main.name] * cell.choice.extra > spare:
            cell = cell._replace(choice=options(game, cell.kind, stakes)[0])
        return paid_net(game, stakes, cell)

    return {won: Fraction(n, played.total) for won, n in sorted(played.ways_by(net).items())}
