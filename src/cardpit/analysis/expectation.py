"""A round's expected net and variance before the deal, quickly enough for a long history.

A meter moves every round, and so may the number of seats that could pay envy. A cell's net is a
sum of a few *terms*, each times a weight:

    its net at some fixed meters    1
    its share of each meter         how far that meter has moved from there
    the envy that it pays on a bet  how many other seats made that bet

So the terms' means and products are counted once, and serve for any weights.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import cycle, groupby, islice, repeat
from math import comb
from operator import mul
from typing import NamedTuple

import numpy as np

from cardpit.analysis.cells import Cell, as_integers
from cardpit.analysis.choosing import best
from cardpit.analysis.deal_counts import Deals, deals
from cardpit.analysis.draws import Array, Shoe, cards_gone, shoe_without
from cardpit.analysis.question import Question, house_bets
from cardpit.analysis.tally import tally
from cardpit.core.chips import Chips
from cardpit.core.notation import CardsLike
from cardpit.games.bets import BetsLike, facets_of, options
from cardpit.games.game import Game
from cardpit.games.settlement import in_lowest_terms

_TERMS_AT_ONCE = 50_000  # so that the arrays fit the processor's cache

_Stakes = tuple[tuple[str, Chips], ...]


class Expectation(NamedTuple):
    """In chips, with best play, before rounding."""

    mean: Fraction
    variance: Fraction


class Setting(NamedTuple):
    """What can differ between rounds of the same bets."""

    shoe: Shoe | None
    """None is a fresh one."""
    meters: Mapping[str, Chips]
    others: Sequence[Mapping[str, object]]
    """The bets of the other seats."""


class _Sums(NamedTuple):
    """Over `total` deals, with each term multiplied by `scale`."""

    terms: list[int]
    products: list[list[int]]
    total: int
    scale: int


def expectation(
    game: Game,
    bets: BetsLike | None = None,
    seen: CardsLike = "",
    others: Sequence[Mapping[str, object]] = (),
    *,
    quick: bool = False,
) -> Expectation:
    """What `bets` can expect from a shoe with the `seen` cards gone. A pot is left out.

    The `others` are the bets of the other seats, whose hands may pay envy. Where a fold loses a
    progressive, best play turns on its meter. If `quick`, play is then that which is best at the
    meter's first two figures, such as 12,000 for 12,345.67, so that most rounds share a count.

    >>> from cardpit import ThreeCardPoker
    >>> game, bets = ThreeCardPoker.load("progressive"), {"pair-plus": 1, "progressive": 1}
    >>> str(expectation(game.at_meter(11_520 - 175), bets, others=[bets]).mean)
    '-128/5525'
    """
    setting = Setting(
        Question.read(game, bets, {"seen": seen}).shoe if seen else None, game.meters, others
    )
    return next(expectations(game, bets, [setting], quick=quick))


def expectations(
    game: Game, bets: BetsLike | None, settings: Iterable[Setting], *, quick: bool
) -> Iterator[Expectation]:
    """The `expectation` of the same bets in several rounds. Many at once cost far less each."""
    least, unit = in_lowest_terms(game, house_bets(game, bets))
    metered, envied = _extra_terms(game, least)
    lost_by_folding = [name for name in metered if game.wagers[name].forfeited]

    def meters_played_at(setting: Setting) -> dict[str, Chips]:
        meters = {name: setting.meters[name] for name in lost_by_folding}
        return {name: _two_figures(at) for name, at in meters.items()} if quick else meters

    # Rounds that are played at the same meters have the same terms, so they are counted together.
    for played_at, group in groupby(settings, meters_played_at):
        fixed, alike = game.at_meter(played_at), list(group)
        counted = _from_shoes(fixed, tuple(least.items()), [setting.shoe for setting in alike])
        for (_, meters, others), sums in zip(alike, counted, strict=True):
            moved = [meters[name].hundredths - fixed.meters[name].hundredths for name in metered]
            weights = [1, *moved, *[sum(name in other for other in others) for name in envied]]
            together = len(weights) if game.layout.shared else 1 + len(moved)
            yield _weighted(sums, weights, together, unit)


def _weighted(sums: _Sums, weights: list[int], together: int, unit: int) -> Expectation:
    """The expectation of the terms times their `weights`, for stakes `unit` times those counted.

    The first `together` terms come from one deal, and so vary together. The rest come from other
    seats' own hands, which are taken as independent of this one's, so their variance just adds.
    """
    terms, products, total, scale = sums
    variance = 0
    for i, row in enumerate(products):
        for j, product in enumerate(row):
            weight = weights[i] * (weights[j] if max(i, j) < together else i == j)
            variance += weight * (product * total - terms[i] * terms[j])
    whole = 100 * total * scale
    mean = sum(map(mul, weights, terms))
    return Expectation(Fraction(mean * unit, whole), Fraction(variance * unit**2, whole**2))


def _two_figures(meter: Chips) -> Chips:
    step = 10 ** max(len(str(meter.hundredths)) - 2, 0)
    return Chips.from_hundredths(meter.hundredths // step * step)


def _extra_terms(game: Game, bets: Mapping[str, Chips]) -> tuple[list[str], list[str]]:
    """The bets that have a meter, and those that pay envy."""
    made = [wager for name, wager in game.wagers.items() if name in bets]
    return [w.name for w in made if w.meter], [w.name for w in made if w.envy]


def _terms(game: Game, bets: Mapping[str, Chips], cell: Cell) -> list[Fraction]:
    """In hundredths of a chip."""
    lines, (metered, envied) = cell.paid(game, bets), _extra_terms(game, bets)
    payments = {line.wager: line.payment for line in lines}
    return [
        Fraction(sum(line.net for line in lines)),
        *(payments[name].share for name in metered),
        *(Fraction(payments[name].envy.hundredths) for name in envied),
    ]


def _from_shoes(game: Game, stakes: _Stakes, shoes: Sequence[Shoe | None]) -> list[_Sums]:
    # With a card face up the choice turns on more than the hand, which only a tally allows for.
    if game.layout.suits_matter or game.layout.face_up or not any(shoes):
        return [_from_tally(game, stakes, shoe) for shoe in shoes]
    fresh = shoe_without(game.layout)
    return [*_from_running_shoes(game, stakes, [shoe or fresh for shoe in shoes])]


@lru_cache(maxsize=4096)
def _from_tally(game: Game, stakes: _Stakes, shoe: Shoe | None) -> _Sums:
    bets = dict(stakes)
    played = tally(Question(game, bets, seen=cards_gone(game.layout, shoe) if shoe else ()))
    terms, scale = as_integers([_terms(game, bets, cell) for cell in played.cells])
    weighed = terms.T * np.array([*played.cells.values()], object)  # (terms, cells)
    return _Sums(weighed.sum(axis=1).tolist(), (weighed @ terms).tolist(), played.total, scale)


def _from_running_shoes(game: Game, stakes: _Stakes, shoes: Sequence[Shoe]) -> Iterator[_Sums]:
    """No two shoes are alike, but without suits the deals are few enough to weigh afresh.

    That takes a small fraction of the time of a tally for each, which `stats` would wait for.
    """
    dealing, terms, scale = _every_term(game, stakes)
    hands, step = np.arange(len(dealing.hands)), max(1, _TERMS_AT_ONCE // terms.size)
    for start in range(0, len(shoes), step):
        left = np.array(shoes[start : start + step])
        ways = dealing.laters.ways(left[:, None] - dealing.hands.held)  # (shoes, hands, draws)
        # The first term is the net. Times the ways, it gives each option's value for each hand.
        values = (terms[0] @ ways[..., None])[..., 0]
        # From here on there is a column for each deal, which is a hand and a draw.
        chosen = terms[:, hands, best(values)].reshape(len(terms), len(left), -1).swapaxes(0, 1)
        each_deal = (dealing.hands.ways(left)[..., None] * ways).reshape(len(left), -1)
        weighed = chosen * each_deal[:, None]  # (shoes, terms, deals)
        sums, totals = weighed.sum(axis=2).tolist(), each_deal.sum(axis=1).tolist()
        products = (weighed @ chosen.swapaxes(1, 2)).tolist()
        yield from map(_Sums, sums, products, totals, repeat(scale))


@lru_cache(maxsize=64)
def _every_term(game: Game, stakes: _Stakes) -> tuple[Deals, Array, int]:
    """Each term for each hand, option and draw of later cards, and the denominator of them all."""
    bets = dict(stakes)
    dealing = deals(game.layout, facets_of(game, bets))
    kinds = [game.kind(hand) for hand in dealing.hands.cards]
    choices = {kind: options(game, kind, bets) for kind in kinds}
    most = max(map(len, choices.values()))  # a hand with fewer options repeats them
    rows = [
        _terms(game, bets, Cell(kind, choice, dealing.facets, outcomes))
        for kind in choices
        for choice in islice(cycle(choices[kind]), most)
        for outcomes in dealing.outcomes
    ]
    table, scale = as_integers(rows)
    by_kind = table.T.reshape(-1, len(choices), most, len(dealing.outcomes))
    by_hand = by_kind[:, [[*choices].index(kind) for kind in kinds]]
    outcomes = dealing.outcomes_of(np.arange(len(kinds)))[None, :, None, :]
    terms = np.take_along_axis(by_hand, outcomes, axis=3)
    cards = sum(shoe_without(game.layout))
    total = comb(cards, dealing.hands.size) * comb(cards, dealing.laters.size)
    # Machine integers are quicker, and will do if the largest sum of squares cannot overflow.
    fits = abs(terms).max() ** 2 * total < 2**63
    return dealing, terms.astype(np.int64) if fits else terms, scale
