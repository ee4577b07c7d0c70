"""On a phone, the table says why each bet was paid, and nothing of it is cut off."""

import pytest
from playwright.sync_api import expect

from cardpit import ThreeCardPoker
from tests.browser.looking import OFF_SCREEN, PHONE, SIDEWAYS, SMALL_TEXT, check_accessible
from tests.browser.sitting import expect_mode, expect_net, facts, open_table, press, status
from tests.table.playing import dealing

pytestmark = pytest.mark.slow

PROGRESSIVE, MILLION = (ThreeCardPoker.load(n).changes for n in ("progressive", "million-dollar"))
CUT_OFF = """() => [...document.querySelectorAll(".lines, .talk")]
  .some((box) => box.scrollHeight > box.clientHeight + 1)"""


def play(page, hand, dealer, company=False):
    """Bet on every spot, and play the hand."""
    for spot in page.locator("button.spot").all():
        spot.click()
    hands = ["2c 3d 6s", hand, "2d 3s 6c"] if company else [hand]
    with dealing(*hands, dealer):
        press(page, "Deal")
        expect_mode(page, "choosing")
    press(page, "Play")
    expect_mode(page, "result")


def counted(page):
    cards = page.locator(".card.counted")
    return sorted(cards.evaluate_all("cards => cards.map((card) => card.dataset.card)"))


def test_a_mini_royal_is_explained_at_the_table_and_in_its_replay(visit):
    page = visit("/")
    open_table(page, rules=PROGRESSIVE)
    expect(page.locator("#felt")).not_to_contain_text("Envy")
    expect(page.locator("#felt tr", has_text="in spades")).to_contain_text("1,000.00")
    play(page, "Ah Kh Qh", "Ks 9d 2c")
    expect(status(page)).to_contain_text(facts("+499", "A-K-Q of one suit", "500", "1", "+499"))
    assert not page.evaluate(CUT_OFF)
    press(page, "Pay tables")
    expect(page.locator(".all-tables tr", has_text="in spades")).to_contain_text("1,000.23")
    page.goto("/replay/1")
    expect(status(page)).to_contain_text(facts("+499", "A-K-Q of one suit"))
    assert not page.evaluate(CUT_OFF)


def test_the_five_cards_that_count_and_the_card_that_decides_are_shown(visit):
    page = visit("/")
    open_table(page, rules=MILLION)
    for note in ("best five", "9-10-J-Q-K-A"):
        expect(page.locator("#felt").get_by_text(note)).to_be_visible()
    play(page, "Kh 9h 4h", "Kd 7h 2h")
    assert counted(page) == ["2h", "4h", "7h", "9h", "Kh"]
    with dealing("Kh 9d 4c", "Ks 7d 5c"):
        press(page, "Deal")
        expect_mode(page, "choosing")
    assert counted(page) == []
    press(page, "Play")
    expect(status(page)).to_contain_text(facts("king high", "9", "7", "best five"))
    assert counted(page) == ["7d", "9d"]


def test_a_long_result_is_shortened_and_one_tap_shows_it_all(visit):
    page = visit("/")
    every = ThreeCardPoker.load("every-side-bet").changes | PROGRESSIVE
    open_table(page, computers=2, rules=every)
    play(page, "Ah Kh Qh", "Jh Th 9d", company=True)
    for size in (SIDEWAYS, PHONE):
        page.set_viewport_size(size)
        page.wait_for_function(f"!({CUT_OFF})()")
        assert page.evaluate(SMALL_TEXT) == []
    assert page.evaluate(OFF_SCREEN) == []
    check_accessible(page)
    press(page, "Why?")
    reasons = page.get_by_role("dialog", name="The whole result").get_by_role("listitem")
    expect(reasons).to_have_count(7)
    check_accessible(page)


def test_three_of_a_kind_is_captioned_as_one(visit, stack):
    stack("2c 2h 2d")
    page = visit("/play/red-dog")
    press(page, "Deal")
    expect_net(page, "+11")
    expect(page.locator(".dealer .words")).to_have_text("Three twos")


def test_half_and_max_keep_to_the_limits_and_leave_chips_for_play(visit):
    page = visit("/play/three-card")
    ante = page.locator(".yours .spot.main")
    page.locator(".yours .spot[data-wager=pair-plus]").click()
    ante.click()
    for button, stake in [("Max", "497.50"), ("Undo", "5"), ("Half", "2"), ("Half", "1")]:
        press(page, button)
        expect(ante).to_have_accessible_name(f"Ante: {stake}")
    press(page, "Half")
    expect(ante).to_have_accessible_name("Ante: 1")
    check_accessible(page)
    page.set_viewport_size(SIDEWAYS)
    assert page.evaluate(OFF_SCREEN) == []


def test_a_link_to_a_table_shows_its_bets_and_not_the_last_round(visit):
    page = visit("/play/three-card")
    press(page, "Deal")
    press(page, "Fold")
    expect_net(page, "-1")
    page.goto('/play/three-card?bets={"ante":"10"}')
    expect(page.locator("#amount")).to_be_visible()
    press(page, "Deal")
    press(page, "Fold")
    expect_net(page, "-10")


def test_going_back_to_a_hand_by_the_games_door_keeps_the_tables_rules(visit):
    page = visit("/")
    page.get_by_role("link", name="Progressive").click()
    press(page, "Deal")
    expect(page.get_by_role("button", name="Fold", exact=True)).to_be_visible()
    page.get_by_role("link", name="Cardpit home").click()
    page.get_by_role("link", name="Three Card Poker").first.click()
    press(page, "Fold")
    expect_net(page, "-1")
    expect(page.locator("#subtitle")).to_contain_text("Progressive")
    expect(page.locator("#deal")).to_be_visible()


def test_the_lobby_offers_three_more_tables_and_the_way_back(visit):
    page = visit("/")
    check_accessible(page)
    for title, spots in [("Progressive", 1), ("Face Up", 0), ("Million Dollar", 1)]:
        page.get_by_role("link", name=title).click()
        expect(page.locator("#subtitle")).to_contain_text(title)
        expect(page.locator("#deal")).to_be_visible()
        expect(page.locator("#latest")).to_be_hidden()
        expect(page.locator(".spot.side")).to_have_count(spots)
        page.reload()
        expect(page.locator("#subtitle")).to_contain_text(title)
        page.get_by_role("link", name="Cardpit home").click()
    page.get_by_role("link", name="Three Card Poker").click()
    expect(page.locator("#deal")).to_be_visible()
    expect(page.locator(".spot.side")).to_have_count(0)
