"""A way to play, as a user gives it and as it is made ready for the kernels."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from cardpit.analysis.question import blaming, house_bets
from cardpit.analysis.returns import joint_returns
from cardpit.analysis.strategy import BEST, Strategy, read_strategy
from cardpit.analysis.tally import Tally, tally
from cardpit.core.errors import IllegalError
from cardpit.games.bets import BetsLike, check_limits
from cardpit.games.game import Game
from cardpit.simulation.blocks import Run
from cardpit.simulation.cells import make_lookup
from cardpit.simulation.choosing import OwnStrategy, exact_tally, tabulate, takes_count
from cardpit.simulation.payouts import Payouts
from cardpit.simulation.perfect import Scales
from cardpit.simulation.playing import Kit
from cardpit.simulation.tags import LEVELS, RampLike, Tags, TagsLike, read_ramp, read_tags

PERFECT = "perfect knowledge"

StrategyLike = str | int | OwnStrategy


@dataclass(frozen=True)
class Plan:
    """A game and a way to play it: one side of a comparison. See `simulate` for the fields."""

    game: Game
    bets: BetsLike | None = None
    _: KW_ONLY
    strategy: StrategyLike = "best"
    tags: TagsLike | None = None
    ramp: RampLike | None = None
    perfect: bool = False


class Player:
    """A plan that has been read and checked."""

    def __init__(self, plan: Plan) -> None:
        self.game = game = plan.game
        unit = None if plan.ramp is None else game.min_bet  # a ramp must keep to the limits
        self.bets = house_bets(game, unit if plan.bets is None else plan.bets)
        given = plan.strategy
        self.strategy = given if callable(given) else read_strategy(game, given)
        self.perfect = plan.perfect
        _check_counting(plan, self.strategy)
        with blaming("tags"):
            self.tags = None if plan.tags is None else read_tags(plan.tags)
        self.levels = LEVELS if self.tags or self.perfect else range(1)
        with blaming("ramp"):
            self.units = [1] * len(self.levels) if plan.ramp is None else read_ramp(plan.ramp)
            for units in () if plan.ramp is None else sorted(set(self.units) - {0}):
                check_limits(game, {name: bet * units for name, bet in self.bets.items()})

        self._seats = tabulate(game, self.bets, self.strategy)
        self.payouts = Payouts(game, self.bets, (s for row in self._seats for s in row if s))

    def heading(self, run: Run) -> dict[str, Any]:
        """The fields of a `Result` that no card changes."""
        named = isinstance(self.strategy, Strategy)
        name = getattr(self.strategy, "name" if named else "__name__", "your own")
        name = PERFECT if self.perfect else name
        mean = joint_returns(self.game, self.bets, self.exact).mean
        exact = {"exact_house_edge": -mean / self.payouts.first_bet.exact}
        return {"game": self.game, "bets": self.bets, "strategy": name} | exact | run._asdict()

    @cached_property
    def exact(self) -> Tally:
        """Every deal from a fresh shuffle, where the true count is 0."""
        if isinstance(self.strategy, Strategy):
            return tally(self.game, self.bets, self.strategy)
        return exact_tally(self.game, self.bets, self._seats[len(self._seats) // 2])

    @cached_property
    def kit(self) -> Kit:
        payouts, layout = self.payouts, self.game.layout
        firsts = np.array([[payouts.firsts[s] if s else 0 for s in row] for row in self._seats])
        follows_count = len(firsts) > 1
        return Kit(
            make_lookup(payouts.deals, firsts[0] * (not (follows_count or self.perfect))),
            payouts.nets,
            float(payouts.first_bet),
            np.array(self.units, float),
            firsts.astype(np.uint16) if follows_count else None,
            Tags.of(layout, self.tags) if self.tags else None,
            Scales.of(payouts) if layout.cut and layout.later == 1 else None,
            self.perfect,
        )


def _check_counting(plan: Plan, strategy: Strategy | OwnStrategy) -> None:
    game, tagged = plan.game, plan.tags is not None
    field = "tags" if tagged else "perfect" if plan.perfect else None
    if field and not game.layout.cut:
        can_run = "penetration" in game.rules
        mend = " Set the house rule penetration, such as penetration=75%." if can_run else ""
        problem = f"The cards are shuffled before every round, so there is nothing to count.{mend}"
    elif field and game.layout.later != 1:
        problem = "A shoe can be counted only where one card follows the hand."
    elif tagged and plan.perfect:
        problem = "Count with tags or with perfect knowledge, not with both."
    elif plan.perfect and strategy != BEST:
        problem, field = "Perfect knowledge makes its own choices. Give no strategy.", "strategy"
    elif plan.ramp is not None and not field:
        problem, field = "A ramp needs tags, or perfect knowledge, to follow.", "ramp"
    elif takes_count(strategy) and not tagged:
        problem, field = "This strategy takes the true count, so it needs tags.", "strategy"
    else:
        return
    raise IllegalError(problem, field=field)
