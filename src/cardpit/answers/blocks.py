"""An answer: a headline, and then sentences, tables and charts in the order that they are read.

`wording` makes one for each result. A renderer shows any answer in one medium, so a terminal, a
page, a notebook and a PAR sheet cannot disagree.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from cardpit.answers.figures import Entry, FigureTable

Role: TypeAlias = Literal["headline", "finding", "warning", "assumption"]


class Sentence(NamedTuple):
    text: str
    role: Role = "finding"
    detail: bool = False
    """It is left out of the short answer."""


class Heading(NamedTuple):
    """It starts a section. If it starts the answer, it is the title."""

    text: str
    tab: str = ""
    """In a workbook, the section has a worksheet of this name to itself."""
    detail: bool = False


class Chart(NamedTuple):
    """A picture of figures that a table also gives, so a medium that cannot draw leaves it out."""

    title: str
    shape: Literal["bars", "band"]
    across: str
    up: str
    """What the two axes measure."""
    rows: Sequence[Sequence[Entry]]
    """Evenly spaced. Each is a label, and then a bar's height or a band's low, middle and high."""
    logarithmic: bool = False
    detail: bool = False


Block: TypeAlias = Heading | Sentence | FigureTable | Chart


Details: TypeAlias = Callable[[], Iterable[str | Block]]
"""Makes blocks that the short answer leaves out. It may be slow, so it is called on demand."""


class Answer:
    """Blocks in order. Plain text is a finding, and an empty block is dropped.

    >>> answer = Answer("Play.", *assumptions(["One deck."]), lambda: ["It is close."])
    >>> answer.headline, answer.said("assumption"), len(answer.short().blocks)
    ('Play.', ['One deck.'], 2)
    """

    def __init__(self, *parts: str | Block | Details) -> None:
        """The first plain text is the headline."""
        self.parts = [Sentence(part) if isinstance(part, str) else part for part in parts]
        if plain := [place for place, part in enumerate(parts) if isinstance(part, str)]:
            self.parts[plain[0]] = Sentence(str(parts[plain[0]]), "headline")

    @cached_property
    def blocks(self) -> list[Block]:
        made = (in_detail(part()) if callable(part) else [part] for part in self.parts)
        return [block for blocks in made for block in blocks if _contents(block)]

    @property
    def headline(self) -> str:
        return self.said("headline")[0]

    @property
    def title(self) -> str:
        return next((b.text for b in self.blocks[:1] if isinstance(b, Heading)), "")

    def said(self, *roles: Role) -> list[str]:
        return [b.text for b in self.blocks if isinstance(b, Sentence) and b.role in roles]

    def short(self) -> "Answer":
        return Answer(*(part for part in self.parts if not (callable(part) or part.detail)))

    @property
    def has_details(self) -> bool:
        return any(callable(part) or (part.detail and _contents(part)) for part in self.parts)


def warnings(texts: Iterable[str]) -> list[Sentence]:
    return [Sentence(text, "warning") for text in texts]


def assumptions(texts: Iterable[str]) -> list[Sentence]:
    return [Sentence(text, "assumption") for text in texts]


def in_detail(parts: Iterable[str | Block]) -> list[Block]:
    return [_block(part)._replace(detail=True) for part in parts]


def _contents(block: Block) -> Sequence[object]:
    return block.text if isinstance(block, Heading | Sentence) else block.rows


def _block(part: str | Block) -> Block:
    return Sentence(part) if isinstance(part, str) else part
