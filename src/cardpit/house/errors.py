"""The refusals that only a house can make."""

from cardpit.core.errors import CardpitError, IllegalError


class NotFoundError(CardpitError):
    """There is no such table or round, as far as this player may know."""


class ForbiddenError(IllegalError):
    """Somebody else could do this, but this player may not."""


class StaleError(IllegalError):
    """The table has moved on since the player looked."""


class StoreError(CardpitError):
    """The database cannot be used just now.

    The message is for whoever runs the house, and names the database.
    """

    def __init__(self, message: str, trouble: str = "they cannot be reached") -> None:
        super().__init__(message)
        self.trouble = trouble

    @property
    def for_guests(self) -> str:
        return f"The house cannot use its records just now: {self.trouble}."


class DamagedError(StoreError):
    """Something stored cannot be read. Trying again will not help, but the rest may be whole."""
