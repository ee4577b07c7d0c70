"""A finished round as one viewer may see it."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from cardpit.core.cards import Cards, codes
from cardpit.games.game import Game
from cardpit.house.records import Decision, RoundRecord
from cardpit.house.views import LineView, ResultView, Showdown


# A finished round never changes, and is shown to the whole table with every move of the next.
@lru_cache(maxsize=512)
def showdowns(record: RoundRecord) -> Callable[[int | None], Showdown]:
    """Gives the round as the seat at a place in its record saw it end, or as a watcher did."""
    round = record.replay()
    game, places = round.game, round.places() if len(record.seats) > 1 else {}

    @cache
    def result(n: int, yours: bool) -> ResultView:
        seat = record.seats[n]
        return ResultView(
            **hand_fields(game, seat, round.view(n if yours else None).hands[n]),
            chair=seat.chair,
            name=seat.name,
            yours=yours,
            lines=[LineView(**vars(line), title=game.title_of(line.wager)) for line in seat.lines],
            net=seat.net,
            place=places.get(n),
        )

    @cache
    def seen_by(own: int | None) -> Showdown:
        return Showdown(
            round=record.round,
            dealer=record.dealer,
            description=game.describe_later(round.hand(), round.dealer),
            seats=[result(n, n == own) for n in range(len(record.seats))],
            shoe=record.shoe,
        )

    return seen_by


def hand_fields(game: Game, play: Decision, cards: Cards) -> dict[str, Any]:
    return {
        "bets": play.bets,
        "cards": codes(cards),
        "description": game.describe(cards) if cards else None,
        "kind": game.kind(cards) if cards else None,
        "choice": play.choice,
        "extra": play.extra,
        "house_chose": play.house_chose,
    }
