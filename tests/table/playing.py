"""Deals and short steps that several of the table's test files use."""

from cardpit import ThreeCardPoker
from tests.stacking import stacked

PROGRESSIVE = ThreeCardPoker.load("progressive")
ROYAL, NOTHING_MUCH, DEALERS = "As Ks Qs", "9d 4c 2h", "Jh 8c 3d"
# North has eights, East nine high, and the dealer jack high.
PAIR_AND_RAGS = "8c 2d Js 8d 5h 9s Kh 9c 3d"


def dealing(*hands):
    """Each seat's hand, and then the dealer's."""
    return stacked(" ".join(sum(zip(*map(str.split, hands), strict=True), ())))


def bet_and_fold(*people, ante=10, **side_bets):
    for person in people:
        person.bet(ante, **side_bets)
    for person in people:
        person.choose("fold")


def kinds(person):
    """Of the events that the table has told."""
    return [event.kind for event in person.view.events]


def last_told(person):
    return person.view.events[-1]


def says(event, *facts):
    return all(fact in event.text for fact in facts)
