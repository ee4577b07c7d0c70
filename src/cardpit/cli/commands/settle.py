from typing import Annotated

import typer

from cardpit.cli import drawing, options, screen
from cardpit.core.cards import codes
from cardpit.core.errors import IllegalError


def command(
    game_name: options.GameName,
    hand: options.Hand,
    bet: options.BetWords = None,
    dealer: Annotated[
        str, typer.Option(metavar="CARDS", help="The cards shown after the choice.")
    ] = "",
    choice: Annotated[
        str | None, typer.Option(help="raise, call, play or fold. raise=5 is a partial raise.")
    ] = None,
    rules: options.Rules = None,
    settings: options.Settings = None,
    as_json: options.Json = False,
) -> None:
    """Say what a given deal pays, and why."""
    game = options.load_game(game_name, rules, settings)
    bets = options.load_bets(game, bet)
    (cards, later), assumed = game.read_deal(hand, dealer)
    try:
        paid = game.settle(bets, cards, later, choice)
    except IllegalError as error:
        raise IllegalError(f"--{error.field}: {error}" if error.field else str(error)) from None
    dealt = later[: game.later_count(game.kind(cards))]

    if as_json:
        lines = [
            {**line._asdict(), "stake": line.stake.decimal, "net": line.net.decimal}
            for line in paid.lines
        ]
        deal = {"hand": codes(cards), "dealer": codes(dealt), "suits_assumed": assumed}
        screen.print_json({"game": game.name, **deal, "lines": lines, "net": paid.net.decimal})
        return

    out = screen.console()
    suits = game.layout.suits_matter or not assumed
    table = screen.columns("", "", "", header=False)
    table.add_row("Hand", screen.card_list(cards, suits=suits), game.describe(cards))
    if later:
        shown = screen.card_list(dealt, suits=suits)
        table.add_row(game.later_title, shown, game.describe_later(cards, dealt))
    out.print(table, "", drawing.settlement(game, paid))
    if assumed and game.layout.suits_matter:
        screen.note_assumed_suits(out)
