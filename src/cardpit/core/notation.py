"""Cards as people write them: `Th`, `10♥`, `♥10`, `AhKd2c`, `ten of hearts`, `Q-6-4`."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple, TypeAlias

from cardpit.core.cards import (
    CARDS_BY_CODE,
    RANK_FACES,
    RANK_LETTERS,
    RANK_NAMES,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_SYMBOLS,
    Card,
    Cards,
    card_of,
    check_copies,
    plural,
)
from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.text import plain, quote

CardsLike: TypeAlias = str | Iterable[Card | str]

MOST_CHARACTERS = 100_000  # room to name every card of a hundred decks

_RANKS = {
    spelling.lower(): rank
    for spellings in (RANK_LETTERS, RANK_FACES, RANK_NAMES)
    for rank, spelling in spellings.items()
} | {"deuce": 2, "trey": 3}
_NUMBERED_RANKS = {str(rank): rank for rank in range(11, 15)}
_SUITS = {
    spelling: suit
    for spellings in (SUIT_LETTERS, SUIT_SYMBOLS, "♧♢♡♤", SUIT_NAMES, [n[:-1] for n in SUIT_NAMES])
    for suit, spelling in enumerate(spellings)
} | {"❤": SUIT_LETTERS.index("h")}
_WORDS = "|".join(sorted([*_RANKS, *_NUMBERED_RANKS, *_SUITS], key=len, reverse=True))
_GAP = r"""(?:[-\s,;/|+&()\[\]{}'"]|of|and)*+"""
_TOKEN = re.compile(f"({_GAP})({_WORDS})")


class Named(NamedTuple):
    """A card as it was named, perhaps without a suit."""

    rank: int
    suit: int | None


class Reading(NamedTuple):
    """The cards of each group that was read, and whether any suit had to be supplied."""

    groups: tuple[Cards, ...]
    suits_assumed: bool


def read_cards(*groups: CardsLike, decks: int = 1, numbers: bool = False) -> Reading:
    """Read groups of cards that come out of one shoe, such as a hand and the dealer's cards.

    Cards named without suits get different suits within their group, and never one that the shoe
    has run out of. `numbers` lets 11 to 14 stand for jack to ace.
    """
    if len(exact := [cards for cards in map(coded, groups) if cards is not None]) == len(groups):
        check_copies(sum(exact, ()), decks)
        return Reading(tuple(exact), False)
    named = [name_cards(group, numbers=numbers) for group in groups]
    suited = [card_of(rank, suit) for group in named for rank, suit in group if suit is not None]
    check_copies(suited, decks)
    for rank, copies in Counter(card.rank for group in named for card in group).items():
        if copies > 4 * decks:
            holder = "one deck holds" if decks == 1 else f"{decks} decks hold"
            raise IllegalError(f"That is {copies} {plural(rank)}, but {holder} only {4 * decks}.")
    taken = Counter(suited)
    cards = tuple(_supply_suits(group, taken, decks) for group in named)
    if not numbers:
        for names, group in zip(named, cards, strict=True):
            _check_suits_differ(names, group)
    return Reading(cards, len(suited) < sum(map(len, named)))


def coded(cards: CardsLike) -> Cards | None:
    """The quick way, for `Card`s and for codes such as `Ah Kd`. None for anything else."""
    if isinstance(cards, str) and len(cards) <= MOST_CHARACTERS:
        cards = cards.split()
    if not isinstance(cards, (list, tuple)):  # an iterator must be left unread
        return None
    try:
        return tuple([card if isinstance(card, Card) else CARDS_BY_CODE[card] for card in cards])
    except (KeyError, TypeError):
        return None


def name_cards(cards: CardsLike, *, numbers: bool = False) -> list[Named]:
    """Read the rank of each card, and its suit where one is given."""
    if isinstance(cards, str):
        return _read_text(cards, numbers)
    if not isinstance(cards, Iterable):
        raise MalformedError(f"{quote(cards)} is not a list of cards. Write them like 'Ah Kd 2c'.")
    return [
        named
        for card in cards
        for named in (
            [Named(card.rank, card.suit)]
            if isinstance(card, Card)
            else _read_text(str(card), numbers)
        )
    ]


def _read_text(typed: str, numbers: bool) -> list[Named]:
    if len(typed) > MOST_CHARACTERS:
        raise MalformedError(f"That list of cards is longer than {MOST_CHARACTERS:,} characters.")
    tokens = _tokens(plain(typed), numbers)
    cards: list[Named] = []
    at = 0
    while at < len(tokens):
        (word, _), (second, second_joined), (third, third_joined) = [
            *tokens[at : at + 3],
            *[("", False)] * 2,
        ][:3]
        # In `A ♥10` the suit belongs to the rank that it touches.
        suit_is_taken = third_joined and not second_joined and third not in _SUITS
        if word in _SUITS:
            if not second or second in _SUITS:
                raise MalformedError(f"The suit {quote(word)} in {quote(typed)} has no rank.")
            cards.append(Named(_rank(second), _SUITS[word]))
        elif second in _SUITS and not suit_is_taken:
            cards.append(Named(_rank(word), _SUITS[second]))
        else:
            cards.append(Named(_rank(word), None))
        at += 1 if cards[-1].suit is None else 2
    return cards


def _rank(word: str) -> int:
    return _RANKS.get(word) or _NUMBERED_RANKS[word]


def _tokens(text: str, numbers: bool) -> list[tuple[str, bool]]:
    """Split into ranks and suits, each marked with whether it touches the one before."""
    tokens, at = [], 0
    while (match := _TOKEN.match(text, at)) and (numbers or match[2] not in _NUMBERED_RANKS):
        tokens.append((match[2], not match[1]))
        at = match.end()
    if not re.fullmatch(_GAP, text[at:]):
        start = at if text[at] in " ," else max(text.rfind(mark, 0, at) for mark in " ,") + 1
        word = re.split("[ ,]", text[start:].lstrip(" ,") or text)[0]
        raise MalformedError(
            f"{quote(word)} is not a card. Write a rank (2 to 10, J, Q, K, A) "
            "and a suit (c, d, h, s), like Th or Qs."
        )
    return tokens


def _check_suits_differ(names: list[Named], hand: Cards) -> None:
    """A flush must never be made up for cards that were named without suits."""
    suits = [card.suit for card in hand]
    supplied = [suit for suit, name in zip(suits, names, strict=True) if name.suit is None]
    if len(hand) <= 3 and any(suits.count(suit) > 1 for suit in supplied):
        ranks = "-".join(RANK_FACES[card.rank] for card in hand)
        raise IllegalError(f"The cards left cannot give {ranks} different suits. Name its suits.")


def _supply_suits(group: list[Named], taken: Counter[Card], decks: int) -> Cards:
    """Give suits to the cards that lack them, and count those cards as taken."""
    cards: list[Card] = []
    for start in range(0, len(group), 4):  # four at a time, for there are only four suits
        part = group[start : start + 4]
        offers = [
            [card_of(rank, s) for s in (range(4) if suit is None else [suit])]
            for rank, suit in part
        ]

        def supplied(way: Cards, part: list[Named] = part) -> list[Card]:
            return [card for card, named in zip(way, part, strict=True) if named.suit is None]

        ways = sorted(product(*offers), key=lambda way: -len({card.suit for card in way}))
        best = next(
            way
            for way in ways
            if all(taken[card] + n <= decks for card, n in Counter(supplied(way)).items())
        )
        taken.update(supplied(best))
        cards += best
    return tuple(cards)
