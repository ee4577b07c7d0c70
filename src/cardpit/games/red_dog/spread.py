"""The gap between two cards, where a third falls, and the table that pays by the gap."""

import re
from collections.abc import Mapping
from fractions import Fraction

from cardpit.core.cards import Cards
from cardpit.core.errors import MalformedError
from cardpit.core.odds import read_odds
from cardpit.core.pay_table import PayTable, read_figures
from cardpit.core.text import plain, quote
from cardpit.games.parts import Facet, Ints

PAIR, CONSECUTIVE, WIDEST = -1, 0, 11
OUTSIDE, BETWEEN, EQUAL = range(3)

STANDARD_PAYS = "5-4-2-1"


def spread(hand: Cards) -> int:
    """How many values lie between the two cards: 0 if they are consecutive, -1 for a pair."""
    return abs(hand[0].rank - hand[1].rank) - 1


def _posts(hand: Cards) -> int:
    first, second = hand[0].rank, hand[1].rank
    return 16 * first + second if first < second else 16 * second + first


def _third(later: Cards) -> int:
    return later[0].rank if later else 0


def _falls(posts: Ints, third: Ints) -> Ints:
    low, high = posts // 16, posts % 16
    return BETWEEN * ((low < third) & (third < high)) + EQUAL * ((third == low) | (third == high))


THIRD_CARD = Facet("third card", _posts, _third, _falls, outcomes=3)


def spread_odds(pays: PayTable, spread: int) -> Fraction:
    """The last figure covers all wider spreads."""
    return pays.odds[min(spread, len(pays)) - 1]


def read_spread_pays(value: object) -> PayTable:
    """Read odds from spread 1 up, or by name: `1 = 6`, `"spread 4 to 11" = 1`."""
    if isinstance(value, Mapping):
        value = _figures_by_name(value)
    odds = read_figures(value, range(1, WIDEST + 1), "the odds from spread 1 up")
    last = f"{len(odds)} to {WIDEST}" if len(odds) < WIDEST else WIDEST
    return PayTable(tuple(f"spread {n}" for n in [*range(1, len(odds)), last]), odds)


def _figures_by_name(given: Mapping[object, object]) -> list[Fraction]:
    standard = read_spread_pays(STANDARD_PAYS)
    figures = [spread_odds(standard, n) for n in range(1, WIDEST + 1)]
    for key, odds in given.items():
        name = r"(?:spread)?[ _-]?([0-9]{1,2})(?:(\+| or more)|(?:-| to )([0-9]{1,2}))?"
        match = re.fullmatch(name, plain(str(key)))
        first = int(match[1]) if match else 0
        last = (WIDEST if match[2] else int(match[3] or first)) if match else 0
        if not 1 <= first <= last <= WIDEST:
            raise MalformedError(f"{quote(key)} is not a spread. Use 1 to {WIDEST}, or 4+.")
        figures[first - 1 : last] = [read_odds(odds)] * (last - first + 1)
    while len(figures) > 1 and figures[-1] == figures[-2]:
        figures.pop()
    return figures
