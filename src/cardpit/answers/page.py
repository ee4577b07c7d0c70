"""An answer as a page is sent it: its blocks as JSON, with every figure ready to print."""

from typing import Literal, TypeAlias

from pydantic import BaseModel

from cardpit.answers.blocks import Answer, Chart, Heading, Role, Sentence
from cardpit.answers.figures import FigureTable


class PageSentence(BaseModel):
    kind: Literal["sentence"]
    text: str
    role: Role | Literal["title"]


class PageTable(BaseModel):
    kind: Literal["table"]
    title: str
    headings: list[str]
    rows: list[list[str]]
    figures: list[bool]
    """Whether each column holds figures, and not words."""
    note: str


PageAnswer: TypeAlias = list[PageSentence | PageTable]


def for_page(answer: Answer) -> PageAnswer:
    """Charts are left out, since a table gives their figures.

    >>> for_page(Answer("Play."))[0].model_dump()
    {'kind': 'sentence', 'text': 'Play.', 'role': 'headline'}
    """
    return [_block(block) for block in answer.blocks if not isinstance(block, Chart)]


def _block(block: Heading | Sentence | FigureTable) -> PageSentence | PageTable:
    if isinstance(block, FigureTable):
        return page_table(block)
    role: Role | Literal["title"] = block.role if isinstance(block, Sentence) else "title"
    return PageSentence(kind="sentence", text=block.text, role=role)


def page_table(table: FigureTable) -> PageTable:
    return PageTable(
        kind="table",
        title=table.title,
        headings=[*table.headings],
        rows=[[*map(str, row)] for row in table.rows],
        figures=[*map(table.is_figures, range(len(table.headings)))],
        note=table.note,
    )
