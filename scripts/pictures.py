"""Remake the README's pictures: python -m scripts.pictures FOLDER"""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.chromium import launch
from tests.browser.sitting import expect_mode, open_table, press
from tests.stacking import stacked
from tests.web.serving import serving

DESKTOP, PHONE = {"width": 1360, "height": 850}, {"width": 375, "height": 720}
HANDS = [
    "Kd 9s 4c",
    "7h 7c As",
    "Jc 6d 2s",
    "Th Js Qh",
    "Ac 8c 3c",
    "9d 5h 3s",
    "Ah Jd 6c",
    "Ks 8h 5d",
]
THREE_CARD = " ".join(card for row in zip(*map(str.split, HANDS), strict=True) for card in row)
SIX_CARD_BONUS = {
    "rules": json.dumps({"six_card_bonus": "1000-200-50-25-20-10-5"}),
    "bets": json.dumps({"ante": "10.00", "six-card-bonus": "5.00"}),
}


def play_round(page: Page, choice: str) -> None:
    press(page, "Deal")
    expect_mode(page, "choosing")
    press(page, choice)
    expect_mode(page, "result")


def take_pictures(browser: Browser, url: str, folder: Path) -> None:
    def screen(size: dict[str, int], scale: float) -> Page:
        return browser.new_page(
            base_url=url, viewport=size, device_scale_factor=scale, reduced_motion="reduce"
        )

    def save(page: Page, name: str) -> None:
        page.evaluate("document.activeElement.blur()")
        page.screenshot(path=folder / f"{name}.jpg", quality=85)

    with stacked(THREE_CARD):
        page = screen(DESKTOP, 1.25)
        open_table(page, computers=6)
        page.locator("#amount").fill("25")
        page.get_by_role("button", name="Pair Plus").click()
        play_round(page, "Play")
        save(page, "table")

    with stacked("4s Qh 9d"):
        page = screen(PHONE, 1.5)
        open_table(page, "red-dog", computers=4)
        page.locator("#amount").fill("25")
        play_round(page, "Raise")
        save(page, "red-dog")

    # King high meets king high, and five of the six cards make a straight.
    with stacked("Kh Kc Qs Jd 9d Tc"):
        page = screen(PHONE, 1.5)
        page.goto(f"/play/three-card?{urlencode(SIX_CARD_BONUS)}")
        play_round(page, "Play")
        save(page, "payment")

    page = screen(PHONE, 1.5)
    page.goto("/check/three-card?ante=10&pair-plus=5&bankroll=300&hours=3#answer")
    page.get_by_text("Play Q-6-4 or better.").wait_for()
    save(page, "check")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["CARDPIT_HOME"] = home
        with sync_playwright() as playwright, serving() as server:
            take_pictures(launch(playwright), server.url, Path(sys.argv[1]))
