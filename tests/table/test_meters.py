"""A progressive's meter at a stored table."""

from cardpit import Chips
from cardpit.store.house import House
from cardpit.table import moves
from tests.store.company import Person
from tests.table.playing import (
    DEALERS,
    NOTHING_MUCH,
    PROGRESSIVE,
    ROYAL,
    bet_and_fold,
    dealing,
    kinds,
    last_told,
    says,
)


def play_jackpot(*people, hands=(NOTHING_MUCH, "9c 4d 2s")):
    with dealing(*hands[: len(people)], DEALERS):
        bet_and_fold(*people, ante=1, progressive=1)


def meter(person):
    return person.view.meters["progressive"]


def test_a_meter_grows_at_the_deal_is_its_tables_own_and_is_stored(company, database):
    north, east = company.together(PROGRESSIVE)
    north.bet(1, progressive=1)
    assert meter(north) == 1000
    with dealing(NOTHING_MUCH, "9c 4d 2s", DEALERS):
        east.bet(1, progressive=1)
    assert meter(north) == meter(east) == Chips("1000.46")
    north.choose("fold")
    east.choose("fold")
    view = north.view
    assert view.meters == view.last.meters == {"progressive": Chips("1000.46")}
    assert (view.you.rule_changes, view.felt.rules) == ([], PROGRESSIVE.rules)
    assert "rules" not in kinds(north)
    assert meter(company.alone(PROGRESSIVE, "South")) == 1000
    with House(database) as again:
        assert meter(Person(again, "North", north.link)) == Chips("1000.46")


def test_a_jackpot_pays_the_meter_and_envy_and_shows_the_folded_hand(company):
    north, east = company.together(PROGRESSIVE)
    play_jackpot(north, east, hands=(ROYAL, NOTHING_MUCH))
    assert (north.balance, east.balance, meter(east)) == (Chips("1998.46"), 1098, 1000)
    winner, envious = company.house.look(north.link).view(None).last.seats
    assert (winner.cards, envious.cards) == (ROYAL.split(), [])
    assert [(line.title, line.net) for line in envious.lines][-1] == ("Envy", 100)
    assert says(last_told(east), "North wins 999.46", "1,000", "100 to East")
    play_jackpot(north, east)
    assert kinds(east) == ["jackpot"]


def test_a_meter_lasts_until_its_own_bet_changes(company):
    north = company.alone(PROGRESSIVE)
    play_jackpot(north)
    north.move(moves.Configure(rules=PROGRESSIVE.with_rules(min_bet="0.5", face_up=1).rules))
    assert meter(north) == Chips("1000.23")
    richer = PROGRESSIVE.with_rules(**{"side_bets.progressive.pays.mini royal": "600 chips"})
    north.move(moves.Configure(rules=richer.rules))
    assert meter(north) == 1000
    assert says(last_told(north), "mini royal", "was 500", "now 600", "meter starts again", "1,000")
