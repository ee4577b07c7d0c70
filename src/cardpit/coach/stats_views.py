"""A player's luck and skill, as `stats --json` and the API give it."""

from fractions import Fraction
from typing import Annotated

from pydantic import BaseModel, PlainSerializer, WithJsonSchema

from cardpit.core.chips import Chips

Ratio = Annotated[Fraction, PlainSerializer(str), WithJsonSchema({"type": "string"})]


class Part(BaseModel):
    title: str
    chips: Chips
    """Rounded so that the three parts still add up to the net."""
    words: str


class Point(BaseModel):
    """Chips won or lost after some rounds."""

    rounds: int
    net: float
    best_play: float
    expected: float
    """With the choices that were made."""
    low: float
    high: float


class KindCount(BaseModel):
    kind: str
    seen: int
    expected: float


class Hands(BaseModel):
    game: str
    title: str
    kinds: list[KindCount]


class Mistake(BaseModel):
    id: int
    """The round's."""
    game: str
    time: str
    hand: list[str]
    held: str
    choice: str
    best: str
    cost: Ratio
    chips: str
    """The cost, with enough decimals to show."""
    reason: str


class Stats(BaseModel):
    """`net` is exactly `expected - cost + luck`."""

    player: str
    rounds: int
    night_rounds: int
    net: Chips
    expected: Ratio
    """The net to expect with best play: what the house edge cost."""
    cost: Ratio
    luck: Ratio
    decisions: int
    mistakes: int
    standard_deviation: float
    luckier_than: float | None
    """The share of runs with the same bets that have worse luck, by a normal approximation."""
    headline: str
    how_unusual: str
    parts: list[Part]
    path: list[Point]
    hands: list[Hands]
    costliest: list[Mistake]
