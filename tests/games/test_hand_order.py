"""Our hands against PokerKit's, which shares no code with ours."""

import random
from collections import Counter
from itertools import combinations, pairwise

from pokerkit import RhodeIslandHoldemHand, StandardHighHand

from cardpit import ThreeCardPoker
from cardpit.core.cards import DECK, codes

GAME = ThreeCardPoker(six_card_bonus="7-6-5-4-3-2-1")
HANDS = list(combinations(DECK, 3))
PAYS = {
    "Straight flush": 6,
    "Four of a kind": 5,
    "Full house": 4,
    "Flush": 3,
    "Straight": 2,
    "Three of a kind": 1,
}


def text(cards):
    return "".join(codes(cards))


def test_all_hands_rank_in_the_same_order():
    ranked = sorted((GAME.standing(hand), RhodeIslandHoldemHand(text(hand))) for hand in HANDS)
    for (ours, theirs), (our_next, their_next) in pairwise(ranked):
        assert theirs == their_next if ours == our_next else theirs < their_next
    assert len({standing for standing, _ in ranked}) == 741


def test_the_count_of_each_category():
    assert Counter(GAME.kind_name(GAME.kind(hand)) for hand in HANDS) == {
        "straight flush": 48,
        "three of a kind": 52,
        "straight": 720,
        "flush": 1096,
        "pair": 3744,
        "high card": 16440,
    }


def test_six_card_hands_are_ordinary_poker_hands():
    # Whole decks rarely give the good hands, so short ones that are rich in them are drawn too.
    decks = [
        DECK,
        [card for card in DECK if card.suit < 2],
        [card for card in DECK if card.rank in (2, 3, 14)],
        [card for card in DECK if card.suit < 2 and card.rank in (2, 3, 4, 5, 13, 14)],
        [card for card in DECK if card.suit == 3 or card.rank == 14],
        [card for card in DECK if card.suit > 1 and card.rank > 8],
    ]
    chance, seen = random.Random(6), set()
    for deck in decks:
        for _ in range(400):
            six = chance.sample(deck, 6)
            best = StandardHighHand.from_game(text(six))
            odds = PAYS.get(best.entry.label.value, -1)
            odds += odds == 6 and {card.rank.value for card in best.cards} == set("TJQKA")
            paid = GAME.settle({"pair-plus": 1, "six-card-bonus": 1}, six[:3], six[3:])
            assert paid.lines[-1].net == odds, six
            seen.add(odds)
    assert seen == {-1, 1, 2, 3, 4, 5, 6, 7}
