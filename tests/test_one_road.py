"""The table, the advice, the coach, the computer, `risk` and the kernels all pay and choose alike.

The judge is the table itself: every choice is settled against every card that could come.
"""

from collections import Counter
from fractions import Fraction
from itertools import product
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardpit import Chips, RedDog, advise, odds, risk, simulate, simulate_visits
from cardpit.coach.hints import hint
from cardpit.core.ranks import RANK_FACES, RANKS
from cardpit.games import registry
from cardpit.games.parts import Pot
from cardpit.store.house import House
from cardpit.table import moves
from cardpit_top_card import TopCard
from tests.analysis import plain
from tests.other_games import ThreeWays
from tests.stacking import stacked
from tests.store.company import Company

BET = 10  # what the computer bets. With these odds and whole chips, no payment is rounded.
ODDS = st.sampled_from(["1:2", "1", "3:2", "2", "4", "13"])
GAMES = st.builds(
    RedDog,
    decks=st.sampled_from([1, 2, 8]),
    spread_pays=st.lists(ODDS, min_size=1, max_size=5),
    raise_size=st.sampled_from(["double", "up-to-bet"]),
) | st.builds(ThreeWays, triple_pays=ODDS, double_pays=ODDS, any_triple=st.booleans())


@pytest.fixture(scope="module", autouse=True)
def three_ways_at_tables():
    with patch.dict(registry._GAMES, {ThreeWays.name: ThreeWays}):
        yield


def faces(ranks):
    return " ".join(RANK_FACES[rank] for rank in ranks)


def by_the_table(game, hand, spare):
    """The value of each choice that the seat can afford, keyed by its name and further stake."""
    left = {rank: 4 * game.decks - hand.count(rank) for rank in RANKS}
    stakes = {}
    for choice in game.choices(game.kind(game.read_deal(faces(hand)).groups[0])):
        stake = min(BET * choice.extra, spare) if choice.partial and spare else BET * choice.extra
        if stake <= spare:
            stakes[choice.name, stake] = f"{choice.name}={stake}" if stake else choice.name
    return {
        key: sum(
            ways * game.settle(BET, faces(hand), RANK_FACES[rank], said).net.exact
            for rank, ways in left.items()
        )
        / sum(left.values())
        for key, said in (stakes or {(None, 0): None}).items()
    }


def best_of(values):
    return max(values, key=lambda key: (values[key], -key[1]))


def mean_by_the_table(game, spare):
    dealt = Counter()
    for hand in product(RANKS, repeat=game.layout.hand):
        dealt[tuple(sorted(hand))] += 4 * game.decks - (hand[1:] == hand[:1])
    worth = sum(n * max(by_the_table(game, hand, spare).values()) for hand, n in dealt.items())
    return worth / dealt.total()


def beside_a_computer(house, game, spare):
    night = moves.NightPlan(stack=Chips(BET + spare), rebuys=False)
    (north,) = Company(house).together(game, count=1, night=night)
    north.move(moves.SeatComputer())
    return north


def computers_choice(view):
    (seat,) = [seat for seat in view.seats if seat.computer]
    return seat.choice, seat.extra


@pytest.mark.slow
@settings(max_examples=12)
@given(GAMES, st.integers(0, 21))
def test_a_round_is_worth_the_same_to_all(game, spare):
    mean, ample = float(mean_by_the_table(game, spare)), mean_by_the_table(game, 2 * BET)
    assert odds(game, BET).together.mean == ample
    dealt = simulate(game, 200_000, BET, seed=1, workers=1)
    assert dealt.house_edge == pytest.approx(-ample / BET, abs=4.5 * dealt.standard_error)

    visit = {"bankroll": BET + spare, "rounds": 1}
    assert risk(game, BET, **visit).mean == pytest.approx(BET + spare + mean)
    played = simulate_visits(game, BET, **visit, visits=40_000, seed=1, workers=1).estimates["mean"]
    assert played.value == pytest.approx(BET + spare + mean, abs=4.5 * played.standard_error)


@settings(max_examples=40)
@given(GAMES, st.integers(0, 21), st.sampled_from(range(2, 13)), st.sampled_from(range(2, 13)))
def test_a_hand_is_played_alike_by_all(game, spare, low, gap):
    hand = (low, min(low + gap, 14))[-game.layout.hand :]
    ample, values = by_the_table(game, hand, 2 * BET), by_the_table(game, hand, spare)
    advice = advise(game, faces(hand), BET)
    assert advice.values == {name: value for (name, _), value in ample.items()}
    assert advice.best == best_of(ample)[0]

    cards = hand * (1 if game.layout.shared else 2)
    with House() as house, stacked(faces([*cards, 7])):
        north = beside_a_computer(house, game, spare)
        north.bet(BET)
        coached = hint(north.view)
        assert {name: Fraction(value) for name, value in coached.values.items()} == {
            name: value for (name, _), value in values.items()
        }
        assert coached.best == best_of(values)[0]
        assert computers_choice(north.view) == best_of(values)


def test_the_computer_counts_the_cards_gone_and_takes_the_smaller_stake_on_a_tie():
    """2-9 has 24 winners: of 50 cards at first, of 48 with two aces gone, and then of 46."""
    game = RedDog(decks=1, penetration="75%")
    tied = advise(game, "2 9", seen="A A")
    assert (tied.best, tied.values) == ("call", {"raise": 0, "call": 0})
    for gone, choice in (("Ac Kc", ("call", 0)), ("Ac Kc,Ad Kd", ("raise", BET))):
        with House() as house:
            north = beside_a_computer(house, game, 100)
            for cards in [*gone.split(","), "2c 9d 5h"]:
                with stacked(cards):
                    north.bet(BET)
            assert computers_choice(north.view) == choice
            assert hint(north.view).best == choice[0]


def test_a_short_stack_raises_what_it_has():
    game = RedDog(raise_size="up-to-bet")
    with House() as house, stacked("2c Ad 8h"):
        north = beside_a_computer(house, game, 5)
        north.bet(BET)
        assert (hint(north.view).best, computers_choice(north.view)) == ("raise", ("raise", 5))


@pytest.mark.parametrize(("pays", "bankroll"), [(1, 1500), (1, 2325), (Fraction(3, 2), 1300)])
def test_risk_follows_every_partial_raise(pays, bankroll):
    """The plain way: a raised spread pays on the bet and on the raise, each rounded down."""
    shoe, game = (
        dict.fromkeys(RANKS, 32),
        RedDog(spread_pays=[pays], raise_size="up-to-bet", max_bet=1),
    )
    least = 7 if pays == 1 else 6
    calls = plain.red_dog_chances([pays], 11, shoe, 99)
    raises = plain.red_dog_chances([pays], 11, shoe, least)

    def chances_at(chips):
        extra, nets = min(chips - 100, 100), Counter()
        for paid, chance in calls.items():
            raised = raises[2 * paid] if paid in (pays, -1) else 0
            nets[int(100 * paid)] += float(chance - raised)
            nets[int(100 * paid) + int(extra * paid)] += float(raised)
        return nets

    endings, _ = plain.visit(chances_at, bankroll // 10, 6, 100)
    found = risk(game, 1, bankroll=Chips.from_hundredths(bankroll // 10), rounds=6)
    assert found.mean == pytest.approx(plain.mean(endings) / 100)
    assert found.ruin == pytest.approx(sum(p for chips, p in endings.items() if chips < 100))


def test_too_many_partial_raises_are_refused():
    game = RedDog(raise_size="up-to-bet")
    with pytest.raises(ValueError, match="rounder bankroll"):
        risk(game, 250, bankroll="600.01", rounds=3)
    assert risk(game, 250, bankroll="60000.01", rounds=3).ruin == 0


def test_a_further_stake_is_paid_whatever_its_line_is_called():
    game = ThreeWays(triple_pays=1)
    assert game.settle(BET, "A", "2", "triple").net == 30
    assert advise(game, "A", BET, dealer="2").values["triple"] == 30


def test_a_payment_that_rides_on_nothing_is_refused():
    class Unsaid(ThreeWays):
        def _settle(self, *deal):
            return [payment._replace(further=False) for payment in super()._settle(*deal)]

    with pytest.raises(ValueError, match=r"'backing'.*further=True"):
        Unsaid().settle(BET, "A", "2", "triple")


def test_any_game_may_have_a_pot():
    class WithPot(TopCard):
        def spots(self):
            return [*super().spots(), Pot("pot", "Pot", needs=("bet",), amount=Chips(5))]

    game = WithPot()
    assert list(odds(game).wagers) == ["bet", "tie"]
    dealt = (
        game.deal(*[{"bet": 1, "pot": 5}] * 2, cards="Kc 3d 9h").choose("stay").choose("stay", 1)
    )
    assert [paid.lines[0].net for paid in dealt.settlements()] == [5, -5]


def test_play_may_be_called_a_raise(cardpit):
    deal = ("settle", "3cp", "--bet", 10, "--hand", "Q64", "--dealer", "J92", "--json")
    assert cardpit(*deal, "--choice", "raise").json == cardpit(*deal, "--choice", "play").json
