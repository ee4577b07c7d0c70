"""The results of the analysis, laid out as tables."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from cardpit.answers.figures import Figure, FigureTable, Rows, amount, enough_decimals, percent
from cardpit.core.text import counted
from cardpit.games.parts import CAP
from cardpit.wording import sentences

if TYPE_CHECKING:
    from cardpit.analysis.advice import Advice
    from cardpit.analysis.design import Design
    from cardpit.analysis.odds import Odds
    from cardpit.analysis.prospects import Prospects
    from cardpit.analysis.returns import Returns
    from cardpit.analysis.risk import Risk

MEASURES = ("House edge", "Element of risk", "Hit frequency", "Standard deviation")
DEVIATION = "Deviation of 100 rounds"
ENVY_ROW = "Envy from other seats"
ENVY_NOTE = "Envy is in the house edge, but not in the hit frequency or the standard deviation."


def measures(table: Returns) -> list[Figure]:
    """A wager's figures, in the order of `MEASURES`."""
    shares = (table.house_edge, table.element_of_risk, table.hit_frequency)
    return [*map(percent, shares), Figure(table.standard_deviation, 4)]


def all_returns(odds: Odds) -> dict[str, Returns]:
    """Every wager's table and, under no name, that of several bets together."""
    return dict(odds.wagers) | ({"": odds.together} if len(odds.bets) > 1 else {})


def odds_tables(odds: Odds) -> list[FigureTable]:
    """Every table that `cardpit odds` prints, in order.

    >>> from cardpit import RedDog, odds
    >>> [table.title for table in odds_tables(odds(RedDog()))]
    ['Summary', 'Bet', 'Effects of removal']
    """
    effects = [removal(odds)] if odds.removal else []
    ahead = [prospects(odds.prospects)] if odds.prospects else []
    by_wager = map(returns, all_returns(odds).values())
    return [*strategy(odds), summary(odds), *ahead, *by_wager, *effects]


def strategy(odds: Odds) -> list[FigureTable]:
    """Best play by the face-up card, if there is one."""
    if not sentences.has_strategy_table(odds):
        return []
    card = odds.best.strategy_card
    return [FigureTable("Best strategy", ("Dealer shows", "Choice"), card.rows, card.note)]


def summary(odds: Odds) -> FigureTable:
    rows: Rows = [(table.title, *measures(table)) for table in all_returns(odds).values()]
    note = "Each wager's standard deviation is for one chip, and that of all bets for all of them."
    return FigureTable("Summary", ("Wager", *MEASURES), rows, note if len(odds.bets) > 1 else "")


def prospects(found: Prospects, title: str = "With your edge") -> FigureTable:
    """What an edge is worth, with the method of each figure."""
    risk, kelly = f"{float(100 * found.accepted_risk):g}%", found.kelly_bet
    rows = [
        ("Chips won in 100 rounds", Figure(found.win_rate, enough_decimals(found.win_rate))),
        (DEVIATION, Figure(found.deviation, 2)),
        ("Rounds to win one deviation", Figure(ceil(found.rounds_to_one_deviation))),
        ("Kelly bet, of a bankroll", percent(kelly, enough_decimals(100 * kelly, 10))),
        ("Kelly bankroll for these bets", Figure(round(found.kelly_bankroll))),
        (f"Bankroll for a risk of {risk}", Figure(ceil(found.bankroll_needed))),
    ]
    note = (
        "The rounds are the variance over the square of the win. The Kelly bet is your first bet, "
        "with all else in proportion, and gives the greatest average logarithm of the bankroll. "
        "The risk is of ever going broke while this edge lasts, by Lundberg's bound"
    )
    if found.margin:
        note += (
            ", scaled to the variance of whole shoes. The win, and so each bankroll, is known to "
            f"about {found.margin / found.win_rate:.1%} either way, and the rounds to twice that."
        )
    else:
        note += ". All come from the exact odds."
    return FigureTable(title, ("", ""), rows, note)


def returns(table: Returns) -> FigureTable:
    rows: Rows = [
        (
            row.outcome,
            Figure(row.ways),
            percent(row.chance, 5),
            amount(row.pays, signed=True),
            Figure(row.contribution, 6, signed=True),
        )
        for row in table.rows
    ]
    if table.envy:
        rows.append((ENVY_ROW, "", "", "", Figure(table.envy, 6, signed=True)))
    rows.append(
        ("Total", Figure(table.ways), percent(1, 5), "", Figure(table.mean, 6, signed=True))
    )
    headings = ("Outcome", "Ways", "Chance", "Pays", "Contribution")
    return FigureTable(table.title, headings, rows, ENVY_NOTE if table.envy else "")


def removal(odds: Odds) -> FigureTable:
    rows = [(rank, Figure(gain, 4, True, signed=True)) for rank, gain in odds.removal.items()]
    note = "The gain is how far the house edge falls when one such card leaves the shoe."
    return FigureTable("Effects of removal", ("Card", "Gain"), rows, note)


def choices(advice: Advice) -> FigureTable:
    """Each choice's value: for each wager if there are several, and for them all."""
    capped = any(parts.get(CAP) for parts in advice.by_wager.values())
    split = [*advice.bets, *[CAP] * capped] if len(advice.bets) > 1 or capped else []
    rows: Rows = [
        (
            name.capitalize(),
            *(Figure(advice.by_wager[name][wager], 6, signed=True) for wager in split),
            Figure(value, 6, signed=True),
            str(value),
        )
        for name, value in advice.values.items()
    ]
    headings = ("Choice", *map(advice.game.title_of, split), "Value", "Exactly")
    note = f"Values are average nets in chips, for {sentences.bets(advice.game, advice.bets)}."
    return FigureTable("", headings, rows, note)


def visit(risk: Risk) -> FigureTable:
    cost = "Cost" if risk.cost_per_hour >= 0 else "Gain"
    rows = [("Going broke", percent(risk.ruin)), ("Ending ahead", percent(risk.ahead))]
    if risk.goal is not None:
        rows.append((f"Reaching {risk.target}", percent(risk.goal)))
    rows += [
        ("Average final bankroll", Figure(risk.mean, 2)),
        ("Average rounds played", Figure(risk.expected_rounds, 1)),
        (f"{cost} an hour, at {counted(risk.pace, 'round')}", Figure(abs(risk.cost_per_hour), 2)),
    ]
    if risk.accepted_risk is not None and risk.bankroll_needed is not None:
        accepted = f"{float(100 * risk.accepted_risk):g}%"
        rows.append((f"Bankroll for a risk of {accepted}", amount(risk.bankroll_needed)))
    note = f"Going broke is falling below {risk.round_needs}, which a round needs."
    return FigureTable("", ("", ""), rows, note)


def endings(risk: Risk) -> FigureTable:
    rows = [(f"{share}% of visits", amount(end)) for share, end in risk.percentiles.items()]
    return FigureTable("Final bankroll", ("", "End on at most"), rows)


def candidates(design: Design) -> FigureTable:
    rows = [
        (
            t.pays,
            percent(t.house_edge),
            percent(t.hit_frequency, 2),
            Figure(t.standard_deviation, 2),
        )
        for t in design.tables
    ]
    headings = ("Pays", "House edge", "Hit frequency", "Standard deviation")
    key = f"The figures are for {', '.join(design.start)}." if design.in_figures else ""
    return FigureTable("", headings, rows, key)
