"""Cards, pay tables and results, drawn to fit 40 columns and any encoding."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from cardpit.cli.screen import aside, can_encode, columns, result
from cardpit.core.cards import Card
from cardpit.core.chips import NOTHING
from cardpit.core.odds import show_pays
from cardpit.core.ranks import RANK_FACES, SUIT_SYMBOLS
from cardpit.core.text import capital
from cardpit.games.game import Game

if TYPE_CHECKING:
    from cardpit.games.settlement import Line
    from cardpit.table.records import LineRecord

_FRAME = "╭─╮│╰╯░"
_ASCII_FRAME = "+-+|++#"


def cards(row: Sequence[Card | None]) -> Text:
    """Cards side by side. None is a card face down."""
    drawn = [list(_card(card)) for card in row]
    return Text("\n").join(Text(" ").join(lines) for lines in zip(*drawn, strict=True))


def _card(card: Card | None) -> Iterator[Text]:
    frame = tuple(_FRAME if can_encode(_FRAME) else _ASCII_FRAME)
    top_left, edge, top_right, side, bottom_left, bottom_right, back = frame
    if card is None:
        face, style = [back * 5] * 3, "blue"
    else:
        rank = RANK_FACES[card.rank]
        face = [f"{rank:<5}", f"{SUIT_SYMBOLS[card.suit]:^5}", f"{rank:>5}"]
        style = "bold red" if card.red else "bold"
    yield Text(top_left + edge * 5 + top_right)
    yield from (Text.assemble(side, (line, style), side) for line in face)
    yield Text(bottom_left + edge * 5 + bottom_right)


def how_to_play(game: Game) -> RenderableType:
    table = columns("", "", right=[0])
    for number, step in enumerate(game.how_to_play(), 1):
        table.add_row(f"{number}.", step)
    return table


def pay_tables(game: Game) -> RenderableType:
    table = columns("", "", right=[1])
    for posted in game.pay_tables():
        table.add_row(Text(f"{posted.title} pays", "bold"))
        for name, odds in posted.rows.items():
            table.add_row(f"  {capital(name)}", show_pays(odds))
    for wager, meter in game.meters.items():
        table.add_row(Text(f"{game.title_of(wager)} meter", "bold"), str(meter))
    return table


def settlement(game: Game, paid: Sequence[Line | LineRecord]) -> RenderableType:
    """Every wager's result, and under it the reason. Wagers that share a reason say it once."""
    parts: list[RenderableType] = []
    for reason, lines in groupby(paid, key=lambda line: line.reason):
        for line in lines:
            stake = f" {line.stake}" if line.stake else ""
            parts.append(_dotted_line(f"{game.title_of(line.wager)}{stake}", result(line.net)))
        parts.append(aside(reason))
    total = _dotted_line("Net", result(sum((line.net for line in paid), NOTHING)))
    total.stylize("bold")
    return Group(*parts, total)


def _dotted_line(label: str, amount: Text) -> Text:
    return Text.assemble(label, (f" {'.' * (28 - len(label) - len(amount))} ", "dim"), amount)
