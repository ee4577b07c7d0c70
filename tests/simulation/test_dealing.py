"""The generator is the published one, and no draw is biased."""

from collections import Counter
from itertools import islice, permutations, product

import numpy as np
import pytest
from scipy.stats import chisquare

from cardpit import RedDog, ThreeCardPoker
from cardpit.simulation import dealing
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealing import (
    BATCH,
    LANES,
    WARM_UP,
    Batch,
    DealShape,
    DealSource,
    fill,
    numbered,
    numbered_cards,
    open_stream,
)


def test_every_lane_gives_the_words_of_numpys_sfc64():
    stream = open_stream(seed=7, block=3)
    start = stream.copy()
    words = np.empty((2, 48 * LANES), np.uint64)
    fill(stream, words[0])
    fill(stream, words[1])
    for lane in range(LANES):
        reference = np.random.SFC64()
        state = np.append(start[lane : 3 * LANES : LANES], start[-1])
        reference.state = reference.state | {"state": {"state": state}}
        assert (words.ravel()[lane::LANES] == reference.random_raw(96)).all()


def test_lanes_have_one_counter_and_different_states_so_they_cannot_overlap():
    streams = [open_stream(1, block) for block in (0, 1, 2, 10**15)]
    assert {int(stream[-1]) for stream in streams} == {1 + WARM_UP}
    states = {tuple(s[lane : 3 * LANES : LANES]) for s in streams for lane in range(LANES)}
    assert len(states) == len(streams) * LANES


@kernel
def draw_batch(cards, draws, spoilt):
    for i in range(BATCH):
        spoilt[i] = dealing._draw(cards, draws, i)


@kernel
def number_batch(cards, by_pattern, numbers):
    for i in range(BATCH):
        numbers[i] = dealing.number(cards, (0, 1, 2), i, by_pattern)


@pytest.mark.parametrize("decks", [1, 3, 8, 100])
def test_all_the_values_of_sixteen_bits_reach_each_place_equally_often(decks):
    shape = DealShape.of(RedDog(decks=decks).layout)
    for card in range(3):
        places = Counter()
        for bits in np.arange(2**16).reshape(-1, BATCH):
            # This value is never spoilt, and takes the last card left, which none steps over.
            cards = np.full((3, BATCH), 2**16 - 1, np.uint16)
            cards[card], spoilt = bits, np.empty(BATCH, np.uint8)
            draw_batch(cards.ravel(), shape.draws, spoilt)
            places.update(cards[card][spoilt == 0].tolist())
        left = 52 * decks - card
        assert places == dict.fromkeys(range(left), 2**16 // left)


def test_places_among_the_cards_left_give_each_deal_exactly_once():
    places, lefts = np.array(list(product(range(11), range(10), range(9)))), (11, 10, 9)
    cards, spoilt = np.zeros((3, BATCH), np.uint16), np.empty(BATCH, np.uint8)
    cards[:, : len(places)] = ((places + 0.5) / lefts * 2**16).T
    draw_batch(cards.ravel(), tuple((np.uint16(n), np.uint16(2**16 % n)) for n in lefts), spoilt)
    assert sorted(map(tuple, cards[:, : len(places)].T)) == list(permutations(range(11), 3))


def test_only_spoilt_rounds_are_dropped():
    batch = Batch.of(DealShape.of(RedDog().layout))
    batch.spoilt[:] = np.random.default_rng(1).random(BATCH) < 0.2
    batch.spoilt[[0, -2, -1]] = 1
    hands = np.arange(BATCH, dtype=np.uint16)
    laters, sights = hands + 1, hands + np.uint32(2)
    kept = kernel(dealing._drop)(batch, hands, laters, sights, True)
    assert sorted(hands[:kept]) == np.flatnonzero(batch.spoilt == 0).tolist()
    assert (laters == hands + 1).all()
    assert (sights == hands + 2).all()


def test_a_sets_number_is_its_place_in_numbered_whatever_its_order():
    sets = np.array(numbered(3), np.uint16)
    shuffled = np.random.default_rng(1).permuted(sets, axis=1)
    for start in [*range(0, len(sets) - BATCH, BATCH), len(sets) - BATCH]:
        numbers = np.empty(BATCH, np.uint16)
        number_batch(shuffled[start : start + BATCH].T.flatten(), False, numbers)
        assert numbers.tolist() == list(range(start, start + BATCH))


def test_any_later_card_is_as_likely_as_another_to_be_seen_and_the_deals_are_the_same():
    blind, seeing = (
        next(DealSource.of(ThreeCardPoker(), seen).chunks(open_stream(1, 0))) for seen in (0, 3)
    )
    assert np.array_equal(blind[:2], seeing[:2])
    in_order = seeing.sights[:, None] // [52**2, 52, 1] % 52
    assert np.array_equal(np.sort(in_order), numbered_cards(3)[seeing.laters])
    _, orders = np.unique(in_order.argsort(), axis=0, return_counts=True)
    assert len(orders) == 6
    assert chisquare(orders).pvalue > 0.001


def test_one_deck_deals_six_different_cards_and_every_hand_alike():
    sets = np.array(numbered(3))
    possible = (np.diff(sets) > 0).all(axis=1)
    seen = np.zeros((2, len(sets)), int)
    for hands, laters, *_ in islice(DealSource.of(ThreeCardPoker()).chunks(open_stream(1, 0)), 10):
        assert (np.diff(np.sort(np.hstack([sets[hands], sets[laters]]))) > 0).all()
        seen += [np.bincount(numbers, minlength=len(sets)) for numbers in (hands, laters)]
    assert (chisquare(seen[:, possible], axis=1).pvalue > 0.001).all()


@pytest.mark.parametrize(("decks", "penetration"), [(1, "100%"), (2, "50%"), (1, "1%")])
def test_a_running_shoe_is_dealt_to_the_cut_card_with_no_card_too_often(decks, penetration):
    game = RedDog(decks=decks, penetration=penetration)
    hands, laters, depths, _ = next(DealSource.of(game).chunks(open_stream(1, 0)))
    gone = []
    for hand, later, depth in islice(zip(hands, laters, depths, strict=True), 5000):
        if len(gone) >= game.layout.cut:
            gone = []
        assert depth == len(gone)
        cards = numbered(2)[hand]
        gone += cards + numbered(1)[later][: game.later_count(game.kind(cards))]
        assert max(Counter(gone).values()) <= decks


def test_a_shuffle_owes_nothing_to_the_one_before():
    chunks = DealSource.of(RedDog(decks=1, penetration="1%")).chunks(open_stream(1, 0))
    cards = np.concatenate([deals.laters.astype(int) for deals in islice(chunks, 4)])
    assert chisquare(np.bincount(52 * cards[::2] + cards[1::2], minlength=52**2)).pvalue > 0.001
