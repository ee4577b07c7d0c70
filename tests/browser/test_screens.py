"""All the screens are one page: its addresses, Back, and what a screen leaves behind."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looking import check_accessible
from tests.browser.sitting import expect_mode, open_table, press, slow_motion, status, whole_table

pytestmark = pytest.mark.slow

# Counts what is running, whoever started it and however.
COUNTING = """
const running = { timers: new Set(), observers: new Set(), sockets: [] };
for (const kind of ["Timeout", "Interval"]) {
  const [set, clear] = [window[`set${kind}`], window[`clear${kind}`]];
  window[`set${kind}`] = (act, ...rest) => {
    const id = set(() => (kind === "Timeout" && running.timers.delete(id), act()), ...rest);
    return running.timers.add(id) && id;
  };
  window[`clear${kind}`] = (id) => (running.timers.delete(id), clear(id));
}
window.ResizeObserver = class extends ResizeObserver {
  observe(element) { running.observers.add(this); super.observe(element); }
  disconnect() { running.observers.delete(this); super.disconnect(); }
};
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); running.sockets.push(this); }
};
window.count = () => ({
  timers: running.timers.size,
  observers: running.observers.size,
  sockets: running.sockets.filter(({ readyState }) => readyState < WebSocket.CLOSING).length,
});
"""
WITH_LISTENERS = """({
  ...count(),
  listeners: [window, document, document.body]
    .flatMap((target) => Object.values(getEventListeners(target)).flat().map(({ type }) => type))
    .sort(),
  marks: [document.documentElement.className, ...document.body.getAttributeNames()],
  parts: [...document.body.children].map(({ tagName }) => tagName),
})"""


def running(page):
    asked = {"expression": WITH_LISTENERS, "includeCommandLineAPI": True, "returnByValue": True}
    return page.context.new_cdp_session(page).send("Runtime.evaluate", asked)["result"]["value"]


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def back_in_the_lobby(page):
    page.get_by_role("link", name=re.compile("^Cardpit")).click()
    expect(page.locator(".welcome #purse")).to_contain_text("chips")
    return running(page)


def test_no_timer_listener_or_socket_outlives_its_screen(visit):
    page = visit(prepare=lambda page: page.add_init_script(COUNTING))
    link = open_table(page, computers=1)
    page.goto("/")
    page.evaluate("window.samePage = true")
    at_rest = back_in_the_lobby(page)
    assert (at_rest["timers"], at_rest["observers"], at_rest["sockets"]) == (0, 0, 0)

    page.locator(f"a[href='{link}']").click()
    expect_mode(page, "betting")
    busy = running(page)
    assert min(busy["timers"], busy["observers"], busy["sockets"]) > 0
    assert len(busy["listeners"]) > len(at_rest["listeners"])
    assert back_in_the_lobby(page) == at_rest

    follow(page, "Three Card Poker")
    press(page, "Deal")
    press(page, "Fold")
    expect_mode(page, "result")
    assert back_in_the_lobby(page) == at_rest

    for links, sign in [
        (["History", "Three Card Poker"], "#status .headline"),
        (["Luck and skill"], ".plot svg"),
        (["Drills"], "#answers button"),
        (["Open a table"], "#edges li"),
        (["Your devices"], "#who b"),
        (["Odds lab"], "#games a"),  # left while it is still counting
    ]:
        for name in links:
            follow(page, name)
            expect(page.locator(".welcome")).to_have_count(0)
        expect(page.locator(sign).first).to_be_visible()
        assert back_in_the_lobby(page) == at_rest, links
    assert page.evaluate("window.samePage")


def test_a_table_left_in_mid_deal_draws_nothing_on_the_next_screen(visit):
    page = visit(reduced_motion="no-preference")
    follow(page, "Three Card Poker")
    expect_mode(page, "betting")
    slow_motion(page, 0.001)
    press(page, "Deal")
    expect_mode(page, "dealing")
    page.evaluate("window.dealing = document.getAnimations()")
    page.go_back()
    expect(page.get_by_role("link", name="Finish the hand")).to_be_visible()
    page.evaluate("dealing.forEach(({ id }, n) => id === 'cards' && dealing[n].finish())")
    assert page.locator("body").get_attribute("data-mode") is None
    page.go_forward()
    press(page, "Fold")
    page.keyboard.press("Shift")
    slow_motion(page, 1)
    expect(status(page)).to_contain_text("You lose")


def test_back_forward_and_a_reload_find_each_screen_as_it_was(visit):
    page = visit("/lab/red-dog?decks=1")
    pays = whole_table(page.locator("#first"), "Spread pays")
    pays.fill("13-4-2-1")
    expect(page).to_have_url(re.compile("13-4-2-1"))
    follow(page, "A hand")
    expect(page.locator("#slots")).to_be_visible()
    follow(page, "History")
    expect(page).to_have_title("History · Cardpit")
    expect(page.get_by_role("heading", name="History")).to_be_focused()
    page.reload()
    expect(page.locator("#none")).to_be_visible()
    page.go_back()
    expect(page.locator("#slots")).to_be_visible()
    page.go_back()
    expect(page.locator("#edges")).to_contain_text("player's edge")
    expect(page).to_have_url(re.compile("/lab/red-dog.decks=1"))
    page.go_forward()
    page.go_forward()
    expect(page.locator("#none")).to_be_visible()


def test_an_unknown_address_says_so_and_leads_to_the_lobby(visit):
    page = visit("/play/red-dog/more")
    expect(page.get_by_role("heading")).to_contain_text("no such page")
    check_accessible(page)
    follow(page, "Back to the lobby")
    expect(page.locator("#purse")).to_contain_text("1,000")


def test_a_page_that_outlasts_an_upgrade_loads_afresh_before_it_takes_new_code(visit, monkeypatch):
    page = visit()
    expect(page.locator("#purse")).to_contain_text("1,000")
    page.evaluate("window.samePage = true")
    monkeypatch.setattr("cardpit.web.routes.pages.VERSION", "99")
    follow(page, "History")
    expect(page.locator("#none")).to_be_visible()
    assert page.evaluate("window.samePage") is None
