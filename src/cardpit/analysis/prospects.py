"""What an edge is worth to the player who has it, and the bankroll that it needs."""

from collections.abc import Callable
from fractions import Fraction
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.analysis.returns import Returns
from cardpit.answers.json_values import keeps_field_names
from cardpit.core.errors import MalformedError, blaming
from cardpit.core.numbers import read_share
from cardpit.core.text import quote
from cardpit.games.bets import Bets
from cardpit.games.game import Game

USUAL_RISK = Fraction(1, 20)


@keeps_field_names
class Prospects(NamedTuple):
    """Amounts are in chips, for the same bets or ramp played without end.

    >>> from cardpit import ThreeCardPoker, odds
    >>> found = odds(ThreeCardPoker(), 25, sees=1, accept="1%").prospects
    >>> round(found.win_rate), round(found.deviation), f"{found.kelly_bet:.1%}"
    (87, 435, '1.2%')
    """

    win_rate: float
    deviation: float
    """The mean and the standard deviation of the net of 100 rounds."""
    rounds_to_one_deviation: float
    """After so many rounds, the expected win equals one standard deviation."""
    kelly_bet: float
    """The first of the bets, as the share of a bankroll that makes the bankroll grow fastest."""
    kelly_bankroll: float
    """The bankroll for which these very bets are that share."""
    accepted_risk: Fraction
    bankroll_needed: float
    """Enough to keep the chance of ever going broke within the `accepted_risk`."""
    margin: float
    """Half the 95% interval of a simulated `win_rate`. It is 0 where the odds are exact."""


def read_risk(accept: object) -> Fraction:
    with blaming("accept"):
        share = read_share(accept, "0.05 or 5%")
    if not Fraction(1, 10**9) <= share < 1:
        raise MalformedError(
            f"{quote(accept)} is not a risk from one in a billion to under 100%. Write it like 5%.",
            field="accept",
        )
    return share


def round_needs(game: Game, bets: Bets) -> float:
    """The bets, and what must be held behind them."""
    return float(sum(bet.exact * (1 + game.wagers[name].cover) for name, bet in bets.items()))


def exact_prospects(game: Game, bets: Bets, together: Returns, risk: Fraction) -> Prospects | None:
    """From the joint table of the `bets`, if they have the edge. Envy counts at its average."""
    if together.mean <= 0:
        return None
    nets = np.array([float(row.pays + together.envy) for row in together.rows])
    chances = np.array([float(row.chance) for row in together.rows])
    return prospects(nets, chances, float(next(iter(bets.values()))), round_needs(game, bets), risk)


def prospects(
    nets: Array,
    chances: Array,
    bet: float,
    needs: float,
    risk: Fraction,
    deviation: float | None = None,
    margin: float = 0.0,
) -> Prospects:
    """From a round's `nets` and their `chances`, each (outcomes,), whose mean is above zero.

    `bet` is the first of the bets, and a round `needs` so many chips. Where rounds are not
    independent, give the measured `deviation` of 100. For a coin that wins 60% of the time:

    >>> coin = prospects(np.array([1, -1]), np.array([0.6, 0.4]), 1, 1, Fraction(2, 3) ** 10)
    >>> round(coin.kelly_bet, 9), round(coin.bankroll_needed, 9)
    (0.2, 11.0)
    """
    nets, chances = nets[chances > 0], chances[chances > 0]
    mean = float((chances * nets).sum())
    alone = float((chances * (nets - mean) ** 2).sum())
    variance = alone if deviation is None else deviation**2 / 100
    worst = -float(nets.min())
    kelly = reserve = max(needs, worst)
    scale = 0.0
    if worst > 0:
        # The growth is the mean of log(1 + net / bankroll). At its peak, this slope is zero.
        kelly = _least(lambda chips: (chances * nets / (chips + nets)).sum() >= 0, reserve)
        # Lundberg's inequality: where exp(-net / scale) averages 1, the chance of ever being
        # more than x down is at most exp(-x / scale). The search starts where exp cannot overflow.
        scale = _least(lambda chips: (chances * np.expm1(-nets / chips)).sum() <= 0, worst / 500)
        scale *= variance / alone
    return Prospects(
        win_rate=100 * mean,
        deviation=10 * sqrt(variance),
        rounds_to_one_deviation=variance / mean**2,
        kelly_bet=bet / kelly,
        kelly_bankroll=kelly,
        accepted_risk=risk,
        bankroll_needed=reserve - scale * log(risk),
        margin=margin,
    )


def _least(is_enough: Callable[[float], bool], low: float) -> float:
    """The least amount above `low` that is enough, by halving the ratio between two bounds."""
    high = low * 1e30
    while high > low * (1 + 1e-12):
        middle = sqrt(low * high)
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return high
