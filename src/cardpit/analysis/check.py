"""A check of one table: what each bet costs, how the table compares, and how an evening ends."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from math import floor
from typing import NamedTuple

from cardpit.analysis.odds import Odds, odds
from cardpit.analysis.question import Calculation
from cardpit.analysis.risk import follow_bankroll
from cardpit.core.chips import Chips
from cardpit.games.bets import Bets
from cardpit.games.game import Game
from cardpit.games.parts import Wager

DEAR = Fraction(5, 100)
"""A bet that costs more than this for each chip is one to avoid."""


class WagerCost(NamedTuple):
    """What it costs to make one wager, with best play."""

    wager: Wager
    stake: Chips
    """As it is bet. For one that is not, an amount like the first bet."""
    beside: Bets
    """The bet that it is added to, if any."""
    each_round: Fraction
    """How much more is lost with it than without. Below zero, it favours the player."""

    @property
    def each_chip(self) -> Fraction:
        return self.each_round / self.stake.exact


class EveningEnds(NamedTuple):
    ruin: float
    ahead: float
    low: Chips
    middle: Chips
    high: Chips
    """The final chips at the 5th, 50th and 95th percentiles."""
    round_needs: Chips


@dataclass(frozen=True, repr=False)
class Check(Calculation):
    """All that a player wants to know before sitting down with some chips and the same bets.

    >>> from cardpit import ThreeCardPoker
    >>> from cardpit.analysis.question import Question
    >>> question = Question.read(ThreeCardPoker(pair_plus="40-30-6-3-1"), 10)
    >>> found = Check(question, Chips(200), rounds=100, pace=60)
    >>> [cost.wager.name for cost in found.to_avoid], round(found.evening.ruin, 3)
    (['pair-plus'], 0.301)
    """

    bankroll: Chips
    rounds: int
    pace: int
    """Rounds an hour."""

    @cached_property
    def odds(self) -> Odds:
        return Odds(self.question)

    @cached_property
    def costs(self) -> list[WagerCost]:
        """Every wager against the house, the cheapest first."""
        costs = map(self._cost, self.game.house_wagers.values())
        return sorted(costs, key=lambda cost: cost.each_chip)

    @property
    def to_avoid(self) -> list[WagerCost]:
        return [cost for cost in self.costs if cost.each_chip > DEAR]

    @property
    def without_dear_bets(self) -> Odds | None:
        """The bets that are not to be avoided, if some were dropped and the rest can stand."""
        dear = {cost.wager.name for cost in self.to_avoid}
        rest = {name: stake for name, stake in self.bets.items() if name not in dear}
        needs = [self.game.wagers[name].needs for name in rest]
        can_stand = rest and all(not some or rest.keys() & set(some) for some in needs)
        return self.odds.but(bets=rest) if can_stand and rest != self.bets else None

    @cached_property
    def best_common(self) -> Odds:
        """The same bets under the standard rules, with the best common table for each wager.

        A wager that has no common table, such as a progressive, is taken along as it is.
        """
        game, rules = self.game, dict[str, object]()
        for name, wager in game.house_wagers.items():
            as_here = {rule: game.rules[rule] for rule in wager.rules}
            rules |= best_tables(type(game), name, wager.rules) or as_here
        return self.odds.but(game=type(game)(**rules).at_meter(game.meters))

    @cached_property
    def evening(self) -> EveningEnds:
        """A jackpot counts in whole chips, since odd hundredths would be slow to follow."""
        meters = {name: floor(meter.exact) for name, meter in self.game.meters.items()}
        question = replace(self.question, game=self.game.at_meter(meters))
        found = follow_bankroll(question, self.bankroll, self.rounds, self.pace)
        low, middle, high = (found.percentiles[share] for share in (5, 50, 95))
        return EveningEnds(found.ruin, found.ahead, low, middle, high, found.round_needs)

    def _cost(self, wager: Wager) -> WagerCost:
        """A side bet costs what it adds to the loss on the bet beside it.

        That is usually its own house edge. But it may use up a cap that the main wager needed or,
        if a fold loses it, make a player stay in with hands that lose the main wager more.
        """
        main = self.game.main.name
        partners = [] if wager.name == main else [main, *wager.needs]
        partners = [name for name in partners if name in self.bets] or [*wager.needs]
        beside = {name: self._stake(name) for name in partners[:1]}
        stake = self._stake(wager.name)
        both = beside | {wager.name: stake}
        in_order = {name: both[name] for name in self.game.wagers if name in both}
        before = self.odds.but(bets=beside).together.mean if beside else 0
        return WagerCost(wager, stake, beside, before - self.odds.but(bets=in_order).together.mean)

    def _stake(self, wager: str) -> Chips:
        least, most = self.game.limits_of(wager)
        return self.bets.get(wager) or max(least, min(next(iter(self.bets.values())), most))


@cache
def best_tables(game_class: type[Game], wager: str, rules: tuple[str, ...]) -> dict[str, str]:
    """The common tables, among a wager's `rules`, that give it the least house edge.

    >>> from cardpit import ThreeCardPoker
    >>> best_tables(ThreeCardPoker, "pair-plus", ("pair_plus",))
    {'pair_plus': '40-30-6-4-1'}
    """
    common = {rule: tables for rule, tables in game_class.common_tables.items() if rule in rules}
    if not common:
        return {}
    options = [dict(zip(common, tables, strict=True)) for tables in product(*common.values())]
    return min(options, key=lambda tables: odds(game_class(**tables)).returns(wager).house_edge)
