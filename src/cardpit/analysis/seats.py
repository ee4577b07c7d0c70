"""How much the net of several seats varies, when they all meet the same dealer's cards.

Seats are alike, so the variance of their total needs only one seat's variance and the covariance
of two. For that, take each draw of the dealer's cards, and add up the product of two hands' nets
over the pairs of hands that share no card. By inclusion and exclusion that is the sum over all
pairs, less the pairs that both hold some one card, plus those that both hold some two, and so on.
Each of those sums is a sum of squares, so no pair is ever listed.
"""

from fractions import Fraction
from functools import lru_cache
from math import comb, sqrt
from typing import NamedTuple

import numpy as np

from cardpit.analysis.cells import Cell
from cardpit.analysis.draws import Array
from cardpit.analysis.odds import Odds
from cardpit.analysis.own_strategy import HandChoice
from cardpit.analysis.progress import progress
from cardpit.analysis.tally import Tally, rows_by_kind, tally
from cardpit.core.errors import IllegalError
from cardpit.games.bets import options


class AllSeats(NamedTuple):
    """One round's net, in chips, for all the players together."""

    mean: Fraction
    standard_deviation: float
    correlation: float | None
    """Between two seats. If it is None it could not be counted, and the deviation is a bound."""


def all_seats(odds: Odds) -> AllSeats:
    """The total of `odds.question.players` seats that bet and play alike, and share any glimpse.

    >>> from cardpit import RedDog, odds
    >>> one, three = (all_seats(odds(RedDog(), players=n)) for n in (1, 3))
    >>> three.correlation, round(three.standard_deviation / one.standard_deviation, 9)
    (1.0, 3.0)
    """
    seats, mean = odds.question.players, odds.together.mean
    played = tally(odds.question)
    square = sum(ways * _cost(odds, cell) ** 2 for cell, ways in played.cells.items())
    variance = float(Fraction(square, played.total) - mean**2)
    correlation: float | None = 1.0
    if seats > 1 and variance and not odds.game.layout.shared:
        product = _mean_product(odds)
        correlation = None if product is None else (product - float(mean) ** 2) / variance
    together = 1 + (seats - 1) * (1 if correlation is None else correlation)
    return AllSeats(seats * mean, sqrt(max(seats * together * variance, 0)), correlation)


def _cost(odds: Odds, cell: Cell) -> Fraction:
    """What one seat's cards cost the house: its own net, and the envy of all the others."""
    lines = cell.paid(odds.game, odds.bets)
    envy = sum(line.payment.envy.hundredths for line in lines) * (odds.question.players - 1)
    return Fraction(sum(line.net for line in lines) + envy, 100)


def _mean_product(odds: Odds) -> float | None:
    """The average of one seat's cost times another's, if the strategy's choices fit a table."""
    share = float(odds.question.glimpse.how_often)
    try:
        played = tally(odds.question, keep_picks=True)
    except IllegalError:
        return None
    parts = [(1.0, played)]
    if played.unglimpsed:
        parts = [(share, played), (1 - share, played.unglimpsed)]
    if any(part.picks is None for _, part in parts):
        return None
    return sum(weight * _over_deals(odds, part) for weight, part in parts)


def _over_deals(odds: Odds, played: Tally) -> float:
    dealing, clues, shoe = played.deals, played.clues, np.array(odds.question.shoe)
    hands, laters = dealing.hands, dealing.laters
    costs, made = _costs_and_choices(odds, played)
    row_of = played.count.row_of.clip(max=len(made) - 1)  # a hand with no row has no ways either
    swap_of = dealing.swaps_to_representatives(odds.question.shoe)
    # Renaming the suits changes nothing, so one draw of the dealer's stands for up to 24.
    dealt = np.bincount(dealing.representatives(odds.question.shoe, laters), laters.ways(shoe))
    # The sets of two cards in each hand, then the single cards in each of those sets, and so on.
    smaller = [hands.parts(hands.size - 1)]
    while smaller[-1][0].size > 0:
        smaller.append(smaller[-1][0].parts(smaller[-1][0].size - 1))

    @lru_cache(maxsize=64)
    def first_costs(clue: int) -> Array:
        """(hands,): where the costs of the option that each takes begin, in the flat table."""
        taken: Array = made[row_of, clues.moved[:, clue].take(swap_of)].astype(np.intp)
        return taken * len(dealing.outcomes)

    total, shown = 0.0, np.zeros((1, len(laters)), np.intp) if clues.blind else clues.shown
    for later in np.flatnonzero(dealt).tolist():
        progress("Counting pairs of seats", later / len(dealt))
        left = shoe - laters.held[later]
        ways, outcomes = hands.ways(left), dealing.outcomes_against(later)
        for clue in shown[:, later].tolist():
            cost = costs.take(first_costs(clue) + outcomes)  # (hands,)
            holding = cost * ways
            pairs = (-1) ** hands.size * (holding * cost).sum()
            for parts, picks in smaller:
                # (parts,): the summed cost of the hands that hold each smaller set of cards. A hand
                # reaches a set once for each of its cards that is not in the set.
                holding = np.sum([np.bincount(pick, holding, len(parts)) for pick in picks], axis=0)
                holding /= hands.size - parts.size
                pairs += (-1) ** parts.size * (holding**2 / parts.ways(left).clip(1)).sum()
            total += dealt[later] * pairs
    cards = sum(odds.question.shoe) - laters.size
    two_hands = comb(cards, hands.size) * comb(cards - hands.size, hands.size)
    return float(total / (dealt.sum() * len(shown) * two_hands))


def _costs_and_choices(odds: Odds, played: Tally) -> tuple[Array, Array]:
    """Number each kind of hand's options, all in one run.

    Gives the cost of each option with each outcome, (options, outcomes), and the option that each
    row of the count takes with each clue, (rows, clues).
    """
    assert played.picks is not None
    numbered: list[HandChoice] = []
    made = played.picks.clip(0).astype(np.int16)
    for kind, rows in rows_by_kind(odds.game, played.count).items():
        made[rows] += len(numbered)
        numbered += [(kind, choice) for choice in options(odds.game, kind, odds.bets)]
    column = {outcomes: n for n, outcomes in enumerate(played.deals.outcomes)}
    costs = np.zeros((len(numbered), len(column)))
    for cell in played.cells:
        costs[numbered.index((cell.kind, cell.choice)), column[cell.outcomes]] = _cost(odds, cell)
    return costs, made
