"""The grammar of cards, as people and programs write them.

    cards    = (counted | run)*
    counted  = count plural [suit]          four kings, pair of 7s, 2 aces of hearts
    run      = suit rank+                   ♥J85, hearts J 8 5
             | rank+ [suit | suited]        J-8-5 of hearts, AKQs, Q-6-4 offsuit, Th, Qx

A suit covers its whole run only as a word, as a leading symbol, or as `s` after different ranks
with nothing between them. Any other suit belongs to the one rank beside it.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cardpit.core.errors import MalformedError
from cardpit.core.ranks import (
    ACE,
    RANK_FACES,
    RANK_LETTERS,
    RANK_NAMES,
    RANKS,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    plural,
)
from cardpit.core.text import plain, quote

MOST_CHARACTERS = 100_000  # room to name every card of a hundred decks

_RANK_WORDS = {name: rank for rank, name in RANK_NAMES.items()} | {"deuce": 2, "trey": 3}
_RANKS = _RANK_WORDS | {
    spelling.lower(): rank
    for spellings in (RANK_LETTERS, RANK_FACES)
    for rank, spelling in spellings.items()
}
_NUMBERED_RANKS = {str(rank): rank for rank in range(11, 15)}
_COUNTS = {"one": 1, "eleven": 11, "twelve": 12, "pair": 2, "trip": 3} | {
    RANK_NAMES[count]: count for count in range(2, 11)
}
_SUITS = {
    spelling: suit
    for spellings in (SUIT_LETTERS, SUIT_SYMBOLS, "♧♢♡♤", SUIT_NAMES, [n[:-1] for n in SUIT_NAMES])
    for suit, spelling in enumerate(spellings)
} | {"❤": SUIT_LETTERS.index("h")}
# Unicode's playing cards run ace to king, with a knight after the jack, in rows of sixteen.
_PICTURES = {
    0x1F0A0 + 16 * row + (1 if rank == ACE else rank + (rank > 11)): f" {RANK_LETTERS[rank]}{suit},"
    for row, suit in enumerate("shdc")
    for rank in RANKS
}


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


_RANK, _RANK_WORD, _COUNT = _any_of(_RANKS), _any_of(_RANK_WORDS), _any_of(_COUNTS)
_PLURAL = rf"(?:sixes|{_RANK_WORD}s|{_RANK}'s)(?![a-z])"
_GAP = r"""(?:[-\s,;:_/|+&()\[\]{}'"]|of(?!f)|and|with|the(?= )|an(?= ))*+"""
_TOKENS = {
    "counted": rf"(?:all )?(?:[1-9][0-9]{{0,2}}|{_COUNT})[-_ ]?{_PLURAL}"
    rf"|(?:pair of|trip) (?:{_PLURAL}|{_RANK}s(?![a-z0-9]))|(?:1|one) {_RANK_WORD}",
    # `four 7s` may be sevens or two cards, and `kings` does not say how many.
    "doubtful": rf"(?:two|three|four) (?!{_RANK_WORD}){_RANK}s(?![a-z0-9])|{_PLURAL}",
    "suited": "suited",
    "offsuit": r"off[- ]?suit(?:ed)?|unsuited|rainbow|off(?![a-z])|(?<=[0-9tjqka])[ox](?![fn])",
    "word": _any_of([*_RANKS, *_NUMBERED_RANKS, *_SUITS]) + "|(?<![0-9])0(?=[cdhs])",
}
_TOKEN = re.compile(f"{_GAP}(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _TOKENS.items())})")


class Named(NamedTuple):
    """A card as it was named, perhaps without a suit."""

    rank: int
    suit: int | None
    suited_with: int | None = None
    """For cards that share a suit which was not named: the place of the first of them."""


class _Token(NamedTuple):
    role: str
    """`rank`, `suit`, `suited`, `offsuit` or `counted`."""
    text: str
    joined: bool
    """Whether it touches the token before it."""


_END = _Token("end", "", False)


def read_names(*texts: str, numbers: bool = False) -> list[Named]:
    """The cards that some texts name. `numbers` lets 11 to 14 stand for jack to ace.

    >>> [(card.rank, card.suit) for card in read_names("2 kings", "5♠")]
    [(13, None), (13, None), (5, 3)]
    """
    cards: list[Named] = []
    for text in texts:
        _read_text(text, numbers, cards)
    return cards


def _read_text(typed: str, numbers: bool, cards: list[Named]) -> None:
    """Add the cards that a text names to `cards`."""
    tokens = [*_tokens(typed, numbers), _END, _END]
    at = 0
    while tokens[at] is not _END:
        if len(cards) > MOST_CHARACTERS:
            raise MalformedError("That is more cards than any shoe holds.")
        first = tokens[at]
        if first.role == "counted":
            suit = _SUITS.get(tokens[at + 1].text) if _is_suit_word(tokens[at + 1]) else None
            count, rank = _count(first.text)
            cards += [Named(rank, suit)] * count
            at += 1 if suit is None else 2
            continue
        lead = first if first.role in ("suit", "suited", "offsuit") else None
        start = end = at + (lead is not None)
        while tokens[end].role == "rank":
            end += 1
        if start == end:
            raise MalformedError(f"The suit {quote(first.text)} in {quote(typed)} has no rank.")
        run, after = tokens[start:end], tokens[end]
        trails = after.role in ("suit", "suited", "offsuit") and not _leads(after, tokens[end + 1])
        if lead:
            run = run[: _reach_forward(lead, run, after if trails else _END, tokens[end + 1])]
            _add_run(cards, run, lead.role, lead.text)
            at = start + len(run)
        elif trails:
            role, covered = _reach_back(run, after)
            _add_run(cards, run[:-covered], "offsuit")
            _add_run(cards, run[-covered:], role, after.text)
            at = end + 1
        else:
            _add_run(cards, run, "offsuit")
            at = end


def _is_suit_word(token: _Token) -> bool:
    return token.role == "suit" and len(token.text) > 1


def _leads(suit: _Token, following: _Token) -> bool:
    """In `A ♥10` the suit belongs to the rank that it touches."""
    return following.role == "rank" and following.joined and not suit.joined


def _reach_forward(lead: _Token, run: list[_Token], after: _Token, following: _Token) -> int:
    """How many of the ranks after a leading suit it covers. `after` may be the last one's suit."""
    # The diamond leads the king in `♥A♦K` and `♥ A ♦ K`, but is the queen's own in `♥A Q♦ K`.
    leads = (
        following.role == "rank"
        and after.joined == following.joined == run[0].joined
        and after.text not in SUIT_LETTERS
    )
    covered = run if after is _END or leads else run[:-1]
    different = len({_rank(rank.text) for rank in covered}) == len(covered)
    return max(len(covered), 1) if different and lead.text not in SUIT_LETTERS else 1


def _reach_back(run: list[_Token], suit: _Token) -> tuple[str, int]:
    """What the suit after a run of ranks says, and of how many of its last ranks."""
    if suit.text == "s" and suit.joined:
        start = max(place for place, rank in enumerate(run) if not place or not rank.joined)
        ranks = [_rank(rank.text) for rank in run[start:]]
        return ("suited", len(ranks)) if len(set(ranks)) == len(ranks) > 1 else ("suit", 1)
    different = len({_rank(rank.text) for rank in run}) == len(run)
    whole_run = suit.role != "suit" or (_is_suit_word(suit) and different)
    return suit.role, len(run) if whole_run else 1


def _add_run(cards: list[Named], run: list[_Token], role: str, suit: str = "") -> None:
    named_suit = _SUITS[suit] if role == "suit" else None
    shared = len(cards) if role == "suited" else None
    cards += [Named(_rank(rank.text), named_suit, shared) for rank in run]


def _rank(word: str) -> int:
    return _RANKS.get(word) or _NUMBERED_RANKS.get(word, 10)  # some programs write a ten as 0


def _count(text: str) -> tuple[int, int]:
    """How many cards `four kings` names, and their rank."""
    match = re.fullmatch(rf"(?:all )?([0-9]+|{_COUNT})(?: of)?[-_ ]?({_RANK})(?:e?s|'s)?", text)
    assert match
    return _COUNTS.get(match[1]) or int(match[1]), _RANKS[match[2]]


def _tokens(typed: str, numbers: bool) -> list[_Token]:
    if len(typed) > MOST_CHARACTERS:
        raise MalformedError(f"That list of cards is longer than {MOST_CHARACTERS:,} characters.")
    text = plain(_without_articles(typed).translate(_PICTURES).replace("’", "'"))
    tokens, at = [], 0
    while (match := _TOKEN.match(text, at)) and (numbers or match["word"] not in _NUMBERED_RANKS):
        role = str(match.lastgroup)
        word, joined = match[role], match.start(role) == at
        if role == "doubtful":
            raise _doubt(word)
        if role == "word":
            role = "suit" if word in _SUITS else "rank"
        tokens.append(_Token(role, word, joined))
        at = match.end()
    if not re.fullmatch(_GAP, text[at:]):
        start = at if text[at] in " ," else max(text.rfind(mark, 0, at) for mark in " ,") + 1
        word = re.split("[ ,]", text[start:].lstrip(" ,") or text)[0]
        raise MalformedError(
            f"{quote(word)} is not a card. Write a rank (2 to 10, J, Q, K, A) "
            "and a suit (c, d, h, s), like Th or Qs."
        )
    return tokens


def _without_articles(text: str) -> str:
    """Drop each `a` that is no ace: those of `a king and a 5`, but not those of `a k 5`."""
    alone = r"(?:$|,| (?i:and|with|of)\b)"
    start = r"(^|, |(?i:\b(?:and|with) ))"
    in_prose = re.search(rf"\b(?:and|with) a {_RANK}|\bpair\b|{_RANK_WORD}e?s\b", text.lower())
    text = re.sub(rf"{start}[aA](?= (?i:pair\b|{_RANK_WORD} of\b))", r"\1", text)
    if in_prose:
        text = re.sub(rf"^A(?= (?i:{_RANK_WORD}){alone})", "", text)
    ranks = _RANK if in_prose else _RANK_WORD
    return re.sub(rf"{start}a(?= (?i:{ranks}){alone})", r"\1", text)  # a capital stays an ace


def _doubt(words: str) -> MalformedError:
    if " " not in words:
        return MalformedError(f"{quote(words)} does not say how many. Write it like 'two {words}'.")
    count, rank = _count(words)
    return MalformedError(
        f"{quote(words)} could mean '{count} {plural(rank)}' or the two cards "
        f"'{count} {RANK_FACES[rank]}s'. Write one of those."
    )
