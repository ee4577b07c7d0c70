"""A return table: each way that a wager or a set of bets can end, and the figures that follow."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb, sqrt
from statistics import NormalDist
from typing import NamedTuple

from cardpit.analysis.cells import exact_net, return_per_chip
from cardpit.analysis.strategy_card import StrategyCard
from cardpit.analysis.tally import Tally
from cardpit.answers.json_values import Json, plain_numbers
from cardpit.core.chips import Chips
from cardpit.core.numbers import show_number
from cardpit.core.result import Result
from cardpit.games.bets import Bets
from cardpit.games.game import Game


class Row(NamedTuple):
    outcome: str
    ways: int
    chance: Fraction
    pays: Fraction
    """The net, with any further stake and bonus: -1 loses one chip."""

    @property
    def contribution(self) -> Fraction:
        return self.chance * self.pays

    def as_dict(self) -> Json:
        return self._asdict() | {"contribution": self.contribution}


class Progressive(NamedTuple):
    """How a bet's edge follows its meter."""

    meter: Chips
    """Where it stands for the figures that go with this."""
    break_even: Chips
    """The least meter at which the house has no edge."""
    long_run_meter: Fraction
    long_run_edge: Fraction
    """The meter that an average bet meets, given its seed and share, and the edge at that."""
    long_run_is_exact: bool
    """If some row takes only part of the meter, the seed may be topped up more often than is
    counted here, and the true edge may be a little lower."""


class OwnPlay(NamedTuple):
    """A strategy that one wager's figures rest on, where the answer states another."""

    card: StrategyCard
    main_edge: Fraction
    """The main wager's house edge with that strategy."""
    edge_as_stated: Fraction | None
    """This wager's house edge with the stated one, if that can be counted."""


@dataclass(frozen=True, repr=False)
class Returns(Result):
    """Exact figures, before payments are rounded. Nets are in chips, for a first bet of `bet`."""

    title: str
    rows: tuple[Row, ...]
    bet: Fraction
    staked: Fraction
    """The average of all that is staked in a round, raises included."""
    envy: Fraction = Fraction(0)
    """What the other seats' hands pay this one, on average. It is in the mean, but in no row."""
    progressive: Progressive | None = None
    own_play: OwnPlay | None = None

    @property
    def ways(self) -> int:
        return sum(row.ways for row in self.rows)

    @cached_property
    def mean(self) -> Fraction:
        return sum((row.contribution for row in self.rows), self.envy)

    @cached_property
    def variance(self) -> Fraction:
        return sum(row.contribution * row.pays for row in self.rows) - (self.mean - self.envy) ** 2

    @property
    def standard_deviation(self) -> float:
        return sqrt(self.variance)

    @property
    def house_edge(self) -> Fraction:
        """The expected loss for each chip of the first bet. Below zero it favours the player."""
        return -self.mean / self.bet

    @property
    def element_of_risk(self) -> Fraction:
        """The expected loss for each chip staked in all."""
        return -self.mean / self.staked

    @property
    def return_to_player(self) -> Fraction:
        """What comes back, stakes included, for each chip staked in all."""
        return 1 - self.element_of_risk

    @property
    def hit_frequency(self) -> Fraction:
        """The chance of a net win."""
        return sum((row.chance for row in self.rows if row.pays > 0), Fraction(0))

    def as_records(self) -> list[Json]:
        """A dict for each outcome, with plain numbers, as `pandas.DataFrame` takes them.

        >>> from cardpit import ThreeCardPoker, odds
        >>> best = odds(ThreeCardPoker()).wagers["pair-plus"].as_records()[0]
        >>> best["outcome"], best["ways"], best["pays"], round(best["chance"], 5)
        ('Straight flush', 48, 40.0, 0.00217)
        """
        return [plain_numbers(row.as_dict()) for row in self.rows]

    def volatility_index(self, confidence: float) -> float:
        """Half the width of the band for one round, for each chip of the first bet."""
        deviations = NormalDist().inv_cdf((1 + confidence) / 2)
        return deviations * self.standard_deviation / float(self.bet)

    def band(self, rounds: float, confidence: float) -> tuple[float, float]:
        """Where the house edge observed over many rounds falls, by the normal approximation."""
        half = self.volatility_index(confidence) / sqrt(rounds)
        return float(self.house_edge) - half, float(self.house_edge) + half

    def __repr__(self) -> str:
        return f"<Returns of {self.title}: house edge {float(self.house_edge):.4%}>"


def wager_returns(game: Game, wager: str, bet: Chips, played: Tally, cards_left: int) -> Returns:
    """One wager's table, for each chip of a `bet` on it."""
    per_chip = played.ways_by(lambda cell: return_per_chip(game, wager, bet, cell))
    ways: Counter[tuple[str, Fraction]] = Counter()
    for paid, n in per_chip.items():
        ways[paid.label, paid.net] += n
    total, layout = played.total, game.layout
    # A side bet is counted as it is published: over hands, or over all the cards as one set.
    sizes = () if wager == game.main.name else (layout.hand, layout.hand + layout.later)
    shorter = (comb(cards_left, size) for size in sizes)
    out_of = next((n for n in shorter if all(w * n % total == 0 for w in ways.values())), total)
    rows = (
        Row(name, n * out_of // total, Fraction(n, total), net) for (name, net), n in ways.items()
    )
    staked = Fraction(sum(paid.staked * n for paid, n in per_chip.items()), total)
    return Returns(game.title_of(wager), _best_first(rows), Fraction(1), staked)


def joint_returns(game: Game, bets: Bets, played: Tally) -> Returns:
    """The net of all the bets together, which is not what their separate tables would suggest."""
    ways, total = played.ways_by(lambda cell: exact_net(game, bets, cell)), played.total
    rows = (Row(_net_name(net), n, Fraction(n, total), net) for net, n in ways.items())
    stakes = played.ways_by(lambda cell: sum(line.stake for line in cell.paid(game, bets)))
    staked = Fraction(sum(stake * n for stake, n in stakes.items()), 100 * total)
    first = sum(bet.exact for bet in bets.values())
    return Returns("All bets", _best_first(rows), Fraction(first), staked)


def _net_name(net: Fraction) -> str:
    return f"{'Win' if net > 0 else 'Lose'} {show_number(abs(net))}" if net else "Break even"


def _best_first(rows: Iterable[Row]) -> tuple[Row, ...]:
    return tuple(sorted(rows, key=lambda row: -row.pays))
