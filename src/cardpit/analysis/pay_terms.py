"""How each figure of a pay table enters what a cell pays.

It is found by settling the cell under trial tables, so no rule is written again.
"""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from cardpit.analysis.cells import Cell, return_per_chip
from cardpit.core.chips import Chips
from cardpit.games.game import Game
from cardpit.games.pay_rule import PayRule


def pay_terms(rule: PayRule, cell: Cell) -> tuple[Fraction, list[Fraction]]:
    """A cell's uncapped net if every figure were 0, and what each figure adds for each 1."""
    wager = rule.game.wagers[rule.wager]
    nets, seen = [], tuple(map(cell.outcome, wager.facets))
    for game in _trials(rule):  # each has facets of its own, with the same outcomes
        alike = cell._replace(facets=game.wagers[wager.name].facets, outcomes=seen)
        nets.append(return_per_chip(game, wager.name, wager.amount or Chips(1), alike).net)
    slopes = [after - before for before, after in pairwise(nets)]
    return nets[0] - sum(slopes), slopes


@lru_cache(maxsize=8)
def _trials(rule: PayRule) -> list[Game]:
    """Tables that differ by one figure from each to the next: 1-1-1, 2-1-1, 2-2-1, 2-2-2."""
    rows, uncapped = len(rule.table), replace(rule, game=rule.game.with_rules(max_payout=None))
    return [uncapped.paying([2] * n + [1] * (rows - n)) for n in range(rows + 1)]
