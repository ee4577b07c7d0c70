"""A tap, a click or a key makes only a move that the player could see."""

import pytest
from playwright.sync_api import expect

from tests.browser.sitting import expect_mode, press, slow_motion, status

pytestmark = pytest.mark.slow

THREE_EIGHTS = "8c 2d 8d 5h 8h Kd"
FROZEN = 0.001


class Pointer:
    """A finger or a mouse, which goes to a place on the screen whatever is there."""

    def __init__(self, page, kind):
        self.page, self.touching = page, kind == "touch"
        self.screen = page.context.new_cdp_session(page)

    def down(self, x, y, count=1):
        if self.touching:
            self._touch("touchStart", [{"x": x, "y": y}])
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.down(click_count=count)

    def up(self, count=1):
        self._touch("touchEnd", []) if self.touching else self.page.mouse.up(click_count=count)

    def tap(self, place, times=1):
        for count in range(1, times + 1):
            self.down(*place, count)
            self.up(count)

    def _touch(self, type, points):
        self.screen.send("Input.dispatchTouchEvent", {"type": type, "touchPoints": points})


def place_of(page, name):
    box = page.get_by_role("button", name=name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sent_by(page, path):
    """The requests that the page makes. Calling it waits for any that a press may have begun."""
    sent = []
    page.on("request", lambda request: request.url.endswith(path) and sent.append(request))

    def so_far():
        page.wait_for_timeout(450)  # which also parts one tap from the next
        return len(sent)

    return so_far


@pytest.fixture
def table(visit, stack):
    """After one round with the animation on, which shows where each button will be."""
    page = visit("/play/three-card", reduced_motion="no-preference", has_touch=True)
    press(page, "Deal")
    places = {"Fold": place_of(page, "Fold"), "Play": place_of(page, "Play")}
    press(page, "Fold")
    places["Deal"] = place_of(page, "Deal")
    stack(THREE_EIGHTS)
    slow_motion(page, FROZEN)
    return page, places, sent_by(page, "/moves")


@pytest.mark.parametrize("kind", ["touch", "mouse"])
@pytest.mark.parametrize(("choice", "times"), [("Fold", 1), ("Play", 3)])
def test_taps_that_skip_the_dealing_do_nothing_else(table, kind, choice, times):
    page, places, moves = table
    pointer = Pointer(page, kind)
    pointer.tap(places["Deal"])
    expect_mode(page, "dealing")
    assert moves() == 1
    pointer.tap(places[choice], times)
    expect(page.get_by_role("group", name="Your choice")).to_be_focused()
    assert moves() == 1

    pointer.tap(places["Play"])
    expect_mode(page, "dealing")
    assert moves() == 2
    pointer.tap(places["Deal"], times)
    expect(page.get_by_role("button", name="Deal")).to_be_focused()
    expect(page.locator(".seat.yours")).to_have_attribute("data-result", "won")
    assert moves() == 2


@pytest.mark.parametrize(("at_choice", "at_result"), [("f", "Enter"), ("p", "Space")])
def test_a_key_that_skips_the_dealing_does_nothing_else_even_if_held(table, at_choice, at_result):
    page, _, moves = table
    for count, (move, skip, mode) in enumerate(
        [("Enter", at_choice, "choosing"), ("p", at_result, "result")], 1
    ):
        page.keyboard.press(move)
        expect_mode(page, "dealing")
        page.keyboard.down(skip)
        expect_mode(page, mode)
        page.keyboard.down(skip)  # as the keyboard repeats it
        page.keyboard.up(skip)
        assert moves() == count


def test_a_skip_that_comes_just_after_the_last_card_is_still_only_a_skip(table):
    page, places, moves = table
    press(page, "Deal")
    expect_mode(page, "dealing")
    page.evaluate("""async () => {
      const cards = () => document.getAnimations().filter((move) => move.effect.target !== felt);
      while (cards().length) {
        for (const move of cards()) move.finish();
        await new Promise(requestAnimationFrame);
      }
    }""")
    expect(page.locator(".yours .words")).to_contain_text("eights")
    Pointer(page, "touch").tap(places["Fold"])
    expect_mode(page, "choosing")
    assert moves() == 1


@pytest.mark.parametrize("kind", ["touch", "mouse"])
def test_a_press_that_began_before_a_button_was_there_does_not_press_it(table, kind):
    page, places, moves = table
    page.emulate_media(reduced_motion="reduce")
    pointer, held = Pointer(page, kind), []
    page.route("**/moves", lambda route: held.append(route), times=1)
    press(page, "Deal")
    assert moves() == 1
    pointer.down(*places["Fold"])
    held[0].continue_()
    expect_mode(page, "choosing")
    pointer.up()
    assert moves() == 1


def test_a_dialog_works_as_usual_during_the_dealing(table):
    page, _, _ = table
    press(page, "Deal")
    expect_mode(page, "dealing")
    page.locator("#open-menu").dispatch_event("click")  # as if it had been open already
    page.get_by_label("Your seed").press_sequentially("a b")
    expect(page.get_by_label("Your seed")).to_have_value("a b")
    press(page, "Close")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(status(page)).to_be_empty()


@pytest.mark.parametrize("kind", ["touch", "mouse"])
def test_spots_and_tools_count_every_tap_but_deal_only_the_first(visit, stack, kind):
    page = visit("/play/red-dog", has_touch=True)
    pointer, moves = Pointer(page, kind), sent_by(page, "/moves")
    for name, times, stake in [("Bet:", 3, 15), ("Double", 2, 60)]:
        pointer.tap(place_of(page, name), times)
        expect(page.get_by_role("button", name="Bet:")).to_have_accessible_name(f"Bet: {stake}")
    assert moves() == 0
    stack("7c 8d 2c")  # a push, so that Deal is back at once
    pointer.tap(place_of(page, "Deal"), 4)
    assert moves() == 1


@pytest.mark.parametrize("kind", ["touch", "mouse", "keys"])
def test_in_a_drill_one_press_never_both_answers_and_moves_on(visit, kind):
    page = visit("/drills?game=red-dog", reduced_motion="no-preference", has_touch=True)
    place, questions = place_of(page, "Raise"), sent_by(page, "/question")
    marked = page.get_by_role("button", name="Next")
    if kind == "keys":
        page.get_by_role("button", name="Raise").focus()
        page.keyboard.down("Enter")
        expect(marked).to_be_focused()
        page.keyboard.down("Enter")
    else:
        pointer = Pointer(page, kind)
        pointer.tap(place)
        pointer.down(*place, 2)
        expect(marked).to_be_visible()
        pointer.up(2)
    assert questions() == 0
    expect(marked).to_be_visible()
