"""From a seed to cards: random words, fresh shuffles and running shoes.

A deal is kept as two numbers, one for the hand and one for the later cards. Each is the place of
those cards in `numbered`, so that whatever the rules say about them can be looked up.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy import int16, uint8, uint16, uint32, uint64

from cardpit.analysis.draws import Array
from cardpit.core.cards import DECK, Cards
from cardpit.core.errors import IllegalError
from cardpit.games.game import Game
from cardpit.games.parts import Layout
from cardpit.simulation.compiling import array_making_kernel, inlined, kernel, shared_kernel

BATCH = 1024
"""Rounds drawn at once. Card `c` of round `i` lies at `c * BATCH + i`, so that each step is one
loop over vector registers. The casts keep those loops 16 bits wide; Numba would use 64."""

CHUNK = 2**16
"""Rounds handed from one kernel to the next: enough that Python's part does not show."""

LANES = 64  # copies of the random generator that run side by side, on vector registers
STEPS = 4  # steps that a lane takes each time that its state is fetched from memory
WARM_UP = 24  # steps thrown away after seeding, twice as many as NumPy's SFC64 drops

FACES = len(DECK)
MOST_CARDS = 3  # the numbers of larger sets do not fit in 16 bits
RANK_SETS = (1, 13, 91, 455)  # how many sets of ranks there are, of 0 to 3 cards

_THIRD = pow(3, -1, 2**16)  # multiplying a multiple of three by this divides it by three


class DealShape(NamedTuple):
    """A layout as kernels take it. A tuple's length is known when compiling, so loops unroll."""

    size: int
    hand: tuple[int, ...]  # which of a round's cards make the hand: (0, 1) in Red Dog
    later: tuple[int, ...]  # and which come later: (2,)
    draws: tuple[tuple[uint16, uint16], ...]  # for each card: the cards left, and 2**16 modulo that
    seen: tuple[int, ...]  # which of them may be seen before the choice: the first later ones
    by_pattern: bool = False  # whether cards are given the number of their pattern

    @staticmethod
    def of(layout: Layout, seen: int = 0) -> "DealShape":
        if max(layout.hand, layout.later) > MOST_CARDS:
            raise IllegalError(f"The simulator deals hands of at most {MOST_CARDS} cards.")
        places = tuple(range(layout.most_cards(1)))
        lefts = [layout.size - gone for gone in places]
        draws = tuple((uint16(left), uint16(2**16 % left)) for left in lefts)
        hand, later = places[: layout.hand], places[layout.hand :]
        return DealShape(layout.size, hand, later, draws, later[:seen])


class Batch(NamedTuple):
    """Room to deal one batch in. A kernel cannot cheaply view an array as another type."""

    cards: Array  # (cards in a round * BATCH,)
    words: Array  # the same memory, as the generator fills it
    spoilt: Array  # (BATCH,): whether each round has to be dropped
    eights: Array  # the same memory, eight rounds at a time

    @staticmethod
    def of(shape: DealShape) -> "Batch":
        cards = np.empty(len(shape.draws) * BATCH + 32, uint16)
        # Vectors are read and written quicker if they start where a line of the cache does.
        cards = cards[-cards.ctypes.data % 64 // 2 :][: len(shape.draws) * BATCH]
        spoilt = np.empty(BATCH, uint8)
        return Batch(cards, cards.view(uint64), spoilt, spoilt.view(uint64))


class DealtRounds(NamedTuple):
    """Some rounds' cards, by their numbers. Each array is (rounds,)."""

    hands: Array
    laters: Array
    depths: Array  # how many cards had left the shoe before each round: 0 after a shuffle
    sights: Array  # the cards that may be seen, in the order dealt, as digits in base 52

    @staticmethod
    def room_for(rounds: int) -> "DealtRounds":
        hands, laters, depths = np.zeros((3, rounds), uint16)
        return DealtRounds(hands, laters, depths, np.zeros(rounds, uint32))

    def first(self, rounds: int) -> "DealtRounds":
        return DealtRounds(*(each[:rounds] for each in self))


class DealSource(NamedTuple):
    """An endless supply of deals for one game: from fresh shuffles, or down a running shoe."""

    shape: DealShape
    cut: int  # the depth of the cut card, or 0 if every round has a fresh shuffle
    follow: Array  # (hands,): how many cards follow each hand out of a running shoe

    @staticmethod
    def of(game: Game, seen: int = 0) -> "DealSource":
        layout, shape = game.layout, DealShape.of(game.layout, seen)
        hands = numbered(layout.hand) if layout.cut else []
        follow = np.array([game.later_count(game.kind(hand)) for hand in hands], np.uint8)
        return DealSource(shape, layout.cut, follow)

    def room(self) -> DealtRounds:
        """Room for one chunk."""
        return DealtRounds.room_for(CHUNK + BATCH + self.cut)

    def chunks(self, stream: Array) -> Iterator[DealtRounds]:
        """Each chunk holds whole shoes, and is overwritten by the next."""
        batch, room = Batch.of(self.shape), self.room()
        while True:
            if self.cut:
                yield room.first(_deal_running(stream, self, batch.cards, room))
            else:
                yield room.first(deal_fresh(stream, self.shape, batch, room))


@cache
def numbered(count: int) -> list[Cards]:
    """Every set of so many cards, repeats included and lowest first, in the order of `number`.

    >>> numbered(2)[:4]
    [(2c, 2c), (2c, 2d), (2d, 2d), (2c, 2h)]
    """
    return [cards[::-1] for cards in combinations_with_replacement(DECK[::-1], count)][::-1]


@cache
def numbered_cards(count: int) -> Array:
    """The same, as an array: (sets, count)."""
    sets = numbered(count)
    return np.frombuffer(b"".join(map(bytes, sets)), uint8).reshape(len(sets), count)


@inlined
def number(cards: Array, places: tuple[int, ...], i: int, by_pattern: bool) -> Any:
    """Sort some of a round's cards and give their number, in the combinatorial number system.

    Their *pattern* is their ranks, and whether they are of one suit. Its number is that of the
    ranks, except that patterns of one suit come after all the others.
    """
    total = differing = uint16(0)
    for c in range(len(places)):
        for other in range(c + 1, len(places)):
            a, b = cards[c * BATCH + i], cards[other * BATCH + i]
            cards[c * BATCH + i], cards[other * BATCH + i] = (a, b) if a < b else (b, a)
            differing = uint16(differing | a ^ b)
        card = uint16(cards[c * BATCH + i] >> 2 * by_pattern)  # the lowest two bits are the suit
        pairs_below = uint16(uint16(card * (card + 1)) >> 1)
        threes_below = uint16(pairs_below * (card + 2) * _THIRD)
        total = uint16(total + (card, pairs_below, threes_below)[c])
    return uint16(total + (0 if differing & 3 else RANK_SETS[len(places)] * by_pattern))


def open_stream(seed: int, block: int) -> Array:
    """The state of one block's lanes: every lane's a, then b, then c, and their counter.

    No two lanes of a run can overlap. A step is reversible and adds one to the counter, so
    lanes that start with equal counters and different `c` share no state for 2**64 steps.
    """
    hashed = np.random.SeedSequence(seed, spawn_key=(block,)).generate_state(2 * LANES, uint64)
    numbers = np.arange(block * LANES, (block + 1) * LANES, dtype=uint64)
    stream = np.concatenate([hashed, numbers, np.ones(1, uint64)])
    fill(stream, np.empty(WARM_UP * LANES, uint64))
    return stream


@kernel
def fill(stream: Array, words: Array) -> None:
    """Fill `words` with one word from each lane in turn. It must hold whole sets of `STEPS` turns.

    The generator is Chris Doty-Humphrey's SFC64.
    """
    counter = stream[3 * LANES]
    for start in range(0, len(words), STEPS * LANES):
        out = words[start:]
        for lane in range(LANES):
            a, b, c = stream[lane], stream[LANES + lane], stream[2 * LANES + lane]
            for step in range(STEPS):
                out[step * LANES + lane] = word = a + b + counter + uint64(step)
                a = b ^ b >> uint64(11)
                b = c + (c << uint64(3))
                c = (c << uint64(24) | c >> uint64(40)) + word
            stream[lane], stream[LANES + lane], stream[2 * LANES + lane] = a, b, c
        counter += uint64(STEPS)
    stream[3 * LANES] = counter


@shared_kernel
def deal_fresh(stream: Array, shape: DealShape, batch: Batch, room: DealtRounds) -> int:
    """Deal rounds, each from a full shoe, until no other batch fits. Say how many there are."""
    cards, later_cards, dealt = batch.cards, batch.cards[len(shape.hand) * BATCH :], 0
    while dealt + BATCH < len(room.hands):
        hands, laters, sights = room.hands[dealt:], room.laters[dealt:], room.sights[dealt:]
        fill(stream, batch.words)
        for i in range(BATCH):
            batch.spoilt[i] = _draw(cards, shape.draws, i)
        if shape.size > FACES:
            for i in range(len(cards)):
                cards[i] %= uint16(FACES)
        for c in range(len(shape.seen)):
            for i in range(BATCH):
                sights[i] = later_cards[c * BATCH + i] + (sights[i] * FACES if c else 0)
        for i in range(BATCH):
            hands[i] = number(cards, shape.hand, i, shape.by_pattern)
        for i in range(BATCH):
            laters[i] = number(later_cards, shape.later, i, shape.by_pattern)
        dealt += _drop(batch, hands, laters, sights, len(shape.seen) > 0)
    return dealt


@inlined
def _draw(cards: Array, draws: tuple[tuple[uint16, uint16], ...], i: int) -> Any:
    """Turn one round's random bits into places in the shoe, and say whether the round is spoilt."""
    # Lemire's method turns 16 bits into a place among the cards that are left. The few values that
    # would favour some places spoil the round. Its places do not matter, so `left` may change with
    # it. Were that constant, the compiler would multiply in 32 bits.
    short = uint16(0)
    for c in range(len(draws)):
        left, remainder = draws[c]
        low = uint16(cards[c * BATCH + i] * left)
        short = uint16(short | (uint16(remainder - low) if low < remainder else uint16(0)))
    spoilt = short > 0
    for c in range(len(draws)):
        left = uint16(draws[c][0] - spoilt)
        cards[c * BATCH + i] = uint32(cards[c * BATCH + i]) * left >> uint32(16)
    # Those places are a Lehmer code. In the full shoe, 2, 2, 0 become 2, 3, 0, as the second card
    # steps over the gap left by the first.
    for gone in range(len(draws) - 2, -1, -1):
        below = int16(cards[gone * BATCH + i] - 1)
        for c in range(gone + 1, len(draws)):
            cards[c * BATCH + i] += int16(cards[c * BATCH + i]) > below
    return spoilt


@inlined
def _drop(batch: Batch, hands: Array, laters: Array, sights: Array, sees: bool) -> int:
    """Put the last good round in the place of each spoilt one, and say how many are left."""
    kept = BATCH
    for start in range(BATCH - 8, -1, -8):
        if batch.eights[uint32(start) >> 3]:  # most eights have none, and one test says so
            for i in range(start + 7, start - 1, -1):
                place = uint32(i)
                kept -= batch.spoilt[place]
                source = uint32(kept if batch.spoilt[place] else place)
                hands[place], laters[place] = hands[source], laters[source]
                if sees:
                    sights[place] = sights[source]
    return kept


@array_making_kernel
def _deal_running(stream: Array, source: DealSource, cards: Array, room: DealtRounds) -> int:
    """Deal whole shoes into `room` until it holds a chunk, and say how many rounds that is.

    A hand that no card follows is given the next card all the same, so that it has a cell. That
    card stays in the shoe.
    """
    shape, follow, (hands, laters, depths, _) = source.shape, source.follow, room
    later_cards = cards[len(shape.hand) * BATCH :]
    shoe = np.empty(shape.size, uint32)
    for place in range(shape.size):
        shoe[place] = place % FACES
    words = np.empty(STEPS * LANES, uint64)
    dealt, spent = 0, 2 * len(words)
    while dealt < CHUNK:
        spent = _shuffle(stream, words, spent, shoe, source.cut + len(shape.draws) - 1)
        depth = 0
        while depth < source.cut:
            for c in range(len(shape.draws)):
                cards[c * BATCH] = shoe[uint32(depth + c)]
            hand, i = number(cards, shape.hand, 0, False), uint32(dealt)
            later = number(later_cards, shape.later, 0, False)
            hands[i], laters[i], depths[i] = hand, later, depth
            depth += len(shape.hand) + follow[hand]
            dealt += 1
    return dealt


@array_making_kernel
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
