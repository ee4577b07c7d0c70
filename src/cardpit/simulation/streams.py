"""Random words: Chris Doty-Humphrey's SFC64, in many lanes so that it runs on vector registers."""

import numpy as np
from numpy import uint64

from cardpit.analysis.draws import Array
from cardpit.simulation.compiling import kernel

LANES = 64
WARM_UP = 24
"""Steps thrown away after seeding, twice as many as NumPy's SFC64 drops."""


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
    """Fill `words`, whose length is a multiple of `LANES`, with one word from each lane in turn."""
    counter = stream[3 * LANES]
    for step in range(len(words) // LANES):
        out = words[step * LANES :]
        for lane in range(LANES):
            a, b, c = stream[lane], stream[LANES + lane], stream[2 * LANES + lane]
            word = a + b + counter
            stream[lane] = b ^ b >> uint64(11)
            stream[LANES + lane] = c + (c << uint64(3))
            stream[2 * LANES + lane] = (c << uint64(24) | c >> uint64(40)) + word
            out[lane] = word
        counter += uint64(1)
    stream[3 * LANES] = counter
