"""The odds lab, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looking import DESKTOP, check_accessible
from tests.browser.sitting import press, whole_table

pytestmark = [pytest.mark.slow, pytest.mark.both_editions]


def try_the_martingale(page):
    page.get_by_label("System", exact=True).select_option("Martingale")
    expect(page.locator("#staking-words")).to_contain_text("Martingale", timeout=90_000)
    expect(page.locator("#staking-words")).to_contain_text(
        re.compile(r"[\d.]+ ± [\d.]+ chips. Flat bets end with [\d.]+")
    )
    page.get_by_text("The chart's figures").click()
    expect(page.locator("#fan details").first.locator("tbody th").last).to_have_text("120")
    expect(page.locator("#fan polyline")).to_have_count(4)
    expect(page).to_have_url(re.compile("system=martingale"))


def test_a_pay_table_is_checked_and_an_evening_planned_and_the_link_holds_it_all(visit, edition):
    page = visit("/lab/three-card")
    pays = whole_table(page.locator("#first"), "Pair Plus")
    pays.fill("40-30")
    expect(pays).to_have_attribute("aria-invalid", "true")
    expect(pays).to_have_accessible_description(re.compile("40-30.*figures"))
    pays.fill("40-30-6-3-1")
    expect(page.locator("#edges")).to_contain_text("7.28% house edge2.32% house edge")
    expect(page.locator("#verdict")).to_contain_text("4.96 chips worse than at the standard table")
    expect(page.get_by_role("row", name="Flush 1,096 4.95928% +3")).to_be_visible()
    check_accessible(page)
    page.get_by_text("Compare with another table").click()
    page.locator("#second").get_by_role("switch", name="Ante Bonus").uncheck()
    expect(page.locator("#edges")).to_contain_text("8.66%")

    page.get_by_role("link", name="An evening").click()
    expect(page.locator("#evening-words")).to_contain_text("47.7% chance of going broke")
    hours = page.get_by_label("Hours")
    hours.fill("all night")
    expect(hours).to_have_accessible_description(re.compile("not a number"))
    hours.fill("2")
    if edition == "served":
        try_the_martingale(page)
    else:
        expect(page.locator("#no-staking")).to_contain_text("installed")
        expect(page.get_by_label("System", exact=True)).to_be_hidden()
    expect(page.locator("#evening-words")).not_to_contain_text(re.compile("47.7%|Mend"))
    check_accessible(page)

    expect(page).to_have_url(re.compile("hours=2"))
    friend = visit(page.url, DESKTOP)
    for words in ["#evening-words"] + ["#staking-words .headline"] * (edition == "served"):
        expect(friend.locator(words)).to_have_text(page.locator(words).text_content())
    friend.get_by_role("link", name="Pay table").click()
    expect(friend.locator("#edges")).to_contain_text(re.compile("8.66%.*7.28%"))


def test_cards_are_picked_and_settled_and_the_rules_taken_away(visit):
    page = visit("/lab/3cp?qualifier=K#hand")
    answer = page.locator("#hand-answer")
    page.get_by_role("button", name="Your cards").click()
    check_accessible(page)
    for card in ("jack of spades", "six of hearts", "two of clubs"):
        page.get_by_role("button", name=card, exact=True).click()
    expect(answer).to_contain_text("Play with")
    dealer = page.get_by_role("textbox", name="Dealer", exact=True)
    dealer.fill("Js")
    expect(dealer).to_have_accessible_description(re.compile("jack of spades"))
    dealer.fill("Qd 9c 3h")
    expect(answer).to_contain_text(re.compile(r"Net \+10.*does not qualify"))
    check_accessible(page)

    page.get_by_role("link", name="Take away").click()
    expect(page.locator("#pocket")).to_contain_text("Dealer qualifies with king high")
    check_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "qualifier = K" in download.value.path().read_text("utf-8")
    page.emulate_media(media="print")
    assert page.locator("body").inner_text().strip() == page.locator("#pocket").inner_text().strip()
    page.emulate_media(media="screen")
    page.get_by_role("link", name="Open a table with these rules").click()
    expect(page.get_by_label("Dealer qualifies with")).to_have_value("K")


@pytest.mark.served_only
def test_a_new_question_drops_the_last_and_the_table_loads_none_of_the_lab(visit):
    loaded, held = [], []
    page = visit("/play/red-dog", prepare=lambda p: p.on("request", lambda r: loaded.append(r.url)))
    expect(page.get_by_role("button", name="Deal")).to_be_visible()
    assert not [url for url in loaded if re.search("lab|charts|drills|stats|learning", url)]

    page.goto("/lab/red-dog")
    expect(page.locator("#edges")).to_contain_text("2.75%")
    pays = whole_table(page.locator("#first"), "Spread pays")
    page.route("**/odds", lambda route: held.append(route) if not held else route.continue_())
    with page.expect_request("**/odds"):
        pays.fill("6-4-2-1")
    with page.expect_event("requestfailed") as dropped:
        pays.fill("13-4-2-1")
    assert "6-4-2-1" in dropped.value.post_data
    expect(page.locator("#edges")).to_contain_text("6.39% player's edge")
    expect(page.locator("#edges")).to_contain_text("also a spread of 1")


def test_the_picker_opens_on_the_present_cards_and_cards_seen_are_counted(visit):
    page = visit("/lab/three-card?hand=Qs+6h+4d#hand")
    expect(page.locator("#hand-answer")).to_contain_text("Play with")
    page.get_by_role("button", name="Your cards").click()
    expect(page.locator("#faces [aria-pressed=true]")).to_have_text(["Q", "6", "4"])
    press(page, "Done")
    typed = page.get_by_role("textbox", name="Your cards")
    expect(typed).to_have_value("Qs 6h 4d")
    page.get_by_role("button", name="Your cards").click()
    press(page, "Take back four of diamonds")
    press(page, "three of clubs")
    expect(typed).to_have_value("Qs 6h 3c")
    expect(page.locator("#hand-answer")).to_contain_text("Fold with")

    page.goto("/lab/red-dog?decks=1&hand=3+10&seen=four+kings#hand")
    expect(page.locator("#hand-answer")).to_contain_text("Raise with")
    expect(page.locator("#seen-read")).to_contain_text("4 kings")
    page.get_by_role("button", name="Your cards").click()
    expect(page.locator("#held button")).to_have_text(["3", "10"])


@pytest.mark.served_only
def test_with_the_server_stopped_no_old_figure_stays_and_they_return_with_it(visit, server):
    page = visit("/lab/three-card#card")
    expect(page.locator("#pocket")).to_contain_text("2.32%")
    page.get_by_role("link", name="An evening").click()
    expect(page.locator("#evening-words")).to_contain_text("47.7%")
    server.stop()
    try:
        page.get_by_label("Hours").fill("1")
        expect(page.locator("#evening-words")).to_contain_text("cannot be reached")
        assert "%" not in page.locator("main").inner_text()
        page.get_by_role("link", name="Pay table").click()
        whole_table(page.locator("#first"), "Pair Plus").fill("40-30-6-3-1")
        expect(page.locator("#verdict")).to_contain_text("cannot be reached")
        assert "%" not in page.locator("main").inner_text()
        page.get_by_role("link", name="Take away").click()
        expect(page.locator("#in-force")).to_contain_text("cannot be reached")
        expect(page.locator("#pocket")).to_be_hidden()
    finally:
        server.start()
    expect(page.locator("#pocket")).to_contain_text("7.28%")


def test_a_glimpse_is_priced_by_group_and_followed_in_a_hand_and_an_evening(visit):
    page = visit("/lab/three-card")
    page.get_by_text("If you glimpse a dealer's card").click()
    groups = page.get_by_label("Known only as")
    groups.fill("A/KA")
    expect(groups).to_have_accessible_description(re.compile("two groups"), timeout=60_000)
    groups.fill("A/JQK")
    expect(page.locator("#board")).to_contain_text(
        re.compile("J to K:? ?Play Q-J-5"), timeout=60_000
    )
    expect(page.locator("#edges")).to_contain_text("2.41%")
    expect(page.locator("#verdict")).to_contain_text("58.35% of rounds")
    check_accessible(page)

    page.get_by_role("link", name="An evening").click()
    expect(page.locator("#endings")).to_contain_text("14.4", timeout=60_000)  # won in an hour
    page.get_by_role("link", name="A hand").click()
    page.get_by_role("textbox", name="Your cards").fill("Q-J-4")
    page.get_by_label("A dealer's card is one of").fill("JQK")
    expect(page.locator("#hand-answer")).to_contain_text("Fold with", timeout=60_000)


def test_each_game_keeps_what_was_typed_for_it(visit):
    page = visit("/lab/three-card")
    whole_table(page.locator("#first"), "Pair Plus").fill("40-30-6-3-1")
    page.get_by_role("link", name="Red Dog").click()
    whole_table(page.locator("#first"), "Spread pays").fill("13-4-2-1")
    page.get_by_role("link", name="Three Card Poker").click()
    expect(page.locator("#edges")).to_contain_text("7.28%")
    page.get_by_role("link", name="Red Dog").click()
    expect(page.locator("#edges")).to_contain_text("6.39%")
    expect(page.locator("#unused")).to_be_empty()
