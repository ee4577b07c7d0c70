"""Remake the README's pictures: python -m scripts.pictures FOLDER"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.chromium import launch
from tests.browser.sitting import open_table, press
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


def bet(page: Page, amount: str, *spots: str) -> None:
    page.locator("#amount").fill(amount)
    for spot in spots:
        page.get_by_role("button", name=spot).click()
    press(page, "Deal")
    page.wait_for_selector("body[data-mode=choosing]")


def take_pictures(browser: Browser, url: str, folder: Path) -> None:
    def screen(size: dict[str, int], scale: float) -> Page:
        return browser.new_page(
            base_url=url, viewport=size, device_scale_factor=scale, reduced_motion="reduce"
        )

    def save(page: Page, name: str, mode: str) -> None:
        page.wait_for_selector(f"body[data-mode={mode}]")
        page.evaluate("document.activeElement.blur()")
        page.screenshot(path=folder / f"{name}.jpg", quality=85)

    with stacked(THREE_CARD):
        page = screen(DESKTOP, 1.25)
        open_table(page, computers=6)
        bet(page, "25", "Pair Plus")
        press(page, "Play")
        save(page, "three-card", "result")
    with stacked("Qh Ks 6c 8h 4d 5d"):
        page = screen(PHONE, 1.5)
        page.goto("/play/three-card")
        bet(page, "25")
        press(page, "Hint")
        page.wait_for_selector("#coach p")
        save(page, "coach", "choosing")
    with stacked("4s Qh 9d"):
        page = screen(PHONE, 1.5)
        open_table(page, "red-dog", computers=4)
        bet(page, "25")
        press(page, "Raise")
        save(page, "red-dog", "result")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["CARDPIT_HOME"] = home
        with sync_playwright() as playwright, serving() as server:
            take_pictures(launch(playwright), server.url, Path(sys.argv[1]))
