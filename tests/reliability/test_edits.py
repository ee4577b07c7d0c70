"""One edit to a store or an export is caught, or is on the list of what `verify` does not prove.

For a longer search, set CARDPIT_TEST_EDITS to a number of edits.
"""

import io
import json
import os
import re
import sqlite3
from contextlib import closing, suppress
from functools import partial
from random import Random

import pytest
from sqlalchemy import event

from cardpit import CardpitError, Chips, RedDog, ThreeCardPoker
from cardpit.coach.drills import Drill
from cardpit.store.audit import verify_store
from cardpit.store.coaching import SavedProgress, player_stats
from cardpit.store.errors import StoreError
from cardpit.store.house import House, Order
from cardpit.store.players import Players
from cardpit.table import moves
from cardpit.table.exports import export_csv, export_json
from cardpit.table.verify import verify_file
from cardpit.table.views import showdowns
from tests.reliability.edits import edit_store, edited, json_edits, sample, store_edits, unguard
from tests.reliability.record_format import COOKIE, UNFINISHED, fill
from tests.store.company import Clock, Company
from tests.web.guests import Guest
from tests.web.serving import serving

NO_FLUSH = "PRAGMA synchronous = OFF"
EDITS = int(os.environ.get("CARDPIT_TEST_EDITS", 0))

# The list in docs/fairness.md, as fields. A new stored field must be checked, or join both lists.
IN_A_ROUND = [
    r"time|seats\.name|(seats\.)?lines\.reason",  # names, words and times
    r"seats\.(chair|house_chose|spare)",  # who sat where, and what led to a choice
    r"rules(\..*)?",  # a rule that made no difference to the round
]
IN_A_FILE = [
    r"format|player|balance|rounds",
    r"rounds\.(id|table|round|night|seats\.computer)",
    *(rf"rounds\.({fields})" for fields in IN_A_ROUND),
]
IN_A_TABLE = [
    r"(rules|next_rules|events|removed|removed_seats)(\..*)?",
    r"clock|deadline|paused|closing|shoe_ending|challenged|(former_)?opener|meters(\.[^.]*)?",
    r"chairs(\.(name|seed|away|leaving|(last_bets|known_rules)(\..*)?))?",
    r"chairs\.play(\.(house_chose|spare))?",
    r"night\.(rebuys|rounds|next|entrants(\.(player|name|rebuys|played|claim.*|taken_from.*))?)",
    r"shoe(\.secret)?",  # of a shoe that has dealt nothing
]
IN_A_STORE = [
    r"(tokens|recovery_keys|revoked|moves|drills|totals|attendance)(\..*)?",
    r"players\.(name|handle)|ledger\.(id|time|table_id)|tables\.(link|code|version|deadline)",
    r"plays\.player_id",  # at a games night, where a stack can move to another phone
    *(rf"rounds\.record\.({fields})" for fields in IN_A_ROUND),
    *(rf"tables\.state\.({fields})" for fields in IN_A_TABLE),
]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A store with something of each kind, and North's export. Its secrets are seeded."""
    file, random = tmp_path_factory.mktemp("edits") / "original.db", Random(1)
    with pytest.MonkeyPatch.context() as patch, House(f"sqlite:///{file}", Clock()) as house:
        patch.setattr("secrets.token_hex", lambda size: random.randbytes(size).hex())
        patch.setattr("cardpit.coach.drills.Random", lambda: random)
        patch.setattr("cardpit.store.coaching.SAVE_EVERY", 3)
        fill(house)
        company = Company(house)
        north, _ = company.together(RedDog(penetration="50%"), night=moves.NightPlan(stack=1))
        north.move(moves.Remove(chair=1))
        for _ in range(2):
            while not north.view.you.may_top_up:
                north.bet(1)
                for choice in north.view.you.choices[-1:]:
                    north.choose(choice.name)
            north.move(moves.TopUp())
        north.move(moves.Close())
        (north,) = company.together(ThreeCardPoker.load("progressive"), 1)
        for _ in range(2):
            north.bet(1, progressive=1), north.choose("play")
        player_stats(house, north.player)
        assert verify_store(house.store).problems == []
        export = json.loads("".join(export_json("North", north.balance, north.rounds)))
    with closing(sqlite3.connect(file)) as connection:
        yield connection, export


def listed(edit, unproved):
    return edit.was_default or any(re.fullmatch(each, edit.field) for each in unproved)


def make(edit, original, file):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(NO_FLUSH)
        original[0].backup(connection)
        unguard(connection)
        if isinstance(edit, str):
            connection.executescript(edit)
        else:
            edit_store(connection, edit)


def problems_in(house):
    try:
        verdict = verify_store(house.store)
    except CardpitError as error:
        return [str(error)]
    return [*verdict.problems, *verdict.unchecked]


def meets_damage(house, north, links, edit):
    """Do what the server's routes do. Any error but a `CardpitError` would there be a 500."""

    def play(link):
        view = house.look(link).view(north.id)
        bet = moves.Bet(round=view.round, bets={view.felt.spots[0].name: 1})
        tries = [moves.Choose(round=view.round, choice="play"), bet, moves.Close()]
        for made in house.move_together(Order(link, north, move, None) for move in tries):
            attempt(partial(show, made))

    def show(made):
        if isinstance(made, Exception):
            raise made
        made.snapshot.view(north.id).model_dump_json()

    def attempt(step):
        try:
            step()
        except CardpitError as error:
            errors.append(error)

    name, ((_, number), *_) = edit.place[:2]
    errors, played_at = [], links[number - 1 : number] if name == "tables" else links[:3]
    for step in [
        lambda: house.players.chips(Players(house.store).with_token(COOKIE) or north),
        lambda: house.attendance.open_tables(north),
        lambda: house.attendance.nights(north, 10, 99),
        lambda: [showdowns(each)(each.seat) for each in house.history.latest(north, 50)],
        lambda: list(export_json(north.name, Chips(), house.history.every(north))),
        lambda: list(export_csv(house.history.every(north))),
        lambda: player_stats(house, north),
        lambda: Drill(SavedProgress(house.store, north), RedDog(), "decisions").ask(),
        lambda: house.move(links[1], north, UNFINISHED, "unfinished"),
        *(partial(play, link) for link in played_at),
    ]:
        attempt(step)
    return any(isinstance(error, StoreError) for error in errors)


@pytest.mark.parametrize("edits", [20, pytest.param(EDITS or 150, marks=pytest.mark.slow)])
def test_an_edit_to_a_store_is_caught_or_listed_and_the_house_bears_it(original, file, edits):
    source, missed = original[0], []
    links = [link for (link,) in source.execute("SELECT link FROM tables ORDER BY id")]
    with House(clock=Clock()) as house:
        event.listen(house.store.engine, "checkout", lambda db, *_: db.execute(NO_FLUSH))
        north = house.players.named("North")
        for edit in sample(store_edits(source), edits, Random(edits)):
            try:
                make(edit, original, file)
            except sqlite3.IntegrityError:  # such as a second row with the same key
                continue
            try:
                problems, damaged = problems_in(house), meets_damage(house, north, links, edit)
            except Exception as error:
                raise AssertionError(edit) from error
            if not problems and (damaged or not listed(edit, IN_A_STORE)):
                missed.append(edit)
    assert missed == []


@pytest.mark.parametrize("edits", [60, pytest.param(EDITS or 600, marks=pytest.mark.slow)])
def test_an_edit_to_an_export_is_caught_or_listed(original, edits):
    export, missed = original[1], []
    for edit in sample(json_edits(export), edits, Random(edits)):
        data = json.dumps(edited(export, edit.place, edit.value)).encode()
        with suppress(CardpitError):
            caught = not verify_file(io.BytesIO(data)).ok
            if not (caught or listed(edit, IN_A_FILE)):
                missed.append(edit)
    assert missed == []


def in_json(table, column, id, path, value):
    return f"UPDATE {table} SET {column} = json_set({column}, '$.{path}', {value}) WHERE id = {id}"


def granted(kind, amount):
    return (
        f"INSERT INTO ledger VALUES (NULL, 1, '{kind}', {amount}, 1, NULL, 0); "
        f"UPDATE accounts SET balance = balance + {amount} WHERE id = 1"
    )


SHOWN = "(SELECT json_extract(record, '$.shoe.secret') FROM rounds WHERE table_id = 5)"
KNOWN_FAULTS = {
    "DELETE FROM accounts WHERE id = 2": "Player 2 .*0 accounts",
    "DELETE FROM tables WHERE id = 2": "2 of tables.*missing",
    "DELETE FROM reveals": "secret.*missing",
    "UPDATE accounts SET balance = 'x'": "accounts.balance.*type",
    "INSERT INTO plays VALUES (1, 5, 1, 1, 0)": "seats.*booked",
    "UPDATE plays SET player_id = 2 WHERE round_id = 1": "booked to somebody else",
    in_json("tables", "state", 1, "shoe.secret", "'zz'"): "Table 1:.*state.*damaged",
    in_json("tables", "state", 1, "next_rules", "json('{}')"): "Table 1:.*state.*damaged",
    in_json("tables", "state", 1, "phase", "'closed'"): "closed.*secret",
    in_json("tables", "state", 5, "shoe.secret", SHOWN): "again.*round 1,",
    in_json("rounds", "record", 5, "table", 3): "record.*table 3, round 1",
    in_json("rounds", "record", 5, "round", 7): "record.*table 2, round 7",
    granted("top-up", 5000): "top-up.*[+]50",
    granted("welcome", 100_000): "welcome.*[+]1,000",
}


def test_known_faults_are_named_and_the_server_answers_none_with_a_500(original, file):
    links = [link for (link,) in original[0].execute("SELECT link FROM tables ORDER BY id")]
    make("", original, file)
    with serving() as server, Guest(server.url) as north:
        north.cookies = {"cardpit": COOKIE}
        statuses = set()
        for change, problem in KNOWN_FAULTS.items():
            make(f"{change}; UPDATE tables SET deadline = 9e9 WHERE deadline", original, file)
            assert any(re.search(problem, found) for found in problems_in(server.house)), change
            for path in ("me", "rounds", f"tables/{links[0]}", f"tables/{links[2]}"):
                statuses.add(north.get(f"/api/{path}").status_code)
    assert statuses == {200, 503}
