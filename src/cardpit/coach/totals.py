"""Grading a player's finished rounds. Rounds never change, so totals can be kept and added to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from heapq import heappush, heappushpop
from itertools import groupby
from typing import NamedTuple

from cardpit.analysis.advice import Weighing, weigh_choices
from cardpit.analysis.deal_counts import count, deals
from cardpit.analysis.draws import Shoe, shoe_without
from cardpit.analysis.expectation import Expectation, Setting, expectation, expectations
from cardpit.analysis.question import counted_shoes
from cardpit.core.cards import Cards
from cardpit.core.chips import Chips
from cardpit.core.version import VERSION
from cardpit.games.bets import facets_of
from cardpit.games.game import Game
from cardpit.games.parts import Choice
from cardpit.games.registry import is_installed, make_game
from cardpit.games.settlement import pots_entered
from cardpit.table.records import cards_of

MOST_POINTS = 400
MOST_MISTAKES = 200
# Every depth of every shoe together needs about 200 digits. Only ever-changing odds need more.
MOST_DENOMINATOR = 10**500
ROUNDED_TO = 10**30


class RulesAndBets(NamedTuple):
    """As they are stored. Most rounds repeat the last one's, so they are priced only once."""

    game: str
    rules: tuple[tuple[str, str | int | bool], ...]
    bets: tuple[tuple[str, str], ...]


class RoundToGrade(NamedTuple):
    """One seat's part in a stored round. A whole `RoundRecord` is slower to check than to grade."""

    id: int
    terms: RulesAndBets
    gone: bytes
    """How many of each card had left the shoe. Empty for a fresh one."""
    hand: Cards
    choice: str | None
    """None unless the player made one."""
    extra: str
    spare: str | None
    net: int
    """In hundredths."""
    night: bool
    others: list[dict[str, str]]
    """The bets of the other seats."""
    dealer: list[str]
    meters: dict[str, str]
    """With this round's shares."""


class Subtotal(NamedTuple):
    """The totals after some round, in chips, for the chart."""

    rounds: int
    net: float
    edge: float
    cost: float
    variance: float


@dataclass
class Totals:
    version: str = VERSION
    last: int = 0
    """The id of the last round counted."""
    rounds: int = 0
    night_rounds: int = 0
    net: int = 0
    """In hundredths."""
    edge: Fraction = Fraction(0)
    """The net to expect with best play."""
    cost: Fraction = Fraction(0)
    variance: float = 0.0
    decisions: int = 0
    mistakes: int = 0
    costliest: list[tuple[float, int]] = field(default_factory=list)
    """A heap of each mistake's cost and its round's id."""
    hands: dict[str, dict[int, dict[str, int]]] = field(default_factory=dict)
    """How often each kind of hand came, by game and number of decks."""
    left_out: dict[str, int] = field(default_factory=dict)
    """How many rounds could not be graded, by the name of a game that is not installed."""
    stride: int = 1
    """The rounds between points of `path`. It doubles whenever there are too many points."""
    path: list[Subtotal] = field(default_factory=lambda: [Subtotal(0, 0, 0, 0, 0)])

    @property
    def so_far(self) -> Subtotal:
        edge, cost = float(self.edge), float(self.cost)
        return Subtotal(self.rounds, self.net / 100, edge, cost, self.variance)

    @property
    def fits_the_installed_games(self) -> bool:
        return all(map(is_installed, self.hands)) and not any(map(is_installed, self.left_out))

    @property
    def rounds_read(self) -> int:
        return self.rounds + sum(self.left_out.values())

    def add(self, rounds: Iterable[RoundToGrade]) -> None:
        """Oldest first. A run of rounds with the same rules and bets is priced all at once."""
        for terms, group in groupby(rounds, lambda played: played.terms):
            run, name = list(group), terms.game
            if is_installed(name):
                priced = _priced(terms)
                shoes = priced.shoes(run)
                expectations = priced.expectations(run, shoes)
                for played, shoe, expected in zip(run, shoes, expectations, strict=True):
                    self._add_one(priced, played, shoe, expected)
            else:
                self.last, self.left_out[name] = run[-1].id, self.left_out.get(name, 0) + len(run)

    def _add_one(
        self, priced: "_PricedBets", played: RoundToGrade, shoe: Shoe | None, expected: Expectation
    ) -> None:
        self.last, self.rounds, self.net = played.id, self.rounds + 1, self.net + played.net
        self.night_rounds += played.night
        self.edge = _bounded(self.edge + expected.mean)
        self.variance += float(expected.variance) + priced.pot_variance(played.others)

        hand, game = played.hand, priced.game
        seen = self.hands.setdefault(game.name, {}).setdefault(game.layout.decks, {})
        name = game.kind_name(game.kind(hand))
        seen[name] = seen.get(name, 0) + 1

        if played.choice:
            cost = priced.cost(played, shoe, played.choice)
            self.decisions += cost is not None
            if cost:
                self.mistakes, self.cost = self.mistakes + 1, _bounded(self.cost + cost)
                keep = heappush if len(self.costliest) < MOST_MISTAKES else heappushpop
                keep(self.costliest, (float(cost), played.id))

        if self.rounds % self.stride == 0:
            self.path.append(self.so_far)
            if len(self.path) > MOST_POINTS:
                self.path, self.stride = self.path[::2], 2 * self.stride


def _bounded(total: Fraction) -> Fraction:
    """An exact sum can grow with each new denominator, until Python will not even print it."""
    if total.denominator <= MOST_DENOMINATOR:
        return total
    return Fraction(round(total * ROUNDED_TO), ROUNDED_TO)


class _PricedBets:
    """What some bets can expect under some rules."""

    def __init__(self, terms: RulesAndBets) -> None:
        self.game = make_game(terms.game, dict(terms.rules))
        self.bets = {name: Chips(stake) for name, stake in terms.bets}
        self._pots = [pot.name for pot in pots_entered(self.game, self.bets)]
        wagers = [self.game.wagers[name] for name in self.bets]
        # A bet that has a set stake may be paid from a meter, or by other seats' hands.
        self._varies = any(wager.amount and wager.name not in self._pots for wager in wagers)
        self._lost_by_folding = [w.name for w in wagers if w.meter and w.forfeited]
        self._fresh = expectation(self.game, self.bets)
        self._deals = deals(self.game.layout, facets_of(self.game, self.bets))
        self._count = count(self._deals, shoe_without(self.game.layout))

    def _alike(self, hand: Cards) -> Cards:
        """The hand that stands for this one and its suit swaps, so that few need grading."""
        return self._count.hands[int(self._count.row_of[self._deals.number(hand)])]

    def shoes(self, run: Sequence[RoundToGrade]) -> list[Shoe | None]:
        """What each round was dealt from. None is a fresh shoe."""
        counted = iter(counted_shoes(self.game.layout, [each.gone for each in run if each.gone]))
        return [next(counted) if played.gone else None for played in run]

    def expectations(
        self, run: Sequence[RoundToGrade], shoes: Sequence[Shoe | None]
    ) -> list[Expectation]:
        if not (self._varies or any(shoes)):
            return [self._fresh] * len(run)
        settings = (
            Setting(shoe, _at_meters(self, tuple(played.meters.items())).meters, played.others)
            for played, shoe in zip(run, shoes, strict=True)
        )
        return [*expectations(self.game, self.bets, settings, quick=True)]

    def cost(self, played: RoundToGrade, shoe: Shoe | None, choice: str) -> Fraction | None:
        """What a choice gave up, or None if the seat could afford no other."""
        face_up = cards_of(played.dealer[: self.game.layout.face_up])
        hand = played.hand if shoe or face_up else self._alike(played.hand)
        # Only a meter that a fold would forfeit can change what a choice is worth.
        meters = tuple((name, played.meters[name]) for name in self._lost_by_folding)
        return _cost(self, meters, hand, face_up, shoe, choice, played.extra, played.spare)

    def pot_variance(self, others: list[dict[str, str]]) -> float:
        """Every entrant has the same chance of the whole pot. Ties are too rare to matter."""
        return sum(float(self.bets[pot]) ** 2 for pot in self._pots for o in others if pot in o)


_priced = lru_cache(maxsize=1024)(_PricedBets)


@lru_cache(maxsize=64)
def _at_meters(priced: _PricedBets, meters: tuple[tuple[str, str], ...]) -> Game:
    """Kept, because it is asked for every round, and in most games the answer never changes."""
    return priced.game.at_meter(dict(meters))


@lru_cache(maxsize=2**15)
def _cost(
    priced: _PricedBets,
    meters: tuple[tuple[str, str], ...],
    hand: Cards,
    face_up: Cards,
    shoe: Shoe | None,
    choice: str,
    extra: str,
    spare: str | None,
) -> Fraction | None:
    game, chips = _at_meters(priced, meters), Chips(spare) if spare else None
    weighed = weigh_choices(game, hand, priced.bets, spare=chips, glimpsed=face_up, shoe=shoe)
    made = choice_made(weighed, choice, Chips(extra))
    return weighed.cost(made) if len(weighed.options) > 1 else None


def choice_made(weighed: Weighing, name: str, extra: Chips) -> Choice:
    """A stored choice, with the further stake that it made."""
    choice = next(each for each in weighed.game.choices(weighed.kind) if each.name == name)
    return choice.staking(extra, weighed.bets[weighed.game.main.name])
