"""The rules form, on a phone: nothing that was set is dropped, and what was read is in view."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.looking import check_accessible
from tests.browser.sitting import press, status, wager, whole_table

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 720}
PAIR_PLUS = """Three Card Poker: Pair Plus Payouts
Hand\tPays
Straight Flush\t40 to 1
Three of a Kind\t30 to 1
Straight\t6 to 1
Flush\t3 to 1
Pair\t1 to 1
"""
SCHEDULES = """Hand\tTable A\tTable B
Straight flush\t40\t35
Trips\t30\t33
Straight\t6\t6
Flush\t3\t4
Pair\t1\t1
"""
RED_DOG = """Red Dog Pay Table
Spread\tPayout
1 card spread\t5:1
2 card spread\t4:1
3 card spread\t2:1
4-11 card spread\t1:1
Three of a kind\t12:1
"""


def paste(field, text):
    field.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    field.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+v")


def expect_rows(felt, *figures):
    rows = felt.locator(".rows input")
    expect(rows).to_have_count(len(figures))
    for row, figure in zip(rows.all(), figures, strict=True):
        expect(row).to_have_value(figure)


def test_a_casinos_table_is_pasted_priced_and_shown_by_row(visit):
    page = visit("/lab/three-card", PHONE)
    felt = wager(page.locator("#first"), "Pair Plus")
    expect(felt).to_contain_text("2.32% house edge")
    paste(felt.get_by_label("Whole pay table"), PAIR_PLUS)
    expect(felt.get_by_text("7.28%")).to_be_in_viewport(ratio=1)
    expect_rows(felt, "", "40", "30", "6", "3", "1")
    expect(felt.get_by_label("Pair", exact=True)).to_be_in_viewport(ratio=1)
    expect(page).to_have_url(re.compile(r"/lab/three-card\?pair_plus=40-30-6-3-1$"))

    felt.get_by_label("Flush", exact=True).fill("7")
    expect(felt.get_by_text("favours the player")).to_contain_text("flush pays 7 to 1")
    check_accessible(page)
    felt.get_by_label("Flush", exact=True).fill("4 for 1")
    expect(felt).to_contain_text("7.28%")
    felt.get_by_label("Flush", exact=True).fill("3")
    felt.get_by_label("Mini royal").fill("50")
    expect(page).to_have_url(re.compile("pair_plus=50-40-30-6-3-1$"))
    felt.get_by_label("Mini royal").fill("")
    expect(page).to_have_url(re.compile("pair_plus=40-30-6-3-1$"))
    whole_table(page.locator("#first"), "Pair Plus").fill("flush 2 to 1")
    expect(felt).to_contain_text("rows that were left out keep their odds")

    page.goto("/lab/red-dog?trips_pays=9")
    felt = wager(page.locator("#first"), "Spread pays")
    paste(felt.get_by_label("Spread 2"), RED_DOG)  # into a row, as a thumb might
    expect(felt.get_by_label("Three of a kind pays")).to_have_value("12")
    expect_rows(felt, "5", "4", "2", "1")
    felt.get_by_label("Spread 1").fill("6")
    expect(page).to_have_url(re.compile(r"trips_pays=12&spread_pays=6-4-2-1$"))


def test_several_schedules_are_compared_and_a_printed_edge_is_checked(visit):
    page = visit("/lab/three-card", PHONE)
    felt = wager(page.locator("#first"), "Pair Plus")
    paste(felt.get_by_label("Whole pay table"), SCHEDULES)
    offered = felt.get_by_role("list", name="Schedules")
    expect(offered).to_contain_text(re.compile(r"7\.28%.*2\.70%"))
    check_accessible(page)
    press(page, "Use Table B")
    expect_rows(felt, "", "35", "33", "6", "4", "1")
    expect(offered).to_have_count(0)
    paste(felt.get_by_label("Whole pay table"), f"{PAIR_PLUS}House edge: 2.32%")
    expect(felt.get_by_text("was pasted with")).to_contain_text("7.2760%")


def test_a_preset_adds_to_typed_rules_or_says_what_it_replaced(visit):
    page = visit("/lab/three-card", PHONE)
    form = page.locator("#first")
    whole_table(form, "Pair Plus").fill("40-30-5-4-1")
    form.get_by_label("Preset").select_option("six-card-bonus")
    expect(form).to_contain_text("Kept what you had set for Pair Plus.")
    expect(form.get_by_role("switch", name="6 Card Bonus")).to_be_checked()
    expect(page).to_have_url(re.compile("pair_plus=40-30-5-4-1&six_card_bonus=1000-"))
    expect(wager(form, "Pair Plus")).to_contain_text("5.57%")

    form.get_by_label("Preset").select_option("standard")
    expect(form).to_contain_text("Replaced what you had set for Pair Plus and 6 Card Bonus.")
    expect(wager(form, "Pair Plus")).to_contain_text("2.32%")
    press(page, "Undo")
    expect_rows(wager(form, "Pair Plus"), "", "40", "30", "5", "4", "1")

    bonus = wager(form, "6 Card Bonus")
    bonus.get_by_label("Full house").fill("20")
    bonus.get_by_role("switch").uncheck()
    expect(page).to_have_url(re.compile("pair_plus=40-30-5-4-1$"))
    bonus.get_by_role("switch").check()
    expect(page).to_have_url(re.compile("six_card_bonus=1000-200-50-20-20-10-5$"))


def test_an_address_is_read_as_the_server_reads_it_and_nothing_in_it_is_dropped(visit):
    page = visit("/lab/three-card?fold_forfeits_pair_plus=yes&ante_required=on&qualifier=k&tie=x")
    form = page.locator("#first")
    expect(form.get_by_label("Dealer qualifies with")).to_have_value("K")
    expect(form.get_by_role("switch", name="A fold forfeits")).to_be_checked()
    expect(form.get_by_role("switch", name="Ante required")).to_be_checked()
    expect(page.locator("#unused")).to_contain_text("no such rule: tie=x")

    page.goto("/lab/three-card?qualifier=z&pair_plus=40-30-6-3-1#card")
    expect(page.locator("#in-force")).to_contain_text("'z' is not a rank")
    expect(page.locator("#pocket")).to_be_hidden()
    page.get_by_role("link", name="Change the rules").click()
    form.get_by_label("Dealer qualifies with").select_option("Q")
    expect(wager(form, "Pair Plus")).to_contain_text("7.28%")
    expect_rows(wager(form, "Pair Plus"), "", "40", "30", "6", "3", "1")


def test_rules_saved_during_a_hand_are_there_when_the_form_is_reopened(visit):
    page = visit("/play/three-card", PHONE)
    press(page, "Deal")
    expect(page.get_by_role("button", name="Fold")).to_be_visible()

    def change_rules():
        press(page, "Menu")
        page.get_by_role("link", name="Change the house rules").click()

    change_rules()
    wager(page, "Pair Plus").get_by_label("Flush", exact=True).fill("5")
    expect(page.locator("#notes")).to_contain_text("flush pays 5 to 1 (usually 4 to 1)")
    check_accessible(page)
    press(page, "Change the house rules")
    change_rules()
    expect(page.get_by_text("They start with the next round")).to_be_visible()
    expect_rows(wager(page, "Pair Plus"), "", "40", "30", "6", "5", "1")
    page.get_by_role("switch", name="Prime").check()
    press(page, "Change the house rules")

    press(page, "Menu")
    expect(page.locator("#rules-in-force")).to_contain_text(re.compile("next round.*5 to 1.*Prime"))
    press(page, "Close")
    press(page, "Fold")
    expect(status(page)).to_contain_text("You lose 1.")
    press(page, "Rules")
    expect(page.locator("#how")).to_contain_text("Prime")
    expect(page.locator("#how")).to_contain_text("Pair Plus favours the player, by 2.64")


def test_the_news_of_a_cap_says_which_amounts_its_edges_are_for(visit):
    page = visit("/play/three-card", PHONE)
    press(page, "Menu")
    page.get_by_role("link", name="Change the house rules").click()
    page.get_by_text("Other house rules").click()
    page.get_by_role("switch", name="Most paid in a round").check()
    expect(wager(page, "Pair Plus")).to_contain_text("2.32% house edge for a bet of 1")
    press(page, "Change the house rules")
    press(page, "Menu")
    press(page, "What has happened")
    expect(page.locator("#event-list")).to_contain_text(
        re.compile(r"Pair Plus 2.32% for a bet of 1 and [\d.]+% for a bet of 500")
    )


def test_a_trainee_dealer_switches_on_a_side_bet(visit):
    page = visit("/drills?mode=dealing", PHONE)
    page.get_by_text("Change rules and side bets").click()
    page.get_by_role("switch", name="Prime").check()
    expect(wager(page, "Prime")).to_contain_text("3.62% house edge")
    check_accessible(page)
    with page.expect_response("**/question") as asked:
        press(page, "Drill these rules")
    assert (asked.value.json()["mode"], asked.value.json()["felt"]["changes"]) == (
        "dealing",
        {"prime": "4-3"},
    )
    expect(page.locator("#changes")).to_contain_text(re.compile("Prime: .* pays 4 to 1"))


def test_a_wrong_address_is_answered_in_words(visit):
    page = visit()
    for address, words in {
        "/replay/abc": "There is no such round.",
        "/drills?round=abc": "There is no such round.",
        "/drills?mode=juggling": "There is no such drill.",
        "/open?rules=[1": "The house rules in this link are damaged",
        "/table": "There is no such page",
    }.items():
        page.goto(address)
        expect(page.get_by_text(words)).to_be_visible()


@pytest.mark.parametrize(("screen", "answer"), [("lab", "#board"), ("check", "#answering")])
def test_a_pasted_house_edge_that_differs_opens_the_answer(visit, screen, answer):
    pasted = {"pair_plus": f"{PAIR_PLUS}House edge: 2.32%"}
    page = visit(f"/{screen}/three-card?{urlencode({'rules': json.dumps(pasted)})}")
    opening = page.locator(f"{answer} p").first
    expect(opening).to_contain_text(re.compile("2.32%.*7.2760%"), timeout=30_000)
    page.get_by_text("Other house rules", exact=True).first.click()
    with page.expect_response("**/printed-edges"):
        page.get_by_label("Maximum bet").first.fill("400")
    expect(opening).to_contain_text("2.32%")
    if screen == "check":
        page.get_by_role("link", name="Check this table").click()
    expect(opening).to_be_visible()
