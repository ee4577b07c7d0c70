"""Side bets, their meters and their envy, in the commands and at `play`."""

import shlex

import pytest

from tests.table.playing import ROYAL, dealing

JACKPOT = ["three-card", "--rules", "progressive"]


HEARTS = [
    *("--set", "side_bets.hearts.title=[bold]Hearts[/x]"),
    *("--set", "side_bets.hearts.pays=flush in hearts=20, pair=3"),
]


def words(run):
    assert run.status == 0, run
    return " ".join(run.out.split())


def test_odds_gives_a_progressives_edge_break_even_long_run_and_envy(cardpit):
    said = words(cardpit("odds", *JACKPOT, "--players", "3", "--full"))
    for figure in ("3 players", "11,170", "23.0181%", "+0.015837", "-0.460181"):
        assert figure in said
    assert "{" not in said
    part = ["--set", "side_bets.progressive.pays.mini royal=10% of meter"]
    assert "at most" in words(cardpit("odds", *JACKPOT, *part))
    mean = ["--set", "side_bets.progressive.meter.share=1%"]
    assert "In the long run" in words(cardpit("rules", *JACKPOT, *mean))
    found = cardpit("odds", *JACKPOT, "--meter", "11,520", "--json").json
    assert found["wagers"]["progressive"]["house_edge"] == "0"


def test_settle_pays_from_the_meter_and_asks_for_suits_that_matter(cardpit):
    command = ["settle", *JACKPOT, "--bet", "pp=1", "--bet", "progressive", "--hand"]
    assert cardpit(*command, ROYAL, "--meter", "progressive=5k", "--json").json["net"] == "5039.00"
    assert "suits" in cardpit(*command, "A-K-Q suited").err


@pytest.mark.parametrize(
    ("arguments", "flag", "cause"),
    [
        ("odds red-dog --meter 5", "--meter", "no progressive"),
        ("rules 3cp --rules progressive --meter 5 --meter 6", "--meter", "once"),
        ("odds 3cp --rules progressive --meter lots", "--meter", "lots"),
        ("odds 3cp --players 8", "--players", "7"),
    ],
)
def test_a_bad_meter_or_count_of_players_is_refused_by_its_flag(cardpit, arguments, flag, cause):
    assert cause in cardpit(*arguments.split()).refusal.partition(f"{flag}: ")[2]


def test_the_setting_that_design_offers_gives_the_edge_that_it_found(cardpit):
    design = ["design", "three-card", *HEARTS, "--wager", "hearts", "--edge", "2..6"]
    setting = shlex.split(cardpit(*design).out.split("Try one with ")[1])
    priced = cardpit("odds", "three-card", *HEARTS, *setting, "--json").json["wagers"]["hearts"]
    assert priced["house_edge"] == cardpit(*design, "--json").json["tables"][0]["house_edge"]


def test_play_shows_the_meter_the_face_up_card_and_the_cap(cardpit):
    rules = [*JACKPOT, *HEARTS, "--set", "face_up=1", "--set", "max_payout=50"]
    with dealing("Ah Kh Qh", "Jd 8c 3d"):
        run = cardpit("play", *rules, typing="10 hearts=5 progressive\n?\np\nq\n")
    before, after = words(run).split("Dealer: ")
    assert "Progressive meter: 1,000" in before
    assert "jack of diamonds" in before
    assert "[bold]Hearts[/x] 5" in after
    assert "at most 50" in after
    assert "Progressive meter: 1,000.23" in after
    assert "{" not in before + words(cardpit("rules", *rules))


def test_a_bet_that_only_a_preset_offers_is_pointed_to_that_preset(cardpit):
    assert "preset" in cardpit("odds", "3cp", "--bet", "progressive=1").refusal
    assert "preset" not in cardpit("odds", "3cp", "--bet", "face-up=1").refusal
