"""A question: all that a calculation assumes, read and checked once.

Flags, requests and keyword arguments all become one of these. Every calculation takes it whole and
every result carries it, so no assumption can be dropped on the way to an answer.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import cast

import numpy as np

from cardpit.analysis.assumptions import HELP, OF_ONE_ROUND, Assumptions
from cardpit.analysis.choosing import BEST, Strategy, read_strategy
from cardpit.analysis.draws import Shoe, copies_left, shoe_without
from cardpit.analysis.glimpses import NO_GLIMPSE, Glimpse, read_glimpse
from cardpit.core.cards import DECK, Card, Cards, check_copies
from cardpit.core.chips import Amount, Chips
from cardpit.core.errors import CardpitError, IllegalError, blaming
from cardpit.core.notation import CardsLike, Reading
from cardpit.core.numbers import read_whole
from cardpit.core.result import Result
from cardpit.core.text import counted
from cardpit.games.bets import Bets, BetsLike, read_bets
from cardpit.games.game import Game
from cardpit.games.house_rules import Note
from cardpit.games.parts import MOST_SEATS, Layout


@dataclass(frozen=True)
class Question:
    game: Game
    """With its house rules, and its meters as they stand."""
    bets: Bets
    """Those against the house."""
    strategy: Strategy = BEST
    glimpse: Glimpse = NO_GLIMPSE
    seen: Cards = ()
    """The cards that are gone from the shoe."""
    suits_assumed: bool = False
    """Some card was given without its suit."""
    players: int = 1
    """How many seats make these bets."""
    bets_given: bool = True
    """If not, they are one chip on the main wager, and the question is about the rules."""

    @staticmethod
    def read(
        game: Game,
        bets: BetsLike | None = None,
        assumptions: Assumptions | None = None,
        *,
        takes: Collection[str] = OF_ONE_ROUND,
        counting: bool = False,
    ) -> Question:
        """Read a question for a calculation that `takes` some of the assumptions.

        Any other is refused, since an answer that ignored it would be to another question. Only a
        player who is `counting` can have a strategy that asks for the true count.

        >>> from cardpit import ThreeCardPoker
        >>> asked = Question.read(ThreeCardPoker(), "$10", {"sees": "1", "players": 5})
        >>> asked.bets, asked.glimpse.cards, asked.players
        ({'ante': Chips('10')}, 1, 5)
        """
        given = cast(Assumptions, {k: v for k, v in (assumptions or {}).items() if v is not None})
        for name in given.keys() - set(takes):
            if name not in HELP:
                raise TypeError(f"There is no argument {name!r}.")
            raise IllegalError(f"This calculation cannot take {name} into account.", field=name)
        sees, tells, how_often = given.get("sees", 0), given.get("tells"), given.get("how_often")
        glimpse = read_glimpse(game.layout, cast(str, sees), tells, how_often)
        with blaming("players"):
            players = read_whole(given.get("players", 1), 1, MOST_SEATS)
        stakes = house_bets(game, bets)
        (seen,), assumed = read_known(game, seen=cast(CardsLike, given.get("seen", "")))
        check_enough(game.layout.size - len(seen), game.layout.most_cards(1))
        named = cast(str, given.get("strategy", BEST.name))
        strategy = read_strategy(game, named, stakes, counting=counting)
        return Question(game, stakes, strategy, glimpse, seen, assumed, players, bets is not None)

    @cached_property
    def shoe(self) -> Shoe:
        return shoe_without(self.game.layout, self.seen)

    def glimpsing(self, how_often: int) -> Question:
        """The same question, with its glimpse had in every round (1) or in none (0)."""
        return replace(self, glimpse=self.glimpse._replace(how_often=Fraction(how_often)))


@dataclass(frozen=True, repr=False)
class Calculation(Result):
    """A result, with the question that it answers."""

    question: Question

    @property
    def game(self) -> Game:
        return self.question.game

    @property
    def bets(self) -> Bets:
        return self.question.bets

    @cached_property
    def notes(self) -> list[Note]:
        """What is legal but unlikely in the house rules."""
        return self.wording.notes_on(self)


def read_chips(amount: Amount, field: str) -> Chips:
    """A bankroll, a goal or the like, which may be nothing but not less."""
    with blaming(field):
        chips = Chips(amount)
    if chips < 0:
        raise IllegalError(f"A {field} cannot be negative, as {chips} is.", field=field)
    return chips


def house_bets(game: Game, bets: BetsLike | None) -> Bets:
    """The bets against the house, which leaves out a pot. None is a chip on the main wager."""
    read = read_bets(game, 1 if bets is None else bets)
    return {name: stake for name, stake in read.items() if name in game.house_wagers}


def read_known(game: Game, **groups: CardsLike) -> Reading:
    """Read groups of cards from one shoe. A refusal blames the first group that cannot be."""
    given = [_kept(group) for group in groups.values()]
    try:
        cards = sum(given, ())
        if set(map(type, cards)) - {Card}:
            return game.read_cards(*given)
        check_copies(cast(Cards, cards), game.layout.decks)  # a running shoe needs no reading
        return Reading(cast(tuple[Cards, ...], tuple(given)), False)
    except CardpitError:
        for count, field in enumerate(groups, 1):
            with blaming(field):
                game.read_cards(*given[:count])
        raise


def counted_shoes(layout: Layout, gone: Sequence[bytes]) -> list[Shoe]:
    """Shoes as records give them: for each, how many of each of the 52 cards are `gone`."""
    counts = np.frombuffer(b"".join(gone), np.uint8).astype(np.int64)
    if any(len(each) != len(DECK) for each in gone) or (counts > layout.decks).any():
        raise IllegalError("The shoe never held those cards.", field="seen")
    shoes = [*map(tuple, copies_left(layout, counts.reshape(-1, len(DECK))).tolist())]
    if shoes:
        check_enough(min(map(sum, shoes)), layout.most_cards(1))
    return shoes


def check_enough(cards_left: int, needed: int) -> None:
    if cards_left < needed:
        raise IllegalError(
            f"That leaves {counted(cards_left, 'card')}, and the round needs {needed}. "
            "Name fewer cards as seen.",
            field="seen",
        )


def _kept(cards: CardsLike) -> tuple[Card | str, ...]:
    """An iterator can be read only once, and a refusal reads the cards again."""
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        return (str(cards),) if cards != "" else ()
    return tuple(cards)
