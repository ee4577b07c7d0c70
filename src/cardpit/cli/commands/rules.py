from typing import Annotated

import typer

from cardpit.cli import drawing, options, screen
from cardpit.core.odds import spell_odds
from cardpit.games.rules_file import presets, write_rules


def command(
    game_name: options.GameName,
    rules: options.Rules = None,
    settings: options.Settings = None,
    toml: Annotated[
        bool, typer.Option("--toml", help="Print only a rules file, to save and edit.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Show how a game is played, the rules and pay tables in force, and the presets."""
    game = options.load_game(game_name, rules, settings)
    known = presets(type(game))
    if as_json:
        tables = {
            posted.title: {name: spell_odds(odds) for name, odds in posted.rows.items()}
            for posted in game.pay_tables()
        }
        screen.print_json(
            {
                "game": game.name,
                "rules": game.rules,
                "wagers": list(game.wagers),
                "pay_tables": tables,
                "presets": {name: preset.description for name, preset in known.items()},
            }
        )
        return
    if toml:
        print(write_rules(game), end="")
        return

    out = screen.console()
    out.print(game.title, style="bold")
    out.print(drawing.how_to_play(game), "", drawing.pay_tables(game), "")
    out.print("House rules", style="bold")
    standard = type(game)().rules
    for key, value in game.rules.items():
        was = f"  (standard: {_word(standard[key])})" if key in game.changes else ""
        out.print(f"  {key} = {_word(value)}{was}")
    out.print("\nPresets, for --rules", style="bold")
    table = screen.columns("", "", header=False)
    for name, preset in known.items():
        table.add_row(f"  {name}", preset.description)
    out.print(table)
    out.print("\nChange one rule with --set KEY=VALUE, or edit a file and give it to --rules:")
    out.print(f"  cardpit rules {game.name} --toml > house.toml", soft_wrap=True)


def _word(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
