"""Rounds and the lab, in both editions, in Firefox and in WebKit.

Only `.ci/run` names this file, because it installs those browsers.
"""

import pytest

from tests.browser.editions import link
from tests.browser.looking import OFF_SCREEN, SMALL_TEXT
from tests.browser.other_browsers import Firefox, WebKit, opened
from tests.browser.standalone import serving_site

ENTER = "\ue007"


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_both_games_and_the_lab(kind, server, stack, tmp_path):
    with opened(kind, tmp_path / "browser") as page:
        stack("Td 5h 7c")
        page.goto(f"{server.url}/play/red-dog")
        page.wait_for("#status", "Place your bets")
        page.click("button.spot")
        page.click("#deal")
        page.click("#choices button", "Raise")
        page.wait_for("#status", "You win 10.")

        stack("4s Jc 5h 9d 6d 2h")
        page.goto(f"{server.url}/play/three-card")
        page.wait_for("#status", "Place your bets")
        page.press(ENTER)
        page.wait_for("#status", "straight, six high")
        page.press("p")
        page.wait_for(".yours .extras", "Ante Bonus +1")
        page.wait_for("#purse", "1,012")
        assert page.evaluate(f"({OFF_SCREEN})()") == page.evaluate(f"({SMALL_TEXT})()") == []
        widths = "[...document.querySelectorAll('.card')].map((card) => card.offsetWidth >= 44)"
        assert page.evaluate(widths) == [True] * 6

        page.goto(f"{server.url}/lab/three-card?pair_plus=40-30-6-3-1")
        page.wait_for("#edges", "7.28%")


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_the_standalone_edition_plays_a_round_and_keeps_it_offline(kind, site, tmp_path):
    with serving_site(site.folder) as host, opened(kind, tmp_path / "browser") as page:
        page.goto(host.url)
        page.wait_for("#offline", "is saved")
        page.click(".door a", "Three Card Poker")
        page.wait_for("#status", "Place your bets")
        page.click("#deal")
        page.click("#choices button", "Fold")
        page.wait_for("#status", "You lose 1.")

        host.stop()
        page.goto(link(host.url, "/history"))
        page.wait_for("#rounds", "Three Card Poker")
        page.click("header.site a", "Drills")
        page.wait_for("#question", "Question 1")
