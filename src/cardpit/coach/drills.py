"""A drill: it asks, marks, and decides when a missed question comes back. It moves no chips."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import lru_cache
from random import Random
from secrets import token_hex
from statistics import median
from typing import Protocol
from zlib import crc32

from pydantic import BaseModel

from cardpit.analysis.glimpses import Ranks, letters, read_glimpse
from cardpit.analysis.question import house_bets
from cardpit.coach.dealing import Dealing
from cardpit.coach.decisions import OWN, Decisions
from cardpit.coach.questions import Case, DrillQuestion, Mark, Marking, Mode, Score, Topic
from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError, blaming
from cardpit.core.text import counted
from cardpit.games.bets import BetsLike
from cardpit.games.game import Game
from cardpit.games.house_rules import HouseRules
from cardpit.table.records import PlayedRound
from cardpit.wording import coaching

GAPS = (2, 5, 12)
"""Questions before a missed one returns, and then after each time that it is answered right."""
FRESH_EVERY = 4  # so that a bad run is not the same few questions for ever
RECENT = 20
MOST_LEARNING = MOST_ANSWERED = 100
LONGEST_ANSWER = 120.0  # seconds: any more was a break


class Missed(BaseModel):
    case: Case
    due: int
    known: int = 0
    """Right answers in a row since the miss."""


class Progress(BaseModel):
    """What a player has learnt in one drill."""

    asked: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0
    learnt: int = 0
    recent: list[tuple[bool, float]] = []
    missed: dict[str, Missed] = {}
    topics: dict[str, Topic] = {}
    answered: list[int] = []
    """Checksums of the latest questions answered, so that none is counted twice."""

    def due(self) -> Case | None:
        first = min(self.missed.values(), key=lambda missed: missed.due, default=None)
        if first and first.due <= self.asked and self.asked % FRESH_EVERY:
            return first.case
        return None

    def record(self, name: str, case: Case, right: bool, seconds: float) -> None:
        """Cases that teach the same thing have the same `name`."""
        topic = self.topics.setdefault(case.topic, Topic())
        topic.asked, topic.right = topic.asked + 1, topic.right + right
        self.asked, self.right = self.asked + 1, self.right + right
        self.streak = self.streak + 1 if right else 0
        self.best_streak = max(self.best_streak, self.streak)
        self.recent = [*self.recent, (right, round(min(seconds, LONGEST_ANSWER), 2))][-RECENT:]

        before = self.missed.pop(name, None)
        if right and before is None:
            return
        known = before.known + 1 if right and before else 0
        if known == len(GAPS):
            self.learnt += 1
        elif len(self.missed) < MOST_LEARNING:
            self.missed[name] = Missed(case=case, due=self.asked + GAPS[known], known=known)

    @property
    def score(self) -> Score:
        return Score(
            **self.model_dump(exclude={"recent", "missed", "answered"}),
            recent=[right for right, _ in self.recent],
            pace=median(seconds for _, seconds in self.recent) if self.recent else None,
            learning=len(self.missed),
        )


class ProgressKeeper(Protocol):
    """Where one player's progress is kept, under each drill's name."""

    def read(self, drill: str) -> Progress: ...

    def change(self, drill: str, change: Callable[[Progress], None]) -> Progress: ...


def modes(game: Game) -> list[Mode]:
    """A glimpse is drilled only where it leaves something unseen, and no card is face up."""
    glimpse: list[Mode] = ["glimpse"] if game.layout.later > 1 and not game.layout.face_up else []
    return ["decisions", *glimpse, "dealing"]


def own_case(played: PlayedRound) -> Case:
    """The decision that a player faced in a stored round."""
    if played.choice is None:
        raise IllegalError("You had no choice to make in that round.", field="round")
    game = played.game_at_deal()
    bets = house_bets(game, played.bets)
    return Case(
        topic=OWN,
        bets=bets,
        hand=played.hand,
        dealer=played.dealer[: game.layout.face_up],
        gone=played.shoe.gone,
        meters={name: meter for name, meter in game.meters.items() if name in bets},
    )


class Drill:
    def __init__(
        self,
        keeper: ProgressKeeper,
        game: Game,
        mode: Mode,
        random: Random | None = None,
        tells: str | None = None,
        bets: BetsLike | None = None,
    ) -> None:
        """With `tells`, such as `A/JQK`, the card glimpsed is known only by its group of ranks.

        Decisions are made with the `bets` on the felt, since a side bet or a cap can move the line.
        """
        if mode not in modes(game):
            problem = (
                f"{game.title} has no drill with a glimpse: one card seen would settle the round."
            )
            if game.layout.face_up:
                problem = "These rules deal a card face up. Use the ordinary drill, which shows it."
            raise IllegalError(problem, field="mode")
        self._keeper, self._random = keeper, random or Random()
        if tells and mode != "glimpse":
            raise IllegalError("Groups of ranks are for the drill with a glimpse.", field="tells")
        groups = (
            () if tells is None else tuple(sorted(read_glimpse(game.layout, 1, tells, None).tells))
        )
        if bets and mode == "dealing":
            raise IllegalError("The dealing drill makes its own bets.", field="bets")
        stakes = house_bets(game, bets) if bets else {}
        self._subject = _subject(game, mode, groups, tuple(stakes.items()))
        # Other rules or side bets are another lesson, but other limits or amounts are not.
        rules = {k: v for k, v in game.changes.items() if k not in HouseRules.model_fields}
        self._name = f"{game.name} {mode} {json.dumps(rules, sort_keys=True)}"
        self._name += "".join(f" {letters(group)}" for group in groups)
        self._name += "".join(f" +{name}" for name in stakes if name != game.main.name)

    def rule(self, case: Case) -> str:
        """What there is to learn for this question, in a sentence."""
        return self._subject.rule(case)

    def ask(self, case: Case | None = None) -> DrillQuestion:
        """The given case, or else a missed one that is due, or else a new one."""
        progress = self._keeper.read(self._name)
        due = None if case else progress.due()
        case = case or due or self._subject.invent(self._random)
        return DrillQuestion(
            id=token_hex(8),
            number=progress.asked + 1,
            case=case,
            again=due is not None,
            situation=self._subject.situation(case),
            steps=self._subject.steps(case),
            score=progress.score,
        )

    def mark(self, case: Case, place: int, answer: str) -> Mark:
        """Mark the answer to one step, and record nothing."""
        with blaming(f"answers.{place}"):
            return self._subject.mark(case, place, answer)

    def answer(
        self, number: int, case: Case, answers: list[str], seconds: float, id: str = ""
    ) -> Marking:
        """Mark a question and record it, unless that same question has been answered already."""
        subject = self._subject
        if case.topic not in subject.topics:
            raise IllegalError("This drill has no such topic.", field="topic")
        if len(answers) != (steps := len(subject.steps(case))):
            raise IllegalError(f"This question takes {counted(steps, 'answer')}.", field="answers")
        marks = [self.mark(case, place, answer) for place, answer in enumerate(answers)]
        right, name = all(mark.right for mark in marks), subject.name(case)
        checksum = crc32(f"{id} {number} {case.hand} {case.dealer}".encode())

        def record(progress: Progress) -> None:
            if checksum not in progress.answered:
                progress.answered = [*progress.answered, checksum][-MOST_ANSWERED:]
                progress.record(name, case, right, seconds)

        score = self._keeper.change(self._name, record).score
        best = marks[0].answer if isinstance(subject, Decisions) else None
        verdict = coaching.marked(right, best, score.streak)
        return Marking(
            right=right, verdict=verdict, marks=marks, lesson=subject.lesson(case), score=score
        )


@lru_cache(maxsize=16)
def _subject(
    game: Game, mode: Mode, tells: tuple[Ranks, ...], bets: tuple[tuple[str, Chips], ...]
) -> Decisions | Dealing:
    if mode == "dealing":
        return Dealing(game)
    return Decisions(game, int(mode == "glimpse"), tells, dict(bets))
