"""How far results can stray: the most that a round can pay, and the band for many rounds."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from cardpit.analysis.payoffs import options, paid_net
from cardpit.analysis.returns import Returns
from cardpit.analysis.tally import tally
from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError
from cardpit.games.bets import Bets, read_bets
from cardpit.games.game import Game


class Win(NamedTuple):
    net: Chips
    bets: Bets


def most_won(game: Game) -> Win:
    """The most that one seat can win from the house in a round, within the table's limits."""
    names = [wager.name for wager in game.wagers.values() if wager.settle]
    cells = tally(game, dict.fromkeys(names, game.max_bet)).cells
    deals = {cell._replace(choice=None) for cell in cells}
    wins = (
        Win(paid_net(game, bets, deal._replace(choice=choice)), bets)
        for bets in _extreme_bets(game, names)
        for deal in deals
        for choice in options(game, deal.kind, bets)
    )
    return max(wins, key=lambda win: win.net)


def volatility_index(table: Returns, confidence: float) -> float:
    """Half the width of the band for one round, for each chip of the first bet."""
    return NormalDist().inv_cdf((1 + confidence) / 2) * table.standard_deviation / float(table.bet)


def band(table: Returns, rounds: float, confidence: float) -> tuple[float, float]:
    """Where the house edge that is observed over many rounds falls, by the normal approximation."""
    half = volatility_index(table, confidence) / sqrt(rounds)
    return float(table.house_edge) - half, float(table.house_edge) + half


def _extreme_bets(game: Game, names: list[str]) -> Iterator[Bets]:
    """A wager that would lose is best left off or, if another needs it, bet at the minimum."""
    for stakes in product((game.max_bet, game.min_bet, None), repeat=len(names)):
        with suppress(IllegalError):
            yield read_bets(
                game, {n: stake for n, stake in zip(names, stakes, strict=True) if stake}
            )
