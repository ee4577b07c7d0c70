"""No control loses anything by surprise: in mid-hand, tapped twice, reloaded or answered late."""

import pytest
from playwright.sync_api import expect

from cardpit.store.house import House
from tests.browser.looking import check_accessible
from tests.browser.sitting import (
    expect_mode,
    expect_net,
    facts,
    move,
    open_table,
    press,
    sit,
    status,
)

pytestmark = pytest.mark.slow

PAIR_AND_RAGS = "8c 2d Js 8d 5h 9s Kh 9c 3d"
TALL_PHONE = {"width": 390, "height": 720}


class LateReplies:
    """The server acts on each request at once, but the page hears only after `release`."""

    def __init__(self, page, pattern):
        self.page, self.held = page, []
        page.route(pattern, lambda route: self.held.append((route, route.fetch())))

    def release(self):
        while not self.held:
            self.page.wait_for_timeout(20)
        route, reply = self.held.pop(0)
        with self.page.expect_event("requestfinished", lambda each: each == route.request):
            route.fulfill(response=reply)
        self.page.evaluate("new Promise((resolve) => setTimeout(resolve, 50))")


def tap_twice(page, name):
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def check_no_card_is_covered(page):
    felt, notes = (page.locator(part).bounding_box() for part in (".stage", "#notes"))
    assert notes["height"] > 0
    assert notes["y"] >= felt["y"] + felt["height"] - 1


def test_a_late_reply_undoes_no_clear_double_or_tap(visit, stack):
    stack(PAIR_AND_RAGS)
    page = visit("/play/three-card", TALL_PHONE)
    amounts, field = LateReplies(page, "**/api/amount*"), page.locator("#amount")
    ante = page.get_by_role("button", name="Ante")
    for control, left in [
        ("#clear", ""),
        ("#double", "200"),
        ("button.spot[aria-label^=Ante]", "105"),
    ]:
        field.fill("100")
        # As on an iPhone, where a tap on a button leaves the field focused.
        page.locator(control).dispatch_event("click")
        amounts.release()
        expect(field).to_have_value(left)

    field.fill("7")
    press(page, "Double")
    moves = LateReplies(page, "**/moves")
    press(page, "Deal")
    press(page, "Clear")  # too late, and the felt must not pretend otherwise
    amounts.release()
    expect(ante).to_have_accessible_name("Ante: 14")
    press(page, "Fold")  # the bet's reply has still not come
    expect_net(page, "-14")
    moves.release()
    expect_net(page, "-14")
    page.unroute_all(behavior="ignoreErrors")


def test_a_new_shoe_keeps_the_rules_and_the_hand(visit, stack):
    stack("2c Td 5h 3c Jd 6h")
    page = visit("/")
    page.request.post("/api/players")
    rules = {"penetration": "75%", "min_bet": "5"}
    page.request.post("/api/own-table", data={"game": "red-dog", "rules": rules})
    page.goto("/play/red-dog")
    for name in ("Deal", "Call", "Deal", "Menu"):
        press(page, name)
    tap_twice(page, "End this shoe and reveal it")
    expect(page.locator("#latest")).to_contain_text(facts("shoe", "after this round"))
    expect(page.locator("#latest > span")).to_have_count(1)
    page.reload()
    press(page, "Raise")
    expect_net(page, "+10")
    expect(page.locator("#latest")).to_contain_text(facts("new shoe", "same rules"))
    press(page, "Menu")
    expect(page.locator("#rules-in-force")).to_contain_text(facts("Minimum bet", 5))
    expect(page.locator("#shoe-depth")).to_be_empty()


def test_a_removal_is_asked_about_falls_on_one_guest_and_can_be_undone(visit):
    north = visit("/", TALL_PHONE)
    link = open_table(north, night={"stack": "100"})
    east, south = sit(visit(link), "East"), visit("/")
    south.request.post("/api/players")
    move(south, link, type="sit", name="South")
    press(north, "Menu")
    tap_twice(north, "Remove East")
    expect(north.get_by_role("dialog", name="Remove")).to_contain_text(facts("until", "back"))
    check_accessible(north)
    tap_twice(north, "Remove")
    expect(status(east)).to_contain_text("let you back")
    expect(north.get_by_role("button", name="Remove South")).to_be_visible()

    north.reload()
    press(north, "Menu")
    press(north, "Let back East")
    expect(east.locator("#latest")).to_contain_text(facts("opener", "back"))
    expect(east.locator("#purse")).to_have_text("100 chips")
    expect(east.locator(".seat.yours")).to_contain_text("East")


def test_nobody_folds_a_live_hand_unwarned_and_an_outage_folds_none(visit, server, stack):
    stack("2d 8c Js 5h 8d 9s 9c Kh 3d")
    north = visit("/", TALL_PHONE)
    link = open_table(north, clock=30)
    east = visit("/")
    east.request.post("/api/players")
    move(east, link, type="sit", name="East", chair=6)
    move(east, link, type="bet", round=1, bets={"ante": "5"})
    expect(north).to_have_title(facts("Your turn", "Three Card Poker"))
    press(north, "Deal")
    expect(status(north)).to_contain_text(facts("Play", "Fold"))
    question = north.locator("#confirm")
    north.get_by_role("link", name="Cardpit home").click()
    expect(question).to_contain_text(facts("house", "Fold"))
    press(north, "Cancel")
    press(north, "Menu")
    press(north, "Leave the table")
    expect(question).to_contain_text(facts("1 staked", "house", "Fold"))
    press(north, "Cancel")
    press(north, "Close the table")
    expect(question).to_contain_text(facts("in play", "North"))
    press(north, "After this round")
    expect(north.locator("#latest")).to_contain_text("last round")

    server.stop()
    with House() as house, house.store.writing() as connection:
        connection.exec_driver_sql("UPDATE tables SET deadline = deadline - 100")
    server.start()
    expect(north.locator("#latest")).to_contain_text(facts("server", "back"))
    press(north, "Play")
    expect(north).not_to_have_title(facts("Your turn"))
    move(east, link, type="choose", round=1, choice="play")
    expect_mode(north, "closed")
    seats = server.house.look(link.rpartition("/")[2]).table.last.seats
    assert [(seat.choice, seat.house_chose) for seat in seats] == [("play", False)] * 2


def test_somebody_who_was_away_is_told_and_must_acknowledge_new_rules(visit):
    north = visit("/")
    link = open_table(north)
    east = sit(visit(link, TALL_PHONE), "East")
    east.goto("/")
    move(north, link, type="configure", rules={"pair_plus": "40-30-6-3-1"})
    move(north, link, type="leave")
    for _ in range(2):  # a reload acknowledges nothing
        east.goto(link)
        changes = east.locator("#rule-changes")
        expect(changes).to_contain_text(facts("flush", "4 to 1", "3 to 1"))
        expect(changes).to_contain_text(facts("Ante", "3.37%", "Pair Plus", "7.28%"))
        expect(east.locator("#latest")).to_contain_text(facts("You", "opener"))
        expect(east.get_by_role("button", name="Deal")).to_be_hidden()
    check_no_card_is_covered(east)
    check_accessible(east)
    tap_twice(east, "Play by the new rules")
    expect(east.get_by_role("button", name="Deal")).to_be_focused()
    expect_mode(east, "betting")

    east.reload()
    press(east, "Menu")
    expect(east.locator("#latest")).to_be_hidden()
    press(east, "What has happened")
    expect(east.locator("#event-list")).to_contain_text(facts("Pair Plus", "7.28%"))
    check_accessible(east)


def test_focus_follows_a_notice_of_new_rules_and_enter_does_not_agree_to_it(visit):
    north = visit("/")
    link = open_table(north)
    east = sit(visit(link), "East")
    deal, notice = (east.locator(part) for part in ("#deal", "#unread-rules"))
    expect(deal).to_be_focused()
    move(north, link, type="configure", rules={"min_bet": 2})
    expect(notice).to_be_focused()
    east.keyboard.press("Enter")
    east.keyboard.press("Tab")
    expect(east.locator("#acknowledge")).to_be_focused()
    east.keyboard.press("Enter")
    expect(deal).to_be_focused()


def test_a_refusal_or_a_failed_hint_goes_once_the_player_has_moved_on(visit, stack):
    stack(PAIR_AND_RAGS)
    page = visit("/play/three-card")
    problem, at_once = page.locator("#problem"), {"timeout": 3000}  # sooner than it would time out
    page.locator("#amount").fill("501")
    press(page, "Deal")
    expect(problem).to_contain_text("500")
    press(page, "Undo")
    expect(problem).to_be_empty(**at_once)

    press(page, "Deal")
    page.route("**/hint", lambda route: route.abort(), times=1)
    press(page, "Hint")
    expect(problem).to_contain_text("server")
    press(page, "Hint")
    expect(page.locator("#coach")).to_contain_text("Play")
    expect(problem).to_be_empty(**at_once)

    page.reload()
    hints = []
    page.route("**/hint", lambda route: hints.append(route))
    press(page, "Hint")
    expect(page.locator("#coach")).to_contain_text("working it out")
    press(page, "Fold")
    expect_net(page, "-1")
    with page.expect_event("requestfailed"):
        hints[0].abort()
    page.wait_for_timeout(100)
    assert problem.text_content() == page.locator("#coach").text_content() == ""


def test_a_cleared_cookie_is_explained_in_a_players_words(visit):
    page = visit("/")
    open_table(page)
    page.context.clear_cookies()
    press(page, "Deal")
    expect(page.locator("#problem")).to_contain_text(facts("browser", "reload"))
    expect(page.locator("#problem")).not_to_contain_text("/api")


def test_the_television_shows_a_seated_players_room_no_card_at_any_size(visit, stack):
    stack(PAIR_AND_RAGS)
    north, heard = visit("/"), []
    link = open_table(north, night={"stack": "100"}, computers=1)
    press(north, "Deal")
    expect(status(north)).to_contain_text(facts("Play", "Fold"))
    north.on("websocket", lambda socket: socket.on("framereceived", lambda t: heard.append(t)))
    press(north, "Menu")
    north.get_by_role("link", name="Television view").click()
    expect(status(north)).to_contain_text("to choose")
    press(north, "Menu")
    press(north, "Pause")  # its reply is the player's own view
    press(north, "Close")
    expect(status(north)).to_contain_text("paused")
    expect(north.locator(".card:not([data-card=''])")).to_have_count(0)
    assert heard
    assert '"5h"' not in "".join(heard)

    for width, height in [(640, 360), (960, 540), (1920, 1080), (3840, 2160), (720, 1280)]:
        north.set_viewport_size({"width": width, "height": height})
        for part in (".standings", "#join .qr", "#join .code", "#leave-television"):
            expect(north.locator(f"{part}:visible")).to_be_in_viewport(ratio=0.99)
        assert north.locator("#join .qr").bounding_box()["height"] > min(width, height) / 5
        cards = north.locator("#felt .card").evaluate_all(
            "cards => cards.map((card) => card.getBoundingClientRect().height)"
        )
        assert len(cards) == 9
        assert min(cards) > min(width, height) / 25
    north.get_by_role("link", name="Leave television view").click()
    expect(status(north)).to_contain_text(facts("Play", "Fold"))

    north.goto("/open")
    expect(north.get_by_label("Preset")).to_be_visible()
    north.get_by_label("Only watch").check()
    press(north, "Open the table")
    expect(north.get_by_role("link", name="Leave television view")).to_be_visible()
    assert link not in north.url
