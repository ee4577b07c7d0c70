"""The standalone edition keeps what is the player's, whatever happens to a tab or its storage."""

import json
import sqlite3
from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error, expect

from tests.browser.looking import PHONE
from tests.browser.sitting import facts, own_cards, press, status
from tests.browser.standalone import STARTING, ask, put_in_storage, run_python, worker_of
from tests.reliability.record_format import FORMATS

pytestmark = pytest.mark.slow

TABLE = "?at=/play/three-card"
patiently = {"timeout": STARTING}


@pytest.fixture
def phone(browser, site):
    """One browser, with nothing stored. A script's error fails the test."""
    faults = []
    options = {"viewport": PHONE, "reduced_motion": "reduce", "service_workers": "block"}
    with browser.new_context(base_url=site.url, **options) as context:
        context.set_default_timeout(STARTING)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        yield context
    assert faults == []


def tab(phone, address=""):
    page = phone.new_page()
    page.goto(f"./{address}")
    return page


def chips(page):
    return ask(page, "/me")[1]["balance"]


def fold_a_hand(page):
    press(page, "Deal")
    press(page, "Fold")
    expect(status(page).locator(".headline.lost")).to_be_visible()


def test_the_first_hand_needs_no_numpy_and_survives_a_killed_tab(phone):
    page = tab(phone)
    page.evaluate("() => { navigator.storage.persist = async () => (window.askedToKeep = true) }")
    page.get_by_role("link", name="Three Card Poker").first.click()
    press(page, "Deal")
    cards = own_cards(page)
    assert page.evaluate("window.askedToKeep")
    loaded = run_python(worker_of(page, "table"), "import sys; list(sys.modules)")
    assert {"sqlalchemy", "numpy", "alembic"} & set(loaded) == {"sqlalchemy"}
    with suppress(Error):
        page.goto("chrome://crash")

    page = tab(phone, TABLE)
    page.get_by_role("button", name="Fold", exact=True).wait_for()
    assert own_cards(page) == cards
    press(page, "Fold")
    expect(status(page).locator(".headline.lost")).to_be_visible()
    assert (chips(page), len(ask(page, "/rounds")[1])) == ("999.00", 1)


@pytest.mark.parametrize("hears", [True, False], ids=["awake", "asleep"])
def test_the_later_tab_takes_over(phone, hears):
    first = tab(phone, TABLE)
    fold_a_hand(first)
    if not hears:  # a frozen tab may miss the news, and must be stopped when it next writes
        worker_of(first, "table").evaluate(
            """async () => {
              const { StoredFile } = await import(new URL("storage.js", location.href));
              StoredFile.prototype.hasSetAside = async () => false;
            }"""
        )
    second = tab(phone, TABLE)
    assert chips(second) == "999.00"
    if not hears:
        first.get_by_role("button", name="Deal").click()
    expect(first.locator("#stopped")).to_contain_text("another tab")
    assert ask(first, "/me")[0] == 507
    fold_a_hand(second)
    second.reload()
    assert (chips(second), len(ask(second, "/rounds")[1])) == ("998.00", 2)


def test_a_full_store_refuses_the_move_and_loses_nothing(phone):
    page = tab(phone, TABLE)
    fold_a_hand(page)
    worker = worker_of(page, "table")
    worker.evaluate(
        """() => {
          const put = IDBObjectStore.prototype.put;
          self.room = 1; // so that the save fails when it is partly done
          IDBObjectStore.prototype.put = function (...args) {
            if (self.room-- <= 0) throw new DOMException("", "QuotaExceededError");
            return put.apply(this, args);
          };
        }"""
    )
    press(page, "Deal")
    expect(page.locator("#problem")).to_contain_text("storage is full")
    expect(page.get_by_role("button", name="Fold", exact=True)).to_have_count(0)
    assert chips(page) == "999.00"

    worker.evaluate("self.room = Infinity")
    fold_a_hand(page)
    page.reload()
    assert (chips(page), len(ask(page, "/rounds")[1])) == ("998.00", 2)


def test_a_refused_store_says_so(phone, site):
    script = (site.folder / "static/js/standalone/table_worker.js").read_text("utf-8")
    refusing = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };\n" + script
    phone.route(
        "**/table_worker.js", lambda r: r.fulfill(body=refusing, content_type="text/javascript")
    )
    expect(tab(phone).locator("#stopped")).to_contain_text("Allow this site to keep data")


def test_a_download_that_fails_says_so(phone):
    phone.route("**/pyodide.asm.wasm", lambda route: route.abort())
    expect(tab(phone).locator("#stopped")).to_contain_text("could not load")


def test_the_lab_says_that_it_waits_for_the_calculator(phone):
    held = []
    phone.route("**/calculator_worker.js", lambda route: held.append(route))
    page = tab(phone, "?at=/lab/red-dog")
    waiting = page.get_by_text("Starting the calculator")
    expect(waiting).to_be_visible(**patiently)
    held[0].continue_()
    expect(page.locator("#board")).to_be_visible(**patiently)
    expect(waiting).to_be_hidden()


def load(page, file):
    with page.expect_file_chooser() as choosing:
        press(page, "Load a backup")
    choosing.value.set_files(file)


def saved(page, name, file):
    with page.expect_download() as download:
        press(page, name)
    download.value.save_as(file)
    return file


def test_backups_go_both_ways_and_are_checked_first(phone, cardpit, tmp_path):
    cardpit("play", "3cp", typing="10\nf\n25\nf\n")
    theirs = cardpit("backup", tmp_path / "theirs.db", "--json").json["file"]
    (cheating := tmp_path / "cheating.db").write_bytes((tmp_path / "theirs.db").read_bytes())
    with closing(sqlite3.connect(cheating)) as connection, connection:
        connection.execute("UPDATE accounts SET balance = balance + 100")
    (words := tmp_path / "words.db").write_text("Not a store")

    page = tab(phone, TABLE)
    fold_a_hand(page)
    page.goto("./")
    ours = saved(page, "Save a backup", tmp_path / "ours.db")
    for file, cause in [(words, "not a Cardpit backup"), (cheating, "fails `cardpit verify`")]:
        load(page, file)
        expect(page.locator("#backups")).to_contain_text(cause, **patiently)
    load(page, theirs)
    expect(page.locator("#backups")).to_contain_text(facts(2, "rounds", 965), **patiently)
    assert chips(page) == "999.00"
    with page.expect_event("load"):
        press(page, "Use this backup")
    expect(page.locator("#purse")).to_contain_text("965", **patiently)

    for file in (ours, saved(page, "Save what was here before", tmp_path / "before.db")):
        assert cardpit("restore", file, "--json").json["rounds"] == 1
        assert cardpit("history", "--json").json["balance"] == "999.00"


@pytest.mark.parametrize("revision", ["0001", "0002"])
def test_a_store_of_an_earlier_format_is_upgraded_whole(phone, site, revision, cardpit, tmp_path):
    with closing(sqlite3.connect(old := tmp_path / "old.db")) as connection:
        connection.executescript((FORMATS / f"{revision}.sql").read_text("utf-8"))
    export = json.loads((FORMATS / f"{revision}.json").read_text("utf-8"))
    page = phone.new_page()
    put_in_storage(page, site, old)
    page.goto("./")
    assert chips(page) == export["balance"]
    rounds = ask(page, "/history.json")[1]["rounds"]
    assert [each["hand"] for each in rounds] == [each["hand"] for each in export["rounds"]]
    assert saved(page, "Save what was here before", tmp_path / "kept.db").read_bytes() == (
        old.read_bytes()
    )

    page.goto(TABLE)  # its hand in play is still there, and it needs no second upgrade
    press(page, "Fold")
    expect(status(page).locator(".headline")).to_be_visible()
    assert len(ask(page, "/rounds")[1]) == len(rounds) + 1


def test_a_damaged_store_can_give_way_to_a_backup(phone, site, cardpit, tmp_path):
    cardpit("play", "3cp", typing="10\nf\n")
    backup = cardpit("backup", tmp_path / "backup.db", "--json").json["file"]
    (damaged := tmp_path / "damaged.db").write_bytes(b"\xff" * 40_000)
    page = phone.new_page()
    put_in_storage(page, site, damaged)
    page.goto("./")
    expect(page.locator("#purse")).to_contain_text("damaged", **patiently)
    load(page, backup)
    with page.expect_event("load"):
        press(page, "Use this backup")
    expect(page.locator("#purse")).to_contain_text("990", **patiently)
