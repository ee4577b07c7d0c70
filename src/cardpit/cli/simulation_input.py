"""What only `simulate` reads: a user's strategy file, a change to compare, a chart's file."""

import os
import re
import runpy
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import FunctionType
from typing import Any

from cardpit.analysis.question import blaming
from cardpit.cli import options
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.text import listed, printable, quote, slug
from cardpit.games.rules_file import find_preset, read_settings
from cardpit.simulation.plans import Plan, StrategyLike

CHART_FORMATS = (".png", ".svg", ".pdf")


def load_strategy(text: str) -> StrategyLike:
    """Run `FILE.py` or `FILE.py:FUNCTION` for its function. Anything else is a named strategy.

    Only the command line does this: the library never runs a file that text names.
    """
    match = re.fullmatch(r"(.+\.py)(?::(\w+))?", text.strip(), re.IGNORECASE)
    if not match:
        return text
    path, name = os.path.expanduser(match[1]), match[2]  # noqa: PTH111  (it never raises)
    try:
        with redirect_stdout(sys.stderr):
            found = runpy.run_path(path, run_name="strategy")
    except (Exception, SystemExit) as error:
        cause = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
        message = f"Cannot load {quote(path, 200)}: {printable(cause)}."
        raise CardpitError(message, field="strategy") from None
    own = [
        k for k, v in found.items() if isinstance(v, FunctionType) and v.__module__ == "strategy"
    ]
    function: StrategyLike | None = found.get(name or (own[0] if len(own) == 1 else "strategy"))
    if not callable(function):
        has = f"It has {listed(own, 'and')}: name one as FILE.py:FUNCTION." if own else ""
        message = f"{quote(path, 200)} has no function {quote(name or 'strategy')}. {has}"
        raise MalformedError(message.strip(), field="strategy")
    return function


def changed(plan: Plan, changes: str, settings: list[str] | None) -> Plan:
    """`plan` after one `--versus`, whose changes are separated by semicolons."""
    with blaming("plans"):
        for change in changes.split(";"):
            plan = replace(plan, **_fields(plan, change.strip(), settings))
    return plan


def _fields(plan: Plan, change: str, settings: list[str] | None) -> dict[str, Any]:
    game = plan.game
    key, equals, value = change.partition("=")
    if not equals:
        if slug(change) == "perfect":
            return {"perfect": True, "tags": None, "strategy": "best"}
        is_rules = find_preset(type(game), change) or change.lower().endswith(".toml")
        key, value = "rules" if is_rules else "strategy", change
    match slug(key):
        case "strategy":
            return {"strategy": load_strategy(value)}
        case "rules":
            return {"game": options.load_game(game.name, value, settings)}
        case "bet":
            return {"bets": options.load_bets(game, value.split())}
        case "ramp":
            return {"ramp": None if slug(value) == "none" else value}
        case "tags" if slug(value) == "none":
            return {"tags": None, "perfect": False, "ramp": None}
        case "tags":
            return {"tags": value, "perfect": False}
    return {"game": game.with_rules(**read_settings([change], type(game)))}


def chart_file(name: str) -> Path:
    """Checked before the dealing, so that a slip does not waste a long run."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111
    if path.suffix.lower() not in CHART_FORMATS:
        problem = f"must end in {listed(CHART_FORMATS)}"
    elif not os.access(path.parent, os.W_OK) or os.path.isdir(path):  # noqa: PTH112
        problem = "cannot be written. Check its folder"
    else:
        return path
    raise MalformedError(f"{quote(name, 200)} {problem}.", field="plot")
