"""Check a table, on a phone."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.looking import DESKTOP, SMALL_TEXT, check_accessible
from tests.browser.sitting import facts, press, wager, whole_table

pytestmark = pytest.mark.slow


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def field(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def expect_costs(page, *figures):
    expect(page.locator("#findings table").last).to_contain_text(re.compile(".*".join(figures)))


def test_a_newcomer_goes_from_the_lobby_to_the_answer_and_on_to_a_card_a_drill_and_a_table(visit):
    page = visit("/")
    follow(page, "Check a table")
    expect(page.get_by_role("radio", name="40-30-6-3-1", exact=True)).to_be_checked()
    page.get_by_role("radio", name="40-30-5-4-1").check()
    page.get_by_role("checkbox", name="Prime").check()
    field(page, "Pair Plus").fill("5")
    expect(field(page, "Prime")).to_be_visible()
    check_accessible(page)
    assert page.evaluate(SMALL_TEXT) == []

    follow(page, "Check this table")
    expect(page.get_by_role("status")).to_contain_text(facts("36.96", "Avoid Pair Plus", "20.24"))
    expect(page.get_by_text("Play Q-6-4 or better.")).to_be_in_viewport()
    expect_costs(page, "Ante3.37", "Prime.*3.62", "Pair Plus5.57")
    check_accessible(page)
    answer = page.locator("#findings").text_content()
    friend = visit(page.url)
    expect(friend.get_by_role("status")).to_contain_text("36.96")
    expect(friend.locator("#findings")).to_have_text(answer)

    follow(page, "Pocket card")
    expect(page.locator("#pocket")).to_contain_text(facts("5.57%", "5 on Pair Plus"))
    page.go_back()
    follow(page, "Drill")
    expect(page.get_by_role("button", name="Fold")).to_be_visible()
    expect(page).to_have_url(re.compile("40-30-5-4-1"))
    page.go_back()
    follow(page, "Practice table")
    expect(page.get_by_role("button", name="Deal", exact=True)).to_be_visible()
    expect(page).to_have_url(re.compile("/play/three-card$"))
    with page.expect_response("**/moves") as dealt:
        press(page, "Deal")
    table = dealt.value.json()["table"]
    assert table["felt"]["changes"] == {"pair_plus": "40-30-5-4-1", "prime": "4-3"}
    assert table["you"]["last_bets"] == {"ante": "10.00", "pair-plus": "5.00"}


def test_a_row_is_changed_a_table_pasted_and_a_mistake_mended_where_it_was_made(visit):
    page = visit("/check/3cp", DESKTOP)
    pair_plus = wager(page, "Pair Plus")
    pair_plus.get_by_text("Change a row").click()
    pair_plus.get_by_label("Flush", exact=True).fill("4")
    expect(page.get_by_role("radio", name="40-30-6-4-1")).to_be_checked()
    expect_costs(page, "Pair Plus.*2.32", "Ante3.37")
    whole_table(page, "Pair Plus").fill("40-30")
    expect(page.locator("#findings")).to_be_empty()
    expect(page.get_by_role("link", name="Practice table")).to_be_hidden()
    whole_table(page, "Pair Plus").fill("35/25/6/4/1")
    expect_costs(page, "Ante3.37", "Pair Plus.*4.58")
    expect(pair_plus.get_by_role("radio", checked=True)).to_have_count(0)

    page.get_by_role("checkbox", name="Progressive").check()
    field(page, "Progressive meter").fill("9,310")
    expect_costs(page, "Progressive.*10.00.*Avoid")
    wager(page, "Progressive").get_by_text("Change a row").click()
    wager(page, "Progressive").get_by_label("Mini royal", exact=True).fill("1,200 chips")
    expect_costs(page, "Progressive.*0.50.*Best")
    check_accessible(page)
    page.reload()
    expect_costs(page, "Progressive.*0.50", "Ante3.37", "Pair Plus.*4.58")

    page.set_viewport_size({"width": 360, "height": 640})
    hours = field(page, "Hours you play")
    hours.fill("all night")
    expect(hours).to_have_accessible_description(re.compile("not a number"))
    follow(page, "Check this table")
    expect(hours).to_be_focused()


def test_a_progressives_sign_is_pasted_and_then_changed_by_the_row(visit):
    page = visit("/check/three-card")
    page.get_by_role("checkbox", name="Progressive").check()
    bet, whole = wager(page, "Progressive"), whole_table(page, "Progressive")
    expect(bet).to_contain_text(facts("A-K-Q of one suit", "include the stake", "another player"))
    bet.get_by_text("Change a row").click()
    whole.fill("Straight flush 81 for 1")
    expect(bet.locator("dl")).to_contain_text(re.compile("81 for 1.*90 for 1"))
    whole.fill("AKQ Spades\tJackpot\nFull boat\t400 for 1")
    expect(bet.get_by_role("alert")).to_contain_text("boat")
    follow(page, "Check this table")
    expect(whole).to_be_focused()

    # Of 22,100 hands, 1 wins the meter of 1,000, 47 win 80 and 52 win 70: 8,400 in all.
    whole.fill("AKQ Spades\tJackpot\nStraight Flush\t80 for 1\nThree of a Kind\t70 for 1")
    expect_costs(page, "Progressive.*61.99")
    expect(bet.get_by_label("Mini royal", exact=True)).to_have_count(0)
    bet.get_by_label("Three of a kind", exact=True).fill("90 for 1")
    expect_costs(page, "Progressive.*57.29")
    expect(whole).to_be_empty()


def test_a_menu_of_house_rules_is_in_words(visit):
    page = visit("/check/three-card")
    page.get_by_text("Other house rules").click()
    expect(page.locator("#on-the-table")).not_to_contain_text(re.compile("ante-wins|must-beat"))
    menu = page.get_by_label("If the dealer does not qualify")
    menu.select_option(label="The Ante wins only with the better hand")
    expect(page).to_have_url(re.compile("must-beat"))


def test_the_lab_opens_here_and_its_links_open_what_they_did(visit):
    page = visit("/lab")
    follow(page, "Red Dog")
    expect(page.get_by_role("radio", name="5-4-2-1")).to_be_checked()
    follow(page, "Check this table")
    expect(page.get_by_text("Raise on a spread of 7 or more.")).to_be_visible()
    follow(page, "Every figure, in the lab")
    expect(page.locator("#edges")).to_contain_text("2.75%")

    page.goto("/lab?pair_plus=40-30-6-3-1")
    expect(page.locator("#edges")).to_contain_text("7.28%")
    page.goto(f"/check/red-dog?{urlencode({'rules': json.dumps({'decks': 1})[:-1]})}")
    expect(page.locator("#problem")).to_contain_text("damaged")
