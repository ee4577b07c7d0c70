"""After adding a migration, keep a sample of it: python -m tests.reliability.record_format

A sample is never changed once its format has been released.
"""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from unittest import mock

from cardpit import RedDog, ThreeCardPoker
from cardpit.coach.drills import Drill
from cardpit.store.coaching import SavedProgress
from cardpit.store.house import House
from cardpit.table import moves
from cardpit.table.exports import export_json
from tests.store.company import Clock, Company

FORMATS = Path(__file__).with_name("formats")
COOKIE = "the cookie of a sample player"
UNFINISHED = moves.Bet(round=3, bets={"ante": "2.50", "pair-plus": 1})


def fill(house):
    """Something of each kind that is stored."""
    company = Company(house)
    north = company.alone(RedDog(decks=1, penetration="75%"))
    north.play(2)
    north.move(moves.Configure(rules={"decks": 2, "penetration": "50%"}))  # reveals that shoe
    north.play(2)

    north = company.alone(ThreeCardPoker(prime="4-3"))
    north.play(2)
    north.move(UNFINISHED, "unfinished")

    north, east = company.together(ThreeCardPoker(table_pot=5), night=moves.NightPlan(stack=100))
    north.move(moves.SeatComputer())
    for choice in ("fold", None):  # the second round is left on the clock
        north.bet(10, pot=5)
        east.bet(pp=3, pot=5)
        if choice:
            north.choose(choice)

    drill = Drill(SavedProgress(house.store, north.player), RedDog(), "decisions")
    for choice in ("raise", "call"):
        question = drill.ask()
        drill.answer(question.number, question.case, [choice], seconds=1)
    for _ in range(2):  # the first is revoked
        house.players.recovery_key_for(north.player)
    key = house.players.link_for(north.player)
    with mock.patch("secrets.token_urlsafe", return_value=COOKIE):
        house.players.use_link(key)
    return "".join(export_json(north.player.name, north.balance, north.rounds))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        with House(f"sqlite:///{scratch}/sample.db", Clock()) as house:
            export = fill(house)
        with closing(sqlite3.connect(f"{scratch}/sample.db")) as connection:
            ((revision,),) = connection.execute("SELECT version_num FROM alembic_version")
            dump = "".join(f"{line}\n" for line in connection.iterdump())
    for suffix, text in ((".sql", dump), (".json", export)):
        with (FORMATS / f"{revision}{suffix}").open("x", encoding="utf-8") as file:
            file.write(text)
