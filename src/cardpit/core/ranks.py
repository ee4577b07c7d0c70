"""The thirteen ranks and the four suits, and what each is called."""

from collections.abc import Sequence
from itertools import groupby

from cardpit.core.text import listed

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)
RANK_LETTERS = dict(zip(RANKS, "23456789TJQKA", strict=True))
RANK_FACES = RANK_LETTERS | {10: "10"}
_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(zip(RANKS, _WORDS.split(), strict=True))

SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


def plural(rank: int) -> str:
    """The name of several cards of a rank.

    >>> plural(6), plural(KING)
    ('sixes', 'kings')
    """
    return RANK_NAMES[rank] + ("es" if rank == 6 else "s")


def group_name(ranks: Sequence[int]) -> str:
    """Some ranks, which are given lowest first.

    >>> group_name([2, 3, 4, 10, 11, 14])
    '2 to 4, 10 to J or A'
    """
    # Along a run of ranks, a rank and its place in the list go up together.
    runs = [[*run] for _, run in groupby(ranks, lambda rank: rank - ranks.index(rank))]
    ends = (dict.fromkeys(RANK_FACES[rank] for rank in (run[0], run[-1])) for run in runs)
    return listed(map(" to ".join, ends)) if runs else ""
