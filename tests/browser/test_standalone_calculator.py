"""The standalone edition's sums, where NumPy's integers are narrower and there are no threads."""

import httpx
import pytest

from tests.analysis import test_published_figures as figures
from tests.browser.standalone import ROOT, STARTING, ask, run_python, worker_of

pytestmark = pytest.mark.slow

# The browser has no pytest, so this stands in for the little of it that the figures use.
LOAD_MODULES = """
import math, sys, types

class approx:
    def __init__(self, value, abs): self.value, self.abs = value, abs
    def __eq__(self, other): return math.isclose(other, self.value, abs_tol=self.abs)

def parametrize(names, cases):
    def run_each(test):
        return lambda: [test(*([case] if type(names) is str else case)) for case in cases]
    return run_each

mark = types.SimpleNamespace(parametrize=parametrize)
sys.modules["pytest"] = types.SimpleNamespace(approx=approx, mark=mark)
for name, source in sources.items():
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(source, name, "exec"), vars(module))
"""
EVENING = {"bets": {"ante": "10"}, "bankroll": "200", "hours": "3"}
SEVEN_TO_THREE, ODD_EVENING = {"spread_pays": "5-4-7:3-1"}, {"bankroll": "205.55", "hours": "9"}


@pytest.fixture(scope="module")
def page(browser, site):
    with browser.new_context(service_workers="block") as context:
        context.set_default_timeout(STARTING)
        page = context.new_page()
        page.goto(site.url)
        yield page


@pytest.fixture(scope="module")
def calculator(page):
    names = ["tests.analysis.plain", "tests.analysis.plain_extras", figures.__name__]
    sources = {name: (ROOT / f"{name.replace('.', '/')}.py").read_text("utf-8") for name in names}
    worker = worker_of(page, "calculator")
    run_python(worker, LOAD_MODULES, sources={"tests": "", "tests.analysis": ""} | sources)
    assert run_python(worker, "import numpy; numpy.dtype(int).itemsize") == 4
    return worker


@pytest.mark.parametrize("name", [name for name in vars(figures) if name.startswith("test_")])
def test_the_published_figures(calculator, name):
    code = "import sys; getattr(sys.modules[module], name)(); 'passed'"
    assert run_python(calculator, code, module=figures.__name__, name=name) == "passed"


@pytest.mark.parametrize(
    ("path", "question"),
    [
        ("red-dog/odds", {"rules": {"decks": 8, "spread_pays": "1000-4-2-1"}, "seen": "7 7 8"}),
        ("three-card/odds", {"bets": {"ante": "499.99"}, "sees": "1", "how_often": "33%"}),
        ("three-card/odds", {"rules": {"six_card_bonus": "100000-200-50-25-20-10-5"}}),
        ("three-card/hand", {"hand": "Qh 6d 4c", "dealer": "Ks", "bets": {"ante": "500"}}),
        ("three-card/card", {"tells": "A/JQK"}),
        ("red-dog/visit", {"bets": {"bet": "1.01"}, "bankroll": "900000000", "hours": "1"}),
        ("red-dog/visit", {"bets": {"bet": "10"}, "bankroll": "55", "hours": "40"}),
        ("red-dog/visit", {"rules": SEVEN_TO_THREE, "bets": {"bet": "10"}, **ODD_EVENING}),
        ("three-card/check", {"rules": {"pair_plus": "40-30-6-3-1"}, **EVENING}),
        ("three-card/design", {"wager": "pair-plus", "least": "3", "most": "4"}),
    ],
)
def test_both_editions_give_one_answer(page, server, path, question):
    served = httpx.post(f"{server.url}/api/lab/{path}", json=question, trust_env=False, timeout=120)
    status, answer = ask(page, f"/lab/{path}", question)
    expected = served.json()
    if "mean" in expected:  # a float, whose last digits depend on the processor
        expected["mean"] = pytest.approx(expected["mean"])
    assert (status, served.status_code, answer) == (200, 200, expected)


def test_staking_says_that_it_needs_numba(page):
    plan = {"bets": {"bet": "5"}, "bankroll": "200", "hours": "1"}
    status, refusal = ask(page, "/lab/red-dog/staking", plan)
    assert (status, "Numba" in refusal["error"]) == (422, True)


def test_a_drill_marked_in_the_calculator_is_kept(page):
    question = ask(page, "/drills/red-dog/question", {})[1]["question"]
    given = {key: question[key] for key in ("id", "number", "case")}
    assert (
        ask(page, "/drills/red-dog/answer", given | {"answers": ["call"], "seconds": 2})[0] == 200
    )
    page.reload()
    assert ask(page, "/drills/red-dog/question", {})[1]["question"]["score"]["asked"] == 1


def test_an_endless_calculation_delays_no_move_and_can_be_left(page):
    table = ask(page, "/own-table", {"game": "three-card"})[1]
    endless = (
        "import cardpit.web.routes.lab as lab\ndef spin(*_):\n while 1: pass\nlab._odds = spin"
    )
    run_python(worker_of(page, "calculator"), endless)
    page.evaluate(
        """async () => {
          const { request } = await import("./static/js/standalone/client.js");
          window.leaving = new AbortController();
          const init = { method: "POST", body: "{}", signal: leaving.signal };
          window.asked = request("/api/lab/red-dog/odds", init).catch((error) => error.name);
        }"""
    )
    for number, move in enumerate([{"type": "bet", "bets": {"ante": "1"}}, {"choice": "fold"}]):
        body = {"id": str(number), "move": {"type": "choose", "round": 1} | move}
        assert ask(page, f"/tables/{table['id']}/moves", body)[0] == 200
    assert page.evaluate("leaving.abort(), asked") == "AbortError"
    assert ask(page, "/stats")[1]["rounds"] == 1
