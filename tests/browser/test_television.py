"""What a room sees of a games night, when the figures are long and somebody was away."""

import pytest
from playwright.sync_api import expect

from cardpit import ThreeCardPoker
from tests.browser.sitting import open_table, sit, status
from tests.browser.test_surprises import TALL_PHONE, move

pytestmark = pytest.mark.slow

CUT_SHORT = "parts => parts.filter((part) => part.scrollWidth > part.clientWidth).length"
RIGHT_OF_TEXT = """(part) => {
  const text = new Range();
  text.selectNodeContents(part);
  return text.getBoundingClientRect().right;
}"""


def test_a_jackpot_is_told_and_hides_no_name_and_no_card(visit, stack):
    stack("9d As Jh 4c Ks 8c 2h Qs 3d")
    north, east = visit("/", TALL_PHONE), visit("/")
    rules = ThreeCardPoker.load("progressive").rules
    link = open_table(north, rules=rules, night={"stack": "10000"})
    east.request.post("/api/players")
    move(east, link, type="sit", name="East", chair=0)
    television = visit(f"{link}?tv", {"width": 1280, "height": 720})
    expect(status(television)).to_contain_text("to bet")
    for page in (north, east):
        move(page, link, type="bet", round=1, bets={"ante": "1", "progressive": "1"})

    headline = north.locator(".headline")
    expect(headline).to_contain_text("straight flush")
    assert headline.evaluate(RIGHT_OF_TEXT) <= north.locator("#seconds").bounding_box()["x"]
    for page in (north, east):
        move(page, link, type="choose", round=1, choice="play")
    for page in (north, television):
        expect(page.locator("#latest")).to_contain_text("North wins 999.46")
    assert north.locator("#subtitle").evaluate_all(CUT_SHORT) == 0
    names = television.locator("#standings tbody th")
    expect(names).to_have_text(["North", "East"])
    assert names.evaluate_all(CUT_SHORT) == 0

    move(north, link, type="close")
    expect(television.locator("#final")).to_be_in_viewport(ratio=0.99)
    felt, final = (television.locator(part).bounding_box() for part in (".stage", "#final"))
    assert final["x"] >= felt["x"] + felt["width"]


def test_a_phone_that_slept_while_its_seat_moved_is_told_rounds_later(visit):
    north = visit("/")
    link = open_table(north, night={"stack": "100"})
    old, new = sit(visit(link), "East"), visit("/")
    old.goto("/")
    new.request.post("/api/players")
    view = north.request.get(link.replace("/table/", "/api/tables/")).json()
    chair = next(seat["chair"] for seat in view["seats"] if seat["name"] == "East")
    move(new, link, type="claim", chair=chair)
    move(old, link, type="hand-back", chair=chair, agree=True)
    for round in (1, 2):
        for page in (north, new):
            move(page, link, type="bet", round=round, bets={"ante": "1"})
        for page in (north, new):
            move(page, link, type="choose", round=round, choice="fold")
    for paused in (True, False):
        move(north, link, type="pause", paused=paused)
    old.goto(link)
    expect(old.locator("#latest")).to_contain_text("Your seat as East")
