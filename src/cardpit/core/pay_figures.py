"""A pay table as figures alone: `40-30-6-4-1` or, where each is a pair, `40/1 30/1 6/1`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from cardpit.core.errors import MalformedError
from cardpit.core.odds import read_odds, spell_odds
from cardpit.core.text import counted, listed, plain, quote, two_readings

_MOST_FIGURES, _MOST_DOUBTFUL_COMMAS = 2000, 8


def split_figures(text: str, counts: range) -> list[str]:
    """Divide a list of odds into its figures. Of two readings, take one whose count is legal.

    >>> split_figures("5-4-2-1", range(1, 12)), split_figures("5-1, 4-1", range(1, 12))
    (['5', '4', '2', '1'], ['5-1', '4-1'])
    >>> split_figures("1,000,200", range(2, 3))
    ['1_000', '200']
    """
    tidy = plain(text).strip("() ").rstrip("-/,;. ").replace("even money", "evens")
    tidy = re.sub(r"[ -]?(:|to|for)[ -]?(?=[0-9])", r"\1", tidy)
    if re.search(r"(^|[-/,;] ?)-|[0-9] -[0-9]", tidy):
        raise MalformedError(f"{quote(text)} has a negative figure or a dash too many.")
    tidy = re.sub(r" ?([-/]) ?", r"\1", tidy)
    every = [figures for grouped in _groupings(tidy) for figures in _divisions(grouped)]
    legal = [figures for figures in every if len(figures) in counts]
    if not legal:
        return _divisions(tidy)[0]
    # With nothing but commas, as a program writes a list, they all separate.
    if len(legal) == 1 or (not re.search(r"[-/; ]", tidy) and legal[0] == tidy.split(",")):
        return legal[0]
    raise two_readings(plain(text), *(spell_figures(map(read_odds, each)) for each in legal[:2]))


def _groupings(text: str) -> Iterator[str]:
    """The text with `_` for each set of its commas that could be grouping thousands."""
    first, *rest = re.split(
        r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", text, maxsplit=_MOST_DOUBTFUL_COMMAS
    )
    for marks in product(",_", repeat=len(rest)):
        grouped = first + "".join(mark + part for mark, part in zip(marks, rest, strict=True))
        # Nobody writes a figure as `000`, or groups thousands as `1000,200`.
        if not re.search(r"(^|[-/,; ])0[0-9]{2}|[0-9]{4}_", grouped):
            yield grouped


def _divisions(text: str) -> list[list[str]]:
    """The figures that a text may hold, with each `a-b` as two figures or as odds of a to b."""
    items = re.split(r" ?[,;] ?| ", text) if text else []
    apart = [figure for item in items for figure in re.split("[-/]", item)]
    pairs = [item for item in items if re.fullmatch(r"[0-9._]+k?[-/][0-9.]+", item)]
    if len(items) < 2 or not pairs or len(apart) != len(items) + len(pairs):
        return [apart]
    to_one = all(re.search("[-/]1$", pair) for pair in pairs)
    if any(re.fullmatch(r"[0-9._]+k?", item) for item in items):
        # `5, 4, 2-1` falls as a pay table does. `5-1, 4-1, 2-1, 1` may well be odds.
        return [apart, items] if to_one and not falls([*map(read_odds, apart)]) else [apart]
    return [items] if to_one else [items, apart]


def read_figures(value: object, counts: range, rows: str) -> list[object]:
    """The figures of a text, a list or an array, if `counts` allows that many.

    `rows` says what they pay for. Each figure is left as it was written, for `read_odds`.
    """
    if isinstance(value, str):
        figures: list[object] = [*split_figures(value, counts)]
    elif isinstance(value, Iterable) and (
        isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1
    ):
        figures = list(islice(value, _MOST_FIGURES))
    else:
        figures = [value]
    if len(figures) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 2 else listed(counts)
        shown = plain(value) if isinstance(value, str) else value
        raise MalformedError(
            f"{quote(shown)} has {counted(len(figures), 'figure')}, "
            f"but this pay table needs {wanted}: {rows}."
        )
    return figures


def falls(odds: Sequence[Fraction]) -> bool:
    """Whether no figure is above the one before it."""
    return list(odds) == sorted(odds, reverse=True)


def spell_figures(odds: Iterable[Fraction]) -> str:
    """Odds as `--set` takes them: `40-30-6-4-1`."""
    figures = [*map(spell_odds, odds)]
    return (", " if any(" " in figure for figure in figures) else "-").join(figures)
