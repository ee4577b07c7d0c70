"""A browser keeps one jar of cookies for all the ports of a host, as httpx does."""

import httpx
import pytest

from cardpit.store.backup import back_up
from tests.web.serving import serving


@pytest.fixture
def other(tmp_path):
    with serving(f"sqlite:///{tmp_path}/other.db") as other:
        yield other


@pytest.fixture
def browser():
    with httpx.Client(trust_env=False, verify=False, timeout=30) as browser:
        yield browser


def visit(browser, server):
    browser.post(f"{server.url}/api/players").raise_for_status()
    return browser.get(f"{server.url}/api/me").json()["name"]


def token_of(server, name):
    players = server.house.players
    return players.use_link(players.link_for(players.named(name)))


def enter(browser, server, name):
    players = server.house.players
    browser.get(f"{server.url}/enter/{players.link_for(players.named(name))}")


def test_two_stores_on_one_host_each_keep_their_player(server, other, browser):
    enter(browser, server, "North")
    enter(browser, other, "South")
    other.stop()
    other.start()
    assert [visit(browser, each) for each in (server, other, server)] == ["North", "South", "North"]


def test_a_store_and_its_copy_each_keep_their_players(server, browser, tmp_path):
    token_of(server, "West")
    back_up(server.house.store.engine, tmp_path / "copy.db")
    with serving(f"sqlite:///{tmp_path}/copy.db") as copy:
        for each, name in [(server, "North"), (copy, "South"), (server, "East")]:
            enter(browser, each, name)
        assert [visit(browser, each) for each in (copy, server, copy)] == ["South", "East", "South"]


def test_the_released_cookie_signs_in_and_outlives_a_visit_to_another_store(server, other, browser):
    browser.cookies.set("cardpit", token_of(server, "North"), domain="127.0.0.1")
    assert [visit(browser, each) for each in (other, server)] == ["Guest", "North"]
    browser.cookies.delete("cardpit")
    assert visit(browser, server) == "North"


def test_a_link_changes_the_player_under_both_names(server, browser):
    assert visit(browser, server) == "Guest"
    enter(browser, server, "North")
    names = [server.house.players.with_token(token).name for token in browser.cookies.values()]
    assert names == ["North", "North"]
