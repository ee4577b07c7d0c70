"""What a table costs: return tables, edges and strategy, for any house rules."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import ceil

from cardpit.analysis.choosing import BEST, Strategy, StrategyLike, read_strategy
from cardpit.analysis.draws import Shoe
from cardpit.analysis.glimpses import Glimpse, Ranks, ShareLike, TellsLike, read_glimpse
from cardpit.analysis.notes import WithNotes
from cardpit.analysis.prospects import USUAL_RISK, Prospects, exact_prospects, read_risk
from cardpit.analysis.question import house_bets, read_known, read_shoe
from cardpit.analysis.returns import Progressive, Returns, joint_returns, wager_returns
from cardpit.analysis.strategy_card import StrategyCard, strategy_card
from cardpit.analysis.tally import Tally, tally
from cardpit.answers.json_values import Json, json_object
from cardpit.core.cards import RANK_FACES, Cards, codes
from cardpit.core.chips import Chips
from cardpit.core.errors import blaming
from cardpit.core.notation import CardsLike
from cardpit.core.numbers import read_whole
from cardpit.games.bets import Bets, BetsLike
from cardpit.games.game import Game
from cardpit.games.parts import MOST_SEATS, Payment
from cardpit.wording import notebook, sentences

_STEPS = 4


@dataclass(frozen=True, repr=False)
class Odds(WithNotes):
    """The exact mathematics of some bets. Each figure is worked out when it is first read."""

    game: Game
    bets: Bets
    strategy: Strategy
    sees: int
    shoe: Shoe
    seen: Cards = ()
    """The cards that are gone from the `shoe`."""
    players: int = 1
    """How many seats make these bets, for envy."""
    tells: tuple[Ranks, ...] = ()
    """The groups of ranks by which a glimpsed card is known, if it is not known exactly."""
    how_often: Fraction = Fraction(1)
    """The share of rounds in which the glimpse is had."""
    accepted_risk: Fraction = USUAL_RISK

    @property
    def glimpse(self) -> Glimpse:
        return Glimpse(self.sees, self.tells, self.how_often)

    @cached_property
    def break_even_how_often(self) -> Fraction | None:
        """The share of rounds that must have the glimpse, for the bets together to break even.

        It is None if even a glimpse in every round would not do, or if none is needed.
        """
        if not self.sees:
            return None
        never, always = (replace(self, how_often=Fraction(n)).together.mean for n in (0, 1))
        return never / (never - always) if never < 0 <= always else None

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
        played = self._tally(self.bets)
        envy = (self.players - 1) * _average(self.game, self.bets, played, lambda p: p.envy.exact)
        return replace(joint_returns(self.game, self.bets, played), envy=envy)

    @cached_property
    def prospects(self) -> Prospects | None:
        """What the bets together are worth, and the bankroll for them. None without the edge."""
        return exact_prospects(self.game, self.bets, self.together, self.accepted_risk)

    @cached_property
    def strategy_card(self) -> StrategyCard:
        """The strategy, as a short table where it turns on a card that is seen."""
        main = self.game.main.name
        bets = self.bets if main in self.bets else self.bets_with(main)
        return strategy_card(self.game, self._tally(bets))

    @property
    def sentence(self) -> str:
        """The strategy in words."""
        return str(self.strategy_card)

    @cached_property
    def best(self) -> Odds:
        """The same bets with best play."""
        return self if self.strategy == BEST else replace(self, strategy=BEST)

    @property
    def cost(self) -> Fraction:
        """The chips that the strategy gives up in an average round, against best play."""
        return self.best.together.mean - self.together.mean

    @cached_property
    def removal(self) -> Mapping[str, Fraction]:
        """What the player gains, in house edge, when one card of each value leaves the shoe.

        It is empty where suits matter, or if the shoe has no card to spare.
        """
        layout, effects = self.game.layout, {}
        if not layout.suits_matter and sum(self.shoe) > layout.most_cards(1):
            for face, rank in enumerate(RANK_FACES.values()):
                if self.shoe[face]:
                    shoe = tuple(left - (n == face) for n, left in enumerate(self.shoe))
                    effects[rank] = self.house_edge - replace(self, shoe=shoe).house_edge
        return effects

    def as_json(self) -> Json:
        """What `cardpit odds --json` prints."""
        strategy = {"name": self.strategy.name, "sentence": self.sentence}
        card = [{"against": cards, "rule": rule} for cards, rule in self.strategy_card.rows]
        return json_object(
            game=self.game.name,
            rules=self.game.rules,
            bets=self.bets,
            **self.glimpse.json_fields(),
            break_even_how_often=self.break_even_how_often,
            players=self.players,
            seen=codes(self.seen),
            seen_count=len(self.seen),
            cards_left=sum(self.shoe),
            notes=self.notes,
            headline=sentences.headline(self.first),
            strategy={**strategy, "best": self.best.sentence, "cost": self.cost, "table": card},
            wagers={name: table.as_json() for name, table in self.wagers.items()},
            together=self.together.as_json(),
            prospects=self.prospects,
            effects_of_removal=self.removal,
        )

    def returns(self, wager: str) -> Returns:
        """One wager's table, for each chip of it. Under a cap it is for the amount that is bet."""
        table = self._returns(wager)
        return replace(table, progressive=self._progressive(wager, table))

    def played(self, wager: str) -> Tally:
        return self._tally(self.bets_with(wager))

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

    def _tally(self, bets: Bets) -> Tally:
        return tally(self.game, bets, self.strategy, self.shoe, self.glimpse)

    def _returns(self, wager: str) -> Returns:
        bet, played = self.bets_with(wager)[wager], self.played(wager)
        # By symmetry, each other seat pays this one as much envy as this one pays it.
        envy = _average(self.game, {wager: bet}, played, lambda p: p.envy.exact) / bet.exact
        table = wager_returns(self.game, wager, bet, played, sum(self.shoe))
        return replace(table, envy=(self.players - 1) * envy)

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
            return replace(self, game=game.at_meter({**game.meters, wager: amount}))

        # The edge is a straight line in the meter, unless a higher meter saves some hand from
        # being folded. Then a few more steps along the line reach the point.
        now, even = game.meters[wager], self
        for _ in range(_STEPS if game.wagers[wager].forfeited else 1):
            slope = _average(game, {wager: bet}, even.played(wager), lambda p: p.share) or share
            even = at(even.game.meters[wager].exact - even._returns(wager).mean * bet.exact / slope)
        # In the long run prizes take out what the shares and the new seeds put in.
        usual = max(
            ((bet * meter.share).exact + whole * meter.seed.exact) / share, meter.seed.exact
        )
        edge = table.house_edge - (usual - now.exact) * share / bet.exact
        return Progressive(now, even.game.meters[wager], usual, edge, share == whole)

    def _repr_html_(self) -> str:
        return notebook.odds(self)

    def __repr__(self) -> str:
        return f"<Odds of {self.game!r}: house edge {float(self.house_edge):.4%}>"


def odds(
    game: Game,
    bets: BetsLike | None = None,
    *,
    strategy: StrategyLike = "best",
    sees: int | str = 0,
    tells: TellsLike | None = None,
    how_often: ShareLike | None = None,
    seen: CardsLike = "",
    players: int | str = 1,
    accept: ShareLike = USUAL_RISK,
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
    glimpsed, groups, share = read_glimpse(game.layout, sees, tells, how_often)
    with blaming("players"):
        seats = read_whole(players, 1, MOST_SEATS)
    stakes = house_bets(game, bets)
    (gone,), _ = read_known(game, seen=seen)
    plan, shoe = read_strategy(game, strategy, stakes), read_shoe(game, gone)
    return Odds(game, stakes, plan, glimpsed, shoe, gone, seats, groups, share, read_risk(accept))


def _average(
    game: Game, bets: Bets, played: Tally, measure: Callable[[Payment], Fraction]
) -> Fraction:
    """The average, over all deals, of some measure of the payments on users' side bets."""
    own = {name: bet for name, bet in bets.items() if game.wagers[name].custom}
    sums = (
        ways * measure(line.payment)
        for cell, ways in (played.cells.items() if own else ())
        for line in cell.paid(game, own)
    )
    return sum(sums, Fraction(0)) / played.total
