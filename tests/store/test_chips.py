"""Stakes, holds, top-ups and rounds that wait."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from cardpit import Chips, IllegalError, RedDog, ThreeCardPoker
from cardpit.core.errors import NotFoundError, StaleError
from cardpit.store import schema
from cardpit.store.audit import verify_store
from cardpit.store.house import House
from cardpit.table import moves
from cardpit.table.books import MOST_CHIPS
from tests.store.company import Company, Person

LOSING = "2c As 5d Ah 9h Kd"  # nine high against a pair of aces


def test_a_stake_is_taken_when_it_is_bet_and_the_play_bet_is_held(company):
    north = company.alone(ThreeCardPoker())
    north.bet(10, pp=5)
    assert (north.view.you.balance, north.view.you.available) == (985, 975)
    north.choose("fold")
    assert (north.view.you.balance, north.view.you.available) == (985, 985)


def test_an_ante_needs_the_play_bet_covered_and_held_chips_cannot_be_bet_elsewhere(company):
    north = company.alone(ThreeCardPoker())
    with pytest.raises(IllegalError, match="needs 1,001 chips"):
        north.bet(500, pp=1)
    north.bet(500)
    with pytest.raises(IllegalError, match="you have 0"):
        company.alone(RedDog()).bet(1)
    north.choose("play")
    assert len(north.rounds) == 1


def test_another_process_resumes_the_same_cards_under_the_same_rules(company, database, stack):
    stack("4s Js 5h 9h 6d 2d")
    north = company.alone(ThreeCardPoker())
    north.bet(10, pp=10)
    north.move(moves.Configure(rules={"pair_plus": "1-1-1-1-1"}))
    with House(database) as other:
        again = Company(other).alone(ThreeCardPoker(ties="dealer"))
        assert again.view.seats[0].cards == ["4s", "5h", "6d"]
        again.choose("play")
    assert (north.rounds[0].net, north.rounds[0].rules["pair_plus"]) == (80, "40-30-6-4-1")
    assert north.view.felt.rules["pair_plus"] == "1-1-1-1-1"


def test_a_player_who_cannot_cover_a_raise_may_only_call(company, stack):
    stack("2c Ad 8h")
    north = company.alone(RedDog(max_bet=1000))
    north.bet(600)
    assert [(c.name, c.affordable) for c in north.view.you.choices] == [
        ("raise", False),
        ("call", True),
    ]
    with pytest.raises(IllegalError, match=r"\b600\b.*\b400\b.*\bcall\b"):
        north.choose("raise")
    north.choose("call")
    assert (north.balance, north.rounds[0].seats[0].spare) == (1600, 400)


def test_a_partial_raise_goes_as_far_as_the_chips(company, stack):
    stack("2c Ad 8h")
    north = company.alone(RedDog(max_bet=1000, raise_size="up-to-bet"))
    north.bet(600)
    assert north.view.you.choices[0].extra == 400
    north.choose("raise=400")
    assert north.balance == 2000


def test_a_top_up_is_for_a_player_with_nothing_staked_who_cannot_afford_a_round(company, stack):
    stack(LOSING)
    north, elsewhere = company.alone(ThreeCardPoker()), company.alone(RedDog())
    with pytest.raises(IllegalError, match="cannot afford the least round"):
        north.move(moves.TopUp())
    north.bet("499.25")
    north.choose("play")
    assert north.balance == Chips("1.50")  # an Ante, but not its Play bet
    assert (north.view.you.may_top_up, elsewhere.view.you.may_top_up) == (True, False)
    stack("2c 4d Kh")
    elsewhere.bet(1)
    with pytest.raises(IllegalError, match="1 staked"):
        north.move(moves.TopUp())
    elsewhere.choose("call")
    north.move(moves.TopUp())
    assert north.balance == 1000
    with company.house.store.reading() as connection:
        assert [row.kind for row in connection.execute(schema.ledger.select())].count("top-up") == 1


def give(house, account, balance):
    with house.store.writing() as connection:
        row = schema.accounts.update().filter_by(id=account)
        connection.execute(row.values(balance=balance.hundredths))


def test_no_stakes_at_any_number_of_tables_can_carry_a_balance_past_its_ceiling(company, stack):
    stack("As 2c Ks 3d Qs 7h")
    game = ThreeCardPoker(max_bet=10**7, pair_plus="1000000-1-1-1-1", ante_bonus="1000000-1-1")
    seats = [company.together(game, 1)[0] for _ in range(8)]
    north, elsewhere = seats[0], company.alone(ThreeCardPoker())
    elsewhere.bet(1)
    give(company.house, north.player.account, MOST_CHIPS - Chips(10**14))
    placed = []
    for seat in seats:
        with suppress(IllegalError):
            placed += [seat] * bool(seat.bet(10**7, pp=10**7))
    for seat in placed:
        seat.choose("play")
    assert len(placed) == 2
    assert MOST_CHIPS - Chips(10**14) + Chips(4 * 10**13) < north.balance <= MOST_CHIPS
    give(company.house, north.player.account, MOST_CHIPS - Chips(10**9))
    with pytest.raises(IllegalError, match="past 1,000,000,000,000,000"):
        north.bet(1)
    elsewhere.choose("play")
    assert company.house.players.chips(north.player).could_win == 0
    north.bet(1)


def test_a_computer_player_at_the_ceiling_sits_out(company):
    (north,) = company.together(RedDog(), 1)
    north.move(moves.SeatComputer())
    give(company.house, north.player.account + 1, MOST_CHIPS)
    north.play()
    assert [seat.name for seat in north.rounds[0].seats] == ["North"]


def test_a_watchers_move_that_changes_nothing_stores_nothing(company):
    north, east = company.together(RedDog())
    left = east.move(moves.Leave(), "first")
    for request in ("second", "third"):
        assert east.move(moves.Leave(), request)[:2] == (left.version, False)
    assert (north.view.version, east.move(moves.Leave(), "first").repeated) == (left.version, True)
    with company.house.store.reading() as connection:
        assert len(connection.execute(schema.moves.select()).all()) == 1


def test_one_request_id_acts_once(company):
    north = company.alone(ThreeCardPoker())
    bet = moves.Bet(round=1, bets={"ante": 10})
    with ThreadPoolExecutor(4) as pool:
        receipts = list(pool.map(lambda _: north.move(bet, "same"), range(4)))
    assert sorted(receipt.repeated for receipt in receipts) == [False, True, True, True]
    assert len({receipt.version for receipt in receipts}) == 1
    assert north.balance == 990
    with pytest.raises(IllegalError, match="different move"):
        north.move(moves.Choose(round=1, choice="play"), "same")


def test_a_move_for_a_round_that_has_gone_is_refused(company):
    north = company.alone(ThreeCardPoker())
    commitment = north.view.shoe.commitment
    north.move(moves.Configure(rules={"ties": "dealer"}))
    with pytest.raises(StaleError):
        north.move(moves.Bet(round=1, bets={"ante": 1}, commitment=commitment))
    north.play()
    north.bet(1)
    with pytest.raises(StaleError):
        north.move(moves.Choose(round=1, choice="fold"))


def test_a_lone_players_table_is_private_and_has_no_clock(company, clock):
    north = company.alone(ThreeCardPoker())
    north.bet(10)
    clock.now += 10**8
    assert company.house.run_clocks() == []
    assert north.view.phase == "choosing"
    with pytest.raises(NotFoundError):
        Person(company.house, "East", north.link).move(moves.Sit())


def test_a_running_shoe_never_runs_dry(company):
    north = company.alone(RedDog(decks=1, penetration="100%"))
    north.play(45)
    shoes = {round.shoe.commitment for round in north.rounds}
    assert len(shoes) == 3
    assert max(round.shoe.position + len(round.cards) for round in north.rounds) in (50, 51, 52)
    assert verify_store(company.house.store).problems == []


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE ledger SET amount = 5",
        "DELETE FROM ledger",
        "UPDATE rounds SET record = ''",
        "DELETE FROM plays",
        "UPDATE accounts SET balance = -1",
    ],
)
def test_the_store_itself_refuses_to_rewrite_the_past_or_overdraw(company, change):
    company.alone(RedDog()).play()
    with (
        pytest.raises(Exception, match=r"append-only|never_overdrawn"),
        company.house.store.writing() as db,
    ):
        db.exec_driver_sql(change)


def test_the_migrations_build_the_schema(house):
    with house.store.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
