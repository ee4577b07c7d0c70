"""Friends, clocks and computer players."""

import pytest

from cardpit import IllegalError, RedDog, ThreeCardPoker
from cardpit.core.errors import ForbiddenError, NotFoundError, StaleError
from cardpit.store.audit import verify_store
from cardpit.store.house import IDLE_SECONDS
from cardpit.table import moves
from tests.store.company import Person
from tests.table.playing import DEALERS, NOTHING_MUCH, PAIR_AND_RAGS, PROGRESSIVE, ROYAL, dealing


def test_the_deal_waits_for_every_seat_and_nothing_is_paid_before_the_showdown(company, stack):
    stack(PAIR_AND_RAGS)
    north, east = company.together(ThreeCardPoker())
    north.bet(10, pp=10)
    assert north.view.phase == "betting"
    east.bet(10)
    north.choose("play")
    assert [seat.balance for seat in east.view.seats] == [970, 990]
    assert [seat.cards for seat in east.view.seats] == [[], ["2d", "5h", "9c"]]
    east.choose("fold")
    assert [(s.cards, s.place, s.net) for s in north.view.last.seats] == [
        (["8c", "8d", "Kh"], 1, 20),
        ([], None, -10),
    ]


def test_the_clock_deals_without_a_stalled_seat_and_stops_waiting_for_it(company, wait):
    north, east = company.together(ThreeCardPoker())
    assert north.view.seconds_left is None
    north.bet(10)
    assert (north.view.seconds_left, wait(29)) == (30, [])
    assert len(wait(1)) == 1
    north.choose("play")
    north.play()
    assert (len(north.rounds), east.rounds, east.balance) == (2, [], 1000)
    east.move(moves.SitOut(away=False))
    north.bet(1)
    assert north.view.phase == "betting"


def test_the_house_chooses_when_the_clock_runs_out_and_the_record_says_so(company, wait, stack):
    stack(PAIR_AND_RAGS)
    north, east = company.together(ThreeCardPoker())
    north.bet(10)
    east.bet(10)
    wait()
    seats = north.rounds[0].seats
    assert [(seat.choice, seat.house_chose) for seat in seats] == [("play", True), ("fold", True)]
    assert wait() == []


def test_one_person_among_computers_has_no_clock_until_a_latecomer_sits(company):
    (north,) = company.together(ThreeCardPoker(table_pot=5), 1)
    for _ in range(5):
        north.move(moves.SeatComputer())
    north.bet(10)
    assert (north.view.phase, north.view.seconds_left) == ("choosing", None)
    east = Person(company.house, "East", north.link)
    east.move(moves.Sit())
    assert north.view.seconds_left == 30
    with pytest.raises(StaleError, match="next round"):
        east.bet(10)
    with pytest.raises(IllegalError, match="Every seat is taken"):
        north.move(moves.SeatComputer())
    north.choose("play")
    assert [len(seat.bets) for seat in north.rounds[0].seats] == [1, 2, 2, 2, 2, 2]
    assert verify_store(company.house.store).problems == []


@pytest.mark.parametrize(
    ("rules", "cards", "choice"),
    [
        ({}, "2c 9d 5h", "call"),
        ({}, "2c Td 5h", "raise"),
        ({"spread_pays": "13-1"}, "2c 4d 5h", "raise"),
    ],
)
def test_a_computer_plays_the_best_strategy_for_the_rules_in_force(
    company, stack, rules, cards, choice
):
    stack(cards)
    (north,) = company.together(RedDog(**rules), 1)
    north.move(moves.SeatComputer())
    north.bet(1)
    assert north.view.seats[1].choice == choice


def test_leaving_refunds_undealt_bets_finishes_a_hand_and_hands_the_table_on(company, stack):
    stack(PAIR_AND_RAGS)
    north, east, south = company.together(ThreeCardPoker(), 3)
    south.bet(10)
    south.move(moves.Leave())
    assert company.house.players.chips(south.player).available == 1000
    north.bet(10)
    east.bet(10)
    north.move(moves.Leave())
    assert (east.view.you.opener, east.view.seconds_left) == (True, 30)
    east.choose("fold")
    assert ([seat.name for seat in east.view.seats], north.balance) == (["East"], 1010)


@pytest.mark.parametrize("answers", [True, False])
def test_an_opener_who_is_silent_for_a_minute_can_be_replaced(company, clock, answers):
    north, east = company.together(ThreeCardPoker())
    north.move(moves.Pause())
    for seconds in (0, 59):
        clock.now += seconds
        east.move(moves.TakeOver())
        assert (north.view.you.opener, north.view.opener_challenged) == (True, True)
    if answers:
        north.move(moves.TakeOver())
    clock.now += 1
    east.move(moves.TakeOver())
    assert (north.view.you.opener, east.view.you.opener) == (answers, not answers)
    with pytest.raises(IllegalError, match="no seat"):
        Person(company.house, "Watcher", north.link).move(moves.TakeOver())


@pytest.mark.parametrize(
    "move",
    [
        moves.Close(),
        moves.Pause(),
        moves.SeatComputer(),
        moves.Remove(chair=0),
        moves.LetBack(guest=1),
        moves.NewShoe(),
        moves.Configure(clock=5),
    ],
)
def test_only_the_opener_has_the_openers_powers(company, move):
    _, east = company.together(RedDog())
    with pytest.raises(ForbiddenError):
        east.move(move)


def test_a_removed_guest_cannot_come_back(company):
    north, east = company.together(RedDog())
    east.bet(10)
    north.move(moves.Remove(chair=1))
    assert east.balance == 1000
    with pytest.raises(ForbiddenError):
        east.move(moves.Sit())


def test_an_idle_table_closes_with_every_stake_settled(company, wait):
    (north,) = company.together(ThreeCardPoker(), 1)
    code = north.view.code
    assert company.house.link_for_code(f" {code[:3]}-{code[3:]} ".lower()) == north.link
    north.bet(10)
    wait(IDLE_SECONDS)
    assert (north.view.phase, north.rounds[0].seats[0].house_chose) == ("closed", True)
    assert verify_store(company.house.store).problems == []
    with pytest.raises(NotFoundError):
        company.house.link_for_code(code)


def test_a_pause_stops_the_clock_and_the_betting(company, wait):
    north, east = company.together(ThreeCardPoker(), night=moves.NightPlan())
    north.bet(10)
    north.move(moves.Pause())
    assert wait(600) == []
    with pytest.raises(IllegalError, match="paused"):
        east.bet(10)
    north.move(moves.Pause(paused=False))
    assert north.view.seconds_left == 30


def test_one_card_is_face_up_for_everybody_and_two_stay_secret(company):
    north, east = company.together(ThreeCardPoker.load("face-up"))
    assert north.view.dealer == []
    with dealing(ROYAL, NOTHING_MUCH, DEALERS):
        north.bet(1)
        east.bet(1)
    snapshot = company.house.look(north.link)
    for view in (north.view, snapshot.view(None), snapshot.view(east.player.id, watching=True)):
        assert view.dealer == ["Jh"]
        assert '"8c"' not in view.model_dump_json()
        assert '"3d"' not in view.model_dump_json()


@pytest.mark.parametrize(("up", "choice"), [("5h", "play"), ("Ah", "fold")])
def test_a_computer_player_uses_the_face_up_card_and_makes_no_side_bet(company, up, choice):
    north = company.together(PROGRESSIVE.with_rules(face_up=1, limits="ante=20..50"), 1)[0]
    north.move(moves.SeatComputer())
    with dealing(ROYAL, "Qd 7c 2h", f"{up} 8c 3d"):
        north.bet(20)
    computer = north.view.seats[1]
    assert (computer.bets, computer.choice) == ({"ante": 20}, choice)


def test_the_table_says_whom_it_waits_for(company):
    north, east, south = company.together(ThreeCardPoker(), 3)

    def awaited():
        return [seat.name for seat in south.view.seats if seat.awaited]

    north.move(moves.SeatComputer())
    north.bet(10)
    assert awaited() == ["East", "South"]
    east.bet(10)
    south.move(moves.SitOut())
    east.choose("fold")
    assert awaited() == ["North"]


@pytest.mark.parametrize(("paused", "seconds"), [(False, 30), (True, 600)])
def test_a_leavers_stake_is_settled_though_the_other_player_has_vanished(
    company, stack, wait, paused, seconds
):
    stack(PAIR_AND_RAGS)
    north, east = company.together(ThreeCardPoker(table_pot=5))
    north.bet(10, pot=5)
    east.bet(10, pot=5)
    north.move(moves.Pause(paused=paused))
    north.move(moves.Leave())
    assert (wait(seconds - 1), len(wait(1)), north.balance) == ([], 1, 1015)
    assert [(seat.name, seat.net) for seat in east.view.last.seats] == [
        ("North", 15),
        ("East", -15),
    ]


def test_an_opener_who_was_replaced_in_silence_can_have_the_table_back(company, clock):
    north, east = company.together(ThreeCardPoker())
    for _ in range(2):
        east.move(moves.TakeOver())
        clock.now += 60
    east.move(moves.Remove(chair=0))
    assert (north.view.you.chair, north.view.you.former_opener) == (None, True)
    north.move(moves.TakeOver())
    east.move(moves.TakeOver())
    assert (north.view.you.opener, east.view.you.former_opener) == (True, False)
