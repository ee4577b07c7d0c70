"""The commands that deal cards to a person: play, drill and serve."""

from typing import Annotated, Literal

import typer

from cardpit.analysis.assumptions import HELP
from cardpit.cli import options
from cardpit.cli.options import Typed, flag, option
from cardpit.core.errors import IllegalError
from cardpit.core.text import listed
from cardpit.games.registry import games

STANDARD_PORT = 5252


def play(
    game_name: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help=f"{listed(games())}. Left out, it asks.")
    ] = None,
    player_name: options.PlayerName = None,
    rules: options.Rules = None,
    settings: options.Settings = None,
    seed: Annotated[
        Typed,
        option(
            "TEXT", "Your part in each shuffle. The house adds its secret, so it repeats no cards."
        ),
    ] = None,
    coach: Annotated[
        bool, flag("--coach", "Price your bets, and review each choice. h gives a hint.")
    ] = False,
    coach_mode: Annotated[
        Literal["hint", "warn", "review"] | None,
        typer.Option(
            help="A coach that only hints, warns before a mistake, or reviews afterwards."
        ),
    ] = None,
    database: options.Database = None,
) -> None:
    """Play in the terminal. Your chips are kept, and so is a round that you leave unfinished."""
    from cardpit.cli.visit import TerminalVisit, ask_which_game
    from cardpit.store.house import House
    from cardpit.table.dealer import read_seed

    if game_name is None and (game_name := ask_which_game()) is None:
        return
    game = options.load_game(game_name, rules, settings)
    seed = None if seed is None else read_seed(seed)
    mode = coach_mode or ("review" if coach else None)
    with House(database) as house:
        TerminalVisit(house, house.players.named(player_name), game, seed, mode).run()


def drill(
    game_name: options.GameName,
    player_name: options.PlayerName = None,
    glimpse: Annotated[
        bool, flag("--glimpse", "Decide with one of the dealer's cards seen.")
    ] = False,
    tells: Annotated[options.Typed, options.option(*HELP["tells"])] = None,
    dealing: Annotated[
        bool, flag("--dealing", "Be the dealer: call and pay finished rounds.")
    ] = False,
    round_id: Annotated[
        int | None,
        option(
            "N",
            "Start with a round that `stats` lists, and use its rules.",
            "--round",
            min=1,
            max=2**63 - 1,
        ),
    ] = None,
    bet: options.BetWords = None,
    rules: options.Rules = None,
    settings: options.Settings = None,
    meter: options.MeterWords = None,
    database: options.Database = None,
) -> None:
    """Practise decisions, or dealing. No chips move, and your progress is kept."""
    from cardpit.cli.drill import TerminalDrill
    from cardpit.coach.drills import Drill, own_case
    from cardpit.coach.questions import Mode
    from cardpit.store.coaching import SavedProgress
    from cardpit.store.house import House

    game, first = options.load_game(game_name, rules, settings, meter), None
    bets = options.load_bets(game, bet) if bet else None
    flag_given = "--glimpse" if glimpse or tells is None else "--tells"
    glimpse = glimpse or tells is not None
    if glimpse + dealing + (round_id is not None) > 1:
        raise IllegalError(f"Give only one of {flag_given}, --dealing and --round.")
    if round_id and (rules or settings or bet or meter):
        raise IllegalError(
            "--round brings its own rules and bets. Leave out --rules, --set, --bet and --meter."
        )
    mode: Mode = "glimpse" if glimpse else "dealing" if dealing else "decisions"
    with House(database) as house:
        player = house.players.named(player_name)
        if round_id:
            played = house.history.one(player, round_id)
            if played.game != game.name:
                raise IllegalError(f"That round is of {played.game}, not of {game.name}.")
            game, first = played.the_game(), own_case(played)
        with options.naming_flags("tells", bets="bet"):
            practice = Drill(SavedProgress(house.store, player), game, mode, tells=tells, bets=bets)
        TerminalDrill(practice, game, mode, bets).run(first)


def serve(
    port: Annotated[int, option("N", "0 picks a free port.", min=0, max=65535)] = STANDARD_PORT,
    lan: Annotated[bool, flag("--lan", "Let other devices on your network join.")] = False,
    no_browser: Annotated[bool, flag("--no-browser", "Open no browser.")] = False,
    url: Annotated[
        Typed, option("URL", "The address that players use, behind a proxy.", "--url")
    ] = None,
    limit_scale: Annotated[
        float, option("X", "Multiply the limits for each address by X.", min=0.001, max=10**6)
    ] = 1,
    player_name: options.PlayerName = None,
    database: options.Database = None,
) -> None:
    """Start the browser table and open it. Plain `cardpit` does the same."""
    from cardpit.web import server

    server.serve(
        database,
        port,
        lan=lan,
        url=url,
        player=player_name,
        browser=not no_browser,
        limit_scale=limit_scale,
    )
