"""Several plans on the same deals, in words and figures."""

from collections.abc import Iterator

from cardpit.answers.blocks import Answer
from cardpit.answers.figures import FigureTable, percent
from cardpit.answers.json_values import Json, json_object
from cardpit.core.text import printable
from cardpit.simulation.results import Comparison
from cardpit.wording import prospects, question, simulation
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
    first = found.results[0]
    findings = [
        *_verdicts(found),
        f"{bets_and_strategy(first)} That is the first plan.",
        *simulation.no_edge(found.results),
        *_envy_of_others(found),
    ]
    return simulation.answer_of_run(first, findings, _tables(found))


def as_json(found: Comparison) -> Json:
    """The first plan's result, with the others under `versus`."""
    first, *others = map(simulation.as_json, found.results)
    gaps = zip(others, found.differences, found.win_rate_differences, strict=True)
    versus = [o | json_object(difference=edge, win_rate_difference=rate) for o, edge, rate in gaps]
    return first | {"versus": versus}


def _names(found: Comparison) -> list[str]:
    return [*map(printable, found.names)]


def _first_bet(found: Comparison) -> str:
    titles = set(map(simulation.first_wager, found.results))
    return titles.pop() if len(titles) == 1 else "the first bet"


def _verdicts(found: Comparison) -> Iterator[str]:
    for name, gap in zip(_names(found), found.differences, strict=True):
        if gap.low > 0 or gap.high < 0:
            size = give_or_take(gap, 100, " more" if gap.value > 0 else " less")
            yield f"For every 100 of {_first_bet(found)}, {name} costs {size}."
        else:
            yield f"These deals show no clear difference in edge for {name}."


def _envy_of_others(found: Comparison) -> list[str]:
    """What is left out of each other plan, where it is not what is left out of the first."""
    first, *others = (question.without_envy(plan.question) for plan in found.results)
    named = zip(_names(found), others, strict=True)
    return [f"{name}: {said}" for name, own in named if own != first for said in own]


def _tables(found: Comparison) -> Iterator[FigureTable]:
    first, names = found.results[0], _names(found)
    headings, exact = (*HEADINGS, simulation.exact_heading(first)), first.exact_house_edge
    plans = list(zip(["The first plan", *names], found.results, strict=True))
    # Plans may bet different amounts in all, so their losses are set against the first bet.
    has_side_bets = any(len(plan.bets) > 1 for plan in found.results)
    title = f"All losses, for each chip of {_first_bet(found)}" if has_side_bets else "House edge"
    rows = [
        [*estimate_row(name, plan.edge), percent(plan.exact_house_edge)] for name, plan in plans
    ]
    yield FigureTable(title, headings, rows, FRESH if first.shoe else "")
    rows = [
        [*estimate_row(name, gap), percent(plan.exact_house_edge - exact)]
        for (name, plan), gap in zip(plans[1:], found.differences, strict=True)
    ]
    yield FigureTable(f"{title}, less the first plan's", headings, rows)
    rows = [estimate_row(name, plan.win_rate, in_chips) for name, plan in plans]
    gaps = zip(names, found.win_rate_differences, strict=True)
    rows += [estimate_row(f"{name}, less the first", gap, in_chips) for name, gap in gaps]
    yield FigureTable("Chips won in 100 rounds", HEADINGS, rows)
    rows = [[name, figure_or_dash(plan.deviation, in_chips)] for name, plan in plans]
    yield FigureTable(prospects.DEVIATION, ("", ""), rows, detail=True)
    for name, plan in plans:
        if plan.prospects:
            yield prospects.table(plan.prospects, f"With the edge: {name}")
