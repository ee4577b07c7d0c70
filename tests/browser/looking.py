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
OFF_SCREEN = """() => [...document.querySelectorAll(
    ".card, .spot, .plate, .pays, .bar > *, .dock :is(button, input, ul)")]
  .filter((part) => part.checkVisibility())
  .filter((part) => {
    const { top, left, bottom, right } = part.getBoundingClientRect();
    return top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1;
  })
  .map((part) => part.outerHTML.slice(0, 100))"""

# Text in a drawing is scaled with it. A card's index is part of a picture, and is left out.
SMALL_TEXT = """() => [...document.querySelectorAll("body *")]
  .filter((part) => [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .filter((part) => part.checkVisibility({ visibilityProperty: true }))
  .filter((part) => part.getBoundingClientRect().width && !part.closest(".unseen, .card"))
  .map((part) => [
    part.textContent,
    parseFloat(getComputedStyle(part).fontSize) * (part.closest("svg")?.getScreenCTM().a ?? 1),
  ])
  .filter(([, pixels]) => pixels < 10.99)"""


def check_accessible(page):
    """No violation by axe, no target under 44 pixels, and no scrolling sideways."""
    page.wait_for_selector("main", state="attached")  # a screen is drawn once its code has come
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()
    assert page.evaluate(_SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
