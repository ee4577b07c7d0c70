"""The arguments that commands share, and how they become a game and its bets."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, NamedTuple, cast

import typer

from cardpit.analysis.assumptions import HELP, Assumptions
from cardpit.cli.strategy_file import load_strategy
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.text import quote
from cardpit.games.bets import Bets, read_bet_words
from cardpit.games.game import Game
from cardpit.games.registry import find_game
from cardpit.games.rules_file import load_rules, read_settings

Typed = str | None
"""An option as it was typed. The library reads it, so that every way in takes the same forms."""


def option(metavar: str, help: str, *names: str, **settings: Any) -> Any:
    """An option that takes a value. Without `names`, it is named after its parameter."""
    return typer.Option(*names, metavar=metavar, help=help, **settings)


def flag(name: str, help: str) -> Any:
    """An option that takes no value."""
    return typer.Option(name, help=help)


GameName = Annotated[str, typer.Argument(metavar="GAME")]
Rules = Annotated[
    list[str] | None,
    option("NAME|FILE", "A preset, or a TOML or JSON file of house rules. Repeatable."),
]
Settings = Annotated[
    list[str] | None,
    option(
        "KEY=VALUE",
        "Change one house rule. Repeatable. `cardpit rules GAME` lists the rules and presets.",
        "--set",
    ),
]
BetWords = Annotated[
    list[str] | None,
    option("[WAGER=]AMOUNT", "A bare amount is the main wager. Repeatable.", "--bet"),
]
MeterWords = Annotated[
    list[str] | None,
    option("[WAGER=]AMOUNT", "A progressive's meter, with this round's shares. Default: its seed."),
]
Accept = Annotated[
    Typed, option("RISK", "With the edge, find a bankroll for this risk.  [default: 5%]")
]
Hand = Annotated[str, option("CARDS", "The cards that the player decides on.")]
Json = Annotated[bool, flag("--json", "Print one JSON object and nothing else.")]
Full = Annotated[bool, flag("--full", "Print the return tables and every other figure too.")]
PlayerName = Annotated[Typed, option("NAME", "Whose chips and history to use.", "--player")]
Database = Annotated[
    Typed,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="CARDPIT_DATABASE",
        help="sqlite:///FILE or postgresql://..., in place of the file in the data folder.",
    ),
]


def load_game(
    name: str,
    rules: list[str] | None = None,
    settings: list[str] | None = None,
    meter: list[str] | None = None,
) -> Game:
    """The game that `GAME`, `--rules`, `--set` and `--meter` describe."""
    game_class = find_game(name)
    game = load_rules(game_class, rules or (), read_settings(settings or (), game_class))
    with naming_flags("meter"):
        return game.at_meter(_read_meters(meter or []))


def _read_meters(words: list[str]) -> str | dict[str, str]:
    if len(words) == 1 and "=" not in words[0]:
        return words[0]
    named = {wager: amount for wager, _, amount in (word.rpartition("=") for word in words)}
    if "" in named or len(named) < len(words):
        raise MalformedError("Give each meter once, as WAGER=AMOUNT.", field="meter")
    return named


def load_bets(game: Game, words: list[str] | None) -> Bets:
    """The bets that `--bet` gives. Without any, one chip on the main wager."""
    return read_bet_words(game, words or ["1"])


def assumption(name: str) -> Any:
    """The type of the flag for one of a question's assumptions."""
    also = " Or FILE.py, which has a function of your own." * (name == "strategy")
    return Annotated[Typed, option(HELP[name].placeholder, HELP[name].words + also)]


class Asked(NamedTuple):
    """A question as its flags gave it. The calculation reads it."""

    game: Game
    bets: Bets | None
    assumptions: Assumptions
    settings: list[str] | None
    """The `--set` words, for a command that applies them to other rules too."""


def asking(takes: Collection[str]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the flags of a question, with the assumptions that its calculation `takes`.

    Its first argument is then what was `Asked`, and its refusals name the flag at fault.
    """

    def add_flags(command: Callable[..., None]) -> Callable[..., None]:
        own = [*signature(command, eval_str=True).parameters.values()][1:]
        shared: dict[str, Any] = {name: assumption(name) for name in takes}
        shared |= {"bet": BetWords, "rules": Rules, "settings": Settings, "meter": MeterWords}
        flags = [
            Parameter("game_name", Parameter.KEYWORD_ONLY, annotation=GameName),
            *(each.replace(kind=Parameter.KEYWORD_ONLY) for each in own),
            *(
                Parameter(n, Parameter.KEYWORD_ONLY, default=None, annotation=a)
                for n, a in shared.items()
            ),
        ]

        def run(*, game_name: str, **given: Any) -> None:
            *typed, bet, rules, settings, meter = map(given.pop, shared)
            game, assumptions = (
                load_game(game_name, rules, settings, meter),
                dict(zip(takes, typed, strict=True)),
            )
            bets = load_bets(game, bet) if bet else None
            with naming_flags(*takes, *given):
                if assumptions.get("strategy"):
                    assumptions["strategy"] = load_strategy(assumptions["strategy"])
                command(Asked(game, bets, cast(Assumptions, assumptions), settings), **given)

        run.__doc__, run.__signature__ = command.__doc__, Signature(flags)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in flags}
        return run

    return add_flags


@contextmanager
def naming_flags(*fields: str, **renamed: str) -> Iterator[None]:
    """Start a refusal with the flag at fault: one of the `fields`, or that of a `renamed` one."""
    flags = {name: name.replace("_", "-") for name in fields} | renamed
    try:
        yield
    except CardpitError as error:
        if flag := flags.get(error.field or ""):
            raise type(error)(f"--{flag}: {error}") from None
        raise


def typed_path(file: str) -> Path:
    """A shell leaves `~` as it is in quotes, and on Windows."""
    return Path(os.path.expanduser(file))  # noqa: PTH111  (unlike Path's, it never raises)


def save_output(file: str, pieces: Iterable[bytes]) -> None:
    """Write the file that `--output` names. One that is there stays until every piece is made."""
    import shutil
    import tempfile

    try:
        with tempfile.SpooledTemporaryFile(2**24) as whole:
            for piece in pieces:
                whole.write(piece)
            whole.seek(0)
            with Path(file).expanduser().open("wb") as saved:
                shutil.copyfileobj(whole, saved)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        message = f"Cannot write {quote(file, 200)}: {cause}. Give --output another file."
        raise CardpitError(message) from None
