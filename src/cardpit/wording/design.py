"""The pay tables that a search found, in words and figures."""

from cardpit.analysis.design import Design
from cardpit.analysis.odds import Odds
from cardpit.answers.blocks import Answer, assumptions, warnings
from cardpit.answers.figures import Figure, FigureTable, percent
from cardpit.answers.json_values import Json, attributes, json_object
from cardpit.wording import odds, question


def answer(design: Design) -> Answer:
    stopped = "The search stopped at its limit, so tables further away may be missing."
    return Answer(
        headline(design),
        *warnings(design.notes),
        *assumptions(odds.assumed(Odds(design.question))),
        candidates(design),
        *strategies(design),
        "" if design.tables else "Widen the range, or hold fewer figures fixed.",
        stopped if design.gave_up else "",
    )


def as_json(design: Design) -> Json:
    return json_object(
        **question.as_json(design.question),
        **attributes(design, "wager rule edge gave_up notes"),
        start=str(design.start),
        rows=list(design.start),
        tables=[table.as_dict() for table in design.tables],
    )


def headline(design: Design) -> str:
    wanted = "a house edge of {:g}% to {:g}%".format(*(float(100 * end) for end in design.edge))
    start = design.start if design.in_figures else "the odds in force"
    if design.tables and design.tables[0].game == design.game:
        return f"There is {wanted} already with {start}."
    if design.tables:
        return f"The simplest change to {start} for {wanted} is {design.tables[0].pays}."
    near = f" near {start}" if design.gave_up else ""
    return f"No whole-number table{near} has {wanted}."


def candidates(design: Design) -> FigureTable:
    rows = [
        (
            t.pays,
            percent(t.house_edge),
            percent(t.hit_frequency, 2),
            Figure(t.standard_deviation, 2),
        )
        for t in design.tables
    ]
    headings = ("Pays", "House edge", "Hit frequency", "Standard deviation")
    key = f"The figures are for {', '.join(design.start)}." if design.in_figures else ""
    return FigureTable("", headings, rows, key)


def strategies(design: Design) -> list[str]:
    """Each strategy once, with the pay tables that it is for."""
    tables: dict[str, list[str]] = {}
    for table in design.tables:
        if table.strategy:
            tables.setdefault(table.strategy, []).append(table.pays)
    return [
        f"Strategy for {', '.join(pays) if len(tables) > 1 else 'all'}: {best}"
        for best, pays in tables.items()
    ]
