"""Drills. A question carries its own cards, so the server keeps nothing but progress."""

from typing import TYPE_CHECKING

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cardpit.coach.questions import Case, DrillQuestion, Marking, Mode, Word
from cardpit.games.game import Game
from cardpit.store.house import House
from cardpit.table.felt import Felt, felt
from cardpit.table.seating import Player
from cardpit.web.calculator import Calculate
from cardpit.web.questions import GameName, WithBets
from cardpit.web.routes.players import MOST_ID

if TYPE_CHECKING:
    from cardpit.coach.drills import Drill

router = APIRouter(tags=["coach"])


class DrillChoice(WithBets):
    mode: Mode = "decisions"
    tells: Word = Field(
        default="", description="With a glimpse: the groups by which the card is known, as A/JQK."
    )

    def drill(self, house: House, player: Player, game: Game, mode: Mode) -> "Drill":
        from cardpit.coach.drills import Drill  # NumPy loads in the calculator, and not here
        from cardpit.store.coaching import SavedProgress

        progress = SavedProgress(house.store, player)
        return Drill(progress, game, mode, tells=self.tells.strip() or None, bets=self.stakes)


class DrillRequest(DrillChoice):
    round: int | None = Field(
        default=None,
        ge=1,
        le=MOST_ID,
        description="Ask the decision of one of the player's rounds, under its game and rules.",
    )


class DrillAnswer(DrillChoice):
    id: Word = Field(default="", description="The question's.")
    number: int
    case: Case
    answers: list[Word] = Field(max_length=30, description="One for each of the question's steps.")
    seconds: float = Field(ge=0, allow_inf_nan=False)


class DrillReply(BaseModel):
    felt: Felt
    mode: Mode
    modes: list[Mode]
    rule: str
    """The strategy for this question's bets and shoe."""
    question: DrillQuestion


@router.post("/api/drills/{game}/question")
async def drill_question(calculate: Calculate, game: GameName, wanted: DrillRequest) -> DrillReply:
    """The next question: a missed one that is due, or else a new one."""
    return await calculate.for_player(_ask, wanted.game(game), wanted)


@router.post("/api/drills/{game}/answer")
async def drill_answer(calculate: Calculate, game: GameName, given: DrillAnswer) -> Marking:
    """Mark an answer and keep the progress. Sent twice, it counts once."""
    return await calculate.for_player(_answer, given.game(game), given)


def _ask(house: House, player: Player, game: Game, wanted: DrillRequest) -> DrillReply:
    from cardpit.coach.drills import modes, own_case

    mode, case = wanted.mode, None
    if wanted.round:
        played = house.history.one(player, wanted.round)
        game, mode, case = played.the_game(), "decisions", own_case(played)
    drill = wanted.drill(house, player, game, mode)
    question = drill.ask(case)
    rule = drill.rule(question.case)
    return DrillReply(felt=felt(game), mode=mode, modes=modes(game), rule=rule, question=question)


def _answer(house: House, player: Player, game: Game, given: DrillAnswer) -> Marking:
    drill = given.drill(house, player, game, given.mode)
    return drill.answer(given.number, given.case, given.answers, given.seconds, given.id)
