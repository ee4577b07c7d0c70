"""Cells, and what each one pays.

A cell is all that settlement needs to know of a round, such as "a pair, played, and the dealer
wins". Millions of deals share a cell, so the table's own `pay` is called once for them all.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.core.chips import Chips
from cardpit.games.game import Game
from cardpit.games.parts import CAP, Choice, Facet
from cardpit.games.settlement import StakedPayment, pay


class Cell(NamedTuple):
    kind: int
    choice: Choice | None
    facets: tuple[Facet, ...]
    outcomes: tuple[int, ...]

    def outcome(self, facet: Facet) -> int:
        return self.outcomes[self.facets.index(facet)]

    def paid(
        self, game: Game, bets: Mapping[str, Chips], *, exact: bool = True
    ) -> list[StakedPayment]:
        return pay(game, bets, self.kind, self.choice, self.outcome, exact=exact)


class ReturnPerChip(NamedTuple):
    """One wager's result for each chip first bet on it, before rounding."""

    net: Fraction
    staked: Fraction
    label: str
    """The name of its row in a return table."""


def return_per_chip(game: Game, wager: str, bet: Chips, cell: Cell) -> ReturnPerChip:
    """What a `bet` on one wager gets in a cell, with its further stake and any bonus."""
    lines = cell.paid(game, {wager: bet})
    net, staked = sum(line.net for line in lines), sum(line.stake for line in lines)
    # A bonus is the last line and names the hand, so it leads: "Straight: hands tie".
    own = [line for line in lines if line.wager != CAP]
    first, *others = dict.fromkeys(line.payment.label for line in reversed(own))
    name = ": ".join([first, *map(str.lower, others)]) + ", capped" * (own != lines)
    # Where the other choice is to fold, the label alone tells which was made.
    told = any(choice.folds for choice in game.choices(cell.kind))
    if wager == game.main.name and cell.choice and cell.choice.extra and not told:
        name += f" ({cell.choice.name})"
    return ReturnPerChip(Fraction(net, bet.hundredths), Fraction(staked, bet.hundredths), name)


def exact_net(game: Game, bets: Mapping[str, Chips], cell: Cell) -> Fraction:
    """The net of all the bets in chips, before rounding."""
    return Fraction(sum(line.net for line in cell.paid(game, bets)), 100)


def paid_net(game: Game, bets: Mapping[str, Chips], cell: Cell) -> Chips:
    """The net of all the bets as the table pays it, with each payment rounded."""
    return Chips.from_hundredths(sum(int(line.net) for line in cell.paid(game, bets, exact=False)))


def as_integers(nets: Sequence[Sequence[Fraction]]) -> tuple[Array, int]:
    """A table of fractions as Python integers, which cannot overflow, and their denominator."""
    scale = lcm(*(net.denominator for row in nets for net in row))
    numerators = [[net.numerator * (scale // net.denominator) for net in row] for row in nets]
    return np.array(numerators, object), scale
