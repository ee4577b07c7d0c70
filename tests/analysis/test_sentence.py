import pytest

from cardpit import RedDog, ThreeCardPoker
from cardpit.analysis.odds import odds


@pytest.mark.parametrize(
    ("pays", "sentence"),
    [
        ("13-4-2-1", "Raise on a spread of 7 or more, and also a spread of 1."),
        ("5-4-2-2", "Raise on a spread of 5 or more."),
        ("5-4-2-2-2-2-2-2-0-2", "Raise on a spread of 5 or more, but not a spread of 9."),
        ("13-0", "Raise only with a spread of 1."),
        ("20-9-5-3-2-2-0", "Always raise, but not a spread of 7 up to a spread of 11."),
        ("0", "Always call."),
        ("50", "Always raise."),
    ],
)
def test_the_sentence_follows_the_pay_table(pays, sentence):
    assert odds(RedDog(spread_pays=pays)).sentence == sentence


def test_a_depleted_shoe_names_the_hands():
    # After a spread of 6, 24 of the 47 cards left lie between, unless the king is one of the 24.
    sentence = odds(RedDog(decks=1), seen="A A K").sentence
    assert sentence.endswith("and also a spread of 6 (2-9, 3-10, 4-J, 5-Q or 6-K).")


@pytest.mark.parametrize(
    ("strategy", "sentence"),
    [
        ("q 6 2", "Play Q-6-2 or better."),
        ("NEVER", "Always fold."),
        ("2-2-3", "Play 2-2-3 or better."),
    ],
)
def test_another_strategy_is_said_too(strategy, sentence):
    assert odds(ThreeCardPoker(), strategy=strategy).sentence == sentence


def test_no_rule_is_claimed_where_none_fits():
    assert odds(RedDog(), sees=1).sentence.startswith("No short rule fits")
