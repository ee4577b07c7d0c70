"""The page of luck and skill."""

import pytest
from playwright.sync_api import expect

from cardpit import ThreeCardPoker
from tests.browser.looking import DESKTOP, check_accessible
from tests.browser.sitting import facts
from tests.store.company import Company

pytestmark = pytest.mark.slow

DEALS = ["Qc 2c 6d 7d 4h 9h"] * 6 + ["Ac 2c Ad 7d 4h 9h"]


def test_a_result_is_split_and_a_mistake_leads_to_its_replay_and_to_practice(visit, server, stack):
    page = visit("/stats")
    expect(page.get_by_role("link", name="Take a seat")).to_be_visible()

    person = Company(server.house).alone(ThreeCardPoker())
    for deal in DEALS:
        stack(deal)
        person.bet(10), person.choose("fold")
    page.goto(f"/enter/{server.house.players.link_for(person.player)}")
    page.goto("/stats")
    expect(page.get_by_role("status")).to_contain_text(facts(70, "down", "7 rounds"))
    *parts, net = (float(n.replace("−", "-")) for n in page.locator("#parts b").all_inner_texts())
    assert (parts[0], round(sum(parts), 2), net) == (-2.36, -70, -70)

    expect(page.locator(".plot polyline")).to_have_count(4)
    page.get_by_text("The chart's figures").click()
    expect(page.locator("#path tbody tr").last).to_contain_text("−70")
    expect(page.get_by_role("row", name="High card 6 5.2")).to_be_visible()
    page.get_by_role("button", name="More mistakes").click()
    expect(page.locator("#mistakes li")).to_have_count(7)
    check_accessible(page)
    page.set_viewport_size(DESKTOP)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    costliest = page.locator("#mistakes li").first
    expect(costliest.get_by_role("link", name="Replay")).to_have_attribute("href", "/replay/7")
    costliest.get_by_role("link", name="Practise").click()
    expect(page.get_by_role("img", name="ace of diamonds")).to_be_visible()
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".verdict.right")).to_contain_text("Right")
