"""Red Dog and Three Card Poker: play them, and get their exact mathematics.

The names here are the library's public surface. Each loads on first use, so that importing
`cardpit` never waits for NumPy or Numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cardpit import wording
from cardpit.core.result import Result
from cardpit.core.version import VERSION

if TYPE_CHECKING:
    from cardpit.analysis.advice import advise
    from cardpit.analysis.design import design
    from cardpit.analysis.odds import odds
    from cardpit.analysis.risk import risk
    from cardpit.core.cards import Card
    from cardpit.core.chips import Chips
    from cardpit.core.errors import CardpitError, IllegalError, MalformedError
    from cardpit.games.game import Game
    from cardpit.games.red_dog import RedDog
    from cardpit.games.round import Round
    from cardpit.games.settlement import Line, Settlement
    from cardpit.games.three_card import ThreeCardPoker
    from cardpit.reports.par import report
    from cardpit.simulation.plans import Plan
    from cardpit.simulation.rounds import compare, simulate
    from cardpit.simulation.visits import simulate_visits

__version__ = VERSION

Result.wording = wording

__all__ = [
    "Card",
    "CardpitError",
    "Chips",
    "Game",
    "IllegalError",
    "Line",
    "MalformedError",
    "Plan",
    "RedDog",
    "Round",
    "Settlement",
    "ThreeCardPoker",
    "advise",
    "compare",
    "design",
    "odds",
    "report",
    "risk",
    "simulate",
    "simulate_visits",
]

_HOMES = {
    "analysis.advice": ["advise"],
    "analysis.design": ["design"],
    "analysis.odds": ["odds"],
    "analysis.risk": ["risk"],
    "core.cards": ["Card"],
    "core.chips": ["Chips"],
    "core.errors": ["CardpitError", "IllegalError", "MalformedError"],
    "games.game": ["Game"],
    "games.red_dog": ["RedDog"],
    "games.round": ["Round"],
    "games.settlement": ["Line", "Settlement"],
    "games.three_card": ["ThreeCardPoker"],
    "reports.par": ["report"],
    "simulation.rounds": ["compare", "simulate"],
    "simulation.plans": ["Plan"],
    "simulation.visits": ["simulate_visits"],
}

if not TYPE_CHECKING:  # hidden, so that a type checker still catches a misspelt name

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"cardpit.{home}"), name)
        raise AttributeError(f"module 'cardpit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
