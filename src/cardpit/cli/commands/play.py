from typing import Annotated

import typer

from cardpit.cli import options


def command(
    game_name: options.GameName,
    player_name: options.PlayerName = None,
    rules: options.Rules = None,
    settings: options.Settings = None,
    seed: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="Your part in each shuffle. The house adds its secret, so it repeats no cards.",
        ),
    ] = None,
    database: options.Database = None,
) -> None:
    """Play in the terminal. Your chips are kept, and so is a round that you leave unfinished."""
    from cardpit.cli.visit import Visit
    from cardpit.house.dealer import read_seed
    from cardpit.house.house import House

    game = options.load_game(game_name, rules, settings)
    seed = None if seed is None else read_seed(seed)
    with House(database) as house:
        Visit(house, house.players.named(player_name), game, seed).run()
