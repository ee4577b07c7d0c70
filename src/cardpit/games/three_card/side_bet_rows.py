"""What a row of a side bet may name in Three Card Poker, on three cards or on all six.

row    = hand [or better | or worse] [in suits | in red | in black]
hand   = flush | mini royal | pair of jacks | three sevens | king high | 7-7-7 | A-K-Q suited
       | any ace | at least two sevens | three face cards
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement
from math import inf
from operator import add
from typing import Any, NamedTuple

from cardpit.core.cards import Cards, card_of, show_cards
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.hand_names import hand_named
from cardpit.core.notation import name_cards
from cardpit.core.numbers import WORDS
from cardpit.core.ranks import JACK, KING, RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SYMBOLS, plural
from cardpit.games.parts import LOSES, Detail, Facet, Ints, Payment
from cardpit.games.side_bets import BetCards, Classifier, Condition
from cardpit.games.three_card import hands, six_cards
from cardpit.games.three_card.hands import CATEGORIES, HIGH_CARD, PAIR, THREE_OF_A_KIND, strength

_SUITS = {name: {suit} for suit, name in enumerate(SUIT_NAMES)} | {"red": {1, 2}, "black": {0, 3}}
_SUIT = "|".join(_SUITS)
_ROW = (
    r"(?:an? (?=[a-z]{3}))?(.*?)(?:( or (?:better|higher)| ?\+)|( or (?:worse|lower|less)))?"
    rf"(?:(?: in| of| -|,)? \(?(?:in )?((?:{_SUIT})(?:(?: ?[-/] ?|,? or |, )(?:{_SUIT}))*)\)?)?"
)
_SYMBOLS = str.maketrans({s: f" {name}" for s, name in zip(SUIT_SYMBOLS, SUIT_NAMES, strict=True)})


class Made(NamedTuple):
    """A hand that some cards make."""

    strength: int
    ranks: tuple[int, ...]
    suits: frozenset[int]
    """The one suit of a flush; else both suits of the colour that all share; else all four."""


def _with_endings(
    read_hand: Callable[[str], Condition], holdings: Callable[[], list[Made]]
) -> Callable[[str], Condition]:
    """Let any hand be followed by `or better` or `or worse`, and by suits or a colour."""

    def read_row(text: str) -> Condition:
        # The first row that fits is paid, so the other suits may as well be all of them.
        text = re.sub("(?:any |all )?other suits?", "/".join(SUIT_NAMES), text.translate(_SYMBOLS))
        match = re.fullmatch(_ROW, " ".join(text.split()))
        assert match is not None  # every part is optional
        (name, fits), better, worse = read_hand(match[1]), match[2], match[3]
        suits = [suit for suit in _SUITS if suit in (match[4] or "")]
        if (better or worse) and re.match("any |at least|.* face", name):
            raise LookupError(text)  # a count of cards has no place in the order of hands
        fitting = [held.strength for held in holdings() if fits(held)] if better or worse else []
        least = min(fitting, default=inf) if better else 0
        most = max(fitting, default=-1) if worse else inf
        ending = " or better" if better else " or worse" if worse else ""
        if (
            len(suits) == 4
            and not ending
            and all(len(h.suits) == 1 for h in filter(fits, holdings()))
        ):
            suits = []  # a mini royal in any of the four is simply a mini royal
        return Condition(
            name + ending + f" in {'/'.join(suits)}" * bool(suits),
            lambda held: (
                (least <= held.strength <= most if ending else fits(held))
                and (not suits or any(held.suits <= _SUITS[suit] for suit in suits))
            ),
        )

    return read_row


# Three cards.

_ALL_SUITS = frozenset(range(4))
_OF_A_RANK = {
    PAIR: "(?:pair of |two )?(.+?)'?s",
    THREE_OF_A_KIND: "(?:three|trip) (.+?)'?s",
    HIGH_CARD: "(.+?)[ -]high",
}
_SUIT_SETS = [*map(frozenset, _SUITS.values()), _ALL_SUITS]


@cache
def _suit_set(first: int, second: int, third: int) -> frozenset[int]:
    return next(suits for suits in _SUIT_SETS if {first, second, third} <= suits)


def _made(cards: Cards) -> Made:
    a, b, c = sorted(cards)
    return Made(strength(cards), (a.rank, b.rank, c.rank), _suit_set(a.suit, b.suit, c.suit))


@cache
def _three_card_holdings() -> list[Made]:
    """Each set of ranks: in each one suit, in each colour, and in both colours."""
    patterns = [*((suit,) * 3 for suit in range(4)), (1, 2, 1), (0, 3, 0), (0, 1, 2)]
    every = (
        tuple(map(card_of, ranks, suits))
        for ranks in combinations_with_replacement(RANKS, 3)
        for suits in patterns
    )
    return [_made(cards) for cards in every if len(set(cards)) == 3]


def _beaten_holdings() -> list[Made]:
    return [held for held in _three_card_holdings() if held.strength < hands.MINI_ROYAL_STRENGTH]


def _read_three(text: str) -> Condition:
    if counted := _read_count(text):
        return counted
    text = re.sub("^any (?=[a-z]{3})", "", text)
    name = hand_named(text, ("mini royal", *CATEGORIES))
    if name == "mini royal":
        return Condition(name, lambda held: held.strength == hands.MINI_ROYAL_STRENGTH)
    if name:
        return Condition(name, lambda held: CATEGORIES[hands.category(held.strength)] == name)
    for category, pattern in _OF_A_RANK.items():
        if (match := re.fullmatch(pattern, text)) and (rank := _rank(match[1])):
            return _of_a_rank(category, rank)
    return _read_ranks(text)


def _read_count(text: str) -> Condition | None:
    """`any ace`, `at least two sevens` or `three face cards`. `two sevens` is only a pair."""
    count = "(any|[123]|one|two|three)"
    match = re.fullmatch(rf"(?:any (?={count} )|(at least ))?{count}( or more)? (.+?)('?s)?", text)
    if not match:
        return None
    _, at_least, said, or_more, card, several = match.groups()
    least = 1 if said == "any" else WORDS.get(said) or int(said)
    if re.fullmatch("(?:face|picture|court)(?: card)?", card):
        ranks, one, many = range(JACK, KING + 1), "face card", "face cards"
    elif (rank := _rank(card)) and (at_least or or_more or (least == 1 and not several)):
        ranks, one, many = range(rank, rank + 1), RANK_NAMES[rank], plural(rank)
    else:
        return None
    name = (f"any {one}", f"at least two {many}", f"three {many}")[least - 1]
    return Condition(name, lambda held: sum(rank in ranks for rank in held.ranks) >= least)


def _of_a_rank(category: int, rank: int) -> Condition:
    names = {PAIR: f"pair of {plural(rank)}", THREE_OF_A_KIND: f"three {plural(rank)}"}
    least, above = (hands.strength_of(category, top) for top in (rank, rank + 1))
    name = names.get(category, f"{RANK_NAMES[rank]} high")
    return Condition(name, lambda held: least <= held.strength < above)


def _rank(word: str) -> int | None:
    with suppress(ValueError):
        (card,) = name_cards("six" if word == "sixe" else word)
        return card.rank if card.suit is None else None
    return None


def _read_ranks(text: str) -> Condition:
    """`7-7-7`, `A-K-Q suited` or `Q-6-4 offsuit`."""
    bare, *ending = re.split(r" ?(suited|unsuited|offsuit)$", text)
    try:
        cards = name_cards(bare)
    except CardpitError:
        raise LookupError(text) from None
    if len(cards) != 3:
        raise LookupError(text)
    if cards[0].suited_with is not None:  # AKQs
        ending = ["suited"]
    if any(card.suit is not None for card in cards):
        raise MalformedError("Name ranks alone, and end with a suit, like A-K-Q in spades.")
    ranks, suited = tuple(sorted(card.rank for card in cards)), ending[:1] == ["suited"]
    name = hands.ranks(tuple(card_of(rank, 0) for rank in ranks))
    if suited and name == "A-K-Q":
        return _read_three("mini royal")
    return Condition(
        name + (" suited" if suited else " offsuit" if ending else ""),
        lambda held: held.ranks == ranks and (not ending or suited == (len(held.suits) == 1)),
    )


def _classify_one_side(classes: Mapping[Made, int], *, dealer: bool = False) -> Classifier:
    def class_of(cards: Cards) -> int:
        return classes[_made(cards)]

    def unseen(cards: Cards) -> int:
        return 0

    of_hand, of_later = (unseen, class_of) if dealer else (class_of, unseen)
    facet = Facet("one hand", of_hand, of_later, add, max(classes.values()) + 1)
    return Classifier((facet,), lambda kind, outcome: outcome)


def _dealers_hand(hand: Cards, dealer: Cards, payment: Payment) -> Detail:
    return Detail(f"This bet is on the dealer's hand: {hands.describe(dealer)}.")


def _beaten_hand(hand: Cards, dealer: Cards, payment: Payment) -> Detail:
    if strength(hand) == strength(dealer):
        return Detail("The hands tie, so neither is the worse.")
    whose, worse = ("player", hand) if strength(hand) < strength(dealer) else ("dealer", dealer)
    return Detail(f"This bet is on the worse hand, the {whose}'s {hands.describe(worse)}.")


def _classify_beaten(classes: Mapping[Made, int]) -> Classifier:
    count = max(classes.values()) + 1

    def strength_and_class(cards: Cards) -> int:
        held = _made(cards)
        return held.strength * count + classes.get(held, 0)

    def class_of_worse(hand: Ints, dealer: Ints) -> Ints:
        mine, theirs = hand // count, dealer // count
        return (mine < theirs) * (hand % count) + (theirs < mine) * (dealer % count)

    facet = Facet("beaten hand", strength_and_class, strength_and_class, class_of_worse, count)
    return Classifier((facet,), lambda kind, outcome: outcome)


# Six cards. A holding's strength is its place in `_SIX_HANDS`, and only flushes have a suit.

_SIX_HANDS = (*six_cards.HANDS, "six-card royal")
_SUITED = (six_cards.FLUSH, six_cards.STRAIGHT_FLUSH, six_cards.ROYAL_FLUSH, six_cards.SIX_ROYAL)


def _six_card_holdings() -> list[Made]:
    return [
        Made(made, (), suits)
        for made in range(len(_SIX_HANDS))
        for suits in (_SUIT_SETS[:4] if made in _SUITED else [_ALL_SUITS])
    ]


def _read_six(text: str) -> Condition:
    name = hand_named(text.removeprefix("any "), _SIX_HANDS[1:])
    if name is None:
        raise LookupError(text)
    made = _SIX_HANDS.index(name)
    also = six_cards.SIX_ROYAL if made == six_cards.ROYAL_FLUSH else made
    return Condition(name, lambda held: held.strength in (made, also))


def _classify_six(classes: Mapping[Made, int]) -> Classifier:
    """Five cards of a suit leave too few for any better hand of ranks, so a flush decides."""
    suited = {(h.strength, min(h.suits)): 1 + n for h, n in classes.items() if len(h.suits) == 1}

    def class_of(kind: int, by_ranks: int, by_suit: int) -> int:
        return by_suit - 1 if by_suit else classes.get(Made(by_ranks, (), _ALL_SUITS), 0)

    return Classifier((six_cards.BY_RANKS, six_cards.by_which_suit(suited)), class_of)


_FIVE_COUNT = "The best five cards count, out of your three and the dealer's three."


def _five_of_six(hand: Cards, dealer: Cards, payment: Payment) -> Detail:
    if payment.label.lower().startswith(_SIX_HANDS[six_cards.SIX_ROYAL]):
        return Detail("All six cards count.", hand + dealer)
    made, five = six_cards.best_five(hand + dealer)
    lost = payment.odds == LOSES and not (payment.chips or payment.share)
    shown = f"{show_cards(five)} ({made})" if lost else show_cards(five)
    return Detail(f"The best five of the six cards count: {shown}.", () if lost else five)


_THREE_EXAMPLES = (
    *("mini royal in spades", "mini royal", "straight flush", "three aces", "7-7-7"),
    *("three of a kind", "three face cards", "straight", "flush in hearts", "flush"),
    *("pair of jacks or better", "pair in red", "pair", "ace high", "any ace"),
    *("king high or better", "jack high or worse", "high card"),
)
_SIX_EXAMPLES = ("six-card royal in diamonds", *_SIX_HANDS[:0:-1])
_three = _with_endings(_read_three, _three_card_holdings)

BET_CARDS = (
    BetCards(
        "hand",
        "your three cards",
        _three_card_holdings,
        _three,
        _classify_one_side,
        _THREE_EXAMPLES,
    ),
    BetCards(
        "dealer",
        "the dealer's three cards",
        _three_card_holdings,
        _three,
        lambda classes: _classify_one_side(classes, dealer=True),
        _THREE_EXAMPLES,
        shows_hand=False,
        detail=_dealers_hand,
        note="This bet is on the dealer's hand.",
    ),
    BetCards(
        "six",
        "the best five-card poker hand among your cards and the dealer's",
        _six_card_holdings,
        _with_endings(_read_six, _six_card_holdings),
        _classify_six,
        _SIX_EXAMPLES,
        detail=_five_of_six,
        note=_FIVE_COUNT,
    ),
    BetCards(
        "beaten",
        "the worse of your hand and the dealer's",
        _beaten_holdings,
        _three,
        _classify_beaten,
        _THREE_EXAMPLES[2:],
        detail=_beaten_hand,
        note="This bet is on the worse hand, yours or the dealer's.",
    ),
)
"""What a user's side bet may look at."""


# The bets that have a house rule each. Their rows name only whole types of hand, so they need no
# facets of their own, and a table that offers them is as quick to count as it can be.


def _by_type(
    words: str,
    miss: str,
    types: Sequence[Collection[str]],
    facets: tuple[Facet, ...],
    type_of: Callable[..., int],
    **explaining: Any,
) -> BetCards:
    """`type_of` gives a deal's place in `types`, from the hand's kind and the facets' outcomes.

    Each of the `types` holds the rows that it fits.
    """
    return BetCards(
        "",
        words,
        lambda: range(len(types)),
        lambda row: Condition(row, lambda held: row in types[held]),
        lambda classes: Classifier(facets, lambda *seen: classes[type_of(*seen)]),
        miss=miss,
        **explaining,
    )


PAIR_PLUS_CARDS = _by_type(
    "a pair or better, whatever the dealer holds",
    "less than a pair",
    [*([name] for name in CATEGORIES), ["mini royal", "straight flush"]],
    (),
    lambda kind: kind,
)
SIX_CARD_BONUS_CARDS = _by_type(
    "the best five-card poker hand among your cards and the dealer's",
    "less than three of a kind",
    [[name] for name in six_cards.HANDS],
    (six_cards.BY_RANKS, six_cards.BY_SUIT),
    lambda kind, by_ranks, by_suit: max(by_ranks, by_suit),
    detail=_five_of_six,
    note=_FIVE_COUNT,
)
PRIME_CARDS = _by_type(
    "three cards of one colour, and more if the dealer's match them",
    "mixed colours",
    [[name] for name in six_cards.COLOUR_HANDS],
    (six_cards.BY_COLOUR,),
    lambda kind, colours: colours,
)
