"""Counting a running shoe, with a user's tags or with perfect knowledge, and ramping the bets.

A level is what a player knows of the shoe before a round, as a whole number: the true count or,
with perfect knowledge, the edge in percent. Kernels keep it as a place in `LEVELS`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor, perm
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy import uint32

from cardpit.analysis.draws import Array, faces_of, shoe_without
from cardpit.core.cards import DECK
from cardpit.core.errors import IllegalError, MalformedError, blaming
from cardpit.core.notation import name_cards
from cardpit.core.numbers import read_number, read_whole
from cardpit.core.ranks import RANKS
from cardpit.core.text import plain, quote
from cardpit.games.parts import Layout
from cardpit.simulation.cells import CellTable, draw_numbers
from cardpit.simulation.compiling import array_making_kernel, inlined, kernel
from cardpit.simulation.dealing import FACES, DealSource, DealtRounds, numbered

TOP_LEVEL = 99
LEVELS = range(-TOP_LEVEL, TOP_LEVEL + 1)
MOST_TAG = 100
MOST_UNITS = 10**9

TagsLike: TypeAlias = str | Mapping[Any, Any] | Iterable[Any]
"""Thirteen tags from the two up, or tags by rank: `2=2,8=-1,A=2`."""
RampLike: TypeAlias = str | Mapping[Any, Any]
"""From each level up, how many times the bets to stake: `2:5,4:10`."""

_SCALE = 100 * len(RANKS)
"""Tags have two decimals and their mean is a thirteenth, so times this they are whole numbers."""
_TOLERANCE = 1e-9
"""Values this close are equal: the difference is the rounding of floats."""


class Counting(NamedTuple):
    """How a player follows a running shoe, and bets on it. By default they do neither."""

    tags: Mapping[int, Fraction] | None = None
    perfect: bool = False
    ramp: Sequence[int] = ()
    """The units bet at each of the `LEVELS`, if the bets change."""

    @staticmethod
    def read(tags: TagsLike | None, perfect: bool, ramp: RampLike | None) -> "Counting":
        with blaming("tags"):
            by_rank = None if tags is None else read_tags(tags)
        with blaming("ramp"):
            return Counting(by_rank, perfect, () if ramp is None else read_ramp(ramp))

    @property
    def counts(self) -> bool:
        return self.perfect or self.tags is not None


NO_COUNTING = Counting()


class TagTables(NamedTuple):
    of_hand: Array  # (numbered hands,): what each adds to the running count
    of_later: Array  # (52,): the same for the later card

    @staticmethod
    def of(layout: Layout, tags: Mapping[int, Fraction]) -> "TagTables":
        """Tags are centred, so that those which do not sum to zero still show no drift."""
        mean = sum(tags.values(), Fraction(0)) / len(RANKS)
        each = np.array([int((tags.get(card.rank, 0) - mean) * _SCALE) for card in DECK])
        return TagTables(
            *(each[np.array(numbered(n))].sum(axis=1) for n in (layout.hand, layout.later))
        )


@inlined
def _place_of(level: int) -> Any:
    """Its place in `LEVELS`, or else the nearer end."""
    return TOP_LEVEL + np.minimum(np.maximum(level, -TOP_LEVEL), TOP_LEVEL)


@kernel
def true_counts(tags: TagTables, source: DealSource, deals: DealtRounds, levels: Array) -> None:
    """The running count for each deck left, rounded down, before each round."""
    (hands, laters, depths, _), running = deals, 0
    for i in range(len(hands)):
        running *= depths[i] > 0
        true = floor(running * FACES / (_SCALE * (source.shape.size - depths[i])))
        levels[i] = _place_of(true)
        running += tags.of_hand[hands[i]] + tags.of_later[laters[i]] * source.follow[hands[i]]


class ShoeValues(NamedTuple):
    """Tables that follow a shoe's exact value card by card, where one card follows the hand.

    The state of the shoe is an array with a column for each hand, as the analysis numbers them.
    It has a row for each option: the hand's net, summed over every card that could come next.
    Then it has a row for each of the hand's cards: the copies left to draw it from. In one deck of
    Red Dog, 2-4 has 4 cards that win 5 and 46 that lose 1, so its column is:

                 full shoe    after a 3    and then a 2
        call           -26          -31             -30
        raise          -52          -62             -60
        twos             4            4               3
        fours            4            4               4

    Whatever else has gone, a card always takes the same amount from each entry, so following
    the shoe needs only subtraction.
    """

    full: Array  # (options + cards in a hand, hands): the state of a full shoe
    drops: Array  # (faces, full.size): what one card of each face takes from the flattened state
    first_cells: Array  # (options, hands), smallest stake first
    faces: Array  # (cards in a hand, hands): the face of each card
    orders: Array  # (hands,): in how many orders its faces can come: 2 for 2-4, and 1 for 4-4
    ways: Array  # (depths,): the ways to deal the next round's cards in order
    hand_of: Array  # (numbered hands,): the column of each hand that is dealt
    face_of: Array  # (52,): the face of each card

    @staticmethod
    def of(table: CellTable, cell_nets: Array) -> "ShoeValues":
        game, deals, layout = table.game, table.deals, table.game.layout
        shoe, faces = np.array(shoe_without(layout)), deals.hands.faces
        first_cells = table.option_cells(map(game.kind, deals.hands.cards)).T.copy()
        hands = np.arange(len(deals.hands))
        outcomes = np.broadcast_to(deals.outcomes_of(hands), (len(hands), len(shoe)))
        # (faces, options, hands): the net for one chip if a card of that face comes next.
        nets = cell_nets[first_cells + outcomes.T[:, None]] / float(table.first_bet)
        values = (nets * (shoe - deals.hands.held).T[:, None]).sum(axis=0)
        # (cards in a hand, hands): how many of the hand's earlier cards have the same face.
        twins = np.array([(faces[:place] == row).sum(axis=0) for place, row in enumerate(faces)])
        drops = np.hstack([nets, faces == np.arange(len(shoe))[:, None, None]])
        return ShoeValues(
            np.ascontiguousarray(np.vstack([values, shoe[faces] - twins])),
            drops.reshape(len(shoe), -1),
            first_cells,
            faces,
            perm(layout.hand) / (twins + 1).prod(axis=0),
            np.array([float(perm(layout.size - n, layout.hand + 1)) for n in range(layout.cut)]),
            draw_numbers(layout, layout.hand),
            np.array(faces_of(layout, DECK)),
        )


@array_making_kernel
def exact_edges(
    values: ShoeValues, source: DealSource, deals: DealtRounds
) -> tuple[Array, Array, Array]:
    """For each round: the player's edge, its level, and the first cell of the best choice."""
    count, (options, hands) = len(deals.hands), values.first_cells.shape
    edges, levels, cells = np.empty(count), np.empty(count, np.uint8), np.empty(count, np.uint16)
    state, worth = np.empty_like(values.full), np.empty(hands)
    flat, full, drops, faces = state.ravel(), values.full.ravel(), values.drops, values.faces
    for i in range(count):
        for n in range(0 if deals.depths[i] else len(flat)):  # a shuffle restores the full shoe
            flat[n] = full[n]

        # The edge is the sum, over all hands, of the best option's value times the ways to deal it.
        for h in range(hands):
            worth[h] = state[0, h]
        for option in range(1, options):
            for h in range(hands):
                worth[h] = np.maximum(worth[h], state[uint32(option), h])
        for row in range(options, len(state)):
            for h in range(hands):
                worth[h] *= state[uint32(row), h]
        edge = 0.0
        for h in range(hands):
            edge += worth[h] * values.orders[h]
        edge /= values.ways[deals.depths[i]]
        edges[i] = edge if abs(edge) > _TOLERANCE else 0
        # A level is reached only by an edge above it, so level 0 means an advantage.
        levels[i] = _place_of(ceil(100 * edge - _TOLERANCE) - 1)

        # This repeats the analysis's `best`, the first of equals. A test holds the two equal.
        hand, pick = values.hand_of[deals.hands[i]], 0
        for option in range(1, options):
            if state[option, hand] > state[pick, hand] + _TOLERANCE:
                pick = option
        cells[i] = values.first_cells[pick, hand]

        # The round's cards leave the shoe.
        for place in range(len(faces) + source.follow[deals.hands[i]]):
            face = faces[place, hand] if place < len(faces) else values.face_of[deals.laters[i]]
            for n in range(len(flat)):
                flat[n] -= drops[uint32(face), n]
    return edges, levels, cells


def read_tags(given: TagsLike) -> dict[int, Fraction]:
    """Each rank's tag. A rank that is not named has none.

    >>> read_tags("8=-1, A=2")
    {8: Fraction(-1, 1), 14: Fraction(2, 1)}
    """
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
    """The units bet at each of the `LEVELS`.

    Below the lowest step that is 1, unless the ramp starts with a figure that has no level.

    >>> read_ramp("0, 2:5, 4:10")[LEVELS.index(1) :][:5]
    [0, 5, 5, 10, 10]
    """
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
