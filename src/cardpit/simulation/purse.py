"""Bankrolls going up and down, in whole hundredths of a chip as at the table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy import uint32

from cardpit.analysis.draws import Array
from cardpit.analysis.payoffs import Cell
from cardpit.core.errors import IllegalError
from cardpit.games.parts import Wager
from cardpit.games.settlement import Seat, wager_lines
from cardpit.simulation.compiling import kernel
from cardpit.simulation.payouts import Payouts

CHIPS, PLAYED, STAKED, RUNG, MARK = range(5)
"""What is kept of each visit as it goes."""


class Pays(NamedTuple):
    """What each cell pays when the first wager's stake varies and the other bets do not."""

    sides: Array
    """The net of the other bets."""
    extras: Array
    """The further stake, as a numerator and a denominator of the first wager's."""
    lines: Array
    """For each payment: the two terms of its odds, and 1 if it is on the further stake."""
    meek: Array
    """The same deal's cell after the meekest choice."""

    @staticmethod
    def of(payouts: Payouts, limit: int, room: int) -> "Pays":
        """Refuse rules under which a stake of `limit` could win more than `room` in a round."""
        cells, outcomes = payouts.cells, len(payouts.deals.outcomes)
        first, *others = (payouts.game.wagers[name] for name in payouts.bets)
        sides = [sum(_paid(payouts, wager, cell) for wager in others) for cell in cells]
        extras = [(cell.choice.extra if cell.choice else 0).as_integer_ratio() for cell in cells]
        lines = [_lines(payouts, first, cell) for cell in cells]
        for side, (top, bottom), paid in zip(sides, extras, lines, strict=True):
            stake = limit * max(1, -(-top // bottom))
            won = abs(side) + sum(stake * abs(over) // under for over, under, _ in paid)
            products = [limit * top, *(max(stake * abs(over), under) for over, under, _ in paid)]
            if won > room or max(products) >= 2**63:
                raise IllegalError(
                    "These amounts are too large to follow to the hundredth. Lower the bankroll, "
                    "the rounds, the odds or the table's limit.",
                    field="bankroll",
                )
        widest = max(map(len, lines))
        meek = [payouts.firsts_for(cell.kind)[0] + n % outcomes for n, cell in enumerate(cells)]
        padded = [[*paid, *[(0, 1, 0)] * (widest - len(paid))] for paid in lines]
        return Pays(np.array(sides), np.array(extras), np.array(padded), np.array(meek, np.uint16))


def _paid(payouts: Payouts, wager: Wager, cell: Cell) -> int:
    seat = Seat(payouts.bets, (), cell.kind, cell.choice)
    return sum(line.net.hundredths for line in wager_lines(wager, seat, cell.seen_by(wager)))


def _lines(payouts: Payouts, wager: Wager, cell: Cell) -> Sequence[tuple[int, int, int]]:
    assert wager.settle is not None
    payments = wager.settle(cell.kind, cell.choice and cell.choice.name, *cell.seen_by(wager))
    return [(*p.odds.as_integer_ratio(), (p.on or p.wager) not in payouts.bets) for p in payments]


class Terms(NamedTuple):
    """How a visit is played. Amounts are in hundredths."""

    floor: int
    goal: int
    """Play goes on from the floor up to, but not at, the goal."""
    marks: Array
    """The rounds after which the bankroll is noted. The last is the length of a visit."""
    stakes: Array
    moves: Array
    """The staking system's ladder."""
    share: float
    """If not 0, the stake is this share of the bankroll."""
    least: int
    limit: int
    sides: int
    """The other bets."""
    held: int
    """How many times the stake a round needs, with its cover."""


@kernel
def play_visits(
    terms: Terms, pays: Pays, cells: Array, depths: Array, visits: Array, paths: Array
) -> int:
    """Play the `visits` in turn until the rounds run out, and say how many have ended."""
    floor, goal, marks, stakes, moves, share, least, limit, sides, held = terms
    side_nets, extras, lines, meek = pays
    i = 0
    for v in range(len(visits)):
        chips, played, staked = visits[v, CHIPS], visits[v, PLAYED], visits[v, STAKED]
        rung, mark = uint32(visits[v, RUNG]), visits[v, MARK]
        while played == 0 and i < len(cells) and depths[i]:
            i += 1  # a visit starts at a shuffle, so that it shares no shoe with the last
        while floor <= chips < goal and mark < len(marks):
            if i == len(cells):
                visits[v] = chips, played, staked, np.int64(rung), mark
                return v
            stake, cell = stakes[rung], cells[uint32(i)]
            if share:
                stake = max(int(min(chips * share, limit)), least)
            if stake * held > chips - sides:
                stake = (chips - sides) // held
            extra = _times(stake, extras[cell, 0], extras[cell, 1])
            if extra > chips - sides - stake:
                cell = meek[cell]
                extra = _times(stake, extras[cell, 0], extras[cell, 1])
            net = side_nets[cell]
            for line in range(lines.shape[1]):
                on = stake + lines[cell, line, 2] * (extra - stake)
                net += _times(on, lines[cell, line, 0], lines[cell, line, 1])
            rung = moves[rung, uint32(1 + (net > 0) - (net < 0))]
            chips, played, staked, i = chips + net, played + 1, staked + stake, i + 1
            if played == marks[uint32(mark)]:
                paths[v, mark] = chips
                mark += 1
        paths[v, mark:] = chips
        visits[v] = chips, played, staked, np.int64(rung), mark
    return len(visits)


@kernel
def _times(hundredths: int, numerator: int, denominator: int) -> int:
    """`Chips.__mul__` on machine integers, which a test holds it to. Dividing is slow."""
    product = hundredths * numerator
    return product if denominator == 1 else product // denominator
