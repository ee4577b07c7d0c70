"""One person, from the first page to their history."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardpit import RedDog
from cardpit.table.felt import felt
from cardpit.table.verify import verify_file
from tests.browser.looking import DESKTOP, check_accessible
from tests.browser.sitting import (
    expect_mode,
    expect_net,
    facts,
    press,
    slow_motion,
    status,
    whole_table,
)

pytestmark = pytest.mark.both_editions

RESULT = re.compile("You (win|lose|break even)")


def spot(page, title):
    return page.locator(".seat.yours").get_by_role("button", name=title)


@pytest.mark.both_editions(quick=True)
def test_red_dog_is_two_clicks_away_and_plays_through(visit, stack):
    page = visit("/")
    stack("Td 5h 7c")
    page.get_by_role("link", name="Red Dog").click()
    press(page, "Deal")
    expect(status(page)).to_contain_text(facts("spread 4", "1 to 1"))
    expect(page.locator(".track [aria-current=true]")).to_have_accessible_name(
        facts("spread 4", "1 to 1")
    )
    check_accessible(page)
    press(page, "Raise")
    expect_net(page, "+2")
    for cards, said in [("9c 9d 9h", ["win", 11]), ("7c 8d 2c", ["consecutive", "push"])]:
        stack(cards)
        press(page, "Deal")
        expect(status(page)).to_contain_text(facts(*said))
    expect(page.locator("#purse")).to_have_text("1,013 chips")


@pytest.mark.both_editions(quick=True)
def test_three_card_poker_itemises_and_never_celebrates_a_net_loss(visit, stack):
    page = visit("/")
    stack("8h As 8d Ac Kc 2d")
    page.get_by_role("link", name="Three Card Poker").click()
    page.get_by_label("Ante amount").fill("10")
    spot(page, "Pair Plus").click()
    press(page, "Deal")
    expect(status(page)).to_contain_text(
        facts("eight of hearts", "eight of diamonds", "king of clubs")
    )
    expect(page.get_by_role("img", name="face down")).to_have_count(3)
    press(page, "Play")
    expect_net(page, "-15")
    paid = status(page).get_by_role("listitem").filter(has_text="Pair Plus")
    expect(paid).to_contain_text(facts("Pair Plus", "+5", "Pair", "1 to 1"))
    expect(spot(page, "Ante")).to_have_accessible_name(facts("Ante", 10, "−10"))
    expect(page.locator(".seat.yours")).to_have_attribute("data-result", "lost")
    check_accessible(page)


@pytest.mark.slow
def test_chips_go_down_by_tap_or_typed_amount(visit):
    page = visit("/play/three-card", DESKTOP)
    ante, amount = spot(page, "Ante"), page.get_by_label("Ante amount")
    page.get_by_role("radio", name="Chip of 25").check()
    for act, stake in [
        (ante.click, "25"),  # in place of the 1 that was waiting
        (ante.click, "50"),
        (lambda: press(page, "Double"), "100"),
        (lambda: press(page, "Clear"), "nothing"),
        (lambda: press(page, "Undo"), "100"),
        (lambda: (amount.fill("2,50"), amount.blur()), "2.50"),
    ]:
        act()
        expect(ante).to_have_accessible_name(f"Ante: {stake}")
    for typed, cause in [("lots", "not a number"), ("1k", "1 to 500")]:
        amount.fill(typed)
        press(page, "Deal")
        expect(page.get_by_role("alert")).to_contain_text(cause)
    amount.fill("$7")
    amount.press("Enter")
    press(page, "Fold")
    expect_net(page, "-7")
    press(page, "Clear")
    press(page, "Repeat")
    expect(ante).to_have_accessible_name("Ante: 7")


def test_a_whole_round_by_keyboard_with_the_animation_on(visit):
    page = visit("/play/three-card", reduced_motion="no-preference")
    expect(page.get_by_role("button", name="Deal")).to_be_focused()
    slow_motion(page, 0.001)
    page.keyboard.press("Enter")
    page.wait_for_selector("body[data-mode=dealing] .card", state="attached")
    page.keyboard.press("Shift")  # skips what would take minutes
    expect(page.get_by_role("group", name="Your choice")).to_be_focused()
    page.keyboard.press("Enter")  # a second Enter must not choose
    slow_motion(page, 1)
    page.keyboard.press("f")
    expect_net(page, "-1")
    expect(page.get_by_role("button", name="Deal")).to_be_focused()


@pytest.mark.slow
def test_house_rules_are_priced_printed_and_played(visit, stack, edition):
    page = visit("/open?game=red-dog")
    if edition == "served":
        page.get_by_role("radio", name="Alone").check()
    expect(page.locator("#edges")).to_contain_text("2.75%")
    page.get_by_text("Pay tables, side bets and other rules").click()
    whole_table(page, "Spread pays").fill("6-4-two")
    expect(whole_table(page, "Spread pays")).to_have_accessible_description(
        re.compile("because of.*'two'")
    )
    check_accessible(page)
    whole_table(page, "Spread pays").fill("13-4-2-1")
    page.get_by_text("Other house rules").click()
    page.get_by_label("Raise", exact=True).select_option("up-to-bet")
    expect(page.locator("#edges")).to_contain_text("player's edge")
    stack("5h 7d 6c")
    press(page, "Open the table")
    expect(page.get_by_role("listitem", name="spread 1 pays 13 to 1")).to_be_visible()
    press(page, "Deal")
    page.get_by_label("By", exact=True).fill("0,50")
    page.get_by_label("By", exact=True).press("Enter")
    expect_net(page, "+19.50")
    stack("5h 7d 6c")
    press(page, "Deal")
    page.get_by_label("By", exact=True).fill("0.25")
    press(page, "Raise")
    expect_net(page, "+16.25")


@pytest.mark.slow
def test_a_player_who_is_out_of_chips_tops_up(visit, stack):
    stack("2c As 5d Ah 9h Kd")
    page = visit("/play/three-card")
    page.get_by_label("Ante amount").fill("500")
    press(page, "Deal")
    press(page, "Play")
    press(page, "Top up to 1,000")
    expect(page.locator("#purse")).to_have_text("1,000 chips")


@pytest.mark.slow
def test_history_replays_a_round_and_its_export_verifies(visit):
    page = visit("/play/three-card")
    press(page, "Menu")
    page.get_by_label("Your seed").fill("my own seed")
    commitment = page.locator("#commitment").inner_text()
    check_accessible(page)
    press(page, "Close")
    press(page, "Deal")
    press(page, "Play")
    expect(status(page)).to_contain_text(RESULT)
    result = status(page).text_content()

    page.goto("/history")
    played = page.get_by_role("link", name="Three Card Poker")
    expect(played).to_have_count(1)
    check_accessible(page)
    played.click()
    expect(status(page)).to_have_text(result)
    check_accessible(page)
    press(page, "The shuffle")
    expect(page.get_by_role("dialog")).to_contain_text(
        re.compile(f"{commitment}.*my own seed", re.S)
    )
    check_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export this round").click()
    with Path(download.value.path()).open("rb") as saved:
        verdict = verify_file(saved)
    assert (verdict.rounds, verdict.pending, verdict.problems) == (1, 0, [])


@pytest.mark.parametrize(
    ("mode", "presses", "said"),
    [
        ("hint", ["Hint"], ["best", "Play"]),
        ("warn", ["Fold"], ["Fold", "mistake", "again"]),
        ("review", ["Fold"], ["Fold", "mistake", "costs"]),
    ],
)
@pytest.mark.slow
def test_the_coach(visit, stack, mode, presses, said):
    stack("Kc As 6d Ah 4h Ad")
    page = visit("/play/three-card")
    expect(page.locator("#coach")).to_contain_text(facts("cost", "0.03"))
    press(page, "Menu")
    page.get_by_role("combobox", name="Coach").select_option(mode)
    press(page, "Close")
    press(page, "Deal")
    for name in presses:
        press(page, name)
    expect(page.locator("#coach")).to_contain_text(facts(*said))
    if mode != "review":
        press(page, "Fold")
    expect_net(page, "-1")


@pytest.mark.slow
def test_the_first_page_the_rules_and_a_dead_link_are_accessible(visit):
    page = visit("/")
    expect(page.locator("#purse")).to_contain_text(facts("1,000"))
    check_accessible(page)
    page.goto("/play/three-card")
    expect_mode(page, "betting")
    check_accessible(page)
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text(facts("qualifies", "queen high"))
    check_accessible(page)
    page.goto("/table/nowhere")
    expect(status(page)).to_contain_text("no such table")
    check_accessible(page)


@pytest.mark.served_only
@pytest.mark.slow
def test_seats_can_share_a_hand_with_no_track_or_gap(visit, stack, monkeypatch):
    monkeypatch.setattr(RedDog, "track", lambda game: ())
    monkeypatch.setattr(RedDog, "later_in_gap", False)
    monkeypatch.setattr("cardpit.table.views.felt", felt.__wrapped__)  # past its cache
    stack("Qh 4s 7d")
    page = visit("/play/red-dog")
    press(page, "Deal")
    press(page, "Call")
    expect_net(page, "+1")
    cards = page.get_by_role("group", name="The cards").locator(".card")
    assert [card.get_attribute("data-card") for card in cards.all()] == ["Qh", "4s", "7d"]
    expect(page.locator(".track, .seat .card")).to_have_count(0)
    press(page, "Pay tables")
    expect(page.get_by_role("dialog").locator(".pays")).to_be_visible()
