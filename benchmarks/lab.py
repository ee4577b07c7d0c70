"""A changed pay table against an ordinary move, and `cardpit stats` over a long history.

Run `python -m benchmarks.lab`. It exits with status 1 if a target is missed.
"""

import itertools
import random
import statistics
import sys
import tempfile
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import httpx
from sqlalchemy import insert

from benchmarks.timing import IMPORT_NUMPY, cardpit, process, report, seconds, side_by_side
from cardpit import Chips, Game, RedDog, ThreeCardPoker
from cardpit.core.cards import DECK, codes
from cardpit.store import schema
from cardpit.store.house import House
from cardpit.table import moves
from cardpit.table.records import LineRecord
from tests.choosing import chooser
from tests.web.serving import serving

ROUNDS = 100_000
SLIPS = 0.05


def mover(client: httpx.Client) -> Callable[[], object]:
    """Each call is one move: a bet, or the choice that follows it."""
    view = client.post("/api/own-table", json={"game": "three-card"}).json()

    def move() -> None:
        nonlocal view
        choose, bet = {"type": "choose", "choice": "fold"}, {"type": "bet", "bets": {"ante": "1"}}
        made = (choose if view["you"]["choices"] else bet) | {"round": view["round"]}
        body = {"id": uuid.uuid4().hex, "move": made}
        view = client.post(f"/api/tables/{view['id']}/moves", json=body).json()["table"]

    return move


def pay_tables(folder: str) -> list[bool]:
    """No table is asked about twice, so nothing is answered from a cache."""
    tops, met = itertools.count(41), []
    with (
        serving(f"sqlite:///{folder}/lab.db") as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        client.post("/api/players")
        move = mover(client)
        for game, rule, pays in (
            ("three-card", "pair_plus", "{}-30-6-3-1"),
            ("three-card", "ante_bonus", "{}-4-1"),
            ("three-card", "six_card_bonus", "1{}0-200-50-25-20-10-5"),
            ("red-dog", "spread_pays", "{}-4-2-1"),
        ):

            def change(game: str = game, rule: str = rule, pays: str = pays) -> None:
                rules = {rule: pays.format(next(tops))}
                client.post(f"/api/lab/{game}/odds", json={"rules": rules}).raise_for_status()

            met.append(report(f"A changed {rule}", *side_by_side(change, move, 41), 20))
        return [*met, moves_beside_sums(server.url, move)]


def first_price(folder: str) -> bool:
    """A card face up, and a bet that names a suit. The server is new, so nothing is counted yet."""
    hearts = {"hearts": {"pays": {"flush in hearts": 30, "flush": 8}}}
    rules = ThreeCardPoker.load("face-up").with_rules(side_bets=hearts).changes
    question = {"rules": rules, "bets": {"ante": "10", "hearts": "5"}}

    def price_on_a_new_server() -> float:
        with (
            serving(f"sqlite:///{folder}/first.db") as server,
            httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
        ):
            return seconds(
                lambda: client.post("/api/lab/three-card/odds", json=question).raise_for_status()
            )

    times = [(price_on_a_new_server(), seconds(process(IMPORT_NUMPY))) for _ in range(5)]
    took, imports = map(statistics.median, zip(*times, strict=True))
    return report("A first price, face up with a bet on hearts", took, imports, 20)


def moves_beside_sums(url: str, move: Callable[[], object]) -> bool:
    """A move while another visitor keeps the calculator busy, against one while it is idle."""
    idle, done = statistics.median(seconds(move) for _ in range(101)), threading.Event()

    def keep_asking() -> None:
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
            for bankroll in itertools.takewhile(lambda _: not done.is_set(), range(10_000, 20_000)):
                plan = {"bets": {"ante": "10"}, "bankroll": str(bankroll), "hours": "160"}
                client.post("/api/lab/three-card/visit", json=plan).raise_for_status()

    with ThreadPoolExecutor(1) as visitor:
        asking = visitor.submit(keep_asking)
        busy = statistics.median(seconds(move) for _ in range(301))
        done.set()
        asking.result()
    return report("A move beside long sums", busy, idle, 3)


def store_history(database: str, game: Game, bets: dict[str, Chips]) -> None:
    """Deal real rounds, with some mistakes, and store them in one transaction."""
    chance, best, layout = random.Random(1), chooser(game, bets), game.layout
    with House(database) as house:
        player = house.players.named()
        link = house.own_table(player, game).link
        house.move(link, player, moves.Bet(round=1, bets=bets))
        for choice in house.look(link).view(player.id).you.choices[:1]:
            house.move(link, player, moves.Choose(round=1, choice=choice.name))
        record = house.look(link).table.last
        seat, gone, rounds, plays = record.seats[0], [], [], []
        for number in range(2, ROUNDS + 1):
            if not gone or len(gone) >= layout.cut:
                shoe, gone = chance.sample(DECK * layout.decks, max(layout.cut + 3, 6)), []
            round = game.deal(bets, cards=shoe[len(gone) : len(gone) + 6])
            seat.choice, seat.extra = None, Chips(0)
            if choices := game.choices(game.kind(round.hand())):
                choice = chance.choice(choices) if chance.random() < SLIPS else best(round.hand())
                seat.choice, seat.extra = choice.name, bets[game.main.name] * choice.extra
                round = round.choose(choice.name)
            paid = round.settlement()
            seat.hand, seat.net = codes(round.hand()), paid.net
            seat.lines = [LineRecord(**line._asdict()) for line in paid.lines]
            record.round, record.cards = number, codes(round.cards)
            record.dealer = codes(round.dealer)
            record.shoe.position = len(gone)
            record.shoe.gone = [gone.count(card) for card in DECK] if gone else []
            gone += round.cards
            row = {"id": number, "table_id": record.table, "number": number}
            rounds.append(row | {"record": record.model_dump_json()})
            owner = {"player_id": player.id, "account_id": player.account}
            plays.append(owner | {"round_id": number, "seat": 0, "net": paid.net.hundredths})
        with house.store.writing() as connection:
            connection.execute(insert(schema.rounds), rounds)
            connection.execute(insert(schema.plays), plays)


def long_history(folder: str, name: str, game: Game, most: float, **bets: int) -> list[bool]:
    """The first look grades every round. Later ones start from the totals that it kept."""
    database = f"sqlite:///{folder}/{uuid.uuid4().hex}.db"
    store_history(database, game, {w.replace("_", "-"): Chips(bet) for w, bet in bets.items()})
    stats = process(cardpit("stats", "--json", "--database", database))
    first = seconds(stats)
    again, numpy = side_by_side(stats, process(IMPORT_NUMPY), runs=5)
    return [
        report(f"stats, {name}, first look", first, numpy, most),
        report(f"stats, {name}, again", again, numpy, 15),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        met = [
            first_price(folder),
            *pay_tables(folder),
            *long_history(folder, "Three Card Poker", ThreeCardPoker(), 80, ante=10, pair_plus=5),
            *long_history(folder, "Red Dog", RedDog(), 80, bet=10),
            *long_history(folder, "a running shoe", RedDog(penetration="75%"), 100, bet=10),
        ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
