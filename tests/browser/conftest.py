"""Real Chromium against the real server, and against the standalone edition's real files."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.editions import Started, link, wait_for_python
from tests.browser.looking import PHONE
from tests.browser.standalone import STARTING, build_site, serving_site
from tests.web.serving import serving

PATIENCE = 20_000

expect.set_options(timeout=PATIENCE)


def pytest_generate_tests(metafunc):
    both = metafunc.definition.get_closest_marker("both_editions")
    if both and not metafunc.definition.get_closest_marker("served_only"):
        pace = [] if both.kwargs.get("quick") else [pytest.mark.slow]
        metafunc.parametrize("edition", ["served", pytest.param("standalone", marks=pace)])


@pytest.fixture
def edition():
    return "served"


# Playwright holds the thread's event loop while it runs, and other tests need that loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The standalone edition, built and served once: its `url` and its `folder`."""
    with serving_site(build_site(tmp_path_factory.mktemp("published"))) as site:
        yield site


class People:
    """Each page is a new person's. A script or policy error on any of them fails the test."""

    def __init__(self, browser):
        self._browser, self._contexts, self._faults = browser, [], []

    def new_page(self, size=PHONE, **options):
        options = {"viewport": size, "reduced_motion": "reduce", **options}
        self._contexts.append(self._browser.new_context(**options))
        page, faults = self._contexts[-1].new_page(), self._faults
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        return page

    def check(self):
        faults, self._faults[:] = [*self._faults], []
        assert faults == []

    def leave(self):
        for context in self._contexts:
            context.close()
        self.check()


@pytest.fixture
def people(browser):
    people = People(browser)
    yield people
    people.leave()


@pytest.fixture(scope="module")
def regular(browser, site):
    """The one standalone page that a module's tests share, and whoever watches it for errors."""
    people = People(browser)
    yield Started(people.new_page(service_workers="block"), site.url), people
    people.leave()


@pytest.fixture
def started(regular):
    started, people = regular
    expect.set_options(timeout=STARTING)  # a calculation or a reload may first start a Python
    yield started
    expect.set_options(timeout=PATIENCE)
    started.reset()
    people.check()


@pytest.fixture
def stack(stack, edition, request):
    return stack if edition == "served" else request.getfixturevalue("started").stack


@pytest.fixture
def visit(edition, request):
    """`visit("/history")` is a new person's page."""
    return request.getfixturevalue(f"visit_{edition}")


@pytest.fixture
def visit_served(server, people):
    def open_page(path="/", size=PHONE, prepare=None, **options):
        page = people.new_page(size, **{"base_url": server.url, **options})
        if prepare:
            prepare(page)
        page.goto(path)
        return page

    return open_page


@pytest.fixture
def visit_standalone(started, site, people):
    unused = [started.page]

    def open_page(path="/", size=PHONE, reduced_motion="reduce"):
        if unused:
            page = unused.pop()
            page.set_viewport_size(size)
            page.emulate_media(reduced_motion=reduced_motion)
            page.goto(path)
        else:
            page = people.new_page(size, reduced_motion=reduced_motion, service_workers="block")
            page.goto(link(site.url, path))
            wait_for_python(page)
        return page

    return open_page
