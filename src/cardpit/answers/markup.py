"""A block as a piece of HTML, in which all that was said stays text. It needs no style sheet."""

from collections.abc import Sequence
from html import escape

from cardpit.answers.blocks import Block, Chart, Heading
from cardpit.answers.drawing import as_svg
from cardpit.answers.figures import Entry, FigureTable

_TAGS = {"headline": "strong", "warning": "mark"}


def marked_up(block: Block) -> str:
    if isinstance(block, FigureTable):
        return _table(block)
    if isinstance(block, Chart):
        return as_svg(block)
    if isinstance(block, Heading):
        return f"<h2>{escape(block.text)}</h2>"
    text, tag = escape(block.text), _TAGS.get(block.role)
    return f'<p class="{block.role}">{f"<{tag}>{text}</{tag}>" if tag else text}</p>'


def _table(table: FigureTable) -> str:
    sides = ["right" if table.is_figures(n) else "left" for n in range(len(table.rows[0]))]

    def row(tag: str, entries: Sequence[Entry]) -> str:
        written = (
            f'<{tag} style="text-align: {side}">{escape(str(entry))}</{tag}>'
            for side, entry in zip(sides, entries, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    caption = f"<caption>{escape(table.title)}</caption>" if table.title else ""
    head = f"<thead>{row('th', table.headings)}</thead>" if any(table.headings) else ""
    rows = [row("td", entries) for entries in table.rows]
    foot = f"<tfoot>{rows.pop()}</tfoot>" if table.has_total else ""
    note = f"<p><small>{escape(table.note)}</small></p>" if table.note else ""
    return f"<table>{caption}{head}<tbody>{''.join(rows)}</tbody>{foot}</table>{note}"
