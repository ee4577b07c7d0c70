"""A wager's value as a quick function of its pay table's figures, for a search to call."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from operator import mul

import numpy as np

from cardpit.analysis.odds import odds
from cardpit.analysis.pay_rule import PayRule
from cardpit.analysis.payoffs import Cell, options
from cardpit.analysis.tally import rows_by_kind


def valuer(rule: PayRule) -> tuple[Callable[[Sequence[float]], float], list[float]]:
    """The wager's value under any figures, with best play for them, and its steepest slopes."""
    question = odds(rule.game)
    bets, played = question.bets_with(rule.wager), question.played(rule.wager)
    count, facets = played.count, played.deals.facets
    outcomes = [played.deals.outcomes[number] for number in count.outcomes]
    kinds = rows_by_kind(rule.game, count)
    most = max(len(options(rule.game, kind, bets)) for kind in kinds)
    # For each hand and option: what each figure adds, and then the value that needs no figure.
    terms = np.zeros((len(count.hands), most, len(rule.table) + 1))
    for kind, rows in kinds.items():
        choices = islice(cycle(options(rule.game, kind, bets)), most)
        cells = [[rule.terms(Cell(kind, c, facets, o)) for o in outcomes] for c in choices]
        table = np.array([[[*slopes, base] for base, slopes in row] for row in cells], float)
        chances = count.ways[rows] * (count.dealt[rows, None] / played.total)
        terms[rows] = np.einsum("ho,cot->hct", chances, table)

    # Only hands on which the figures can change the choice need be kept apart.
    open_to_change = np.ptp(terms[:, :, :-1], axis=1).any(axis=1)
    *steady, base = terms[~open_to_change].max(axis=1).sum(axis=0).tolist()
    slopes, bases = terms[open_to_change, :, :-1], terms[open_to_change, :, -1]

    def value(figures: Sequence[float]) -> float:
        chosen = (slopes @ figures + bases).max(axis=1).sum() if len(slopes) else 0
        return float(base + sum(map(mul, steady, figures)) + chosen)

    return value, terms.max(axis=1).sum(axis=0)[:-1].tolist()
