"""How one hand beat another, in words, where their names alone do not show it."""

from cardpit.core.cards import Cards
from cardpit.core.ranks import RANK_FACES, RANK_NAMES
from cardpit.games.parts import Detail
from cardpit.games.three_card import hands
from cardpit.games.three_card.hands import FLUSH, PAIR, STRAIGHT, THREE_OF_A_KIND, strength

_UNLIKE_POKER = {
    frozenset({STRAIGHT, FLUSH}): "a straight beats a flush",
    frozenset({THREE_OF_A_KIND, FLUSH}): "three of a kind beats a flush",
    frozenset({THREE_OF_A_KIND, STRAIGHT}): "three of a kind beats a straight",
}


def compared(hand: Cards, dealer: Cards) -> Detail:
    """What decides between two hands. There is nothing to add if one is plainly the better.

    >>> from cardpit import Card
    >>> mine, theirs = (tuple(map(Card, cards.split())) for cards in ("8h 8d 4c", "8s 8c Kd"))
    >>> compared(mine, theirs).cards
    (Kd, 4c)
    """
    mine, theirs = strength(hand), strength(dealer)
    categories = frozenset(map(hands.category, (mine, theirs)))
    if mine == theirs:
        return Detail(f"Both have {hands.ranks(hand)}, and suits never break a tie.")
    if len(categories) > 1:
        order = _UNLIKE_POKER.get(categories)
        return Detail(f"With three cards, {order}." if order else "")
    if "A-2-3" in map(hands.ranks, (hand, dealer)):
        return Detail("In A-2-3 the ace is low, so it is the lowest straight.")

    sides = [("player", _in_order(hand)), ("dealer", _in_order(dealer))]
    (winner, better), (loser, worse) = sides if mine > theirs else sides[::-1]
    place = next(n for n in range(len(hand)) if better[n].rank != worse[n].rank)
    if place == 0:
        return Detail()
    if PAIR in categories:
        alike, which = f"a {hands.describe(hand)}", "odd"
    elif place == 1:
        alike, which = f"{RANK_NAMES[better[0].rank]} high", "next"
    else:
        alike, which = "-".join(RANK_FACES[card.rank] for card in better[:place]), "last"
    high, low = better[place], worse[place]
    return Detail(
        f"Both have {alike}, so the {which} card decides: "
        f"the {winner}'s {_called(high.rank)} beats the {loser}'s {_called(low.rank)}.",
        (high, low),
    )


def _in_order(hand: Cards) -> Cards:
    """As they are compared: a pair before its odd card, and otherwise the highest first."""
    held = [card.rank for card in hand]
    return tuple(sorted(hand, key=lambda card: (held.count(card.rank), card.rank), reverse=True))


def _called(rank: int) -> str:
    return str(rank) if rank <= 10 else RANK_NAMES[rank]
