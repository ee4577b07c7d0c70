"""Which choice is made: the best one, or the one that a fixed strategy wants.

`games.bets.options` says what a seat can afford, and `best` picks among those options. The advice,
the coach, the computer player, the odds and the simulator's tables all choose this way.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

import numpy as np

from cardpit.analysis.assumptions import StrategyLike
from cardpit.analysis.draws import Array
from cardpit.analysis.glimpses import Clues, Glimpse, clues_of, no_clues
from cardpit.analysis.own_strategy import OwnStrategy
from cardpit.core.cards import Cards
from cardpit.core.errors import CardpitError, IllegalError, MalformedError
from cardpit.core.text import plain, quote
from cardpit.games.bets import Bets
from cardpit.games.game import Game
from cardpit.games.parts import Choice


def best(values: Sequence[Fraction] | Array) -> Any:
    """The place of the best option, given their values along the last axis.

    Of equal values it takes the first. Options come smallest stake first, so a tie takes the
    smaller stake.

    >>> best(np.array([[-1, 2], [3, 3]])).tolist()
    [1, 0]
    """
    return np.asarray(values).argmax(axis=-1)


class Strategy(NamedTuple):
    name: str
    least: float | None
    """The least standing that makes the boldest choice; any less makes the meekest.

    None is best play, or a user's `own` function.
    """
    own: OwnStrategy | None = None

    def clues(self, game: Game, glimpse: Glimpse) -> Clues:
        """What it makes use of, of the later cards that are face up or glimpsed."""
        if self.own:
            return self.own.clues(glimpse)
        return clues_of(game.layout, glimpse) if self.least is None else no_clues(game.layout)

    def picks(
        self, game: Game, hands: Sequence[Cards], options: Sequence[Choice | None], values: Array
    ) -> Array:
        """The option taken with each of some hands of one kind. `values` is (hands, options).

        A seat that cannot afford any of the choice that it wants takes the best that it can.
        """
        picks: Array = best(values)
        if self.least is not None:
            places = {option.name: n for n, option in enumerate(options) if option}
            choices = game.choices(game.kind(hands[0]))
            for n, hand in enumerate(hands if places else ()):
                wanted = choices[0 if game.standing(hand) >= self.least else -1]
                picks[n] = places.get(wanted.name, picks[n])
        return picks


BEST = Strategy("best", None)
ALWAYS = Strategy("always", -inf)
_NAMED = {s.name: s for s in (BEST, ALWAYS, Strategy("never", inf))}


def read_strategy(
    game: Game, strategy: StrategyLike, bets: Bets | None = None, *, counting: bool = False
) -> Strategy:
    """Read `best`, `always`, `never`, the least to raise or play (`8`, `Q-6-2`), or a function.

    A function's amounts go with these `bets`. It can take the true count only if one is `counting`.
    """
    if callable(strategy):
        own = OwnStrategy(game, bets or {}, strategy)
        if own.takes_count and not counting:
            raise IllegalError(
                "This strategy takes the true count, so it needs tags, in the simulator. "
                "If it wants the dealer's cards, name that argument dealer.",
                field="strategy",
            )
        return Strategy(getattr(strategy, "__name__", "your own"), None, own)
    text = str(strategy).strip()
    try:
        return _NAMED.get(plain(text)) or Strategy(text, game.read_threshold(text))
    except CardpitError as error:
        raise MalformedError(
            f"{quote(strategy)} is not a strategy. Use best, always, never, or the least that "
            f"you would stake more on. {error}",
            field="strategy",
        ) from None
