"""Luck and skill, from rounds played through the real house."""

import json
from fractions import Fraction
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cardpit import Chips, RedDog, ThreeCardPoker, advise, odds
from cardpit.coach import totals
from cardpit.coach.decisions import Decisions
from cardpit.coach.drills import own_case
from cardpit.coach.hints import cost_of_bets, hint, review
from cardpit.store import coaching, schema
from cardpit.store.coaching import player_stats
from cardpit.store.errors import DamagedError
from cardpit.table import moves
from cardpit.table.records import cards_counted
from cardpit_top_card import TopCard
from tests.coach.side_bets import ON_THE_DEALER
from tests.reliability.edits import unguard
from tests.store.company import Person
from tests.table.playing import PROGRESSIVE, dealing

GAMES = [
    RedDog(spread_pays="13-4-3:2-1", raise_size="up-to-bet"),
    RedDog(decks=1, penetration="75%"),
    ThreeCardPoker(),
    ThreeCardPoker(qualifier="K", pair_plus="40-30-6-7:3-1", table_pot=2),
    TopCard(),
]
stakes = st.integers(100, 2000).map(Chips.from_hundredths)
rounds = st.tuples(stakes, st.none() | stakes, st.integers(0, 1), st.booleans())
names = (f"Player {n}" for n in count())


def stats(person):
    return player_stats(person.house, person.player)


def play(person, choice, amount=10, **others):
    person.bet(amount, **others)
    person.choose(choice)


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.sampled_from(GAMES), st.lists(rounds, max_size=4)), max_size=3))
def test_the_three_parts_add_up_and_each_is_what_the_analysis_says(house, visits):
    person = Person(house, next(names))
    for game, played in visits:
        person.link = house.open_table(person.player, game, sit=moves.Sit()).link
        for main, side, pick, partly in played:
            others = {name: w.amount or side for name, w in [*game.wagers.items()][1:] if side}
            person.bet(main, **others)
            for choice in person.view.you.choices[pick : pick + 1]:
                person.choose(f"{choice.name}=0.5" if partly and choice.partial else choice.name)

    expected, costs = Fraction(0), []
    for round in person.rounds:
        game, seen = round.the_game(), cards_counted(round.shoe.gone)
        expected += odds(game, round.bets, seen=seen).together.mean
        if round.choice:
            advice = advise(game, round.hand, round.bets, seen=seen)
            got, extra = advice.values[round.choice], round.seats[0].extra
            if round.choice == "raise":
                call = advice.values["call"]
                got = call + (got - call) * extra.exact / round.bets["bet"].exact
            costs.append(advice.value - got)

    found = stats(person)
    assert found.net == sum(round.net for round in person.rounds) == person.balance - Chips(1000)
    assert (found.expected, found.cost) == (expected, sum(costs))
    assert found.expected - found.cost + found.luck == found.net
    assert sum(part.chips for part in found.parts) == found.net
    assert [slip.cost for slip in found.costliest] == sorted(filter(None, costs), reverse=True)
    assert found.mistakes == len(found.costliest)
    assert found.path[-1].net == float(found.net)
    kinds = [kind for hands in found.hands for kind in hands.kinds]
    assert sum(kind.seen for kind in kinds) == found.rounds
    assert sum(kind.expected for kind in kinds) == pytest.approx(found.rounds)


def test_a_mistake_is_graded_by_the_decision_and_not_by_the_result(company, stack):
    person = company.alone(RedDog(decks=1))
    stack("5c 7d 6h")  # a spread of 1 wins 5 to 1, four times in fifty
    play(person, "raise")
    stack("2c Ad Ah")
    play(person, "raise")
    found = stats(person)
    assert (found.net, found.decisions, found.mistakes) == (80, 2, 1)
    assert found.cost == -10 * (5 * Fraction(4, 50) - Fraction(46, 50))
    (slip,) = found.costliest
    assert (slip.id, slip.choice, slip.best) == (person.rounds[0].id, "raise", "call")


@pytest.mark.parametrize(("rules", "mistakes"), [({}, 0), ({"spread_pays": "13-4-2-1"}, 1)])
def test_grades_move_with_the_rules(company, stack, rules, mistakes):
    person = company.alone(RedDog(**rules))
    stack("5c 7d Kh")
    play(person, "call")
    assert stats(person).mistakes == mistakes


def test_a_forced_call_is_no_mistake(company, stack):
    person = company.alone(RedDog(max_bet=1000))
    stack("2c Ad 8h")
    play(person, "call", 1000)
    found = stats(person)
    assert (found.decisions, found.mistakes, found.cost) == (0, 0, 0)


def test_the_clocks_choice_is_no_mistake(company, stack, clock, house):
    north, east = company.together(RedDog())
    stack("2c Ad 8h")
    north.bet(10), east.bet(10), east.choose("call")
    clock.now += 60
    house.run_clocks()
    assert north.rounds[0].choice == east.rounds[0].choice == "call"
    assert (stats(north).mistakes, stats(east).mistakes) == (0, 1)


def test_the_pot_is_all_luck_and_a_games_night_counts(company, stack):
    people = company.together(ThreeCardPoker(table_pot=50), night=moves.NightPlan())
    stack("Ac Kc 2c Ad Kd 7d 4h 4s 9h")
    for person in people:
        person.bet(10, pot=50)
    for person in people:
        person.choose("play")
    won, lost = map(stats, people)
    assert won.expected == lost.expected == -10 * odds(ThreeCardPoker()).house_edge
    assert won.luck - lost.luck == 100
    assert won.standard_deviation == pytest.approx((50**2 + 16.39**2) ** 0.5, abs=0.01)
    assert won.night_rounds == 1
    assert "games night" in won.headline


def test_kept_totals_give_what_a_fresh_count_gives(company, house, monkeypatch):
    person = company.alone(RedDog(penetration="50%"))
    monkeypatch.setattr(totals, "MOST_POINTS", 8)
    person.play(23)
    fresh = stats(person)
    assert [point.rounds for point in fresh.path] == [0, 4, 8, 12, 16, 20, 23]

    monkeypatch.setattr(coaching, "SAVE_EVERY", 10)
    assert stats(person) == fresh
    with house.store.reading() as connection:
        assert '"rounds":20' in connection.exec_driver_sql("SELECT totals FROM totals").scalar()
        assert not connection.execute(schema.drills.select()).all()
    assert stats(person) == fresh
    for spoilt in ("not JSON", '{"last": 5, "rounds": 4}', '{"version": "0", "net": 1}'):
        with house.store.writing() as connection:
            connection.execute(schema.totals.update().values(totals=spoilt))
        assert stats(person) == fresh


@pytest.mark.parametrize(
    "gone", [[1], [0] * 104, [-1] * 52, [9] + [0] * 51, [256] * 52, [0.5] * 52, [8] * 52, 52, None]
)
def test_a_shoe_that_cannot_be_is_damage(company, house, gone):
    person = company.alone(RedDog(penetration="50%"))
    person.play(3)
    second = schema.rounds.c.id == person.rounds[1].id
    with house.store.writing() as connection:
        unguard(connection.connection.driver_connection)
        record = json.loads(connection.execute(schema.rounds.select().where(second)).one().record)
        record["shoe"]["gone"] = gone
        connection.execute(schema.rounds.update().where(second).values(record=json.dumps(record)))
    with pytest.raises(DamagedError):
        stats(person)


def test_every_mistake_is_counted_and_the_costliest_are_listed(company, stack, monkeypatch):
    monkeypatch.setattr(totals, "MOST_MISTAKES", 2)
    person = company.alone(RedDog())
    stack("2c Ad 8h")
    for bet in (5, 20, 1, 10):
        play(person, "call", bet)
    found = stats(person)
    assert (found.mistakes, [slip.id for slip in found.costliest]) == (4, [2, 4])
    part = found.parts[1]
    assert part.chips == Chips("-25.22")  # 36 chips not raised, each worth (352 - 62) / 414
    assert "4 mistakes in 4" in part.words


@pytest.mark.slow
def test_totals_stay_short_under_ever_changing_odds(company, stack):
    stack("2c Ad Ah")
    person, exact = company.alone(RedDog(decks=1)), Fraction(0)
    for n in range(25):
        below = [999_999 - 11 * n - row for row in range(11)]
        pays = ", ".join(f"spread {row}: {d + 1}:{d}" for row, d in enumerate(below, 1))
        person.move(moves.Configure(rules={"decks": 1, "spread_pays": pays}))
        play(person, "call", 1)
        exact -= odds(person.rounds[-1].the_game()).house_edge
    found = stats(person)
    assert exact.denominator > totals.MOST_DENOMINATOR >= found.expected.denominator
    assert abs(found.expected - exact) < Fraction(1, 10**28)
    assert found.expected - found.cost + found.luck == found.net
    assert Fraction(found.model_dump(mode="json")["luck"]) == found.luck


def test_the_command_agrees_with_history(cardpit):
    cardpit("play", "three-card", typing="10 5\np\n" * 20)
    found, history = cardpit("stats", "--json").json, cardpit("history", "--json").json
    assert found["rounds"] == 20
    assert Chips(found["net"]) == Chips(history["balance"]) - Chips(1000)
    assert (Fraction(found["cost"]) > 0) == (found["mistakes"] > 0)


def test_the_command_fits_forty_columns(cardpit, company, stack, monkeypatch):
    person = company.alone(ThreeCardPoker(), "Player")
    stack("Qc 2c 6d 7d 4h 9h")
    play(person, "fold")
    monkeypatch.setenv("COLUMNS", "40")
    out = cardpit("stats").out
    assert "10 chips down" in out
    assert "cardpit drill three-card --round 1" in out
    assert max(map(len, out.splitlines())) <= 40


def test_nobody_has_no_rounds(cardpit):
    found = cardpit("stats", "--player", "Nobody", "--json").json
    assert [found[key] for key in ("rounds", "net", "mistakes", "cost")] == [0, "0.00", 0, "0"]
    assert "No rounds yet" in cardpit("stats").out


def test_the_coach_and_stats_grade_by_the_face_up_card(company):
    game = ThreeCardPoker(face_up=1)
    north = company.alone(game)
    with dealing("9d 4c 2h", "5h 8c 3d"):
        north.bet(10)
    advice, graded = advise(game, "9d 4c 2h", 10, "5h"), hint(north.view, "fold")
    cost = advice.values["play"] - advice.values["fold"]
    assert (graded.best, Fraction(graded.grade.cost)) == ("play", cost)
    north.choose("fold")
    (played,) = north.rounds
    assert review(played, 0) == graded
    stats = player_stats(company.house, north.player)
    assert (stats.cost, stats.costliest[0].cost) == (cost, cost)
    assert stats.expected == 10 * Fraction(443162, 12724075)
    assert own_case(played).dealer == ["5h"]


def test_the_live_meter_can_make_a_fold_a_mistake(company):
    game = ThreeCardPoker(side_bets={"j": ON_THE_DEALER | {"meter": {"seed": 10, "share": 1}}})
    north = company.alone(game)
    for _ in range(3):
        with dealing("9d 4c 2h", "Jh 8c 3d"):
            north.bet(1, j=2)
        graded = hint(north.view, "fold")
        north.choose("fold")
    bets = {"ante": 1, "j": 2}
    advices = [advise(game.at_meter(meter), "9d 4c 2h", bets) for meter in (12, 14, 16)]
    costs = [each.value - each.values["fold"] for each in advices]
    assert Fraction(graded.grade.cost) == costs[2] > costs[1]
    assert player_stats(company.house, north.player).cost == sum(costs)
    case = own_case(north.rounds[-1])
    assert Decisions(game, 0).mark(case, 0, "fold").reason == advices[2].reason


def test_what_is_expected_counts_the_meter_and_the_other_seats_envy(company):
    north, east = company.together(PROGRESSIVE)
    bets = {"pair-plus": 1, "progressive": 1}
    due = odds(PROGRESSIVE.at_meter("1000.46"), bets, players=2).together.mean
    east.bet(**bets)
    assert Fraction(cost_of_bets(north.view, bets).mean) == due
    north.bet(**bets)
    assert player_stats(company.house, north.player).expected == due
