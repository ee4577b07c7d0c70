from cardpit import RedDog, ThreeCardPoker, odds
from cardpit.answers.figures import FigureTable
from cardpit.wording import pocket_card
from tests.reports.test_par_sheet import DEALERS_PAIR


def card_of(*asked, **assumptions):
    """The card, and the entry beside each label of its tables."""
    card = pocket_card.answer(odds(*asked, **assumptions))
    tables = [block for block in card.blocks if isinstance(block, FigureTable)]
    return card, {label: str(entry) for table in tables for label, entry in table.rows}


def test_the_card_follows_the_bets_chosen():
    game = ThreeCardPoker(side_bets=DEALERS_PAIR)
    card, beside = card_of(game)
    assert "Q-6-4" in card.headline
    assert (beside["D, by this card"], beside["D, by its own play"]) == ("35.16%", "3.96%")
    card, beside = card_of(game, {"ante": 1, "d": 1})
    assert "Always play" in card.headline
    assert (beside["Ante"], beside["D"]) == ("7.65%", "3.96%")


def test_the_card_follows_the_glimpse_the_meter_and_the_seats():
    game = ThreeCardPoker.load("progressive").at_meter(8000)
    card, beside = card_of(game, sees=1, players=5)
    assert "K-9-2" in beside["K"]
    assert (beside["Ante"], beside["Progressive"]) == ("-3.48%", "12.76%")
    assert any("8,000" in line for line in card.said("assumption"))


def test_the_card_and_the_sheet_explain_the_rows_that_they_print(cardpit, tmp_path):
    terms = ("A-K-Q of one suit", "9-10-J-Q-K-A", "include the stake", "another player who")
    command = ("report", "3cp", "--rules", "progressive", "--rules", "million-dollar")
    file = tmp_path / "out.html"
    assert cardpit(*command, "--pocket", "--output", file).status == 0
    assert all(file.read_text("utf-8").count(term) == 1 for term in terms)
    file = tmp_path / "sheet.html"
    assert cardpit(*command, "--wager", "progressive", "--output", file).status == 0
    assert [term in file.read_text("utf-8") for term in terms] == [True, False, True, True]
    assert "royal" not in " ".join(card_of(ThreeCardPoker())[0].said("assumption"))


def test_hands_are_ranked_only_where_they_meet_the_dealers():
    assert "straight, flush" in " ".join(card_of(ThreeCardPoker())[0].said("finding"))
    assert "Best first" not in " ".join(card_of(RedDog())[0].said("finding"))


def test_the_command_writes_the_card_as_a_page_and_takes_no_option_of_the_sheet(cardpit, tmp_path):
    command, file = ("report", "red-dog", "--pocket", "--output"), tmp_path / "card.html"
    assert cardpit(*command, file, "--strategy", 9).status == 0
    assert "spread of 9" in file.read_text("utf-8")
    assert ".html" in cardpit(*command, tmp_path / "card.csv").refusal
    assert "--simulate" in cardpit(*command, file, "--simulate", 9).refusal
