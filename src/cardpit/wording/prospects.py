"""What an edge is worth, in words and figures."""

from math import ceil

from cardpit.analysis.prospects import Prospects
from cardpit.answers.blocks import Block, Sentence, in_detail
from cardpit.answers.figures import Figure, FigureTable, enough_decimals, percent

NO_EDGE = (
    "You have no clear edge here, so no bankroll lasts for ever. "
    "For a visit of so many rounds, ask `cardpit risk` with --accept."
)
DEVIATION = "Deviation of 100 rounds"


def blocks(found: Prospects) -> list[Block]:
    """What an edge is worth: a sentence, and then the figures in detail."""
    win = Figure(found.win_rate, enough_decimals(found.win_rate))
    said = (
        f"You win {win} chips in 100 rounds. A bankroll of {ceil(found.bankroll_needed):,} keeps "
        f"the risk of ruin within {float(100 * found.accepted_risk):g}%."
    )
    return [Sentence(said), *in_detail([table(found)])]


def table(found: Prospects, title: str = "With your edge") -> FigureTable:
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
