"""A stack is its holder's: how it gets to another phone, and how it comes back."""

import json
from contextlib import suppress
from random import Random

import pytest
from sqlalchemy import select, update

from cardpit import ThreeCardPoker
from cardpit.core.errors import (
    CardpitError,
    ForbiddenError,
    IllegalError,
    MalformedError,
    StaleError,
)
from cardpit.store.audit import verify_store
from cardpit.store.schema import tables
from cardpit.table import moves
from tests.store.company import Person
from tests.table.playing import bet_and_fold, kinds, last_told, says

CLAIM, YES, NO = moves.Claim(chair=1), moves.HandBack(chair=1), moves.HandBack(chair=1, agree=False)


@pytest.fixture
def night(company):
    """North, who opened it, East, and a phone that is not seated."""
    north, east = company.together(ThreeCardPoker(), clock=100, night=moves.NightPlan(stack=100))
    yield north, east, Person(company.house, "New phone", north.link)
    assert verify_store(company.house.store).problems == []


@pytest.fixture
def taken(night, wait):
    """East played a round and fell silent, and the phone now has their stack."""
    north, east, phone = night
    bet_and_fold(north, east)
    phone.move(CLAIM)
    north.move(YES)
    wait(30)
    assert (phone.view.you.chair, east.view.you.chair) == (1, None)
    return night


def test_the_holders_yes_moves_a_hand_at_once_and_starts_its_clock_again(night, wait):
    north, east, phone = night
    north.bet(10)
    east.bet(10)
    cards = east.view.seats[1].cards
    phone.move(CLAIM)
    wait(99)
    assert (phone.view.seats[1].cards, north.view.seats[1].claimed) == ([], True)
    east.move(YES)
    assert (phone.view.seats[1].cards, phone.view.you.balance) == (cards, 90)
    assert (east.view.you.chair, east.view.seats[1].cards) == (None, [])
    assert (east.view.you.may_take_back, wait(99)) == ([], [])
    phone.choose("play")


def test_silence_alone_never_moves_a_stack(night, wait):
    north, east, phone = night
    phone.move(CLAIM)
    for seconds in (30, 3600):
        wait(seconds)
        assert (east.view.you.chair, phone.view.you.claiming) == (1, True)
    north.move(YES)
    assert (phone.view.you.chair, east.view.you.chair) == (1, None)
    assert kinds(north) == ["claim", "claim-approved", "seat-moved"]


def test_a_stack_that_waits_keeps_its_name_and_its_holder_has_thirty_seconds(night, wait):
    north, east, phone = night
    bet_and_fold(north, east)
    stack = east.view.you.stack
    east.move(moves.Leave())
    with pytest.raises(IllegalError, match="ask for the seat back"):
        phone.move(moves.Sit(name="EAST"))
    phone.move(moves.Claim(stack=stack))
    north.move(moves.HandBack(stack=stack))
    assert wait(29) == []
    phone.move(moves.Claim(stack=stack))  # a second tap does not start the seconds again
    assert (phone.view.you.claiming_stack, east.view.night.stacks[1].seconds_left) == (stack, 1)
    assert len(wait(1)) == 1
    assert (phone.view.you.balance, phone.view.you.stack, east.view.you.stack) == (90, stack, None)
    assert [row.name for row in north.view.night.standings] == ["North", "East"]
    assert (last_told(east).kind, last_told(east).yours) == ("seat-moved", True)
    assert says(last_told(north), "East")
    assert north.view.phase == "betting"


@pytest.mark.parametrize("before_the_pause", [0, 20])
def test_a_pause_is_not_silence(night, wait, before_the_pause):
    north, east, phone = night
    north.move(moves.Pause(paused=not before_the_pause))
    phone.move(CLAIM)
    north.move(YES)
    wait(before_the_pause)
    north.move(moves.Pause())
    wait(600)
    north.move(moves.Pause(paused=False))
    assert (wait(29 - before_the_pause), east.view.you.chair) == ([], 1)
    wait(1)
    assert phone.view.you.chair == 1


def test_time_with_no_server_is_not_silence(night, house, clock, wait):
    north, east, phone = night
    phone.move(CLAIM)
    north.move(YES)
    clock.now += 300
    house.restart_clocks()
    assert (wait(29), east.view.you.chair) == ([], 1)
    assert (len(wait(1)), phone.view.you.chair) == (1, 1)


@pytest.mark.parametrize("dealt", [True, False])
def test_a_silent_holders_stack_waits_for_its_round_to_end(night, wait, dealt):
    north, east, phone = night
    east.bet(10)
    if dealt:
        north.bet(10)
    phone.move(CLAIM)
    north.move(YES)
    wait(30)
    if not dealt:
        north.bet(10)
    north.choose("fold")
    assert (phone.view.seats[1].cards, len(east.view.seats[1].cards)) == ([], 3)
    wait(100)
    assert (phone.view.round, phone.view.you.chair, phone.view.seats[1].away) == (2, 1, False)


@pytest.mark.parametrize("silent", [True, False])
def test_the_openers_powers_move_only_with_their_word(night, house, wait, silent):
    north, east, phone = night
    phone.move(moves.Sit(name="South"))
    phone.move(moves.Claim(chair=0))
    for stranger in (phone, Person(house, "Watcher", north.link)):
        assert stranger.view.you.may_answer == []
        with pytest.raises(ForbiddenError):
            stranger.move(moves.HandBack(chair=0))
    assert east.view.you.may_answer == [north.view.you.stack]
    (east if silent else north).move(moves.HandBack(chair=0))
    wait(30)
    assert phone.view.you.chair == 0
    assert (north.view.you.opener, phone.view.you.opener) == (silent, not silent)


def test_a_guest_cannot_speak_for_another_and_one_phone_asks_at_a_time(night, house):
    north, _, phone = night
    south = Person(house, "South", north.link)
    south.move(moves.Sit())
    with pytest.raises(StaleError, match="Nobody is asking"):
        north.move(YES)
    phone.move(CLAIM)
    for move in (YES, NO):
        with pytest.raises(ForbiddenError, match="holder"):
            south.move(move)
    with pytest.raises(IllegalError, match="Somebody else has asked"):
        south.move(CLAIM)
    with pytest.raises(MalformedError, match="either a chair or a stack"):
        south.move(moves.Claim())


@pytest.mark.parametrize(
    ("who", "move", "reason"),
    [
        (1, NO, "holder refused"),
        (0, NO, "opener refused"),
        (1, moves.Bet(round=1, bets={"ante": 1}), "being played"),
        (0, moves.Remove(chair=1), "removed"),
    ],
)
def test_a_refused_claim_moves_nothing_and_says_why(night, wait, who, move, reason):
    north, _, phone = night
    phone.move(CLAIM)
    north.move(YES)
    night[who].move(move)
    assert wait(30) == []
    assert (phone.view.you.stack, phone.view.you.claiming) == (None, False)
    assert (last_told(phone).kind, last_told(phone).yours) == ("claim-refused", True)
    assert says(last_told(phone), "East", reason)


def test_a_choice_refuses_a_claim_too(night):
    north, east, phone = night
    north.bet(10)
    east.bet(10)
    phone.move(CLAIM)
    east.choose("fold")
    assert not phone.view.you.claiming


def test_a_removed_guest_cannot_refuse_so_their_stack_cannot_be_claimed(night):
    north, east, phone = night
    stack = east.view.you.stack
    north.move(moves.Remove(chair=1))
    with pytest.raises(IllegalError, match="removed"):
        phone.move(moves.Claim(stack=stack))


def test_an_unplayed_stack_is_given_up_for_the_real_one_but_a_played_one_is_not(night):
    north, east, phone = night
    bet_and_fold(north, east)
    with pytest.raises(IllegalError, match="already has a stack"):
        north.move(CLAIM)
    phone.move(moves.Sit(name="East again"))
    phone.move(CLAIM)
    east.move(YES)
    view = phone.view
    assert [s.name for s in view.seats] == [s.name for s in view.night.standings]
    assert (len(view.seats), view.you.chair, view.you.balance) == (2, 1, 90)


@pytest.mark.parametrize("move", [moves.Claim(chair=1, withdraw=True), moves.Sit(name="South")])
def test_a_claim_can_be_withdrawn(night, wait, move):
    _, east, phone = night
    phone.move(CLAIM)
    phone.move(move)
    assert (wait(30), east.view.seats[1].claimed, kinds(east)) == ([], False, ["claim", "claim"])


def test_a_stack_is_taken_back_between_rounds_and_nobody_can_refuse(taken):
    north, east, phone = taken
    assert east.view.you.may_take_back == [phone.view.you.stack]
    north.bet(10)
    phone.bet(10)
    east.move(CLAIM)
    for other in (north, phone):
        with pytest.raises(ForbiddenError):
            other.move(NO)
    phone.choose("fold")
    assert (east.view.seats[1].cards, east.view.night.stacks[1].returning) == ([], True)
    north.choose("fold")
    assert (east.view.you.chair, east.view.you.balance, phone.view.you.chair) == (1, 80, None)
    assert east.view.you.may_take_back == phone.view.you.may_take_back == []
    phone.move(CLAIM)
    assert east.view.you.chair == 1


@pytest.mark.parametrize("trick", ["passed on", "passed on in silence", "claimed", "removed"])
def test_nothing_that_the_taker_does_keeps_a_stack_from_its_holder(taken, house, wait, trick):
    north, east, phone = taken
    stack, third = phone.view.you.stack, Person(house, "Third", north.link)
    third.move(CLAIM)
    if trick == "removed":
        north.move(moves.Remove(chair=1))
    elif trick != "claimed":
        (phone if trick == "passed on" else north).move(YES)
        wait(30)
        assert third.view.you.stack == stack
    east.move(moves.Claim(stack=stack))
    assert (east.view.you.stack, east.view.you.balance) == (stack, 90)
    assert phone.player.id not in house.look(north.link).table.night.entrants[1].taken_from


def test_a_holder_who_played_on_under_another_name_can_still_take_their_stack_back(taken):
    north, east, phone = taken
    east.move(moves.Sit(name="East again"))
    phone.move(moves.SitOut())
    bet_and_fold(north, east, ante=30)
    east.move(CLAIM)
    for move in (moves.Leave(), moves.Sit()):
        east.move(move)
    assert ([seat.name for seat in east.view.seats], east.view.you.balance) == (
        ["North", "East"],
        90,
    )
    assert [row.net for row in east.view.night.standings] == [-10, -30, -40]


@pytest.mark.parametrize("claim", ["0001", "0002", "0002, hand kept"])
def test_a_claim_that_a_release_stored_follows_the_present_rule(night, house, clock, wait, claim):
    north, east, phone = night
    with house.store.writing() as connection:
        state = json.loads(connection.scalar(select(tables.c.state)))
        del state["former_opener"]
        for entrant in state["night"]["entrants"]:
            del entrant["taken_from"]
        if claim == "0001":
            state["chairs"][1]["claimant"] = phone.player.id
        else:
            state["night"]["entrants"][1]["claim"] = {
                "player": phone.player.id,
                "deadline": clock.now + 30,
                "kept_round": 1 if "kept" in claim else None,
            }
            connection.execute(update(tables).values(deadline=clock.now + 30))
        connection.execute(update(tables).values(state=json.dumps(state)))
    wait(60)
    assert (east.view.phase, east.view.you.chair, phone.view.you.claiming) == ("betting", 1, True)
    north.move(YES)
    wait(30)
    assert phone.view.you.chair == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_moves_parts_a_holder_from_their_stack_for_good(night, house, wait, seed):
    random, north = Random(seed), night[0]
    people = [*night, Person(house, "Third", north.link)]
    moved_unasked = 0
    for _ in range(250):
        before, person = house.look(north.link).table, random.choice(people)
        stack = random.choice(before.night.entrants).account
        move = random.choice(
            [
                *[moves.Claim(stack=stack), moves.HandBack(stack=stack), None] * 3,
                moves.Sit(name=f"Guest {random.randrange(99)}"),
                moves.Bet(round=before.round, bets={"ante": 1}),
                moves.Choose(round=before.round, choice="fold"),
                moves.Pause(paused=random.random() < 0.3),
                moves.Leave(),
                None,
            ]
        )
        if before.claims and before.opener and random.random() < 0.3:  # chance alone seldom does
            person = next(each for each in people if each.player.id == before.opener)
            move = moves.HandBack(stack=before.claims[0][0].account)
        with suppress(CardpitError):
            person.move(move) if move else wait(40)
        after = house.look(north.link).table
        holders = {each.account: each.player for each in before.night.entrants}
        for each in after.night.entrants:
            holder = holders.get(each.account, each.player)
            agreed = isinstance(move, moves.HandBack) and person.player.id == holder
            if holder != each.player and not agreed:
                moved_unasked += 1
                (was,) = (old for old in before.night.entrants if old.account == each.account)
                assert holder in each.taken_from or each.player in was.taken_from
                assert not any(s.play.bets for s in after.seats if s.account == each.account)
                assert after.opener == before.opener or isinstance(move, moves.Leave | moves.Sit)
    assert moved_unasked
