"""An answer: a headline, and then sentences and tables in the order that they are read.

`wording` makes one for each result. A renderer shows any answer in one medium, so a terminal, a
page, a notebook and a PAR sheet cannot disagree.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from cardpit.answers.figures import FigureTable

Role: TypeAlias = Literal["headline", "finding", "warning", "assumption"]


class Sentence(NamedTuple):
    text: str
    role: Role = "finding"
    detail: bool = False
    """It is left out of the short answer."""


Block: TypeAlias = Sentence | FigureTable


class Answer:
    """Blocks in order. Plain text is a finding, and an empty block is dropped.

    >>> answer = Answer("Play.", *assumptions(["One deck."]), *in_detail(["It is close."]))
    >>> answer.headline, answer.said("assumption"), len(answer.short().blocks)
    ('Play.', ['One deck.'], 2)
    """

    def __init__(self, *parts: str | Block) -> None:
        """The first plain text is the headline."""
        blocks = [_block(part) for part in parts]
        if plain := [place for place, part in enumerate(parts) if isinstance(part, str)]:
            blocks[plain[0]] = Sentence(str(parts[plain[0]]), "headline")
        self.blocks = [b for b in blocks if (b.text if isinstance(b, Sentence) else b.rows)]

    @property
    def headline(self) -> str:
        return self.said("headline")[0]

    def said(self, *roles: Role) -> list[str]:
        return [b.text for b in self.blocks if isinstance(b, Sentence) and b.role in roles]

    def short(self) -> "Answer":
        return Answer(*(block for block in self.blocks if not block.detail))


def warnings(texts: Iterable[str]) -> list[Sentence]:
    return [Sentence(text, "warning") for text in texts]


def assumptions(texts: Iterable[str]) -> list[Sentence]:
    return [Sentence(text, "assumption") for text in texts]


def in_detail(parts: Iterable[str | Block]) -> list[Block]:
    return [_block(part)._replace(detail=True) for part in parts]


def _block(part: str | Block) -> Block:
    return Sentence(part) if isinstance(part, str) else part
