"""Why each line of a settlement came out as it did, for somebody who is looking at the cards.

A line's `reason` is the same for every deal that is paid alike, so it costs a round nothing. What
is said here depends on the very cards and chips, and is worked out only when it is shown.
"""

from typing import NamedTuple

from cardpit.core.cards import Cards
from cardpit.core.chips import Chips
from cardpit.core.odds import ForOne
from cardpit.games.parts import Detail
from cardpit.games.settlement import Line, Settlement


class ExplainedLine(NamedTuple):
    line: Line
    detail: str
    """Whole sentences, to follow the line's reason. It is empty where the reason says it all."""
    cards: Cards
    """Those that the detail points to."""

    @property
    def why(self) -> str:
        return f"{self.line.reason}. {self.detail}".strip()


def explain_lines(paid: Settlement) -> list[ExplainedLine]:
    """Each line with its detail. Lines that share a reason share their detail too.

    >>> from cardpit import ThreeCardPoker
    >>> paid = ThreeCardPoker().settle(10, "Kh 9d 4c", dealer="Ks 7d 5c", choice="play")
    >>> explain_lines(paid)[0].detail
    "Both have king high, so the next card decides: the player's 9 beats the dealer's 7."
    """
    game, defined, explained = paid.game, set[str](), []
    for staked in paid.payments:
        line, wager = staked.line, game.house_wagers.get(staked.wager)
        if wager is None:  # a pot, envy or a cap
            explained.append(ExplainedLine(line, "", ()))
            continue
        payment, detail = staked.payment, Detail()
        if wager.detail and paid.later and not payment.on:
            detail = wager.detail(paid.hand, paid.later, payment)
        # The label of a side bet or a bonus is the name of a row, which may be a term of the trade.
        terms = game.explain(payment.label) if wager.pays or payment.on else []
        said = [*(term for term in terms if term not in defined), detail.words]
        defined.update(terms)
        if payment.chips or payment.share or (line.stake and isinstance(payment.odds, ForOne)):
            said.append(_prize_less_stake(line.stake, line.net))
        explained.append(ExplainedLine(line, " ".join(filter(None, said)), detail.cards))
    return explained


def _prize_less_stake(stake: Chips, net: Chips) -> str:
    return f"The prize of {stake + net}, less the stake of {stake}, makes {net.signed}."
