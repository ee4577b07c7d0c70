"""An answer as one HTML file, which needs nothing else and prints well."""

from html import escape
from importlib.resources import files
from typing import Literal

from cardpit.answers.blocks import Answer, Heading
from cardpit.answers.figures import FigureTable
from cardpit.answers.markup import marked_up

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{styles}</style>
</head>
<body class="{paper}">
<main>
<section>
{body}
</section>
</main>
</body>
</html>
"""


def as_document(answer: Answer, paper: Literal["pages", "wallet"] = "pages") -> bytes:
    """For a `wallet`, it prints as a strip as wide as a bank card, marked where to fold it."""
    parts = [f"<h1>{escape(answer.title)}</h1>"] if answer.title else []
    for block in answer.blocks[len(parts) :]:
        part = marked_up(block)
        if isinstance(block, Heading):
            part = f"</section>\n<section>{part}"
        elif isinstance(block, FigureTable):  # a narrow screen scrolls it, by the keyboard too
            slim = " slim" * (len(block.rows[0]) < 3 and not block.note)
            part = f'<div class="table{slim}" tabindex="0">{part}</div>'
        parts.append(part)
    styles = files("cardpit.answers").joinpath("document.css").read_text("utf-8")
    title = escape(answer.title or answer.headline)
    return _PAGE.format(title=title, styles=styles, paper=paper, body="\n".join(parts)).encode()
