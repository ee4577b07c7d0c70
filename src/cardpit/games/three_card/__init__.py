"""Three Card Poker: three cards against the dealer's three."""

from cardpit.games.three_card.game import ThreeCardPoker

__all__ = ["ThreeCardPoker"]
