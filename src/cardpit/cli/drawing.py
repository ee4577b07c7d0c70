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
from cardpit.core.ranks import RANK_FACES, SUIT_SYMBOLS
from cardpit.games.game import Game
from cardpit.games.house_rules import HouseRules
from cardpit.games.side_bet_rule import RULE
from cardpit.table.felt import jackpots, printed_tables
from cardpit.wording.sentences import rule_in_words

if TYPE_CHECKING:
    from cardpit.table.views import LineView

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


def pay_tables(game: Game, *, alone: bool = False) -> RenderableType:
    """Every pay table, and then what their words mean. A player who is `alone` earns no envy."""
    table, worth = columns("", "", right=[1]), jackpots(game, game.meters)
    notes: dict[str, str] = {}
    for printed in printed_tables(game, alone=alone):
        table.add_row(Text(f"{printed.title} pays", "bold"))
        for name, pays in printed.rows:
            table.add_row(f"  {name}", pays)
            if jackpot := worth.get(printed.wager, {}).get(name):
                table.add_row("", Text(f"now {jackpot}", "bold yellow"))
        for note in printed.notes:
            notes.setdefault(note, printed.title)
    by_table = groupby(notes, key=notes.__getitem__)
    return Group(table, *(Text(f"{title}: {' '.join(said)}", "dim") for title, said in by_table))


def house_rules(game: Game) -> list[str]:
    """Each rule that is not standard, in words. Pay tables are left to `pay_tables`."""
    elsewhere = {*game.tables, RULE, *HouseRules.model_fields}
    changed = [rule_in_words(game, key) for key in game.changes if key not in elsewhere]
    return [*game.limits_in_words(), *changed]


def settlement(paid: Sequence[LineView]) -> RenderableType:
    """Every wager's result, and under it the reason. Wagers that share a reason say it once."""
    parts: list[RenderableType] = []
    for why, lines in groupby(paid, key=lambda line: f"{line.reason}. {line.detail}".strip()):
        for line in lines:
            stake = f" {line.stake}" if line.stake else ""
            parts.append(_dotted_line(f"{line.title}{stake}", result(line.net)))
        parts.append(aside(why))
    total = _dotted_line("Net", result(sum((line.net for line in paid), NOTHING)))
    total.stylize("bold")
    return Group(*parts, total)


def _dotted_line(label: str, amount: Text) -> Text:
    return Text.assemble(label, (f" {'.' * max(2, 28 - len(label) - len(amount))} ", "dim"), amount)
