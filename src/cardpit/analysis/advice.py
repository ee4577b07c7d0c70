"""The exact value of each choice for one hand, and which is best."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import product
from operator import add, mul

from cardpit.analysis.counting import deals
from cardpit.analysis.draws import shoe_without
from cardpit.analysis.payoffs import Cell, options, payoff, whole
from cardpit.analysis.question import check_enough, house_bets, read_known
from cardpit.core.cards import Cards
from cardpit.core.errors import IllegalError
from cardpit.core.notation import CardsLike
from cardpit.core.text import counted, listed
from cardpit.games.bets import Bets, BetsLike
from cardpit.games.game import Game
from cardpit.games.parts import Choice, Wager


@dataclass(frozen=True, repr=False)
class Advice:
    """What to do with a hand. Values are expected nets in chips for all the bets, unrounded."""

    game: Game
    bets: Bets
    hand: Cards
    dealer: Cards
    suits_assumed: bool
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

    @property
    def reason(self) -> str:
        """One plain sentence that says why."""
        held = self.game.describe(self.hand).capitalize()
        if self.best is None:
            return f"{held} leaves nothing to choose, and on average {_worth(self.value, 2)}."
        others = [name for name in self.values if name != self.best]
        gap = min((self.value - self.values[name] for name in others), default=0)
        places = next((n for n in range(2, 9) if gap * 10**n >= 2), 2)  # enough to tell them apart
        worths = (
            f"{name.capitalize()} {_worth(self.values[name], places)}{self._forfeit(name)}"
            for name in (self.best, *others)
        )
        chance = f"{float(self.win_chance):.1%}".replace(".0%", "%")
        return (
            f"{held} wins the {self.game.main.title} {chance} of the time if you "
            f"{next(iter(self.values))}, so on average {listed(worths, 'and')}."
        )

    def _forfeit(self, choice: str) -> str:
        lost = [
            self.game.title_of(name)
            for name, value in self.by_wager[choice].items()
            if name != self.game.main.name and any(value < v[name] for v in self.by_wager.values())
        ]
        return f" as it forfeits {listed(lost, 'and')}" if lost else ""

    def __repr__(self) -> str:
        return f"<Advice: {self.reason}>"


def advise(
    game: Game,
    hand: CardsLike,
    bets: BetsLike | None = None,
    dealer: CardsLike = "",
    seen: CardsLike = "",
) -> Advice:
    """Value each choice for `hand`, with the `dealer` cards glimpsed and the `seen` cards gone.

    Cards are text or `Card`s. Without `bets`, one chip is on the main wager.
    """
    stakes, layout = house_bets(game, bets), game.layout
    (cards, glimpsed, gone), assumed = read_known(game, hand=hand, dealer=dealer, seen=seen)
    if len(cards) != layout.hand:
        game.read_deal(cards)  # refuses it
    if len(glimpsed) > layout.later:
        most = counted(layout.later, "card")
        raise IllegalError(f"Only {most} can be glimpsed, not {len(glimpsed)}.", field="dealer")
    kind, shoe = game.kind(cards), None
    if glimpsed or gone:
        shoe = shoe_without(layout, cards + glimpsed + gone)
        check_enough(shoe, game.later_count(kind) - len(glimpsed))

    choices = tuple(options(game, kind, stakes))
    parts: list[dict[str, Fraction]] = [{} for _ in choices]
    win_chances = []
    for name, stake in stakes.items():
        wager = game.wagers[name]
        ways = deals(layout, wager.facets).ways_for(cards, glimpsed, shoe)
        worths, win_chance = _for_one_chip(wager, kind, choices, ways)
        win_chances.append(win_chance)
        for part, (won, out_of) in zip(parts, worths, strict=True):
            part[name] = Fraction(stake.hundredths * won, 100 * out_of)

    totals = [reduce(add, part.values()) for part in parts]
    top = max(range(len(choices)), key=totals.__getitem__)
    named = [(choice.name, n) for n, choice in enumerate(choices) if choice][::-1]
    return Advice(
        *(game, stakes, cards, glimpsed, assumed),
        best=next((name for name, n in named if n == top), None),
        value=totals[top],
        values={name: totals[n] for name, n in named},
        by_wager={name: parts[n] for name, n in named},
        win_chance=win_chances[0],
    )


@lru_cache(maxsize=16_384)
def _for_one_chip(
    wager: Wager, kind: int, choices: tuple[Choice | None, ...], ways: tuple[int, ...]
) -> tuple[list[tuple[int, int]], Fraction]:
    """Each choice's value, as a ratio, and the chance that the boldest wins."""
    nets, scale = _nets(wager, kind, choices)
    wins = sum(n for n, net in zip(ways, nets[-1], strict=True) if net > 0)
    return [(sum(map(mul, ways, row)), scale * sum(ways)) for row in nets], Fraction(
        wins, sum(ways)
    )


@lru_cache(maxsize=4096)
def _nets(
    wager: Wager, kind: int, choices: tuple[Choice | None, ...]
) -> tuple[list[list[int]], int]:
    every = list(product(*(range(facet.outcomes) for facet in wager.facets)))
    cells = [[Cell(kind, choice, wager.facets, o) for o in every] for choice in choices]
    nets, scale = whole([[payoff(wager, cell).net for cell in row] for row in cells])
    return nets.tolist(), scale


def _worth(value: Fraction, places: int) -> str:
    if not value:
        return "breaks even"
    amount = f"{abs(float(value)):,.{0 if value.denominator == 1 else places}f}"
    return f"{'gains' if value > 0 else 'loses'} {amount} chip{'' if amount == '1' else 's'}"
