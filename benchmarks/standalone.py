"""The standalone edition in Chromium: its start, a move, a changed pay table, and its download.

Run `python -m benchmarks.standalone`. It exits with status 1 if a target is missed.
"""

import gzip
import itertools
import shutil
import sqlite3
import statistics
import sys
import tempfile
import uuid
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.big_store import store_with
from benchmarks.timing import report
from scripts.site.bytecode import PYODIDE
from tests.browser.chromium import launch
from tests.browser.standalone import STARTING, Site, build_site, put_in_storage, serving_site
from tests.web.serving import serving

ROUNDS = 10_000
STARTS = 5
TABLE = "?at=/play/three-card"

# Pyodide as it is published, with nothing else. Both clocks run from the opening of the page.
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
BARE_PAGE = """<!doctype html><script>
const worker = new Worker("worker.js", { type: "module" });
window.done = new Promise((resolve) => (worker.onmessage = () => resolve(performance.now())));
</script>"""
DEAL_AT_ONCE = """
window.done = new Promise((resolve) => {
  const timer = setInterval(() => {
    const mode = document.body?.dataset.mode;
    if (mode === "betting" || mode === "result") document.getElementById("deal").click();
    if (mode !== "choosing") return;
    clearInterval(timer);
    resolve(performance.now());
  }, 20);
});
"""
TIMED_REQUEST = """async ([path, body]) => {
  const main = document.querySelector("script[src$='main.js']").src;
  const { api } = await import(new URL("common/api.js", main));
  const start = performance.now();
  const reply = await api(path, body, 60_000);
  return [(performance.now() - start) / 1000, reply];
}"""


def in_turn(
    work: Callable[[], float], yardstick: Callable[[], float], runs: int
) -> tuple[float, float]:
    """The median of the seconds that each gives. They take turns, after one run to warm up."""
    times = [(work(), yardstick()) for _ in range(runs + 1)][1:]
    return statistics.median(t[0] for t in times), statistics.median(t[1] for t in times)


def first_card(browser: BrowserContext, site: Site) -> float:
    with browser.new_page() as page:
        page.emulate_media(reduced_motion="reduce")  # so that the cards show as they are dealt
        page.add_init_script(DEAL_AT_ONCE)
        page.goto(site.url + TABLE)
        took = page.evaluate("done") / 1000
        page.get_by_role("button", name="Fold", exact=True).click()
        page.locator(".headline.lost").wait_for()
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")  # so that all is cached
    return took


def bare_boot(browser: BrowserContext, site: Site) -> float:
    with browser.new_page() as page:
        page.goto(f"{site.url}../bare/")
        return page.evaluate("done") / 1000


def start(browser: BrowserContext, site: Site) -> bool:
    bare = shutil.copytree(PYODIDE, site.folder.with_name("bare"))
    (bare / "worker.js").write_text(BARE_WORKER)
    (bare / "index.html").write_text(BARE_PAGE)
    times = in_turn(lambda: first_card(browser, site), lambda: bare_boot(browser, site), STARTS)
    return report("The first card, against bare Pyodide", *times, 2)


def mover(page: Page) -> Callable[[], float]:
    """Each call is one move: a bet, or the choice that follows it."""
    _, view = page.evaluate(TIMED_REQUEST, ["/own-table", {"game": "three-card"}])

    def move() -> float:
        nonlocal view
        choose, bet = {"type": "choose", "choice": "fold"}, {"type": "bet", "bets": {"ante": "1"}}
        made = (choose if view["you"]["choices"] else bet) | {"round": view["round"]}
        body = {"id": uuid.uuid4().hex, "move": made}
        took, reply = page.evaluate(TIMED_REQUEST, [f"/tables/{view['id']}/moves", body])
        view = reply["table"]
        return took

    return move


def changer(page: Page) -> Callable[[], float]:
    """No pay table is asked about twice, so nothing is answered from a cache."""
    questions = ({"rules": {"pair_plus": f"{top}-30-6-3-1"}} for top in itertools.count(41))
    return lambda: page.evaluate(TIMED_REQUEST, ["/lab/three-card/odds", next(questions)])[0]


def against_the_server(browser: BrowserContext, site: Site, folder: Path) -> list[bool]:
    cookie = store_with(ROUNDS, folder / "served.db")
    with closing(sqlite3.connect(folder / "served.db")) as connection:
        connection.execute("VACUUM INTO ?", [str(folder / "stored.db")])
    with serving(f"sqlite:///{folder}/served.db") as server:
        alone, served = browser.new_page(), browser.new_page()
        put_in_storage(alone, site, folder / "stored.db")
        browser.add_cookies([{"name": "cardpit", "value": cookie, "url": server.url}])
        alone.goto(site.url)
        served.goto(server.url)
        for page in (alone, served):
            assert page.evaluate(TIMED_REQUEST, ["/rounds?count=1"])[1][0]["id"] == ROUNDS
        moves = in_turn(mover(alone), mover(served), 61)
        changes = in_turn(changer(alone), changer(served), 41)
    return [
        report(f"A move after {ROUNDS:,} rounds, against served", *moves, 10),
        report("A changed pay table, against served", *changes, 10),
    ]


def download(browser: BrowserContext, site: Site) -> list[bool]:
    """What a first visit fetches, as a server that compresses would send it."""
    asked: list[str] = []
    browser.on("request", lambda request: asked.append(request.url))
    with browser.new_page() as page:
        # The calculator starts on the move that deals the hand, and is no part of the way to it.
        page.route("**/calculator_worker.js", lambda route: route.abort())
        page.goto(site.url)
        page.get_by_role("link", name="Three Card Poker").first.click()
        page.get_by_role("button", name="Deal", exact=True).click()
        page.get_by_role("button", name="Fold", exact=True).wait_for()
    paths = {unquote(url.removeprefix(site.url).partition("?")[0]) for url in asked}
    first = {site.folder / (path or "index.html") for path in paths}
    assert site.folder / "python" / "table.pack" in first
    every = {file for file in site.folder.rglob("*") if "licences" not in file.parts}
    return [weigh("Before the first hand", first, 12), weigh("In all", every, 17)]


def weigh(name: str, files: set[Path], most: float) -> bool:
    contents = [file.read_bytes() for file in files if file.is_file()]
    size = sum(min(len(each), len(gzip.compress(each, 6))) for each in contents) / 1e6
    raw = sum(map(len, contents)) / 1e6
    verdict = "ok" if size <= most else "MISSED"
    print(f"{name:<44}{size:9.2f} MB compressed, {raw:.2f} MB not (at most {most:g}) {verdict}")
    return size <= most


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving_site(build_site(Path(folder))) as site,
        sync_playwright() as playwright,
    ):
        with launch(playwright) as new, new.new_context(service_workers="block") as browser:
            browser.set_default_timeout(STARTING)
            met = download(browser, site)
        with launch(playwright, Path(folder, "profile")) as browser:
            browser.set_default_timeout(STARTING)
            met += [start(browser, site), *against_the_server(browser, site, Path(folder))]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
