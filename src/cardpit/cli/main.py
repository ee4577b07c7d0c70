"""The `cardpit` command: finds the subcommand, and turns refusals into exit status 2."""

import atexit
import codecs
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperArgument, TyperCommand

from cardpit.cli import commands
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.ranks import SUIT_LETTERS, SUIT_SYMBOLS
from cardpit.core.text import listed, quote
from cardpit.core.version import VERSION

BAD_INPUT = 2
_OWN_FLAGS = ("-h", "--help", "--version")


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer would keep the last of `--dealer As --dealer 2c`, and answer another question."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            if given.count(option) > 1 and not (
                option.multiple or getattr(option, "is_flag", False)
            ):
                raise MalformedError(
                    f"{option.opts[0]} is given twice. Give it once, with any list in quotes."
                )
        return super().parse_args(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """The games are listed only now, since that loads each one that is installed."""
        from cardpit.games.registry import games

        for parameter in self.params:
            if isinstance(parameter, TyperArgument) and parameter.name == "game_name":
                parameter.help = f"{listed(games())}."
        super().format_help(ctx, formatter)


def build_app(only: str | None = None) -> typer.Typer:
    """The Typer application. Naming a command spares the time to load the others."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_cardpit)
    homes = {name: module for module, names in commands.MODULES.items() for name in names}
    for name in [only] if only in homes else sorted(homes):
        module = import_module(f"{commands.__name__}.{homes[name]}")
        app.command(name, cls=_Command)(getattr(module, name))
    return app


def _cardpit(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Red Dog and Three Card Poker, for play money: play them, learn them, do their sums.

    With no command, it opens a table in the browser.
    """
    if version:
        print(f"cardpit {VERSION}")
        raise typer.Exit


def run() -> None:
    """The process's entry point."""
    # Start-up makes many objects and little garbage, so collecting then, or at exit, is waste.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    _replace_closed_streams()
    _stop_as_for_ctrl_c()
    main()


def _replace_closed_streams() -> None:
    """After `>&-`, Python has None for the stream, and the next file opened takes its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            nothing = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(nothing, True)  # the server's calculating processes need it too
            setattr(sys, name, os.fdopen(nothing, mode, encoding="utf-8", errors="replace"))


def _stop_as_for_ctrl_c() -> None:
    """A supervisor's stop, or a closed window, would end the process with the store still open."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        # The server takes SIGTERM over while it runs, to let the moves in hand finish.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _OWN_FLAGS):
        arguments = ["serve", *arguments]
    # A name that the terminal cannot encode, or a stray byte on input, must not end a game.
    codecs.register_error("suit-letters", _suit_letters)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "suit-letters")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        try:
            build_app(arguments[0])(arguments, prog_name="cardpit")
        finally:
            sys.stdout.flush()  # here, where a failure can still be explained
    except CardpitError as error:
        _refuse(str(error))
    except OSError as error:
        with suppress(OSError):  # or Python would try what is left again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            sys.exit(1)  # the reader, such as `head`, has all that it wants
        where = quote(error.filename, 200) if error.filename else "Cannot go on"
        _refuse(f"{where}: {error.strerror or error}.")


def _is_closed_pipe(error: OSError) -> bool:
    """Windows says "invalid argument" for a closed pipe. For a bad path, it names the file too."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _suit_letters(error: Any) -> tuple[str, int]:
    """What the terminal cannot encode becomes a question mark, except that a suit has a letter."""
    letters = dict(zip(SUIT_SYMBOLS, SUIT_LETTERS, strict=True))
    return letters.get(error.object[error.start], "?"), error.start + 1


def _refuse(message: str) -> NoReturn:
    with suppress(OSError):
        print(f"cardpit: {message}", file=sys.stderr)
    sys.exit(BAD_INPUT)
