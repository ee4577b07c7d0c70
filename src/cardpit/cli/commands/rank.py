from typing import Annotated

import typer

from cardpit.cli import options, screen
from cardpit.core.cards import codes
from cardpit.core.errors import CardpitError
from cardpit.core.text import listed, quote
from cardpit.games.three_card import ThreeCardPoker


def command(
    typed: Annotated[
        list[str], typer.Argument(metavar="HAND...", help='Each in one word or quotes: "Ah Kd 2c".')
    ],
    as_json: options.Json = False,
) -> None:
    """Name three-card hands and compare them. Each is judged alone, so they may share cards."""
    game = ThreeCardPoker()
    readings = []
    for text in typed:
        try:
            readings.append(game.read_deal(text))
        except CardpitError as error:
            mend = ' Put each hand in quotes: "Ah Kd 2c".' if error.field == "hand" else ""
            raise CardpitError(f"{quote(text)}: {error}{mend}") from None
    hands = [reading.groups[0] for reading in readings]
    standings = [game.standing(hand) for hand in hands]
    winners = [n for n, standing in enumerate(standings) if standing == max(standings)]

    if as_json:
        named = [
            {
                "cards": codes(hand),
                "category": game.kind_name(game.kind(hand)),
                "description": game.describe(hand),
                "suits_assumed": assumed,
            }
            for (hand,), assumed in readings
        ]
        screen.print_json({"winners": winners, "hands": named})
        return

    out = screen.console()
    table = screen.columns("", "", "", header=False)
    for n, hand in enumerate(hands):
        best = "bold" if n in winners else None
        table.add_row(f"{n + 1}.", screen.card_list(hand), game.describe(hand), style=best)
    out.print(table)
    if len(hands) > 1:
        numbers = listed((n + 1 for n in winners), "and")
        out.print(f"Hands {numbers} tie." if len(winners) > 1 else f"Hand {numbers} wins.")
    if any(reading.suits_assumed for reading in readings):
        screen.note_assumed_suits(out)
