"""What real phones and networks do to a page."""

import pytest
from playwright.sync_api import expect

from cardpit.store.backup import back_up
from tests.browser.looking import DESKTOP, OFF_SCREEN, PHONE, SIDEWAYS, check_accessible
from tests.browser.sitting import open_table, own_cards, press, sit, status

pytestmark = pytest.mark.slow

PLAIN_HTTP = """
delete Navigator.prototype.clipboard;
delete Navigator.prototype.share;
delete Crypto.prototype.randomUUID;
delete Crypto.prototype.subtle;
addEventListener("copy", () => { window.copied = String(getSelection()); });
"""


def test_a_reload_a_second_tab_and_a_restart_come_back_to_the_same_cards(visit, server):
    page = visit("/play/three-card")
    page.get_by_role("button", name="Deal").dblclick()
    cards = own_cards(page)
    page.reload()
    second = page.context.new_page()
    second.goto("/play/three-card")
    assert own_cards(page) == own_cards(second) == cards

    server.stop()
    press(page, "Fold")
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    for tab in (page, second):
        expect(status(tab)).to_contain_text("You lose 1.")
        expect(tab.locator("#purse")).to_have_text("999 chips")
    page.reload()
    assert own_cards(page) == cards


def test_an_open_page_follows_a_restored_backup(visit, server, home, tmp_path):
    page = visit("/play/three-card")
    expect(status(page)).to_contain_text("Place your bets")
    back_up(server.house.store.engine, tmp_path / "copy.db")
    press(page, "Deal")
    press(page, "Fold")
    expect(page.locator("#purse")).to_have_text("999 chips")
    server.stop()
    (tmp_path / "copy.db").replace(home / "cardpit.db")
    server.start()
    expect(page.locator("#purse")).to_have_text("1,000 chips")
    press(page, "Deal")
    own_cards(page)


def test_signing_other_devices_out_takes_the_table_from_their_open_pages(visit):
    page = visit("/play/three-card")
    press(page, "Deal")
    cards = own_cards(page)
    page.goto("/devices")
    press(page, "Show a one-time link")
    phone = visit(page.get_by_label("One-time link", exact=True).input_value())
    press(phone, "Continue as this player")
    phone.get_by_role("link", name="Finish the hand").click()
    assert own_cards(phone) == cards

    page.set_viewport_size(PHONE)
    press(page, "Sign out other devices")
    check_accessible(page)
    press(page, "Sign them out")
    expect(page.locator("#signed-out")).to_contain_text("signed out")
    expect(status(phone)).to_contain_text("signed out")
    expect(phone.get_by_role("button", name="Fold")).to_be_hidden()
    page.goto("/play/three-card")
    assert own_cards(page) == cards


def test_a_page_says_why_the_house_cannot_take_a_move_and_makes_it_later(visit, home):
    page = visit("/play/three-card")
    expect(status(page)).to_contain_text("Place your bets")
    away = (home / "cardpit.db").rename(home / "elsewhere.db")
    press(page, "Deal")
    expect(page.locator("#line")).to_contain_text("moved or replaced while in use. Trying again")
    away.rename(home / "cardpit.db")
    own_cards(page)
    expect(page.locator("#line")).to_be_empty()
    expect(page.locator("#purse")).to_have_text("999 chips")


def test_an_amount_typed_with_no_network_is_read_again(visit):
    page = visit("/play/three-card")
    expect(status(page)).to_contain_text("Place your bets")
    page.route("**/amount?*", lambda route: route.abort())
    page.get_by_label("Ante amount").fill("25")
    page.get_by_label("Ante amount").blur()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute_all()
    press(page, "Deal")
    expect(status(page)).to_contain_text("Play for 25")


def test_a_move_whose_reply_is_lost_acts_once(visit):
    page, sent = visit("/play/three-card"), []

    def lose_the_first_reply(route):
        sent.append(route.request.post_data_json["id"])
        reply = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=reply)

    page.route("**/moves", lose_the_first_reply)
    with page.expect_response("**/moves") as retry:
        press(page, "Deal")
    assert (retry.value.json()["repeated"], sent) == (True, [sent[0]] * 2)
    expect(page.locator("#purse")).to_have_text("999 chips")


def test_a_socket_that_dies_in_silence_is_replaced(visit):
    sockets = []

    def first_socket_hears_nothing(page):
        def relay(socket):
            sockets.append(socket)
            if len(sockets) > 1:
                socket.connect_to_server()

        page.clock.install()
        page.route_web_socket("**/updates", relay)

    north = visit("/", prepare=first_socket_hears_nothing)
    sit(visit(open_table(north)), "East")
    expect(north.get_by_role("group", name="East")).to_have_count(0)
    north.clock.fast_forward(13_000)
    expect(north.get_by_role("group", name="East")).to_be_visible()


def test_joining_playing_and_sharing_need_no_secure_context(visit):
    link = open_table(visit("/"), sit=None)
    page = sit(visit(link, prepare=lambda page: page.add_init_script(PLAIN_HTTP)), "East")
    assert page.evaluate("[navigator.clipboard, crypto.randomUUID]") == [None, None]
    press(page, "Deal")
    press(page, "Fold")
    expect(status(page)).to_contain_text("You lose 1.")
    press(page, "Menu")
    press(page, "Invite friends")
    press(page, "Copy link")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("window.copied").endswith(link)


@pytest.mark.parametrize(
    ("game", "rules", "cards"),
    [
        ("red-dog", {}, "2c Ad 8h"),
        (
            "three-card",
            {"six_card_bonus": "1000-200-50-25-20-10-5", "prime": "4-3", "table_pot": 5},
            None,
        ),
    ],
)
def test_a_full_table_fits_every_screen_without_scrolling(visit, stack, game, rules, cards):
    if cards:
        stack(cards)
    page = visit("/")
    open_table(page, game, computers=6, rules=rules)
    for spot in page.locator("button.spot").all():
        spot.click()
    for mode, button in [("betting", "#deal"), ("choosing", "#choices .primary"), ("result", None)]:
        page.wait_for_selector(f"body[data-mode={mode}]")
        for size in (DESKTOP, SIDEWAYS, PHONE):
            page.set_viewport_size(size)
            assert page.evaluate(OFF_SCREEN) == [], (mode, size)
            assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
            if mode == "betting":
                check_accessible(page)
        if button:
            page.locator(button).click()
