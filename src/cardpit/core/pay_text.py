"""The first step in reading a pay table: text becomes lines of names, figures and other words.

The bet says which words name one of its rows. `pay_rows` takes the next step.
"""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from cardpit.core.errors import CardpitError
from cardpit.core.numbers import WORDS
from cardpit.core.odds import PAYS_IN_WORDS, in_digits, read_prize
from cardpit.core.text import plain

Find = Callable[[str], str | None]
"""Gives the row that some words name, in its one spelling."""

NAME, FIGURE, WORD, FILLER = "NFW."
BLANK = "-"
"""The figure of an empty cell."""
AS_ODDS = rf"[0-9](?:[ -]?(?:to|for)[ -]?| ?[-:/] ?)[0-9]|{PAYS_IN_WORDS}|[$€£]|chip|jackpot|meter"
"""Found in a figure that can only be what a row pays."""
BETS = r"pairs?[ _-]?(?:plus|\+(?![0-9]))|(?:6|six)[ _-]?card[ _-]?bonus|ante[ _-]?bonus|prime\b"
SCHEDULE = r"(?:pay ?)?(?:table|schedule|option|version) ?(?:no\. )?(?:[a-z]|[0-9]{1,2}|[ivx]+)\b"

_NUMBER = (
    r"(?>(?:[0-9]{1,3}(?:[,'_][0-9]{3})+(?![0-9])|[0-9]+(?: 0[0-9]{2}(?![0-9]))+"
    r"|[0-9]+,[0-9]+(?=$|\t| ?%| to |(?<=,[0-9]{2});)|[0-9]+|(?=\.[0-9]))"
    r"(?:\.[0-9]+)*(?:e-?[0-9]+|[km]\b)?)"
)
_TO = r"(?:[ -]?(?:to|for)[ -]?|[:/])"
_METER = "(?:the )?(?:progressive )?(?:jackpot meter|meter|jackpot)"
# A dash is a minus sign only if it has a space before it and none after.
_SIGN = r"(?:(?<![^\s=:(,;])[-+])?"
_UNIT = r"x\b| ?(?:%|chips?\b|[$€£](?! ?[0-9]))"
_RATIO = rf"(?:-{_NUMBER}:|{_TO}){_NUMBER}(?!:[0-9])"
_DASHED = rf"(?:-{_NUMBER})++(?!{_TO}[0-9])"
# A mark binds more tightly without spaces, so `spread 1 - 5-1` has the figure `5-1`.
_SPACED_RATIO = rf"(?: [-:/] [12]| - 11(?=\t))(?!(?:{_TO}|[-.,]| [-:/] |)[0-9]| ?%)"
_EMPTY = r"n/a\b|(?<=\t)(?:-+|na|none)(?=\t|$)"
_FIGURE = (
    rf"(?:1|one) in {_NUMBER}|[$€£] ?{_NUMBER}|(?:{_NUMBER} ?% (?:of )?)?{_METER}\b"
    rf"|{_SIGN}{_NUMBER}(?:{_UNIT}|{_RATIO}|{_DASHED}|{_SPACED_RATIO})?"
    rf"|(?:{PAYS_IN_WORDS})(?![a-z]| if| when| though)|{_EMPTY}"
)
# These hold a number or a hand's name, yet are neither.
_TITLES = (
    rf"{BETS}|(?:3|three)[ -]?card (?:poker|bonus)|red[ -]dog|{SCHEDULE}(?=[:\t)]|$|\.? [a-z])"
    r"|(?:pays?|payouts?|odds)(?: are)?[ (]+(?:x )?to 1\b"
    r"|best (?:5|five) (?:out of|of|from) (?:the )?(?:6|six)\b|not? less than(?= the following)"
)
# These hold a number, yet are no figure.
_WORD = (
    r"(?:must be )?(?:18|19|21)\+|must be [0-9]+|1-800-\S+|[0-9][ -]cards?\b|spread (?=[0-9])"
    r"|for[ -]1\b|1 in\b(?! [0-9])"
)
# A comma that divides cells, and neither thousands nor decimals.
_CSV = r'(?i)[a-z+")],[-+"$0-9]|^[-0-9]{1,4},[0-9]{1,2}(?:[: ][^,]*)?$'
_MARKS = r"[-\s:=,;/>→()•·▪●►~&.!?]"
_FILLERS = (
    "a an the any and or of for on at is are in with you your player's get gets have has hand "
    "hands spread pay pays paid paying payout payouts payoff out win wins odds bet bets wager "
    "will shall be receives returns bonus each"
)
# An aside of these words only describes its row. `in spades` or `jacks or better` would change it.
_DESCRIBES = (
    r"(?:such as|like|e\.?g|ex|for example)\b.*|(?:(?:[23]|two|three|four|five|all|any|one|an?|the"
    r"|of|in|and|not?|non|same|equal|different|mixed|match\w*|identical|cards?|suit\w*|ranks?|row"
    r"|values?|third|sequen\w+|consecutive|order|run|plus|other|kicker"
    r"|(?:(?:10|[2-9tjqka])[♠♥♦♣]?[-, ]*){3,6})\b\W*)++"
)
_LONGEST_NAME = 12  # in words


class Entry(NamedTuple):
    kind: str
    text: str
    marks: str = ""
    """The spaces and punctuation before it."""
    row: str = ""
    """For a name, the row that it names."""


class TextLine(NamedTuple):
    text: str
    entries: list[Entry]

    @property
    def shape(self) -> str:
        """A letter for each entry that matters: `NFF` is a name and two figures."""
        return "".join(entry.kind for entry in self.entries).replace(FILLER, "")

    def of(self, *kinds: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind in kinds]


def tidy(typed: str) -> str:
    r"""In lower case, with one tab between cells, and no markup, rules or numbering.

    >>> tidy("## Pays\n|--|--|\n| **Flush** | 3 to one |\n2. Pair ..... evens")
    'pays\nflush\t3 to 1\npair\tevens'
    """
    text = typed.replace("\\n", "\n").replace("\\t", "\t")  # as a shell leaves them
    text = re.sub(r"(?i)<(?:br|/tr|/li|/p)\b[^<>]*>", "\n", text.replace("—", " - "))
    text = re.sub(r"(?i)</?[a-z][^<>]*>", "", re.sub(r"(?i)</t[dh]>\s*<t[dh][^<>]*>", "\t", text))
    text = re.sub(r"(?i)\bno other hands? (?:wins?|pays?|is paid)\b", "all other hands lose", text)
    lines = []
    for line in text.replace("\u2019", "'").splitlines():
        if re.search(_CSV, line) and "=" not in line:
            line = "\t".join(next(csv.reader([line])))
        line = re.sub(r"""(?<=\w)\[[0-9]\]|["“”*†#`\[\]{}®™]|(?<!\w)'|'(?!\w)""", "", line)
        line = re.sub(r"^\s*[|│]|[|│]\s*$", "", line).lstrip()
        cells = re.split(r"\s*(?:…|[.·_](?: ?[.·_…])+)[\s.…]*| *[\t|│] *|[^\S\t]{2,}(?=\S)", line)
        line = "\t".join(in_digits(plain(cell)) or BLANK for cell in cells)
        if re.search(r"[^\W_]", line):
            lines.append(re.sub(r"^\(?(?:[0-9]{1,2}|[a-z]|[ivx]+)[.)]\s(?=[a-z]|. of)", "", line))
    return "\n".join(lines)


def scan(text: str, find: Find) -> list[TextLine]:
    """Divide each line of a `tidy` text into its entries.

    >>> [line.shape for line in scan("a flush (all one suit) pays 3-1", {"flush": "flush"}.get)]
    ['NF']
    """
    lines = pairwise([*text.split("\n"), ""])
    return [TextLine(line, _entries(line, below, find)) for line, below in lines]


def _entries(line: str, below: str, find: Find) -> list[Entry]:
    entries: list[Entry] = []
    at = 0
    while piece := next(_pieces(line, at), None):
        last = next((e for e in reversed(entries) if e.kind != FILLER), Entry(WORD, ""))
        marks, (row, end) = line[at : piece.start()], _name(line, piece.start(), below, find)
        if marks.endswith(("(", "\t")) and last.kind != WORD:
            aside = re.split(r"[)\t]", line[piece.start() :])[0]
            if _adds_nothing(aside, marks.endswith("("), last, find):
                at = piece.start() + len(aside)
                continue
        # The 11 of `trips 11 spread 1 5`, and the tie of `pair tie`, are what the last row pays.
        if row and piece["F"]:
            after = next(_pieces(line, piece.end()), piece)
            other, other_end = _name(line, after.start(), below, find)
            if (other and other_end > end) or (last.kind == NAME and (other or end == piece.end())):
                row = ""
        if row:
            entries.append(Entry(NAME, line[piece.start() : end], marks, row))
        else:
            filler = piece["title"] or piece[0] in _FILLERS.split()
            entries.append(
                Entry(FIGURE if piece["F"] else FILLER if filler else WORD, piece[0], marks)
            )
        at = end if row else piece.end()
    return entries


def _pieces(line: str, at: int) -> Iterator[re.Match[str]]:
    """Each title, figure, word or symbol from there on."""
    word = rf"[^\W0-9_]+(?:'[a-z]+)?|(?!{_MARKS}|_)."
    return re.compile(rf"(?P<title>{_TITLES})|{_WORD}|(?P<F>{_FIGURE})|{word}").finditer(line, at)


def _name(line: str, start: int, below: str, find: Find) -> tuple[str, int]:
    """The row that is named from there on, and where its name ends. Numbers alone name none."""
    ends = []
    for piece, _ in zip(_pieces(line, start), range(_LONGEST_NAME), strict=False):
        if "\t" in line[start : piece.end()]:
            break
        # The 1 of `spread 1:5` may end a name that has no number yet.
        if cut := re.match("[a-z =]+[0-9]+(?=:| [-:] )", line[start : piece.end()]):
            ends.append(start + cut.end())
        ends.append(piece.end())
    # The longest comes first. A card such as `as`, or odds such as `4 to 1`, is no name.
    labels = ((line[start:end], end) for end in sorted({*ends}, reverse=True))
    found = [
        (row, end)
        for label, end in labels
        if re.search(r"[a-z]{2}|^[a-z]|-[jqka]|\+$", label)
        and not re.fullmatch(r"a[st]\b(?! least).*|[0-9]+ to [0-9]+", label)
        if (row := find(label))
    ]
    if not found:
        return "", start
    longest = line[start : found[0][1]]
    figure = re.compile(rf"(?:{_MARKS}|pay\w*|paid|wins?|odds|at|of)*?(?:{_FIGURE})")
    paid = [(row, end) for row, end in found if figure.match(f"{line}\t{below}", end)]
    if re.fullmatch(PAYS_IN_WORDS, longest):  # `loser` names a row only in `loser -1`
        return paid[0] if paid and start == 0 else ("", start)
    if longest in WORDS and (start or not re.match(r"\w+[\s:=]", line)):
        return "", start  # the `two` of `6-4-two` is no row
    # Only a number at the end of the longest name could be a figure instead.
    return paid[0] if paid and longest[-1].isdigit() else found[0]


def _adds_nothing(aside: str, bracketed: bool, last: Entry, find: Find) -> bool:
    """Whether words in brackets, or in a cell of their own, only repeat or describe the `last`."""
    if bracketed and last.kind == FIGURE:
        with suppress(CardpitError):
            return read_prize(aside) == read_prize(last.text)
    if row := find(aside):
        return bracketed and row == last.row
    return bool(re.search("[a-z♠♥♦♣]|-.+-", aside) and re.fullmatch(_DESCRIBES, aside))


def name_numbers(lines: list[TextLine], find: Find) -> list[TextLine]:
    """Take a bare number for a row's name, as in `2  4:1`, where its place shows that it is."""
    lines = [TextLine(line.text, [*line.entries]) for line in lines]
    places = [(ln, n) for ln in lines for n, entry in enumerate(ln.entries) if entry.kind != FILLER]
    several, last = sum(FIGURE in line.shape for line in lines) > 1, WORD
    for (line, n), (next_line, m) in pairwise(places):
        entry, after = line.entries[n], next_line.entries[m]
        starts = several and re.fullmatch("FF+", line.shape) and entry is line.of(FIGURE)[0]
        in_pairs = after.marks == " " and re.fullmatch(r"(\S+ \S+[,;] )+\S+ \S+", line.text)
        leads = re.search(AS_ODDS, after.text) and not ("," in after.marks or find(after.text))
        placed = starts or in_pairs or leads or re.search("=|: ", after.marks)
        # 777 may be three sevens, but 250 is no 2-5-10.
        number = re.fullmatch(r"[0-9]{1,2}|([0-9])\1\1|[0-9]+[- ].+", entry.text)
        if last != NAME and entry.kind == after.kind == FIGURE and number and placed:
            row = find(entry.text)
            line.entries[n] = entry._replace(kind=NAME, row=row) if row else entry
        last = line.entries[n].kind
    return lines
