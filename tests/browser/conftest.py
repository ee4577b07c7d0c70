"""Real Chromium against the real server."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.looking import PHONE
from tests.browser.standalone import build_site, serving_site
from tests.web.serving import serving

expect.set_options(timeout=20_000)


# Playwright holds the thread's event loop while it runs, and other tests need that loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The standalone edition, built and served once: its `url` and its `folder`."""
    with serving_site(build_site(tmp_path_factory.mktemp("published"))) as site:
        yield site


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """`visit("/history")` is a new person's page. A script or policy error fails the test."""
    contexts, faults = [], []

    def open_page(path="/", size=PHONE, prepare=None, **options):
        options = {"base_url": server.url, "viewport": size, "reduced_motion": "reduce", **options}
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        if prepare:
            prepare(page)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
