"""A games night: its stacks, its standings, its end, and the night after."""

import pytest

from cardpit import Chips, ThreeCardPoker
from cardpit.core.errors import ForbiddenError, IllegalError
from cardpit.store.audit import verify_store
from cardpit.table import moves
from tests.store.company import Person
from tests.table.playing import (
    DEALERS,
    NOTHING_MUCH,
    PAIR_AND_RAGS,
    bet_and_fold,
    dealing,
    last_told,
)

RAGS_ALONE = "2d Qs 5h 7h 9c 3c"


@pytest.fixture
def night(company):
    """North, who opened it, East, and a phone that is not seated."""
    north, east = company.together(ThreeCardPoker(), night=moves.NightPlan(stack=100))
    return north, east, Person(company.house, "New phone", north.link)


def test_a_games_night_has_its_own_chips_and_ends_with_standings(company, stack):
    stack(PAIR_AND_RAGS)
    night = moves.NightPlan(stack=20, rounds=2)
    north, east = company.together(ThreeCardPoker(), night=night)
    for fold in (10, 1):
        north.bet(5)
        east.bet(fold, **({} if fold == 10 else {"pp": 8}))
        north.choose("play")
        east.choose("fold")
    view = north.view
    assert view.phase == "closed"
    assert [(s.place, s.name, s.chips, s.net) for s in view.night.standings] == [
        (1, "North", 30, 10),
        (2, "East", 1, -19),
    ]
    assert (north.balance, east.balance) == (1000, 1000)


@pytest.mark.parametrize("rebuys", [True, False])
def test_a_lost_stack_is_not_renewed_by_leaving_and_a_rebuy_counts_against_it(
    company, stack, rebuys
):
    stack(PAIR_AND_RAGS)
    north, east = company.together(ThreeCardPoker(), night=moves.NightPlan(stack=20, rebuys=rebuys))
    north.bet(pp=1)
    east.bet(pp=20)
    east.move(moves.Leave())
    east.move(moves.Sit())
    assert east.view.you.balance == 0
    north.bet(1)
    if rebuys:
        east.move(moves.TopUp())
        standing = east.view.night.standings[-1]
        assert (standing.chips, standing.bought, standing.net) == (20, 40, -20)
    else:
        assert north.view.phase == "choosing"  # the deal does not wait for a seat that is out
        with pytest.raises(IllegalError, match="no rebuys"):
            east.move(moves.TopUp())


@pytest.mark.parametrize(("ante_required", "out"), [(True, True), (False, False)])
def test_a_seat_is_out_when_it_can_afford_no_legal_bet(company, ante_required, out):
    night = moves.NightPlan(stack=3, rebuys=False)
    north, east = company.together(ThreeCardPoker(ante_required=ante_required), night=night)
    north.bet(1)
    east.bet(1, pp=1)
    north.choose("fold")
    east.choose("fold")
    north.bet(1)
    assert (east.view.you.balance, east.view.seats[1].out) == (1, out)
    assert north.view.phase == ("choosing" if out else "betting")


def test_a_stack_below_every_spots_own_minimum_is_out(company):
    game = ThreeCardPoker(limits="ante=10..50, pair-plus=15..50")
    (north,) = company.together(game, 1, night=moves.NightPlan(stack=Chips(24), rebuys=False))
    assert not north.view.seats[0].out
    with dealing(NOTHING_MUCH, DEALERS):
        north.bet(10)
    north.choose("fold")
    assert north.view.seats[0].out


def test_final_standings_are_kept_with_rebuys_and_without_those_who_never_bet(night, house, stack):
    north, east, phone = night
    phone.move(moves.Sit(name="Onlooker"))
    phone.bet(5)
    phone.move(moves.Leave())  # so that bet comes back, and was never played
    north.move(moves.SitOut())
    stack(RAGS_ALONE)
    for _ in range(2):
        east.bet(pp=100)
        east.move(moves.TopUp())
    assert len(north.view.night.standings) == 3
    assert [each.night for each in house.attendance.open_tables(east.player)] == [True]
    north.move(moves.Close())
    assert house.attendance.open_tables(east.player) == []
    for person in night:
        (kept,) = house.attendance.nights(person.player, 10, 99)
        assert kept.standings == person.view.night.standings
        assert [(s.place, s.name, s.rebuys, s.net) for s in kept.standings] == [
            (1, "East", 2, -200)
        ]
    assert (kept.rounds, house.attendance.nights(east.player, 10, kept.number)) == (2, [])


def test_a_night_ends_when_everyone_is_out(company, stack):
    plan = moves.NightPlan(stack=20, rebuys=False)
    north, east, south = company.together(ThreeCardPoker(), 3, night=plan)
    south.move(moves.Leave())
    north.move(moves.SeatComputer())
    east.move(moves.SitOut())
    stack("2d 4s Qs 5h 6d 7h 9c Jh 3c")
    north.bet(pp=20)
    assert north.view.phase == "betting"
    east.bet(pp=20)
    assert (north.view.phase, last_told(north).kind) == ("closed", "night")


def test_rules_changed_in_the_last_round_start_the_next_night_and_are_pointed_out(company, house):
    north, east = company.together(ThreeCardPoker(), night=moves.NightPlan(rounds=1))
    north.bet(pp=1)
    north.move(moves.Configure(rules={"min_bet": 5}))
    east.bet(pp=1)
    east.link = house.another_night(north.link, north.player)
    assert [(each.before, each.after) for each in east.view.you.rule_changes] == [("1", "5")]


def test_another_night_keeps_the_company_and_the_settings(company, house):
    game, plan = ThreeCardPoker(table_pot=5), moves.NightPlan(stack=50, rebuys=False, rounds=1)
    north, east, south = company.together(game, 3, clock=45, night=plan)
    north.move(moves.SeatComputer())
    north.move(moves.Remove(chair=2))
    first = north.link
    with pytest.raises(IllegalError, match="that is over"):
        house.another_night(first, north.player)
    bet_and_fold(north, east)
    standings = north.view.night.standings
    for outsider in (south.player, house.players.named("Watcher")):
        with pytest.raises(ForbiddenError):
            house.another_night(first, outsider)
    second = house.another_night(first, east.player)  # the opener may have gone
    assert house.another_night(first, north.player) == east.view.night.next == second
    assert east.view.night.standings == standings

    north.link = east.link = south.link = second
    view = east.view
    assert [(seat.chair, seat.name, seat.balance) for seat in view.seats] == [
        (0, "North", 50),
        (1, "East", 50),
        (3, "Computer 1", 50),
    ]
    assert (view.felt.the_game(), view.clock, view.you.chair) == (game, 45, 1)
    assert (view.night.rebuys, view.night.rounds, north.view.you.opener) == (False, 1, True)
    assert [each.id for each in house.attendance.open_tables(east.player)] == [second]
    with pytest.raises(ForbiddenError, match="removed"):
        south.move(moves.Sit())
    bet_and_fold(north, east)
    assert [each.id for each in house.attendance.nights(east.player, 10, 99)] == [second, first]
    assert verify_store(house.store).problems == []


def test_a_night_whose_opener_has_left_is_followed_by_one_that_its_starter_opens(company, house):
    north, east = company.together(ThreeCardPoker(), night=moves.NightPlan(rounds=1))
    north.bet(10)
    east.bet(10)
    north.move(moves.Leave())
    east.move(moves.Leave())
    north.link = house.another_night(north.link, north.player)
    north.move(moves.Sit())
    assert north.view.you.opener


def test_a_stored_night_whose_limits_outgrew_its_stack_can_be_followed(night, house):
    north, _, _ = night
    north.move(moves.Close())
    with house.store.writing() as connection:
        connection.exec_driver_sql(
            """UPDATE tables SET state = replace(state, '"min_bet":"1",', '"min_bet":"60",')"""
        )
    north.link = house.another_night(north.link, north.player)
    assert north.view.you.balance == north.view.least_round == 120


def test_a_removed_guest_is_marked_cannot_win_and_can_be_let_back_the_night_after(night, house):
    north, east, _ = night
    north.bet(20)
    east.bet(10)
    north.choose("fold")
    east.choose("fold")
    north.move(moves.Remove(chair=1))
    north.move(moves.Close())
    (kept,) = house.attendance.nights(north.player, 10, 99)
    assert kept.standings == north.view.night.standings
    assert [(row.place, row.name, row.removed) for row in kept.standings] == [
        (1, "North", False),
        (None, "East", True),
    ]
    north.link = house.another_night(north.link, north.player)
    assert "East" not in last_told(north).text
    north.move(moves.LetBack(guest=north.view.removed[0].guest))
    east.link = east.view.night.next
    assert (east.link, east.view.you.balance, east.view.you.removed) == (north.link, 100, False)
    assert verify_store(house.store).problems == []


def test_a_rebuy_works_during_a_pause_and_refuses_a_claim(night, stack):
    north, east, phone = night
    north.move(moves.SitOut())
    stack(RAGS_ALONE)
    east.bet(pp=100)
    north.move(moves.Pause())
    phone.move(moves.Claim(chair=1))
    east.move(moves.TopUp())
    assert (east.view.you.balance, phone.view.you.claiming) == (100, False)
