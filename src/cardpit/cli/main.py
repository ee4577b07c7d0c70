"""The `cardpit` command: finds the subcommand, and turns refusals into exit status 2."""

import io
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from cardpit import __version__
from cardpit.cli import commands
from cardpit.core.errors import CardpitError

BAD_INPUT = 2
_OWN_FLAGS = ("-h", "--help", "--version")


def build_app(only: str | None = None) -> typer.Typer:
    """The Typer application. Naming a command spares the time to load the others."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_cardpit)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [only] if only in names else names:
        app.command(name)(import_module(f"{commands.__name__}.{name}").command)
    return app


def _cardpit(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Red Dog and Three Card Poker, for play money: play them, learn them, do their sums.

    With no command, it opens a table in the browser.
    """
    if version:
        print(f"cardpit {__version__}")
        raise typer.Exit


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        arguments = ["serve", *arguments]
    # A name that the terminal cannot encode, or a stray byte on input, must not end a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        build_app(arguments[0])(arguments, prog_name="cardpit")
    except CardpitError as error:
        print(f"cardpit: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
