"""Nothing at a table is done by surprise, and the table says what has happened."""

import json

import pytest
from sqlalchemy import select, update

from cardpit import RedDog, ThreeCardPoker
from cardpit.core.errors import StaleError
from cardpit.store.audit import verify_store
from cardpit.store.errors import StoreError
from cardpit.store.house import IDLE_SECONDS
from cardpit.store.schema import tables
from cardpit.table import moves
from cardpit.table.events import MOST_EVENTS
from tests.store.company import Person
from tests.table.playing import PAIR_AND_RAGS, kinds, last_told, says


def test_a_new_shoe_keeps_the_rules_and_waits_for_the_hand(company, stack):
    stack("2c Td 5h 3c Jd 6h")
    game = RedDog(decks=6, penetration="75%", min_bet="0.50")
    north = company.alone(game)
    north.play()
    north.bet(10)
    old = north.view.shoe.commitment
    north.move(moves.NewShoe())
    north.move(moves.NewShoe())
    assert (north.view.shoe.commitment, len(north.view.you.choices)) == (old, 2)
    north.choose("raise")
    view = north.view
    assert (view.felt.rules, view.shoe.gone, view.shoe_ending) == (game.rules, [], False)
    assert (view.last.seats[0].net, view.last.seats[0].house_chose) == (20, False)
    assert [event.kind for event in view.events] == ["shoe-pending", "shoe"]
    assert all(round.shoe.secret for round in north.rounds)


def test_a_change_of_rules_is_told_and_stays_before_each_seat_until_acknowledged(company):
    north, east = company.together(ThreeCardPoker())
    north.bet(10)
    for _ in range(2):
        north.move(moves.Configure(rules={"min_bet": 5}))
    assert kinds(east) == ["rules-pending"]
    assert says(last_told(east), "Minimum bet", "is 1", "be 5")
    assert east.view.you.rule_changes == []
    east.bet(1)
    north.choose("fold")
    east.choose("fold")
    assert kinds(east)[1:] == ["rules"]
    assert says(last_told(east), "Minimum bet", "was 1", "now 5")
    assert east.view.events[-1].rules == {"min_bet": "5"}

    seen = north.view.felt.rules
    north.move(moves.Configure(rules={"min_bet": 25}))
    north.move(moves.Acknowledge(rules=seen))  # it was on its way as they changed again
    assert [(c.before, c.after) for c in north.view.you.rule_changes] == [("5", "25")]
    assert [(c.before, c.after) for c in east.view.you.rule_changes] == [("1", "25")]
    north.move(moves.Acknowledge(rules=north.view.felt.rules))
    east.bet(25)
    assert north.view.you.rule_changes == east.view.you.rule_changes == []


def test_a_change_that_is_called_off_is_told(company):
    north, east = company.together(RedDog())
    north.bet(1)
    north.move(moves.Configure(rules={"min_bet": 5}))
    north.move(moves.Configure(rules={}))
    assert last_told(east).kind == "rules-kept"
    assert not east.view.rules_pending


@pytest.mark.parametrize("night", [None, moves.NightPlan(stack=1000)])
@pytest.mark.parametrize("settled_meanwhile", [True, False])
def test_a_removed_guest_is_let_back_with_their_chips(company, night, settled_meanwhile):
    north, east = company.together(ThreeCardPoker(), night=night)
    north.bet(10)
    east.bet(10)
    for _ in range(2):
        north.move(moves.Remove(chair=1, name="East"))
    assert kinds(north) == ["removed", "house-chose"]
    assert all(says(event, "East") for event in north.view.events)
    if settled_meanwhile:
        north.choose("play")
    snapshot = company.house.look(north.link)
    chips = snapshot.accounts[snapshot.table.removed_seats[0].account].balance
    (removed,) = north.view.removed
    assert company.house.look(north.link).view(None).removed == []
    north.move(moves.LetBack(guest=removed.guest))
    assert (east.view.you.balance, north.view.removed) == (chips, [])
    assert (last_told(east).kind, last_told(east).yours) == ("let-back", True)
    with pytest.raises(StaleError, match="already"):
        north.move(moves.LetBack(guest=removed.guest))
    if not settled_meanwhile:
        north.choose("play")
    east.bet(5)
    assert verify_store(company.house.store).problems == []


def test_a_guest_let_back_to_a_full_table_may_watch(company):
    north, east = company.together(RedDog())
    north.move(moves.Remove(chair=1))
    for _ in range(6):
        north.move(moves.SeatComputer())
    north.move(moves.LetBack(guest=north.view.removed[0].guest))
    assert (east.view.you.chair, len(east.view.seats)) == (None, 7)


def test_a_late_removal_does_not_fall_on_the_chairs_next_holder(company):
    north, east = company.together(RedDog())
    east.move(moves.Leave())
    Person(company.house, "West", north.link).move(moves.Sit(chair=1))
    with pytest.raises(StaleError, match="Nobody was removed"):
        north.move(moves.Remove(chair=1, name="East"))


def test_a_table_can_close_after_its_round(company):
    north, east = company.together(ThreeCardPoker())
    north.bet(10)
    north.move(moves.Close(after_round=True))
    assert kinds(east) == ["closing"]
    east.bet(10)
    north.choose("play")
    east.choose("play")
    assert east.view.phase == "closed"
    assert [seat.house_chose for seat in east.view.last.seats] == [False, False]


def test_the_clock_the_pot_and_a_new_opener_are_told_to_each_in_their_own_words(
    company, wait, stack
):
    stack(PAIR_AND_RAGS)
    north, east, south = company.together(ThreeCardPoker(table_pot=5), 3)
    north.bet(10, pot=5)
    east.bet(10, pot=5)
    wait()
    assert [c.name for c in east.view.you.choices if c.by_default] == ["fold"]
    north.choose("play")
    wait()
    north.move(moves.Leave())
    assert kinds(east) == ["sat-out", "house-chose", "pot", "left", "opener"]
    assert [event.yours for event in east.view.events] == [False, True, False, False, True]
    facts = [("South",), ("Fold", "you"), ("North", "10"), ("North",), ("You",)]
    assert all(says(event, *each) for event, each in zip(east.view.events, facts, strict=True))
    assert all(says(event, "East") for event in south.view.events[1::3])


def test_sitting_out_in_mid_hand_outlasts_the_choice(company):
    north, east = company.together(ThreeCardPoker())
    north.bet(10)
    east.bet(10)
    east.move(moves.SitOut())
    assert (kinds(east), last_told(east).yours) == (["sat-out"], True)
    east.choose("fold")
    north.choose("fold")
    north.bet(10)
    assert north.view.phase == "choosing"


def test_the_list_stays_short(company):
    (north,) = company.together(RedDog(), 1)
    for seconds in range(40, 45 + MOST_EVENTS):
        north.move(moves.Configure(clock=seconds))
    assert [event.number for event in north.view.events] == [*range(6, 6 + MOST_EVENTS)]


@pytest.mark.parametrize("outage", [29, 100, 2 * IDLE_SECONDS])
def test_time_with_no_server_counts_against_nobody(company, clock, wait, outage):
    north, east = company.together(ThreeCardPoker())
    north.bet(10)
    east.bet(10)
    clock.now += outage
    company.house.restart_clocks()
    assert (north.view.seconds_left, wait(29)) == (30, [])
    assert kinds(east) == ["restart"]
    assert len(wait(1)) == 1


def test_time_with_no_server_neither_closes_a_table_nor_unseats_its_opener(company, clock):
    north, east = company.together(ThreeCardPoker())
    for outage in (100, IDLE_SECONDS):
        east.move(moves.TakeOver())
        clock.now += outage
        company.house.restart_clocks()
        assert company.house.run_clocks() == []
        east.move(moves.TakeOver())
        assert north.view.you.opener


def test_time_in_which_the_store_took_no_moves_counts_against_nobody(company, wait, monkeypatch):
    north, _ = company.together(ThreeCardPoker())
    north.bet(10)

    def full_disk():
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(company.house.store, "writing", full_disk)
        assert wait() == []
    wait()
    assert (north.view.phase, north.view.seconds_left) == ("betting", 30)


def test_a_seated_player_who_watches_is_shown_only_what_the_room_may_see(company):
    north, east = company.together(ThreeCardPoker())
    north.bet(10)
    east.bet(10)
    for person in (north, east):
        snapshot = company.house.look(east.link)
        assert snapshot.view(east.player.id, watching=True) == snapshot.view(None)
        assert snapshot.view(north.player.id, watching=True).you.opener
        person.choose("fold")


def test_rules_stored_without_the_newer_keys_are_the_same_rules(company):
    north = company.alone(ThreeCardPoker())
    with company.house.store.writing() as connection:
        state = json.loads(connection.scalar(select(tables.c.state)))
        del state["meters"]
        for key in ("min_bet", "limits", "max_payout", "face_up", "unqualified", "side_bets"):
            del state["rules"][key]
        connection.execute(update(tables).values(state=json.dumps(state)))
    before = north.view
    north.move(moves.Configure(rules=ThreeCardPoker().rules))
    after = north.view
    assert (after.events, after.shoe, after.you.rule_changes) == (before.events, before.shoe, [])


@pytest.mark.parametrize(("penetration", "told"), [("0%", []), ("10%", ["cut-card"])])
def test_a_reshuffle_at_the_cut_card_is_told(company, stack, penetration, told):
    stack("2c Td 5h")
    north = company.alone(RedDog(decks=1, penetration=penetration))
    north.play()
    assert kinds(north) == []
    stack("3c Jd 6h")
    north.play()
    assert (kinds(north), north.view.shoe.gone) == (told, [])
