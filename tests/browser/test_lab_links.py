"""A link to the lab: every part of it is used or spoken of, and each tab says what it assumes."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from cardpit import ThreeCardPoker
from tests.browser.looking import check_accessible

pytestmark = [pytest.mark.slow, pytest.mark.both_editions]

GLIMPSE = "/lab/three-card?sees=1&tells=A/JQK"
COUNTING_MS = 90_000


def test_an_evening_and_the_card_are_for_the_same_bets_and_glimpse(visit):
    page = visit(f"{GLIMPSE}&ante=10&pair-plus=20&bankroll=1000#evening")
    endings = page.locator("#endings")
    expect(endings).to_contain_text("13.36", timeout=COUNTING_MS)
    expect(endings).to_contain_text("You glimpse 1 card")
    assert "break even if" not in page.locator("main").inner_text()
    page.locator("#evening-form").get_by_label("Pair Plus").fill("")
    page.get_by_role("link", name="Take away").click()
    expect(page.locator("#pocket")).to_contain_text(
        re.compile("10 on Ante, [^.]* 58.35%"), timeout=COUNTING_MS
    )


def test_a_hand_says_whether_its_advice_has_the_glimpse(visit):
    page = visit(f"{GLIMPSE}&hand=Q-7-2#hand")
    answer, verdict = page.locator("#hand-answer"), page.locator("#hand-answer .headline").last
    expect(verdict).to_contain_text("Play", timeout=COUNTING_MS)
    expect(answer).to_contain_text(re.compile("for no glimpse.*A dealer's card is one of"))
    assert "You glimpse" not in page.locator("main").inner_text()
    check_accessible(page)
    among = page.get_by_label("A dealer's card is one of")
    among.fill("JQK")
    expect(verdict).to_contain_text(re.compile("Fold.*J to K"))
    expect(answer).not_to_contain_text("no glimpse")
    among.fill("")
    dealer = page.get_by_role("textbox", name="Dealer", exact=True)
    dealer.fill("As")
    expect(verdict).to_contain_text("against A♠")
    dealer.fill("As 9c 3h")
    expect(answer).to_contain_text(re.compile("Before the cards were outPlay.*for no glimpse"))


def test_the_drill_keeps_the_glimpse_or_the_page_says_that_it_cannot(visit):
    page = visit(f"{GLIMPSE}#card")
    drill = page.get_by_role("link", name="Drill these rules")
    expect(drill).to_be_visible(timeout=COUNTING_MS)
    expect(page.locator("#undrilled")).to_be_hidden()
    drill.click()
    expect(page.get_by_label("Know the card only as")).to_have_value("A/JQK", timeout=COUNTING_MS)
    expect(page.locator("#modes [aria-current]")).to_have_text("With a glimpse")

    page.goto(f"{GLIMPSE}&face_up=1#card")
    expect(page.locator("#undrilled")).to_be_visible(timeout=COUNTING_MS)
    assert "glimpse" not in drill.get_attribute("href")


@pytest.mark.served_only
def test_an_evening_takes_a_progression_and_refuses_what_is_no_system(visit):
    page = visit("/lab/three-card?hours=1&system=1-3-2-6#evening")
    words, steps = page.locator("#staking-words"), page.get_by_label("Progression", exact=True)
    expect(words).to_contain_text(re.compile("1-3-2-6.*after a win"), timeout=COUNTING_MS)
    expect(steps).to_have_value("1-3-2-6")
    check_accessible(page)
    steps.fill("1-2-4 on losses")
    expect(words).to_contain_text("one step on after a loss")
    expect(page).to_have_url(re.compile(r"system=1-2-4\+on\+losses"))
    steps.fill("")
    expect(words).to_have_text("Type a progression to try it.")

    page.goto("/lab/three-card?hours=1&system=martingal#evening")
    expect(steps).to_have_accessible_description(re.compile("no staking system 'martingal'"))
    expect(page.locator("#fan")).to_be_empty()
    menu = page.get_by_label("System", exact=True)
    menu.select_option("Paroli")
    expect(words).to_contain_text("Paroli")
    expect(steps).to_be_hidden()
    menu.select_option("Your own progression")
    expect(words).to_contain_text("The progression 1-3-2-6")


def test_what_no_field_takes_is_listed(visit):
    spare = "sees=1&among=JQK&players=3&meter.x=5&priced.bet=2&bet.x=1&designing=x"
    page = visit(f"/lab/red-dog?bet=5&hours=1&hours=2&{spare}#evenin")
    expect(page.locator("#unused p")).to_have_text(
        [
            re.compile(f"no use.*{re.escape(spare.replace('&', ', '))}"),
            re.compile("another value: hours=2"),
            re.compile("no such tab: #evenin"),
        ]
    )
    page.goto("/lab/three-card?six-card-bonus=5&pair-plus=5&hand=Q-7-2&extra=4#hand")
    expect(page.locator("#hand-answer")).to_contain_text("The amount raised is left out")
    expect(page.locator("#unused")).to_have_text(re.compile("for it: six-card-bonus=5.$"))

    page.goto("/open?game=baccarat")
    expect(page.locator("main")).to_contain_text("“baccarat”, is not in this list")


def test_a_bet_is_never_another_amount_than_the_link_says(visit):
    own = {"side_bets": json.dumps({"mine": {"stake": 1, "pays": {"pair": 4}}})}
    page = visit(f"/lab/three-card?prime=4-3&hours=1&bet.mine=7&{urlencode(own)}#evening")
    form = page.locator("#evening-form")
    switch = form.get_by_role("switch")
    expect(switch).to_have_accessible_description(
        re.compile("takes exactly 1, not 7"), timeout=COUNTING_MS
    )
    switch.uncheck()
    expect(form.get_by_label("Prime")).to_have_value("")
    form.get_by_label("Prime").fill("5")
    expect(page.locator("#endings")).to_contain_text("below 25")
    expect(page).to_have_url(re.compile(r"[?&]prime=4-3&.*bet\.prime=5"))
    expect(page.locator("#unused")).to_be_empty()


@pytest.mark.served_only
def test_a_copied_link_outlasts_late_figures_but_not_a_change(visit):
    held = []
    page = visit(
        "/lab/red-dog#card", prepare=lambda p: p.route("**/card", lambda r: held.append(r))
    )
    for _ in range(200):
        if not held:
            page.wait_for_timeout(100)
    page.get_by_role("button", name="Copy a link").click()
    held[-1].continue_()
    expect(page.locator("#pocket")).to_contain_text("2.75%", timeout=COUNTING_MS)
    expect(page.get_by_label("Link")).to_be_visible()
    page.get_by_role("link", name="A hand").click()
    expect(page.get_by_label("Link")).to_have_count(0)


def test_amounts_priced_under_a_cap_are_the_bets(visit):
    page = visit("/lab/three-card?max_payout=100&priced.pair-plus=25&pair-plus=5")
    edges = page.locator("#edges")
    expect(edges).to_contain_text(re.compile(r"22\.\d\d% house edge for a bet of 25"))
    expect(page.locator("#unused")).to_have_text(re.compile("another value: pair-plus=5.$"))
    expect(page).to_have_url(re.compile(r"[?&]max_payout=100&pair-plus=25$"))


def test_the_par_sheet_the_card_and_the_drill_take_the_whole_question(visit):
    lucky = {"cards": "dealer", "fold": "loses", "pays": {"pair or better": 2.75}}
    page = visit(f"/lab/three-card?{urlencode({'side_bets': json.dumps({'lucky': lucky})})}")
    expect(page.locator("#edges")).to_contain_text(re.compile("3.96%.*Always play.*35.16%"))
    page.get_by_role("link", name="Take away").click()
    expect(page.locator("#pocket .headline")).to_contain_text("Q-6-4")
    page.get_by_text("Your bets, strategy and cards seen").click()
    page.get_by_label("Bet on Lucky").fill("10")
    expect(page.locator("#pocket .headline")).to_contain_text("Always play")
    page.get_by_role("link", name="Drill these rules").click()
    expect(page.locator("#rule")).to_contain_text("Always play")
    page.locator("#bets").get_by_label("Lucky").fill("")
    page.get_by_role("button", name="Drill with these").click()
    expect(page.locator("#rule")).to_contain_text("Q-6-4")

    rules = json.dumps(ThreeCardPoker.load("progressive").changes)
    page.goto(f"/lab/3cp?{urlencode({'rules': rules})}&meter.progressive=8000&players=5#card")
    expect(page.locator("#pocket")).to_contain_text("12.76%")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "12.76" in download.value.path().read_text("utf-8")
