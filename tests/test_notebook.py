"""Results in the forms that a notebook needs."""

import ast
import json
import pickle
import statistics
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import cardpit as library
from cardpit import Chips, MalformedError, Plan, RedDog, ThreeCardPoker

NOTEBOOK = Path(__file__).parents[1] / "examples" / "pay-table-to-chart.ipynb"
AMOUNTS, FLOATS = [Chips(1), Chips("2.50"), Chips(-7)], [1, 2.5, -7]

MARKED = RedDog(side_bets={"x": {"title": "<i>$1</i> & $2", "pays": {"pair": 5}}})
BETS, RUN = {"bet": 1, "x": 1}, {"seed": 1, "workers": 1}
RESULTS = {
    "odds": lambda: library.odds(MARKED, BETS),
    "returns": lambda: library.odds(MARKED).wagers["x"],
    "advice": lambda: library.advise(MARKED, "5 K", BETS),
    "risk": lambda: library.risk(MARKED, BETS, bankroll=9, rounds=3),
    "design": lambda: library.design(MARKED, "x", edge="0..30"),
    "settlement": lambda: MARKED.settle(BETS, "5 K", "9", "call"),
    "rounds": lambda: library.simulate(MARKED, 1000, BETS, **RUN),
    "visits": lambda: library.simulate_visits(MARKED, BETS, bankroll=9, rounds=3, visits=9, **RUN),
    "plans": lambda: library.compare([Plan(MARKED), Plan(MARKED, strategy="never")], 1000, **RUN),
}


@pytest.mark.parametrize("name", RESULTS)
def test_every_result_is_json_and_html_in_which_users_text_stays_text(name):
    result = RESULTS[name]()
    assert json.loads(json.dumps(result.as_json())) == result.as_json()
    shown = result._repr_html_()
    assert ("<table>" in shown, "<i>" in shown) == (True, False)
    assert "&lt;i&gt;$1" in shown or name in ("design", "settlement")


def test_a_settlement_is_what_the_command_prints(cardpit):
    paid = ThreeCardPoker().settle(10, "Q-6-4", choice="fold")
    run = cardpit("settle", "3cp", "--bet", 10, "--hand", "Q-6-4", "--choice", "fold", "--json")
    assert json.loads(run.out) == paid.as_json() == pickle.loads(pickle.dumps(paid)).as_json()
    assert (paid.as_json()["dealer"], paid.as_json()["suits_assumed"]) == ([], True)
    dealt = RedDog().deal(10, cards="5h Td 7c").choose("call").settlement()
    assert dealt.as_json() == RedDog().settle(10, "5h Td", "7c", "call").as_json()
    assert [(line["stake"], type(line["net"])) for line in dealt.as_records()] == [(10, float)]


def test_records_have_the_keys_of_the_json_and_plain_numbers():
    table = library.odds(RedDog()).first
    frame = pd.DataFrame(table.as_records())
    assert list(frame) == list(table.as_json()["outcomes"][0])
    assert list(frame.select_dtypes("number")) == ["ways", "chance", "pays", "contribution"]
    assert frame.contribution.sum() == pytest.approx(-table.house_edge)
    assert 0 <= pd.DataFrame(RESULTS["design"]().as_records()).house_edge.mean() <= 0.3


@pytest.mark.parametrize(
    "measure",
    [
        *(np.mean, np.std, np.median, np.cumsum, lambda xs: np.histogram(xs)[1]),
        *(statistics.fmean, statistics.stdev, statistics.quantiles),
        lambda xs: statistics.median(xs[:2]),
        lambda xs: statistics.mean(xs[:2]),
        lambda xs: statistics.correlation(xs, xs[::-1]),
        lambda xs: sum(xs) / len(xs),
        lambda xs: pd.Series(xs).agg(["mean", "std", "median"]).tolist(),
        lambda xs: pd.Series(xs, dtype=float).tolist(),
        lambda xs: Figure().subplots().plot(xs)[0].get_xydata(),
        lambda xs: [bar.get_x() for bar in Figure().subplots().bar(xs, xs)],
    ],
)
def test_chips_pass_as_floats(measure):
    assert np.array(measure(AMOUNTS)) == pytest.approx(np.array(measure(FLOATS)))


@pytest.mark.parametrize("kind", [float, np.float64, np.float32])
def test_chips_compare_with_a_float_as_it_was_written(kind):
    for hundredths in range(1, 300):
        chips, number = Chips.from_hundredths(hundredths), kind(hundredths / 100)
        assert (chips == number, chips < number, chips > number) == (True, False, False)
        assert chips - Chips("0.01") < number < chips + Chips("0.01")
    assert Chips(10**15) < kind("inf")


def test_whole_numbers_of_chips():
    assert (int(Chips("-2.50")), Chips(10) // 3, Chips(1) // 0.1, Chips(7) // Chips(2)) == (
        -2,
        3,
        10,
        3,
    )


def test_chips_stay_exact():
    dime = Chips("0.10")
    exact = [dime + dime + dime, np.int64(3) * dime, dime * np.int8(3), 1 - 7 * dime, dime * 3.0]
    assert [repr(each) for each in exact] == ["Chips('0.30')"] * 5
    assert Chips("0.05") * Fraction(3, 2) == Chips("0.07")
    assert (Chips(10) * 0.3, Chips(1) * 0.001) == (3, 0.001)
    with pytest.raises(TypeError):
        dime * dime
    with pytest.raises(MalformedError):
        Chips(Fraction(1, 3))


def test_the_endings_of_a_visit():
    found = library.risk(RedDog(), 5, bankroll=20, rounds=30, goal=40)
    endings = found.endings
    assert list(endings) == sorted(endings)
    assert sum(endings.values()) == pytest.approx(1)
    assert float(sum(end * chance for end, chance in endings.items())) == pytest.approx(found.mean)
    assert endings[0] == pytest.approx(found.ruin)
    played = library.simulate_visits(RedDog(), 5, bankroll=20, rounds=30, visits=500, **RUN)
    assert (len(played.endings), "endings" in played.as_json()) == (500, False)
    assert np.mean(played.endings) == pytest.approx(played.mean)


@pytest.mark.slow
def test_the_example_notebook_runs(tmp_path, monkeypatch):
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    charts, names, shown = [], {}, []
    monkeypatch.setattr(plt, "show", lambda: (charts.append(plt.gca().patches[:]), plt.close()))
    monkeypatch.chdir(tmp_path)
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            assert cell["outputs"] == []
            *steps, last = ast.parse("".join(cell["source"])).body
            exec(ast.unparse(ast.Module(steps, [])), names)
            shown.append(eval(ast.unparse(last), names))
    assert "You lose 7.28 chips" in shown[0]._repr_html_()
    assert sum(bar.get_height() for bar in charts[1]) == pytest.approx(1, abs=0.01)
    assert 0 < names["rebate"] < 20
    assert "5 seats" in (tmp_path / "par.html").read_text("utf-8")
