from typing import Annotated

import typer

from cardpit.cli import options

STANDARD_PORT = 5252


def command(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free port.")
    ] = STANDARD_PORT,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let other devices on your network join.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no browser.")] = False,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The address that players use, behind a proxy."),
    ] = None,
    limit_scale: Annotated[
        float,
        typer.Option(
            min=0.001, max=10**6, metavar="X", help="Multiply the limits for each address by X."
        ),
    ] = 1,
    player_name: options.PlayerName = None,
    database: options.Database = None,
) -> None:
    """Start the browser table and open it. Plain `cardpit` does the same."""
    from cardpit.web.server import serve

    serve(
        database,
        port,
        lan=lan,
        url=url,
        player=player_name,
        browser=not no_browser,
        limit_scale=limit_scale,
    )
