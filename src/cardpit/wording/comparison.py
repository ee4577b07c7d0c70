"""Several plans on the same deals, in words and figures."""

from collections.abc import Iterator, Sequence

from cardpit.answers.blocks import Answer
from cardpit.answers.figures import FigureTable, percent
from cardpit.answers.json_values import Json, json_object
from cardpit.simulation.results import Comparison
from cardpit.wording import prospects, simulation
from cardpit.wording.simulation import (
    FRESH,
    HEADINGS,
    bets_and_strategy,
    estimate_row,
    figure_or_dash,
    give_or_take,
    in_chips,
)


def answer(found: Comparison) -> Answer:
    names = found.names or [f"plan {number}" for number in range(2, len(found.results) + 1)]
    lines, tables = comparison_sentences(found, names), comparison_tables(found, names)
    return simulation.answer_of_run(found.results[0], lines, tables)


def as_json(found: Comparison) -> Json:
    """The first plan's result, with the others under `versus`."""
    first, *others = map(simulation.as_json, found.results)
    gaps = zip(others, found.differences, found.win_rate_differences, strict=True)
    versus = [o | json_object(difference=edge, win_rate_difference=rate) for o, edge, rate in gaps]
    return first | {"versus": versus}


def comparison_sentences(found: Comparison, names: Sequence[str]) -> list[str]:
    verdicts = []
    for name, gap in zip(names, found.differences, strict=True):
        if gap.low > 0 or gap.high < 0:
            way = "more" if gap.value > 0 else "less"
            verdicts.append(f"For every 100 bet, {name} costs {give_or_take(gap, 100, f' {way}')}.")
        else:
            verdicts.append(f"These deals show no clear difference in edge for {name}.")
    return ["\n".join(verdicts), f"{bets_and_strategy(found.results[0])} That is the first plan."]


def comparison_tables(found: Comparison, names: Sequence[str]) -> Iterator[FigureTable]:
    running, exact = found.results[0].shoe, found.results[0].exact_house_edge
    headings = (*HEADINGS, "Fresh" if running else "Exact")
    plans = list(zip(["The first plan", *names], found.results, strict=True))
    rows = [
        [*estimate_row(name, plan.edge), percent(plan.exact_house_edge)] for name, plan in plans
    ]
    yield FigureTable("House edge", headings, rows, FRESH if running else "")
    rows = [
        [*estimate_row(name, gap), percent(plan.exact_house_edge - exact)]
        for (name, plan), gap in zip(plans[1:], found.differences, strict=True)
    ]
    yield FigureTable("House edge, less the first plan's", headings, rows)
    rows = [estimate_row(name, plan.win_rate, in_chips) for name, plan in plans]
    gaps = zip(names, found.win_rate_differences, strict=True)
    rows += [estimate_row(f"{name}, less the first", gap, in_chips) for name, gap in gaps]
    yield FigureTable("Chips won in 100 rounds", HEADINGS, rows)
    rows = [[name, figure_or_dash(plan.deviation, in_chips)] for name, plan in plans]
    yield FigureTable(prospects.DEVIATION, ("", ""), rows)
    for name, plan in plans:
        if plan.prospects:
            yield prospects.table(plan.prospects, f"With the edge: {name}")
