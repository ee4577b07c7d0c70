"""One question gets one figure, by whichever route it is asked."""

import csv
import json
import re
from fractions import Fraction
from random import Random
from typing import NamedTuple

import httpx
import pytest

from cardpit import Game, RedDog, ThreeCardPoker, advise, design, odds, risk
from cardpit.analysis.assumptions import HELP, OF_MANY_ROUNDS
from cardpit.games.rules_file import write_rules
from cardpit.web.calculator import Calculator
from cardpit.web.questions import LabQuestion
from cardpit.wording.wager import news
from tests.web.serving import serving

SEEDS = range(8)
SIDE = "lucky"


class Asked(NamedTuple):
    table: Game
    meters: dict
    bets: dict
    assumed: dict

    @property
    def game(self):
        return self.table.at_meter(self.meters)

    @property
    def body(self):
        return {
            "rules": self.table.changes,
            "meters": self.meters,
            "bets": self.bets,
        } | self.assumed

    def flags(self, folder):
        (file := folder / "rules.toml").write_text(write_rules(self.table), "utf-8")
        words = [f"--{name.replace('_', '-')}={value}" for name, value in self.assumed.items()]
        for flag, amounts in (("bet", self.bets), ("meter", self.meters)):
            words += [f"--{flag}={wager}={amount}" for wager, amount in amounts.items()]
        return [self.table.name, "--rules", file, *words]


def invent(seed):
    random, three_card = Random(seed), bool(seed % 2)
    assumed, meters, rules = {}, {}, {}

    def sometimes(into, **choices):
        if taken := random.random() < 0.6:
            into.update({name: random.choice(values) for name, values in choices.items()})
        return taken

    bet = {"pays": {"three of a kind": random.choice([30, 40]), "pair": random.choice([2, 3])}}
    if sometimes(meters, **{SIDE: ["150", "8000"]}):
        bet |= {"stake": 1, "meter": {"seed": 100, "share": "10%"}, "envy": {"three of a kind": 5}}
        bet["pays"]["three of a kind"] = "100% of meter"
        sometimes(assumed, players=["2", "5"])
    sometimes(rules, max_payout=[60, 100])
    if seed % 4 == 3:  # a glimpse is slow to count, so few questions have one
        assumed |= {"sees": "1", "tells": "A/JQK", "how_often": random.choice(["50%", "80%"])}
    elif three_card:
        bet |= {"cards": "dealer", "fold": "loses"}
        sometimes(assumed, strategy=["always", "K-9-2"])
    else:
        sometimes(assumed, strategy=["never", "9"])
        sometimes(assumed, seen=["four kings", "2 2 7 A"])
    table = (ThreeCardPoker if three_card else RedDog)(side_bets={SIDE: bet}, **rules)
    bets = {table.main.name: random.choice(["5", "25"])}
    sometimes(bets, **{SIDE: ["1"] if meters else ["5", "25"]})
    return Asked(table, meters, bets, assumed)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The real server. It calculates in this process, so that a test can spoil a route."""

    async def here(calculator, work, *arguments):
        return work(*arguments)

    with (
        pytest.MonkeyPatch.context() as patch,
        serving(f"sqlite:///{tmp_path_factory.mktemp('lab') / 'cardpit.db'}") as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=90) as client,
    ):
        patch.setattr(Calculator, "__call__", here)
        yield client


def post(lab, asked, route, **more):
    reply = lab.post(f"/api/lab/{asked.table.name}/{route}", json=asked.body | more)
    assert reply.status_code == 200, reply.text
    return reply.json()


def rows_of(answer):
    return [row for block in answer if block["kind"] == "table" for row in block["rows"]]


def check_lab_odds(lab, asked):
    wagers = odds(asked.game, asked.bets, **asked.assumed).wagers
    edges = [wager["edge"] for wager in post(lab, asked, "odds")["wagers"]]
    assert {e["wager"]: Fraction(e["house_edge"]) for e in edges} == {
        name: table.house_edge for name, table in wagers.items()
    }


def check_sheet(text, found):
    rows = [*csv.reader(text.replace("'", "").splitlines())]  # a quote keeps a ratio as text
    for table in found.wagers.values():
        assert any(row[:2] == [table.title, str(table.house_edge)] for row in rows), table.title


@pytest.mark.parametrize(
    "seed", [*SEEDS[:3], *(pytest.param(n, marks=pytest.mark.slow) for n in SEEDS[3:])]
)
def test_every_route_gives_the_librarys_figures(seed, lab, cardpit, tmp_path):
    asked = invent(seed)
    found, flags = odds(asked.game, asked.bets, **asked.assumed), asked.flags(tmp_path)
    edge = found.wagers[SIDE].house_edge

    assert cardpit("odds", *flags, "--json").json == found.as_json()
    check_lab_odds(lab, asked)
    assert Fraction(post(lab, asked, "side-bet", wager=SIDE)["edge"]["house_edge"]) == edge

    query = {k: v if isinstance(v, str) else json.dumps(v) for k, v in asked.body.items()}
    check_sheet(lab.get(f"/api/lab/{asked.table.name}/par.csv", params=query).text, found)
    assert cardpit("report", *flags, "--output", tmp_path / "par.csv").status == 0
    check_sheet((tmp_path / "par.csv").read_text("utf-8"), found)

    card = post(lab, asked, "card")["answer"]
    for table in found.wagers.values():
        figures = [row[1] for row in rows_of(card) if row[0].startswith(table.title)]
        assert f"{float(table.house_edge):,.2%}" in figures
    for rule in [rule for _, rule in found.strategy_card.rows] or [found.sentence]:
        assert rule in str(card)

    # The nearest table to the one in force, in a range that holds its edge, is that same table.
    least, most = (f"{float(100 * edge) + step:.3f}" for step in (-0.01, 0.01))
    solved = design(asked.game, SIDE, edge=(least, most), bets=asked.bets, **asked.assumed)
    by_command = cardpit("design", *flags, "--wager", SIDE, f"--edge={least}..{most}", "--json")
    offer = post(lab, asked, "design", wager=SIDE, least=least, most=most)["solutions"][0]
    assert solved.tables[0].house_edge == edge
    assert by_command.json["tables"][0]["house_edge"] == offer["edge"]["house_edge"] == str(edge)
    assert offer["changes"] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hand_and_an_evening_have_the_librarys_figures(seed, lab):
    asked = invent(seed)
    hand = "Qs 6h 3d" if asked.table.layout.hand == 3 else "4s Jh"
    advice = advise(asked.game, hand, asked.bets, seen=asked.assumed.get("seen", ""))
    values = [row[-1] for row in rows_of(post(lab, asked, "hand", hand=hand)["answer"])]
    assert values == [*map(str, advice.values.values())]

    assumed = {name: value for name, value in asked.assumed.items() if name in OF_MANY_ROUNDS}
    visit = risk(asked.game, asked.bets, bankroll=200, rounds=3, **assumed)
    evening = post(lab, asked, "visit", bankroll="200", hours="0.05")
    assert evening["mean"] == pytest.approx(visit.mean, abs=1e-9)
    assert ("cannot take seen" in str(evening["answer"])) == ("seen" in asked.assumed)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_tables_news_has_the_librarys_figure_for_each_amount_that_it_names(seed, lab):
    table = invent(seed).table
    said = lab.post(f"/api/games/{table.name}/rules", json=table.changes).json()["news"]
    assert said == news(table)  # which the terminal prints
    parts = said.split(": ", 1)[1].split("; ")
    for (name, wager), part in zip(table.house_wagers.items(), parts, strict=True):
        capped = table.max_payout and not wager.amount
        for amount in table.limits_of(name) if capped else [wager.amount or 1]:
            beside = [table.main.name] * bool(wager.needs)
            edge = odds(table, dict.fromkeys([*beside, name], amount)).wagers[name].house_edge
            given = f"[^%]* for a bet of {amount}\\b" if capped else ""
            assert re.search(f" {abs(float(edge)):,.2%}{given}", part), (part, edge)


@pytest.mark.parametrize("dropped", [*HELP, "meters", "bets"])
@pytest.mark.slow
def test_these_questions_catch_a_route_that_drops_any_part(dropped, lab, monkeypatch):
    whole = LabQuestion.odds

    def careless(question, game):
        blank = question.model_copy(update={dropped: "" if dropped in HELP else {}})
        if dropped == "sees":  # groups or a share alone would still mean one card
            blank = blank.model_copy(update={"tells": "", "how_often": ""})
        return whole(blank, blank.game(game.name))

    def ask_them_all():
        for asked in map(invent, SEEDS):
            if asked.body.get(dropped):
                check_lab_odds(lab, asked)

    monkeypatch.setattr(LabQuestion, "odds", careless)
    with pytest.raises(AssertionError, match="Fraction"):
        ask_them_all()
