"""A simulation's results as sentences and tables."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import isnan
from typing import TYPE_CHECKING

from cardpit.answers.figures import Figure, FigureTable, amount, enough_decimals, percent
from cardpit.core.text import counted, listed, printable
from cardpit.wording import sentences, tables

if TYPE_CHECKING:
    from cardpit.simulation.results import (
        Comparison,
        Estimate,
        Result,
        ShoeResult,
        Simulation,
        Visits,
    )

HEADINGS = ("", "Measured", "95% from", "to")
FRESH = "Fresh is the exact figure for flat bets and a fresh shuffle."
UNCLEAR = (
    "This run is too short to tell that win from luck, so it gives no Kelly bet or bankroll. "
    "Deal more rounds."
)

Entry = str | Figure


def flat_sentences(result: Simulation) -> list[str]:
    edge, wager = result.edge, result.game.title_of(next(iter(result.bets)))
    if isnan(edge.value):
        return ["No round was bet on.", _bets_and_strategy(result)]
    won = f"{'won' if edge.value < 0 else 'lost'} {_give_or_take(edge, 100, ' chips')}"
    lines = [f"For every 100 of {wager} you {won}.", _bets_and_strategy(result)]
    units = {level.units for level in result.shoe.levels} if result.shoe else set()
    if units - {1}:
        lines.append(f"Your ramp staked that from {min(units):,} to {max(units):,} times over.")
    if edge.value < 0 and result.shoe and not result.prospects:
        lines.append(UNCLEAR)
    return lines


def flat_tables(result: Simulation) -> Iterator[FigureTable]:
    game, shoe = result.game, result.shoe
    label = "All bets" if len(result.wagers) > 1 else "House edge"
    rows = [[*_row(label, result.edge), percent(result.exact_house_edge)]]
    for name, wager in result.wagers.items() if len(result.wagers) > 1 else ():
        own = _row(f"Edge of {game.title_of(name)}", wager.house_edge)
        rows.append([*own, percent(wager.exact_house_edge)])
    if shoe:
        rows.append([*_row("Chips won in 100 rounds", result.win_rate, _chips), ""])
        rows.append([tables.DEVIATION, _figure(result.deviation, _chips), "", "", ""])
        rows.append([*_row("Rounds with the advantage", shoe.advantage), ""])
        rows.append([*_row("Your edge in those", shoe.edge_when_ahead), ""])
        note = (
            f"{FRESH} The advantage was worked out exactly, for the best choices, "
            f"before {counted(shoe.weighed, 'round')}."
        )
    else:
        note = _agreement(result.edge, result.exact_house_edge)
    exact = "Fresh" if shoe else "Exact"
    yield FigureTable("", (*HEADINGS, exact), rows, note)
    if result.prospects:
        yield tables.prospects(result.prospects)
    if shoe and shoe.levels:
        yield _levels(shoe, result.rounds, result.knows_shoe)
    for name, wager in result.wagers.items():
        total = sum(outcome.rounds for outcome in wager.outcomes) or 1
        counts: list[list[Entry]] = [
            [outcome, amount(pays, signed=True), Figure(n), percent(n / total), percent(chance)]
            for outcome, pays, n, chance in wager.outcomes
        ]
        yield FigureTable(game.title_of(name), ("Outcome", "Net", "Rounds", "Share", exact), counts)


def _agreement(edge: Estimate, exact: Fraction) -> str:
    if isnan(edge.margin):
        return "That is too few rounds for an interval."
    if not edge.margin:
        return "Every round paid the same."
    if edge.low <= exact <= edge.high:
        return "The exact edge is inside the interval."
    away = abs(edge.value - exact) / edge.standard_error
    return f"The exact edge is {away:.1f} standard errors away. One run in 20 misses by 2 or more."


def _levels(shoe: ShoeResult, rounds: int, perfect: bool) -> FigureTable:
    shown = shoe.gathered()
    rows = [
        [
            f"{level}% to {last + 1}%" if perfect else _counts(level, last),
            *(Figure(units), percent(n / rounds, 2)),
            *(_figure(figure, _short_percent) for figure in (edge.value, edge.margin)),
        ]
        for (level, units, n, edge), last in shown
    ]
    headings = ("Edge" if perfect else "Count", "Units", "Rounds", "You won", "Give or take")
    is_whole = len(shown) == len(shoe.levels)
    note = "" if is_whole else "Rare levels are gathered. The JSON has each one."
    return FigureTable(f"By {'your edge' if perfect else 'true count'}", headings, rows, note)


def _counts(first: int, last: int) -> str:
    return f"{first:+}" if first == last else f"{first:+} to {last:+}"


def comparison_sentences(found: Comparison, names: Sequence[str]) -> list[str]:
    verdicts = []
    for name, gap in zip(names, found.differences, strict=True):
        if gap.low > 0 or gap.high < 0:
            way = "more" if gap.value > 0 else "less"
            verdicts.append(
                f"For every 100 bet, {name} costs {_give_or_take(gap, 100, f' {way}')}."
            )
        else:
            verdicts.append(f"These deals show no clear difference in edge for {name}.")
    return ["\n".join(verdicts), f"{_bets_and_strategy(found.results[0])} That is the first plan."]


def comparison_tables(found: Comparison, names: Sequence[str]) -> Iterator[FigureTable]:
    running, exact = found.results[0].shoe, found.results[0].exact_house_edge
    headings = (*HEADINGS, "Fresh" if running else "Exact")
    plans = list(zip(["The first plan", *names], found.results, strict=True))
    rows = [[*_row(name, plan.edge), percent(plan.exact_house_edge)] for name, plan in plans]
    yield FigureTable("House edge", headings, rows, FRESH if running else "")
    rows = [
        [*_row(name, gap), percent(plan.exact_house_edge - exact)]
        for (name, plan), gap in zip(plans[1:], found.differences, strict=True)
    ]
    yield FigureTable("House edge, less the first plan's", headings, rows)
    rows = [_row(name, plan.win_rate, _chips) for name, plan in plans]
    gaps = zip(names, found.win_rate_differences, strict=True)
    rows += [_row(f"{name}, less the first", gap, _chips) for name, gap in gaps]
    yield FigureTable("Chips won in 100 rounds", HEADINGS, rows)
    rows = [[name, _figure(plan.deviation, _chips)] for name, plan in plans]
    yield FigureTable(tables.DEVIATION, ("", ""), rows)
    for name, plan in plans:
        if plan.prospects:
            yield tables.prospects(plan.prospects, f"With the edge: {name}")


def how_visits_ended(found: Visits) -> str:
    """`Of 10,000 visits, 12.34% went broke and 40.10% ended ahead.`"""
    if not found.rounds:
        cause = "is already at the goal" if found.goal else "cannot cover a round"
        return f"A bankroll of {found.bankroll} {cause}."
    ruin, ahead = _short_percent(found.ruin), _short_percent(found.ahead)
    return f"Of {counted(found.visits, 'visit')}, {ruin} went broke and {ahead} ended ahead."


def visit_sentences(found: Visits) -> list[str]:
    length = counted(found.rounds_per_visit, "round")
    least, most = found.units
    ramp = f"Your ramp stakes that {least:,} to {most:,} times over, as far as your chips allow."
    system, ramped, bet = found.system, not least == most == 1, next(iter(found.bets.values()))
    limit = found.game.limits_of(next(iter(found.bets)))[1]
    stakes = listed((str(min(bet * step, limit)) for step in system.steps), "and")
    return [
        how_visits_ended(found),
        f"You bring {found.bankroll}, and play at most {length}. {_bets_and_strategy(found)}",
        *([] if ramped and system.name == "flat" else [f"{system.title}: {system.words}."]),
        *([f"Its figures multiply your bet, so it stakes {stakes}."] if system.steps else []),
        *([ramp] if ramped else []),
    ]


def visit_tables(found: Visits) -> Iterator[FigureTable]:
    labels: dict[str, tuple[str, Callable[[float], Figure]]] = {
        "ruin": ("Going broke", _short_percent),
        "ahead": ("Ending ahead", _short_percent),
        "goal": (f"Reaching {found.target}", _short_percent),
        "stopped": (f"Leaving {found.stop_loss} down", _short_percent),
        "mean": ("Average final bankroll", _chips),
        "expected_rounds": ("Average rounds played", lambda rounds: Figure(rounds, 1)),
    }
    rows = [_row(labels[key][0], figure, labels[key][1]) for key, figure in found.estimates.items()]
    rows.append(_row("Lost for each chip bet", found.edge, _short_percent))
    note = f"The exact house edge for flat bets is {_short_percent(found.exact_house_edge)}."
    yield FigureTable("", HEADINGS, rows, note)
    names = {0: "The worst visit", 100: "The best visit"}
    ends: list[list[Entry]] = [
        [names.get(share, f"{share}% end on at most"), Figure(chips.exact, 2)]
        for share, chips in found.percentiles.items()
    ]
    sampled = found.sampled
    note = f"Percentiles are of the first {sampled:,} visits." if sampled < found.visits else ""
    yield FigureTable("Final bankroll", ("", ""), ends, note)


def _bets_and_strategy(result: Result) -> str:
    bets = sentences.bets(result.game, result.bets)
    said = f"You bet {bets}, and your strategy is {printable(result.strategy)}."
    return " ".join([said, *sentences.glimpse(result.glimpse)])


def _give_or_take(estimate: Estimate, scale: int, unit: str) -> str:
    """A size and its margin, with as many decimals as show the margin."""
    size, margin = abs(estimate.value) * scale, estimate.margin * scale
    if not margin > 0:
        return f"{size:,.2f}{unit}"
    places = enough_decimals(margin, 2)
    return f"{size:,.{places}f}{unit}, give or take {margin:,.{places}f}"


def _row(label: str, estimate: Estimate, show: Callable[[float], Figure] = percent) -> list[Entry]:
    return [label, *(_figure(n, show) for n in (estimate.value, estimate.low, estimate.high))]


def _figure(number: float, show: Callable[[float], Figure]) -> Entry:
    return "-" if isnan(number) else show(number)


def _short_percent(share: float | Fraction) -> Figure:
    return percent(share, 2)


def _chips(chips: float) -> Figure:
    return Figure(chips, 2)
