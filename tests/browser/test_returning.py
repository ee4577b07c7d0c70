"""A player can always get back, and a games night has an ending."""

import re

import pytest
from playwright.sync_api import expect

from cardpit import RedDog
from tests.browser.looking import DESKTOP, check_accessible
from tests.browser.sitting import open_table, own_cards, press, sit, status
from tests.browser.test_surprises import move
from tests.store.company import Person

pytestmark = pytest.mark.slow


def hold_replies(page, pattern):
    """The server acts at once, and the page hears only when the function given back is called."""
    held = []
    page.route(pattern, lambda route: held.append((route, route.fetch())))

    def release():
        for _ in range(200):
            if held:
                break
            page.wait_for_timeout(50)
        for route, reply in held:
            route.fulfill(response=reply)
        page.unroute(pattern)
        return len(held)

    return release


def tap_twice(page, name):
    button = page.get_by_role("button", name=name, exact=True)
    button.evaluate("button => { button.click(); button.click(); }")


def pass_time(server, seconds):
    later = server.house._clock() + seconds
    server.house._clock = lambda: later


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_a_hand_continues_on_another_device_which_keeps_its_own_player(visit):
    old, sent = visit("/play/three-card"), []
    press(old, "Deal")
    cards = own_cards(old)
    press(old, "Menu")
    follow(old, "Continue on another device")
    press(old, "Show a one-time link")
    link = old.get_by_label("One-time link").input_value()
    expect(old.get_by_role("img", name="QR code")).to_be_visible()
    check_accessible(old)
    preview = visit(link)  # some chat apps run a page's scripts to draw its preview
    expect(preview.get_by_role("button", name="Continue as this player")).to_be_visible()

    new = visit("/play/three-card")
    new.get_by_label("Ante amount").fill("7")
    press(new, "Deal")
    press(new, "Fold")
    expect(new.locator("#purse")).to_have_text("993 chips")
    tab = new.context.new_page()
    tab.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
    tab.goto(link)
    expect(tab.locator(".caution")).to_contain_text("993 chips and 1 round played")
    check_accessible(tab)
    release = hold_replies(tab, "**/links/use")
    tap_twice(tab, "Continue as this player")
    assert release() == 1
    assert own_cards(tab) == own_cards(new) == cards
    assert not [each for each in sent if re.search("key=([^&]+)", link)[1] in each]
    press(preview, "Continue as this player")
    expect(preview.get_by_role("alert")).to_contain_text("has been used")

    tab.goto("/devices")
    press(tab, "Switch back")
    expect(tab.locator("#purse")).to_have_text("You have 993 chips.")


def test_a_recovery_link_brings_back_a_cleared_browser_until_it_is_replaced(visit):
    page = visit("/play/three-card")
    press(page, "Deal")
    cards = own_cards(page)
    page.goto("/devices")
    release = hold_replies(page, "**/recovery-link")
    tap_twice(page, "Make a recovery link")
    assert release() == 1
    link = page.get_by_label("Recovery link", exact=True).input_value()
    page.context.clear_cookies()
    page.goto(link)
    press(page, "Continue as this player")
    follow(page, "Finish the hand")
    assert own_cards(page) == cards
    page.goto("/devices")
    press(page, "Replace my recovery link")
    press(page, "Replace it")
    expect(page.get_by_label("Recovery link", exact=True)).to_be_visible()
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("was replaced")


def test_a_name_already_there_offers_its_stack_and_the_holder_decides(visit, server):
    north = visit("/")
    link = open_table(north, night={"stack": "100"})
    east, phone = sit(visit(link), "East"), visit(link)

    def ask():
        phone.get_by_label("Your name").fill(" east")
        press(phone, "Sit down")
        expect(phone.locator("#claim")).to_contain_text(re.compile("East.* 100 chips"))
        press(phone, "Yes, ask for my seat")

    release = hold_replies(phone, "**/moves")
    ask()
    press(north, "Yes, it is theirs")
    east.reload()
    expect(east.locator("#claim")).to_contain_text(re.compile(r"\d+ s"))
    check_accessible(east)
    press(east, "Refuse")
    expect(phone.locator("#latest")).to_contain_text(re.compile("You .*East.*refused"))
    release()  # the late reply, in which the claim still stands, must not bring it back
    expect(north.locator("#latest")).to_contain_text("refused")
    expect(phone.locator("#claim")).to_be_empty()

    for page in (north, east):
        press(page, "Deal")
    cards = own_cards(east)
    ask()
    press(phone, "Stop asking")
    expect(north.locator("#claim")).to_be_empty()
    ask()
    expect(phone.locator("#claim")).to_contain_text("the opener")
    check_accessible(north)
    press(north, "Yes, it is theirs")
    expect(phone.locator("#claim")).to_contain_text("between rounds")
    pass_time(server, 31)
    server.house.run_clocks()
    assert own_cards(east) == cards

    press(north, "Fold")
    expect(status(north)).to_contain_text("East")
    pass_time(server, 600)
    expect(phone.locator(".seat.yours")).to_contain_text("East")
    east.reload()
    press(east, "Take it back")
    expect(east.locator(".seat.yours")).to_contain_text("East")
    expect(phone.get_by_role("button", name="Sit down")).to_be_visible()


def test_chips_staked_elsewhere_are_explained_and_a_second_tab_follows(visit, stack):
    stack("8h As 8d Ac Kc 2d")
    dog = visit("/play/red-dog")
    expect(dog.locator("#purse")).to_have_text("1,000 chips")
    poker = dog.context.new_page()
    poker.goto("/play/three-card")
    press(poker, "Menu")
    poker.get_by_role("combobox", name="Coach").select_option("review")
    press(poker, "Close")
    poker.get_by_label("Ante amount").fill("500")
    press(poker, "Deal")
    expect(dog.locator("#purse")).to_have_text("500 chips", timeout=10_000)  # before it would poll
    expect(status(dog)).to_contain_text("500 staked")
    poker.close()
    follow(dog, "Find that hand")
    expect(dog.locator("#tables")).to_contain_text("500 staked")
    check_accessible(dog)
    follow(dog, "Finish the hand")
    press(dog, "Fold")
    expect(status(dog)).to_contain_text("You lose 500.")

    dog.goto("/")
    follow(dog, "Three Card Poker")
    expect(status(dog)).to_contain_text("You lose 500.")
    expect(dog.locator("#coach .lost")).to_contain_text("Fold")
    press(dog, "Change bets")
    expect(dog.get_by_label("Ante amount")).to_have_value("500")


def test_a_night_ends_with_standings_that_are_kept_and_another_follows(visit, stack):
    stack("2c Ad Ah")
    north = visit("/")
    link = open_table(north, "red-dog", night={"stack": "1", "rounds": 2})
    east, television = sit(visit(link), "East"), visit(f"{link}?tv", DESKTOP)
    onlooker = sit(visit(link), "Onlooker")
    press(onlooker, "Menu")
    press(onlooker, "Sit out")
    expect(status(onlooker)).to_contain_text("sitting out")
    onlooker.close()
    for name in ("Deal", "Call"):
        for page in (north, east):
            press(page, name)
    move(north, link, type="pause")
    expect(status(east)).to_contain_text(re.compile("paused.*North"))
    for page in (north, east):
        press(page, "Rebuy to 1")
    move(north, link, type="pause", paused=False)
    stack("2c Ad 8h")
    for name in ("Deal", "Call"):
        for page in (north, east):
            press(page, name)
    rows = re.compile("1North 1 rebuy201East 1 rebuy20$")
    for page in (north, east, television):
        expect(page.get_by_role("table", name="Final standings")).to_have_text(rows)
    check_accessible(north)
    press(east, "See the last hand")
    expect(east.get_by_role("table", name="Final standings")).to_be_hidden()
    expect(east.get_by_role("img", name="eight of hearts")).to_be_visible()

    tap_twice(east, "Another night")
    for page in (north, east, television):
        expect(page.locator("#subtitle")).to_contain_text("Round 1 of 2")
    assert (television.url, east.url) == (f"{north.url}?tv", north.url)
    expect(east.locator("#latest")).to_contain_text("North and East")
    expect(east.locator(".seat.yours")).to_contain_text("East")

    for path in ("/", "/history"):
        east.goto(path)
        east.get_by_text("tied.").click()
        expect(east.get_by_role("table", name="Final standings")).to_have_text(rows)
        check_accessible(east)
    follow(east, "See the table")
    press(east, "Go to the next night")
    expect(east).to_have_url(north.url)


def test_history_shows_a_raise_and_back_from_a_replay_keeps_the_place(visit, server, stack):
    stack("2c Ad 8h")
    person = Person(server.house, "North")
    person.link = server.house.own_table(person.player, RedDog()).link
    for _ in range(40):
        person.bet(5)
        person.choose("raise")
    page = visit(f"/enter/{server.house.players.link_for(person.player)}")
    page.goto("/history")
    press(page, "Earlier rounds")
    row = page.locator("#rounds a").nth(33)
    expect(row).to_contain_text("Bet 5, raise 5")
    row.scroll_into_view_if_needed()
    place = row.bounding_box()["y"]
    row.click()
    expect(status(page)).to_contain_text("You win 10.")
    page.go_back()
    expect(row).to_be_focused()
    assert row.bounding_box()["y"] == pytest.approx(place, abs=2)
    row.click()
    expect(status(page)).to_contain_text("You win 10.")
    follow(page, "History")
    expect(row).to_be_in_viewport()
