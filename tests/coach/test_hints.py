"""The coach at the table: it grades the decision, from what the seat may see."""

from fractions import Fraction

import pytest

from cardpit import IllegalError, RedDog, ThreeCardPoker
from cardpit.coach.hints import cost_of_bets, hint
from cardpit.store.house import House
from tests.store.company import Company


@pytest.fixture
def dealt(stack):
    with House() as house:

        def deal(game, cards, amount=1, **others):
            stack(cards)
            north = Company(house).alone(game)
            north.bet(amount, **others)
            return north

        yield deal


@pytest.mark.parametrize("dealer", [("As", "Ah", "Ad"), ("2s", "5h", "9d")])
def test_the_dealers_cards_change_no_grade(dealt, dealer):
    advice = hint(dealt(ThreeCardPoker(), "Qc {} 6d {} 4h {}".format(*dealer)).view, "fold")
    assert (advice.best, advice.values) == ("play", {"play": "-9151/9212", "fold": "-1"})
    assert (advice.grade.mistake, advice.grade.cost) == (True, "61/9212")
    assert all(fact in advice.grade.verdict for fact in ("Fold", "mistake", "0.007"))


@pytest.mark.parametrize(
    ("game", "cards", "best"),
    [
        (RedDog(), "5c 7d 2h", "call"),
        (RedDog(spread_pays="13-4-2-1"), "5c 7d 2h", "raise"),
        (ThreeCardPoker(), "Jc As 6d Ah 4h Ad", "fold"),
        (ThreeCardPoker(qualifier="K"), "Jc As 6d Ah 4h Ad", "play"),
    ],
)
def test_the_advice_moves_with_the_rules(dealt, game, cards, best):
    assert hint(dealt(game, cards).view).best == best


def test_it_counts_the_cards_that_a_running_shoe_has_shown(dealt):
    game = RedDog(decks=1, penetration="75%")
    for cards in ("2c 2d 3c", "Ac Ad Kc"):
        dealt(game, cards)
    north = dealt(game, "4c Jd 7h")  # spread 6: 24 winners, now among 44 cards and not 50
    assert hint(north.view).values == {"raise": "2/11", "call": "1/11"}
    assert Fraction(cost_of_bets(north.view, 1).mean) != Fraction(-523, 16575)


def test_a_call_that_the_chips_force_is_no_mistake(dealt):
    advice = hint(dealt(RedDog(max_bet=1000), "2c Ad 8h", 600).view, "call")
    assert (advice.best, advice.grade.mistake) == ("call", False)
    assert "too few chips" in advice.advice


def test_a_partial_raise_costs_in_proportion(dealt):
    view = dealt(RedDog(raise_size="up-to-bet"), "2c Ad 8h", 10).view
    full, half, none = (Fraction(hint(view, choice).grade.cost) for choice in ("r", "r 5", "c"))
    assert (full, 2 * half, none) == (0, none, Fraction(10 * (352 - 62), 414))


def test_the_cost_of_the_bets_on_the_felt(dealt):
    north = dealt(ThreeCardPoker(table_pot=5), "2c As 5d Ah 9h Kd", None, pp=1)
    cost = cost_of_bets(north.view, {"ante": 100, "pot": 5})
    assert Fraction(cost.mean) == -100 * Fraction(686689, 20358520)
    assert "cost 3.37 chips" in cost.sentence
    with pytest.raises(IllegalError, match="no choice"):
        hint(north.view)


@pytest.mark.parametrize(
    ("flags", "typing", "said", "unsaid"),
    [
        (["--coach"], "f\n", "Fold is a mistake", "again"),
        (["--coach"], "p\n", "Play is right", "mistake"),
        (["--coach-mode", "hint"], "h\nf\n", "Best: Play", "mistake"),
        (["--coach-mode", "warn"], "f\nf\n", "Choose it again", "Best:"),
        (["--coach-mode", "warn"], "p\n", "these bets cost 0.34 chips", "mistake"),
        ([], "f\n", "Folded", "Coach"),
    ],
)
def test_the_terminals_coach(cardpit, stack, flags, typing, said, unsaid):
    stack("Kc As 6d Ah 4h Ad")
    out = " ".join(cardpit("play", "3cp", *flags, typing=f"10\n{typing}").out.split())
    assert (said in out, unsaid in out, "Your visit: 1 round" in out) == (True, False, True)
