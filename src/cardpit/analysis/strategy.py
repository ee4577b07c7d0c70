"""A strategy: best play, or the boldest choice from some standing up."""

from math import inf
from typing import NamedTuple

from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.text import plain, quote
from cardpit.games.game import Game


class Strategy(NamedTuple):
    name: str
    least: float | None
    """The least standing that makes the boldest choice. None is best play."""


BEST = Strategy("best", None)
_NAMED = {s.name: s for s in (BEST, Strategy("always", -inf), Strategy("never", inf))}


def read_strategy(game: Game, strategy: str | int | Strategy) -> Strategy:
    """Read `best`, `always`, `never`, or the least to raise or play: `8`, `Q-6-2`."""
    if isinstance(strategy, Strategy):
        return strategy
    text = str(strategy).strip()
    try:
        return _NAMED.get(plain(text)) or Strategy(text, game.read_threshold(text))
    except CardpitError as error:
        raise MalformedError(
            f"{quote(strategy)} is not a strategy. Use best, always, never, or the least that "
            f"you would stake more on. {error}",
            field="strategy",
        ) from None
