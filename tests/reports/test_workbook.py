import io
import math
import re
from statistics import NormalDist

import pytest
from openpyxl import load_workbook

from cardpit import RedDog, ThreeCardPoker
from cardpit.analysis.odds import odds
from tests.reports.sheets import written

FUNCTIONS = {
    "SUM": sum,
    "MAX": max,
    "MIN": min,
    "SQRT": math.sqrt,
    "NORMSINV": NormalDist().inv_cdf,
    "SUMPRODUCT": lambda one, other: sum(a * b for a, b in zip(one, other, strict=True)),
    "SUMIF": lambda tests, _, terms: sum(b for a, b in zip(tests, terms, strict=True) if a > 0),
}


def workbook(found, title=None, **reading):
    return load_workbook(io.BytesIO(written(found, "xlsx", title=title)), **reading)


def calculate(page, place):
    """Just enough of a spreadsheet to work out the workbook's formulas."""
    if ":" in place:
        return [calculate(page, cell.coordinate) for (cell,) in page[place]]
    if page[place].data_type != "f":
        return page[place].value
    formula = page[place].value[1:].replace("$", "").replace("^", "**")
    if link := re.fullmatch(r"'(.+)'!(\w+)", formula):
        return calculate(page.parent[link[1]], link[2])
    python = re.sub(r"[A-E]\d+(:[A-E]\d+)?", r"at('\g<0>')", formula)
    return eval(python, FUNCTIONS | {"at": lambda other: calculate(page, other)})


def beside(page, label):
    return next(row[1] for row in page.iter_rows() if row[0].value == label)


def test_every_formula_gives_the_value_stored_with_it():
    found = odds(ThreeCardPoker(ante_bonus="5-3:2-0"), {"ante": 10, "pair-plus": "2.50"})
    live, stored = workbook(found), workbook(found, data_only=True)
    formulas = [(p, c) for p in live for row in p.iter_rows() for c in row if c.data_type == "f"]
    assert len(formulas) > 100
    for page, cell in formulas:
        value = stored[page.title][cell.coordinate].value
        assert calculate(page, cell.coordinate) == pytest.approx(value)


@pytest.mark.parametrize(
    ("game", "wager", "row", "figure", "change"),
    [
        (ThreeCardPoker(), "pair-plus", "Flush", 3, {"pair_plus": "40-30-6-3-1"}),
        (ThreeCardPoker(ante_bonus="5-4-0"), "ante", "Straight", 2, {"ante_bonus": "5-4-2"}),
        (RedDog(), "bet", "Spread 4 to 11", 1.1, {"spread_pays": "5-4-2-1.1"}),
        (RedDog(), "bet", "Three of a kind", 20, {"trips_pays": 20}),
    ],
)
def test_change_a_payout_and_see_the_edge(game, wager, row, figure, change):
    book, title = workbook(odds(game)), game.title_of(wager)
    beside(book[title], row).value = figure
    changed = game.with_rules(**change)
    held = odds(changed, strategy=7 if wager == "bet" else "Q-6-4").wagers[wager]
    edge = calculate(book["Summary"], beside(book["Summary"], title).coordinate)
    assert edge == pytest.approx(held.house_edge)


def test_text_is_stored_as_text():
    book = workbook(odds(ThreeCardPoker()), "=1+1")
    title, bonus = book["Summary"]["A1"], beside(book["Rules"], "Ante Bonus").offset(0, 1)
    assert (title.value, title.data_type) == ("=1+1", "s")
    assert (bonus.value, bonus.number_format) == ("5-4-1", "@")


def test_a_wagers_sheet_says_what_is_held_fixed_and_charts_its_own_cells():
    page = workbook(odds(RedDog()))["Bet"]
    assert "held fixed" in page["A2"].value
    ((series,),) = (chart.series for chart in page._charts)
    cells = page[series.val.numRef.f.removeprefix("Bet!").replace("$", "")]
    shares = [calculate(page, cell.coordinate) for (cell,) in cells]
    assert sum(shares) == pytest.approx(-odds(RedDog()).house_edge)


JACKPOT = ThreeCardPoker.load("progressive").with_rules(
    max_payout=200, pair_plus="40-30-6-4-loses", **{"side_bets.progressive.stake": 5}
)
JACKPOT_BETS = {"ante": 40, "pair-plus": 10, "progressive": 5}


@pytest.mark.slow
def test_formulas_hold_with_sums_a_meter_envy_and_a_cap(monkeypatch):
    # Counting pairs of seats takes seconds, and no formula depends on it.
    monkeypatch.setattr("cardpit.analysis.seats._mean_product", lambda odds: None)
    found = odds(JACKPOT.at_meter(4000), JACKPOT_BETS, players=3)
    live, stored = workbook(found), workbook(found, data_only=True)
    for page in live:
        for cell in (cell for row in page.iter_rows() for cell in row if cell.data_type == "f"):
            value = stored[page.title][cell.coordinate].value
            assert calculate(page, cell.coordinate) == pytest.approx(value)

    beside(live["Pair Plus"], "Straight").value = 25
    beside(live["Ante"], "Most paid").value = 100
    for label, figure in {"Meter": 9000, "Mini royal": 750, "Players": 7}.items():
        beside(live["Progressive"], label).value = figure
    richer = {"side_bets.progressive.pays.mini royal": "750 chips", "pair_plus": "40-30-25-4-loses"}
    for wager, change in [
        ("pair-plus", richer),
        ("progressive", richer),
        ("ante", {"max_payout": 100}),
    ]:
        game = JACKPOT.with_rules(**change).at_meter(9000)
        due = odds(game, JACKPOT_BETS, strategy="Q-6-4", players=7).wagers[wager]
        edge = beside(live[due.title], "House edge")
        assert calculate(edge.parent, edge.coordinate) == pytest.approx(due.house_edge)


def test_any_title_names_a_sheet():
    titles = ["Summary", "=SUM(A1) [x]: it's 1/2?", "A" * 59 + "1", "A" * 59 + "2", "History"]
    bets = {f"b{n}": {"title": title, "pays": {"pair": 5}} for n, title in enumerate(titles)}
    book = workbook(odds(RedDog(side_bets=bets)))
    assert len(book.sheetnames) == 3 + len(titles)
    for title in titles:
        rows = [r for r in book["Summary"].iter_rows() if r[1].data_type == "f"]
        label, edge = next(row[:2] for row in rows if row[0].value == title)
        assert label.data_type == "s"
        assert 0 < calculate(book["Summary"], edge.coordinate) < 1
