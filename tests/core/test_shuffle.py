from collections import Counter
from itertools import islice

import pytest
from scipy.stats import chi2, chisquare

from cardpit.core import shuffle
from cardpit.core.cards import DECK

SHUFFLES = 3000


def evenness(shuffler):
    """The chi-square p-value of every card against every place."""
    seen = Counter(pair for n in range(SHUFFLES) for pair in enumerate(shuffler(str(n).encode())))
    counts = [seen[place, card] for place in range(52) for card in DECK]
    # Each card has one place and each place one card, which leaves 51 * 51 degrees of freedom and
    # makes the usual statistic 52/51 too large.
    statistic = chisquare(counts).statistic * 51 / 52
    return chi2.sf(statistic, 51 * 51)


def test_every_card_is_as_likely_in_every_place():
    assert 0.001 < evenness(lambda secret: shuffle.shuffled(secret, ["seed"])) < 0.999


def test_the_same_test_fails_a_biased_shuffle():
    def swap_with_any_card(secret):
        deck, words = list(DECK), shuffle._words(secret, ["seed"])
        for place in range(52):
            other = shuffle._below(52, words)
            deck[place], deck[other] = deck[other], deck[place]
        return deck

    assert evenness(swap_with_any_card) < 1e-9


def test_words_that_would_bias_a_draw_are_thrown_away():
    limit = 2**32 - 2**32 % 52
    assert shuffle._below(52, iter([limit, 2**32 - 1, limit - 1])) == 51


@pytest.mark.parametrize("decks", [1, 8])
def test_a_shoe_holds_each_card_once_for_each_deck(decks):
    assert Counter(shuffle.shuffled(b"secret", [], decks)) == dict.fromkeys(DECK, decks)


def test_the_secret_every_seed_and_their_order_all_matter():
    inputs = [(b"s", ["a", "b"]), (b"t", ["a", "b"]), (b"s", ["b", "a"]), (b"s", ["ab", ""])]
    assert len({tuple(islice(shuffle.shuffled(*each), 6)) for each in inputs}) == len(inputs)
