"""The one page. It holds every screen's markup, and `static/js/common/router.js` shows them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardpit.core.version import VERSION
from cardpit.games.game import Game
from cardpit.games.registry import games, is_built_in
from cardpit.table.felt import featured_tables

STATIC = Path(__file__).parent / "static"


class Screen(NamedTuple):
    name: str
    """Its markup is `templates/screens/NAME.html`."""
    paths: str
    """Its addresses. What stands in place of `{name}` is handed to its script."""
    title: str
    styles: str
    """The files in `static/css/` that it needs besides `base`."""
    script: str = ""
    """The module in `static/js/` that exports its `show`."""
    felt: bool = False
    """It fills the window, with no header or footer."""
    needs_server: bool = False


_FELT = "cards room felt seats"
_LEARNING = "cards learning charts"
SCREENS = [
    Screen("lobby", "/", "", "cards standings lobby", "lobby"),
    Screen(
        "table",
        "/play/{name} /table/{name}",
        "",
        f"{_FELT} controls standings events television",
        "table/main",
        felt=True,
    ),
    Screen("open", "/open", "Open a table", "rules open", "open"),
    Screen("devices", "/devices", "Your devices", "devices", "devices", needs_server=True),
    Screen("continue", "/continue", "Continue here", "devices", "continue", needs_server=True),
    Screen("history", "/history", "History", "cards standings history", "history"),
    Screen("replay", "/replay/{name}", "Replay", _FELT, "replay", felt=True),
    Screen("stats", "/stats", "Luck and skill", f"{_LEARNING} stats", "stats/main"),
    Screen("drills", "/drills", "Drills", f"{_LEARNING} rules drills", "drills/main"),
    Screen(
        "check",
        "/lab /check /check/{name}",
        "Check a table",
        "learning rules check",
        "check/main",
    ),
    Screen("lab", "/lab/{name}", "Odds lab", f"{_LEARNING} rules lab designer", "lab/main"),
    Screen("missing", "", "No such page", ""),
]


def game_styles() -> dict[str, Path]:
    """The style sheets that games keep beside their classes, by their paths in the site."""
    files = {name: game.file_beside("style.css") for name, game in games().items()}
    return {f"games/{name}/style.css": file for name, file in files.items() if file}


def render(*, standalone: bool = False) -> str:
    # The standalone edition ships no other package's code, so it has only the built-in games.
    offered = tuple(game for game in games().values() if is_built_in(game) or not standalone)
    return _render(offered, standalone)


@cache
def _render(offered: tuple[type[Game], ...], standalone: bool) -> str:
    from jinja2 import Environment, PackageLoader  # the standalone edition runs without it

    templates = Environment(
        loader=PackageLoader("cardpit.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    # A standalone page is always at the top of its folder, wherever that is published.
    templates.globals.update(standalone=standalone, root="" if standalone else "/")
    return templates.get_template("page.html").render(
        screens=[screen for screen in SCREENS if not (standalone and screen.needs_server)],
        games=offered,
        featured_tables=featured_tables,
        game_styles=game_styles(),
        version=VERSION,
    )


def standalone_files() -> dict[str, bytes]:
    """The page and all that it loads, by their paths in the standalone edition's folder."""
    files = game_styles() | {
        file.relative_to(STATIC.parent).as_posix(): file
        for file in sorted(STATIC.rglob("*"))
        if file.is_file() and not file.name.endswith(".d.ts")
    }
    page = {"index.html": render(standalone=True).encode()}
    return page | {path: file.read_bytes() for path, file in files.items()}
