"""The arguments that the commands of the analysis share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from cardpit.core.errors import CardpitError

Strategy = Annotated[
    str,
    typer.Option(
        "--strategy",
        metavar="S",
        help="best, always, never, or the least to raise or play: 8, Q-6-2.",
    ),
]
Sees = Annotated[str, typer.Option("--sees", metavar="N", help="Dealer cards glimpsed each round.")]
Seen = Annotated[
    str, typer.Option("--seen", metavar="CARDS", help="Cards gone from the deck or shoe.")
]


@contextmanager
def naming_flags(**flags: str) -> Iterator[None]:
    """Start a refusal with the flag at fault. `flags` are those not named after their field."""
    own = ("hand", "dealer", "seen", "sees", "bankroll", "rounds", "goal", "pace", "edge", "limit")
    try:
        yield
    except CardpitError as error:
        if flag := ({name: name for name in own} | flags).get(error.field or ""):
            raise type(error)(f"--{flag}: {error}", field=error.field) from None
        raise
