"""A way to play, as a user gives it and as tables that the kernels can read."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Unpack

import numpy as np

from cardpit.analysis.assumptions import OF_MANY_ROUNDS, Assumptions, ShareLike
from cardpit.analysis.choosing import BEST
from cardpit.analysis.draws import Array
from cardpit.analysis.glimpses import NO_GLIMPSE
from cardpit.analysis.own_strategy import ChoiceTable
from cardpit.analysis.prospects import read_risk
from cardpit.analysis.question import Question
from cardpit.analysis.returns import joint_returns
from cardpit.analysis.tally import Tally, choice_table, clues_used, tally
from cardpit.core.errors import IllegalError, blaming
from cardpit.games.bets import Bets, BetsLike, check_limits
from cardpit.games.game import Game
from cardpit.games.settlement import grows_with_bets
from cardpit.simulation import card_counting
from cardpit.simulation.blocks import RunRecord
from cardpit.simulation.card_counting import (
    LEVELS,
    NO_COUNTING,
    Counting,
    RampLike,
    ShoeValues,
    TagsLike,
    TagTables,
)
from cardpit.simulation.cells import CellLookup, CellTable, find_cells, hand_numbers, make_lookup
from cardpit.simulation.clues import ClueTables
from cardpit.simulation.dealing import DealSource, DealtRounds, numbered
from cardpit.simulation.fresh_counts import cells_by_pattern
from cardpit.simulation.results import PERFECT


class Plan:
    """A game and a way to play it: one side of a comparison. See `simulate` for the arguments.

    The `name` is what a comparison's answer calls it.

    Here the same cards are played by a flat bettor, and by one who knows the shoe and bets twenty
    times as much whenever it favours the player. The figures are chips won in 100 rounds:

    >>> from cardpit import RedDog, compare
    >>> game = RedDog(decks=1, penetration="75%")
    >>> plans = [Plan(game), Plan(game, perfect=True, ramp="0:20")]
    >>> [round(result.win_rate.value) for result in compare(plans, 100_000, seed=1).results]
    [-3, 4]
    """

    def __init__(
        self,
        game: Game,
        bets: BetsLike | None = None,
        *,
        tags: TagsLike | None = None,
        ramp: RampLike | None = None,
        perfect: bool = False,
        accept: ShareLike | None = None,
        name: str = "",
        **assumptions: Unpack[Assumptions],
    ) -> None:
        self.name = name
        self.accepted_risk = None if accept is None else read_risk(accept)
        self.counting = Counting.read(tags, perfect, ramp)
        if bets is None and ramp is not None:
            bets = game.limits_of(game.main.name)[0]  # a ramp's every stake must be a legal one
        self.question = Question.read(
            game, bets, assumptions, takes=OF_MANY_ROUNDS, counting=self.counting.counts
        )

    def prepared(self) -> PreparedPlan:
        return PreparedPlan(self.question, self.counting, self.accepted_risk)


class PlanTables(NamedTuple):
    """All that a worker needs to play one plan: arrays, and no rules."""

    lookup: CellLookup  # if the choice depends on more than the hand, this finds only the outcome
    by_pattern: Array | None  # each deal's cell, if the patterns of its cards decide that
    nets: Array  # (levels, cells): the net in chips, for each unit staked
    first_bet: float
    units: Array
    """(levels,): how many times the bets are staked. Without a count there is one level."""
    first_cells: Array | None  # (levels, numbered hands), if the choice depends on the true count
    clue_tables: ClueTables | None  # if it depends on a card that is seen
    tags: TagTables | None
    shoe_values: ShoeValues | None
    perfect: bool
    ramped_values: list[tuple[Array, ShoeValues]]
    """For perfect knowledge: the levels at which a stake is paid out of proportion, and its own
    values to choose by."""

    @property
    def cards_seen(self) -> int:
        return self.clue_tables.seen if self.clue_tables else 0

    def cells(self, deals: DealtRounds, clues: Array) -> Array:
        """(rounds,): each one's cell or, if its choice depends on the shoe, its outcome."""
        hands, seeing = deals.hands, self.clue_tables
        cells = seeing.chosen(hands, clues) if seeing else np.zeros_like(hands)
        find_cells(self.lookup, hands, deals.laters, np.empty(len(hands), np.uint32), cells)
        return cells

    def play(
        self, source: DealSource, deals: DealtRounds, clues: Array
    ) -> tuple[Array, Array, Array | None]:
        """Each round's level, its cell and, with perfect knowledge, its exact edge."""
        levels, cells = np.zeros(len(deals.hands), np.uint8), self.cells(deals, clues)
        if self.shoe_values and self.perfect:
            edges, levels, first_cells = card_counting.exact_edges(self.shoe_values, source, deals)
            for at_levels, values in self.ramped_values:
                _, _, for_stake = card_counting.exact_edges(values, source, deals)
                first_cells = np.where(at_levels[levels], for_stake, first_cells)
            return levels, cells + first_cells, edges
        if self.tags:
            card_counting.true_counts(self.tags, source, deals, levels)
        if self.first_cells is not None:
            cells += self.first_cells[levels, deals.hands]
        return levels, cells, None


class PreparedPlan:
    """A question and a way of counting, checked together and made into tables.

    With `one_price`, choices are those for the bets as given, at every step of a ramp. Visits ask
    for that, since they weigh the choice again for the stake that is really made.
    """

    def __init__(
        self,
        question: Question,
        counting: Counting = NO_COUNTING,
        accepted_risk: Fraction | None = None,
        *,
        one_price: bool = False,
    ) -> None:
        _check_can_be_dealt(question, counting)
        self.question, self.counting, self.accepted_risk = question, counting, accepted_risk
        self.game, self.bets = game, _ = question.game, question.bets
        self.levels = LEVELS if counting.counts else range(1)
        self.units = counting.ramp or [1] * len(self.levels)
        with blaming("ramp"):
            for units in sorted(set(counting.ramp) - {0}):
                check_limits(game, self.ramped(units))
        # The units at which each level is priced. Without a cap or a set stake, one serves for all.
        in_step = one_price or grows_with_bets(game, self.bets)
        self.priced_at = [1 if in_step else units or 1 for units in self.units]

        # The choices in a round with the glimpse, and then in one without, if both can happen.
        glimpse = question.glimpse
        had = [glimpse] * (glimpse.how_often > 0)
        had += [NO_GLIMPSE] * (glimpse.how_often < 1)
        by_clues = {clues_used(each): each for each in (replace(question, glimpse=g) for g in had)}
        self.choices = [*map(choice_table, by_clues.values())]
        self._by_level = self._choices_by_level()
        made = [each for table in [*self._by_level, *self.choices] for each in table.choices]
        if not question.strategy.own:  # a function's answers are already in this order
            made.sort(key=lambda each: _kinds(game).index(each[0]))
        self.cell_table = CellTable(game, self.bets, made)

    def ramped(self, units: int) -> Bets:
        """The bets at one step of a ramp. A side bet with a set stake stays at that."""
        first, wagers = next(iter(self.bets)), self.game.wagers
        return {
            name: bet if wagers[name].amount and name != first else bet * units
            for name, bet in self.bets.items()
        }

    def at_units(self, units: int) -> Question:
        return replace(self.question, bets=self.ramped(units))

    def _choices_by_level(self) -> list[ChoiceTable]:
        """The choices at each level, or none if they cannot differ."""
        own = self.question.strategy.own
        if own and own.takes_count:
            return [choice_table(self.question, true_count=n) for n in LEVELS]
        if self.question.strategy != BEST or self.counting.perfect or set(self.priced_at) == {1}:
            return []
        tables = {n: choice_table(self.at_units(n)) for n in set(self.priced_at)}
        return [tables[units] for units in self.priced_at]

    def result_fields(self, run: RunRecord) -> dict[str, Any]:
        """The fields of a `Run` that no card changes."""
        mean = joint_returns(self.game, self.bets, self.exact).mean
        return run._asdict() | {
            "question": self.question,
            "strategy": PERFECT if self.counting.perfect else self.question.strategy.name,
            "exact_house_edge": -mean / self.cell_table.first_bet.exact,
        }

    @cached_property
    def exact(self) -> Tally:
        """Every deal from a fresh shuffle, where the true count is 0."""
        return tally(self.question, keep_picks=True)

    @cached_property
    def chances(self) -> Array:
        """(cells,): the chance of each, by that count."""
        ways, total = self.exact.cells, self.exact.total
        return np.array([ways.get(cell, 0) / total for cell in self.cell_table.cells])

    @cached_property
    def tables(self) -> PlanTables:
        table, layout = self.cell_table, self.game.layout
        sees = not self.choices[0].clues.blind
        first_cells = np.array(
            [
                table.first_cells_of(made)[made.row_of[hand_numbers(layout, made.hands)], 0]
                for made in self._by_level or self.choices[:1]
            ]
        )
        by_hand_alone = not (self._by_level or self.counting.perfect or sees)
        nets = {units: table.nets(self.ramped(units), units) for units in {1, *self.priced_at}}
        ramped = [units for units in nets if units != 1 and self.counting.perfect]
        lookup = make_lookup(table.deals, first_cells[0].astype(int) * by_hand_alone)
        return PlanTables(
            lookup,
            cells_by_pattern(layout, lookup) if by_hand_alone else None,
            np.array([nets[units] for units in self.priced_at]),
            float(table.first_bet),
            np.array(self.units, float),
            first_cells if self._by_level else None,
            ClueTables.of(table, self.choices, self.question.glimpse.how_often) if sees else None,
            TagTables.of(layout, self.counting.tags) if self.counting.tags else None,
            ShoeValues.of(table, nets[1]) if layout.cut and layout.later == 1 else None,
            self.counting.perfect,
            [(np.equal(self.priced_at, n), ShoeValues.of(table, nets[n])) for n in ramped],
        )


def _check_can_be_dealt(question: Question, counting: Counting) -> None:
    game, tagged = question.game, counting.tags is not None
    field = "tags" if tagged else "perfect" if counting.perfect else None
    if question.seen:
        problem, field = "The simulator deals from a full shoe, with no cards seen.", "seen"
    elif game.layout.cut and (question.glimpse.cards or game.layout.face_up):
        problem = "A card that is seen cannot be simulated in a running shoe. Set penetration=0."
        field = "sees"
    elif field and not game.layout.cut:
        can_run = "penetration" in game.rules
        mend = " Set the house rule penetration, such as penetration=75%." if can_run else ""
        problem = f"The cards are shuffled before every round, so there is nothing to count.{mend}"
    elif field and game.layout.later != 1:
        problem = "A shoe can be counted only where one card follows the hand."
    elif tagged and counting.perfect:
        problem = "Count with tags or with perfect knowledge, not with both."
    elif counting.perfect and question.strategy != BEST:
        problem, field = "Perfect knowledge makes its own choices. Give no strategy.", "strategy"
    elif counting.ramp and not field:
        problem, field = "A ramp needs tags, or perfect knowledge, to follow.", "ramp"
    else:
        return
    raise IllegalError(problem, field=field)


@lru_cache(maxsize=8)
def _kinds(game: Game) -> list[int]:
    """The kinds of hand, in the order that they first come among the `numbered` hands.

    Cells keep this order, since it fixes the last digits of the sums that a seed gives.
    """
    decks, hands = game.layout.decks, numbered(game.layout.hand)
    return [*dict.fromkeys(game.kind(h) for h in hands if max(map(h.count, h)) <= decks)]
