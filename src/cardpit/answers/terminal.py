"""An answer as a terminal shows it."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from rich.console import Console

from cardpit.answers.blocks import Answer, Chart, Heading, Sentence
from cardpit.answers.figures import FigureTable

NARROWEST_LABEL = 18
_STYLES = {"headline": "bold", "warning": "bold yellow"}


def print_answer(out: Console, answer: Answer) -> None:
    blocks = [block for block in answer.blocks if not isinstance(block, Chart)]
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before and (isinstance(before, FigureTable) or not isinstance(block, Sentence)):
            out.print()
        if isinstance(block, Heading):
            out.print(block.text, style="bold underline")
        elif isinstance(block, Sentence):
            out.print(block.text, style=_STYLES.get(block.role))
        else:
            _print_table(out, block)


def _print_table(out: Console, table: FigureTable) -> None:
    """Print a table with no figure ever split. The narrower the screen, the more lines to a row."""
    rows = [[str(entry) for entry in row] for row in table.rows]
    heads = [list(table.headings)] if any(table.headings) else []
    if _span(_widths(heads + rows)) > out.width:
        words = [heading.split(" ", 1) for heading in table.headings]
        heads = [list(line) for line in zip_longest(*words, fillvalue="")]
    label, *widths = _widths(heads + rows)
    room = min(label, out.width - _span(widths) - 2)
    pads = [str.rjust if table.is_figures(n + 1) else str.ljust for n in range(len(widths))]

    def lines(row: list[str]) -> Iterator[str]:
        entries = [pad(entry, n) for pad, entry, n in zip(pads, row[1:], widths, strict=True)]
        # The label wraps in the room that the figures leave. With too little, they go under it.
        if room >= min(label, NARROWEST_LABEL):
            first, *rest = wrap(row[0], room or 1, subsequent_indent="  ") or [""]
            yield from ("  ".join([first.ljust(room), *entries]), *rest)
        else:
            yield from (*wrap(row[0], out.width), *_packed(entries, out.width))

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


def _packed(entries: list[str], width: int) -> list[str]:
    """As many entries to a line as fit, flush right."""
    lines = entries[:1]
    for entry in entries[1:]:
        joined = f"{lines[-1]} {entry}"
        lines[-1:] = [joined] if len(joined) <= width else [lines[-1], entry]
    return [line.rjust(width) for line in lines]
