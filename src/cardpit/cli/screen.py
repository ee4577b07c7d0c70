"""What every command prints with. Strings are never read as markup, so users' text stays text."""

import json
import sys
import time
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, redirect_stdout

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from cardpit import wording
from cardpit.analysis.progress import COMPILING, watched_by
from cardpit.answers.blocks import Answer, warnings
from cardpit.answers.json_values import json_object
from cardpit.answers.terminal import print_answer
from cardpit.core.cards import Card
from cardpit.core.chips import Chips
from cardpit.core.ranks import RANK_FACES, SUIT_SYMBOLS
from cardpit.core.result import Result

WIDEST = 100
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


def card_list(cards: Iterable[Card], *, suits: bool = True) -> Text:
    """Cards on one line: `Q♥ 10♣ 4♦`."""
    return Text(" ").join(
        Text(RANK_FACES[card.rank] + SUIT_SYMBOLS[card.suit], "red" if card.red else "")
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


def print_notes(screen: Console, notes: Iterable[str]) -> None:
    print_answer(screen, Answer(*warnings(notes)))


def show(result: Result, *, as_json: bool, full: bool = True) -> None:
    """Print a result's answer, or its JSON. Its figures may be worked out only now."""
    if as_json:
        with showing_progress():
            found = result.as_json()
        print_json(found)
        return
    with showing_progress():
        said = wording.answer(result)
        shown = Answer(*said.blocks) if full else said.short()
    print_answer(out := console(), shown)
    if said.has_details and not full:
        out.print("Add --full for the return tables and other figures.", style="dim")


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
            if bar is None and (task == COMPILING or time.monotonic() > due):
                from rich.progress import Progress

                bar = Progress(console=console(stderr=True), transient=True)
                stack.enter_context(bar).add_task(task, total=1)
            if bar is not None:
                bar.update(bar.task_ids[0], description=task, completed=share)

        with watched_by(watch):
            yield
