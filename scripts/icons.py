"""Remake the installed app's icons from `icon.svg`: python -m scripts.icons"""

from playwright.sync_api import sync_playwright

from cardpit.web.page import STATIC
from tests.browser.chromium import launch

# A phone may cut an icon to a circle, so the cards keep well inside it.
ON_FELT = "<body style='margin: 14vw; background: #11604a; overflow: hidden'>{}"


def main() -> None:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.set_content(ON_FELT.format((STATIC / "icon.svg").read_text("utf-8")))
        for size in (192, 512):
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=STATIC / f"icon-{size}.png")


if __name__ == "__main__":
    main()
