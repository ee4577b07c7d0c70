"""Reading `--versus`: each one is the first plan, with something changed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import cardpit
from cardpit.analysis.assumptions import HELP, OF_A_GLIMPSE
from cardpit.cli import options
from cardpit.cli.strategy_file import load_strategy
from cardpit.core.errors import blaming
from cardpit.core.text import slug
from cardpit.games.game import Game
from cardpit.games.rules_file import find_preset, read_settings

if TYPE_CHECKING:
    from cardpit.simulation.plans import Plan

_KEYWORDS = {slug(name): name for name in (*HELP, "ramp")}


def read_plans(
    first: dict[str, Any], versus: Sequence[str], settings: list[str] | None
) -> list[Plan]:
    """The plan that the keywords in `first` make, and then one for each `--versus`."""
    plans = [cardpit.Plan(**first)]
    with blaming("plans"):
        for changes in versus:
            keywords = dict(first)
            for change in changes.split(";"):
                keywords |= _changed_keywords(keywords["game"], change.strip(), settings)
            plans.append(cardpit.Plan(**keywords, name=changes))
    return plans


def _changed_keywords(game: Game, change: str, settings: list[str] | None) -> dict[str, Any]:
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
            other, usual = (
                options.load_game(game.name, [value], settings),
                game.at_meter(None).meters,
            )
            moved = {name: at for name, at in game.meters.items() if at != usual[name]}
            return {"game": other.at_meter({n: at for n, at in moved.items() if n in other.meters})}
        case "meter":
            return {"game": game.at_meter(value)}
        case "bet":
            return {"bets": options.load_bets(game, value.split())}
        case "sees" if value.strip() == "0":
            return dict.fromkeys(OF_A_GLIMPSE)
        case "tags" if slug(value) == "none":
            return {"tags": None, "perfect": False, "ramp": None}
        case "tags":
            return {"tags": value, "perfect": False}
        case known if known in _KEYWORDS:
            return {_KEYWORDS[known]: None if slug(value) == "none" else value}
    return {"game": game.with_rules(**read_settings([change], type(game)))}
