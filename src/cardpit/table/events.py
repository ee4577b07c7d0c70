"""What has happened at a table, in sentences, kept for whoever was not looking."""

from typing import Any

from pydantic import BaseModel

from cardpit.games.house_rules import Spelled

MOST_EVENTS = 16
ROUTINE = ("pot", "jackpot", "house-chose", "sat-out", "rebuy", "cut-card", "claim")
"""Kinds that can come every round. They must not push the rarer ones out of the list."""
MOST_ROUTINE = 6


class TableEvent(BaseModel):
    number: int
    """It rises by one with each event at the table."""
    round: int
    kind: str
    """Such as `rules`, `removed`, `opener` or `pot`. More may be added."""
    text: str
    rules: Spelled | None = None
    """For a change of rules, those that now differ from standard. Ask for their edges by these."""
    yours: bool = False
    """It happened to the viewer, and its text speaks to them."""


class StoredEvent(BaseModel):
    event: TableEvent
    about: int | None = None
    to_them: str | None = None
    """What the player that it is `about` reads instead."""

    def seen_by(self, player: int | None) -> TableEvent:
        if self.to_them and player is not None and player == self.about:
            return self.event.model_copy(update={"text": self.to_them, "yours": True})
        return self.event


def with_event(
    events: list[StoredEvent], about: int | None, to_them: str | None, **fields: Any
) -> list[StoredEvent]:
    """The list with one more event, and without whichever that makes too old.

    >>> events = with_event([], None, None, round=1, kind="opener", text="East is the opener.")
    >>> for round in range(1, 100):
    ...     events = with_event(events, None, None, round=round, kind="pot", text="East takes it.")
    >>> [each.event.number for each in events]
    [1, 95, 96, 97, 98, 99, 100]
    """
    event = TableEvent(number=events[-1].event.number + 1 if events else 1, **fields)
    events = [*events, StoredEvent(event=event, about=about, to_them=to_them)]
    too_old = [each for each in events if each.event.kind in ROUTINE][:-MOST_ROUTINE]
    return [each for each in events if each not in too_old][-MOST_EVENTS:]
