"""The lab's routes."""

import csv
import json
import re
import subprocess
import sys
from fractions import Fraction

import httpx
import pytest

from cardpit import ThreeCardPoker, odds
from tests.web.serving import serving

VISIT = {"bets": {"ante": "10"}, "bankroll": "200", "hours": "2"}
PROGRESSIVE = ThreeCardPoker.load("progressive").changes


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('lab') / 'cardpit.db'}"
    with (
        serving(database) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=90) as client,
    ):
        yield client


def ask(client, question, game="three-card", **body):
    return client.post(f"/api/lab/{game}/{question}", json=body).json()


def said(reply, *roles):
    """An answer's sentences as one text: those of some `roles`, or all."""
    sentences = (block for block in reply["answer"] if block["kind"] == "sentence")
    return " ".join(block["text"] for block in sentences if not roles or block["role"] in roles)


def rows(reply):
    """The rows of an answer's tables, by their labels."""
    tables = (block for block in reply["answer"] if block["kind"] == "table")
    return {label: figures for table in tables for label, *figures in table["rows"]}


def edges(reply):
    return {wager["edge"]["wager"]: wager["edge"] for wager in reply["wagers"]}


def test_a_pay_table_changes_the_edge_and_a_rule_the_strategy(client):
    def edge(**rules):
        return edges(ask(client, "odds", rules=rules))["pair-plus"]["house_edge"]

    assert (edge(), edge(pair_plus="1/3/6/30/40")) == ("128/5525", "402/5525")
    assert "Q-6-4" in ask(client, "odds")["strategy"]
    assert "flush" not in said(ask(client, "odds"))  # only a table that was given is repeated
    generous = ask(client, "odds", "red-dog", rules={"spread_pays": "13-4-2-1"})
    assert "also a spread of 1" in generous["strategy"]
    assert "favours the player" in said(generous, "warning")
    assert edges(ask(client, "odds", "top-card"))["tie"]["title"] == "Tie"


def test_rules_are_read_by_row_and_unlikely_ones_are_noted_under_their_rule(client):
    edit = {"rules": {"prime": "4-3"}, "edits": {"Pair Plus": "flush 13:2"}}
    read = client.post("/api/games/3cp/reading", json=edit).json()
    assert read["felt"]["changes"] == {"pair_plus": "40-30-6-13:2-1", "prime": "4-3"}
    assert {"name": "flush", "figure": "13:2", "odds": "13 to 2"} in read["tables"]["pair_plus"]
    assert "left out" in " ".join(read["notes_by_rule"]["pair_plus"])

    priced = client.post("/api/games/3cp/rules", json=read["felt"]["changes"]).json()
    assert "favours the player" in priced["notes"][-1]
    assert priced["notes_by_rule"] == {"pair_plus": priced["notes"]}
    assert ask(client, "odds", rules=read["felt"]["changes"])["notes_by_rule"] == {
        "pair_plus": priced["notes"]
    }


def test_the_lobby_has_a_door_for_each_registered_game(client):
    lobby = client.get("/").text
    assert '<a href="/play/top-card">Top Card</a>' in lobby
    assert "Will the third fall between them?" in lobby


def test_a_hand_is_read_then_advised_then_settled(client):
    def hand(**cards):
        return ask(client, "hand", bets={"ante": "10", "pair-plus": ""}, **cards)

    assert hand(hand="Qs 6h")["answer"] == []
    assert said(hand(hand="Q-6-3")).startswith("Fold")
    assert said(hand(hand="Q-6-3", dealer="Jc")).startswith("Play")
    played, folded = map(rows, hand(hand="4s 5h 6d", dealer="9c 9d 9h")["rulings"])
    assert [line[1] for line in played.values()] == ["-10", "-10", "+10"]
    assert [line[1] for line in folded.values()] == ["-10"]


def test_a_hand_says_which_assumptions_it_leaves_out(client):
    question = {"bets": {"ante": "10"}, "hand": "Q-7-2", "tells": "A/JQK", "strategy": "never"}
    unseen, seen = ask(client, "hand", **question), ask(client, "hand", **question, among="JQK")
    assert (unseen["lacks_glimpse"], seen["lacks_glimpse"]) == (True, False)
    assert ("A/JQK" in said(unseen, "warning"), "A/JQK" in said(seen, "warning")) == (True, False)
    assert "never" in said(seen, "warning")


def test_a_partial_raise_and_a_round_with_no_third_card_are_settled(client):
    def nets(**hand):
        table = {"bets": {"bet": "10"}, "rules": {"raise_size": "up-to-bet"}}
        rulings = ask(client, "hand", "red-dog", **hand, **table)["rulings"]
        return [int(said(ruling, "headline").split()[-1]) for ruling in rulings]

    assert (nets(hand="5 7", dealer="6", extra="4"), nets(hand="7 8")) == ([70, 50], [0])


def test_an_evening_is_the_risk_commands_and_simulation_agrees(client, cardpit):
    def chance(reply, of="Going broke"):
        return float(rows(reply)[of][0].removesuffix("%")) / 100

    exact = cardpit("risk", "3cp", "--bet", 10, "--bankroll", 200, "--rounds", 120, "--json").json
    evening = ask(client, "visit", **VISIT)
    chances = chance(evening), chance(evening, "Ending ahead")
    assert chances == pytest.approx((exact["ruin"], exact["ahead"]), abs=1e-6)
    assert evening["percentiles"] == [*exact["percentiles"].values()]
    flat, doubling = (ask(client, "staking", **VISIT, system=s) for s in ("flat", "martingale"))
    assert chance(flat) == pytest.approx(exact["ruin"], abs=0.015)
    assert chance(doubling) > chance(flat) + 0.2
    assert 0 < flat["mean_margin"] < doubling["mean_margin"]
    assert flat["mean"] == pytest.approx(evening["mean"], abs=2 * flat["mean_margin"])
    assert (flat["rounds"][-1], flat["fan"]["50"][0]) == (120, 200)
    assert "martingale" in [system["name"] for system in client.get("/api/lab/systems").json()]
    assert chance(ask(client, "staking", **VISIT, strategy="never")) == 1


@pytest.mark.parametrize(
    ("question", "body", "field"),
    [
        ("odds", {"rules": {"pair_plus": "40-30"}}, "pair_plus"),
        ("odds", {"sees": "3"}, "sees"),
        ("card", {"strategy": "mine.py"}, "strategy"),
        ("hand", {"bets": {"ante": "ten"}}, "ante"),
        ("hand", {"bets": {"ante": "1"}, "hand": "As Ks Qs Js"}, "hand"),
        ("hand", {"bets": {"ante": "1"}, "hand": "As Ks Qs", "dealer": "As"}, "dealer"),
        ("visit", VISIT | {"bets": {"ante": "501"}}, "ante"),
        ("visit", VISIT | {"bankroll": "-5"}, "bankroll"),
        ("visit", VISIT | {"hours": "1e9"}, "hours"),
        ("visit", VISIT | {"pace": "0"}, "pace"),
        ("staking", VISIT | {"system": "hunch"}, "staking"),
        ("staking", VISIT | {"system": "1-0-2"}, "staking"),
    ],
)
def test_a_wrong_entry_names_its_field(client, question, body, field):
    assert ask(client, question, **body)["field"] == field


def test_blank_groups_and_ranks_are_no_glimpse(client):
    assert ask(client, "odds", tells=" ", how_often=" ") == ask(client, "odds")
    assert said(ask(client, "hand", bets={"ante": "10"}, hand="Q-7-2", among=" ")).startswith(
        "Play"
    )


@pytest.mark.slow
def test_a_glimpses_break_even_is_for_the_bets_that_it_names(client):
    def words(bets, **rules):
        return said(ask(client, "odds", bets=bets, rules=rules, tells="A/JQK"))

    def share(bets, **rules):
        found = odds(ThreeCardPoker(**rules), bets, sees=1, tells="A/JQK")
        return f"{float(found.break_even_how_often):.2%}"

    both = {"ante": "10", "pair-plus": "5"}
    assert "58.35%" in words({})
    assert share(both) in words(both)
    assert "break even if" not in words(both | {"pair-plus": "20"})
    assert "58.35%" != share(500, max_payout=2000) in words({"ante": "500"}, max_payout=2000)
    assert "With no glimpse: Ante favours the player" in words({}, ante_bonus="50-40-10")


def test_the_par_sheet_downloads_for_the_rules_given(client):
    address = "/api/lab/three-card/par.csv"
    sheet = client.get(address, params={"rules": '{"pair_plus": "40-30-6-3-1"}'})
    assert sheet.headers["content-disposition"] == 'attachment; filename="three-card-par.csv"'
    assert "402/5525" in sheet.text
    assert client.get(address, params={"rules": "[1"}).json()["field"] == "rules"
    assert client.get(address, params={"player": "5"}).json()["field"] == "player"


@pytest.mark.slow
def test_the_par_sheet_keeps_the_meter_the_players_and_the_glimpse(client):
    question = {"rules": json.dumps(PROGRESSIVE), "meters": '{"progressive": "8,000"}'}
    question |= {"players": "5", "tells": "A/JQK"}
    sheet = client.get("/api/lab/three-card/par.csv", params=question).text.replace("'", "")
    edge = {row[0]: row[1] for row in csv.reader(sheet.splitlines()) if "/" in "".join(row[1:2])}
    assert [f"{float(Fraction(edge[bet])):.2%}" for bet in ("Progressive", "Ante")] == [
        "12.76%",
        "-2.41%",
    ]


def test_the_pocket_card_follows_the_bets_and_an_edge_names_its_own_play(client):
    lucky = {"cards": "dealer", "fold": "loses", "pays": {"pair or better": 2.75}}
    rules, both = {"side_bets": {"lucky": lucky}}, {"ante": "10", "lucky": "10"}
    alone = edges(ask(client, "odds", rules=rules))["lucky"]
    assert f"{alone['percent']:.2f}" == "3.96"
    assert re.search("Always play.*35.16%.*Q-6-4", alone["given"])
    assert "Q-6-4" in said(ask(client, "card", rules=rules), "headline")
    card = ask(client, "card", rules=rules, bets=both)
    assert "Always play" in said(card, "headline")
    assert (rows(card)["Ante"], rows(card)["Lucky"]) == (["7.65%"], ["3.96%"])


def test_the_news_of_a_cap_says_which_amount_each_edge_is_for(client):
    rules = {"max_payout": 100, "limits": {"pair-plus": [5, 25]}}
    news = client.post("/api/games/3cp/rules", json=rules).json()["news"]
    assert re.search(r"Pair Plus 9\.0\d% for a bet of 5 and 22\.[78]\d% for a bet of 25", news)


def test_the_routes_load_without_the_heavy_libraries():
    check = (
        "import sys; from cardpit.web.routes import drills, evenings, hands, lab, side_bets; "
        "import cardpit.web.routes.players; "
        "print(*{'numpy', 'numba', 'matplotlib'} & sys.modules.keys())"
    )
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, check=True)
    assert loaded.stdout.split() == []


HEARTS = {"pays": {"pair": 1, "flush in hearts": 8, "flush": "push", "straight flush": "40 to 1"}}


def test_a_side_bets_rows_are_priced_in_the_users_order(client):
    priced = ask(client, "side-bet", rules={"side_bets": {"hearts": HEARTS}}, wager="hearts")
    assert [row[:2] for row in priced["returns"]["rows"]] == [
        *(["Pair", "3,744"], ["Flush in hearts", "274"], ["Flush", "822"]),
        *(["Straight flush", "48"], ["No win", "17,212"], ["Total", "22,100"]),
    ]
    assert priced["edge"]["percent"] == pytest.approx((17_212 - 3744 - 8 * 274 - 40 * 48) / 221)
    assert ask(client, "side-bet", wager="ante")["field"] == "wager"

    capped = {"rules": {"side_bets": {"hearts": HEARTS}, "max_payout": 100}, "wager": "hearts"}
    priced = ask(client, "side-bet", **capped, bets={"ante": "1", "hearts": "10"})
    assert priced["edge"]["given"] == "for a bet of 10"
    assert priced["returns"]["rows"][3][::3] == ["Straight flush, capped", "+10"]
    table = ask(client, "odds", rules={"max_payout": 25_000}, bets={"ante": "10"})
    assert [edge["given"] for edge in edges(table).values()] == [
        "for a bet of 10",
        "for a bet of 1",
    ]
    assert ("With 10 on Ante" in said(table), said(table, "warning")) == (True, "")


def test_a_side_bet_is_solved_with_a_row_kept(client):
    about = {"rules": {"side_bets": {"hearts": HEARTS}}, "wager": "hearts", "most": "9%"}
    best = ask(client, "design", **about, least="2", keep=["pair", "flush"])["solutions"][0]
    pair, hearts, flush, straight_flush = map(int, best["pays"])
    edge = (17_212 - 3744 - hearts * 274 - straight_flush * 48) / 221
    assert (pair, flush, best["edge"]["percent"]) == (1, 0, pytest.approx(edge))
    assert 2 <= edge <= 9


@pytest.mark.parametrize(
    ("asked", "pays"),
    [
        ({"rules": {"max_payout": 300}, "bets": {"ante": "1", "own": "25"}}, {}),
        ({"players": "6"}, {"stake": 1, "envy": {"straight flush": 5}}),
    ],
)
def test_the_solver_aims_at_the_edge_for_the_amounts_and_players_set(client, asked, pays):
    def question(figures):
        bet = pays | {"pays": dict(zip(["straight flush", "flush", "pair"], figures, strict=True))}
        return asked | {"rules": asked.get("rules", {}) | {"side_bets": {"own": bet}}}

    found = ask(client, "design", **question([40, 6, 2]), wager="own", least="3", most="5")
    assert found["solutions"]
    for offer in found["solutions"]:
        assert (
            ask(client, "side-bet", **question(offer["pays"]), wager="own")["edge"] == offer["edge"]
        )
        assert 3 <= offer["edge"]["percent"] <= 5


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"least": "10"}, "'10% to 5%' runs backwards"),
        ({"least": " "}, "both ends"),
        ({"most": "lots"}, "'lots' is not a number"),
        ({"keep": ["pair"]}, "pair pays 3 to 2"),
    ],
)
def test_the_solver_refuses_in_the_users_own_terms(client, asked, cause):
    rules = {"side_bets": {"own": {"pays": {"flush": 9, "pair": "3:2"}}}}
    question = {"rules": rules, "wager": "own", "least": "3", "most": "5"} | asked
    error = ask(client, "design", **question)["error"]
    assert cause in error
    assert not re.search(r"[\[(]|\.\.|pin", error)


@pytest.mark.parametrize(
    ("bet", "path", "cause"),
    [
        ({"pays": {"pair": 1, "flsh": 4}}, ["pays", 1], "There is no such hand."),
        ({"pays": {"pair": "lots"}}, ["pays", 0], "'lots' is not"),
        ({"pays": {"pair": 1, "pair ": 2}}, ["pays", 1], "The row 'pair' can never be paid"),
        ({"pays": {"pair": 1}, "stake": 1, "envy": {"flsh": 5}}, ["envy", 0], "There is no such"),
        ({"pays": {"pair": "5 chips"}}, ["stake"], "The row 'pair' pays a sum"),
        ({"pays": {"pair": 1}, "title": "Ante"}, ["title"], "The name 'Ante' is already taken."),
    ],
)
def test_a_refusal_says_which_part_of_which_side_bet_is_at_fault(client, bet, path, cause):
    rules = {"side_bets": {"hearts": HEARTS, "other": bet}}
    part = client.post("/api/games/3cp/reading", json={"edits": rules}).json()["part"]
    assert part["path"] == ["side_bets", 1, *path]
    assert part["cause"].startswith(cause)


def test_a_progressive_follows_its_meter_and_the_players(client):
    def priced(**about):
        return ask(client, "side-bet", rules=PROGRESSIVE, wager="progressive", **about)

    even = priced(meters={"progressive": "11,520"})["edge"]
    assert (even["house_edge"], even["given"]) == ("0", "at a meter of 11,520")
    # Each other player's four mini royals pay 100 + 3 * 25, and only one hand wins the meter.
    assert f"at a meter of {11_520 - 2 * 175:,}" in said(priced(players="3"))
    assert priced(meters={"progressive": "lots"})["field"] == "meter.progressive"


def test_a_hand_waits_for_the_face_up_card_and_asks_for_suits_that_matter(client):
    rules = {"face_up": 1, "side_bets": {"hearts": HEARTS}}

    def hand(**about):
        return ask(client, "hand", rules=rules, **{"bets": {"ante": "10"}, **about})

    assert hand(hand="Qs 7h 2d")["answer"] == []
    assert said(hand(hand="Qs 7h 2d", dealer="Ac 3d 2s")).startswith("Fold")
    assert said(hand(hand="Qs 7h 2d", dealer="3d Ac 2s")).startswith("Play")
    for dealer in ("2d", "2d 3c 9s"):
        refused = hand(hand="J-8-5 suited", dealer=dealer, bets={"ante": "10", "hearts": "1"})
        assert (refused["field"], "depends on the suits" in refused["error"]) == ("hand", True)


@pytest.mark.slow
def test_a_dozen_full_side_bets_fit_a_request_a_link_and_a_file(client, tmp_path):
    ranks = ["aces", "kings", "queens", "jacks", "tens", "nines", "eights", "sevens"]
    hands = [f"{rank[:-1]} high" for rank in ranks] + [f"pair of {rank}" for rank in ranks]
    rows = [f"{hand}{colour}" for colour in (" in red", " in black", "") for hand in hands][:40]
    bet = {"stake": 1, "pays": dict.fromkeys(rows, "1,000,000 chips")}
    bets = {f"bet-{n}": {**bet, "envy": dict.fromkeys(rows, 10_000)} for n in range(12)}
    game = ThreeCardPoker(side_bets=bets, limits={"ante": [5, 50]})
    nested = {"side_bets": bets, "limits": {"ante": [5, 50]}}
    read = client.post("/api/games/3cp/reading", json={"edits": nested}).json()
    assert read["felt"]["changes"] == game.changes
    assert {"name": "ante", "figure": "5..50", "odds": "1 to 500"} in read["limits"]

    link = client.get("/open", params={"rules": json.dumps(game.changes)})
    assert link.status_code == 200
    file = client.post("/api/games/3cp/file", json={"rules": game.changes}).json()
    (tmp_path / file["name"]).write_text(file["text"], "utf-8")
    assert ThreeCardPoker.load(tmp_path / file["name"]) == game


def test_a_table_is_checked_from_the_common_tables_and_amounts_as_typed(client):
    common = client.get("/api/lab/3cp/common").json()
    usual = common["tables"]["pair_plus"][0]
    assert (common["game"], usual["odds"]["flush"]) == ("three-card", "3")
    assert "A-K-Q" in common["about"]["pair_plus"]
    asked = VISIT | {"rules": {"pair_plus": usual["value"]}}
    checked = ask(client, "check", **asked | {"bets": {"ante": "$10", "pair-plus": "5"}})
    assert checked["bets"] == {"ante": "10.00", "pair-plus": "5.00"}
    assert rows(checked)["5 on Pair Plus"] == ["7.28", "21.83", "Avoid"]
    for field, typed in [("hours", "all night"), ("bankroll", "-5"), ("pace", "0"), ("bets", {})]:
        assert ask(client, "check", **asked | {field: typed})["field"] == field
