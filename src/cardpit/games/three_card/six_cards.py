"""What the player's and the dealer's six cards make together: the 6 Card Bonus and Prime.

The best five-card hand is the better of what the ranks make and what the longest suit makes. Two
small facets are far quicker to count than one that sees both.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations

from cardpit.core.cards import Cards
from cardpit.core.ranks import ACE, RANKS
from cardpit.games.parts import Facet, Ints

NOTHING, THREE_OF_A_KIND, STRAIGHT, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND = range(6)
STRAIGHT_FLUSH, ROYAL_FLUSH, SIX_ROYAL = 6, 7, 8
HANDS = (
    "nothing",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
)

# A tally has one hexadecimal digit for each rank, twos lowest, that counts the cards of that
# rank. Adding two tallies puts two hands together.
_EACH_RANK = int("1" * len(RANKS), 16)
_TEN_TO_ACE = 0x11111 << 4 * (10 - 2)
_NINE_TO_ACE = 0x111111 << 4 * (9 - 2)
_TALLY_BITS = 4 * len(RANKS)


def _tally(cards: Cards) -> int:
    return sum(1 << 4 * (card.rank - 2) for card in cards)


def _held(tally: Ints, times: int) -> Ints:
    """A tally with a 1 for each rank that is held at least so many times."""
    # Adding 8 - times makes a digit 8 or more, which sets its top bit, just where that is so.
    return (tally + (8 - times) * _EACH_RANK) >> 3 & _EACH_RANK


def _has_straight(ranks: Ints) -> Ints:
    ranks = ranks << 4 | ranks >> _TALLY_BITS - 4  # the ace also goes below the two
    return ranks & ranks >> 4 & ranks >> 8 & ranks >> 12 & ranks >> 16 != 0


def _made_by_ranks(hand: Ints, dealer: Ints) -> Ints:
    tally = hand + dealer
    pairs = _held(tally, 2)
    four = _held(tally, 4) != 0
    three = (_held(tally, 3) != 0) & (_held(tally, 4) == 0)
    another_pair = pairs & (pairs - 1) != 0
    # A straight takes five ranks, so six cards cannot hold it beside any of the others.
    return (
        FOUR_OF_A_KIND * four
        + three * (THREE_OF_A_KIND + another_pair * (FULL_HOUSE - THREE_OF_A_KIND))
        + STRAIGHT * _has_straight(_held(tally, 1))
    )


def _long_suit(cards: Cards) -> int:
    """The suit that two or three cards share, and their tally. A flush needs that of both hands."""
    suit = sorted(card.suit for card in cards)[1]
    suited = tuple(card for card in cards if card.suit == suit)
    return (4 * len(suited) + suit) << _TALLY_BITS | _tally(suited) if len(suited) > 1 else 0


def _made_by_suit(hand: Ints, dealer: Ints) -> Ints:
    mine, theirs = hand >> _TALLY_BITS, dealer >> _TALLY_BITS
    flush = (mine % 4 == theirs % 4) & (mine // 4 + theirs // 4 >= 5)
    ranks = (hand | dealer) & _EACH_RANK
    return flush * (
        FLUSH
        + _has_straight(ranks) * (STRAIGHT_FLUSH - FLUSH)
        + (ranks & _TEN_TO_ACE == _TEN_TO_ACE) * (ROYAL_FLUSH - STRAIGHT_FLUSH)
    )


BY_RANKS = Facet("ranks", _tally, _tally, _made_by_ranks, outcomes=FOUR_OF_A_KIND + 1)
BY_SUIT = Facet("long suit", _long_suit, _long_suit, _made_by_suit, outcomes=len(HANDS))


def best_five(cards: Cards) -> tuple[str, Cards]:
    """What the best five of six cards make, and those five in the order that a dealer lays them.

    >>> from cardpit import Card
    >>> best_five(tuple(map(Card, "9h 2c 9d Ks 2d Kh".split())))
    ('two pair', (Ks, Kh, 9h, 9d, 2c))
    """
    made, counts, _, five = max(map(_ranked, combinations(cards, 5)), key=lambda each: each[:3])
    less = ("high card", "one pair", "two pair")[counts.count(2) // 2 if made == NOTHING else 0]
    return HANDS[made] if made else less, five


def _ranked(five: Cards) -> tuple[int, list[int], list[int], Cards]:
    """The hand that they make, what breaks a tie, and the cards in that order."""
    some, rest = five[:3], five[3:]
    made = max(f.outcome(f.of_hand(some), f.of_later(rest)) for f in (BY_RANKS, BY_SUIT))
    held = Counter(card.rank for card in five)
    low_ace = held.keys() == {ACE, 2, 3, 4, 5}
    value = {rank: 1 if low_ace and rank == ACE else rank for rank in held}
    laid = tuple(sorted(five, key=lambda card: (held[card.rank], value[card.rank]), reverse=True))
    return made, [held[card.rank] for card in laid], [value[card.rank] for card in laid], laid


def by_which_suit(outcomes: Mapping[tuple[int, int], int]) -> Facet:
    """A facet that gives these outcomes for each suited hand in each suit, and 0 for no flush."""

    def outcome(hand: Ints, dealer: Ints) -> Ints:
        made, suit = _made_by_suit(hand, dealer), (hand >> _TALLY_BITS) % 4
        made = made + (made == ROYAL_FLUSH) * ((hand | dealer) & _EACH_RANK == _NINE_TO_ACE)
        return sum(
            (made == each) * sum((suit == n) * outcomes[each, n] for n in range(4))
            for each in (FLUSH, STRAIGHT_FLUSH, ROYAL_FLUSH, SIX_ROYAL)
        )

    return Facet("which suit", _long_suit, _long_suit, outcome, max(outcomes.values()) + 1)


MIXED, THREE_MATCH, SIX_MATCH = range(3)
COLOUR_HANDS = ("mixed colours", "three of one colour", "six of one colour")


def _colour(cards: Cards) -> int:
    """0 if the cards are of both colours, 1 if all are black, 2 if all are red."""
    colours = {card.red for card in cards}
    return 1 + colours.pop() if len(colours) == 1 else 0


def _matching(hand: Ints, dealer: Ints) -> Ints:
    return (hand != 0) * (THREE_MATCH + (hand == dealer) * (SIX_MATCH - THREE_MATCH))


BY_COLOUR = Facet("colour", _colour, _colour, _matching, outcomes=len(COLOUR_HANDS))
