"""A shuffle that anyone can repeat from its secret and seeds. See docs/fairness.md."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count

from cardpit.core.cards import DECK, Card

_WORDS = 2**32


def commitment_to(secret: bytes) -> str:
    """What the house publishes before the bets."""
    return hashlib.sha256(secret).hexdigest()


def shuffled(secret: bytes, seeds: Sequence[str], decks: int = 1) -> Iterator[Card]:
    """Yield a shoe's cards in dealing order, by Fisher-Yates, one swap for each card drawn."""
    words = _words(secret, seeds)
    shoe = list(DECK * decks)
    for place in range(len(shoe)):
        other = place + _below(len(shoe) - place, words)
        shoe[place], shoe[other] = shoe[other], shoe[place]
        yield shoe[place]


def _words(secret: bytes, seeds: Sequence[str]) -> Iterator[int]:
    lines = "".join(f"{seed}\n" for seed in seeds)
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(secret, f"{lines}{block}".encode(), "sha256"))


def _below(bound: int, words: Iterator[int]) -> int:
    # The last few words would favour the low remainders, so they are thrown away.
    limit = _WORDS - _WORDS % bound
    return next(word for word in words if word < limit) % bound
