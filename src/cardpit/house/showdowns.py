"""A finished round as one viewer may see it."""

from typing import Any

from cardpit.core.cards import Cards, codes
from cardpit.games.game import Game
from cardpit.house.records import Decision, RoundRecord
from cardpit.house.views import LineView, ResultView, Showdown


class Showdowns:
    """A finished round for any number of viewers, who all see the others' seats alike."""

    def __init__(self, record: RoundRecord) -> None:
        self._record, self._round = record, record.replay()
        self._places = self._round.places() if len(record.seats) > 1 else {}
        self._results: dict[tuple[int, bool], ResultView] = {}

    def seen_by(self, own: int | None) -> Showdown:
        record, round = self._record, self._round
        return Showdown(
            round=record.round,
            dealer=record.dealer,
            description=round.game.describe_later(round.hand(), round.dealer),
            seats=[self._result(n, n == own) for n in range(len(record.seats))],
            shoe=record.shoe,
        )

    def _result(self, n: int, yours: bool) -> ResultView:
        if (n, yours) not in self._results:
            game, seat = self._round.game, self._record.seats[n]
            self._results[n, yours] = ResultView(
                **hand_fields(game, seat, self._round.view(n if yours else None).hands[n]),
                chair=seat.chair,
                name=seat.name,
                yours=yours,
                lines=[
                    LineView(**vars(line), title=game.title_of(line.wager)) for line in seat.lines
                ],
                net=seat.net,
                place=self._places.get(n),
            )
        return self._results[n, yours]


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
