"""Pay tables, and the ways people write them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from cardpit.core.errors import MalformedError
from cardpit.core.odds import read_odds, spell_odds
from cardpit.core.text import counted, listed, plain, quote, slug, suggestion

MOST_CHARACTERS = 1000
_MOST_DOUBTFUL_COMMAS = 12

_OTHER_NAMES = {
    "trips": "three of a kind",
    "3ofakind": "three of a kind",
    "prial": "three of a kind",
    "quads": "four of a kind",
    "4ofakind": "four of a kind",
    "onepair": "pair",
    "miniroyalflush": "mini royal",
    "royal": "royal flush",
}


@dataclass(frozen=True)
class PayTable(Mapping[str, Fraction]):
    """Odds by the name of what wins them, from the top of the table down."""

    names: tuple[str, ...]
    odds: tuple[Fraction, ...]

    def __getitem__(self, name: str) -> Fraction:
        if name not in self.names:
            raise KeyError(name)
        return self.odds[self.names.index(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __str__(self) -> str:
        return "-".join(map(spell_odds, self.odds))

    def __repr__(self) -> str:
        return f"PayTable('{self}')"


@dataclass(frozen=True)
class HandRows:
    """The rows that a pay table of hands may have: `names`, and perhaps one more on `top`."""

    names: tuple[str, ...]
    top: str | None = None
    standard: str | None = None
    """Fills the rows that a table given by name leaves out."""

    def read(self, value: object) -> PayTable:
        """Read figures from the top down or rising, or odds by hand name."""
        if isinstance(value, str) and "=" in value:
            return self._read_names(_pairs(value))
        if isinstance(value, Mapping):
            return self._read_names(value.items())
        every = self._every_name()
        odds = read_figures(value, range(len(self.names), len(every) + 1), listed(every, "and"))
        if _rises(odds):
            odds = odds[::-1]
        return PayTable(every[-len(odds) :], odds)

    def spell(self, table: PayTable) -> str:
        """Write a table so that `read` gives it back: rising figures would be turned round."""
        if _rises(table.odds):
            return ", ".join(f"{name}={spell_odds(odds)}" for name, odds in table.items())
        return str(table)

    def _every_name(self) -> tuple[str, ...]:
        return (self.top, *self.names) if self.top else self.names

    def _read_names(self, given: Iterable[tuple[object, object]]) -> PayTable:
        every = self._every_name()
        known = {slug(name): name for name in every}
        known |= {other: name for other, name in _OTHER_NAMES.items() if name in every}
        found: dict[str, Fraction] = {}
        for key, odds in given:
            name = known.get(slug(str(key)))
            if name is None:
                hint = suggestion(str(key), every)
                raise MalformedError(f"This pay table has no row {quote(key)}. {hint}")
            if name in found:
                raise MalformedError(f"The odds for {name} are given twice. Keep one.")
            found[name] = read_odds(odds)
        if self.standard:
            found = {**self.read(self.standard), **found}
        if missing := [name for name in self.names if name not in found]:
            raise MalformedError(f"Give the odds for {listed(missing, 'and')} too.")
        names = tuple(name for name in every if name in found)
        return PayTable(names, tuple(found[name] for name in names))


def read_figures(value: object, counts: range, rows: str) -> tuple[Fraction, ...]:
    """Read a list of odds whose length is in `counts`. `rows` says what they pay for."""
    if isinstance(value, list | tuple):
        figures: Sequence[object] = value
    elif isinstance(value, str):
        figures = _split(value, counts)
    else:
        figures = [value]
    if len(figures) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 2 else listed(counts)
        raise MalformedError(
            f"{quote(value)} has {counted(len(figures), 'figure')}, "
            f"but this pay table needs {wanted}: {rows}."
        )
    return tuple(map(read_odds, figures))


def _rises(odds: Sequence[Fraction]) -> bool:
    return odds[0] < odds[-1] and list(odds) == sorted(odds)


def _pairs(text: str) -> list[tuple[str, str]]:
    """Read `flush=3, pair=1`."""
    if len(text) > MOST_CHARACTERS:
        raise MalformedError(f"{quote(text)} is too long for a pay table.")
    pairs = [part.partition("=") for part in re.split(r"[,;](?![0-9]{3}\b)", text) if part.strip()]
    return [(name, odds) for name, _, odds in pairs]


def _split(typed: str, counts: range) -> list[str]:
    if len(typed) > MOST_CHARACTERS:
        raise MalformedError(f"{quote(typed)} is too long for a pay table.")
    text = plain(typed).strip("[]() ").rstrip("-/,; ").replace("even money", "evens")
    text = re.sub(r"[ -]?(:|to|for)[ -]?(?=[0-9])", r"\1", text)
    if re.search(r"(^|[-/,;] ?)-|[0-9] -[0-9]", text):
        raise MalformedError(f"{quote(typed)} has a negative figure or a dash too many.")
    readings = [figures for figures in _readings(text) if len(figures) in counts]
    if not readings:
        return _separate(text)
    commas_only = not re.search(r"[-/; ]", text)
    if len(readings) == 1 or (commas_only and readings[0] == _separate(text)):
        return readings[0]
    first, second = ("-".join(map(spell_odds, map(read_odds, each))) for each in readings[:2])
    raise MalformedError(f"{quote(typed)} could mean {first} or {second}. Write one of those.")


def _readings(text: str) -> Iterator[list[str]]:
    """Each way to take the commas that could either group thousands or separate figures."""
    first, *rest = re.split(
        r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", text, maxsplit=_MOST_DOUBTFUL_COMMAS
    )
    for marks in product(",_", repeat=len(rest)):
        figures = _separate(first + "".join(m + part for m, part in zip(marks, rest, strict=True)))
        # Nobody writes a figure as `000`, or groups thousands as `1000,200`.
        if not any(re.search(r"^0[0-9]{2}|[0-9]{4}_", figure) for figure in figures):
            yield figures


def _separate(text: str) -> list[str]:
    return re.split(r" ?[-/,;] ?| ", text) if text else []
