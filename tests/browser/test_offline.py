"""The standalone edition's page: its start, its addresses, flight mode and new versions."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from scripts.site.offline import add_service_worker
from tests.browser.editions import link, wait_for_python
from tests.browser.looking import check_accessible
from tests.browser.sitting import expect_mode, expect_net, press, status
from tests.browser.standalone import STARTING, serving_site

pytestmark = pytest.mark.slow

# It ends when the attempt does, and says whether a new version is now waiting.
UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing ?? registration.waiting;
  while (worker.state === "installing") await new Promise((done) => (worker.onstatechange = done));
  return worker.state;
}"""
KEPT = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).map(({ url }) => url);
}"""
LATE = "static/js/stats/main.js"  # no test here opens that screen before its version is decided
READ_LATE = f"async () => (await fetch('{LATE}')).text()"


@pytest.fixture
def host(site, tmp_path):
    """A copy of the site, which a test may change or stop."""
    with serving_site(shutil.copytree(site.folder, tmp_path / "cardpit")) as host:
        yield host


@pytest.fixture
def saved(people, host):
    """A page whose one visit has been to the lobby."""
    page = people.new_page()
    page.goto(host.url)
    expect(page.locator("#offline")).to_contain_text("is saved", timeout=STARTING)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    return page


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def version(page):
    return page.locator("html").get_attribute("data-version")


def publish_next_version(folder):
    with (folder / LATE).open("a") as script:
        script.write("// The next version.\n")
    add_service_worker(folder)


def test_the_lobby_shows_before_python_and_keeps_a_choice(people, host):
    page, held, asked = people.new_page(service_workers="block"), [], []
    page.context.on("request", lambda request: asked.append(request.url))
    page.context.route("**/cardpit.pack", lambda route: held.append(route))
    page.goto(host.url)
    expect(page.locator("main")).to_contain_text(re.compile("friends need a server.*cardpit --lan"))
    expect(page.locator("#join, a[href*=devices]")).to_have_count(0)
    expect(page.locator("#loading")).to_contain_text(re.compile(r"\d+%"))
    assert page.get_by_role("progressbar").evaluate("bar => bar.value") < 1
    check_accessible(page)
    follow(page, "Three Card Poker")
    expect_mode(page, "loading")
    expect(page.locator("#loading")).to_be_visible()

    page.context.unroute("**/cardpit.pack")
    wait_for_python(page)
    assert held
    press(page, "Deal")
    press(page, "Fold")
    expect_net(page, "-1")
    press(page, "Menu")
    menu = page.get_by_role("dialog")
    expect(menu).to_contain_text("Your own device deals")
    expect(menu.get_by_role("link", name=re.compile("friends|device"))).to_have_count(0)
    links = page.locator("a[href]").evaluate_all("links => links.map(({ href }) => href)")
    assert [each for each in asked + links if not each.startswith(host.url)] == []


def test_after_one_visit_every_screen_works_in_flight_mode(saved, host):
    page = saved
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], host.url)
    assert all(path.startswith("/cardpit/") for path in host.asked)
    host.stop()
    page.context.set_offline(True)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    page.goto(link(host.url, "/lab/three-card?pair_plus=40-30-6-3-1#card"))
    expect(page.locator("#pocket")).to_contain_text("7.28%", timeout=STARTING)
    follow(page, "Drills")
    expect(page.locator("#question")).to_contain_text("Question 1", timeout=STARTING)
    follow(page, "Cardpit")
    follow(page, "Check a table")
    expect(page.get_by_role("heading", level=1)).to_have_text("Check a table")
    follow(page, "Cardpit")
    follow(page, "Open a table")
    expect(page.get_by_role("radio", name="With friends")).to_have_count(0)
    press(page, "Open the table")
    press(page, "Deal")
    press(page, "Fold")
    expect_net(page, "-1")
    follow(page, "Cardpit home")
    follow(page, "Luck and skill")
    expect(status(page)).to_contain_text("1 round")
    follow(page, "History")
    follow(page, "Three Card Poker")
    expect_net(page, "-1")
    icons = "icons => Promise.all(icons.map(async ({ url }) => (await fetch(url)).ok))"
    assert page.evaluate(icons, manifest["manifest"]["icons"]) == [True] * 3


def test_a_new_version_waits_for_the_round_to_end(saved, host):
    page, old = saved, version(saved)
    follow(page, "Three Card Poker")
    press(page, "Deal")
    expect_mode(page, "choosing")
    publish_next_version(host.folder)
    host.asked.clear()
    assert page.evaluate(UPDATE) == "installed"
    assert {path.removeprefix("/cardpit/") for path in host.asked} == {
        "service-worker.js",
        "",
        LATE,
    }
    host.stop()  # it has been fetched whole

    follow(page, "Cardpit home")
    expect(page.get_by_role("link", name="Finish the hand")).to_be_visible()
    page.wait_for_timeout(13_000)  # longer than the page waits for an idle player
    assert version(page) == old
    assert "next version" not in page.evaluate(READ_LATE)
    follow(page, "Finish the hand")
    press(page, "Fold")
    expect_net(page, "-1")

    expect(page.locator("html")).not_to_have_attribute("data-version", old, timeout=STARTING)
    expect(page.locator("#purse")).to_have_text("999 chips", timeout=STARTING)
    assert "next version" in page.evaluate(READ_LATE)
    assert sum(LATE in url for url in page.evaluate(KEPT)) == 1


def test_a_half_published_version_is_never_taken(saved, host, site):
    page, old = saved, version(saved)
    publish_next_version(host.folder)
    shutil.copy(site.folder / LATE, host.folder / LATE)
    assert page.evaluate(UPDATE) == "redundant"
    page.reload()
    expect(page.locator("#offline")).to_contain_text("is saved", timeout=STARTING)
    assert version(page) == old
