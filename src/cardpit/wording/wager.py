"""One wager's figures where they stand alone: on a felt, in a table's news, or in the designer."""

from dataclasses import replace
from fractions import Fraction

from cardpit.analysis.odds import Odds, odds
from cardpit.analysis.returns import Returns, Row
from cardpit.analysis.strategy_card import StrategyCard
from cardpit.answers.blocks import Answer, assumptions
from cardpit.answers.figures import FigureTable, percent
from cardpit.core.text import capital, counted, listed
from cardpit.games.game import Game
from cardpit.wording import question, returns
from cardpit.wording.odds import progressive


def given(found: Odds, wager: str, table: Returns) -> str:
    """What the edge in a wager's `table` holds for, in words that can follow the figure.

    >>> from cardpit import ThreeCardPoker
    >>> capped = odds(ThreeCardPoker(max_payout=100), {"pair-plus": 5})
    >>> given(capped, "pair-plus", capped.first)
    'for a bet of 5'
    """
    game, own = found.game, table.own_play
    parts = [
        f"at a meter of {game.meters[wager]}" if wager in game.meters else "",
        f"with {counted(found.question.players, 'player')}" if table.envy else "",
        f"for a bet of {found.bets_with(wager)[wager]}" if _turns_on_amount(game, wager) else "",
        f"by {_named(own.card, 'a strategy of its own')}" if own else "",
    ]
    said = " ".join(filter(None, parts))
    if own and own.edge_as_stated is not None:
        stated = _named(found.strategy_card, "the one that is stated")
        said += f", but {_edge(own.edge_as_stated)} by {stated}"
    return said


def news(game: Game) -> str:
    """Every edge at a table whose rules have changed. Under a cap, for the least and most bets.

    >>> from cardpit import RedDog
    >>> news(RedDog())
    'House edge now, with best play: Bet 2.75%.'
    """
    table, edges = odds(game), []
    for wager in game.house_wagers:
        priced = [table]
        if _turns_on_amount(game, wager):
            together, limits = table.bets_with(wager), sorted({*game.limits_of(wager)})
            priced = [table.but(bets=dict.fromkeys(together, amount)) for amount in limits]
        figures = listed((_edge_and_given(each, wager) for each in priced), "and")
        edges.append(f"{game.title_of(wager)} {figures}")
    play = "the best play of each bet" if game.max_payout else "best play"
    return f"House edge now, with {play}: {'; '.join(edges)}."


def answer(found: Odds, table: Returns) -> Answer:
    """What a wager costs, for a page that shows its rows apart."""
    asked = question.assumed(found.question)
    return Answer(
        returns.headline(table),
        progressive(found, table),
        FigureTable("", ("", ""), [*zip(returns.MEASURES, returns.measures(table), strict=True)]),
        *assumptions(asked),
    )


def outcomes_as_posted(found: Odds, wager: str, table: Returns) -> FigureTable:
    """A side bet's return table, which starts with its own rows in their own order."""
    rest = {row.outcome.removesuffix(", capped"): row for row in table.rows}
    # A row is never paid if a fold loses the bet, and best play folds all of that row's hands.
    own = [
        rest.pop(name, Row(name, 0, Fraction(0), Fraction(0)))
        for name in map(capital, found.game.wagers[wager].pays)
    ]
    return returns.outcomes(replace(table, rows=(*own, *rest.values())))


def _turns_on_amount(game: Game, wager: str) -> bool:
    return bool(game.max_payout) and not game.wagers[wager].amount


def _named(card: StrategyCard, if_too_long: str) -> str:
    return if_too_long if card.rows else f"“{str(card).removesuffix('.')}”"


def _edge(edge: Fraction) -> str:
    return f"{percent(abs(edge), 2)}{' to the player' if edge < 0 else ''}"


def _edge_and_given(found: Odds, wager: str) -> str:
    table = found.returns(wager)
    return f"{_edge(table.house_edge)} {given(found, wager, table)}".strip()
