"""A player's result as the house edge, their mistakes and luck: what `stats --json` prints."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, sqrt
from statistics import NormalDist
from typing import Annotated

import numpy as np
from pydantic import BaseModel, PlainSerializer, WithJsonSchema

from cardpit.analysis.advice import advise, weigh_choices
from cardpit.analysis.draws import draws, shoe_without
from cardpit.answers.figures import Figure, FigureTable, Rows
from cardpit.coach.totals import Subtotal, Totals, choice_made
from cardpit.core.chips import Chips
from cardpit.games.registry import find_game
from cardpit.table.records import PlayedRound, cards_counted, cards_of
from cardpit.wording import coaching

PATH_ROWS = 5
BAND = NormalDist().inv_cdf(0.975)
Ratio = Annotated[Fraction, PlainSerializer(str), WithJsonSchema({"type": "string"})]


class Part(BaseModel):
    title: str
    chips: Chips
    """Rounded so that the three parts still add up to the net."""
    words: str


class Point(BaseModel):
    """Chips won or lost after some rounds."""

    rounds: int
    net: float
    best_play: float
    expected: float
    """With the choices that were made."""
    low: float
    high: float


class KindCount(BaseModel):
    kind: str
    """The name of a kind of hand."""
    seen: int
    expected: float


class Hands(BaseModel):
    game: str
    title: str
    kinds: list[KindCount]


class Mistake(BaseModel):
    id: int
    """The round's."""
    game: str
    time: str
    hand: list[str]
    held: str
    choice: str
    best: str
    cost: Ratio
    chips: str
    """The cost, with enough decimals to show."""
    reason: str


class Stats(BaseModel):
    """`net` is exactly `expected - cost + luck`."""

    player: str
    rounds: int
    night_rounds: int
    left_out: dict[str, int]
    """Rounds that are in none of these figures, by the name of a game that is not installed."""
    net: Chips
    expected: Ratio
    """The net to expect with best play: what the house edge cost."""
    cost: Ratio
    luck: Ratio
    decisions: int
    mistakes: int
    standard_deviation: float
    luckier_than: float | None
    """The share of runs with the same bets that have worse luck, by a normal approximation."""
    headline: str
    how_unusual: str
    parts: list[Part]
    path: list[Point]
    hands: list[Hands]
    costliest: list[Mistake]


def stats_of(name: str, totals: Totals, costliest: Iterable[PlayedRound]) -> Stats:
    """`costliest` holds the rounds that `totals.costliest` names, the worst mistake first."""
    net, deviation = Chips.from_hundredths(totals.net), sqrt(totals.variance)
    luck = net.exact - totals.edge + totals.cost
    share = NormalDist(0, deviation).cdf(float(luck)) if deviation else None
    path = [each for each in totals.path if each.rounds < totals.rounds] + [totals.so_far]
    return Stats(
        player=name,
        rounds=totals.rounds,
        night_rounds=totals.night_rounds,
        left_out=totals.left_out,
        net=net,
        expected=totals.edge,
        cost=totals.cost,
        luck=luck,
        decisions=totals.decisions,
        mistakes=totals.mistakes,
        standard_deviation=deviation,
        luckier_than=share,
        headline=coaching.standing(net, totals.rounds, totals.night_rounds, totals.left_out),
        how_unusual="" if share is None else coaching.how_unusual(share, totals.rounds),
        parts=_parts(net, totals),
        path=[*map(_point, path)],
        hands=[_hands(game, seen) for game, seen in totals.hands.items()],
        costliest=[*map(_mistake, costliest)],
    )


def _parts(net: Chips, totals: Totals) -> list[Part]:
    edge, cost = (Chips.from_hundredths(round(100 * x)) for x in (totals.edge, totals.cost))
    said = coaching.parts_of_result(totals.mistakes, totals.decisions)
    return [
        Part(title=title, chips=chips, words=said[title])
        for title, chips in zip(said, (edge, -cost, net - edge + cost), strict=True)
    ]


def _point(after: Subtotal) -> Point:
    expected, reach = after.edge - after.cost, BAND * sqrt(after.variance)
    figures = {"net": after.net, "best_play": after.edge, "expected": expected}
    figures |= {"low": expected - reach, "high": expected + reach}
    return Point(rounds=after.rounds, **{name: round(x, 2) for name, x in figures.items()})


def _hands(game: str, by_decks: dict[int, dict[str, int]]) -> Hands:
    seen: Counter[str] = Counter()
    expected: dict[str, float] = {}
    for decks, counts in by_decks.items():
        seen.update(counts)
        for name, chance in _chances(game, decks).items():
            expected[name] = expected.get(name, 0) + chance * sum(counts.values())
    kinds = [KindCount(kind=name, seen=seen[name], expected=n) for name, n in expected.items()]
    return Hands(game=game, title=find_game(game).title, kinds=kinds)


@lru_cache(maxsize=64)
def _chances(name: str, decks: int) -> dict[str, float]:
    """The chance of each kind of hand from a fresh shoe, lowest kind first."""
    game = find_game(name)()
    layout = replace(game.layout, decks=decks)
    hands = draws(layout, layout.hand)
    ways, kinds = hands.ways(np.array(shoe_without(layout))), [*map(game.kind, hands.cards)]
    chances: dict[str, float] = {}
    for kind in sorted(set(kinds)):
        words, chance = game.kind_name(kind), ways[np.equal(kinds, kind)].sum() / ways.sum()
        chances[words] = chances.get(words, 0) + float(chance)
    return chances


def _mistake(played: PlayedRound) -> Mistake:
    game, seat = played.game_at_deal(), played.seats[played.seat]
    hand, gone = cards_of(seat.hand), cards_counted(played.shoe.gone)
    weighed = weigh_choices(game, hand, seat.bets, gone, seat.spare, played.face_up())
    made, best = choice_made(weighed, str(seat.choice), seat.extra), weighed.best
    assert best is not None
    cost, too_little = weighed.cost(made), made.name == best.name
    return Mistake(
        id=played.id,
        game=game.name,
        time=played.time,
        hand=played.hand,
        held=game.describe(hand),
        choice=f"{made.name} {seat.extra}" if too_little else made.name,
        best=f"{best.name} {seat.bets[game.main.name] * best.extra}" if too_little else best.name,
        cost=cost,
        chips=coaching.small(cost),
        reason=advise(game, hand, seat.bets, played.face_up(), gone).reason,
    )


def stats_tables(stats: Stats) -> Iterator[FigureTable]:
    yield _path(stats.path)
    for hands in stats.hands:
        rows = [(n.kind.capitalize(), Figure(n.seen), Figure(n.expected, 1)) for n in hands.kinds]
        yield FigureTable(f"{hands.title} hands", ("Hand", "Seen", "Expected"), rows)


def _path(path: list[Point]) -> FigureTable:
    """A few evenly spaced points of the player's results, ending with the last."""
    places = sorted({ceil(n * (len(path) - 1) / PATH_ROWS) for n in range(1, PATH_ROWS + 1)})
    rows: Rows = [
        (f"{p.rounds:,}", *(Figure(x, signed=True) for x in (p.net, p.expected, p.low, p.high)))
        for p in (path[place] for place in places)
    ]
    headings = ("Round", "You", "Expected", "Low", "High")
    return FigureTable("Along the way", headings, rows, "95% of runs stay from Low to High.")
