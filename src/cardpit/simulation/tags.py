"""Counting a running shoe: a user's tags, the true count that they give, and a bet ramp.

A level is what a player knows of the shoe before a round, as a whole number: the true count or,
with perfect knowledge, the edge in percent. Kernels keep it as a place in `LEVELS`.
"""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from cardpit.analysis.draws import Array
from cardpit.core.cards import DECK, RANKS
from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.notation import name_cards
from cardpit.core.numbers import read_number, read_whole
from cardpit.core.text import plain, quote
from cardpit.games.parts import Layout
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealer import Dealer, Deals
from cardpit.simulation.dealing import FACES, numbered

TOP_LEVEL = 99
LEVELS = range(-TOP_LEVEL, TOP_LEVEL + 1)
MOST_TAG = 100
MOST_UNITS = 10**9

TagsLike: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]
"""Thirteen tags from the two up, or tags by rank: `2=2,8=-1,A=2`."""
RampLike: TypeAlias = str | Mapping[Any, Any]
"""From each level up, how many times the bets to stake: `2:5,4:10`."""

_SCALE = 100 * len(RANKS)  # makes whole numbers of tags in hundredths, less their mean


class Tags(NamedTuple):
    """What each hand, and each later card, adds to the running count."""

    of_hand: Array
    of_later: Array

    @staticmethod
    def of(layout: Layout, tags: Mapping[int, Fraction]) -> "Tags":
        """Tags are centred, so that those which do not sum to zero still show no drift."""
        mean = sum(tags.values(), Fraction(0)) / len(RANKS)
        each = np.array([int((tags.get(card.rank, 0) - mean) * _SCALE) for card in DECK])
        return Tags(*(each[np.array(numbered(n))].sum(axis=1) for n in (layout.hand, layout.later)))


@kernel
def true_counts(tags: Tags, dealer: Dealer, deals: Deals, levels: Array) -> None:
    """The running count for each deck left, rounded down, before each round."""
    (hands, laters, depths), running = deals, 0
    for i in range(len(hands)):
        running *= depths[i] > 0
        true = floor(running * FACES / (_SCALE * (dealer.shape.size - depths[i])))
        levels[i] = TOP_LEVEL + min(max(true, -TOP_LEVEL), TOP_LEVEL)
        running += tags.of_hand[hands[i]] + tags.of_later[laters[i]] * dealer.follow[hands[i]]


def read_tags(given: TagsLike) -> dict[int, Fraction]:
    """Each rank's tag. A rank that is not named has none."""
    pairs = _pairs(given)
    if all(key is None for key, _ in pairs) and len(pairs) == len(RANKS):
        ranks = list(RANKS)
    elif pairs and all(key is not None for key, _ in pairs):
        ranks = [_read_rank(key) for key, _ in pairs]
    else:
        raise MalformedError(
            f"{quote(given)} is not a set of tags. Give {len(RANKS)} figures from the two up to "
            "the ace, or name the ranks, like 2=2,8=-1,A=2."
        )
    tags = _once_each(ranks, [read_number(tag, "1 or -0.5") for _, tag in pairs], "rank")
    if any(abs(tag) > MOST_TAG or (100 * tag).denominator > 1 for tag in tags.values()):
        raise IllegalError(f"A tag is from -{MOST_TAG} to {MOST_TAG}, with at most two decimals.")
    return tags


def read_ramp(given: RampLike) -> list[int]:
    """The units bet at each of the `LEVELS`. Below every step it is 1, or a first bare figure."""
    pairs = _pairs(given)
    below = pairs.pop(0)[1] if pairs and pairs[0][0] is None else 1
    if not pairs or any(level is None for level, _ in pairs):
        raise MalformedError(
            f"{quote(given)} is not a ramp. Write LEVEL:UNITS for each step, like 2:5,4:10."
        )
    starts = [read_whole(str(level).removesuffix("%"), -TOP_LEVEL, TOP_LEVEL) for level, _ in pairs]
    steps = _once_each(starts, [read_whole(units, 0, MOST_UNITS) for _, units in pairs], "level")
    now = read_whole(below, 0, MOST_UNITS)
    ramp = [now := steps.get(level, now) for level in LEVELS]
    if not any(ramp):
        raise IllegalError("This ramp never bets. Give some step 1 unit or more.")
    return ramp


def _pairs(given: object) -> list[tuple[object, object]]:
    """Keys and values, from a mapping, a list or text. A bare value has the key None."""
    if isinstance(given, Mapping):
        return list(given.items())
    if isinstance(given, Iterable) and not isinstance(given, str):
        return [(None, value) for value in given]
    words = re.findall(r"[^\s,;/]+", re.sub(r" ?[=:] ?", "=", plain(str(given))))
    return [
        (key if mark else None, value) for key, mark, value in (w.rpartition("=") for w in words)
    ]


def _read_rank(key: object) -> int:
    named = name_cards(str(key), numbers=True)
    if len(named) != 1 or named[0].suit is not None:
        raise MalformedError(f"{quote(key)} is not a rank. Use 2 to 10, J, Q, K or A.")
    return named[0].rank


def _once_each(keys: list[int], values: list[Any], noun: str) -> dict[int, Any]:
    if len(set(keys)) < len(keys):
        raise MalformedError(f"A {noun} is given twice. Keep one.")
    return dict(zip(keys, values, strict=True))
