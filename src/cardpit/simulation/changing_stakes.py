"""Paying and choosing when the stake changes from round to round, as it does in a visit.

Amounts are whole hundredths of a chip, as at the table. No table could hold every stake, so two
steps of the rules are repeated here: `pay` repeats `games.settlement.pay`, and `choose` repeats
`games.bets.options` and `analysis.choosing`. Tests hold them equal.
"""

from __future__ import annotations

from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np
from numpy import uint16

from cardpit.analysis.cells import Cell
from cardpit.analysis.choosing import BEST
from cardpit.analysis.draws import Array, shoe_without
from cardpit.analysis.glimpses import no_clues
from cardpit.analysis.tally import rows_by_kind, ways_by_clue
from cardpit.core.errors import IllegalError
from cardpit.games.bets import Bets
from cardpit.games.game import Game
from cardpit.games.parts import CAP
from cardpit.simulation.cells import draw_numbers
from cardpit.simulation.compiling import inlined
from cardpit.simulation.plans import PreparedPlan

MOST_HUNDREDTHS = 2**63 - 1
MOST_WAYS = 2**25


class CellPays(NamedTuple):
    """What each cell pays for any stake on the first wager, and what each hand may choose.

    `lines` has the payments that vary with that stake: the two terms of the odds, and 1 if they
    ride on the further stake. A raised win at 3:2 is [[3, 2, 0], [3, 2, 1]]. Hands that the
    analysis counts as one share a row.
    """

    lines: Array  # (cells, payments, 3), padded with lines that pay nothing
    fixed: Array  # (cells, 2): the net of the other payments, and their wins that a cap counts
    exact_fixed: Array  # (cells, 2): the same before rounding
    cap: int  # or 0 for none
    extras: Array  # (cells, 2): the further stake over the first, as the terms of a fraction
    partial: Array  # (cells,): whether the choice may be made for less
    row_of: Array  # (numbered hands,)
    options: Array  # (rows, options): the first cell of each, smallest stake first
    ways: Array  # (rows, clues, outcomes): the ways for the later cards to give each
    steady: Array  # (rows, clues, 2): between these stakes, the best choice is the first bet's
    best_play: bool
    turns_on_stake: bool  # whether any stake that can be made lies outside `steady`

    @staticmethod
    def of(player: PreparedPlan, least: int, limit: int, room: int) -> CellPays:
        """For stakes from `least` to `limit`. Refuse any that could win more than `room`."""
        game, table, counted = player.game, player.cell_table, player.exact.count
        split = [_split(game, player.bets, cell, limit, room) for cell in table.cells]
        lines, fixed, exact_fixed, extras = zip(*split, strict=True)
        widest = max(map(len, lines))
        pays = CellPays(
            np.array([row + [(0, 1, False)] * (widest - len(row)) for row in lines]),
            np.array(fixed),
            np.array(exact_fixed, float),
            min(game.max_payout.hundredths, MOST_HUNDREDTHS) if game.max_payout else 0,
            np.array(extras),
            np.array([bool(cell.choice and cell.choice.partial) for cell in table.cells]),
            counted.row_of[draw_numbers(game.layout, game.layout.hand)],
            table.option_cells(map(game.kind, counted.hands)).astype(uint16),
            ways=np.empty(0),
            steady=np.empty(0),
            best_play=player.question.strategy == BEST and not player.counting.perfect,
            turns_on_stake=False,
        )
        # (rows, options, outcomes): what the other bets win. A fold that loses one changes it.
        sides = pays.exact_fixed[np.unique(pays.options, axis=0)[..., None] + _outcomes(player), 0]
        may_turn = pays.best_play and least < limit and (pays.cap or (sides != sides[:, :1]).any())
        may_be_short = (pays.extras[:, 0] > game.main.cover * pays.extras[:, 1]).any()
        ways = _ways(player, by_clue=bool(may_turn or may_be_short))
        steady = np.full((*ways.shape[:2], 2), (0, MOST_HUNDREDTHS))
        for rows in rows_by_kind(game, counted).values() if may_turn else ():
            cells = pays.options[rows[0], :, None] + _outcomes(player)
            bet = table.first_bet.hundredths
            steady[rows] = _steady_stakes(pays, cells, ways[rows], least, bet, limit)
        turns = (steady[..., 0] > least).any() or (steady[..., 1] < limit).any()
        return pays._replace(ways=ways, steady=steady, turns_on_stake=bool(turns))


def _outcomes(player: PreparedPlan) -> Array:
    return np.arange(len(player.cell_table.deals.outcomes))


def _split(game: Game, bets: Bets, cell: Cell, limit: int, room: int) -> tuple[Any, ...]:
    """One cell's entries in `lines`, `fixed`, `exact_fixed` and `extras`."""
    fixed: list[tuple[Any, Any]] = []
    varying = next(iter(bets)), None  # the first wager, and the further stake
    for exact in (False, True):
        paid = [line for line in cell.paid(game, bets, exact=exact) if line.wager != CAP]
        others = [line for line in paid if line.rides_on not in varying]
        wins = (max(line.net, 0) for line in others if not game.wagers[line.wager].amount)
        fixed.append((sum(line.net for line in others), sum(wins)))
    row = []
    for line in (line for line in paid if line.rides_on in varying):
        wager, payment = line.wager, line.payment
        if payment.chips or payment.share or (game.max_payout and game.wagers[wager].amount):
            raise IllegalError(
                f"Visits cannot follow {game.title_of(wager)}, which has a set stake or pays a "
                "sum, and also rides on the bet that is staked. For flat bets, use risk.",
                field="bankroll",
            )
        row.append((payment.odds.numerator, payment.odds.denominator, payment.further))
    top, bottom = (cell.choice.extra if cell.choice else 0).as_integer_ratio()
    stake = limit * max(1, -(-top // bottom))
    won = max(abs(each) for each in fixed[0]) + sum(
        stake * abs(over) // under for over, under, _ in row
    )
    products = [max(stake * abs(over), under) for over, under, _ in row]
    if won > room or max(limit * top, limit + stake, *products) > MOST_HUNDREDTHS:
        raise IllegalError(
            "These amounts are too large to follow to the hundredth. Lower the bankroll, "
            "the rounds, the odds or the table's limit.",
            field="bankroll",
        )
    return row, *fixed, (top, bottom)


def _ways(player: PreparedPlan, *, by_clue: bool) -> Array:
    """`CellPays.ways`. Unless choices will be weighed `by_clue`, it has only one clue."""
    layout, deals, counted = player.game.layout, player.cell_table.deals, player.exact.count
    clues = [table.clues for table in player.choices] if by_clue else [no_clues(layout)]
    shape = len(counted.hands), sum(map(len, clues)), len(deals.outcomes)
    if shape[1] > 1 and np.prod(shape) > MOST_WAYS:
        raise IllegalError(
            "With these side bets and the dealer's cards seen, there are too many choices to "
            "weigh again at each stake. Leave out a side bet, or use flat staking.",
            field="staking",
        )
    ways, shoe = np.empty(shape, np.int32), shoe_without(layout)
    for row in range(len(ways)):
        ways[row] = np.vstack([ways_by_clue(deals, counted, row, shoe, each) for each in clues])
    return ways


def _steady_stakes(
    pays: CellPays, cells: Array, ways: Array, least: int, bet: int, limit: int
) -> Array:
    """`CellPays.steady` for the rows of one kind of hand, whose `cells` are (options, outcomes).

    A cell's net is a straight line in the stake, but for one bend where the cap starts to cut. So
    a choice that is best at two neighbouring bends is best at every stake between them.
    """
    over, under, further = np.moveaxis(pays.lines[cells], -1, 0)
    extra = pays.extras[cells, 0] / pays.extras[cells, 1]
    slopes = over / under * np.where(further, extra[..., None], 1)
    slope, win_slope = slopes.sum(axis=-1), slopes.clip(0).sum(axis=-1)
    net, won = np.moveaxis(pays.exact_fixed[cells], -1, 0)
    bends = (pays.cap - won[win_slope > 0]) / win_slope[win_slope > 0] if pays.cap else ()
    stakes = {least, limit, *map(floor, bends), *map(ceil, bends)}
    weights = ways.astype(float)

    def best_at(stake: int) -> Array:
        cut = (won + win_slope * stake - pays.cap).clip(0) if pays.cap else 0
        return np.asarray((weights @ (net + slope * stake - cut).T).argmax(axis=-1))

    usual, ends = best_at(bet), []
    for low, high in ((least, bet), (bet, limit)):
        end, same = np.full(usual.shape, bet), np.ones(usual.shape, bool)
        for stake in sorted((s for s in stakes if low <= s <= high), key=lambda s: abs(s - bet)):
            same &= best_at(stake) == usual
            end[same] = stake
        ends.append(end)
    return np.stack(ends, axis=-1)


@inlined
def choose(pays: CellPays, hand: int, clue: int, wanted: int, stake: int, spare: int) -> Any:
    """The round's cell. At the first bet and with plenty to `spare`, it would be `wanted`."""
    row, outcomes = pays.row_of[hand], pays.ways.shape[2]
    steady = pays.steady[row, clue, 0] <= stake <= pays.steady[row, clue, 1]
    if steady and further_stake(pays, pays.options[row, -1], stake) <= spare:
        return wanted
    if not pays.best_play and _can_afford(pays, wanted, stake, spare):
        return wanted
    best, to_beat = pays.options[row, 0], -np.inf
    for option in range(pays.options.shape[1]):
        first = pays.options[row, option]
        if _can_afford(pays, first, stake, spare):
            extra, value, size = np.minimum(further_stake(pays, first, stake), spare), 0.0, 0.0
            for outcome in range(outcomes):
                ways = pays.ways[row, clue, outcome]
                if ways > 0:
                    net = ways * exact_pay(pays, first + outcome, stake, extra)
                    value, size = value + net, size + abs(net)
            if value > to_beat:  # a later option must win by more than the rounding of floats
                best, to_beat = first, value + 1e-13 * size
    return uint16(best + wanted % outcomes)


@inlined
def _can_afford(pays: CellPays, cell: int, stake: int, spare: int) -> bool:
    return further_stake(pays, cell, stake) <= spare or (pays.partial[cell] and spare > 0)


@inlined
def further_stake(pays: CellPays, cell: int, stake: int) -> int:
    return _times(stake, pays.extras[cell, 0], pays.extras[cell, 1])


@inlined
def pay(pays: CellPays, cell: int, stake: int, extra: int) -> Any:
    """The round's net, with each payment rounded down, and less what a cap cuts."""
    net, won, lines = pays.fixed[cell, 0], pays.fixed[cell, 1], pays.lines
    for n in range(lines.shape[1]):
        on = stake + lines[cell, n, 2] * (extra - stake)
        paid = _times(on, lines[cell, n, 0], lines[cell, n, 1])
        net, won = net + paid, won + np.maximum(paid, 0)
    return net - np.maximum(won - pays.cap, 0) if pays.cap else net


@inlined
def exact_pay(pays: CellPays, cell: int, stake: int, extra: int) -> Any:
    """The same before rounding, which is how choices are valued."""
    net, won, lines = pays.exact_fixed[cell, 0], pays.exact_fixed[cell, 1], pays.lines
    for n in range(lines.shape[1]):
        paid = (extra if lines[cell, n, 2] else stake) * lines[cell, n, 0] / lines[cell, n, 1]
        net, won = net + paid, won + np.maximum(paid, 0.0)
    return net - np.maximum(won - pays.cap, 0.0) if pays.cap else net


@inlined
def _times(hundredths: int, numerator: int, denominator: int) -> int:
    product = hundredths * numerator
    return product if denominator == 1 else product // denominator  # dividing is slow
