"""The lines round a pasted pay table: titles, column heads, a house edge and other small print."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from cardpit.core.errors import MalformedError
from cardpit.core.odds import Prize
from cardpit.core.pay_text import BETS, FIGURE, NAME, SCHEDULE, WORD, TextLine
from cardpit.core.text import listed, plain, quote

# Column heads: of the names, of what is no pay, of pays, and of any figures.
NAME_HEAD = (
    r"(?:(?:player\S*|winning|your|\S+.card) )?(?:hand|outcome|result|event|spread)s?"
    r"(?: rank\w*| type)?"
)
NOT_PAYS = (
    r"combinations?|combos|permutations|ways|count|number|probabilit\w+|prob\b|chances?|frequency"
    r"|hits?\b|contribution|expected \w+|ev\b|percent\w*|true odds|odds (?:against|of \w+)|rank\b"
    r"|envy|(?:1|one) in\b|total (?!return)\w+"
)
PAYS = r"pay ?o(?:ut|ff)s?(?: odds)?|pays?\b|prize|wins?\b|award|bonus"
HEAD = rf"{BETS}|{SCHEDULE}|total return|decimal odds|{NOT_PAYS}|{PAYS}|odds|returns?"

_SHARE = r"-?(?:[0-9]{1,3}(?:[.,][0-9]{1,8})?(?: ?%| per ?cent)|[0-9]{0,3}\.[0-9]{1,8}\b)"
_STATISTIC = (
    r"(?:house |casino )?(?P<edge>edge|advantage)|(?P<back>rtp|return to player|payback)"
    r"|hit (?:rate|frequency)|standard deviation|variance|element of risk"
)
_STAKE = r"(?:\w+'?s? ){0,3}?(?:stake|bet|wager)s?\b"
_COUNTS_STAKE = (
    rf"\b(?:incl(?:ud\w+|usive of|\.)?|counts?) {_STAKE}|\bfor[ -]1\b|total returns?|decimal odds"
    r"|\b(?:stake|bet|wager)s? (?:is |are )?(?:included|(?:not|never) (?:returned|refunded))"
)
_LEAVES_STAKE = (
    rf"(?:(?:not|n't|never) includ\w+|exclu\w+(?: of)?|in addition to|plus) {_STAKE}"
    r"|\b(?:stake|bet|wager)s? (?:is |are )?(?:not included|returned)|not for 1|\bto[ -]1\b"
)
HOUSE_RULE = (
    r"\b(?:dealer|qualif\w+|decks?|shoe|ties? (?:go|goes|wins?|loses?)|fold\w*|forfeit\w*"
    r"|max(?:imum)?|min(?:imum)?|aggregate|cap(?:ped)?|limits?|envy|raises?|face[- ]up|required)\b"
)
_OF_PAYING = (
    r"\b(?:pays|paid|pay(?! ?(?:table|out|off|schedule))|wins|los[et]s?|push\w*|includ\w+"
    r"|stakes?|kept|keeps|retain\w*|refund\w*|returned"
    r"|(?:payouts?|payoffs?|odds|prizes|winnings) (?:is|are|will|may|subject|double|\w+ed))\b"
)
# A sentence of these words, the fillers and the names of rows says nothing that the rows do not.
_ORDINARY = (
    "accordance according all also amounts ante as based below better bonuses by card cards "
    "dealer's dealt depending do does figures follow following follows he her here higher highest "
    "his how if independent it its least listed made malfunction only optional original outcome "
    "own payable payoffs per placed play player players plays poker posted prizes quoted rate "
    "rates regardless result schedule settled she shown side stated table tables that their these "
    "they this three to void voids what whatever when which winning winnings"
)


class Remarks(NamedTuple):
    """What came with a table, and is no part of the rules."""

    small_print: tuple[str, ...] = ()
    """Lines that speak of other house rules, which they did not set."""
    edges: tuple[Decimal, ...] = ()
    """Any house edge that was printed, in percent and with the decimals that it had."""
    kept: Mapping[str, Fraction | Prize] = {}
    """The rows that an edit left out, with the odds that they kept."""


def take_edges(text: str) -> tuple[str, tuple[Decimal, ...]]:
    r"""The text without its house edges and other statistics, and those edges.

    >>> take_edges("pays (rtp 92.7%)\nhouse edge: 7.28%")
    ('pays ()\n', (Decimal('7.3'), Decimal('7.28')))
    """
    edges = [
        -Decimal(n).scaleb(2) for n in re.findall(r"(?m)^totals?\b.*\s(-0?\.[0-9]{1,9})$", text)
    ]

    def take(said: re.Match[str]) -> str:
        shares = said["before"] or said["after"] or ""
        for share in re.findall(_SHARE, shares) if said["edge"] or said["back"] else ():
            number = Decimal(re.sub("[^-0-9.]", "", share.replace(",", ".")))
            percent = number if abs(number) >= 1 or not share[-1].isdigit() else number.scaleb(2)
            edges.append(100 - percent if said["back"] else percent)
        return "" if shares else said[0]

    after = rf"(?:[^0-9\n]|\b[0-9][ -](?:card|deck)){{0,50}}?\s?(?P<after>(?:{_SHARE}[ \t]?)+)"
    pattern = rf"(?P<before>{_SHARE}(?<=%) )?\b(?:{_STATISTIC})\b(?(before)|(?:{after})?)"
    return re.sub(pattern, take, text), tuple(edges)


def counts_stake(words: str) -> bool:
    """Whether a head or a line says that the figures are "for 1"."""
    return bool(re.search(_COUNTS_STAKE, re.sub(_LEAVES_STAKE, "", words)))


def check_prose(above: Sequence[TextLine], below: Sequence[TextLine] = ()) -> tuple[str, ...]:
    """Refuse a line that is no row, yet may change the table. Give those on other house rules."""
    rules = []
    for line in (*above, *below):
        said = re.sub(f"{_LEAVES_STAKE}|{_COUNTS_STAKE}", "", line.text)
        speaks = re.search(_OF_PAYING, said) and not (line in above and "\t" in said)
        rest = re.sub(rf"\b(?:{NAME_HEAD}|{HEAD})|[0-9].cards?", " ", said)
        odd = [e for e in line.of(WORD, FIGURE) if e.text in rest]
        words = [e.text for e in odd if e.text not in _ORDINARY.split()]
        figures = [e.text for e in odd if e.kind == FIGURE and re.search("[0-9]", e.text)]
        if line.shape.startswith(NAME) and "or better" not in said:
            is_cell = re.match(rf"\W*{re.escape(line.of(NAME)[0].text)}(\t|: | =)", line.text)
            if is_cell or (not words and (speaks or (line in below and line.shape == NAME))):
                raise MalformedError(f"{quote(plain(line.text))} needs odds, like 4 to 1.")
        # A table's limits are sums of money. Any other figure may be a row's odds.
        may_pay = any(figure[0] not in "$€£" for figure in figures)
        of_a_row = NAME in line.shape and (speaks or figures)
        if re.search(HOUSE_RULE, said) and not (may_pay or of_a_row):
            rules += [plain(line.text).strip(". ")] * bool(words or "envy" in said)
        elif figures or (speaks and words):
            raise MalformedError(
                f"{quote(plain(line.text), 100)} cannot be read as a row or a title, because of "
                f"{listed(map(quote, words[:3]), 'and')}. Mend it, or leave it out."
            )
    return tuple(rules)
