"""What a drill asks and what it answers, for the terminal and the API alike."""

from collections import defaultdict
from itertools import cycle
from random import Random
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from cardpit.core.cards import Cards, card_of, codes
from cardpit.core.chips import Chips
from cardpit.games.parts import Layout

Mode = Literal["decisions", "glimpse", "dealing"]
Word = Annotated[str, Field(max_length=100)]
Code = Annotated[str, Field(pattern=r"^[2-9TJQKA][cdhs]$")]


class Case(BaseModel):
    """The cards and chips of one question. The answer is worked out from these alone."""

    topic: Word
    bets: dict[Word, Chips] = Field(max_length=20)
    hand: list[Code] = Field(max_length=10)
    dealer: list[Code] = Field(default=[], max_length=10)
    """The cards face up or glimpsed or, in a finished round, shown."""
    among: Word = ""
    """The ranks of a card that is glimpsed only by its group, such as `JQK`."""
    choice: Word | None = None
    gone: list[Annotated[int, Field(ge=0, le=100)]] = Field(default=[], max_length=52)
    """How many of each card a running shoe has shown."""
    meters: dict[Word, Chips] = Field(default={}, max_length=20)
    """Where any progressives' meters stand, if not at their seeds."""


class Step(BaseModel):
    prompt: str
    options: list[str]
    takes_amount: bool = False
    """An amount paid may be typed in place of an option."""


class Topic(BaseModel):
    asked: int = 0
    right: int = 0


class Score(BaseModel):
    asked: int
    right: int
    streak: int
    best_streak: int
    recent: list[bool]
    """Whether each of the latest answers was right, oldest first."""
    pace: float | None
    """The median seconds of those answers."""
    learning: int
    """Missed questions that are still to come back."""
    learnt: int
    topics: dict[str, Topic]


class DrillQuestion(BaseModel):
    id: str
    """Send it back with the answer, so that the same question in two tabs counts in each."""
    number: int
    case: Case
    again: bool
    """It was missed before."""
    situation: str
    steps: list[Step]
    score: Score


class Mark(BaseModel):
    """How the answer to one step was marked."""

    prompt: str
    given: str
    answer: str
    right: bool
    reason: str


class Marking(BaseModel):
    right: bool
    verdict: str
    """The same in a sentence."""
    marks: list[Mark]
    lesson: str
    score: Score


def in_any_suits(
    layout: Layout, random: Random, *groups: Cards, keep: bool = False
) -> list[list[str]]:
    """The analysis knows one hand of each shape, so a drill shuffles its suits and its order.

    Where suits matter, cards that shared one still do. They may `keep` the very same suits.
    """
    renamed = range(4) if keep else random.sample(range(4), 4)
    unused = defaultdict[int, "cycle[int]"](lambda: cycle(random.sample(range(4), 4)))
    return [
        codes(
            card_of(
                card.rank, renamed[card.suit] if layout.suits_matter else next(unused[card.rank])
            )
            for card in random.sample(group, len(group))
        )
        for group in groups
    ]
