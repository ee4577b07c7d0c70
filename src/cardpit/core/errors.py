"""Everything that Cardpit refuses, it refuses with one of these."""

from collections.abc import Iterator
from contextlib import contextmanager


class CardpitError(ValueError):
    """A refusal whose message names the cause and, where there is one, the mend.

    `field` names the input at fault, so that a form can put the message beside it.
    """

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class MalformedError(CardpitError):
    """The input cannot be read as what it should be: a card, an amount, a house rule."""


class ChoiceError(MalformedError):
    """The input holds several values. `choices` has each by its name, ready to be given alone."""

    def __init__(
        self, message: str, choices: dict[str, str] | None = None, *, field: str | None = None
    ) -> None:
        super().__init__(message, field=field)
        self.choices = choices or {}


class IllegalError(CardpitError):
    """The input can be read, but the rules or the state of the table do not allow it."""


class NotFoundError(CardpitError):
    """There is no such table or round, as far as this player may know."""


class NotInstalledError(NotFoundError):
    """A stored table or round is whole, but its game is not installed here."""


class ForbiddenError(IllegalError):
    """Somebody else could do this, but this player may not."""


class StaleError(IllegalError):
    """The table has moved on since the player looked."""


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Say which input a refusal is about."""
    try:
        yield
    except CardpitError as error:
        raise type(error)(str(error), field=field) from None
