"""What a person does at the table's page, by the names that they see."""

import re
import uuid

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def status(page):
    return page.get_by_role("status")


def facts(*parts):
    """Text that holds these words and figures in order. `2` is not found in `12` or in `2.50`."""
    whole = [rf"(?<!\d)(?<!\d[.,]){re.escape(str(part))}(?![.,]?\d)" for part in parts]
    return re.compile(".*".join(whole), re.S | re.I)


def expect_net(page, net):
    """The round has ended, and the headline gives this gain or loss: `"+2"`, `"-19.50"`."""
    tone, verb = {"+": ("won", "win"), "-": ("lost", "lose")}[net[0]]
    expect(status(page).locator(f".headline.{tone}")).to_contain_text(facts(verb, net[1:]))


def expect_mode(page, mode):
    expect(page.locator("body")).to_have_attribute("data-mode", mode)


def slow_motion(page, rate):
    """So that a busy machine cannot miss the deal."""
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": rate})


def own_cards(page):
    cards = page.locator(".seat.yours .card:not([data-card=''])")
    expect(cards).to_have_count(3)
    return cards.evaluate_all("cards => cards.map((card) => card.dataset.card)")


def move(page, link, **move):
    """Make a move as this page's player, without the page."""
    path = link.replace("/table/", "/api/tables/")
    assert page.request.post(f"{path}/moves", data={"id": uuid.uuid4().hex, "move": move}).ok


def open_table(page, game="three-card", computers=0, **plan):
    """Seat this page's player, as North, at a new shared table, and give its path."""
    page.request.post("/api/players")
    plan = {"game": game, "sit": {"name": "North"}, "clock": 600, **plan}
    table = page.request.post("/api/tables", data=plan).json()["id"]
    for _ in range(computers):
        move(page, f"/table/{table}", type="seat-computer")
    page.goto(f"/table/{table}")
    expect(status(page)).not_to_be_empty()
    return f"/table/{table}"


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Sit down")
    expect(page.locator(".seat.yours")).to_contain_text(name)
    return page


def wager(within, title):
    """One wager's part of a rules form."""
    return within.get_by_role("group", name=title, exact=True)


def whole_table(within, title):
    return wager(within, title).get_by_label("Whole pay table")
