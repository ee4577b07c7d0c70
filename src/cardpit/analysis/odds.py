"""What a table costs: return tables, edges and strategy, for any house rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any, Unpack

from cardpit.analysis.assumptions import Assumptions, ShareLike
from cardpit.analysis.choosing import BEST
from cardpit.analysis.draws import draws
from cardpit.analysis.prospects import USUAL_RISK, Prospects, exact_prospects, read_risk
from cardpit.analysis.question import Calculation, Question
from cardpit.analysis.returns import OwnPlay, Progressive, Returns, joint_returns, wager_returns
from cardpit.analysis.strategy_card import StrategyCard, strategy_card
from cardpit.analysis.tally import Tally, tally
from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError
from cardpit.core.ranks import RANK_FACES
from cardpit.games.bets import Bets, BetsLike
from cardpit.games.game import Game
from cardpit.games.parts import Payment

_STEPS = 4


@dataclass(frozen=True, repr=False)
class Odds(Calculation):
    """The exact mathematics of some bets. Each figure is worked out when it is first read."""

    accepted_risk: Fraction | None = None
    """The risk of ruin for which `prospects` has a bankroll, if one was asked for."""

    def but(self, **changes: Any) -> Odds:
        """The odds of the same question with some of its fields changed."""
        return replace(self, question=replace(self.question, **changes))

    @property
    def house_edge(self) -> Fraction:
        """The house edge of the first of the bets, which is the main wager if that is bet."""
        return self.first.house_edge

    @property
    def element_of_risk(self) -> Fraction:
        return self.first.element_of_risk

    @property
    def standard_deviation(self) -> float:
        return self.first.standard_deviation

    @cached_property
    def first(self) -> Returns:
        return self.returns(next(iter(self.bets)))

    @cached_property
    def wagers(self) -> Mapping[str, Returns]:
        """The table of every wager offered against the house, for each chip, bet or not."""
        return {name: self.returns(name) for name in self.game.house_wagers}

    @cached_property
    def together(self) -> Returns:
        """The joint distribution of the bets, in chips."""
        played = tally(self.question)
        return replace(
            joint_returns(self.game, self.bets, played), envy=self._envy(self.bets, played)
        )

    @cached_property
    def prospects(self) -> Prospects | None:
        """What the bets together are worth, and the bankroll for them. None without the edge."""
        return exact_prospects(
            self.game, self.bets, self.together, self.accepted_risk or USUAL_RISK
        )

    @cached_property
    def strategy_card(self) -> StrategyCard:
        """The strategy, as a short table where it turns on a card that is seen."""
        return strategy_card(self.game, tally(self._choosing.question))

    @property
    def sentence(self) -> str:
        """The strategy in words."""
        return str(self.strategy_card)

    @cached_property
    def best(self) -> Odds:
        """The same bets with best play."""
        return self if self.question.strategy == BEST else self.but(strategy=BEST)

    @property
    def cost(self) -> Fraction:
        """The chips that the strategy gives up in an average round, against best play."""
        return self.best.together.mean - self.together.mean

    @cached_property
    def break_even_how_often(self) -> Fraction | None:
        """The share of rounds that must have the glimpse, for the bets together to break even.

        It is None if even a glimpse in every round would not do, or if none is needed.
        """
        if not self.question.glimpse.cards:
            return None
        never, always = (Odds(self.question.glimpsing(n)).together.mean for n in (0, 1))
        return never / (never - always) if never < 0 <= always else None

    @cached_property
    def removal(self) -> Mapping[str, Fraction]:
        """What the player gains, in house edge, when one card of each value leaves the shoe.

        It is empty where suits matter, or if the shoe has no card to spare.
        """
        layout, shoe, seen = self.game.layout, self.question.shoe, self.question.seen
        if layout.suits_matter or sum(shoe) <= layout.most_cards(1):
            return {}
        return {
            RANK_FACES[card.rank]: self.house_edge - self.but(seen=(*seen, card)).house_edge
            for card, left in zip(draws(layout, 1).deck, shoe, strict=True)
            if left
        }

    def returns(self, wager: str) -> Returns:
        """One wager's table, for each chip of it. Under a cap it is for the amount that is bet."""
        table = self._returns(wager, self.played(wager))
        return replace(
            table, progressive=self._progressive(wager, table), own_play=self._own_play(wager)
        )

    def played(self, wager: str) -> Tally:
        return tally(replace(self.question, bets=self.bets_with(wager)))

    def bets_with(self, wager: str) -> Bets:
        """A wager that is bet is played with the others, since a fold may forfeit it.

        Any other stands alone or, if it must, beside an equal main wager. Under a cap the main
        wager stands alone too, since the others would take part of the cap.
        """
        main, spot = self.game.main.name, self.game.wagers[wager]
        if wager in self.bets:
            return {main: self.bets[main]} if wager == main and self.game.max_payout else self.bets
        beside = [main] if spot.needs == (main,) or spot.forfeited else []
        return dict.fromkeys([*beside, wager], spot.amount or Chips(1))

    @property
    def _choosing(self) -> Odds:
        """The odds whose strategy is stated: without the main wager there would be no choice."""
        main = self.game.main.name
        return self if main in self.bets else self.but(bets=self.bets_with(main))

    def _returns(self, wager: str, played: Tally) -> Returns:
        bet = self.bets_with(wager)[wager]
        table = wager_returns(self.game, wager, bet, played, sum(self.question.shoe))
        return replace(table, envy=self._envy({wager: bet}, played) / bet.exact)

    def _envy(self, bets: Bets, played: Tally) -> Fraction:
        """By symmetry, each other seat pays this one as much envy as this one pays it."""
        others = self.question.players - 1
        return (
            others * _average(self.game, bets, played, lambda p: p.envy.exact)
            if others
            else Fraction(0)
        )

    def _own_play(self, wager: str) -> OwnPlay | None:
        """The strategy that a wager's table rests on, if it is not the one that is stated."""
        main, bets, stated = self.game.main.name, self.bets_with(wager), self._choosing
        if main not in bets or bets == stated.bets:
            return None
        own = self.but(bets=bets)
        if own.strategy_card.rules == self.strategy_card.rules:
            return None
        as_stated = None
        with suppress(IllegalError):  # with this wager too, the bets may be too many to count
            as_stated = self._returns(wager, tally(stated.question, watching=wager)).house_edge
        main_edge = own._returns(main, tally(own.question)).house_edge
        return OwnPlay(own.strategy_card, main_edge, as_stated)

    def _progressive(self, wager: str, table: Returns) -> Progressive | None:
        game, meter, played = self.game, self.game.wagers[wager].meter, self.played(wager)
        if meter is None:
            return None
        bet = self.bets_with(wager)[wager]
        share, whole = (
            _average(game, {wager: bet}, played, measure)
            for measure in (lambda p: p.share, lambda p: Fraction(p.share == 1))
        )
        if not share:  # the strategy folds every hand that could win it, or the cards are gone
            return None

        def at(chips: Fraction) -> Odds:
            amount = Chips.from_hundredths(max(ceil(100 * chips), 0))
            return self.but(game=game.at_meter({**game.meters, wager: amount}))

        # The edge is a straight line in the meter, unless a higher meter saves some hand from
        # being folded. Then a few more steps along the line reach the point.
        now, even = game.meters[wager], self
        for _ in range(_STEPS if game.wagers[wager].forfeited else 1):
            played = even.played(wager)
            slope = _average(game, {wager: bet}, played, lambda p: p.share) or share
            mean = even._returns(wager, played).mean * bet.exact
            even = at(even.game.meters[wager].exact - mean / slope)
        # In the long run prizes take out what the shares and the new seeds put in.
        usual = max(
            ((bet * meter.share).exact + whole * meter.seed.exact) / share, meter.seed.exact
        )
        edge = table.house_edge - (usual - now.exact) * share / bet.exact
        return Progressive(now, even.game.meters[wager], usual, edge, share == whole)

    def __repr__(self) -> str:
        return f"<Odds of {self.game!r}: house edge {float(self.house_edge):.4%}>"


def odds(
    game: Game,
    bets: BetsLike | None = None,
    *,
    accept: ShareLike | None = None,
    **assumptions: Unpack[Assumptions],
) -> Odds:
    """The exact odds of `bets`, by default one chip on the main wager.

    `strategy` is `best`, `always`, `never`, the least to raise or play, or a function from a hand
    to a choice. The seat glimpses `sees` of the dealer's cards, in the share of rounds that is
    `how_often`. With `tells`, such as `A/JQK`, it knows only the card's group of ranks. The `seen`
    cards are gone from the shoe. So many `players` make the same bets, which matters for envy.
    With the edge, `prospects` has the bankroll for the risk of ruin that you `accept`.

    >>> from cardpit import ThreeCardPoker
    >>> found = odds(ThreeCardPoker(pair_plus="40-30-6-3-1"))
    >>> f"{float(found.house_edge):.2%}", str(found.wagers["pair-plus"].house_edge)
    ('3.37%', '402/5525')
    >>> found.sentence
    'Play Q-6-4 or better.'
    """
    question = Question.read(game, bets, assumptions)
    return Odds(question, None if accept is None else read_risk(accept))


def _average(
    game: Game, bets: Bets, played: Tally, measure: Callable[[Payment], Fraction]
) -> Fraction:
    """The average, over all deals, of some measure of the payments on these bets."""
    sums = (
        ways * measure(line.payment)
        for cell, ways in played.cells.items()
        for line in cell.paid(game, bets)
    )
    return sum(sums, Fraction(0)) / played.total
