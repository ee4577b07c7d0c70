"""The exact value of each choice for one hand, and which is best."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from operator import mul

from cardpit.analysis.assumptions import RanksLike
from cardpit.analysis.cells import Cell, as_integers
from cardpit.analysis.choosing import best
from cardpit.analysis.deal_counts import Deals, deals
from cardpit.analysis.draws import Array, Shoe, shoe_after
from cardpit.analysis.glimpses import Ranks, is_given, read_ranks
from cardpit.analysis.question import Calculation, Question, check_enough, house_bets, read_known
from cardpit.core.cards import Cards
from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError, blaming
from cardpit.core.notation import CardsLike
from cardpit.core.text import counted
from cardpit.games.bets import Bets, BetsLike, check_suits_named, facets_of, options
from cardpit.games.game import Game
from cardpit.games.parts import CAP, Choice


@dataclass(frozen=True, repr=False)
class Advice(Calculation):
    """What to do with a hand. Values are expected nets in chips for all the bets, unrounded."""

    hand: Cards
    dealer: Cards
    best: str | None
    """None if no choice is open. Of two equal choices it is the one that stakes less."""
    value: Fraction
    """What the hand is worth with the best choice, or with none."""
    values: Mapping[str, Fraction]
    """The value of each open choice, boldest first."""
    by_wager: Mapping[str, Mapping[str, Fraction]]
    """Each open choice's value, split by wager."""
    win_chance: Fraction
    """The chance that the first of the bets wins, after the boldest choice."""
    choice_changes_chance: bool
    """Whether another choice has another chance, as a fold has and a call has not."""
    among: Ranks = ()
    """One more of the dealer's cards is known to have one of these ranks."""

    @property
    def reason(self) -> str:
        """One plain sentence that says why."""
        return self.wording.reason_for(self)

    def __repr__(self) -> str:
        return f"<Advice: {self.reason}>"


def advise(
    game: Game,
    hand: CardsLike,
    bets: BetsLike | None = None,
    dealer: CardsLike = "",
    seen: CardsLike = "",
    *,
    among: RanksLike | None = None,
) -> Advice:
    """Value each choice for `hand`, with the `dealer` cards glimpsed and the `seen` cards gone.

    Cards are text or `Card`s. Without `bets`, one chip is on the main wager. With `among`, such
    as `JQK`, one more card was glimpsed, and is known only to have one of those ranks.

    >>> from cardpit import ThreeCardPoker
    >>> advice = advise(ThreeCardPoker(), "Q-6-4")
    >>> advice.best, str(advice.values["play"]), str(advice.values["fold"])
    ('play', '-9151/9212', '-1')
    >>> advise(ThreeCardPoker(), "Q-6-4", among="JQK").best
    'fold'
    """
    stakes, layout = house_bets(game, bets), game.layout
    hand, dealer = (list(each) if isinstance(each, Iterator) else each for each in (hand, dealer))
    (cards, glimpsed, gone), assumed = read_known(game, hand=hand, dealer=dealer, seen=seen)
    if len(cards) != layout.hand:
        game.read_deal(cards)  # refuses it
    with blaming("among"):
        group = read_ranks(among) if is_given(among) else ()
    if (known := len(glimpsed) + bool(group)) > layout.later:
        most = counted(layout.later, "card")
        raise IllegalError(f"Only {most} can be glimpsed, not {known}.", field="dealer")

    if len(glimpsed) < layout.face_up:
        raise IllegalError(
            "The dealer has a card face up, and the choice turns on it. Name it.", field="dealer"
        )

    def value_of(wager: str, hand: Cards, dealer: Cards) -> Fraction:
        alone = weigh_choices(game, hand, {wager: stakes[wager]}, glimpsed=dealer)
        return alone.value(None)

    check_suits_named(game, stakes, (hand, dealer), (cards, glimpsed), value_of)
    weighed = weigh_choices(game, cards, stakes, gone, glimpsed=glimpsed, among=group)
    choices = [choice for choice in reversed(weighed.options) if choice]
    return Advice(
        *(Question(game, stakes, seen=gone, suits_assumed=assumed), cards, glimpsed),
        best=weighed.best.name if weighed.best else None,
        value=weighed.value(weighed.best),
        values={choice.name: weighed.value(choice) for choice in choices},
        by_wager={choice.name: weighed.by_wager(choice) for choice in choices},
        win_chance=weighed.win_chance(weighed.options[-1]),
        choice_changes_chance=len(set(map(weighed.win_chance, weighed.options))) > 1,
        among=group,
    )


@dataclass(frozen=True)
class Weighing:
    """One hand's choices, by their expected nets in chips. Get one from `weigh_choices`."""

    game: Game
    bets: Bets
    kind: int
    ways: Mapping[int, int]
    """The ways for the unseen cards to give each outcome, by its number."""
    options: tuple[Choice | None, ...]
    """What the seat can afford, smallest stake first."""

    @cached_property
    def best(self) -> Choice | None:
        stakes, numbers = tuple(self.bets.items()), tuple(self.ways)
        nets = _total_nets(self.game, stakes, self.kind, self.options, numbers)
        # These are the options' values, all times one number, which spares making any fractions.
        return self.options[int(best(nets.dot([*self.ways.values()])))]

    def value(self, choice: Choice | None) -> Fraction:
        """The value of any choice, such as one made for part of its stake."""
        nets, scale = self._nets(choice)
        return Fraction(
            sum(sum(map(mul, self.ways.values(), row)) for row in nets),
            scale * sum(self.ways.values()),
        )

    def cost(self, choice: Choice) -> Fraction:
        """The chips that a choice gives up, against the best that the seat can afford."""
        return Fraction(0) if choice == self.best else self.value(self.best) - self.value(choice)

    def by_wager(self, choice: Choice | None) -> dict[str, Fraction]:
        nets, scale = self._nets(choice)
        values = (
            Fraction(sum(map(mul, self.ways.values(), row)), scale * sum(self.ways.values()))
            for row in nets
        )
        return dict(zip(_parts(self.game, self.bets), values, strict=True))

    def win_chance(self, choice: Choice | None) -> Fraction:
        """The chance that the first of the bets wins."""
        first = self._nets(choice)[0][0]
        wins = sum(n for n, net in zip(self.ways.values(), first, strict=True) if net > 0)
        return Fraction(wins, sum(self.ways.values()))

    def _nets(self, choice: Choice | None) -> tuple[list[list[int]], int]:
        return _nets(self.game, tuple(self.bets.items()), self.kind, choice, tuple(self.ways))


def weigh_choices(
    game: Game,
    hand: Cards,
    bets: Mapping[str, Chips],
    gone: Cards = (),
    spare: Chips | None = None,
    glimpsed: Cards = (),
    among: Ranks = (),
    *,
    shoe: Shoe | None = None,
) -> Weighing:
    """Weigh a hand for a seat with `spare` chips behind its bets, or else plenty.

    The round is dealt from `shoe`, or else from a fresh one, less the `gone` cards. The `glimpsed`
    ones are some of the later cards, and the rank of one more may be known to be `among` some. A
    pot is left out, since no choice changes who takes it.
    """
    stakes = {name: bet for name, bet in bets.items() if name in game.house_wagers}
    kind, layout = game.kind(hand), game.layout
    dealing, afforded = _deals_and_options(game, tuple(stakes.items()), kind, spare)
    left = shoe_after(layout, shoe or dealing.whole_shoe, hand + glimpsed + gone)
    check_enough(sum(left), game.later_count(kind) - len(glimpsed))
    if among:
        ways: dict[int, int] = Counter()
        for card, copies in zip(dealing.laters.deck, left, strict=True):
            if card.rank in among and copies:
                rest = shoe_after(layout, left, [card])
                for outcome, n in dealing.ways_for(hand, (*glimpsed, card), rest).items():
                    ways[outcome] += copies * n
        if not ways:
            raise IllegalError("Every card of those ranks is already out.", field="among")
    else:
        only_the_hand_is_out = not (shoe or gone or glimpsed)
        ways = dealing.ways_for(hand, glimpsed, None if only_the_hand_is_out else left)
    return Weighing(game, stakes, kind, ways, afforded)


@lru_cache(maxsize=4096)
def _deals_and_options(
    game: Game, stakes: tuple[tuple[str, Chips], ...], kind: int, spare: Chips | None
) -> tuple[Deals, tuple[Choice | None, ...]]:
    """The part of a weighing that no shoe changes, so it is kept."""
    bets = dict(stakes)
    return deals(game.layout, facets_of(game, bets)), tuple(options(game, kind, bets, spare))


def _parts(game: Game, bets: Bets) -> list[str]:
    return [*bets, CAP] if game.max_payout else [*bets]


@lru_cache(maxsize=4096)
def _nets(
    game: Game,
    stakes: tuple[tuple[str, Chips], ...],
    kind: int,
    choice: Choice | None,
    numbers: tuple[int, ...],
) -> tuple[list[list[int]], int]:
    """Each wager's net in chips, and then any cap's, for each of the numbered outcomes.

    They are whole numbers over one denominator.
    """
    bets = dict(stakes)
    dealing = deals(game.layout, facets_of(game, bets))
    nets = {name: [Fraction(0)] * len(numbers) for name in _parts(game, bets)}
    for n, number in enumerate(numbers):
        for line in Cell(kind, choice, dealing.facets, dealing.outcomes[number]).paid(game, bets):
            nets[line.wager][n] += line.net
    table, scale = as_integers([*nets.values()])
    return table.tolist(), 100 * scale


@lru_cache(maxsize=4096)
def _total_nets(
    game: Game,
    stakes: tuple[tuple[str, Chips], ...],
    kind: int,
    choices: tuple[Choice | None, ...],
    numbers: tuple[int, ...],
) -> Array:
    """The `_nets` of all the wagers together, over one denominator: (choices, outcomes)."""
    totals = []
    for choice in choices:
        nets, scale = _nets(game, stakes, kind, choice, numbers)
        totals.append([Fraction(sum(by_wager), scale) for by_wager in zip(*nets, strict=True)])
    return as_integers(totals)[0]
