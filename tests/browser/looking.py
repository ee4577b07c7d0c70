"""What every page is held to."""

from axe_playwright_python.sync_playwright import Axe

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
DESKTOP = {"width": 1440, "height": 900}

_SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, input, select, summary")]
  .filter((control) => control.checkVisibility())
  .map((control) => (control.matches("[type=checkbox], [type=radio]") && control.closest("label"))
    || control)
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML.slice(0, 100))"""


def check_accessible(page):
    """No violation by axe, no target under 44 pixels, and no scrolling sideways."""
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate(_SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
