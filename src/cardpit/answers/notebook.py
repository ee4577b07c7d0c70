"""An answer as a notebook shows it: a piece of HTML, in which all that was said stays text."""

from collections.abc import Sequence
from html import escape

from cardpit.answers.blocks import Answer, Sentence
from cardpit.answers.figures import Figure, FigureTable

_TAGS = {"headline": "strong", "warning": "mark"}


def as_html(answer: Answer) -> str:
    """
    >>> as_html(Answer("<b>Hearts</b> & Co")).splitlines()[1]
    '<p><strong>&lt;b&gt;Hearts&lt;/b&gt; &amp; Co</strong></p>'
    """
    parts = (_sentence(b) if isinstance(b, Sentence) else _table(b) for b in answer.blocks)
    # Without these classes, Jupyter would set whatever lies between two dollar signs as a formula.
    return "\n".join(['<div class="tex2jax_ignore mathjax_ignore">', *parts, "</div>"])


def _sentence(sentence: Sentence) -> str:
    text, tag = escape(sentence.text), _TAGS.get(sentence.role)
    return f"<p><{tag}>{text}</{tag}></p>" if tag else f"<p>{text}</p>"


def _table(table: FigureTable) -> str:
    def row(tag: str, cells: Sequence[str | Figure]) -> str:
        sides = ("right" if table.is_figures(n) else "left" for n in range(len(cells)))
        written = (
            f'<{tag} style="text-align: {side}">{escape(str(cell))}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    caption = f"<caption>{escape(table.title)}</caption>" if table.title else ""
    head = f"<thead>{row('th', table.headings)}</thead>" if any(table.headings) else ""
    body = "".join(row("td", cells) for cells in table.rows)
    note = f"<p><small>{escape(table.note)}</small></p>" if table.note else ""
    return f"<table>{caption}{head}<tbody>{body}</tbody></table>{note}"
