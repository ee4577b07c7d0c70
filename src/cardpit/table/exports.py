"""Exported rounds, written one at a time, so that any number takes little memory."""

import json
from collections.abc import Iterable, Iterator

from cardpit.core.chips import Chips
from cardpit.core.spreadsheets import Convertible, csv_line
from cardpit.table.records import PlayedRound

CSV_COLUMNS = "time,player,game,table,round,bets,hand,dealer,choice,net,extra"


def export_json(name: str, balance: Chips, played: Iterable[PlayedRound]) -> Iterator[str]:
    """One JSON object, in ASCII, with a round on each line."""
    head = json.dumps({"format": 1, "player": name, "balance": balance.decimal})
    yield head.removesuffix("}") + ', "rounds": ['
    for n, round in enumerate(played):
        yield f"{',' if n else ''}\n{json.dumps(round.model_dump(mode='json'))}"
    yield "\n]}\n"


def export_csv(played: Iterable[PlayedRound]) -> Iterator[str]:
    yield f"{CSV_COLUMNS}\n"
    for round in played:
        own = round.seats[round.seat]
        yield csv_line(
            [
                Convertible(round.time),
                own.name if own.name[0].isalpha() else f"'{own.name}",
                round.game,
                round.table,
                round.round,
                " ".join(f"{wager}={stake.decimal}" for wager, stake in round.bets.items()),
                " ".join(round.hand),
                " ".join(round.dealer),
                round.choice or "",
                Convertible(round.net.decimal),
                Convertible(own.extra.decimal),
            ]
        )
