"""A wager's figures as spreadsheet formulas, over payouts that a reader may change.

A net is a fixed part, plus each payout times its slope: the chips that ride on that payout. A
raised spread of 1 has two chips on it, so its formula is twice the payout for a spread of 1.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from cardpit.analysis.cells import Cell, return_per_chip
from cardpit.analysis.odds import Odds
from cardpit.analysis.pay_terms import pay_terms
from cardpit.analysis.returns import Returns, Row
from cardpit.answers.blocks import Block, Chart, Sentence
from cardpit.answers.figures import Entry, Figure, FigureTable, Rows
from cardpit.core.numbers import show_number
from cardpit.core.text import capital
from cardpit.games.parts import CAP
from cardpit.games.pay_rule import pay_rules
from cardpit.reports import wager_parts
from cardpit.wording.returns import ENVY_NOTE, ENVY_ROW

HELD_FIXED = (
    "Change a shaded payout on a wager's sheet, and its figures follow. The strategy is held "
    "fixed, so if new payouts would change the best play, make a new report."
)
AS_ISSUED = "Sentences, and the figures below this line, stay as they were when it was made."
_TOGETHER = "These nets are for all the bets together. They do not follow the payouts."

# A figure is named by its column's heading or its row's label. One with no formula stays fixed.
_OF_OUTCOMES = {
    "Chance": "{Ways}/{Total Ways}",
    "Contribution": "{Chance}*{Pays}",
    "1 in": "{Total Ways}/{Ways}",
}
_OF_TOTAL = {"Ways": "SUM({Ways})", "Chance": "SUM({Chance})"}
_OF_RESULTS = {
    "House edge": "-{Total Contribution}/{First bet}",
    "Element of risk": "-{Total Contribution}/{Average staked in all}",
    "Hit frequency": 'SUMIF({Pays},">0",{Chance})',
    "Standard deviation": "SQRT(MAX(0,SUMPRODUCT({Contribution},{Pays})-SUM({Contribution})^2))",
    "Return to player": "1-{Element of risk}",
}
_HALF_BAND = (
    f"NORMSINV({(1 + wager_parts.BAND_CONFIDENCE) / 2})"
    "*{Standard deviation}/{First bet}/SQRT({Rounds})"
)
_OF_BANDS = {"From": "{House edge}-" + _HALF_BAND, "To": "{House edge}+" + _HALF_BAND}


class _Term(NamedTuple):
    slope: Fraction
    payout: Fraction
    name: str


def linked(wager: str, label: str, figure: Figure) -> Figure:
    """One of a wager's results, for another worksheet."""
    return replace(figure, formula=f"{{{wager}: {label}}}")


def live_blocks(odds: Odds, wager: str, table: Returns) -> list[Block]:
    """A wager's inputs, its return table and all that follows from it. No name means all bets."""
    names = _Names(wager)
    nets = _nets(odds, wager, names) if wager else [(row, "") for row in table.rows]
    envy = _envy(odds, wager, names) if wager else ""
    outcomes = wager_parts.return_table(replace(table, rows=tuple(row for row, _ in nets)))
    headings, has_envy = outcomes.headings, bool(envy or table.envy)
    rows: Rows = [
        names.row(headings, row, _OF_OUTCOMES | {"Pays": net})
        for row, (_, net) in zip(outcomes.rows, nets, strict=False)
    ]
    share = headings.index("Contribution")
    if has_envy:
        paid = names.figure("Envy", Figure(table.envy, 6), envy)
        rows.append([ENVY_ROW, *(paid if n == share else "" for n in range(1, len(headings)))])
    bars = [(row[0], row[share]) for row in rows]
    mean = {"Contribution": "SUM({Contribution})" + "+{Envy}" * has_envy}
    rows.append(names.row(headings, outcomes.rows[-1], _OF_TOTAL | mean, "Total "))

    staked = {"First bet": Figure(table.bet, 2), "Average staked in all": Figure(table.staked, 4)}
    results = [
        (label, names.figure(label, figure, _OF_RESULTS.get(label, "")))
        for label, figure in (staked | wager_parts.measures(table)).items()
    ]
    bands = wager_parts.bands(table)
    return [
        Sentence(HELD_FIXED if wager else _TOGETHER),
        *names.inputs,
        outcomes._replace(rows=rows, note=ENVY_NOTE * has_envy),
        FigureTable("Results", (), results),
        bands._replace(rows=[names.row(bands.headings, row, _OF_BANDS) for row in bands.rows]),
        Chart("Contribution of each outcome", "bars", "Outcome", "Contribution", bars),
    ]


class _Names:
    """Names one wager's figures, apart from those of every other wager."""

    def __init__(self, wager: str) -> None:
        self.prefix = f"{wager}: "
        self.inputs: list[FigureTable] = []

    def figure(self, name: str, figure: Figure, formula: str = "") -> Figure:
        return figure.named(self.prefix + name, formula.replace("{", "{" + self.prefix))

    def row(
        self,
        headings: Sequence[str],
        row: Sequence[Entry],
        formulas: Mapping[str, str],
        of: str = "",
    ) -> list[Entry]:
        return [
            e if isinstance(e, str) else self.figure(of + heading, e, formulas.get(heading, ""))
            for heading, e in zip(headings, row, strict=True)
        ]

    def add_inputs(self, title: str, values: Mapping[str, Fraction]) -> dict[str, str]:
        """Add a table of figures that are there to be changed. Gives each as a formula has it."""
        names = {label: f"input {len(self.inputs)}.{n}" for n, label in enumerate(values)}
        rows = [
            (capital(label), self.figure(names[label], Figure(value, is_input=True)))
            for label, value in values.items()
        ]
        self.inputs.append(FigureTable(title, (), rows))
        return {label: f"{{{name}}}" for label, name in names.items()}


def _nets(odds: Odds, wager: str, names: _Names) -> list[tuple[Row, str]]:
    """Each row of the wager's return table, with its net as a formula."""
    game, played, bet = odds.game, odds.played(wager), odds.bets_with(wager)[wager]
    rules = pay_rules(game, wager)
    # A row that loses is no input: there are no odds to change.
    of_odds = [
        names.add_inputs(f"{rule.title}, to 1", {row: n for row, n in rule.table.items() if n >= 0})
        for rule in rules
    ]
    prizes = game.wagers[wager].pays.items()
    sums = {capital(row): prize.chips.exact for row, prize in prizes if prize.chips}
    meter = {"Meter": game.meters[wager].exact} if wager in game.meters else {}
    of_sums = names.add_inputs("Sums paid in place of the stake", sums | meter)
    cap = None if game.wagers[wager].amount else game.max_payout
    of_cap = names.add_inputs("The cap", {"Bet": bet.exact, "Most paid": cap.exact} if cap else {})

    def described(cell: Cell) -> tuple[Fraction, str, str]:
        net, _, name = return_per_chip(game, wager, bet, cell)
        terms, unsaid = [], []
        for rule, inputs in zip(rules, of_odds, strict=True):
            _, slopes = pay_terms(rule, cell)
            for slope, (row, payout) in zip(slopes, rule.table.items(), strict=True):
                if slope and row in inputs:
                    terms.append(_Term(slope, payout, inputs[row]))
                    # A bonus of nothing goes unmentioned at the table, but here it needs a row.
                    unsaid += [row] * (not payout and row.lower() not in name.lower())
        lines = [line for line in cell.paid(game, {wager: bet}) if line.wager != CAP]
        for payment in (line.payment for line in lines):
            if payment.chips:
                terms.append(_Term(1 / bet.exact, payment.chips.exact, of_sums[payment.label]))
            if payment.share:
                terms.append(_Term(payment.share / bet.exact, meter["Meter"], of_sums["Meter"]))
        label = ": ".join([*unsaid, name]).capitalize() if unsaid else name
        if not cap:
            return net, label, _sum_of(net, terms) if terms else ""
        nets = [Fraction(line.net, bet.hundredths) for line in lines]
        won, lost = (sum((n for n in nets if n * sign > 0), Fraction(0)) for sign in (1, -1))
        capped = f"MIN({_sum_of(won, terms)},{of_cap['Most paid']}/{of_cap['Bet']})"
        return net, label, (capped + (show_number(lost) if lost else "")) * bool(won or terms)

    rows = []
    for (net, label, formula), n in played.ways_by(described).items():
        chance = Fraction(n, played.total)
        rows.append((Row(label, int(chance * odds.wagers[wager].ways), chance, net), formula))
    return sorted(rows, key=lambda pair: -pair[0].pays)


def _envy(odds: Odds, wager: str, names: _Names) -> str:
    """The formula for what the other seats' hands pay. It is empty for a wager without envy."""
    if not odds.game.wagers[wager].envy:
        return ""
    values = {
        "Players": Fraction(odds.question.players),
        "Average from each other seat, per chip": odds.but(players=2).returns(wager).envy,
    }
    players, from_each = names.add_inputs("Envy", values).values()
    return f"({players}-1)*{from_each}"


def _sum_of(value: Fraction, terms: list[_Term]) -> str:
    """A formula over the terms that comes to `value`, while their payouts are as written.

    >>> _sum_of(Fraction(9), [_Term(Fraction(2), Fraction(5), "{spread 1}")])
    '-1+2*{spread 1}'
    """
    fixed = value - sum(term.slope * term.payout for term in terms)
    parts = [f"{show_number(slope)}*{name}".removeprefix("1*") for slope, _, name in terms]
    return "+".join([show_number(fixed), *parts] if fixed or not parts else parts)
