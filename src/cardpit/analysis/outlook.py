"""A round's expected net and variance before the deal, quickly enough for a long history."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from itertools import cycle, islice
from math import comb, gcd
from typing import NamedTuple

import numpy as np

from cardpit.analysis.counting import Deals, deals
from cardpit.analysis.draws import Array, Shoe, shoe_without
from cardpit.analysis.payoffs import Cell, exact_net, facets_of, options, whole
from cardpit.analysis.question import house_bets, read_shoe
from cardpit.analysis.returns import joint_returns
from cardpit.analysis.tally import tally
from cardpit.core.chips import Chips
from cardpit.core.notation import CardsLike
from cardpit.games.bets import BetsLike
from cardpit.games.game import Game

_Shares = tuple[tuple[str, int], ...]


class Outlook(NamedTuple):
    """In chips, with best play, before rounding."""

    mean: Fraction
    variance: Fraction


def outlook(game: Game, bets: BetsLike | None = None, seen: CardsLike = "") -> Outlook:
    """What `bets` can expect from a shoe with the `seen` cards gone. A pot is left out."""
    stakes = house_bets(game, bets)
    unit = gcd(*(bet.hundredths for bet in stakes.values()))
    shares = tuple((name, bet.hundredths // unit) for name, bet in stakes.items())
    if seen and not game.layout.suits_matter:
        mean, variance = _from_running_shoe(game, shares, read_shoe(game, seen))
    else:
        mean, variance = _from_tally(game, shares, read_shoe(game, seen) if seen else None)
    return Outlook(mean * unit, variance * unit**2)


@lru_cache(maxsize=4096)
def _from_tally(game: Game, shares: _Shares, shoe: Shoe | None) -> Outlook:
    bets = {name: Chips.from_hundredths(share) for name, share in shares}
    together = joint_returns(game, bets, tally(game, bets, shoe=shoe))
    return Outlook(together.mean, together.variance)


def _from_running_shoe(game: Game, shares: _Shares, shoe: Shoe) -> Outlook:
    """No two shoes are alike, but without suits the deals are few enough to weigh afresh."""
    dealing, nets, scale = _every_net(game, shares)
    left = np.array(shoe)
    dealt, ways = dealing.hands.ways(left), dealing.laters.ways(left - dealing.hands.held)
    values = np.einsum("hol,hl->ho", nets, ways)
    best = nets[np.arange(len(nets)), values.argmax(axis=1)]
    weighed = best * ways
    total = int(dealt @ ways.sum(axis=1))
    first, second = int(dealt @ weighed.sum(axis=1)), int(dealt @ (weighed * best).sum(axis=1))
    spread = Fraction(second * total - first**2, (total * scale) ** 2)
    return Outlook(Fraction(first, total * scale), spread)


@lru_cache(maxsize=64)
def _every_net(game: Game, shares: _Shares) -> tuple[Deals, Array, int]:
    """The net for each hand, option and draw of later cards, and the denominator of them all."""
    bets = {name: Chips.from_hundredths(share) for name, share in shares}
    dealing = deals(game.layout, facets_of(game, bets))
    kinds = [game.kind(hand) for hand in dealing.hands.cards]
    choices = {kind: options(game, kind, bets) for kind in kinds}
    most = max(map(len, choices.values()))
    rows = [
        [exact_net(game, bets, Cell(kind, choice, dealing.facets, o)) for o in dealing.outcomes]
        for kind in kinds
        for choice in islice(cycle(choices[kind]), most)
    ]
    table, scale = whole(rows)
    met = dealing.met(np.arange(len(kinds)))[:, None, :]
    nets = np.take_along_axis(table.reshape(len(kinds), most, -1), met, axis=2)
    cards = sum(shoe_without(game.layout))
    total = comb(cards, dealing.hands.size) * comb(cards, dealing.laters.size)
    return dealing, nets.astype(np.int64) if abs(nets).max() ** 2 * total < 2**63 else nets, scale
