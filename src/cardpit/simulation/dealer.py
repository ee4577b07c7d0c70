"""An endless supply of deals for any layout: from fresh shuffles, or down a running shoe."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy import uint16, uint32, uint64

from cardpit.analysis.draws import Array
from cardpit.games.game import Game
from cardpit.simulation.compiling import kernel
from cardpit.simulation.dealing import BATCH, FACES, Shape, deal_batch, number, numbered
from cardpit.simulation.streams import LANES, fill

CHUNK = 2**16
"""Rounds handed from one kernel to the next: enough that Python's part does not show."""


class Deals(NamedTuple):
    """Some rounds' cards, by their numbers."""

    hands: Array
    laters: Array
    depths: Array
    """How many cards had left the shoe before each round: 0 after a shuffle."""

    def first(self, rounds: int) -> "Deals":
        return Deals(self.hands[:rounds], self.laters[:rounds], self.depths[:rounds])


class Dealer(NamedTuple):
    shape: Shape
    cut: int
    """0 if every round has a fresh shuffle."""
    follow: Array
    """How many cards follow each hand out of a running shoe."""

    @staticmethod
    def of(game: Game) -> "Dealer":
        layout, shape = game.layout, Shape.of(game.layout)
        hands = numbered(layout.hand) if layout.cut else []
        follow = np.array([game.later_count(game.kind(hand)) for hand in hands], np.uint8)
        return Dealer(shape, layout.cut, follow)

    def chunks(self, stream: Array) -> Iterator[Deals]:
        """Each chunk holds whole shoes, and is overwritten by the next."""
        room = Deals(*np.zeros((3, CHUNK + BATCH + self.cut), uint16))
        cards = np.zeros((len(self.shape.draws) + 1) * BATCH, uint16)
        deal = _deal_running if self.cut else _deal_fresh
        while True:
            yield room.first(deal(stream, self, cards, room))


@kernel
def _deal_fresh(stream: Array, dealer: Dealer, cards: Array, room: Deals) -> int:
    dealt = 0
    while dealt < CHUNK:
        dealt += deal_batch(stream, dealer.shape, cards, room.hands[dealt:], room.laters[dealt:])
    return dealt


@kernel
def _deal_running(stream: Array, dealer: Dealer, cards: Array, room: Deals) -> int:
    """A hand that no card follows gets the next one as a stand-in, which stays in the shoe."""
    shape, follow, (hands, laters, depths) = dealer.shape, dealer.follow, room
    later_cards = cards[len(shape.hand) * BATCH :]
    shoe = np.empty(shape.size, uint32)
    for place in range(shape.size):
        shoe[place] = place % FACES
    words = np.empty(4 * LANES, uint64)
    dealt, spent = 0, 2 * len(words)
    while dealt < CHUNK:
        spent = _shuffle(stream, words, spent, shoe, dealer.cut + len(shape.draws) - 1)
        depth = 0
        while depth < dealer.cut:
            for c in range(len(shape.draws)):
                cards[c * BATCH] = shoe[uint32(depth + c)]
            hand, i = number(cards, shape.hand, 0), uint32(dealt)
            hands[i], laters[i], depths[i] = hand, number(later_cards, shape.later, 0), depth
            depth += len(shape.hand) + follow[hand]
            dealt += 1
    return dealt


@kernel
def _shuffle(stream: Array, words: Array, spent: int, shoe: Array, count: int) -> int:
    """Shuffle the top `count` cards into place, by Fisher-Yates with Lemire's unbiased ranges.

    `spent` says, going in and coming out, how many halves of the `words` have been used.
    """
    halves, place = words.view(uint32), 0
    while place < count:
        if spent == len(halves):
            fill(stream, words)
            spent = 0
        left = uint32(len(shoe) - place)
        scaled = uint64(halves[uint32(spent)]) * left
        spent += 1
        if uint32(scaled) >= left or uint32(scaled) >= uint64(2**32) % left:
            top, other = uint32(place), uint32(place) + (scaled >> uint64(32))
            shoe[top], shoe[other] = shoe[other], shoe[top]
            place += 1
    return spent
