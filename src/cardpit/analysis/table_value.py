"""A wager's value as a quick function of its pay table's figures, for the search to try."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import cycle, islice
from math import inf

import numpy as np

from cardpit.analysis.cells import Cell, exact_net
from cardpit.analysis.choosing import BEST
from cardpit.analysis.draws import Array
from cardpit.analysis.odds import Odds
from cardpit.analysis.pay_terms import pay_terms
from cardpit.analysis.tally import Tally, rows_by_kind
from cardpit.games.bets import Bets, options
from cardpit.games.pay_rule import PayRule


def value_function(
    start: Odds, rule: PayRule
) -> tuple[Callable[[Sequence[float]], float], list[float]]:
    """The wager's value for each chip under any figures, and its steepest slopes.

    A cell's net is a base, plus what the figures add up to the room that any cap leaves. Cells that
    have the same slopes and room are one *payer*, so a value is a short sum over payers.
    """
    game, wager, bets = rule.game, rule.wager, start.bets_with(rule.wager)
    played, bet = start.played(wager), bets[wager]
    payers: dict[tuple[tuple[float, ...], float], int] = {}

    @cache
    def terms(cell: Cell) -> tuple[int, float, float]:
        """A cell's payer, its base, and the net of the other bets, which may sway the choice."""
        (base, slopes), room = pay_terms(rule, cell), inf
        if game.max_payout and not game.wagers[wager].amount:
            won = sum(max(line.net, 0) for line in cell.paid(game, {wager: bet}))
            by_figures = sum(
                slope * n for slope, n in zip(slopes, rule.table.odds, strict=True) if n > 0
            )
            room = float((game.max_payout.hundredths - won) / bet.hundredths + by_figures)
        others = exact_net(game, {name: n for name, n in bets.items() if name != wager}, cell)
        payer = payers.setdefault((tuple(map(float, slopes)), room), len(payers))
        return payer, float(base), float(others / bet.exact)

    # Each group of deals has its options, and each option has its cells and their chances.
    groups = [*_choices_to_weigh(start, played, bets)]
    for cell in (cell for choices, _ in groups for option in choices for cell in option):
        terms(cell)  # which numbers every payer, before the arrays are sized
    most = max(len(choices) for choices, _ in groups)
    by_group = []
    for choices, chances in groups:
        table = np.zeros((most, chances.shape[1], len(payers) + 2))
        for place, option in enumerate(islice(cycle(choices), most)):
            for column, (payer, base, others) in enumerate(map(terms, option)):
                table[place, column, [payer, -2, -1]] = 1, base, others
        by_group.append(np.einsum("ho,cot->hct", chances, table))
    # For each hand and option: the chance of each payer, then the base, then the other bets' net.
    weights = np.concatenate(by_group)
    slopes, rooms = np.array([each for each, _ in payers]), np.array([room for _, room in payers])

    # Only hands on which the figures can change the choice need be kept apart.
    can_turn = np.ptp(weights[:, :, :-2] * slopes.any(axis=1), axis=1).any(axis=1)
    steady, turning = weights[~can_turn], weights[can_turn]

    def chosen(hands: Array, gains: Array) -> Array:
        totals = hands @ np.append(gains, (1, 1))
        summed: Array = hands[np.arange(len(hands)), totals.argmax(axis=1)].sum(axis=0)
        return summed

    fixed = chosen(steady, np.minimum(0, rooms))
    envy = float(start.returns(wager).envy)

    def value(figures: Sequence[float]) -> float:
        gains = np.minimum(slopes @ figures, rooms)
        weighed = fixed + chosen(turning, gains) if len(turning) else fixed
        return float(weighed[:-2] @ gains + weighed[-2]) + envy

    return value, (weights[:, :, :-2] @ slopes).max(axis=1).sum(axis=0).tolist()


def _choices_to_weigh(
    start: Odds, played: Tally, bets: Bets
) -> Iterator[tuple[list[list[Cell]], Array]]:
    """For each kind of hand: each option's cells, and their chances, as (hands, cells).

    A fixed strategy does not follow the figures. With a clue there are too many pairs of hand and
    clue to choose for afresh, so play is held fixed there too. Each table found is priced exactly.
    """
    if start.question.strategy != BEST or not played.clues.blind:
        yield [[*played.cells]], np.array([[n / played.total for n in played.cells.values()]])
        return
    count, facets = played.count, played.deals.facets
    for kind, rows in rows_by_kind(start.game, count).items():
        columns = np.flatnonzero(count.ways[rows].any(axis=0))
        outcomes = [played.deals.outcomes[number] for number in count.outcomes[columns]]
        cells = [
            [Cell(kind, c, facets, o) for o in outcomes] for c in options(start.game, kind, bets)
        ]
        yield cells, count.ways[np.ix_(rows, columns)] * (count.dealt[rows, None] / played.total)
