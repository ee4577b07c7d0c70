"""One wager's return table, in words and figures."""

from cardpit.analysis.returns import Returns
from cardpit.answers.blocks import Answer
from cardpit.answers.figures import Figure, FigureTable, Rows, amount, percent
from cardpit.answers.json_values import Json, attributes, json_object
from cardpit.core.text import listed
from cardpit.wording import sentences

MEASURES = ("House edge", "Element of risk", "Hit frequency", "Standard deviation")
ENVY_ROW = "Envy from other seats"
ENVY_NOTE = "Envy is in the house edge, but not in the hit frequency or the standard deviation."


def answer(table: Returns) -> Answer:
    return Answer(headline(table), FigureTable("", MEASURES, [measures(table)]), outcomes(table))


def as_json(table: Returns) -> Json:
    extras = table.progressive._asdict() if table.progressive else {}
    if own := table.own_play:
        extras["strategy"] = {
            "sentence": str(own.card),
            "main_house_edge": own.main_edge,
            "house_edge_without_it": own.edge_as_stated,
        }
    return json_object(
        **attributes(table, "title house_edge element_of_risk hit_frequency standard_deviation"),
        **attributes(table, "mean variance ways envy"),
        **extras,
        favours_player=table.house_edge < 0,
        outcomes=[row.as_dict() for row in table.rows],
    )


def headline(*tables: Returns) -> str:
    """What some wagers cost.

    >>> from cardpit import ThreeCardPoker, odds
    >>> headline(odds(ThreeCardPoker()).first)
    'You lose 3.37 chips for every 100 of Ante.'
    """
    if not any(table.house_edge for table in tables):
        fair = listed((table.title for table in tables), "and")
        return f"On average you neither win nor lose on {fair}."
    each = (
        f"{sentences.win_or_lose(-100 * t.house_edge)} for every 100 of {t.title}" for t in tables
    )
    return f"You {listed(each, 'and')}."


def measures(table: Returns) -> list[Figure]:
    """A wager's figures, in the order of `MEASURES`."""
    shares = (table.house_edge, table.element_of_risk, table.hit_frequency)
    return [*map(percent, shares), Figure(table.standard_deviation, 4)]


def outcomes(table: Returns) -> FigureTable:
    rows: Rows = [
        (
            row.outcome,
            Figure(row.ways),
            percent(row.chance, 5),
            amount(row.pays, signed=True),
            Figure(row.contribution, 6, signed=True),
        )
        for row in table.rows
    ]
    if table.envy:
        rows.append((ENVY_ROW, "", "", "", Figure(table.envy, 6, signed=True)))
    rows.append(
        ("Total", Figure(table.ways), percent(1, 5), "", Figure(table.mean, 6, signed=True))
    )
    headings = ("Outcome", "Ways", "Chance", "Pays", "Contribution")
    return FigureTable(table.title, headings, rows, ENVY_NOTE if table.envy else "")
