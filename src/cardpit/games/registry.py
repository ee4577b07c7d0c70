"""The games that exist: each folder beside this file, and those that other packages install.

A package names its game by an entry point in the group `cardpit.games`. Entry points are not even
listed until a game is wanted that is not yet known, so they cost the built-in games nothing.
"""

import pkgutil
import re
import threading
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

from cardpit.core.errors import CardpitError, MalformedError, NotInstalledError
from cardpit.core.text import printable, quote, slug, suggestion
from cardpit.games.game import Game
from cardpit.games.house_rules import Spelled
from cardpit.games.rules_file import presets

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

G = TypeVar("G", bound=type[Game])

GROUP = "cardpit.games"

_GAMES: dict[str, type[Game]] = {}
_BROKEN: dict[str, str] = {}
_LOADING = threading.RLock()


def register(game: G) -> G:
    """Class decorator: offer a game to the terminal, the house, the analysis and the tests."""
    _GAMES[game.name] = game
    return game


def games() -> dict[str, type[Game]]:
    """Every game that can be played, by name. The built-in ones are last, where pages open."""
    _load_installed()
    return dict(sorted(_GAMES.items(), key=lambda item: (is_built_in(item[1]), item[0])))


def broken_games() -> dict[str, str]:
    """A sentence about each installed game that cannot be used, by its entry point's name."""
    _load_installed()
    return dict(_BROKEN)


def find_game(name: str) -> type[Game]:
    """The game that a person means by this name.

    >>> find_game("3CP").title
    'Three Card Poker'
    """
    if game := _look_up(name):
        return game
    unknown = f"There is no game {quote(name)}. {suggestion(name, games())}"
    raise MalformedError(_why_broken(name) or unknown, field="game")


def is_installed(name: str) -> bool:
    return _look_up(name) is not None


def game_title(name: str) -> str:
    """What to call the game of a stored table or round, which may have been removed since.

    >>> game_title("red-dog"), game_title("faro")
    ('Red Dog', 'faro (not installed)')
    """
    return game.title if (game := _look_up(name)) else f"{printable(name)} (not installed)"


def make_game(name: str, rules: Spelled) -> Game:
    """The game that a stored table or round names. It is kept, for it is asked for every move."""
    game_class = _look_up(name)
    if game_class is None:
        missing = f"The game {quote(name)} is not installed. Install it again to open this."
        raise NotInstalledError(_why_broken(name) or missing)
    return _make_game(game_class, tuple(rules.items()))


@lru_cache(maxsize=256)
def _make_game(game_class: type[Game], rules: tuple[tuple[str, object], ...]) -> Game:
    return game_class(**game_class.merge_rules(dict(rules), saved=True))


def _look_up(name: str) -> type[Game] | None:
    _import_folders()
    if game := _known(name):
        return game
    _load_installed(only=name)
    if not (_known(name) or _why_broken(name)):
        _load_installed()  # the name may be a game's title or alias
    return _known(name)


def _known(name: str) -> type[Game] | None:
    if name in _GAMES:
        return _GAMES[name]
    for game in tuple(_GAMES.values()):
        if slug(name) in map(slug, (game.name, game.title, *game.aliases)):
            return game
    return None


def _why_broken(name: str) -> str | None:
    return next((why for key, why in _BROKEN.items() if slug(key) == slug(name)), None)


def is_built_in(game: type[Game]) -> bool:
    return game.__module__.startswith(f"{__package__}.")


@cache
def _import_folders() -> None:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.ispkg:
            import_module(f"{__package__}.{module.name}")


@cache
def _untried() -> list["EntryPoint"]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group=GROUP), key=lambda entry: entry.name)


def _load_installed(only: str | None = None) -> None:
    _import_folders()
    with _LOADING:
        for entry in _untried()[:]:
            if entry in _untried() and (only is None or slug(entry.name) == slug(only)):
                _untried().remove(entry)
                _try_to_load(entry)


def _try_to_load(entry: "EntryPoint") -> None:
    before = dict(_GAMES)
    try:
        loaded = entry.load()  # a game's class, or a module that registers one
        if isinstance(loaded, type) and issubclass(loaded, Game):
            register(loaded)
        elif not _registers_a_game(loaded):
            raise CardpitError(f"{entry.value} is not a subclass of Game.")
        for name, game in tuple(_GAMES.items()):
            if before.get(name, game) is not game:
                raise CardpitError(f"Another game is called {quote(name)}.")
            if name not in before:
                _try_out(game)
    except (Exception, SystemExit) as error:
        for name in _GAMES.keys() - before.keys():
            del _GAMES[name]
        _GAMES.update(before)
        cause = error if isinstance(error, CardpitError) else f"{type(error).__name__}: {error}"
        package = f", from the package {entry.dist.name}," if entry.dist else ""
        why = f"The game {quote(entry.name)}{package} cannot be used. {cause}"
        _BROKEN[entry.name] = printable(why)


def _registers_a_game(module: object) -> bool:
    return isinstance(module, ModuleType) and any(
        f"{game.__module__}.".startswith(f"{module.__name__}.") for game in _GAMES.values()
    )


def _try_out(game_class: type[Game]) -> None:
    """Ask of a game what the pages ask of every game at once, so that it cannot break them."""
    if not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", game_class.name):
        raise CardpitError(f"Its name, {quote(game_class.name)}, must be written like top-card.")
    if not game_class.title:
        raise CardpitError("It has no title.")
    game_class.model_json_schema()
    for rules in ({}, *(preset.rules for preset in presets(game_class).values())):
        if not game_class(**rules).wagers:
            raise CardpitError("It offers no wager.")
