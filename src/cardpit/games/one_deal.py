"""Settling one deal that somebody describes, perhaps without the cards that made no difference."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from cardpit.core.cards import Cards, possible_draws
from cardpit.core.errors import IllegalError
from cardpit.core.notation import CardsLike
from cardpit.core.text import counted, listed
from cardpit.games.bets import BetsLike, open_choices, read_bets, read_choice
from cardpit.games.parts import Wager
from cardpit.games.settlement import Seat, Settlement, settle_seats, wager_lines

if TYPE_CHECKING:
    from cardpit.games.game import Game


def settle_deal(
    game: Game, bets: BetsLike, hand: CardsLike, dealer: CardsLike, choice: str | None
) -> Settlement:
    stakes = read_bets(game, bets)
    cards, later = game.read_deal(hand, dealer).groups
    seat = Seat(stakes, cards, game.kind(cards))
    if choice is not None:
        seat = Seat(stakes, cards, seat.kind, *read_choice(game, seat.kind, stakes, choice))
    elif choices := open_choices(game, seat.kind, stakes):
        names = listed(choice.name for choice in choices)
        raise IllegalError(f"A choice is open on this hand. Give it: {names}.", field="choice")
    if later and len(later) != game.layout.later:
        wanted = counted(game.layout.later, "card")
        raise IllegalError(f"The dealer shows {wanted}, not {len(later)}.", field="dealer")
    count = game.later_count(seat.kind)
    return settle_seats(game, [seat], later[:count] or _any_later_cards(game, seat, count))[0]


def _any_later_cards(game: Game, seat: Seat, count: int) -> Cards:
    """Stand-ins for later cards that were not given, provided that all would pay alike."""
    draws = possible_draws(count, game.layout.decks, seat.hand)
    first = next(draws)
    if any(_may_depend_on_cards(game.wagers[name], seat) for name in seat.bets):
        net = settle_seats(game, [seat], first)[0].net
        if any(settle_seats(game, [seat], draw)[0].net != net for draw in draws):
            wanted = counted(count, "card")
            raise IllegalError(
                f"The payment depends on what the dealer shows. Give the dealer's {wanted}.",
                field="dealer",
            )
    return first


def _may_depend_on_cards(wager: Wager, seat: Seat) -> bool:
    if not wager.facets:
        return False
    every = product(*(range(facet.outcomes) for facet in wager.facets))
    return len({tuple(wager_lines(wager, seat, outcomes)) for outcomes in every}) > 1
