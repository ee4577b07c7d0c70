"""What may be assumed in a question, besides its game and its bets.

This is the only list of them. The library's keywords, the commands' flags and the lab's fields are
all made from it, and `Question.read` reads it. It loads without NumPy, so `--help` is quick.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Annotated, NamedTuple, TypeAlias, TypedDict, get_type_hints

from cardpit.core.notation import CardsLike

RanksLike: TypeAlias = str | int | Iterable[str | int]
TellsLike: TypeAlias = str | Iterable[RanksLike]
ShareLike: TypeAlias = str | float | Fraction
StrategyLike: TypeAlias = str | int | Callable[..., str]


class Help(NamedTuple):
    placeholder: str
    words: str


class Assumptions(TypedDict, total=False):
    """Each in any spelling. One that is left out, or None, is as usual."""

    strategy: Annotated[
        StrategyLike | None,
        Help("S", "best (the default), always, never, or the least to raise or play: 8, Q-6-2."),
    ]
    sees: Annotated[int | str | None, Help("N", "Dealer cards glimpsed each round.")]
    tells: Annotated[
        TellsLike | None,
        Help("GROUPS", "The card glimpsed is known only by its group of ranks: A/JQK."),
    ]
    how_often: Annotated[
        ShareLike | None, Help("SHARE", "The share of rounds that have the glimpse: 80%.")
    ]
    seen: Annotated[CardsLike | None, Help("CARDS", "Cards gone from the deck or shoe.")]
    players: Annotated[int | str | None, Help("N", "How many seats make these bets.")]


HELP: dict[str, Help] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Assumptions, include_extras=True).items()
}

OF_ONE_ROUND = tuple(HELP)
OF_MANY_ROUNDS = tuple(name for name in HELP if name != "seen")
"""Cards that are gone are back after the next shuffle, so a visit cannot assume them."""
OF_A_GLIMPSE = ("sees", "tells", "how_often")
"""The others mean nothing without the first, so they are taken away with it."""
OF_ONE_HAND = ("seen",)
"""Advice weighs every choice, and is told the very cards that were glimpsed."""
