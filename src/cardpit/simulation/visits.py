"""Many visits to a table with one bankroll and one staking system.

Amounts are whole hundredths of a chip, as at the table. `changing_stakes` pays each round.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil, inf, sqrt
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy import uint32

from cardpit.analysis.assumptions import Assumptions
from cardpit.analysis.draws import Array, shoe_without
from cardpit.analysis.question import read_chips
from cardpit.analysis.risk import PERCENTILES
from cardpit.core.chips import NOTHING, Amount, Chips
from cardpit.core.errors import IllegalError, blaming
from cardpit.core.numbers import read_whole
from cardpit.games.bets import BetsLike, check_limits
from cardpit.games.game import Game
from cardpit.simulation.blocks import BLOCK, BlockRunner, RunRecord
from cardpit.simulation.card_counting import RampLike, TagsLike
from cardpit.simulation.cells import draw_numbers
from cardpit.simulation.changing_stakes import MOST_HUNDREDTHS, CellPays, choose, further_stake, pay
from cardpit.simulation.clues import chunks_with_clues
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealing import DealSource, DealtRounds
from cardpit.simulation.estimates import UNMET, Estimate, Forecast, Moments
from cardpit.simulation.plans import Plan, PreparedPlan
from cardpit.simulation.results import SAMPLE, Fan, Visits
from cardpit.simulation.staking import System, find_system

USUAL_VISITS = 10_000
LONGEST_VISIT = 10**8
MOST_IN_BLOCK = 2**13
EVEN_MARKS, EARLY_MARKS = 40, 30

# What is kept of each visit as it goes, and what is measured when it has ended.
CHIPS, PLAYED, STAKED, RUNG, MARK = range(5)
VISITS, ROUNDS, LOST, BET, RUINED, REACHED, STOPPED, AHEAD = range(8)


def simulate_visits(
    game: Game,
    bets: BetsLike | None = None,
    *,
    bankroll: Amount,
    rounds: int | float | str,
    visits: int | float | str | None = None,
    staking: str = "flat",
    goal: Amount | None = None,
    stop_loss: Amount | None = None,
    tags: TagsLike | None = None,
    ramp: RampLike | None = None,
    perfect: bool = False,
    precision: float | str | None = None,
    seed: int | str | None = None,
    workers: int | str | None = None,
    scheduler: str | None = None,
    **assumptions: Unpack[Assumptions],
) -> Visits:
    """Play `visits` visits of at most `rounds` rounds, by default with the table's least bet.

    The `staking` system moves the first of the bets, within the table's limits and what the
    bankroll covers. A visit ends early at ruin, at a bankroll of `goal`, or once it is
    `stop_loss` down. `precision` is that of the chance of ruin. The `assumptions` and the
    counting of a shoe are as for `simulate`. The `ramp` multiplies the system's stake.
    A round that it sits out counts towards `rounds`, and moves no system. A counter who cannot
    afford their choice makes the best one that they can, as valued for a fresh shoe.

    >>> from cardpit import RedDog
    >>> evening = {"bankroll": 200, "rounds": 100, "visits": 2000, "seed": 1}
    >>> flat = simulate_visits(RedDog(), 5, **evening)
    >>> martingale = simulate_visits(RedDog(), 5, staking="martingale", **evening)
    >>> f"{flat.ruin:.0%} of flat bettors go broke, and {martingale.ruin:.0%} with a Martingale"
    '1% of flat bettors go broke, and 85% with a Martingale'
    """
    runner, system = BlockRunner(seed, precision, workers, scheduler), find_system(staking)
    start = read_chips(bankroll, "bankroll")
    target = None if goal is None else read_chips(goal, "goal")
    loss = None if stop_loss is None else read_chips(stop_loss, "stop_loss")
    if loss == 0:
        raise IllegalError("A stop-loss must be more than zero.", field="stop_loss")
    with blaming("rounds"):
        length = read_whole(rounds, 1, LONGEST_VISIT)
    with blaming("visits"):
        size = runner.size(visits, USUAL_VISITS)
    bets = game.limits_of(game.main.name)[0] if bets is None else bets
    plan = Plan(game, bets, tags=tags, ramp=ramp, perfect=perfect, **assumptions)
    player = PreparedPlan(plan.question, plan.counting, one_price=not perfect)
    job = VisitsJob(player, system, start, length, target, loss)

    def finish(totals: VisitTotals, run: RunRecord) -> Visits:
        asked = {"ruin": RUINED, "ahead": AHEAD} | ({} if target is None else {"goal": REACHED})
        asked |= {} if loss is None else {"stopped": STOPPED}
        moments, fan, forecast = totals.moments, _fan(totals, job), _forecast(player, job, totals)
        estimates = {name: _chance(totals, measure) for name, measure in asked.items()}
        estimates["mean"] = _final_bankroll(moments, forecast, start)
        estimates["expected_rounds"] = _rounds_played(moments, forecast, length)
        values: dict[str, Any] = {"goal": None, "stopped": None}
        values |= {name: found.value for name, found in estimates.items()}
        lowest, highest = map(Chips.from_hundredths, (totals.lowest, totals.highest))
        ends = {share: path[-1] for share, path in fan.percentiles.items()}
        last = np.concatenate([paths[:, -1] for paths in totals.paths])
        return Visits(
            **player.result_fields(run),
            **values,
            rounds=totals.rounds,
            edge=forecast.over(moments.total(BET)).widen(moments.ratio(LOST, BET)),
            visits=round(moments.total(VISITS)),
            staking=system.name,
            bankroll=start,
            rounds_per_visit=length,
            target=target,
            stop_loss=loss,
            estimates=estimates,
            percentiles={0: lowest, **ends, 100: highest},
            fan=fan,
            endings=tuple(map(Chips.from_hundredths, last.tolist())),
            units=(min(player.units), max(player.units)),
        )

    per_block = min(max(BLOCK // length, 1), MOST_IN_BLOCK)
    return runner.run(job, size, "visits", per_block, lambda t: _chance(t, RUINED).margin, finish)


def _chance(totals: VisitTotals, measure: int) -> Estimate:
    moments = totals.moments
    return Estimate.of_chance(round(moments.total(measure)), round(moments.total(VISITS)))


def _forecast(player: PreparedPlan, job: VisitsJob, totals: VisitTotals) -> Forecast:
    """The rounds played, in hundredths, as if each had the average stake.

    A system's largest stake may be as rare as a prize, so a few rounds at that are added.
    """
    if not totals.rounds:
        return Forecast(np.zeros(1), np.zeros(1), exact=False)
    average = round(totals.moments.total(BET) / totals.rounds)
    stakes = max(average, job.terms.least), min(job.most_stake, job.bankroll)
    first, table = next(iter(player.bets)), player.cell_table
    nets = [100 * table.nets(player.bets | {first: Chips.from_hundredths(n)}) for n in stakes]
    due = np.outer([totals.rounds, UNMET], player.chances)
    return Forecast(np.ravel(nets), due.ravel(), exact=False)


def _final_bankroll(moments: Moments, forecast: Forecast, start: Chips) -> Estimate:
    lost = forecast.over(moments.total(VISITS)).widen(moments.ratio(LOST, VISITS)).times(1 / 100)
    return Estimate.around(float(start) - lost.value, lost.standard_error).within(0, inf)


def _rounds_played(moments: Moments, forecast: Forecast, length: int) -> Estimate:
    """It allows for a few visits that end at once, and for the rounds that a prize would buy."""
    played, visits = moments.ratio(ROUNDS, VISITS), moments.total(VISITS)
    if not played.value:
        return played
    loss = max(-np.average(forecast.nets, weights=forecast.rounds), 1e-9)  # in an average round
    bought = (forecast.nets / loss).clip(0, length - played.value)
    played = forecast._replace(nets=bought).over(visits).widen(played)
    return played.allowing(sqrt(UNMET) * (played.value - 1) / visits).within(1, length)


def _fan(totals: VisitTotals, job: VisitsJob) -> Fan:
    paths = np.percentile(np.concatenate(totals.paths), PERCENTILES, axis=0, method="inverted_cdf")
    chips = [tuple(map(Chips.from_hundredths, [job.bankroll, *path])) for path in paths.tolist()]
    return Fan((0, *job.terms.marks.tolist()), dict(zip(PERCENTILES, chips, strict=True)))


@dataclass(frozen=True)
class VisitTotals:
    """What some blocks of visits add up to."""

    rounds: int
    moments: Moments
    lowest: int
    highest: int
    paths: tuple[Array, ...]  # for each block, (sampled visits, marks): the bankroll at each mark

    def __add__(self, other: VisitTotals) -> VisitTotals:
        return VisitTotals(
            self.rounds + other.rounds,
            self.moments + other.moments,
            min(self.lowest, other.lowest),
            max(self.highest, other.highest),
            self.paths + other.paths,
        )


class VisitTerms(NamedTuple):
    """How a visit is staked, and when it ends."""

    floor: int
    goal: int  # play goes on from the floor up to, but not at, the goal
    marks: Array  # the rounds after which the bankroll is noted, ending with the last
    stakes: Array  # this and `moves` are the staking system's `ladder`
    moves: Array
    units: Array  # (levels,): how many times a ramp multiplies the stake. At 0 the seat sits out
    share: float  # if not 0, the stake is this share of the bankroll, from `least` up to `limit`
    least: int
    limit: int
    sides: int  # the other bets, which stay as they are
    held: int  # how many times the stake a round needs, with its cover
    ample: int  # a seat with this many times the stake can afford every choice


class VisitsJob:
    """Plays one block of visits. It holds arrays and no rules, so it can be sent to a worker."""

    def __init__(
        self,
        player: PreparedPlan,
        system: System,
        start: Chips,
        length: int,
        goal: Chips | None,
        loss: Chips | None,
    ) -> None:
        game, ((first, bet), *others) = player.game, player.bets.items()
        check_limits(game, player.bets)
        if max(player.units) > 1 and not all(game.wagers[name].amount for name, _ in others):
            message = "In a visit, a ramp cannot raise a side bet too. Leave out the side bet."
            raise IllegalError(message, field="ramp")
        sides = sum((stake for _, stake in others), NOTHING).hundredths
        held = 1 + game.wagers[first].cover
        lowest, limit = (each.hundredths for each in game.limits_of(first))
        # A ladder's visit is ruined where a flat one would be, so that the systems can be compared.
        least = lowest if system.proportional else bet.hundredths
        self.bankroll, self.needs = start.hundredths, least * held + sides  # less is ruin
        share = bet.hundredths / start.hundredths if system.proportional and start else 0.0
        stakes, moves = system.ladder(bet.hundredths, limit, length)
        extras = [choice.extra for _, choice in player.cell_table.first_cells if choice]
        self.terms = VisitTerms(
            floor=max(self.needs, 0 if loss is None else (start - loss).hundredths + 1),
            goal=MOST_HUNDREDTHS if goal is None else min(goal.hundredths, MOST_HUNDREDTHS),
            marks=_marks(length),
            stakes=stakes,
            moves=moves,
            units=np.array(player.units, np.int64),
            share=share * (1 + 2**-50),  # so that a stake that should be whole is not rounded down
            least=least,
            limit=limit,
            sides=sides,
            held=held,
            ample=max(held, 1 + ceil(max(extras, default=0))),
        )
        room = (MOST_HUNDREDTHS - start.hundredths) // length - 1
        self.most_stake = limit if share else min(int(stakes.max()) * max(player.units), limit)
        self.pays = CellPays.of(player, least, self.most_stake, room)
        # Where no choice can change, None lets Numba leave out `choose`, which is slow to compile.
        self.rechooses = self.pays.turns_on_stake or self.terms.ample > held or None
        self.plan, self.swap_of = player.tables, None
        self.source = DealSource.of(game, self.plan.cards_seen)
        if self.pays.ways.shape[1] > 1:
            swaps = player.cell_table.deals.swaps_to_representatives(shoe_without(game.layout))
            self.swap_of = swaps[draw_numbers(game.layout, game.layout.hand)].astype(np.uint8)

    def _clues(self, deals: DealtRounds, clues: Array) -> Array:
        """(rounds,): what is seen in each, as `CellPays` numbers it for the hand's row."""
        clue_tables = self.plan.clue_tables
        if clue_tables is None or self.swap_of is None:
            return np.zeros_like(deals.hands)
        return clue_tables.swapped(deals.hands, clues, self.swap_of)

    def __call__(self, stream: Array, numbers: range) -> VisitTotals:
        visits = np.zeros((len(numbers), MARK + 1), np.int64)
        visits[:, CHIPS] = self.bankroll
        paths, ended = np.empty((len(numbers), len(self.terms.marks)), np.int64), 0
        for deals, (clues,) in chunks_with_clues(self.source, stream, [self.plan.clue_tables]):
            levels, cells, _ = self.plan.play(self.source, deals, clues)
            clues, left = self._clues(deals, clues), (visits[ended:], paths[ended:])
            ended += _play(
                self.terms, self.pays, self.rechooses, deals, levels, cells, clues, *left
            )
            if ended == len(numbers):
                break

        chips, played = visits[:, CHIPS], visits[:, PLAYED]
        # A visit that ended early has its last bankroll at each of the marks that it missed.
        np.copyto(paths, chips[:, None], where=np.arange(paths.shape[1]) >= visits[:, MARK, None])
        reached = chips >= self.terms.goal
        ruined = (chips < self.needs) & ~reached
        stopped = (chips < self.terms.floor) & ~reached & ~ruined
        sums = [played, self.bankroll - chips, visits[:, STAKED]]
        return VisitTotals(
            int(played.sum()),
            Moments.of([*sums, ruined, reached, stopped, chips > self.bankroll]),
            int(chips.min(initial=MOST_HUNDREDTHS)),
            int(chips.max(initial=0)),
            (paths[: SAMPLE - numbers.start],) if numbers.start < SAMPLE else (),
        )


def _marks(length: int) -> Array:
    """Evenly spaced, and closer early on, in case the visits end long before their last round."""
    even = [-(-n * length // EVEN_MARKS) for n in range(1, EVEN_MARKS + 1)]
    early = [-(-length * 2**n // 3**n) for n in range(EARLY_MARKS)]
    return np.unique(even + early)


@kernel
def _play(
    terms: VisitTerms,
    pays: CellPays,
    rechooses: bool | None,
    deals: DealtRounds,
    levels: Array,
    cells: Array,
    clues: Array,
    visits: Array,
    paths: Array,
) -> int:
    """Play the visits in turn until the rounds run out, and say how many have ended.

    `visits` is (visits, 5), from `CHIPS` to `MARK`, and `paths` is (visits, marks). A visit that
    is cut short carries on from its row with the next rounds.
    """
    floor, goal, marks, stakes, moves, units, share, least, limit, sides, held, ample = terms
    i = 0
    for v in range(len(visits)):
        chips, played, staked = visits[v, CHIPS], visits[v, PLAYED], visits[v, STAKED]
        rung, mark = uint32(visits[v, RUNG]), visits[v, MARK]
        while played == 0 and i < len(cells) and deals.depths[i]:
            i += 1  # a visit starts at a shuffle, so that it shares no shoe with the last
        while floor <= chips < goal and mark < len(marks):
            if i == len(cells):
                break
            stake, cell = stakes[rung], cells[uint32(i)]
            if share:
                stake = np.maximum(np.int64(np.minimum(chips * share, limit)), least)
            times, net = units[levels[uint32(i)]], 0
            if times != 1:
                stake = limit if times and stake > limit // times else stake * times
            if stake:
                short = stake * ample > chips - sides
                if short:
                    stake = np.minimum(stake, (chips - sides) // held)
                spare = chips - sides - stake
                if rechooses is not None and (short or pays.turns_on_stake):
                    cell = choose(
                        pays, deals.hands[uint32(i)], clues[uint32(i)], cell, stake, spare
                    )
                net = pay(pays, cell, stake, np.minimum(further_stake(pays, cell, stake), spare))
            rung = moves[rung, uint32(1 + (net > 0) - (net < 0))]
            chips, played, staked, i = chips + net, played + 1, staked + stake, i + 1
            if played == marks[uint32(mark)]:
                paths[v, mark] = chips
                mark += 1
        visits[v, CHIPS], visits[v, PLAYED], visits[v, STAKED] = chips, played, staked
        visits[v, RUNG], visits[v, MARK] = rung, mark
        if floor <= chips < goal and mark < len(marks):
            return v
    return len(visits)
