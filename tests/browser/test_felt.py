"""The felt: how it fits a screen, and whether what it shows adds up."""

import json

import pytest
from playwright.sync_api import expect

from cardpit import ThreeCardPoker
from tests.browser.looking import DESKTOP, OFF_SCREEN, PHONE, SIDEWAYS, SMALL_TEXT, check_accessible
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
from tests.web.guests import Guest

pytestmark = pytest.mark.slow

TALL_PHONE = {"width": 390, "height": 720}
SHORT_PHONE = {"width": 360, "height": 560}
LOW_PHONE = {"width": 740, "height": 280}
LAPTOP = {"width": 1280, "height": 640}
BUILT_IN = {"six_card_bonus": "1000-200-50-25-20-10-5", "prime": "4-3", "table_pot": 5}
MARKUP = "<img src=x onerror=alert(1)> & a title that is as long as it"
TITLES = [MARKUP, "W" * 60, *(f"Lucky Number {n}" for n in range(3, 13))]
TWELVE = {
    f"own-{n}": {"title": title, "pays": {"flush": 10 + n, "pair": 2}}
    for n, title in enumerate(TITLES)
}
PROGRESSIVE = ThreeCardPoker.load("progressive").changes

OVERLAPS = """() => {
  const parts = [...felt.querySelectorAll(
    ".card, .spot:not(.side), .side-bets, .pill, .total .chips, .meters p, .track, .pays")]
    .filter((part) => part.checkVisibility({ visibilityProperty: true }))
    .map((part) => [part.className + part.textContent, part.getBoundingClientRect()]);
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
  return parts.flatMap(([first, a], n) => parts.slice(0, n)
    .filter(([, b]) => shared(a, b, "left", "right") && shared(a, b, "top", "bottom"))
    .map(([second]) => [first, second]));
}"""


def no_coach(page):
    """Pricing these bets takes longer than all that is tested here."""
    page.add_init_script("localStorage.cardpit = JSON.stringify({ coach: 'off' })")


def badges(page, seat=".seat.yours"):
    return page.locator(f"{seat} .badge").all_inner_texts()


def bet_on_everything(page):
    page.locator("button.spot").evaluate_all("spots => spots.forEach((spot) => spot.click())")


@pytest.mark.parametrize(
    ("game", "rules", "least_card"),
    [
        ("red-dog", {}, 90),
        ("three-card", BUILT_IN, 56),
        ("three-card", {**BUILT_IN, "side_bets": json.dumps(TWELVE)}, 44),
    ],
)
def test_seven_seats_and_every_bet_are_large_and_clear(visit, stack, game, rules, least_card):
    if game == "red-dog":
        stack("2c Ad 8h")
    page = visit("/", TALL_PHONE, no_coach)
    open_table(page, game, computers=6, rules=rules)
    bet_on_everything(page)
    for mode, button in [("betting", "#deal"), ("choosing", "#choices .primary"), ("result", None)]:
        page.wait_for_selector(f"body[data-mode={mode}]")
        for size in (DESKTOP, LAPTOP, SIDEWAYS, PHONE, TALL_PHONE):
            page.set_viewport_size(size)
            page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
            assert page.evaluate(SMALL_TEXT) == [], (mode, size)
            assert page.evaluate(OVERLAPS) == [], (mode, size)
        assert page.evaluate(OFF_SCREEN) == [], mode
        for slot in page.locator(":is(.dealer, .yours) .slot").all():
            assert slot.bounding_box()["width"] >= least_card, mode
        if button:
            page.locator(button).click()
    check_accessible(page)


# The edge of the felt, and the room that a seat has beside it, must hold each name plate.
OVERHANGING = """() => [...felt.querySelectorAll(".other .plate:not(:empty)")].filter((plate) => {
  const [own, seat] = [plate, plate.parentElement].map((part) => part.getBoundingClientRect());
  return own.left < Math.max(seat.left, 0) - 1 || own.right > seat.right + 1;
}).map((plate) => plate.textContent)"""


@pytest.mark.parametrize(("game", "rules"), [("red-dog", {}), ("three-card", BUILT_IN)])
def test_on_a_small_screen_cards_come_before_notices(visit, stack, game, rules):
    if game == "red-dog":
        stack("2c Ad 8h")
    page = visit("/", PHONE, no_coach)
    link = open_table(page, game, computers=5, rules=rules, night={"stack": "10000"})
    table = link.rpartition("/")[2]
    with Guest(page.url.removesuffix(link), table, "W" * 40) as guest:
        guest.move(type="sit-out", away=True).raise_for_status()
    watcher = visit(link)

    def check(button):
        for size in (PHONE, SHORT_PHONE, LOW_PHONE):
            for each, least in [(page, 38), (watcher, 28)]:
                each.set_viewport_size(size)
                each.evaluate("new Promise((end) => requestAnimationFrame(() => setTimeout(end)))")
                slots = each.locator(":is(.dealer, .yours) .slot").all()
                assert min(slot.bounding_box()["width"] for slot in slots) >= least, size
                assert each.evaluate(OVERLAPS) == each.evaluate(OVERHANGING) == [], size
            expect(page.locator(button)).to_be_in_viewport(ratio=0.99)
            expect(page.locator("#status .headline")).to_be_in_viewport(ratio=0.9)
            assert page.locator("#notes").bounding_box()["height"] >= 44, size

    bet_on_everything(page)
    press(page, "Deal")
    expect_mode(page, "choosing")
    move(page, link, type="configure", clock=300, rules={**rules, "min_bet": 2, "max_bet": 300})
    expect(page.locator("#latest")).to_contain_text("300")
    check("#choices .primary")
    page.locator("#choices .primary").click()
    expect(page.locator("#rule-changes")).to_contain_text("%")
    check("#acknowledge")
    page.set_viewport_size(SHORT_PHONE)
    check_accessible(page)

    move(page, link, type="close")
    page.set_viewport_size(PHONE)
    expect(page.locator("#final tbody tr").last).to_be_in_viewport(ratio=0.99)
    watcher.goto(open_table(page, game, computers=1, night={"stack": "10000"}))
    watcher.set_viewport_size(DESKTOP)
    name = watcher.locator("#board").get_by_role("rowheader", name="Computer 1")
    assert name.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth")


@pytest.mark.parametrize(("game", "rules"), [("red-dog", {}), ("three-card", BUILT_IN)])
def test_on_a_small_screen_a_claim_can_be_answered_while_betting(visit, game, rules):
    page = visit("/")
    link = open_table(page, game, computers=6, rules=rules, night={"stack": "100"})
    phone = visit(link)
    press(phone, "Menu")
    press(phone, "This is my seat: North")
    for size in (PHONE, SHORT_PHONE, LOW_PHONE):
        page.set_viewport_size(size)
        for name in ("Refuse", "Hand it over", "Deal"):
            expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(OVERLAPS) == [], size


def test_a_users_bets_have_their_titles_terms_and_pay_tables(visit):
    page = visit("/", TALL_PHONE, no_coach)
    own = {**TWELVE, "own-2": {**TWELVE["own-2"], "stake": 2}}
    open_table(page, rules={"side_bets": json.dumps(own), "limits": "own-0=10..20"})
    limited, fixed = (page.get_by_role("button", name=TITLES[n]) for n in (0, 2))
    expect(limited).to_have_text(f"{MARKUP}10 to 20")
    expect(fixed).to_contain_text("Stake 2")
    for stake in (10, 15, 20, 20):
        limited.click()
        expect(limited).to_have_accessible_name(f"{MARKUP}: {stake}")
    for stake in (2, "nothing"):
        fixed.click()
        expect(fixed).to_have_accessible_name(f"{TITLES[2]}: {stake}")
    press(page, "Pay tables")
    tables = page.get_by_role("dialog").get_by_role("table")
    expect(tables).to_have_count(14)
    expect(tables.filter(has_text=MARKUP)).to_contain_text("Flush10 to 1Pair2 to 110 to 20")
    assert page.evaluate(SMALL_TEXT) == []
    check_accessible(page)


def test_a_meter_grows_and_badges_add_up_with_a_bonus_envy_and_a_cap(visit, stack):
    north = visit("/", TALL_PHONE, no_coach)
    link = open_table(north, rules={**PROGRESSIVE, "face_up": 1, "max_payout": 12})
    east, watcher = sit(visit(link, DESKTOP, no_coach), "East"), visit(link)
    expect(watcher.locator(".meters")).to_have_text("Progressive 1,000.00")
    stack("Ah 4s Qc Kh 5h 9d Qh 6d 2h")
    for page in (north, east):
        page.get_by_role("button", name="Ante").click()
        page.get_by_role("button", name="Progressive").click()
        press(page, "Deal")
    for page in (north, east, watcher):
        expect(page.locator(".meters")).to_have_text("Progressive 1,000.46")
        dealer = page.get_by_role("group", name="Dealer")
        expect(dealer.get_by_role("img", name="queen of clubs")).to_be_visible()
        expect(dealer.get_by_role("img", name="face down")).to_have_count(2)
    expect(status(north)).to_contain_text(facts("Dealer", "queen of clubs"))
    for page in (north, east):
        press(page, "Play")
    expect_net(north, "+36")
    adding_up = ["+5", "+5", "−1", "+5", "−3", "+25"]
    assert badges(north) == adding_up
    expect(north.locator(".yours .extras")).to_have_text("Ante Bonus +5Cap −3Envy +25")
    expect(east.get_by_role("group", name="North")).to_contain_text("North2nd+36")
    assert sorted(badges(east, ".seat[aria-label=North]")) == sorted(adding_up)

    north.goto("/history")
    north.get_by_role("link", name="Three Card Poker").click()
    expect_net(north, "+36")
    assert badges(north) == adding_up
    expect(north.locator(".meters")).to_have_text("Progressive 1,000.46")


def test_a_push_is_called_a_push_and_only_three_of_a_kind_lights_its_odds(visit, stack):
    page = visit("/play/red-dog")
    lit = page.locator(".track [aria-current=true]")
    stack("9c 9d 2h")
    press(page, "Deal")
    expect(status(page)).to_contain_text(facts("Bet", "returned"))
    expect(page.locator(".yours .plate b")).to_have_text("Push")
    expect(lit).to_have_accessible_name(facts("pair", "push"))
    stack("9c 9d 9h")
    press(page, "Deal")
    expect(lit).to_have_accessible_name(facts("three of a kind", "11 to 1"))


def test_keys_work_after_a_dialog_and_after_a_click_on_the_felt(visit):
    page = visit("/play/three-card", DESKTOP)
    deal = page.get_by_role("button", name="Deal")

    def read_the_rules():
        press(page, "Rules")
        page.keyboard.press("f")  # which a dialog keeps from the game
        page.keyboard.press("Escape")

    for distract, lost in [
        (read_the_rules, 1),
        (lambda: page.locator(".dealer .hand").click(), 1),
        (lambda: page.locator("button.spot.main").click(force=True), 6),
    ]:
        expect(deal).to_be_focused()
        distract()
        expect(deal).to_be_focused()
        page.keyboard.press("Enter")
        expect(status(page)).to_contain_text(facts("Play", "Fold"))
        distract()
        expect(status(page)).to_contain_text(facts("Play", "Fold"))
        page.keyboard.press("f")
        expect_net(page, f"-{lost}")


def test_four_colour_suits_are_remembered(visit, stack):
    colours = "faces => new Set(faces.map((face) => getComputedStyle(face).fill)).size"
    stack("2c 5s 7d 9s Jh Ks")
    page = visit("/play/three-card")
    press(page, "Deal")
    press(page, "Fold")
    faces = page.locator("#felt .face")
    expect(faces).to_have_count(6)
    assert faces.evaluate_all(colours) == 2
    press(page, "Menu")
    page.get_by_label("Four-colour suits").check()
    assert faces.evaluate_all(colours) == 4
    page.reload()
    expect(faces).to_have_count(6)
    assert faces.evaluate_all(colours) == 4


@pytest.mark.parametrize(
    "rules",
    [{"prime": "4-3"}, {"side_bets": json.dumps({"ruby": {"pays": {"pair in red": 20}}})}],
)
def test_a_bet_on_colours_keeps_the_cards_red_and_black(visit, stack, rules):
    stack("2c 5s 7d 9s Jh Ks")
    page = visit("/")
    page.evaluate("localStorage.cardpit = JSON.stringify({ colours: true, coach: 'off' })")
    open_table(page, rules=rules)
    press(page, "Deal")
    press(page, "Fold")
    expect(page.locator("#felt .face")).to_have_count(6)
    fill = "(face) => getComputedStyle(face).fill"
    hearts, diamonds, spades, clubs = (
        page.locator(f"#felt .face.{suit}").first.evaluate(fill)
        for suit in ("hearts", "diamonds", "spades", "clubs")
    )
    assert hearts == diamonds != spades == clubs
    press(page, "Menu")
    expect(page.locator("#two-colours")).to_be_visible()


# Audio that stays suspended until `wake`, as a browser's does until a tap. It counts the tones.
SLEEPING_AUDIO = """
localStorage.cardpit = JSON.stringify({ sound: true });
window.tones = 0;
const awake = new Promise((resolve) => { window.wake = resolve; });
AudioContext.prototype.resume = () => awake;
OscillatorNode.prototype.start = () => { window.tones++; };
OscillatorNode.prototype.stop = () => {};
"""


def test_sounds_that_could_not_be_played_in_time_are_dropped(visit):
    page = visit("/play/three-card", prepare=lambda page: page.add_init_script(SLEEPING_AUDIO))
    press(page, "Double")
    press(page, "Double")
    page.wait_for_timeout(300)
    page.evaluate("wake()")
    assert page.evaluate("tones") == 0
    press(page, "Double")
    assert page.evaluate("tones") == 2  # a chip's two


def test_no_socket_is_tried_until_the_server_answers_again(visit, server):
    sockets = []

    def note(socket):
        sockets.append(socket)

    page = visit("/play/red-dog", prepare=lambda page: page.on("websocket", note))
    expect_mode(page, "betting")
    server.stop()
    for _ in range(2):
        page.wait_for_event("requestfailed")
    assert len(sockets) == 1
    server.start()
    expect(page.locator("#line")).to_be_empty()
    assert len(sockets) == 2
