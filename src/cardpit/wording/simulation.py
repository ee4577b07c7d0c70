"""A simulation's results as sentences and tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from fractions import Fraction
from math import isnan

from cardpit.analysis.choosing import BEST
from cardpit.answers.blocks import Answer, Block, Sentence, assumptions, in_detail, warnings
from cardpit.answers.figures import Figure, FigureTable, amount, enough_decimals, percent
from cardpit.answers.json_values import Json, attributes, json_object
from cardpit.core.text import counted, printable
from cardpit.simulation.estimates import Estimate
from cardpit.simulation.results import Run, ShoeResult, Simulation
from cardpit.wording import prospects, question, sentences

HEADINGS = ("", "Measured", "95% from", "to")
FRESH = "Fresh is the exact figure for flat bets and a fresh shuffle."
UNCLEAR = (
    "This run is too short to tell that win from luck, so it gives no Kelly bet or bankroll. "
    "Deal more rounds."
)

Entry = str | Figure


def answer(result: Simulation) -> Answer:
    shoe = result.shoe
    return answer_of_run(
        result,
        [*_findings(result), *no_edge([result])],
        [
            _edges(result),
            *(prospects.blocks(result.prospects) if result.prospects else []),
            *in_detail([_levels(shoe, result.rounds, result.knows_shoe)] if shoe else []),
            *in_detail(_return_tables(result)),
        ],
    )


def answer_of_run(run: Run, findings: Iterable[str], tables: Iterable[Block]) -> Answer:
    """The frame of every run's answer. The first of the `findings` is its headline."""
    speed = f"{run.rounds_per_second / 1e6:,.1f} million a second"
    return Answer(
        *warnings(["Stopped early. This is what is known so far."] * run.interrupted),
        *findings,
        *warnings(run.notes),
        *question.usual_tables(run.question, run.bets),
        *assumptions(question.assumed(run.question) + question.without_envy(run.question)),
        *tables,
        Sentence(f"Seed {run.seed}. {counted(run.rounds, 'round')} at {speed}.", "assumption"),
    )


def as_json(run: Run) -> Json:
    of_subclass = fields(run)[len(fields(Run)) :]
    return json_object(
        **question.as_json(run.question),
        **attributes(run, "strategy seed rounds house_edge standard_error"),
        interval=(run.edge.low, run.edge.high),
        **attributes(run, "exact_house_edge rounds_per_second interrupted notes"),
        **{each.name: getattr(run, each.name) for each in of_subclass if each.repr},
    )


def _findings(result: Simulation) -> list[str]:
    edge = result.together.house_edge
    what = "on all your bets" if len(result.bets) > 1 else f"of {first_wager(result)}"
    if isnan(edge.value):
        return ["No round was bet on.", bets_and_strategy(result)]
    won = f"{'won' if edge.value < 0 else 'lost'} {give_or_take(edge, 100, ' chips')}"
    lines = [f"For every 100 {what} you {won}.", bets_and_strategy(result)]
    units = {level.units for level in result.shoe.levels} if result.shoe else set()
    if units - {1}:
        lines.append(f"Your ramp staked that from {min(units):,} to {max(units):,} times over.")
    if edge.value < 0 and result.shoe and not result.prospects:
        lines.append(UNCLEAR)
    return lines


def no_edge(results: Sequence[Simulation]) -> list[str]:
    """A sentence for somebody who asked for a bankroll, if no plan has the edge for one."""
    asked = any(each.accepted_risk for each in results)
    return [prospects.NO_EDGE] if asked and not any(each.prospects for each in results) else []


def _edges(result: Simulation) -> FigureTable:
    game, shoe, (edge, exact) = result.game, result.shoe, result.together
    label = "All bets" if len(result.wagers) > 1 else "House edge"
    rows = [[*estimate_row(label, edge), percent(exact)]]
    for name, wager in result.wagers.items() if len(result.wagers) > 1 else ():
        own = estimate_row(f"Edge of {game.title_of(name)}", wager.house_edge)
        rows.append([*own, percent(wager.exact_house_edge)])
    if shoe:
        rows.append([*estimate_row("Chips won in 100 rounds", result.win_rate, in_chips), ""])
        rows.append([prospects.DEVIATION, figure_or_dash(result.deviation, in_chips), "", "", ""])
        rows.append([*estimate_row("Rounds with the advantage", shoe.advantage), ""])
        rows.append([*estimate_row("Your edge in those", shoe.edge_when_ahead), ""])
        note = (
            f"{FRESH} The advantage was worked out exactly, for the best choices, "
            f"before {counted(shoe.weighed, 'round')}."
        )
    else:
        note = _agreement(edge, exact)
    return FigureTable("", (*HEADINGS, exact_heading(result)), rows, note)


def exact_heading(result: Simulation) -> str:
    return "Fresh" if result.shoe else "Exact"


def _return_tables(result: Simulation) -> Iterator[FigureTable]:
    headings = ("Outcome", "Net", "Rounds", "Share", exact_heading(result))
    for name, wager in result.wagers.items():
        total = sum(outcome.rounds for outcome in wager.outcomes) or 1
        counts: list[list[Entry]] = [
            [outcome, amount(pays, signed=True), Figure(n), percent(n / total), percent(chance)]
            for outcome, pays, n, chance in wager.outcomes
        ]
        yield FigureTable(result.game.title_of(name), headings, counts)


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
            *(figure_or_dash(figure, short_percent) for figure in (edge.value, edge.margin)),
        ]
        for (level, units, n, edge), last in shown
    ]
    headings = ("Edge" if perfect else "Count", "Units", "Rounds", "You won", "Give or take")
    is_whole = len(shown) == len(shoe.levels)
    note = "" if is_whole else "Rare levels are gathered. The JSON has each one."
    return FigureTable(f"By {'your edge' if perfect else 'true count'}", headings, rows, note)


def _counts(first: int, last: int) -> str:
    return f"{first:+}" if first == last else f"{first:+} to {last:+}"


def first_wager(result: Run) -> str:
    return result.game.title_of(next(iter(result.bets)))


def bets_and_strategy(result: Run) -> str:
    bets = sentences.bets(result.game, result.bets)
    how = (
        "best play"
        if result.strategy == BEST.name
        else f"the strategy {printable(result.strategy)}"
    )
    return f"You bet {bets}, with {how}."


def give_or_take(estimate: Estimate, scale: int, unit: str) -> str:
    """A size and its margin, with as many decimals as show the margin."""
    size, margin = abs(estimate.value) * scale, estimate.margin * scale
    if not margin > 0:
        return f"{size:,.2f}{unit}"
    places = enough_decimals(margin, 2)
    return f"{size:,.{places}f}{unit}, give or take {margin:,.{places}f}"


def estimate_row(
    label: str, estimate: Estimate, show: Callable[[float], Figure] = percent
) -> list[Entry]:
    return [
        label,
        *(figure_or_dash(n, show) for n in (estimate.value, estimate.low, estimate.high)),
    ]


def figure_or_dash(number: float, show: Callable[[float], Figure]) -> Entry:
    return "-" if isnan(number) else show(number)


def short_percent(share: float | Fraction) -> Figure:
    return percent(share, 2)


def in_chips(chips: float) -> Figure:
    return Figure(chips, 2)
