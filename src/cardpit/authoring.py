"""All that a game's author imports. See docs/adding-a-game.md, and examples/top-card.

These names keep working in every later release.
"""

from cardpit.core.cards import Card, Cards
from cardpit.core.errors import MalformedError
from cardpit.core.numbers import read_whole
from cardpit.core.odds import read_odds, show_odds, spell_odds
from cardpit.core.ranks import RANK_NAMES
from cardpit.games.game import Game
from cardpit.games.parts import (
    EVENS,
    LOSES,
    PUSHES,
    Choice,
    Facet,
    Layout,
    Payment,
    Posted,
    Pot,
    Wager,
)
from cardpit.games.registry import register
from cardpit.games.rule_fields import one_of, rule, switch

__all__ = [
    "EVENS",
    "LOSES",
    "PUSHES",
    "RANK_NAMES",
    "Card",
    "Cards",
    "Choice",
    "Facet",
    "Game",
    "Layout",
    "MalformedError",
    "Payment",
    "Posted",
    "Pot",
    "Wager",
    "one_of",
    "read_odds",
    "read_whole",
    "register",
    "rule",
    "show_odds",
    "spell_odds",
    "switch",
]
