"""Dealing round after round with no bankroll to run out: one plan, or several side by side."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import isnan

from cardpit.analysis.question import blaming
from cardpit.core.errors import IllegalError
from cardpit.games.bets import BetsLike
from cardpit.games.game import Game
from cardpit.simulation.blocks import BLOCK, R, Run, Runner
from cardpit.simulation.dealer import Dealer
from cardpit.simulation.plans import Plan, Player, StrategyLike
from cardpit.simulation.playing import Play, Sums
from cardpit.simulation.results import Comparison, Simulation
from cardpit.simulation.summary import edge, edge_difference, summarise
from cardpit.simulation.tags import RampLike, TagsLike

USUAL_ROUNDS = 10**7
MOST_PLANS = 8


def simulate(
    game: Game,
    rounds: int | float | str | None = None,
    bets: BetsLike | None = None,
    *,
    strategy: StrategyLike = "best",
    tags: TagsLike | None = None,
    ramp: RampLike | None = None,
    perfect: bool = False,
    precision: float | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: str | None = None,
) -> Simulation:
    """Deal `rounds` rounds to one seat with these `bets`, by default a chip on the main wager.

    `strategy` is one that `odds` takes, or a function from a hand to a choice. With `precision`,
    the run ends once the house edge is known to within that much either way.

    A running shoe can be counted with `tags` or with `perfect` knowledge, and a `ramp` then sizes
    the bets. Ctrl-C raises `Interrupted`, which holds the result so far.
    """
    plan = Plan(game, bets, strategy=strategy, tags=tags, ramp=ramp, perfect=perfect)
    runner = Runner.read(seed, precision, workers, scheduler)
    return _run([plan], rounds, runner, lambda found: found.results[0])


def compare(
    plans: Sequence[Plan],
    rounds: int | float | str | None = None,
    *,
    precision: float | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """Play every plan on the same deals. `precision` is that of the differences from the first."""
    if not 2 <= len(plans) <= MOST_PLANS:
        raise IllegalError(f"Compare 2 to {MOST_PLANS} plans, not {len(plans)}.", field="plans")
    if len({(plan.game.name, plan.game.layout) for plan in plans}) > 1:
        raise IllegalError(
            "These cannot share their deals: the game, the decks and the penetration must be "
            "the same. Simulate them one at a time.",
            field="plans",
        )
    runner = Runner.read(seed, precision, workers, scheduler)
    return _run(plans, rounds, runner, lambda found: found)


def _run(
    plans: Sequence[Plan], rounds: object, runner: Runner, pick: Callable[[Comparison], R]
) -> R:
    with blaming("rounds"):
        size = runner.size(rounds, USUAL_ROUNDS)
    players = [Player(plans[0])]
    with blaming("plans"):
        players += map(Player, plans[1:])
    job = Play(Dealer.of(plans[0].game), [player.kit for player in players])

    def finish(sums: Sums, run: Run) -> R:
        return pick(summarise(players, sums, run))

    return runner.run(job, size, "rounds", BLOCK, partial(_margin, len(plans)), finish)


def _margin(players: int, sums: Sums) -> float:
    """The widest margin of those asked about. One that is not known yet is widest of all."""
    asked = [edge_difference(sums, place) for place in range(1, players)] or [edge(sums, 0)]
    return max((estimate.margin for estimate in asked), key=lambda m: (isnan(m), m))
