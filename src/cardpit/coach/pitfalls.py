"""The rounds that dealers get wrong, found from a game's shape and its payments."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from cardpit.analysis.cells import Cell
from cardpit.analysis.deal_counts import Deals, count, deals
from cardpit.analysis.draws import Array, shoe_without
from cardpit.core.cards import Cards
from cardpit.core.ranks import ACE, RANKS
from cardpit.games.bets import usual_bet
from cardpit.games.game import Game
from cardpit.games.parts import Payment, Wager
from cardpit.games.settlement import StakedPayment

CLOSE = 3  # steps in the order of hands
AT_THE_LINE = 8
FOLDED_SHARE = 0.3  # of all hands, from the weakest up
SIDE_BET, AT_THE_CAP = "A side bet that pays", "Large bets, under a cap"


class Pitfall(NamedTuple):
    """Something that dealers get wrong. Its arrays hold True or False for each draw."""

    topic: str
    hands: Array
    """Which hands can fall into it."""
    laters: Callable[[int], Array | bool] = lambda hand: True
    """Which later cards then complete it."""
    folds: bool = False
    wager: str | None = None
    """A side bet that must be made."""


class Pitfalls:
    """Every hand and every draw of later cards, and the pairs of them that are worth drilling."""

    def __init__(self, game: Game) -> None:
        self._game, self._deals = game, deals(game.layout, game.main.facets)
        self._hands, self._laters = self._deals.hands, self._deals.laters
        self._kinds = np.array([game.kind(hand) for hand in self._hands.cards])
        self.payments = {kind: [*self._payments(kind)] for kind in set(self._kinds.tolist())}
        """All that each kind of hand can be paid on the main wager."""
        self.every = [pitfall for pitfall in self._find() if pitfall.hands.any()]

    def draw(self, pitfall: Pitfall, random: Random) -> tuple[Cards, Cards] | None:
        """Rare kinds of hand, and rare outcomes, come as often as common ones."""
        hand = _evenly(self._kinds, pitfall.hands, random)
        left = np.array(shoe_without(self._game.layout)) - self._hands.held[hand]
        possible = (self._laters.ways(left) > 0) & pitfall.laters(hand)
        if not possible.any():
            return None
        later = self._laters.cards[_evenly(self._deals.outcomes_of(hand), possible, random)]
        return self._hands.cards[hand], later[: self._game.later_count(int(self._kinds[hand]))]

    def _find(self) -> Iterator[Pitfall]:
        game, hands = self._game, self._hands.cards
        anything = np.ones(len(hands), bool)
        yield Pitfall("Any round", anything)
        yield Pitfall("An ace beside a two", np.array([*map(_wraps_past_the_ace, hands)]))
        yield Pitfall("Odds above evens", self._paid(lambda pay: pay.odds > 1))
        yield Pitfall("No choice to make", self._of_kind(lambda kind: not game.choices(kind)))
        folding = self._of_kind(lambda kind: any(choice.folds for choice in game.choices(kind)))
        # Nobody folds a good hand, so a drill that showed one would only puzzle.
        standings = np.array([*map(game.standing, hands)])
        weak = standings <= np.quantile(standings, FOLDED_SHARE)
        yield Pitfall("A folded hand", folding & weak, folds=True)
        if game.max_payout:
            yield Pitfall(AT_THE_CAP, anything)
        for wager in game.house_wagers.values():
            if wager is not game.main and wager.facets:
                yield from self._rows_of(wager)
        if game.layout.hand == game.layout.later:
            yield from self._showdowns(anything)
        else:
            followed = self._of_kind(lambda kind: game.later_count(kind) > 0)
            held = self._hands.held
            yield Pitfall("A matching card", followed, lambda h: self._laters.held @ held[h] > 0)

    def _rows_of(self, wager: Wager) -> Iterator[Pitfall]:
        """One for each row that a side bet pays, since some would hardly ever come by chance."""
        # A kind may be negative, so the arrays below use its place among the kinds.
        game, (every_kind, kinds) = self._game, np.unique(self._kinds, return_inverse=True)
        dealing = deals(game.layout, wager.facets)
        counted = count(dealing, shoe_without(game.layout))
        # For each row, whether each kind of hand is paid by it on each outcome: (kinds, outcomes).
        shape = len(every_kind), len(dealing.outcomes)
        rows: dict[str, Array] = defaultdict(lambda: np.zeros(shape, bool))
        for place, kind in enumerate(every_kind.tolist()):
            for number in counted.outcomes.tolist():
                paid = wager.settle(kind, None, *dealing.outcomes[number])[0]
                if paid.odds >= 0 or paid.chips or paid.share:
                    rows[paid.label][place, number] = True
        for fits in rows.values():
            possible = fits[kinds[counted.numbers]][:, counted.outcomes] & (counted.ways > 0)
            hands = possible.any(axis=1).take(counted.row_of)
            yield Pitfall(
                SIDE_BET, hands, partial(_completing, dealing, fits, kinds), False, wager.name
            )

    def _showdowns(self, anything: Array) -> Iterator[Pitfall]:
        """The dealer holds a hand like the player's, so one index serves for both."""
        kinds, hands = self._kinds, self._hands.cards
        qualifies = np.array([*map(self._game.qualifies, hands)])
        # level[h] is hand h's place in the order of hands, and top[h] the rank of its top card.
        level = np.unique([*map(self._game.standing, hands)], return_inverse=True)[1]
        top = np.array([max(card.rank for card in hand) for hand in hands])
        yield Pitfall("Ties and near ties", qualifies, lambda h: abs(level - level[h]) <= CLOSE)
        yield Pitfall(
            "Higher cards, lower hand",
            anything & (np.ptp(kinds) > 0),
            lambda h: (abs(kinds - kinds[h]) == 1) & ((top - top[h]) * (level - level[h]) < 0),
        )
        bonus = self._paid(lambda pay: pay.on is not None)
        yield Pitfall("A bonus on a beaten hand", bonus, lambda h: level > level[h])
        if self._game.has_qualifier:
            near = abs(level + 0.5 - level[qualifies].min()) < AT_THE_LINE
            yield Pitfall("The dealer on the qualifying line", anything, lambda h: near)
            yield Pitfall(
                "A better dealer who does not qualify",
                ~qualifies,
                lambda h: ~qualifies & (level > level[h]),
            )

    def _payments(self, kind: int) -> Iterator[StakedPayment]:
        game, bets = self._game, {self._game.main.name: usual_bet(self._game)}
        for choice in game.choices(kind) or (None,):
            for outcomes in self._deals.outcomes:
                yield from Cell(kind, choice, self._deals.facets, outcomes).paid(game, bets)

    def _of_kind(self, test: Callable[[int], bool]) -> Array:
        return np.isin(self._kinds, [kind for kind in self.payments if test(kind)])

    def _paid(self, test: Callable[[Payment], bool]) -> Array:
        return self._of_kind(lambda kind: any(test(paid.payment) for paid in self.payments[kind]))


def _evenly(classes: Array, among: Array, random: Random) -> int:
    """One of `among`, with the same chance for each class."""
    chosen = random.choice(np.unique(classes[among]).tolist())
    return int(random.choice(np.flatnonzero(among & (classes == chosen)).tolist()))


def _wraps_past_the_ace(hand: Cards) -> bool:
    """A-2-3 or K-A-2: cards that look like a run if the ranks are set in a ring."""
    ranks, ring = {card.rank for card in hand}, [*RANKS, *RANKS]
    return {ACE, 2} <= ranks and any({*ring[n : n + len(hand)]} == ranks for n in range(len(RANKS)))


def _completing(dealing: Deals, fits: Array, kinds: Array, hand: int) -> Array:
    completes: Array = fits[kinds[hand], dealing.outcomes_of(hand)]
    return completes
