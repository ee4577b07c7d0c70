"""Several browsers at one table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looking import DESKTOP, check_accessible
from tests.browser.sitting import open_table, own_cards, press, sit, slow_motion, status
from tests.browser.test_surprises import move
from tests.table.playing import PAIR_AND_RAGS

pytestmark = pytest.mark.slow

MARKUP = "<b>&amp;</b>"


def overhear(heard):
    """Keep all that the server tells a page."""

    def prepare(page):
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text))
        )

        def relay(route):
            reply = route.fetch()
            heard.append(reply.text())
            route.fulfill(response=reply)

        page.route("**/api/**", relay)

    return prepare


def test_three_friends_play_for_a_pot_and_no_message_holds_a_hidden_card(visit, server):
    north = visit("/open", DESKTOP)
    north.get_by_label("Preset").select_option("table-pot")
    north.get_by_label("Your name").fill("North")
    north.get_by_label("Time to bet").select_option("300")
    press(north, "Open the table")
    expect(north.get_by_role("img", name="QR code").last).to_be_visible()
    check_accessible(north)
    link = north.get_by_label("Anyone with this link").input_value()
    code = north.locator("#invitation .code b").inner_text()
    press(north, "Close")

    heard = []
    east, south = sit(visit(link, prepare=overhear(heard)), MARKUP), visit("/")
    south.get_by_label("Table code").fill(code.lower())
    press(south, "Join")
    sit(south, "South")
    expect(north.get_by_role("group", name=MARKUP).locator(".name")).to_have_text(MARKUP)
    for page in (north, east, south):
        page.get_by_role("button", name="Pot").click()
        press(page, "Deal")
    press(east, "Hint")
    expect(east.locator("#coach")).to_contain_text("Best:")
    press(north, "Play")
    press(east, "Fold")
    expect(status(east)).to_contain_text("South\u2069 to choose")
    expect(east.get_by_role("timer")).to_be_visible()
    check_accessible(east)

    table = server.house.look(link.rpartition("/")[2]).table
    before_showdown = "".join(heard)
    assert set(re.findall(r'"([2-9TJQKA][cdhs])"', before_showdown)) == set(own_cards(east))
    assert table.shoe.secret not in before_showdown

    press(south, "Play")
    for page in (north, east, south):
        expect(status(page)).to_contain_text("the pot")
        expect(page.locator(".place:visible")).to_have_count(3)
    assert table.shoe.secret in "".join(heard)
    east.unroute_all(behavior="ignoreErrors")


def test_a_games_night_from_the_first_hand_to_the_standings(visit, stack):
    stack("2c Ad 8h")
    north = visit("/")
    link = open_table(north, "red-dog", night={"stack": "100", "rounds": 2})
    east, television = sit(visit(link), "East"), visit(f"{link}?tv", DESKTOP)
    press(north, "Menu")
    press(north, "Pause")
    expect(status(east)).to_contain_text("paused")
    check_accessible(north)
    press(north, "Resume")
    press(north, "Close")
    for page in (north, east):
        press(page, "Deal")

    new_phone = visit(link)
    press(new_phone, "Menu")
    press(new_phone, "This is my seat: East")
    press(east, "Hand it over")
    expect(status(east)).to_contain_text("watching")
    press(new_phone, "Call")
    press(north, "Raise")
    expect(television.get_by_role("table", name="Round 2 of 2")).to_contain_text("North102+2")
    check_accessible(television)

    for page, name in [(north, "Deal"), (new_phone, "Deal"), (north, "Call"), (new_phone, "Call")]:
        press(page, name)
    for page in (north, new_phone, television):
        expect(page.get_by_role("table", name="Final standings")).to_contain_text(
            "1North103+32East102+2"
        )
    check_accessible(north)


def test_the_opener_seats_a_computer_removes_a_guest_and_hands_over_by_leaving(visit):
    north = visit("/")
    link = open_table(north)
    east, south = sit(visit(link), "East"), sit(visit(link), "South")
    press(north, "Menu")
    press(north, "Seat a computer")
    press(north, "Remove East")
    press(north, "Remove")
    expect(status(east)).to_contain_text("removed you")
    press(north, "Leave the table")
    press(north, "Leave")
    press(south, "Deal")
    press(south, "Fold")
    expect(south.locator(".seat:not([aria-hidden=true])")).to_have_count(2)
    press(south, "Menu")
    expect(south.get_by_role("button", name="Close the table")).to_be_visible()


def test_new_rules_never_stake_more_than_the_felt_shows(visit):
    north = visit("/")
    link = open_table(north, sit=None)
    east = sit(visit(link), "East")
    press(east, "Deal")
    press(east, "Fold")
    expect(status(east)).to_contain_text("You lose 1.")
    north.goto(f"/open?table={link.rpartition('/')[2]}")
    north.get_by_text("Other house rules").click()
    north.get_by_label("Minimum bet").fill("200")
    press(north, "Change the house rules")
    expect(east.get_by_role("heading", name="The house rules have changed")).to_be_visible()
    press(east, "Play by the new rules")
    press(east, "Deal")
    expect(east.get_by_role("button", name="Ante: 200")).to_be_visible()
    expect(east.locator("#purse")).to_have_text("999 chips")


def test_a_guest_is_told_why_they_are_not_in_the_next_round(visit, server):
    north = visit("/")
    east = sit(visit(open_table(north)), "East")
    press(north, "Deal")
    expect(status(north)).to_contain_text(re.compile("East.* to bet"))
    later = server.house._clock() + 601
    server.house._clock = lambda: later
    expect(status(east)).to_contain_text("sitting out")
    east.get_by_role("button", name="Ante").click()
    expect(status(east)).to_contain_text("next round")
    press(north, "Fold")
    press(north, "Menu")
    press(north, "Close the table")
    press(north, "End it now")
    expect(status(east)).to_contain_text("closed")


def test_a_guest_takes_over_only_once_the_openers_page_is_gone(visit, server):
    north = visit("/")
    link = open_table(north)
    east = sit(visit(link, prepare=lambda page: page.clock.install()), "East")
    press(east, "Menu")
    with north.expect_response("**/moves") as answer:
        press(east, "The opener has gone")
    assert answer.value.json()["table"]["opener_challenged"] is False
    expect(east.get_by_text("silent for a minute")).to_be_hidden()

    context = north.context
    north.close()
    press(east, "The opener has gone")
    expect(east.get_by_text("silent for a minute")).to_be_visible()
    later = server.house._clock() + 61
    server.house._clock = lambda: later
    east.clock.fast_forward(62_000)
    expect(east.get_by_role("button", name="Close the table")).to_be_visible()

    north = context.new_page()
    north.goto(link)
    press(north, "Menu")
    press(north, "Be the opener again")
    expect(east.get_by_role("button", name="Close the table")).to_be_hidden()


def test_a_holder_who_took_a_stack_back_is_no_longer_told_that_it_has_gone(visit, server):
    north = visit("/")
    link = open_table(north, night={"stack": "100"})
    east, phone = sit(visit(link), "East"), visit(link)
    press(phone, "Menu")
    press(phone, "This is my seat: East")
    press(north, "Yes, it is theirs")
    expect(east.locator("#claim")).to_contain_text("between rounds")
    later = server.house._clock() + 31
    server.house._clock = lambda: later
    press(east, "Take it back")
    expect(east.locator("#latest")).to_contain_text("gone back")
    expect(east.locator("#latest")).not_to_contain_text(re.compile("take it back|still refuse"))


def test_a_player_who_left_in_mid_hand_is_in_the_showdown(visit, stack):
    stack(PAIR_AND_RAGS)
    north = visit("/")
    link = open_table(north, rules={"table_pot": 5})
    east = sit(visit(link), "East")
    for page in (north, east):
        move(page, link, type="bet", round=1, bets={"ante": "10", "pot": "5"})
    move(east, link, type="leave")
    expect(north.get_by_role("timer")).to_be_visible()
    press(north, "Fold")
    leaver = north.get_by_role("group", name="East")
    expect(leaver.locator(".plate")).to_contain_text("1st+15")
    expect(leaver.locator(".card:not([data-card=''])")).to_have_count(3)


def test_a_guest_removed_from_one_night_is_marked_and_is_let_back_into_the_next(visit):
    north = visit("/")
    link = open_table(north, night={"stack": "100"})
    east = sit(visit(link), "East")
    for page in (north, east):
        move(page, link, type="bet", round=1, bets={"ante": "1"})
    move(east, link, type="choose", round=1, choice="fold")
    move(north, link, type="remove", chair=2)
    expect(status(east)).to_contain_text("removed you")
    move(north, link, type="close")
    expect(north.get_by_role("table", name="Final standings")).to_contain_text("East removed")
    press(north, "Another night")
    expect(north.locator("#subtitle")).to_contain_text("Round 1")
    press(north, "Menu")
    press(north, "Let back East")
    expect(east.locator("#purse")).to_have_text("100 chips", timeout=15_000)
    assert east.url == north.url


def test_a_guest_removed_during_the_deal_is_shown_the_door(visit):
    north = visit("/")
    link = open_table(north, sit=None, computers=6)
    east = sit(visit(link, reduced_motion="no-preference"), "East")
    slow_motion(east, 0.01)
    press(east, "Deal")
    east.wait_for_selector("body[data-mode=dealing] .card", state="attached")
    north.request.post(
        f"/api/tables/{link.rpartition('/')[2]}/moves",
        data={"id": "out", "move": {"type": "remove", "chair": 6}},
    )
    expect(status(east)).to_contain_text("removed you")
    east.keyboard.press("Shift")  # the deal ends, and must not bring the table back
    east.wait_for_function("() => document.getAnimations().length === 0")
    expect(east.get_by_role("link", name="Back to the lobby")).to_be_visible()
