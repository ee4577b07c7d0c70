"""What every command prints with. Strings are never read as markup, so users' text stays text."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table
from rich.text import Text

from cardpit.core.cards import RANK_FACES, SUIT_LETTERS, SUIT_SYMBOLS, Card
from cardpit.core.chips import Chips

if TYPE_CHECKING:
    from rich.console import JustifyMethod

WIDEST = 100


def console(*, stderr: bool = False) -> Console:
    screen = Console(markup=False, highlight=False, emoji=False, stderr=stderr)
    screen.width = min(screen.width, WIDEST)
    return screen


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def can_encode(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def columns(*headings: str, right: Iterable[int] = (), header: bool = True) -> Table:
    """A table with no rules drawn, which wraps and never cuts a cell short."""
    table = Table(box=None, pad_edge=False, show_header=header, header_style="dim")
    flush_right = set(right)
    for place, heading in enumerate(headings):
        justify: JustifyMethod = "right" if place in flush_right else "left"
        table.add_column(heading, justify=justify, overflow="fold")
    return table


def suit_mark(card: Card) -> str:
    return (SUIT_SYMBOLS if can_encode(SUIT_SYMBOLS) else SUIT_LETTERS)[card.suit]


def card_list(cards: Iterable[Card], *, suits: bool = True) -> Text:
    """Cards on one line: `Q♥ 10♣ 4♦`."""
    return Text(" ").join(
        Text(RANK_FACES[card.rank] + suit_mark(card), "red" if card.red else "")
        if suits
        else Text(RANK_FACES[card.rank])
        for card in cards
    )


def result(net: Chips) -> Text:
    return Text(net.signed, "green" if net > 0 else "red" if net < 0 else "")


def note_assumed_suits(screen: Console) -> None:
    screen.print("Cards given without suits are taken as three different suits.", style="dim")
