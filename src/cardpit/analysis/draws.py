"""A shoe as a count of each face, and the different sets of cards that can be drawn from it.

A face is one of the 52 cards or, where suits do not matter, one of the 13 ranks.
"""

from collections.abc import Iterable
from functools import cache, cached_property
from itertools import chain, combinations, combinations_with_replacement, permutations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardpit.core.cards import DECK, Card, Cards
from cardpit.games.parts import Layout

Array: TypeAlias = NDArray[Any]
"""In a browser NumPy's `int` has 32 bits. So counts are `np.int64`, and indices are `np.intp`."""
Shoe: TypeAlias = tuple[int, ...]
"""The copies left of each face."""


def faces_of(layout: Layout, cards: Iterable[Card]) -> list[int]:
    return list(cards) if layout.suits_matter else [card >> 2 for card in cards]


def shoe_without(layout: Layout, gone: Iterable[Card] = ()) -> Shoe:
    counts = np.bincount(np.frombuffer(bytes(gone), np.uint8), minlength=52)
    return tuple(copies_left(layout, counts).tolist())


def cards_gone(layout: Layout, shoe: Shoe) -> Cards:
    """Some cards whose going leaves this shoe. Where suits do not matter, they are all clubs."""
    faces = zip(draws(layout, 1).deck, shoe_without(layout), shoe, strict=True)
    return tuple(card for card, full, left in faces for _ in range(full - left))


def copies_left(layout: Layout, gone: Array) -> Array:
    """The copies of each face, given how many of each card are `gone` from a shoe, or a stack."""
    left = layout.decks - gone
    return left if layout.suits_matter else left.reshape(*gone.shape[:-1], 13, 4).sum(axis=-1)


def shoe_after(layout: Layout, shoe: Shoe, dealt: Iterable[Card]) -> Shoe:
    left = list(shoe)
    for face in faces_of(layout, dealt):
        left[face] -= 1
    return tuple(left)


class Draws:
    """Every different set of `size` cards, numbered. Get one from `draws`."""

    def __init__(self, deck: Cards, size: int, repeats: bool) -> None:
        choose = combinations_with_replacement if repeats else combinations
        self.deck, self.size, self.repeats = deck, size, repeats
        self.cards: list[Cards] = list(choose(deck, size))
        flat = np.frombuffer(bytes(chain.from_iterable(choose(range(len(deck)), size))), np.uint8)
        self.faces: Array = flat.reshape(len(self.cards), size).T.astype(np.intp, order="C")
        """A row for each place in the draw, and a column for each draw."""

    def __len__(self) -> int:
        return len(self.cards)

    def number(self, faces: Iterable[int | Array]) -> Any:
        """The number of the draw that has these faces in any order, or many numbers at once."""
        place: Any = 0
        for face in faces:
            place = place * len(self.deck) + face
        return self._numbers.take(place)

    def parts(self, size: int) -> tuple["Draws", Array]:
        """The draws of a smaller `size`, and a row for each way to pick one out of these draws."""
        smaller = _draws(self.deck, size, self.repeats)
        picks = [smaller.number(faces) for faces in combinations(self.faces, size)]
        return smaller, np.array([np.broadcast_to(pick, len(self)) for pick in picks])

    def ways(self, shoe: Array) -> Array:
        """The ways to make each draw from a shoe or, if cards can repeat, from a stack of shoes."""
        if not self.size:
            return np.ones((*shoe.shape[:-1], 1), np.int64)
        if not self.repeats:  # there is one way, unless a card of the draw is gone
            return np.asarray(~self._holding[shoe <= 0].any(axis=0), np.int64)
        ways: Array = shoe.take(self.faces[0], axis=-1).astype(np.int64, copy=False)
        for place in range(1, self.size):  # a binomial coefficient, one factor at a time
            earlier = (self.faces[:place] == self.faces[place]).sum(axis=0)
            ways = ways * (shoe.take(self.faces[place], axis=-1) - earlier) // (earlier + 1)
        return ways

    def ways_after(self, shoes: Array) -> Array:
        """`ways` for each of some shoes, as the columns of a table: (draws, shoes)."""
        if self.repeats:
            return self.ways(shoes).T
        held: Array = (shoes > 0).T.astype(np.int8, order="C")
        return np.asarray(held.take(self.faces, 0).min(axis=0, initial=1))

    @cached_property
    def _holding(self) -> Array:
        """Whether each face is in each draw: (faces, draws)."""
        return np.ascontiguousarray(self.held.T > 0)

    @cached_property
    def held(self) -> Array:
        """How many of each face each draw holds."""
        held = np.zeros((len(self), len(self.deck)), np.int8)
        for faces in self.faces:
            held[np.arange(len(self)), faces] += 1
        return held

    @cached_property
    def _numbers(self) -> Array:
        numbers = np.zeros((len(self.deck),) * self.size, np.intp)
        for order in permutations(self.faces) if self.size else ():
            numbers[order] = np.arange(len(self))
        return numbers.ravel()


def draws(layout: Layout, size: int) -> Draws:
    if layout.suits_matter:
        return _draws(DECK, size, layout.decks > 1)
    return _draws(DECK[::4], size, True)


_draws = cache(Draws)
