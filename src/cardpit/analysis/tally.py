"""Play every deal by one strategy, and count the deals that end in each cell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import gcd, lcm
from typing import TypeVar

import numpy as np
from numpy.typing import DTypeLike

from cardpit.analysis.cells import Cell, as_integers, exact_net, paid_net
from cardpit.analysis.choosing import BEST, Strategy, best
from cardpit.analysis.deal_counts import Count, Deals, count, deals
from cardpit.analysis.draws import Array, Shoe, shoe_without
from cardpit.analysis.glimpses import NO_GLIMPSE, Clues, no_clues
from cardpit.analysis.own_strategy import ChoiceTable, HandChoice, OwnStrategy
from cardpit.analysis.progress import progress
from cardpit.analysis.question import Question
from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError
from cardpit.core.text import counted as so_many
from cardpit.games.bets import facets_of, options
from cardpit.games.game import Game
from cardpit.games.parts import Facet
from cardpit.games.settlement import in_lowest_terms

MOST_PICKS = 2**26
_BATCH = 16

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Tally:
    deals: Deals
    count: Count
    cells: Mapping[Cell, int]
    """The ways for a round to end in each cell."""
    clues: Clues
    """What the strategy knows of the later cards."""
    picks: Array | None = None
    """Which of its `options` each row of the count takes with each clue: (rows, clues).

    A clue that the hand rules out has -1. It is None where no short rule could be made of it: with
    two cards known exactly, or for a function that plays the hands of one row differently.
    """
    margins: Array | None = None
    """For best play with a clue, what the boldest option gains over the meekest: (rows, clues).

    It is weighted by the chance of that hand and clue, and is a share of the main wager.
    """
    unglimpsed: Tally | None = None
    """If a glimpse is had only in some rounds, the others. `cells` has both, and `picks` not."""

    @property
    def total(self) -> int:
        return sum(self.cells.values())

    def ways_by(self, key: Callable[[Cell], T]) -> Counter[T]:
        ways: Counter[T] = Counter()
        for cell, n in self.cells.items():
            ways[key(cell)] += n
        return ways


def tally(
    question: Question,
    spare: Chips | None = None,
    *,
    keep_picks: bool = False,
    watching: str | None = None,
) -> Tally:
    """Tally the rounds of a seat that has `spare` chips behind its bets, or else plenty.

    With `keep_picks`, best play keeps its picks however many clues there are. The cells also say
    enough to pay a wager that the seat is only `watching`, which sways none of its choices.
    """
    game, bets, glimpse = question.game, question.bets, question.glimpse
    if not any(game.wagers[name].forfeited for name in bets):
        game = game.at_meter(None)  # no choice turns on a meter, so one tally serves for all
    if spare is None:
        bets, _ = in_lowest_terms(game, bets)
    strategy = question.strategy if game.main.name in bets else BEST
    facets = facets_of(game, [*bets, watching] if watching else bets)
    terms = game, tuple(bets.items()), facets, question.shoe

    def with_clues(clues: Clues) -> Tally:
        if strategy.own:
            return _tally_own(*terms, strategy.own, clues, spare)
        return _tally(*terms, strategy, clues, spare, keep_picks or clues.known.size <= 1)

    with_it, without = clues_used(question), clues_used(replace(question, glimpse=NO_GLIMPSE))
    if with_it is without or glimpse.how_often == 1:
        return with_clues(with_it)
    if not glimpse.how_often:
        return with_clues(without)
    return _mixed(with_clues(with_it), with_clues(without), glimpse.how_often)


def clues_used(question: Question) -> Clues:
    """The clues that a choice can turn on, in a round in which the glimpse is had."""
    game = question.game
    matter = game.main.name in question.bets and facets_of(game, question.bets)
    return question.strategy.clues(game, question.glimpse) if matter else no_clues(game.layout)


def _mixed(glimpsed: Tally, unglimpsed: Tally, how_often: Fraction) -> Tally:
    """The rounds with a glimpse and those without, with their ways scaled to their shares."""
    weights = how_often / glimpsed.total, (1 - how_often) / unglimpsed.total
    scale, cells = lcm(*(weight.denominator for weight in weights)), Counter[Cell]()
    for part, weight in zip((glimpsed, unglimpsed), weights, strict=True):
        cells.update({cell: ways * int(weight * scale) for cell, ways in part.cells.items()})
    margins = None if glimpsed.margins is None else glimpsed.margins * float(how_often)
    return replace(glimpsed, cells=cells, margins=margins, unglimpsed=unglimpsed)


@lru_cache(maxsize=64)
def _tally(
    game: Game,
    stakes: tuple[tuple[str, Chips], ...],
    facets: tuple[Facet, ...],
    shoe: Shoe,
    strategy: Strategy,
    clues: Clues,
    spare: Chips | None,
    keep_picks: bool,
) -> Tally:
    bets = dict(stakes)
    dealing = deals(game.layout, facets)
    counted = count(dealing, shoe)
    cells: dict[Cell, int] = {}
    if keep_picks and len(counted.hands) * len(clues) > MOST_PICKS:
        raise IllegalError(
            f"With these bets and {so_many(clues.known.size, 'card')} known there are too many "
            "choices to tabulate. Glimpse fewer, or ask for the exact odds.",
            field="sees",
        )
    weighed = not clues.blind and clues.known.size <= 1
    picks = np.zeros((len(counted.hands), len(clues) * keep_picks), np.int8)
    margins = np.zeros((len(counted.hands), len(clues) * weighed))
    ways_to_see = 1 if clues.blind else len(clues.shown)
    for kind, rows in rows_by_kind(game, counted).items():
        choices = options(game, kind, bets, spare)
        # Only the outcomes that this kind of hand can have are priced.
        columns = np.flatnonzero(counted.ways[rows].any(axis=0))
        numbers, by_hand = (
            counted.outcomes[columns],
            counted.ways[np.ix_(rows, columns)].astype(np.int64),
        )
        # `table`, `nets` and `ways` all have the shape (options, outcomes).
        table = [
            [Cell(kind, c, dealing.facets, dealing.outcomes[n]) for n in numbers] for c in choices
        ]
        nets, scale = as_integers([[exact_net(game, bets, cell) for cell in row] for row in table])
        gains, unit = _gains(nets, int(by_hand.sum(axis=1).max()) * ways_to_see)
        if not clues.blind:
            every = np.zeros((len(gains), len(dealing.outcomes)), gains.dtype)
            every[:, numbers] = gains
            ways = _play_by_clue(dealing, counted, rows, every, shoe, clues, picks, margins)
            margins[rows] *= counted.dealt[rows, None] * (unit / scale)
            ways = ways[:, numbers]
            # The first option gets all the deals that no other took.
            ways[0] = ways_to_see * counted.dealt[rows] @ by_hand - ways.sum(axis=0)
        else:
            values = by_hand @ gains.T
            pick = strategy.picks(game, [counted.hands[row] for row in rows], choices, values)
            dealt = counted.dealt[rows] * (pick == np.arange(len(choices))[:, None])
            ways, picks[rows, 0] = dealt @ by_hand, pick
        cells |= {table[c][o]: int(ways[c, o]) for c, o in np.argwhere(ways)}
    if not weighed:
        return Tally(dealing, counted, cells, clues, picks if keep_picks else None)
    whole = sum(cells.values()) * float(bets[game.main.name])
    return Tally(dealing, counted, cells, clues, picks, margins / whole)


def _gains(nets: Array, most_ways: int) -> tuple[Array, int]:
    """What each option gains over the first, in the unit that is given with them.

    Only these differences decide a choice. They nearly always fit machine integers, which are far
    quicker than Python's.
    """
    gains: Array = nets - nets[0]
    unit = gcd(*gains.flat) or 1
    gains //= unit
    return gains.astype(np.int64) if abs(gains).max() * most_ways < 2**63 else gains, unit


def rows_by_kind(game: Game, counted: Count) -> dict[int, Array]:
    kinds = np.array([game.kind(hand) for hand in counted.hands])
    return {kind: np.flatnonzero(kinds == kind) for kind in sorted(set(kinds.tolist()))}


def _play_by_clue(
    deals: Deals,
    count: Count,
    rows: Array,
    gains: Array,
    shoe: Shoe,
    clues: Clues,
    picks: Array,
    margins: Array,
) -> Array:
    """Best play for these rows of the count. A deal is counted once for each way to see it.

    Gives the ways for every option but the first, by outcome. If `picks` and `margins` have
    columns, these rows of them get the options taken and the boldest option's summed gains.
    """
    ways = np.zeros(gains.shape, np.int64)
    one_of_each, class_of = deals.later_classes
    by_clue, by_class = _Groups(clues.shown, len(clues)), _Groups(class_of[None], len(one_of_each))
    # The narrower the numbers, the more of them fit the processor's cache.
    most = int(abs(gains).max()) * len(clues.shown) * int(deals.laters.ways(np.array(shoe)).sum())
    gains = gains.astype(np.min_scalar_type(-most - 1))
    # Hands go in batches along the last axis, so that each look-up moves a whole run of numbers.
    for batch in np.split(rows, range(_BATCH, len(rows), _BATCH)):
        progress("Weighing every glimpse", batch[0] / len(count.hands))
        left = np.array(shoe) - deals.hands.held[count.numbers[batch]]
        outcomes = deals.outcomes_of(count.numbers[batch], one_of_each).T  # (classes, hands)
        weights = deals.laters.ways_after(left)  # (later draws, hands)
        values = np.zeros((len(clues), len(batch), len(gains)), gains.dtype)
        for option in range(1, len(gains)):
            gain = gains[option].take(outcomes).take(class_of, 0) * weights
            values[..., option] = by_clue.sums(gain, gains.dtype)
        pick = best(values).astype(np.int8)  # (clues, hands)
        for option in range(1, len(gains)):
            times = (pick == option).take(clues.shown, 0).sum(axis=0, dtype=weights.dtype) * weights
            found = by_class.sums(times, np.int64) * count.dealt[batch]
            np.add.at(ways[option], outcomes.ravel(), found.ravel())
        if picks.size:
            picks[batch] = np.where([*map(clues.possible, left)], pick.T, -1)
        if margins.size:
            margins[batch] = values[..., -1].T
    return ways


class _Groups:
    """Numbered groups of the later draws. `labels` has a row for each group that a draw is in."""

    def __init__(self, labels: Array, count: int) -> None:
        draws = labels.argsort(axis=None, kind="stable") % labels.shape[1]
        sizes = np.bincount(labels.ravel(), minlength=count)
        starts, self._count = sizes.cumsum() - sizes, count
        # Groups of one size are added up together. Their members are (size, groups).
        self._by_size = [
            (groups, draws[starts[groups] + np.arange(size)[:, None]])
            for size in set(sizes.tolist())
            for groups in [np.flatnonzero(sizes == size)]
        ]

    def sums(self, by_draw: Array, dtype: DTypeLike) -> Array:
        """From (later draws, hands) to (groups, hands)."""
        sums = np.empty((self._count, by_draw.shape[1]), dtype)
        for groups, members in self._by_size:
            sums[groups] = by_draw.take(members, 0).sum(axis=0, dtype=dtype)
        return sums


def ways_by_clue(deals: Deals, count: Count, row: int, shoe: Shoe, clues: Clues) -> Array:
    """One row of the count, split by what is seen: (clues, all the outcomes)."""
    ways = np.zeros((len(clues), len(deals.outcomes)), np.int64)
    if clues.blind:
        ways[0, count.outcomes] = count.ways[row]
        return ways
    outcomes = deals.outcomes_of(count.numbers[row])
    weights = deals.laters.ways(np.array(shoe) - deals.hands.held[count.numbers[row]])
    for shown in clues.shown:
        np.add.at(ways.ravel(), shown * len(deals.outcomes) + outcomes, weights)
    return ways


@lru_cache(maxsize=8)
def _tally_own(
    game: Game,
    stakes: tuple[tuple[str, Chips], ...],
    facets: tuple[Facet, ...],
    shoe: Shoe,
    strategy: OwnStrategy,
    clues: Clues,
    spare: Chips | None,
) -> Tally:
    """Tally a user's function, which may play the hands of one row of the count differently.

    A seat that cannot afford any of the choice that it wants takes the best that it can.
    """
    bets, own = dict(stakes), strategy.table(clues)
    layout, dealing = game.layout, deals(game.layout, facets)
    counted, main = count(dealing, shoe), bets[game.main.name]
    # For each of the function's hands: the ways to deal it, and its number in the analysis.
    weights = own.hands.ways(np.array(shoe) if layout.suits_matter else np.full(52, layout.decks))
    numbers = dealing.hands.number(own.hands.faces >> (0 if layout.suits_matter else 2))
    stands_for = np.where(weights > 0, dealing.representatives(shoe)[numbers], -1)
    moved = clues.moved[dealing.swaps_to_representatives(shoe)[numbers]]

    @lru_cache
    def nets(kind: int) -> Array:
        """(outcomes, options): the nets of what the seat can afford."""
        choices = options(game, kind, bets, spare)
        table = [
            [Cell(kind, c, dealing.facets, each) for c in choices] for each in dealing.outcomes
        ]
        return as_integers([[exact_net(game, bets, cell) for cell in row] for row in table])[0]

    # Where suits do not matter, the cards gone are known only by rank, so a row's ways are shared
    # among its suits as a full shoe would share them. Otherwise each of these shares is 1.
    members = [np.flatnonzero(stands_for == number) for number in counted.numbers]
    totals = zip(counted.dealt.tolist(), members, strict=True)
    shares = [Fraction(dealt, int(weights[hands].sum())) for dealt, hands in totals]
    scale = lcm(*(share.denominator for share in shares))
    cells, tidy = Counter[Cell](), clues.known.size <= 1
    picks = np.full((len(members), len(clues)), -1, np.int8)
    for row, (hands, share) in enumerate(zip(members, shares, strict=True)):
        progress("Counting your strategy", row / len(members))
        kind, ways = game.kind(counted.hands[row]), ways_by_clue(dealing, counted, row, shoe, clues)
        choices, places = options(game, kind, bets, spare), moved[hands]
        made = np.where(ways.sum(axis=1)[places] > 0, own.made[hands], -1)  # (hands, clues)
        for answer in np.unique(made[made >= 0]).tolist():
            # The ways to be dealt a hand that gives this answer, by the row's own clues.
            times = np.bincount(places.ravel(), ((made == answer) * weights[hands, None]).ravel())
            wanted, times = own.choices[answer][1], times.astype(np.int64)
            if not wanted or (afforded := wanted.afforded(main, spare)):
                parts = {afforded if wanted else None: times}
            else:
                fallback = best(ways @ nets(kind))
                parts = {choice: times * (fallback == n) for n, choice in enumerate(choices)}
            for choice, part in parts.items():
                found = part @ ways
                for outcome in np.flatnonzero(found).tolist():
                    cell = Cell(kind, choice, dealing.facets, dealing.outcomes[outcome])
                    cells[cell] += int(found[outcome]) * int(share * scale)
                met = np.flatnonzero(part)
                tidy = tidy and choice in choices and bool((picks[row, met] < 0).all())
                picks[row, met] = choices.index(choice) if tidy else 0
    return Tally(dealing, counted, cells, clues, picks if tidy else None)


def choice_table(question: Question, true_count: int = 0) -> ChoiceTable:
    """Every choice from a fresh shoe, with plenty of chips, in rounds that have the glimpse."""
    game, bets, own = question.game, question.bets, question.strategy.own
    if own and game.main.name in bets:
        return own.table(clues_used(question), true_count)
    played = tally(question.glimpsing(1), keep_picks=True)
    assert played.picks is not None
    choices: list[HandChoice] = []
    made = played.picks.clip(0).astype(np.int16)
    for kind, rows in rows_by_kind(game, played.count).items():
        made[rows] += len(choices)
        choices += [(kind, choice) for choice in options(game, kind, bets)]
    row_of, swap_of = played.count.row_of, np.zeros(len(played.count.row_of), np.intp)
    if played.clues.known.size:
        swap_of = played.deals.swaps_to_representatives(shoe_without(game.layout))
    return ChoiceTable(choices, made, played.deals.hands, row_of, swap_of, played.clues)


def net_chances(question: Question, spare: Chips | None = None) -> dict[Chips, Fraction]:
    """The exact chance of each net for one round, in chips as the table pays them."""
    played = tally(question, spare)
    ways = played.ways_by(lambda cell: paid_net(question.game, question.bets, cell))
    return {net: Fraction(n, played.total) for net, n in sorted(ways.items())}
