"""What a table costs, in the odds lab: its edges, its pocket card and its PAR sheet."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, field_validator
from pydantic_core import from_json

from cardpit import wording
from cardpit.analysis.assumptions import HELP
from cardpit.answers.page import PageAnswer, for_page
from cardpit.coach.questions import Mode
from cardpit.games.game import Game
from cardpit.games.registry import find_game
from cardpit.web.calculator import Calculate
from cardpit.web.questions import GameName, LabQuestion
from cardpit.web.routes.games import Edge, by_rule

router = APIRouter(prefix="/api/lab", tags=["lab"])


class LabGame(BaseModel):
    name: str
    suits_matter: bool
    assumptions: dict[str, str]
    """Each assumption that a question may have, and what it means."""


class WagerOdds(BaseModel):
    edge: Edge
    answer: PageAnswer


class TableOdds(BaseModel):
    answer: PageAnswer
    wagers: list[WagerOdds]
    strategy: str
    notes_by_rule: dict[str, list[str]]


class PocketCard(BaseModel):
    answer: PageAnswer
    drill: Mode | None
    """The drill that has this question's glimpse, or its lack of one, if any has."""


class QuestionInAddress(LabQuestion):
    """For a link. The rules, the meters and the bets are each a JSON object."""

    @field_validator("rules", "meters", "bets", mode="before")
    @classmethod
    def _from_json(cls, value: object) -> object:
        return from_json(value) if isinstance(value, str) else value


@router.get("/{game}/about")
async def lab_game(game: GameName) -> LabGame:
    """A game under any of its names, and what a question about it may assume."""
    found, meanings = find_game(game)(), {name: help.words for name, help in HELP.items()}
    return LabGame(name=found.name, suits_matter=found.layout.suits_matter, assumptions=meanings)


@router.post("/{game}/odds")
async def lab_odds(calculate: Calculate, game: GameName, question: LabQuestion) -> TableOdds:
    """Each wager's edge and return table, and the strategy."""
    return await calculate(_odds, question.game(game), question)


@router.post("/{game}/card")
async def lab_card(calculate: Calculate, game: GameName, question: LabQuestion) -> PocketCard:
    """The pocket card for these bets."""
    return await calculate(_card, question.game(game), question)


@router.get(
    "/{game}/par.{kind}", response_class=Response, responses={200: {"content": {"*/*": {}}}}
)
async def lab_par_sheet(
    calculate: Calculate,
    game: GameName,
    kind: Literal["html", "xlsx", "csv"],
    question: Annotated[QuestionInAddress, Query()],
) -> Response:
    """What `cardpit report` writes, as a download."""
    chosen = question.game(game)
    sheet, media_type = await calculate(_par_sheet, chosen, question, kind)
    headers = {"content-disposition": f'attachment; filename="{chosen.name}-par.{kind}"'}
    return Response(sheet, headers=headers, media_type=media_type)


def _odds(game: Game, question: LabQuestion) -> TableOdds:

    found = question.odds(game)
    return TableOdds(
        answer=for_page(wording.answer(found).short()),
        wagers=[
            WagerOdds(edge=Edge.of(found, wager, table), answer=for_page(wording.answer(table)))
            for wager, table in found.wagers.items()
        ],
        strategy=found.sentence,
        notes_by_rule=by_rule(found.notes),
    )


def _card(game: Game, question: LabQuestion) -> PocketCard:
    from cardpit.coach.drills import modes
    from cardpit.wording import pocket_card

    found = question.odds(game)
    drills: dict[int, Mode] = {0: "decisions", 1: "glimpse"}
    drill = drills.get(found.question.glimpse.cards)
    return PocketCard(
        answer=for_page(pocket_card.answer(found)), drill=drill if drill in modes(game) else None
    )


def _par_sheet(game: Game, question: LabQuestion, kind: str) -> tuple[bytes, str]:
    from cardpit.reports.par import par_file

    return par_file(question.odds(game), kind)
