"""A strategy as a table: the choice for every hand, worked out once so that kernels can read it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from inspect import signature
from math import comb, prod
from typing import Any, TypeAlias

from cardpit.analysis.counting import count, deals
from cardpit.analysis.draws import shoe_without
from cardpit.analysis.payoffs import Cell, facets_of
from cardpit.analysis.strategy import Strategy
from cardpit.analysis.tally import Tally, chooser
from cardpit.core.cards import Cards, codes
from cardpit.core.chips import Chips
from cardpit.core.errors import CardpitError, IllegalError
from cardpit.core.text import printable
from cardpit.games.bets import Bets, open_choices, read_choice
from cardpit.games.game import Game
from cardpit.games.parts import Choice
from cardpit.simulation.dealing import numbered
from cardpit.simulation.tags import LEVELS

OwnStrategy: TypeAlias = Callable[..., str]
"""From a hand, and the true count if it asks for one, to a choice: `raise`, `fold`, `raise=5`."""

Seat: TypeAlias = tuple[int, Choice | None]
"""A hand's kind, and what was chosen."""
Seats: TypeAlias = list[Seat | None]
"""The seat for each of the `numbered` hands, or None for a hand that the shoe cannot hold."""


def takes_count(strategy: Strategy | OwnStrategy) -> bool:
    """A function is given the true count if it cannot be called without it, or has a `count`."""
    if isinstance(strategy, Strategy):
        return False
    try:
        given = list(signature(strategy).parameters.values())[1:2]
    except ValueError:  # some built-in functions keep it to themselves
        return False
    return any(
        p.kind <= p.POSITIONAL_OR_KEYWORD and (p.default is p.empty or p.name == "count")
        for p in given
    )


def tabulate(game: Game, bets: Bets, strategy: Strategy | OwnStrategy) -> list[Seats]:
    """One row of seats or, if the strategy takes the count, a row for each of the `LEVELS`."""
    if isinstance(strategy, Strategy):
        return [_named(game, tuple(bets.items()), strategy)]
    read = cache(partial(_read_answer, game, bets))
    is_open = cache(lambda kind: bool(open_choices(game, kind, bets)))

    def ask(hand: Cards, kind: int, *known: int) -> Seat:
        try:
            return kind, read(kind, str(strategy(hand, *known))) if is_open(kind) else None
        except Exception as error:
            cause = error if isinstance(error, CardpitError) else printable(repr(error))
            message = f"The strategy failed on {' '.join(codes(hand))}: {cause}"
            raise IllegalError(message, field="strategy") from error

    counts = [(level,) for level in LEVELS] if takes_count(strategy) else [()]
    return [[held and ask(*held, *known) for held in _hands(game)] for known in counts]


@lru_cache(maxsize=8)
def _named(game: Game, bets: tuple[tuple[str, Chips], ...], strategy: Strategy) -> Seats:
    choose = chooser(game, dict(bets), strategy)
    return [held and (held[1], choose(held[0])) for held in _hands(game)]


@lru_cache(maxsize=8)
def _hands(game: Game) -> list[tuple[Cards, int] | None]:
    decks = game.layout.decks
    return [
        (hand, game.kind(hand)) if max(map(hand.count, hand)) <= decks else None
        for hand in numbered(game.layout.hand)
    ]


def _read_answer(game: Game, bets: Bets, kind: int, answer: str) -> Choice:
    """A partial stake becomes a choice of its own, whose `extra` is a fraction."""
    choice, stake = read_choice(game, kind, bets, answer)
    extra: Any = stake.exact / bets[game.main.name].exact
    return choice if extra == choice.extra else replace(choice, extra=extra)


def exact_tally(game: Game, bets: Bets, seats: Seats) -> Tally:
    """The analysis's count of every deal from a fresh shoe, played by a table of seats."""
    layout, dealing = game.layout, deals(game.layout, facets_of(game, bets))
    counted = count(dealing, shoe_without(layout))
    dealt: Counter[tuple[Seat, int]] = Counter()
    for hand, seat in zip(numbered(layout.hand), seats, strict=True):
        if seat:
            ways = prod(comb(layout.decks, copies) for copies in Counter(hand).values())
            dealt[seat, counted.row_of[dealing.number(hand)]] += ways
    by_seat: dict[Seat, Any] = {}
    for (seat, row), ways in dealt.items():
        by_seat[seat] = by_seat.get(seat, 0) + ways * counted.ways[row].astype(int)
    cells = {
        Cell(*seat, dealing.facets, dealing.outcomes[outcome]): ways
        for seat, row in by_seat.items()
        for outcome, ways in zip(counted.outcomes, row.tolist(), strict=True)
        if ways
    }
    return Tally(dealing, counted, cells, None)
