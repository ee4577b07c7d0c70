import io
import json
import tracemalloc

import pytest

from cardpit import Chips, MalformedError, RedDog, ThreeCardPoker
from cardpit.store.audit import verify_store
from cardpit.table import moves
from cardpit.table.exports import export_json
from cardpit.table.records import RoundRecord
from cardpit.table.verify import Verifier, verify_file
from tests.table import outside_verifier
from tests.table.playing import PROGRESSIVE, bet_and_fold


def export(person):
    return json.loads("".join(export_json("North", Chips(), person.rounds)))


def verdict(data):
    return verify_file(io.BytesIO(json.dumps(data).encode()))


@pytest.fixture
def pot_round(company):
    north, east = company.together(ThreeCardPoker(table_pot=5))
    north.bet(10, pot=5)
    east.bet(pp=3, pot=5)
    north.choose("play")
    return export(north)


def test_the_commitment_comes_before_the_bets_and_the_secret_after_the_round(company):
    north = company.alone(ThreeCardPoker())
    commitment = north.view.shoe.commitment
    north.play()
    shoe = north.view.last.shoe
    assert (shoe.commitment, shoe.seeds) == (commitment, ["seed of North"])
    assert north.view.shoe.commitment != commitment
    outside_verifier.check(export(north)["rounds"][0])


def test_a_stranger_can_verify_a_shared_round_from_its_export_alone(pot_round):
    (played,) = pot_round["rounds"]
    outside_verifier.check(played)
    assert played["shoe"]["seeds"] == ["seed of North", "seed of East"]
    assert (verdict(played).rounds, verdict(played).problems) == (1, [])
    played["shoe"]["seeds"].reverse()
    with pytest.raises(AssertionError):
        outside_verifier.check(played)


@pytest.mark.parametrize("ending", [moves.Close(), moves.Configure(rules={"decks": 2}), "cut card"])
def test_a_running_shoe_is_pending_until_it_ends(company, ending):
    north = company.alone(RedDog(decks=1, penetration="50%"))
    north.play(5)
    for checked in (verdict(export(north)), verify_store(company.house.store)):
        assert (checked.rounds, checked.pending, checked.problems) == (5, 5, [])
    while ending == "cut card" and any(north.view.shoe.gone):
        north.play()
    if ending != "cut card":
        north.move(ending)
    assert (verdict(export(north)).pending, verdict(export(north)).problems) == (0, [])
    for played in export(north)["rounds"]:
        outside_verifier.check(played)


def test_a_pending_round_still_has_its_payment_and_its_place_checked(company):
    north = company.alone(RedDog(penetration="75%"))
    north.play(3)
    overpaid, skipped = export(north), export(north)
    overpaid["rounds"][1]["net"] = overpaid["rounds"][1]["seats"][0]["net"] = "77.00"
    assert "the rules give" in verdict(overpaid).problems[0]
    shoe = skipped["rounds"][2]["shoe"]
    shoe["position"] += 1
    shoe["gone"][0] += 1
    assert "but the last ended at" in verdict(skipped).problems[0]


def test_rounds_may_be_in_any_order_but_none_may_be_there_twice(company):
    north = company.alone(RedDog())
    north.play(3)
    first, second, third = export(north)["rounds"]
    assert verdict([third, first, second]).problems == []
    (problem,) = verdict([first, second, third, first]).problems
    assert ("round 1" in problem, "twice" in problem) == (True, True)


def test_a_secret_cannot_be_withheld_once_its_shoe_has_ended(company):
    north = company.alone(RedDog(decks=1, penetration="75%"))
    north.play(3)
    north.move(moves.Configure(rules={"decks": 2, "penetration": "75%"}))
    north.play()
    one, every = export(north), export(north)
    assert verdict(one).problems == []
    one["rounds"][1]["shoe"]["secret"] = None
    assert "only one of them reveals it" in verdict(one).problems[0]
    for played in every["rounds"]:
        played["shoe"]["secret"] = None
    (problem,) = verdict(every).problems
    assert ("round 3" in problem, "secret is missing" in problem) == (True, True)


def test_a_fault_that_two_checks_find_is_said_and_counted_once(company):
    north = company.alone(RedDog())
    north.play(2)
    saved = export(north)
    saved["rounds"][0]["shoe"]["secret"] = None
    found = verdict(saved)
    (problem,) = found.problems
    assert ("round 1" in problem, "secret is missing" in problem, found.mismatches) == (
        True,
        True,
        1,
    )


def test_an_export_agrees_with_itself_if_a_shoe_ends_while_it_is_written(company, monkeypatch):
    monkeypatch.setattr("cardpit.store.history.PAGE", 2)
    north = company.alone(RedDog(penetration="75%"))
    north.play(3)
    lines = export_json("North", Chips(), company.house.history.every(north.player))
    start = next(lines) + next(lines)
    north.move(moves.Configure(rules={"decks": 2}))
    north.play()
    checked = verdict(json.loads(start + "".join(lines)))
    assert (checked.rounds, checked.pending, checked.problems) == (3, 3, [])


def test_little_is_kept_of_each_table(pot_round):
    verifier, text = Verifier(), json.dumps(pot_round["rounds"][0])
    verifier.check(RoundRecord.model_validate_json(text))
    tracemalloc.start()
    try:
        for table in range(2, 502):
            verifier.check(
                RoundRecord.model_validate_json(text).model_copy(update={"table": table})
            )
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (verifier.verdict.problems, kept < 500 * 1500) == ([], True)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("net", "123.00"),
        ("choice", "fold"),
        ("bets/ante", "11.00"),
        ("hand", ["Ah", "Ah", "Ah"]),
        ("dealer", []),
        ("seat", 1),
        ("seat", 9),
        ("cards/0", "Xx"),
        ("cards", []),
        ("game", "red-dog"),
        ("rules/table_pot", "6"),
        ("shoe/secret", "00" * 32),
        ("shoe/secret", "not hex"),
        ("shoe/secret", None),
        ("shoe/commitment", "0" * 64),
        ("shoe/seeds/1", "another"),
        ("shoe/position", 3),
        ("shoe", 4),
        ("seats/0/extra", "0.00"),
        ("seats/0/choice", None),
        ("seats/1/extra", "1.00"),
        ("seats/1/net", "123.00"),
        ("seats/1/hand", []),
        ("seats/1/lines/0/net", "123.00"),
        ("seats", []),
    ],
)
def test_tampering_with_an_export_is_caught(pot_round, path, value):
    *parents, last = [int(step) if step.isdigit() else step for step in path.split("/")]
    holder = pot_round["rounds"][0]
    for step in parents:
        holder = holder[step]
    holder[last] = value
    assert verdict(pot_round).mismatches


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ("UPDATE accounts SET balance = balance + 1", "its ledger adds up to"),
        ("UPDATE accounts SET held = 0", "chips in play"),
        (
            "INSERT INTO ledger (account_id, kind, amount, table_id, round, time) "
            "VALUES (1, 'payout', 200, 1, 1, 0)",
            "+2 that no bet explains",
        ),
        ("UPDATE tables SET state = '{}'", "its state is damaged"),
    ],
)
def test_tampering_with_the_store_is_caught(company, change, problem):
    north = company.alone(ThreeCardPoker())
    north.play()
    north.bet(10)
    assert verify_store(company.house.store).problems == []
    with company.house.store.writing() as connection:
        connection.exec_driver_sql(change)
    assert any(problem in found for found in verify_store(company.house.store).problems)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_may_be_saved_by_any_shell(pot_round, encoding):
    checked = verify_file(io.BytesIO(json.dumps(pot_round).encode(encoding)))
    assert (checked.rounds, checked.problems) == (1, [])


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"time,player",
        b"{}",
        b"[" * 100_000,
        b'[{"format": 2}]',
        b'{"format": 2, "rounds": []}',
    ],
    ids=len,
)
def test_a_file_that_is_no_export_is_refused(data):
    with pytest.raises(MalformedError):
        verify_file(io.BytesIO(data))


@pytest.fixture
def meter_rounds(company):
    """North's export, which lacks rounds 3 and 4. The meter was started again for round 6."""
    north, east = company.together(PROGRESSIVE)

    def play(*people):
        bet_and_fold(*people, ante=1, progressive=1)

    play(north, east)
    play(north, east)
    north.move(moves.SitOut())
    play(east)
    play(east)
    play(north, east)
    north.move(moves.Configure(rules={}))
    north.move(moves.Configure(rules=PROGRESSIVE.rules))
    play(north, east)
    assert verify_store(company.house.store).problems == []
    return export(north)["rounds"]


def test_verify_follows_a_meter_through_an_export_with_gaps(meter_rounds):
    rounds = meter_rounds
    assert [each["round"] for each in rounds] == [1, 2, 5, 6]
    assert verdict(rounds).problems == verdict(rounds[2:]).problems == []

    def forged(place, by=0, **changes):
        copy = json.loads(json.dumps(rounds[: place + 1]))
        held = copy[place]["meters"]["progressive"]
        held |= {
            key: (Chips(held[key]) + Chips(by)).decimal for key in ("before", "at_deal", "after")
        }
        held |= changes
        return " ".join(verdict(copy).problems)

    assert "but its seed is 1,000" in forged(0, by=1)
    assert "but the last round left it at" in forged(1, by=Chips("0.01"))
    assert "could not have made it" in forged(2, by=4)
    assert "did not move as the rules say" in forged(1, after="2000.00")
    assert "did not start in round 4" in forged(3, since=4)
    assert "did not move as the rules say" in verdict([rounds[0] | {"meters": {}}]).problems[0]
