"""The order of three-card hands. It is not five-card order: a straight beats a flush."""

from functools import cache

from cardpit.core.cards import Cards
from cardpit.core.ranks import ACE, RANK_FACES, RANK_NAMES, plural

HIGH_CARD, PAIR, FLUSH, STRAIGHT, THREE_OF_A_KIND, STRAIGHT_FLUSH = range(6)
CATEGORIES = ("high card", "pair", "flush", "straight", "three of a kind", "straight flush")
MINI_ROYAL = STRAIGHT_FLUSH + 1  # a kind of its own, but only to a pay table that names it


def strength_of(category: int, first: int, second: int = 0, third: int = 0) -> int:
    """One hexadecimal digit each for the category and for the ranks that break ties."""
    return category << 12 | first << 8 | second << 4 | third


MINI_ROYAL_STRENGTH = strength_of(STRAIGHT_FLUSH, ACE)


def strength(hand: Cards) -> int:
    """A number that is higher for a better hand, and equal for hands that tie."""
    a, b, c = hand
    return _strength(a.suit == b.suit == c.suit, a.rank, b.rank, c.rank)


@cache
def _strength(suited: bool, *ranks: int) -> int:
    low, middle, high = sorted(ranks)
    if (high, middle, low) == (ACE, 3, 2):
        high, middle, low = 3, 2, 1  # the one hand in which the ace is low
    if high == low:
        return strength_of(THREE_OF_A_KIND, high)
    if middle in (high, low):
        return strength_of(PAIR, middle, low if middle == high else high)
    if high - low == 2:
        return strength_of(STRAIGHT_FLUSH if suited else STRAIGHT, high)
    return strength_of(FLUSH if suited else HIGH_CARD, high, middle, low)


def category(strength: int) -> int:
    return strength >> 12


def ranks(hand: Cards) -> str:
    """A hand's ranks as players say them: `Q-6-4`, `8-8-K`, `A-2-3`."""
    held = [card.rank for card in hand]
    text = "-".join(RANK_FACES[r] for r in sorted(held, key=lambda r: (-held.count(r), -r)))
    return "A-2-3" if text == "A-3-2" else text


def describe(hand: Cards) -> str:
    made, first = divmod(strength(hand) >> 8, 16)
    if made == HIGH_CARD:
        return f"{RANK_NAMES[first]} high"
    if made == PAIR:
        return f"pair of {plural(first)}"
    if made == THREE_OF_A_KIND:
        return f"three {plural(first)}"
    return f"{CATEGORIES[made]}, {RANK_NAMES[first]} high"
