"""Reading what every analysis is asked about: the bets, and the cards that are known."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from cardpit.analysis.draws import Shoe, shoe_without
from cardpit.core.cards import Card, check_copies
from cardpit.core.errors import CardpitError, IllegalError
from cardpit.core.notation import CardsLike, Reading
from cardpit.core.text import counted
from cardpit.games.bets import Bets, BetsLike, read_bets
from cardpit.games.game import Game


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Say which input a refusal is about."""
    try:
        yield
    except CardpitError as error:
        raise type(error)(str(error), field=field) from None


def house_bets(game: Game, bets: BetsLike | None) -> Bets:
    """The bets against the house, which leaves out a pot. None is a chip on the main wager."""
    read = read_bets(game, 1 if bets is None else bets)
    return {name: stake for name, stake in read.items() if game.wagers[name].settle}


def read_known(game: Game, **groups: CardsLike) -> Reading:
    """Read groups of cards from one shoe. A refusal blames the first group that cannot be."""
    given = [group if isinstance(group, str | tuple) else _kept(group) for group in groups.values()]
    try:
        if any(isinstance(group, str) and group for group in given):
            return game.read_cards(*given)
        cards = [card for group in given for card in group if type(card) is Card]
        if len(cards) < sum(map(len, given)):
            return game.read_cards(*given)
        check_copies(cards, game.layout.decks)  # a running shoe's cards need no reading
        return Reading(tuple(map(tuple, given)), False)  # type: ignore[arg-type]
    except CardpitError:
        for count, field in enumerate(groups, 1):
            with blaming(field):
                game.read_cards(*given[:count])
        raise


def read_shoe(game: Game, seen: CardsLike) -> Shoe:
    """The shoe with the `seen` cards gone, provided that it can still deal a round."""
    shoe = shoe_without(game.layout, read_known(game, seen=seen).groups[0])
    check_enough(shoe, game.layout.most_cards(1))
    return shoe


def check_enough(shoe: Shoe, needed: int) -> None:
    if sum(shoe) < needed:
        raise IllegalError(
            f"That leaves {counted(sum(shoe), 'card')}, and the round needs {needed}. "
            "Name fewer cards as seen.",
            field="seen",
        )


def _kept(cards: CardsLike) -> tuple[Card | str, ...]:
    """An iterator can be read only once. What is no list at all is refused later, as a card."""
    return tuple(cards) if hasattr(cards, "__iter__") else (str(cards),)
