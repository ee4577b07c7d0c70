"""The lab's side-bet designer: one bet's figures row by row, and prizes for a target edge."""

from dataclasses import replace
from fractions import Fraction

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cardpit.core.errors import IllegalError
from cardpit.core.odds import Prize, spell_odds
from cardpit.core.pay_table import show_rows
from cardpit.core.text import capital, quote
from cardpit.games.game import Game
from cardpit.games.side_bet_rule import MOST_ROWS
from cardpit.web.calculator import Calculate
from cardpit.web.routes.games import Edge, GameName
from cardpit.web.routes.lab import AboutMeters, AboutRules, Figures, Typed, WagerOdds

router = APIRouter(prefix="/api/lab", tags=["lab"])

MOST_SOLUTIONS = 4


class AboutSideBet(AboutRules):
    wager: Typed = Field(description="The name of one of the rules' `side_bets`.")


class AboutTarget(AboutMeters):
    wager: Typed = Field(description="The name of one of the rules' `side_bets`.")
    least: Typed = Field(description="The least house edge wanted, in percent.", examples=["3"])
    most: Typed = Field(examples=["5"])
    keep: list[Typed] = Field(default=[], max_length=MOST_ROWS, description="Rows to leave alone.")


class Solution(BaseModel):
    edge: Edge
    pays: list[str]
    """What each of the bet's rows would pay, in their order."""
    changes: list[str]


class Solutions(BaseModel):
    headline: str
    solutions: list[Solution]
    """The closest to the present prizes is first."""


@router.post("/{game}/side-bet")
async def lab_side_bet(calculate: Calculate, game: GameName, about: AboutSideBet) -> WagerOdds:
    """One side bet's figures. Its return table starts with its own rows, in their order."""
    return await calculate(_side_bet, about.game(game), about)


@router.post("/{game}/design")
async def lab_design(calculate: Calculate, game: GameName, about: AboutTarget) -> Solutions:
    """The nearest whole-number odds that give a side bet a house edge within a range."""
    return await calculate(_design, about.game(game), about)


def _rows(game: Game, wager: str) -> dict[str, Prize]:
    if wager not in game.wagers or not game.wagers[wager].pays:
        raise IllegalError(f"These rules have no side bet {quote(wager)}.", field="wager")
    return dict(game.wagers[wager].pays)


def _side_bet(game: Game, about: AboutSideBet) -> WagerOdds:
    from cardpit.analysis.returns import Row
    from cardpit.wording.returns import outcomes as table_of

    names, found = map(capital, _rows(game, about.wager)), about.odds(game)
    table = found.returns(about.wager)
    outcomes = {row.outcome.removesuffix(", capped"): row for row in table.rows}
    # A row is never paid if a fold loses the bet, and best play folds all of that row's hands.
    own = [outcomes.pop(name, Row(name, 0, Fraction(0), Fraction(0))) for name in names]
    priced = WagerOdds.with_returns(found, about.wager, table)
    priced.returns = Figures.of(table_of(replace(table, rows=(*own, *outcomes.values()))))
    return priced


def _design(game: Game, about: AboutTarget) -> Solutions:
    from cardpit.analysis.design import design
    from cardpit.analysis.odds import odds

    wager, before = about.wager, _rows(game, about.wager)
    pins = {row: pays.odds for row, pays in before.items() if row in about.keep and pays.odds >= 0}
    ends = [end.strip(" %") for end in (about.least, about.most)]
    found = design(game, wager, edge=ends, pins=pins, limit=MOST_SOLUTIONS)
    solutions = []
    for candidate in found.tables:
        after, priced = _rows(candidate.game, wager), odds(candidate.game)
        changes = [
            capital(show_rows({row: pays})) for row, pays in after.items() if pays != before[row]
        ]
        edge = Edge.of(priced, wager, priced.returns(wager))
        pays = [*map(spell_odds, after.values())]
        solutions.append(Solution(edge=edge, pays=pays, changes=changes))
    wanted = "a house edge of {:g}% to {:g}%".format(*(float(100 * end) for end in found.edge))
    near = " near these" if found.gave_up else ""
    headline = f"The nearest odds for {wanted}:" if solutions else f"No odds{near} give {wanted}."
    return Solutions(headline=headline, solutions=solutions)
