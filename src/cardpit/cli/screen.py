"""What every command prints with. Strings are never read as markup, so users' text stays text."""

import json
import sys
import time
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout
from itertools import zip_longest
from textwrap import wrap

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cardpit.analysis.notes import table_notes
from cardpit.analysis.progress import watched_by
from cardpit.answers.figures import FigureTable
from cardpit.answers.json_values import json_object
from cardpit.core.cards import RANK_FACES, SUIT_LETTERS, SUIT_SYMBOLS, Card, Cards
from cardpit.core.chips import Chips
from cardpit.games.game import Game
from cardpit.wording import sentences

WIDEST = 100
NARROWEST_LABEL = 18
PATIENCE = 0.7  # seconds of work before there is any sign of it


def console(*, stderr: bool = False) -> Console:
    screen = Console(markup=False, highlight=False, emoji=False, stderr=stderr)
    screen.width = min(screen.width, WIDEST)
    return screen


def print_json(values: Mapping[str, object]) -> None:
    print(json.dumps(json_object(**values), indent=2))


def print_file(text: str) -> None:
    """Print what is meant to be saved. It is UTF-8 in any locale, so that no character is lost."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())


def can_encode(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def columns(*headings: str, right: Container[int] = ()) -> Table:
    """A table with no rules drawn, which wraps and never cuts a cell short."""
    table = Table(box=None, pad_edge=False, show_header=any(headings), header_style="dim")
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="right" if place in right else "left", overflow="fold")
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
    """A win in green, or a loss in red."""
    return Text(net.signed, "green" if net > 0 else "red" if net < 0 else "")


def aside(words: str) -> Padding:
    """A dim, indented remark on the line above."""
    return Padding(Text(words, "dim"), (0, 0, 0, 2), expand=False)


def note_assumed_suits(screen: Console) -> None:
    screen.print("Cards given without suits are taken as three different suits.", style="dim")


def print_notes(screen: Console, notes: Iterable[str]) -> None:
    for note in notes:
        screen.print(note, style="bold yellow")


def print_as_read(
    screen: Console, game: Game, seen: Cards = (), notes: Iterable[str] | None = None
) -> None:
    """Show how the pay tables and cards seen were read, under the notes on the table."""
    print_notes(screen, table_notes(game) if notes is None else notes)
    for line in [*sentences.pay_tables(game), *sentences.meters(game)]:
        screen.print(line)
    if seen:
        screen.print(sentences.cards_seen(game, seen))


def print_table(out: Console, table: FigureTable) -> None:
    """Print a table with no figure ever split. The narrower the screen, the more lines to a row."""
    rows = [[str(cell) for cell in row] for row in table.rows]
    heads = [list(table.headings)] if any(table.headings) else []
    if _span(_widths(heads + rows)) > out.width:
        words = [heading.split(" ", 1) for heading in table.headings]
        heads = [list(line) for line in zip_longest(*words, fillvalue="")]
    label, *widths = _widths(heads + rows)
    room = min(label, out.width - _span(widths) - 2)
    pads = [str.rjust if table.is_figures(n + 1) else str.ljust for n in range(len(widths))]

    def lines(row: list[str]) -> Iterator[str]:
        cells = [pad(cell, n) for pad, cell, n in zip(pads, row[1:], widths, strict=True)]
        # The label wraps in the room that the figures leave. With too little, they go under it.
        if room >= min(label, NARROWEST_LABEL):
            first, *rest = wrap(row[0], room or 1, subsequent_indent="  ") or [""]
            yield from ("  ".join([first.ljust(room), *cells]), *rest)
        else:
            yield from (*wrap(row[0], out.width), *_packed(cells, out.width))

    out.print()
    if table.title:
        out.print(table.title, style="bold")
    for part, style in ((heads, "dim"), (rows, None)):
        if text := [line.rstrip() for row in part for line in lines(row) if line.strip()]:
            out.out("\n".join(text), style=style, highlight=False)
    if table.note:
        out.print(table.note, style="dim")


def _widths(rows: list[list[str]]) -> list[int]:
    return [max(map(len, column)) for column in zip(*rows, strict=True)]


def _span(widths: list[int]) -> int:
    return sum(widths) + 2 * (len(widths) - 1)


def _packed(cells: list[str], width: int) -> list[str]:
    """As many cells to a line as fit, flush right."""
    lines = cells[:1]
    for cell in cells[1:]:
        joined = f"{lines[-1]} {cell}"
        lines[-1:] = [joined] if len(joined) <= width else [lines[-1], cell]
    return [line.rjust(width) for line in lines]


@contextmanager
def showing_progress() -> Iterator[None]:
    """Put a bar on standard error, if it is a terminal, once the work has proved long.

    Whatever a user's strategy prints meanwhile goes there too, and not among the results.
    """
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        if not sys.stderr.isatty():
            yield
            return
        due, bar = time.monotonic() + PATIENCE, None

        def watch(task: str, share: float) -> None:
            nonlocal bar
            if bar is None and time.monotonic() > due:
                from rich.progress import Progress

                bar = Progress(console=console(stderr=True), transient=True)
                stack.enter_context(bar).add_task(task, total=1)
            if bar is not None:
                bar.update(bar.task_ids[0], description=task, completed=share)

        with watched_by(watch):
            yield
