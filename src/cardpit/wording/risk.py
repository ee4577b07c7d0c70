"""How a visit ends, in words and figures."""

from cardpit.analysis.check import Check
from cardpit.analysis.choosing import BEST
from cardpit.analysis.odds import Odds
from cardpit.analysis.risk import Risk
from cardpit.answers.blocks import Answer, Block, assumptions, warnings
from cardpit.answers.figures import Figure, FigureTable, amount, percent
from cardpit.answers.json_values import Json, attributes, json_object
from cardpit.core.text import counted
from cardpit.wording import check, question, sentences


def answer(risk: Risk) -> Answer:
    length, ends = counted(risk.rounds, "round"), risk.percentiles
    bets = sentences.bets(risk.game, risk.bets)
    if len(risk.game.wagers) == 1:
        bets = str(*risk.bets.values())
    return Answer(
        headline(risk),
        f"You bring {risk.bankroll}, and bet {bets} for at most {length}. "
        f"At least 9 visits in 10 end with {ends[5]} to {ends[95]}.",
        *warnings(risk.notes),
        *question.usual_tables(risk.question, risk.bets, risk.pace),
        *_table_checked(risk),
        chances(risk),
        endings(risk),
        *assumptions(assumed(risk)),
    )


def _table_checked(risk: Risk) -> list[str | Block]:
    """What "Check a table" says, which is for somebody who plays well and sees only their hand."""
    if risk.question.strategy != BEST or risk.question.glimpse.cards:
        return []
    return check.before_sitting_down(Check(risk.question, risk.bankroll, risk.rounds, risk.pace))


def as_json(risk: Risk) -> Json:
    return json_object(
        **question.as_json(risk.question),
        strategy=risk.question.strategy.name,
        headline=headline(risk),
        assumed=assumed(risk),
        **attributes(risk, "bankroll rounds target round_needs ruin ahead goal mean"),
        **attributes(risk, "percentiles expected_rounds pace cost_per_hour"),
        **attributes(risk, "accepted_risk bankroll_needed notes"),
    )


def assumed(risk: Risk) -> list[str]:
    said = question.assumed(risk.question) + question.without_envy(risk.question)
    if risk.question.strategy != BEST:
        said.append(f"Your strategy: {Odds(risk.question).sentence}")
    if risk.game.layout.penetration:
        said.append("Each round is taken as the first after a shuffle.")
    return said


def headline(risk: Risk) -> str:
    if risk.target is not None and risk.bankroll >= risk.target:
        return f"A bankroll of {risk.bankroll} has already reached a goal of {risk.target}."
    if risk.bankroll < risk.round_needs:
        return f"A bankroll of {risk.bankroll} cannot play: a round needs {risk.round_needs}."
    return (
        f"You have {_chance(risk.ruin)} chance of going broke within "
        f"{counted(risk.rounds, 'round')}, and {_chance(risk.ahead)} chance of ending ahead."
    )


def chances(risk: Risk) -> FigureTable:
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
    return FigureTable("Your visit", ("", ""), rows, note)


def endings(risk: Risk) -> FigureTable:
    rows = [(f"{share}% of visits", amount(end)) for share, end in risk.percentiles.items()]
    return FigureTable("Final bankroll", ("", "End on at most"), rows)


def _chance(share: float) -> str:
    """A chance with its article, never rounded to a certainty.

    >>> _chance(0.083), _chance(0.9999)
    ('an 8.3%', 'more than a 99.9%')
    """
    if 0 < share < 0.0005:
        return "less than a 0.1%"
    if 0.9995 <= share < 1:
        return "more than a 99.9%"
    text = f"{share:.1%}"
    return f"{'an' if text.startswith(('8', '11.', '18.')) else 'a'} {text}"
