"""What a player has learnt in one drill, and when a missed question comes back."""

from statistics import median

from pydantic import BaseModel

from cardpit.coach.drill_views import Case, Score, Topic

GAPS = (2, 5, 12)
"""Questions before a missed one returns, and then after each time that it is answered right."""
FRESH_EVERY = 4  # so that a bad run is not the same few questions for ever
RECENT = 20
MOST_LEARNING = 100
LONGEST_ANSWER = 120.0  # seconds: any more was a break


class Missed(BaseModel):
    case: Case
    due: int
    known: int = 0
    """Right answers in a row since the miss."""


class Progress(BaseModel):
    asked: int = 0
    right: int = 0
    streak: int = 0
    best_streak: int = 0
    learnt: int = 0
    recent: list[tuple[bool, float]] = []
    missed: dict[str, Missed] = {}
    topics: dict[str, Topic] = {}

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
            **self.model_dump(exclude={"recent", "missed"}),
            recent=[right for right, _ in self.recent],
            pace=median(seconds for _, seconds in self.recent) if self.recent else None,
            learning=len(self.missed),
        )
