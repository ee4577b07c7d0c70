"""An answer as a CSV file: its sentences and tables, one after another, with numbers as numbers."""

from collections.abc import Iterator, Sequence

from cardpit.answers.blocks import Answer, Heading, Sentence
from cardpit.answers.figures import Entry, Figure, FigureTable
from cardpit.core.spreadsheets import BYTE_ORDER_MARK, Convertible, csv_line


def as_csv(answer: Answer) -> bytes:
    lines = (csv_line(map(_written, row), "\r\n") for row in _rows(answer))
    return (BYTE_ORDER_MARK + "".join(lines)).encode()


def _rows(answer: Answer) -> Iterator[Sequence[Entry]]:
    for before, block in zip([None, *answer.blocks], answer.blocks, strict=False):
        if isinstance(before, Sentence | FigureTable) and not isinstance(block, Sentence):
            yield []
        if isinstance(block, Heading | Sentence):
            yield [block.text]
        elif isinstance(block, FigureTable):
            yield from filter(any, ([block.title], block.headings, *block.rows, [block.note]))


def _written(entry: Entry) -> str:
    return Convertible(entry.plain) if isinstance(entry, Figure) else entry
