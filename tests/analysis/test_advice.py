from fractions import Fraction

import pytest

from cardpit import CardpitError, RedDog, ThreeCardPoker
from cardpit.analysis.advice import advise
from cardpit.analysis.odds import odds
from cardpit.analysis.progress import watched_by
from cardpit.core.cards import DECK


def test_a_fold_is_charged_for_the_pair_plus_that_it_forfeits():
    deal = {"hand": "8s 8h 3d", "bets": {"ante": 10, "pair-plus": 10}, "dealer": "As Ah Kd"}
    advice = advise(ThreeCardPoker(), **deal)
    assert (advice.best, advice.values) == ("play", {"play": -10, "fold": -20})
    assert advice.reason.endswith("Fold loses 20 chips as it forfeits Pair Plus.")
    kept = advise(ThreeCardPoker(fold_forfeits_pair_plus=False), **deal)
    assert (kept.best, kept.values) == ("fold", {"play": -10, "fold": 0})
    assert "forfeits" not in kept.reason


def test_the_reason_shows_enough_digits_to_tell_the_choices_apart():
    assert advise(ThreeCardPoker(), "Q64").reason == (
        "Queen high wins the Ante 32.9% of the time if you play, "
        "so on average Play loses 0.993 chips and Fold loses 1 chip."
    )


def test_cards_gone_can_change_the_choice():
    game = RedDog(decks=1)
    assert advise(game, "2 9").best == "call"
    advice = advise(game, "2 9", seen="A A A A K")
    assert (advice.best, advice.values["call"]) == ("raise", Fraction(24 - 21, 45))


def test_of_equal_choices_the_smaller_stake_is_best():
    advice = advise(RedDog(decks=1), "2 9", seen="A A")
    assert (advice.best, advice.values) == ("call", {"raise": 0, "call": 0})


@pytest.mark.parametrize(
    ("game", "hand", "bets", "value"),
    [
        (RedDog(), "7 8", 1, 0),
        (RedDog(decks=1), "7 7", 1, Fraction(22, 50)),
        (ThreeCardPoker(), "7s 7h 2d", {"pair-plus": 5}, 5),
    ],
)
def test_a_hand_with_no_choice_still_has_a_value(game, hand, bets, value):
    advice = advise(game, hand, bets)
    assert (advice.best, advice.values, advice.value) == (None, {}, value)
    assert "nothing to choose" in advice.reason


def test_the_last_cards_of_a_shoe():
    game = RedDog(decks=1)
    assert advise(game, DECK[3:5], seen=iter(DECK[:3] + DECK[5:])).value == 0
    last = advise(game, (DECK[0], DECK[8]), seen=set(DECK) - {DECK[0], DECK[4], DECK[8]})
    assert last.values == {"raise": 10, "call": 5}


def test_the_pot_is_left_out():
    game = ThreeCardPoker(table_pot=5)
    assert advise(game, "Q64", {"ante": 1, "pot": 5}).values == advise(game, "Q64").values


@pytest.mark.parametrize(
    ("question", "field"),
    [
        ({"hand": "Qs 6h"}, "hand"),
        ({"hand": "Qs 6h Xx"}, "hand"),
        ({"hand": None}, "hand"),
        ({"hand": "Qs 6h 4d", "dealer": "Qs"}, "dealer"),
        ({"hand": "Qs 6h 4d", "dealer": "2s 3s 4s 5s"}, "dealer"),
        ({"hand": DECK[:3], "seen": DECK[2:4]}, "seen"),
        ({"hand": DECK[:3], "seen": DECK[3:50]}, "seen"),
        ({"hand": "Q64", "bets": 0}, "ante"),
    ],
)
def test_a_refusal_blames_one_input(question, field):
    with pytest.raises(CardpitError) as refusal:
        advise(ThreeCardPoker(), **question)
    assert refusal.value.field == field


def test_a_watcher_can_stop_long_work():
    def stop(task, share):
        raise TimeoutError(task)

    with watched_by(stop), pytest.raises(TimeoutError):
        _ = odds(ThreeCardPoker(ante_bonus="9-9-9"), sees=2).house_edge


def test_advice_needs_the_card_that_is_face_up_and_minds_its_suit():
    game = ThreeCardPoker.load("face-up")
    assert [advise(game, "Jh 7h 6c", dealer=card).best for card in ("Js", "Jc")] == ["fold"] * 2
    assert [advise(game, "Jh 7c 6c", dealer=card).best for card in ("Js", "Jc")] == ["fold", "play"]
    with pytest.raises(CardpitError, match="face up"):
        advise(game, "Jh 7c 6c")


def test_a_reason_does_not_wait_for_the_whole_table_to_be_priced(monkeypatch):
    """Stats give one for each of 200 mistakes."""
    monkeypatch.delattr("cardpit.analysis.odds.odds")
    assert advise(RedDog(penetration="75%"), "5 9").reason.startswith("Spread 3 wins")
