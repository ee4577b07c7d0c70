"""A house rule that is a row of odds, and how each of its figures enters a payment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from cardpit.analysis.cells import Cell, return_per_chip
from cardpit.core.chips import Chips
from cardpit.core.odds import Prize
from cardpit.core.pay_table import PayTable
from cardpit.games.game import Game


@dataclass(frozen=True)
class PayRule:
    """One of the `rules` of a wager that `game` offers, and that is not `none`."""

    game: Game
    wager: str
    name: str

    @property
    def title(self) -> str:
        return type(self.game).model_fields[self.name].title or self.name

    @property
    def table(self) -> PayTable:
        """The figures in force. A rule of one figure is a table of one row."""
        value = getattr(self.game, self.name)
        if isinstance(value, PayTable):
            return value
        return PayTable((self.title.lower().removesuffix(" pays"),), (value,))

    def paying(self, figures: Sequence[int]) -> Game:
        """The same game with other figures, which must not rise down the table."""
        return self.game.with_rules(**{self.name: self.spelled(figures)})

    def spelled(self, figures: Sequence[int]) -> str:
        return "-".join(str(figure or "push") for figure in figures)  # a 0 could be a loss

    def terms(self, cell: Cell) -> tuple[Fraction, list[Fraction]]:
        """A cell's uncapped net if every figure were 0, and what each figure adds for each 1.

        They are found by settling the cell under trial tables, so no rule is written again.
        """
        seen = tuple(map(cell.outcome, self.game.wagers[self.wager].facets))
        nets, bet = [], self.game.wagers[self.wager].amount or Chips(1)
        for game in self._trials:  # each has facets of its own, with the same outcomes
            alike = cell._replace(facets=game.wagers[self.wager].facets, outcomes=seen)
            nets.append(return_per_chip(game, self.wager, bet, alike).net)
        slopes = [after - before for before, after in pairwise(nets)]
        return nets[0] - sum(slopes), slopes

    @cached_property
    def _trials(self) -> list[Game]:
        """Tables that differ by one figure from each to the next: 1-1-1, 2-1-1, 2-2-1, 2-2-2."""
        rows, uncapped = len(self.table), replace(self, game=self.game.with_rules(max_payout=None))
        return [uncapped.paying([2] * n + [1] * (rows - n)) for n in range(rows + 1)]


class SideBetPays(PayRule):
    """The rows of a user's side bet that pay odds, from the one that pays most.

    Rows that lose, or that pay a sum or a meter, stay as they are.
    """

    @property
    def title(self) -> str:
        return self.game.title_of(self.wager)

    @property
    def table(self) -> PayTable:
        odds = {row: pays for row, pays in self._rows.items() if isinstance(pays, Fraction)}
        names = sorted((row for row in odds if odds[row] >= 0), key=lambda row: -odds[row])
        return PayTable(tuple(names), tuple(odds[row] for row in names))

    def spelled(self, figures: Sequence[int]) -> str:
        rows = {**self._rows, **dict(zip(self.table, map(Fraction, figures), strict=True))}
        prizes = {
            row: pays if isinstance(pays, Prize) else Prize(pays) for row, pays in rows.items()
        }
        return ", ".join(f"{row}={prize.spelled}" for row, prize in prizes.items())

    @property
    def _rows(self) -> Mapping[str, Fraction | Prize]:
        return next(table.rows for table in self.game.pay_tables() if table.wager == self.wager)


def pay_rules(game: Game, wager: str) -> list[PayRule]:
    """The rules in force that hold a wager's odds."""
    if game.wagers[wager].custom:
        return [SideBetPays(game, wager, f"side_bets.{wager}.pays")]
    names = game.wagers[wager].rules
    held = [name for name in names if isinstance(getattr(game, name), PayTable | Fraction)]
    return [PayRule(game, wager, name) for name in held]
