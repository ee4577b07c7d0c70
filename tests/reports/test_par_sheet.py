import json
import re
from datetime import date
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from cardpit import CardpitError, RedDog, ThreeCardPoker, __version__, odds, report, risk, simulate
from cardpit.core.cards import DECK
from cardpit.reports.house import fingerprint
from tests.reports.sheets import rows_of, table_under, written

DEALERS_PAIR = {"d": {"cards": "dealer", "fold": "loses", "pays": {"pair or better": 2.75}}}


def test_a_confidence_band():
    low, high = odds(ThreeCardPoker()).first.band(10_000, 0.95)
    assert (low, high) == pytest.approx((0.03373 - 0.03213, 0.03373 + 0.03213), abs=1e-5)


def test_the_page_is_whole_in_one_file_and_users_text_stays_text():
    page = written(ThreeCardPoker(), "html", title="<script>alert(1)</script>").decode()
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="([^"]*)', page))
    drawings = [*map(ElementTree.fromstring, re.findall("<svg.*?</svg>", page))]
    assert len(drawings) == 4
    bars = [path for path in drawings[2].iter("path") if path.get("stroke-width")]
    heights = [float(re.search(r",(.*)V", bar.get("d"))[1]) for bar in bars]
    assert len(heights) == 6  # Pair Plus: a loss is likeliest, and +40 rarest
    assert heights == sorted(heights)
    for words in ("Q-6-4", "686689/20358520", "407,170,400", "23,500", "Method"):
        assert words in page


def test_csv_has_numbers_as_numbers_and_keeps_ratios_from_becoming_dates():
    rows = rows_of(odds(ThreeCardPoker()))
    flush = ["Flush", "1096", repr(1096 / 22100), "4", repr(4 * 1096 / 22100), repr(22100 / 1096)]
    assert flush in rows
    assert ["Pair Plus", "'128/5525", "'128/5525"] in rows
    assert ["Ante Bonus", "ante_bonus", "'5-4-1"] in rows


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-cmd|x", "'-cmd|x"),
        ("Pit;=SUM(A1)", "Pit;'=SUM(A1)"),
        ("March 1", "'March 1"),
        ("3:2", "'3:2"),
        ("1e5", "'1e5"),
        ("Decks, 6 and 8", "Decks, 6 and 8"),
        ("a\n=b", "a\\n=b"),
    ],
)
def test_users_text_in_csv_stays_text(title, kept):
    assert rows_of(RedDog(), title=title)[0] == [kept]


@pytest.mark.parametrize("name", ["par.HTML", "par.xlsx", "par.csv"])
def test_the_command_writes_the_third_games_sheet(cardpit, tmp_path, name):
    run = cardpit("report", "top-card", "--bet", 2, "--bet", "tie=1", "--output", tmp_path / name)
    assert (run.status, run.err) == (0, "")
    assert (tmp_path / name).stat().st_size > 2000


@pytest.mark.parametrize(
    ("name", "words"), [("par.pdf", ".html, .xlsx or .csv"), ("no/par.csv", "Cannot write")]
)
def test_a_file_that_cannot_be_written(cardpit, tmp_path, name, words):
    assert words in cardpit("report", "red-dog", "--output", tmp_path / name).refusal
    assert not (tmp_path / name).exists()


def test_the_sheet_speaks_to_the_house_and_says_what_it_is_of(tmp_path):
    game = RedDog(decks=2)
    report(odds(game, strategy=8, sees=1, how_often="50%"), tmp_path / "par.csv")
    text = (tmp_path / "par.csv").read_text("utf-8")
    assert re.findall(r"(?i)\byour?\b.*", text.partition("How the game is played")[0]) == []
    assert f"{date.today()} by Cardpit {__version__}" in text
    assert fingerprint(game) in text
    assert len({fingerprint(each) for each in (game, RedDog(), RedDog(decks="2"))}) == 2


def test_return_to_player_is_of_all_that_is_staked():
    rows = rows_of(odds(ThreeCardPoker()))
    back = {
        row[0]: float(row[-1]) for row in rows if len(row) == 6 and row[0] in ("Ante", "Pair Plus")
    }
    assert back == pytest.approx({"Ante": 0.979853, "Pair Plus": 1 - 128 / 5525}, abs=1e-6)


def test_the_sheet_leads_with_all_the_bets_and_warns_of_any_past_the_limits(cardpit, tmp_path):
    sheet = ("report", "red-dog", "--output", tmp_path / "par.csv")
    said = " ".join(cardpit(*sheet, "--bet", 1000, "--set", "max_bet=100").out.split())
    for fact in ("wins 1,650.54", "above the maximum", "1,100"):  # an hour, and the exposure
        assert fact in said
    assert "above the maximum" in (tmp_path / "par.csv").read_text("utf-8")
    rows = rows_of(odds(ThreeCardPoker(pair_plus="40-30-6-5-1"), {"ante": 1, "pair-plus": 10}))
    assert re.search("Ante.*Pair Plus.*house loses", rows[1][0])


def test_the_sheet_follows_the_meter_the_seats_and_the_glimpse(monkeypatch):
    # Counting pairs of seats takes seconds, and no edge depends on it.
    monkeypatch.setattr("cardpit.analysis.seats._mean_product", lambda odds: None)
    game = ThreeCardPoker.load("progressive").at_meter(8000)
    summary = table_under("Summary", rows_of(odds(game, players=5, sees=1, tells="A/JQK")))
    assert float(summary["Progressive"]["House edge"]) == pytest.approx(0.1276, abs=5e-5)
    assert float(summary["Ante"]["House edge"]) == pytest.approx(-0.0241, abs=5e-5)


def test_an_edge_that_needs_its_own_play_is_shown_beside_it():
    text = written(ThreeCardPoker(side_bets=DEALERS_PAIR), "csv").decode()
    assert re.search(r"(?i)3\.9[56].*always play.*7\.6[45].*35\.1[56]", text)


def test_seats_that_the_cards_left_cannot_serve_are_refused():
    with pytest.raises(CardpitError, match="needs 9"):
        written(odds(ThreeCardPoker(), seen=DECK[:45], players=2), "csv")


def test_a_simulated_check_gives_its_seed(cardpit, tmp_path):
    sheet = ("report", "red-dog", "--output", tmp_path / "par.csv")
    assert cardpit(*sheet, "--simulate", "10k", "--seed", 7).status == 0
    text = (tmp_path / "par.csv").read_text("utf-8")
    assert re.search("10,000 rounds.*seed 7", text)
    assert repr(simulate(RedDog(), 10_000, seed=7).wagers["bet"].house_edge.value) in text
    assert "--seed" in cardpit(*sheet, "--seed", 7).refusal
    assert "--simulate" in cardpit(*sheet, "--simulate", 9, "--seen", "5").refusal
    assert "--pace" in cardpit(*sheet, "--pace", 0).refusal


def test_the_check_deals_every_wager_as_the_sheet_plays_it():
    rows = rows_of(ThreeCardPoker(side_bets=DEALERS_PAIR), simulate="200k", seed=1)
    check, summary = table_under("Simulated check", rows), table_under("Summary", rows)
    assert list(check) == list(summary) == ["Ante", "Pair Plus", "D"]
    for title, row in check.items():
        assert row["Exact edge"] == summary[title]["House edge"]
        assert float(row["Measured"]) == pytest.approx(float(row["Exact edge"]), abs=0.02)


def test_json_gives_the_sheets_figures(cardpit, tmp_path):
    file = tmp_path / "par.html"
    asked = ("red-dog", "--bet", 10, "--players", 5, "--json")
    found = json.loads(cardpit("report", *asked, "--output", file).out)
    assert found.items() >= json.loads(cardpit("odds", *asked).out).items()
    assert (found["game"], found["output"], found["format"]) == ("red-dog", str(file), "html")
    edge = odds(RedDog()).house_edge
    assert Fraction(found["house_win"]["mean"]) == 5 * 10 * edge
    assert (found["exposure"]["all_seats"], found["notes"]) == ("27500.00", [])
    tables = {table["title"]: table["rows"] for table in found["tables"]}
    assert tables["Summary"][0][:2] == ["Bet", float(edge)]
    assert tables["Return table: Bet"][-1][4] == float(-edge)


@pytest.mark.parametrize("wrong", ["Risk", "RedDog", "str", "NoneType"])
def test_only_a_game_or_its_odds_has_a_report(wrong, tmp_path):
    subjects = {"Risk": risk(RedDog(), bankroll=5, rounds=2), "RedDog": RedDog, "str": "red-dog"}
    with pytest.raises(CardpitError, match=f"odds.*{wrong}"):
        report(subjects.get(wrong), tmp_path / "par.html")
    assert not [*tmp_path.iterdir()]


def test_a_sheet_for_one_wager():
    found = odds(ThreeCardPoker(), {"ante": 10, "pair-plus": 5})
    rows = rows_of(found, wager="Pair Plus")
    assert list(table_under("Summary", rows)) == ["Pair Plus"]
    assert ["One round", str(500 * 40)] in rows
    win = table_under("The house's win from 1 seat", rows)["One round"]["Expected win"]
    assert float(win) == pytest.approx(5 * 128 / 5525)
    with pytest.raises(CardpitError, match="pair-plus"):
        rows_of(found, wager="pair-plush")
