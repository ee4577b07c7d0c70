"""A check on the exact edges, by dealing many rounds."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from math import isnan
from typing import NamedTuple

from cardpit.analysis.odds import Odds
from cardpit.answers.json_values import keeps_field_names
from cardpit.core.errors import IllegalError


@keeps_field_names
class CheckedWager(NamedTuple):
    wager: str
    title: str
    exact: Fraction
    """The sheet's own house edge, without envy, since the rounds are dealt to one seat."""
    measured: float
    low: float
    high: float
    """The ends of a 95% interval."""
    agrees: bool | None
    """It is None if the rounds were too few for an interval."""
    rounds: int
    seed: int


def checked(
    odds: Odds, wagers: Iterable[str], rounds: int, seed: int | str | None
) -> list[CheckedWager]:
    """Each wager is dealt beside the very bets that its figures are for, all from one seed."""
    if odds.question.seen:
        problem = "The simulator deals from a full shoe, so it cannot check one with cards seen."
        raise IllegalError(problem, field="simulate")
    from cardpit.simulation.rounds import simulate_question  # only a check waits for Numba

    checks, runs = [], {}
    for wager in wagers:
        bets, table = odds.bets_with(wager), odds.wagers[wager]
        if (key := tuple(bets.items())) not in runs:
            runs[key] = simulate_question(replace(odds.question, bets=bets), rounds, seed=seed)
        run, exact = runs[key], table.house_edge + table.envy
        edge, seed = run.wagers[wager].house_edge, run.seed
        agrees = None if isnan(edge.margin) else bool(edge.low <= exact <= edge.high)
        measured = edge.value, edge.low, edge.high
        checks.append(CheckedWager(wager, table.title, exact, *measured, agrees, run.rounds, seed))
    return checks
