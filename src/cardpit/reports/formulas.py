"""A wager's return table as spreadsheet formulas, over figures that a reader may change.

A net is a fixed part, plus each figure times its slope: the chips that ride on that figure. A
raised spread of 1 has two chips on the payout in, say, cell B5, so its formula is `2*B5`.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from cardpit.analysis.cells import Cell, return_per_chip
from cardpit.analysis.odds import Odds
from cardpit.analysis.pay_terms import pay_terms
from cardpit.analysis.returns import Row
from cardpit.core.numbers import show_number
from cardpit.core.text import capital
from cardpit.games.parts import CAP
from cardpit.games.pay_rule import pay_rules

WriteInputs: TypeAlias = Callable[[str, Mapping[str, Fraction]], Mapping[str, str]]
"""Writes some figures under a heading, and gives each one's cell by its name."""


class _Term(NamedTuple):
    slope: Fraction
    figure: Fraction
    cell: str


def linked_rows(odds: Odds, wager: str, write: WriteInputs) -> list[tuple[Row, str]]:
    """Write the wager's figures. Gives each row of its return table, with its net as a formula."""
    game, played, bet = odds.game, odds.played(wager), odds.bets_with(wager)[wager]
    rules = pay_rules(game, wager)
    # A row that loses is no figure: there are no odds to change.
    odds_cells = [
        write(f"{rule.title}, to 1", {row: n for row, n in rule.table.items() if n >= 0})
        for rule in rules
    ]
    prizes = game.wagers[wager].pays.items()
    sums = {capital(row): prize.chips.exact for row, prize in prizes if prize.chips}
    meter = {"Meter": game.meters[wager].exact} if wager in game.meters else {}
    sum_cells = write("Sums paid in place of the stake", sums | meter)
    cap = None if game.wagers[wager].amount else game.max_payout
    cap_cells = write("The cap", {"Bet": bet.exact, "Most paid": cap.exact} if cap else {})

    def described(cell: Cell) -> tuple[Fraction, str, str]:
        net, _, name = return_per_chip(game, wager, bet, cell)
        terms, unsaid = [], []
        for rule, cells in zip(rules, odds_cells, strict=True):
            for slope, (row, figure) in zip(
                pay_terms(rule, cell)[1], rule.table.items(), strict=True
            ):
                if slope and row in cells:
                    terms.append(_Term(slope, figure, cells[row]))
                    # A bonus of nothing goes unmentioned at the table, but here it needs a row.
                    unsaid += [row] * (not figure and row.lower() not in name.lower())
        lines = [line for line in cell.paid(game, {wager: bet}) if line.wager != CAP]
        for payment in (line.payment for line in lines):
            if payment.chips:
                terms.append(_Term(1 / bet.exact, payment.chips.exact, sum_cells[payment.label]))
            if payment.share:
                terms.append(_Term(payment.share / bet.exact, meter["Meter"], sum_cells["Meter"]))
        label = ": ".join([*unsaid, name]).capitalize() if unsaid else name
        if not cap:
            return net, label, _sum_of(net, terms) if terms else ""
        nets = [Fraction(line.net, bet.hundredths) for line in lines]
        won, lost = (sum((n for n in nets if n * sign > 0), Fraction(0)) for sign in (1, -1))
        capped = f"MIN({_sum_of(won, terms)},{cap_cells['Most paid']}/{cap_cells['Bet']})"
        return net, label, (capped + (show_number(lost) if lost else "")) * bool(won or terms)

    rows = []
    for (net, label, formula), n in played.ways_by(described).items():
        chance = Fraction(n, played.total)
        rows.append((Row(label, int(chance * odds.wagers[wager].ways), chance, net), formula))
    return sorted(rows, key=lambda pair: -pair[0].pays)


def linked_envy(odds: Odds, wager: str, write: WriteInputs) -> str:
    """Write what envy depends on, and give its formula. It is empty for a wager without envy."""
    if not odds.game.wagers[wager].envy:
        return ""
    each = odds.but(players=2).returns(wager).envy
    figures = {
        "Players": Fraction(odds.question.players),
        "Average from each other seat, per chip": each,
    }
    players, from_each = write("Envy", figures).values()
    return f"({players}-1)*{from_each}"


def _sum_of(value: Fraction, terms: list[_Term]) -> str:
    """A formula over the terms that comes to `value`, while their figures are as written.

    >>> _sum_of(Fraction(9), [_Term(Fraction(2), Fraction(5), "B5")])
    '-1+2*B5'
    """
    fixed = value - sum(term.slope * term.figure for term in terms)
    parts = [f"{show_number(slope)}*{cell}".removeprefix("1*") for slope, _, cell in terms]
    return "+".join([show_number(fixed), *parts] if fixed or not parts else parts)
