"""Dealing round after round with no bankroll to run out: one plan, or several side by side."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Unpack

import numpy as np
from numpy import uint32

from cardpit.analysis.assumptions import Assumptions, ShareLike
from cardpit.analysis.draws import Array
from cardpit.analysis.question import Question
from cardpit.core.errors import IllegalError, blaming
from cardpit.games.bets import BetsLike
from cardpit.games.game import Game
from cardpit.simulation.blocks import BLOCK, BlockRunner, R
from cardpit.simulation.card_counting import RampLike, TagsLike, exact_edges
from cardpit.simulation.clues import chunks_with_clues
from cardpit.simulation.compiling import array_making_kernel
from cardpit.simulation.dealing import DealSource, DealtRounds
from cardpit.simulation.estimates import Moments
from cardpit.simulation.fresh_counts import count_cells, count_patterns
from cardpit.simulation.plans import Plan, PlanTables, PreparedPlan
from cardpit.simulation.results import Comparison, Simulation
from cardpit.simulation.summary import GAIN, PlanSummary, RoundTotals, summarise

USUAL_ROUNDS = 10**7
MOST_PLANS = 8
EDGE_SAMPLE = 2**14
"""Exact edges are slow. Without perfect knowledge, they are found for this much of each block."""
_NO_EDGES = Moments.none(GAIN + 1)


def simulate(
    game: Game,
    rounds: int | float | str | None = None,
    bets: BetsLike | None = None,
    *,
    tags: TagsLike | None = None,
    ramp: RampLike | None = None,
    perfect: bool = False,
    accept: ShareLike | None = None,
    precision: float | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: str | None = None,
    **assumptions: Unpack[Assumptions],
) -> Simulation:
    """Deal `rounds` rounds to one seat with these `bets`, by default a chip on the main wager.

    The `assumptions` are as for `odds`, but no cards can be `seen`, and envy is left out. With
    `precision`, the run ends once the house edge is known to within that much either way.

    A running shoe can be counted with `tags` or with `perfect` knowledge, and a `ramp` then sizes
    the bets. With a clear edge, `prospects` has the bankroll for the risk of ruin that you
    `accept`. Ctrl-C raises `Interrupted`, which holds the result so far.

    >>> from cardpit import RedDog
    >>> run = simulate(RedDog(), "1M", seed=1)
    >>> run
    <Simulation of RedDog(): 1,000,000 rounds, house edge 2.5365% +/- 0.3141%>
    >>> run.edge.low < run.exact_house_edge < run.edge.high
    True
    """
    plan = Plan(game, bets, tags=tags, ramp=ramp, perfect=perfect, accept=accept, **assumptions)
    runner = BlockRunner(seed, precision, workers, scheduler)
    return _run([plan.prepared()], rounds, runner, lambda found: found.results[0])


def simulate_question(
    question: Question, rounds: int | float | str | None = None, *, seed: int | str | None = None
) -> Simulation:
    """`simulate`, for a question that has been read already, such as that of some odds."""
    runner = BlockRunner(seed, precision=None, workers=None, scheduler=None)
    return _run([PreparedPlan(question)], rounds, runner, lambda found: found.results[0])


def compare(
    plans: Sequence[Plan],
    rounds: int | float | str | None = None,
    *,
    precision: float | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """Play every plan on the same deals. `precision` is that of the differences from the first.

    Sharing the deals takes much of the luck out of a difference. Raising on every spread adds
    this much to the house edge:

    >>> from cardpit import Plan, RedDog
    >>> plans = [Plan(RedDog()), Plan(RedDog(), strategy="always")]
    >>> (cost,) = compare(plans, 100_000, seed=1).differences
    >>> f"{cost.low:.1%} to {cost.high:.1%}"
    '18.7% to 20.1%'
    """
    if not 2 <= len(plans) <= MOST_PLANS:
        raise IllegalError(f"Compare 2 to {MOST_PLANS} plans, not {len(plans)}.", field="plans")
    games = [plan.question.game for plan in plans]
    if len({(game.name, replace(game.layout, face_up=0)) for game in games}) > 1:
        raise IllegalError(
            "These cannot share their deals: the game, the decks and the penetration must be "
            "the same. Simulate them one at a time.",
            field="plans",
        )
    runner = BlockRunner(seed, precision, workers, scheduler)
    players = [plans[0].prepared()]
    with blaming("plans"):
        players += [plan.prepared() for plan in plans[1:]]
    names = tuple(plan.name or f"plan {number}" for number, plan in enumerate(plans[1:], 2))
    return _run(players, rounds, runner, lambda found: replace(found, names=names))


def _run(
    players: Sequence[PreparedPlan],
    rounds: object,
    runner: BlockRunner,
    pick: Callable[[Comparison], R],
) -> R:
    with blaming("rounds"):
        size = runner.size(rounds, USUAL_ROUNDS)
    plans = [player.tables for player in players]
    job = RoundsJob(DealSource.of(players[0].game, max(p.cards_seen for p in plans)), plans)

    def margin(totals: RoundTotals) -> float:
        """The widest margin of those asked about. One that is not known yet is widest of all."""
        first, *others = PlanSummary.of_each(players, totals)
        asked = [each.edge.less(first.edge) for each in others] or [first.edge]
        return float(np.max([figure.estimate.margin for figure in asked]))

    finish = partial(summarise, players)
    return runner.run(job, size, "rounds", BLOCK, margin, lambda *end: pick(finish(*end)))


@dataclass(frozen=True)
class RoundsJob:
    """Plays one block of rounds, with every plan on the same deals."""

    source: DealSource
    plans: list[PlanTables]

    def __call__(self, stream: Array, rounds: range) -> RoundTotals:
        independent = len(self.plans) == 1 and not self.source.cut
        return (self._count_only if independent else self._play_by_shoe)(stream, len(rounds))

    def _count_only(self, stream: Array, rounds: int) -> RoundTotals:
        """With one plan and fresh shuffles, the count of each cell says everything."""
        (plan,) = self.plans
        (nets,) = plan.nets
        source, cells = self.source, len(nets)
        if plan.by_pattern is not None:
            counts = count_patterns(stream, source.shape, plan.by_pattern, rounds, cells)
        else:
            counts = count_cells(stream, source, plan.lookup, plan.clue_tables, rounds, cells)
        moments = Moments.of([1, -nets, plan.first_bet], counts)
        return RoundTotals([counts[None]], moments, [_NO_EDGES])

    def _chunks(self, stream: Array, rounds: int) -> Iterator[tuple[DealtRounds, list[Array]]]:
        clue_tables = [plan.clue_tables for plan in self.plans]
        for deals, clues in chunks_with_clues(self.source, stream, clue_tables):
            yield deals.first(rounds), [each[:rounds] for each in clues]
            rounds -= len(deals.hands)
            if rounds <= 0:
                return

    def _play_by_shoe(self, stream: Array, rounds: int) -> RoundTotals:
        """Measure every plan on each shoe, as error bars need to know how they vary together."""
        counts = [np.zeros(plan.nets.shape, np.int64) for plan in self.plans]
        moments, edges = Moments.none(2 + 2 * len(self.plans)), [_NO_EDGES] * len(self.plans)
        for number, (deals, clues) in enumerate(self._chunks(stream, rounds)):
            # (shoes + 1,): the round at which each shoe starts, and then the end.
            starts = np.append(np.flatnonzero(deals.depths == 0), len(deals.depths))
            measures = [np.diff(starts)]
            for place, plan in enumerate(self.plans):
                levels, cells, found = self._play(plan, deals, clues[place], starts, number == 0)
                edges[place] += found
                chips, units = _add_up(plan.nets, plan.units, starts, levels, cells, counts[place])
                measures += [chips, units * plan.first_bet]
            moments += Moments.of(measures)
        return RoundTotals(counts, moments, edges)

    def _play(
        self, plan: PlanTables, deals: DealtRounds, clues: Array, starts: Array, sample: bool
    ) -> tuple[Array, Array, Moments]:
        """Each round's level and cell under one plan, and the moments of any exact edges found."""
        levels, cells, edges = plan.play(self.source, deals, clues)
        if edges is not None:
            return levels, cells, _advantage(edges, starts)
        if plan.shoe_values and sample:
            sampled = starts[: starts.searchsorted(EDGE_SAMPLE) + 1]
            edges, _, _ = exact_edges(plan.shoe_values, self.source, deals.first(sampled[-1]))
            return levels, cells, _advantage(edges, sampled)
        return levels, cells, _NO_EDGES


def _advantage(edges: Array, starts: Array) -> Moments:
    ahead, gain = (np.add.reduceat(each, starts[:-1]) for each in (1 * (edges > 0), edges.clip(0)))
    return Moments.of([np.diff(starts), ahead, gain])


@array_making_kernel
def _add_up(
    nets: Array, units: Array, starts: Array, levels: Array, cells: Array, counts: Array
) -> Array:
    """Count each round, and give (2, shoes): the chips lost and the units bet in each shoe."""
    sums = np.empty((2, len(starts) - 1))
    for shoe in range(len(starts) - 1):
        chips = staked = 0.0
        for i in range(uint32(starts[shoe]), uint32(starts[shoe + 1])):
            level, cell = levels[i], cells[i]
            counts[level, cell] += 1
            chips -= units[level] * nets[level, cell]
            staked += units[level]
        sums[0, shoe], sums[1, shoe] = chips, staked
    return sums
