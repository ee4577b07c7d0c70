"""What a seat knows of the later cards before it chooses: a card face up, a glimpse, or both.

One such piece of knowledge is a clue: "the queen of hearts", or "some jack, queen or king". A
strategy makes a choice for each hand and clue, in the analysis and in the simulator alike.
"""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias, TypeGuard, TypeVar

import numpy as np

from cardpit.analysis.assumptions import RanksLike, ShareLike, TellsLike
from cardpit.analysis.deal_counts import SWAPS, swapped
from cardpit.analysis.draws import Array, draws, faces_of
from cardpit.core.cards import Cards
from cardpit.core.errors import IllegalError, MalformedError, blaming
from cardpit.core.notation import name_cards
from cardpit.core.numbers import read_share, read_whole
from cardpit.core.ranks import ACE, RANK_FACES, RANK_LETTERS, RANKS
from cardpit.core.text import plain, quote
from cardpit.games.parts import Layout

Ranks: TypeAlias = tuple[int, ...]
"""A group of ranks that cannot be told apart, lowest first."""

T = TypeVar("T")

_BETWEEN_GROUPS = re.compile("[/;|]")
_PICTURES = re.compile(r"\b(paint|pictures?|faces?|courts?)( cards?)?\b")
_PLURALS = re.compile(r"(?<=six)es\b|(?<=[a-z]{3})s\b")
_SPAN = re.compile(r"(\w+) ?(?:\.\.+| to ) ?(\w+)")
_DASHED_PAIR = re.compile(r"(?<![\w-])(\w+) ?- ?(\w+)(?![\w-])")


class Glimpse(NamedTuple):
    """What a seat sees of the later cards, beyond any that are face up."""

    cards: int = 0
    tells: tuple[Ranks, ...] = ()
    """The groups of ranks by which the card is known. With none, it is known exactly."""
    how_often: Fraction = Fraction(1)


NO_GLIMPSE = Glimpse()


def letters(ranks: Ranks) -> str:
    return "".join(RANK_LETTERS[rank] for rank in ranks)


def read_glimpse(
    layout: Layout, sees: int | str, tells: TellsLike | None, how_often: ShareLike | None
) -> Glimpse:
    """Read the three arguments that describe a glimpse. Ranks left out make one more group.

    >>> from cardpit import ThreeCardPoker
    >>> read_glimpse(ThreeCardPoker().layout, 1, "A/JQK", "80%").tells
    ((14,), (11, 12, 13), (2, 3, 4, 5, 6, 7, 8, 9, 10))
    """
    with blaming("sees"):
        cards = read_whole(sees, 0, layout.later - layout.face_up)
    with blaming("how_often"):
        share = Fraction(1) if how_often is None else read_share(how_often)
        if share < 1 and not cards:
            raise IllegalError("This is how often a card is glimpsed, so set sees to 1 or more.")
    with blaming("tells"):
        groups = _read_groups(tells) if is_given(tells) else ()
        if groups and cards != 1:
            raise IllegalError("These groups describe one glimpsed card, so set sees to 1.")
    return Glimpse(cards, groups, share)


def is_given(ranks: T | None) -> TypeGuard[T]:
    """Blank text counts as given, so that it is refused: it may be a shell variable left unset."""
    return isinstance(ranks, str) or bool(ranks)


def _read_groups(tells: TellsLike) -> tuple[Ranks, ...]:
    typed = tells if isinstance(tells, Iterable) and not isinstance(tells, str) else None
    groups = [read_ranks(group) for group in typed or _BETWEEN_GROUPS.split(str(tells))]
    if not typed and len(groups) == 1 and 1 < _count_words(str(tells)) < len(groups[0]):
        raise MalformedError(
            f"{quote(tells)} could be one group or several. "
            f"Write {letters(groups[0])} for one, or put / between groups."
        )
    named = [rank for group in groups for rank in group]
    for rank in named:
        if named.count(rank) > 1:
            raise MalformedError(f"The {RANK_FACES[rank]} is in two groups. Keep it in one.")
    others = tuple(rank for rank in RANKS if rank not in named)
    return (*groups, others) if others else tuple(groups)


def _count_words(text: str) -> int:
    """`J, Q, K` has a word for each rank and `J to K` is one word, but `A, JQK` is neither."""
    text = _SPAN.sub("span", _PICTURES.sub("pictures", plain(text)))
    return len([word for word in re.findall(r"\w+", text) if word not in ("and", "or")])


def read_ranks(given: RanksLike) -> Ranks:
    """Read one group of ranks.

    >>> {read_ranks(text) for text in ("JQK", "k, q, j", "J..K", "jack to king", "paint")}
    {(11, 12, 13)}
    """
    ranks: set[int] = set()
    parts = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for part in parts:
        text = _PLURALS.sub("", _PICTURES.sub("j q k", plain(str(part)))).replace(" or ", " ")
        if _BETWEEN_GROUPS.search(text):
            raise MalformedError(f"{quote(part)} is several groups. Give one, like JQK or 2..10.")
        for first, last in _SPAN.findall(text):
            if _named_ranks(first) == [ACE] and (span := _span((first, last)))[0] <= 10:
                raise MalformedError(
                    f"{quote(part)} could count the ace high or low. Write "
                    f"{RANK_FACES[span[0]]}..A or A{letters(tuple(range(2, span[0] + 1)))}."
                )
        for ends in _DASHED_PAIR.findall(text):
            if len(span := _span(ends)) > 2:
                low, high = RANK_FACES[span[0]], RANK_FACES[span[-1]]
                raise MalformedError(
                    f"{quote('-'.join(ends))} could be two ranks or a run of them. "
                    f"Write {low},{high} or {low}..{high}."
                )
        ranks.update(*map(_span, _SPAN.findall(text)), _named_ranks(_SPAN.sub(" ", text)))
    if not ranks:
        raise MalformedError("A group needs at least one rank. Write it like JQK or 2..10.")
    return tuple(sorted(ranks))


def _span(ends: Iterable[str]) -> range:
    ranks = _named_ranks(" ".join(ends))
    return range(min(ranks, default=1), max(ranks, default=0) + 1)


def _named_ranks(text: str) -> list[int]:
    try:
        named = name_cards(text, numbers=True)
    except MalformedError:  # whose advice, to write a rank and a suit, would be wrong here
        raise MalformedError(
            f"{quote(text.strip())} is not a group of ranks. Write it like JQK, 2..10 or paint."
        ) from None
    if any(card.suit is not None for card in named):
        raise MalformedError(f"{quote(text)} names a suit. Give only ranks, like JQK or 2..10.")
    return [card.rank for card in named]


class Clues:
    """Every clue to the later cards, numbered. Get one from `clues_of`.

    A clue is some cards that are known exactly and, if there are `groups`, the group of one more.
    With a card face up and three groups there are 52 * 3 clues, and number 7 is the third card
    with the second group. A seat that knows nothing has one clue.
    """

    def __init__(self, layout: Layout, exact: int, groups: tuple[Ranks, ...]) -> None:
        self.layout, self.known, self.groups = layout, draws(layout, exact), groups
        self._per_known = len(groups) or 1

    def __len__(self) -> int:
        return len(self.known) * self._per_known

    @cached_property
    def each(self) -> list[tuple[Cards, Ranks]]:
        """For each clue, the cards that are known exactly, and the group of any other."""
        return [(cards, group) for cards in self.known.cards for group in self.groups or [()]]

    def number(self, cards: Cards, group: Ranks = ()) -> int:
        known = int(self.known.number(faces_of(self.layout, cards)))
        return known * self._per_known + (self.groups.index(group) if self.groups else 0)

    def numbers(self, faces: Array) -> Array:
        """The clue that each of many deals gives, from its `faces`: (cards, deals), in order."""
        known = self.known.number(faces[: self.known.size])
        told = self._members.argmax(axis=1)[faces[self.known.size]] if self.groups else 0
        return np.broadcast_to(known * self._per_known + told, faces.shape[1:])

    @property
    def cards_seen(self) -> int:
        return self.known.size + bool(self.groups)

    @property
    def blind(self) -> bool:
        return not self.cards_seen

    @cached_property
    def shown(self) -> Array:
        """The clue that each draw of later cards gives: (ways to see it, draws).

        Any of the cards is as likely as another to be the one seen. With one seen of three, K-7-2
        gives three clues, and may be folded against the king and played against the others.
        """
        laters = draws(self.layout, self.layout.later)
        _, known = laters.parts(self.known.size)
        if not self.groups:
            return known
        told = self._members.argmax(axis=1)[laters.faces]
        places = range(laters.size)
        return np.array(
            [
                numbers * self._per_known + told[other]
                for numbers, exact in zip(known, combinations(places, self.known.size), strict=True)
                for other in places
                if other not in exact
            ]
        )

    @cached_property
    def moved(self) -> Array:
        """What each clue becomes under each of the suit `SWAPS`: (swaps, clues)."""
        known = np.tile(np.arange(len(self.known)), (len(SWAPS), 1))
        if self.layout.suits_matter and self.known.size:
            known = np.array([swapped(self.known, swap) for swap in range(len(SWAPS))])
        clues = known[:, :, None] * self._per_known + np.arange(self._per_known)
        return np.asarray(clues.reshape(len(SWAPS), -1))

    def possible(self, left: Array) -> Array:
        """Whether a shoe with so many of each face `left` can give each clue: (clues,)."""
        known: Array = self.known.ways(left) > 0
        if not self.groups:
            return known
        in_group = (left - self.known.held) @ self._members  # (known cards, groups)
        return np.ravel(known[:, None] & (in_group > 0))

    @cached_property
    def _members(self) -> Array:
        """Whether each face is in each group: (faces, groups)."""
        return np.array([[face.rank in group for group in self.groups] for face in self.known.deck])


_clues = lru_cache(maxsize=16)(Clues)


def clues_of(layout: Layout, glimpse: Glimpse) -> Clues:
    """The clues in a round in which the `glimpse` is had."""
    return _clues(layout, layout.face_up + (0 if glimpse.tells else glimpse.cards), glimpse.tells)


def no_clues(layout: Layout) -> Clues:
    """The one clue of a seat that looks only at its own hand."""
    return _clues(layout, 0, ())
