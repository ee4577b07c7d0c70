"""The lab's side-bet designer: one bet's figures row by row, and prizes for a target edge."""

from collections.abc import Mapping

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cardpit import wording
from cardpit.answers.page import PageAnswer, PageTable, for_page, page_table
from cardpit.core.errors import IllegalError, MalformedError, blaming
from cardpit.core.numbers import read_number
from cardpit.core.odds import Prize
from cardpit.core.pay_table import show_rows
from cardpit.core.text import capital, quote
from cardpit.games.game import Game
from cardpit.games.side_bet_rule import MOST_ROWS
from cardpit.web.calculator import Calculate
from cardpit.web.questions import GameName, LabQuestion, Typed
from cardpit.web.routes.games import Edge

router = APIRouter(prefix="/api/lab", tags=["lab"])

MOST_SOLUTIONS = 4


class SideBetQuestion(LabQuestion):
    wager: Typed = Field(description="The name of one of the rules' `side_bets`.")

    def rows(self, game: Game) -> Mapping[str, Prize]:
        if self.wager not in game.wagers or not game.wagers[self.wager].pays:
            raise IllegalError(f"These rules have no side bet {quote(self.wager)}.", field="wager")
        return game.wagers[self.wager].pays


class TargetQuestion(SideBetQuestion):
    least: Typed = Field(description="The least house edge wanted, in percent.", examples=["3"])
    most: Typed = Field(examples=["5"])
    keep: list[Typed] = Field(default=[], max_length=MOST_ROWS, description="Rows to leave alone.")

    def edge(self) -> str:
        """The range as `design` takes it. Each end is read first, to name the one at fault."""
        ends = {"least": self.least.strip(" %"), "most": self.most.strip(" %")}
        for field, end in ends.items():
            with blaming(field):
                if not end:
                    raise MalformedError("Give both ends of the range, like 3 and 5.")
                read_number(end, "3 or 2.5")
        return "{least}% to {most}%".format(**ends)

    def pins(self, game: Game) -> dict[str, str]:
        kept = {row: pays for row, pays in self.rows(game).items() if row in self.keep}
        for row, pays in kept.items():
            if pays.odds.denominator != 1:
                problem = f"Only whole odds can be kept, and {show_rows({row: pays})}."
                raise IllegalError(problem, field="keep")
        return {row: str(pays.odds) for row, pays in kept.items() if pays.odds >= 0}


class SideBetOdds(BaseModel):
    answer: PageAnswer
    edge: Edge
    returns: PageTable
    """It starts with the bet's own rows, in their order."""


class Solution(BaseModel):
    edge: Edge
    pays: list[str]
    """What each of the bet's rows would pay, in their order."""
    changes: list[str]


class Solutions(BaseModel):
    answer: PageAnswer
    solutions: list[Solution]
    """The closest to the present prizes is first."""


@router.post("/{game}/side-bet")
async def lab_side_bet(
    calculate: Calculate, game: GameName, question: SideBetQuestion
) -> SideBetOdds:
    """One side bet's figures."""
    return await calculate(_side_bet, question.game(game), question)


@router.post("/{game}/design")
async def lab_design(calculate: Calculate, game: GameName, question: TargetQuestion) -> Solutions:
    """The nearest whole-number odds that give a side bet a house edge within a range."""
    return await calculate(_design, question.game(game), question)


def _side_bet(game: Game, question: SideBetQuestion) -> SideBetOdds:
    from cardpit.wording import wager

    question.rows(game)  # refuses a wager that is no side bet
    found = question.odds(game)
    table = found.returns(question.wager)
    return SideBetOdds(
        answer=for_page(wager.answer(found, table)),
        edge=Edge.of(found, question.wager, table),
        returns=page_table(wager.outcomes_as_posted(found, question.wager, table)),
    )


def _design(game: Game, question: TargetQuestion) -> Solutions:
    from cardpit.analysis.design import design

    wager, before = question.wager, question.rows(game)
    found = design(
        game,
        wager,
        edge=question.edge(),
        pins=question.pins(game),
        limit=MOST_SOLUTIONS,
        bets=question.stakes or None,
        **question.assumptions(),
    )
    solutions = []
    for candidate in found.tables:
        after, priced = question.rows(candidate.game), question.odds(candidate.game)
        changed = ({row: pays} for row, pays in after.items() if pays != before[row])
        solutions.append(
            Solution(
                edge=Edge.of(priced, wager, priced.returns(wager)),
                pays=[pays.spelled for pays in after.values()],
                changes=[capital(show_rows(row)) for row in changed],
            )
        )
    return Solutions(answer=for_page(wording.answer(found)), solutions=solutions)
