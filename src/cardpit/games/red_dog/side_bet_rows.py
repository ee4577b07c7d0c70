"""What a row of a side bet may name in Red Dog: `pair`, `spread 7 or more wins`, `post`."""

import re
from collections.abc import Callable, Mapping
from itertools import product
from typing import NamedTuple

from cardpit.core.text import slug
from cardpit.games.red_dog.spread import (
    BETWEEN,
    CONSECUTIVE,
    EQUAL,
    OUTSIDE,
    PAIR,
    THIRD_CARD,
    WIDEST,
)
from cardpit.games.red_dog.spread_rows import row_named
from cardpit.games.side_bets import BetCards, Classifier, Condition


class Gap(NamedTuple):
    """The spread of the first two cards, and where the third fell."""

    spread: int
    third: int


_NAMED: dict[str, Callable[[Gap], bool]] = {
    "three of a kind": lambda gap: gap == (PAIR, EQUAL),
    "pair": lambda gap: gap.spread == PAIR,
    "consecutive": lambda gap: gap.spread == CONSECUTIVE,
    "post": lambda gap: gap.spread > CONSECUTIVE and gap.third == EQUAL,
}


def _gaps() -> list[Gap]:
    """No card follows consecutive ones, and none falls between a pair or outside 2 and ace."""
    spreads = product(range(1, WIDEST + 1), (OUTSIDE, BETWEEN, EQUAL))
    others = [(CONSECUTIVE, OUTSIDE), (PAIR, OUTSIDE), (PAIR, EQUAL)]
    return [Gap(*gap) for gap in [*others, *spreads] if gap != (WIDEST, OUTSIDE)]


def _read_row(text: str) -> Condition:
    label = re.sub(" wins?$", "", text)
    label = re.sub("([0-9]+) or (?:less|fewer)", r"1 to \1", label)
    name, wins = row_named(label) or slug(text), text.endswith((" win", " wins"))
    if not name.startswith("spread "):
        return Condition(name, _NAMED[text if wins else name])
    low, *_, high = map(int, re.findall("[0-9]+", name) * 2)
    reach = "" if low == high else " or more" if high == WIDEST else f" to {high}"
    return Condition(
        f"spread {low}{reach}{' wins' if wins else ''}",
        lambda gap: low <= gap.spread <= high and (gap.third == BETWEEN or not wins),
    )


def _classify(classes: Mapping[Gap, int]) -> Classifier:
    def class_of(spread: int, third: int) -> int:
        return classes.get(Gap(spread, OUTSIDE if spread == CONSECUTIVE else third), 0)

    return Classifier((THIRD_CARD,), class_of)


_EXAMPLES = (
    *_NAMED,
    "spread 1 wins",
    "spread 1",
    "spread 2",
    "spread 3",
    "spread 7 or more",
    "spread 11",
)
BET_CARDS = (BetCards("hand", "the cards dealt", _gaps, _read_row, _classify, _EXAMPLES),)
