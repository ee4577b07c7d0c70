"""The drills in a browser."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from cardpit import RedDog, ThreeCardPoker
from cardpit.analysis.advice import advise
from tests.browser.looking import check_accessible
from tests.browser.sitting import facts
from tests.store.company import Company

pytestmark = [pytest.mark.slow, pytest.mark.both_editions]

# A reply in the standalone edition never crosses the network, where Playwright would see it.
KEEP_CASES = """() => {
  const { json } = Response.prototype;
  Response.prototype.json = async function () {
    const reply = await json.call(this);
    window.lastCase = reply.question?.case ?? window.lastCase;
    return reply;
  };
}"""


def hands(page, number):
    expect(page.locator("#question")).to_contain_text(f"Question {number}")
    faces = "hands => hands.map(h => [...h.children].map(card => card.dataset.card).join(' '))"
    return page.locator("#cards .cards").evaluate_all(faces)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def test_decisions_follow_the_rules_and_progress_is_kept(visit):
    game = RedDog(spread_pays="13-4-2-1")
    page = visit(f"/drills?game=red-dog&rules={quote(json.dumps(game.changes))}")
    (missed,) = hands(page, 1)
    changed = facts("spread 1", "13 to 1", "spread 2", "4 to 1")
    expect(page.locator("#changes").filter(has_text=changed)).to_be_visible()
    expect(page.get_by_role("button", name="Raise")).to_be_in_viewport(ratio=1)
    press(page, "Call" if advise(game, missed).best == "raise" else "Raise")
    expect(page.get_by_role("status")).to_contain_text(facts("spread of 1"))
    expect(page.get_by_role("button", name="Next")).to_be_focused()
    check_accessible(page)

    press(page, "Next")
    press(page, advise(game, *hands(page, 2)).best.capitalize())
    expect(page.locator(".verdict.right")).to_contain_text("Right")
    page.reload()
    expect(page.locator("#score")).to_contain_text("1 of 2")
    expect(page.locator("#score")).to_contain_text("To come back1")
    expect(page.get_by_role("link", name="With a glimpse")).to_have_count(0)


def test_a_glimpse_and_a_dealers_calls(visit):
    game, page = ThreeCardPoker(), visit("/drills?mode=glimpse")
    hand, seen = hands(page, 1)
    assert len(seen.split()) == 1
    press(page, advise(game, hand, dealer=seen).best.capitalize())
    expect(page.locator(".verdict.right")).to_contain_text("Right")

    page.evaluate(KEEP_CASES)
    page.get_by_role("link", name="Dealing").click()
    expect(page.get_by_role("button", name="Check")).to_be_visible()
    case = page.evaluate("lastCase")
    lines = game.settle(case["bets"], *hands(page, 1), case["choice"]).lines
    press(page, "Check")
    expect(page.get_by_role("group", name="qualify")).to_contain_text(facts("needs", "answer"))

    unqualified = "not qualified" in game.describe_later((), game.read_deal(case["dealer"])[0][0])
    press(page, "No" if unqualified else "Yes")
    press(page, "Player" if lines[0].net > 0 else "Dealer" if lines[0].net < 0 else "Nobody")
    press(page, "Nothing")
    for wager, stake, net, _ in lines:
        title = game.title_of(wager) + (f" of {stake}" if stake else "")
        step = page.get_by_role("group", name=title, exact=True)
        if net > 0:
            step.get_by_role("textbox").fill(str(net))
        else:
            step.get_by_role("button", name="Loses" if net else "Push").click()
    check_accessible(page)
    press(page, "Check")
    expect(page.locator(".verdict.right")).to_contain_text("Right")
    expect(page.locator("#score")).to_contain_text("Pace")


@pytest.mark.served_only
def test_practising_a_running_shoe_mistake_shows_the_cards_gone(visit, server, stack):
    stack("Kc Kd Kh")
    person = Company(server.house).alone(RedDog(decks=1, penetration="75%"))
    person.bet(10)  # three kings, which leave the next spread of 6 worth a raise
    stack("3c Tc 5d")
    person.bet(10), person.choose("call")
    page = visit(f"/enter/{server.house.players.link_for(person.player)}")
    page.goto("/stats")
    page.get_by_role("link", name="Practise: ").click()
    expect(page.locator("#situation")).to_contain_text(facts("3 cards", "3 kings"))
    expect(page.locator("#situation")).to_be_in_viewport(ratio=1)
    expect(page.locator("#rule")).to_contain_text("6")
    press(page, "Raise")
    expect(page.locator(".verdict.right")).to_contain_text("Right")


def test_a_glimpse_is_drilled_by_group(visit):
    page = visit("/drills?game=three-card&mode=glimpse&tells=QKA")
    expect(page.locator("#situation")).to_contain_text("can tell only", timeout=90_000)
    groups = page.get_by_label("Know the card only as")
    groups.fill("A/KA")
    groups.press("Enter")
    expect(page.locator("#setting-error")).to_contain_text("two groups", timeout=60_000)
    groups.fill("A/JQK")
    groups.press("Enter")
    expect(page.locator("#rule")).to_contain_text("J to K", timeout=90_000)
    page.get_by_role("button", name="Fold").click()
    expect(page.locator("#rule")).to_contain_text("A-9-2")
    # The hand is drawn at random, and only a wrong answer is followed by the rule.
    marked = re.compile("^Right|A-9-2")
    expect(page.locator("#marking")).to_contain_text(marked, timeout=60_000)
    check_accessible(page)
