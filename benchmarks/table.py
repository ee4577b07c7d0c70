"""The table's page: what it weighs, and a hint's time against an ordinary move's."""

import os
import statistics
import sys
import uuid
from tempfile import TemporaryDirectory

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.timing import report, seconds
from tests.browser.chromium import launch
from tests.browser.sitting import open_table, press
from tests.web.serving import serving

MOST_BYTES = 300_000
ROUNDS = 300


def weight(url: str) -> bool:
    """From the first page to the end of a round at a shared table, which loads the most."""
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(base_url=url, reduced_motion="reduce")
        sizes: dict[str, int] = {}

        def weigh(route) -> None:
            if not route.request.url.startswith(url):
                sizes[route.request.url] = 0
                return route.abort()
            reply = route.fetch()
            sizes[route.request.url] = len(reply.body())
            return route.fulfill(response=reply)

        page.route("**/*", weigh)
        page.goto("/", wait_until="networkidle")
        open_table(page, computers=6)
        press(page, "Deal")
        press(page, "Play")
        page.wait_for_selector("body[data-mode=result]")
        page.unroute_all(behavior="wait")
    total, foreign = sum(sizes.values()), [each for each in sizes if not each.startswith(url)]
    met = total < MOST_BYTES and not foreign
    print(
        f"The page: {total / 1000:.0f} kB in {len(sizes)} requests, {len(foreign)} to other sites "
        f"(under {MOST_BYTES // 1000} kB, and none) {'ok' if met else 'MISSED'}"
    )
    return met


def hints(url: str, game: str, rules: dict[str, str], bets: dict[str, str]) -> bool:
    with httpx.Client(base_url=f"{url}/api", trust_env=False, timeout=60) as client:
        client.post("/players")
        view = client.post("/own-table", json={"game": game, "rules": rules}).json()
        table, moves, asks = f"/tables/{view['id']}", [], []

        def move(**move: object) -> None:
            body = {"id": uuid.uuid4().hex, "move": {"round": view["round"], **move}}
            view.update(client.post(f"{table}/moves", json=body).raise_for_status().json()["table"])

        for _ in range(ROUNDS):
            moves.append(seconds(lambda: move(type="bet", bets=bets)))
            if view["you"]["choices"]:
                asks.append(seconds(lambda: client.get(f"{table}/hint").raise_for_status()))
                choice = view["you"]["choices"][0]["name"]
                moves.append(seconds(lambda choice=choice: move(type="choose", choice=choice)))
    name = f"A hint: {game}, {len(bets)} bet(s){', running shoe' * ('penetration' in rules)}"
    return report(name, statistics.median(asks), statistics.median(moves), 2)


def main() -> None:
    small = {"min_bet": "0.01"}
    side_bets = {**small, "six_card_bonus": "1000-200-50-25-20-10-5", "prime": "4-3"}
    every = dict.fromkeys(["ante", "pair-plus", "six-card-bonus", "prime"], "0.10")
    with TemporaryDirectory() as home:
        os.environ["CARDPIT_HOME"] = home
        with serving() as server:
            met = [
                weight(server.url),
                hints(server.url, "three-card", small, {"ante": "0.10"}),
                hints(server.url, "three-card", side_bets, every),
                hints(server.url, "red-dog", {**small, "penetration": "75%"}, {"bet": "0.10"}),
            ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
