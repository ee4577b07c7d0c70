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
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Red Dog and Three Card Poker, for play money: play them, learn them, do their sums."""
    if version:
        print(f"cardpit {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    # A name that the terminal cannot encode, or a stray byte on input, must not end a game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        build_app(arguments[0] if arguments else None)(arguments, prog_name="cardpit")
    except CardpitError as error:
        print(f"cardpit: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
