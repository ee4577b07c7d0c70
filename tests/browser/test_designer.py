"""The side-bet designer and the rules that came with it, on a phone."""

import json
import re
import subprocess
import sys
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from cardpit import RedDog
from tests.browser.looking import check_accessible
from tests.browser.sitting import press, sit, status, wager
from tests.browser.test_rules_form import SCHEDULES, paste

pytestmark = [pytest.mark.slow, pytest.mark.both_editions]

PHONE = {"width": 390, "height": 720}
PATIENCE = 90_000  # the calculator starts with the first question
TITLE = "<b>Hearts</b> & Co"


def add_row(page, hand, pays):
    page.get_by_label("Choose the next row").select_option(hand)
    page.keyboard.type(pays)


def rows(page):
    return wager(page, "Side bet").get_by_role("listitem")


def edge(page):
    return wager(page, "Side bet").get_by_role("status")


@pytest.mark.served_only
def test_a_side_bet_is_written_priced_played_beside_a_friend_and_verified(visit, tmp_path):
    page = visit("/lab/three-card", PHONE)
    press(page, "Design a side bet")
    page.get_by_label("Title").fill(TITLE)
    add_row(page, "flush", "9")
    add_row(page, "flush in hearts", "20")  # it goes above the flush by itself
    press(page, "Type one row")
    page.keyboard.type("trps")
    expect(rows(page).nth(2)).to_contain_text("There is no such hand.")
    expect(wager(page, "Side bet")).not_to_contain_text("Contributes")
    page.get_by_label("Row 3 hand").fill("trips")
    page.get_by_label("Row 3 pays").fill("101 for 1")
    expect(rows(page).nth(2)).to_contain_text("Read as three of a kind")
    # Of 22,100 hands, 274 win 20, 822 win 9, 52 win 100, and the other 20,952 lose.
    expect(edge(page)).to_have_text(f"{(20_952 - 5480 - 7398 - 5200) / 22_100:.2%} house edge")
    expect(edge(page)).to_be_in_viewport()
    expect(rows(page).first).to_contain_text("274 ways, 1.23982% Contributes +0.247964")
    expect(page.get_by_label("Pays on")).to_have_value("hand")
    expect(wager(page, "Side bet")).to_contain_text("Pays on your three cards.")

    press(page, "Move row 1 down")
    expect(rows(page).nth(1)).to_contain_text("can never be paid: its hands all go to 'flush'")
    expect(edge(page)).not_to_contain_text("%")
    press(page, "Move row 2 up")
    press(page, "Find the odds")
    expect(page.locator("#solutions li")).to_have_count(4)
    check_accessible(page)
    # Now 274 hands win 25, and 822 win 10.
    press(page, "Use: Flush in hearts pays 25 to 1. Flush pays 10 to 1.")
    expect(edge(page)).to_have_text("3.09% house edge")

    page.get_by_role("link", name="Open a table with it").click()
    expect(wager(page, TITLE)).to_contain_text("3.09% house edge")
    page.get_by_label("Your name").fill("North")
    page.get_by_label("Time to bet").select_option("300")
    press(page, "Open the table")
    expect(page).to_have_url(re.compile("/table/"))
    press(page, "Close")
    friend = sit(visit(page.url.partition("#")[0], PHONE), "East")
    page.get_by_role("button", name=TITLE).click()
    for seat in (page, friend):
        press(seat, "Deal")
    for seat in (page, friend):
        press(seat, "Play")
    expect(status(page)).to_contain_text(re.compile("You (win|lose|break even)"))

    export = tmp_path / "rounds.json"
    export.write_bytes(page.request.get("/api/history.json").body())
    assert re.search(rf"{TITLE} (pays|loses)", export.read_text("utf-8"))
    command = [sys.executable, "-m", "cardpit", "verify", export]
    verified = subprocess.run(command, capture_output=True, text=True, check=False)
    assert verified.returncode == 0, verified.stdout + verified.stderr
    assert "1 round" in verified.stdout


def test_a_red_dog_progressive_is_shared_as_a_link_and_saved_as_a_file(visit):
    page = visit("/lab/red-dog#side-bets", PHONE)
    add_row(page, "pair", "12")
    add_row(page, "three of a kind", "100% of meter")
    stake = page.get_by_label("Set stake")
    expect(stake).to_have_accessible_description(re.compile("needs a set stake"))
    stake.fill("1")
    page.get_by_label("Meter starts at").fill("10")
    page.get_by_label("Share of stakes").fill("10%")
    expect(edge(page)).to_contain_text("at a meter of 10")
    page.get_by_label("My Side Bet meter").fill("50")
    expect(edge(page)).to_contain_text("player's edge at a meter of 50")
    expect(page.locator("#bet-answer")).to_contain_text("breaks even")

    page.get_by_label("Title").press_sequentially("s")
    page.get_by_label("Title").fill("Jackpot")
    expect(page.get_by_label("Jackpot meter")).to_have_value("50")
    expect(edge(page)).to_contain_text("at a meter of 50")
    expect(page).to_have_url(re.compile(r"^(?!.*my-side-bet).*meter\.jackpot=50"))

    with page.expect_download() as download:
        press(page, "Save as a file")
    pays = {"three of a kind": "100% of meter", "pair": 12}
    bet = {"stake": 1, "meter": {"seed": 10, "share": "10%"}, "pays": pays}
    assert RedDog.load(download.value.path()) == RedDog(side_bets={"jackpot": bet})
    press(page, "Copy a link")
    figure = edge(page).text_content()
    link = page.get_by_label("Link").input_value()
    page.goto("about:blank")
    page.goto(link)
    expect(edge(page)).to_have_text(figure)

    press(page, "Remove this bet")
    expect(page).not_to_have_url(re.compile("side_bets"))
    press(page, "Undo")
    expect(edge(page)).to_have_text(figure)


def test_the_form_and_the_other_views_carry_a_casinos_extra_rules(visit):
    page = visit(
        "/lab/three-card?limits.pair-plus=2..100&pair_plus=40-30-6-push-loses&hours=0.1", PHONE
    )
    form = page.locator("#first")
    expect(form.get_by_label("Pair Plus limits")).to_have_value("2..100")
    expect(wager(form, "Pair Plus").get_by_label("Pair", exact=True)).to_have_value("loses")
    form.get_by_label("Ante limits").fill("5 to 50")
    expect(page).to_have_url(re.compile("limits=ante%3D5..50%2C\\+pair-plus%3D2..100"))
    expect(wager(form, "Pair Plus")).to_contain_text("56.04%", timeout=PATIENCE)
    form.get_by_label("Preset").select_option("progressive")
    expect(wager(form, "Progressive")).to_contain_text("house edge at a meter of 1,000")
    expect(page.locator("#verdict")).to_contain_text("11,520")
    form.get_by_label("Preset").select_option("million-dollar")
    expect(form).to_contain_text("Kept what you had set for")
    wager(form, "Million Dollar 6 Card Bonus").get_by_role("button", name="Remove").click()
    form.get_by_label("Preset").select_option("face-up")
    form.get_by_role("switch", name="Most paid in a round").check()
    page.get_by_label("Progressive meter").fill("11,520")
    expect(wager(form, "Progressive")).to_contain_text("0.00% house edge at a meter of 11,520")
    expect(page.locator("#edges")).to_contain_text("house edge for a bet of 10")
    expect(page.locator("main")).not_to_contain_text("{")
    check_accessible(page)

    page.get_by_role("link", name="Take away").click()
    expect(
        page.locator("#pocket").get_by_role("row", name="K Play K-9-2 or better")
    ).to_be_visible()
    page.get_by_role("link", name="A hand").click()
    answer = page.locator("#hand-answer")
    page.get_by_role("textbox", name="Your cards").fill("A-K-Q suited")
    expect(answer).to_contain_text("and the dealer's face-up card")
    page.get_by_role("textbox", name="Dealer", exact=True).fill("2d 3d 9c")
    page.get_by_role("switch", name="Bet 1 on Progressive").check()
    expect(answer).to_contain_text("depends on the suits")
    page.get_by_role("textbox", name="Your cards").fill("As Ks Qs")
    expect(answer).to_contain_text("+11,519")
    page.get_by_role("link", name="An evening").click()
    expect(page.get_by_role("switch", name="Bet 1 on Progressive")).to_be_checked()
    expect(page.locator("#evening-words")).to_contain_text(
        "chance of going broke", timeout=PATIENCE
    )


def test_a_casinos_table_is_pasted_into_a_row(visit):
    page = visit("/lab/three-card#side-bets", PHONE)
    add_row(page, "mini royal", "500")
    press(page, "Type one row")
    paste(page.get_by_label("Row 2 hand"), "Trps 30 to 1\nFlush 3 to 1")
    expect(wager(page, "Side bet")).to_contain_text(re.compile("Nothing was pasted.*'trps'"))
    paste(page.get_by_label("Row 2 hand"), "Lucky Bonus\nTrips\t100% of meter\nFlush\t3 to 1\n")
    expect(rows(page)).to_have_count(3)
    expect(page.get_by_label("Row 1 pays")).to_have_value("500")
    expect(page.get_by_label("Row 2 hand")).to_have_value("three of a kind")
    page.get_by_label("Row 2 pays").fill("30")
    # Of 22,100 hands, 4 win 500, 52 win 30, 1,096 win 3, and the other 20,948 lose.
    figure = f"{(20_948 - 2000 - 1560 - 3288) / 22_100:.2%} house edge"
    expect(edge(page)).to_have_text(figure, timeout=PATIENCE)


def test_one_of_several_pasted_schedules_is_picked(visit):
    page = visit("/lab/three-card#side-bets", PHONE)
    press(page, "Type one row")
    paste(page.get_by_label("Row 1 hand"), SCHEDULES)
    offered = page.get_by_role("list", name="Schedules")
    expect(offered).to_contain_text(re.compile(r"7\.28%.*2\.70%"), timeout=PATIENCE)
    press(page, "Use Table A")
    expect(edge(page)).to_have_text("7.28% house edge", timeout=PATIENCE)
    paste(page.get_by_label("Row 1 hand"), "Any ace 1 to 1\nHouse edge 5%")
    expect(page.get_by_text("was pasted with a house edge of 5%")).to_be_visible(timeout=PATIENCE)


def test_the_second_tables_side_bet_is_edited_and_the_first_is_left_alone(visit):
    own = json.dumps({"mine": {"pays": {"pair": 4}}})
    page = visit(f"/lab/three-card?{urlencode({'side_bets': own, 'vs.side_bets': own})}", PHONE)
    wager(page.locator("#second"), "Mine").get_by_role("button", name="Edit").click()
    page.get_by_label("Row 1 pays").fill("3")
    # Of 22,100 hands, 3,744 are pairs.
    first, second = (f"{1 - (odds + 1) * 3744 / 22_100:.2%}" for odds in (4, 3))
    expect(edge(page)).to_contain_text(second, timeout=PATIENCE)
    expect(page).to_have_url(re.compile(r"vs\.side_bets=[^&]*pair%22%3A(%22)?3.*table=other"))
    page.reload()
    expect(edge(page)).to_contain_text(second)
    page.get_by_role("link", name="Compare the tables").click()
    expect(page.locator("#edges")).to_contain_text(re.compile(f"{first}.*{second}"))
    page.get_by_role("link", name="Side bets").click()
    expect(edge(page)).to_contain_text(first)


@pytest.mark.served_only
def test_a_designed_bet_returns_to_the_form_that_it_came_from(visit):
    page = visit("/open?game=three-card", PHONE)
    page.get_by_label("Your name").fill("North")
    page.locator("summary", has_text="Pay tables, side bets and other rules").first.click()

    def design(button):
        with page.expect_popup() as opened:
            press(page, button)
        return opened.value

    lab = design("Design a side bet")
    add_row(lab, "pair", "4")
    with lab.expect_event("close"):
        press(lab, "Take it back to your form")
    expect(wager(page, "My Side Bet")).to_contain_text("15.29%", timeout=PATIENCE)
    expect(page.get_by_label("Your name")).to_have_value("North")

    lab = design("Edit")
    page.goto("/")
    press(lab, "Take it back to your form")
    expect(lab.locator("#form-gone")).to_contain_text("no longer open")
    expect(edge(lab)).to_contain_text("15.29%")
