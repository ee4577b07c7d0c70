"""An evening in the odds lab: exactly for flat bets, and by simulation for a staking system."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from cardpit.analysis.assumptions import OF_MANY_ROUNDS
from cardpit.answers.page import PageAnswer
from cardpit.core.chips import Chips
from cardpit.core.errors import CardpitError, blaming
from cardpit.core.numbers import read_whole
from cardpit.games.bets import check_limits, read_bets
from cardpit.games.game import Game
from cardpit.table.moves import Request
from cardpit.web.calculator import Calculate
from cardpit.web.questions import GameName, LabQuestion, Typed

router = APIRouter(prefix="/api/lab", tags=["lab"])

MOST_ROUNDS = 10_000
MOST_PACE = 1000
MOST_VISITS = 20_000
MOST_DEALT = 20_000_000
SEED = 1  # so that a shared link shows the same chart


class Stay(Request):
    """What a player brings to a table, and for how long."""

    bankroll: Typed = Field(examples=["200"])
    hours: Typed = Field(examples=["3"])
    pace: Typed = Field(default="60", description="Rounds an hour.")

    def hourly(self) -> int:
        with blaming("pace"):
            return read_whole(self.pace, 1, MOST_PACE)

    def rounds(self) -> int:
        from cardpit.analysis.risk import rounds_in

        return rounds_in(self.hours, self.hourly(), MOST_ROUNDS)


class EveningQuestion(Stay, LabQuestion):
    goal: Typed = Field(default="", description="Leave on reaching this bankroll.")


class StakingQuestion(EveningQuestion):
    system: Typed = Field(default="flat", description="A name, or a progression like 1-3-2-6.")


class Evening(BaseModel):
    answer: PageAnswer
    rounds: int
    bankroll: Chips
    mean: float
    percentiles: list[Chips]
    """The final bankrolls that the answer's last table lists."""


class StakedEvening(BaseModel):
    answer: PageAnswer
    mean: float
    mean_margin: float
    """The true mean is within this of `mean`, 19 times in 20."""
    rounds: list[int]
    fan: dict[int, list[float]]
    """For each percentile, the bankroll after each of those rounds."""


class StakingSystem(BaseModel):
    name: str
    title: str


@router.get("/systems")
async def lab_systems(calculate: Calculate) -> list[StakingSystem]:
    """The staking systems that can be tried."""
    return await calculate(_systems)


@router.post("/{game}/visit")
async def lab_visit(calculate: Calculate, game: GameName, question: EveningQuestion) -> Evening:
    """The exact chance of going broke with flat bets, and the range of endings."""
    return await calculate(_visit, question.game(game), question)


@router.post("/{game}/staking")
async def lab_staking(
    calculate: Calculate, game: GameName, question: StakingQuestion
) -> StakedEvening:
    """Many simulated visits with a staking system, and their fan chart."""
    return await calculate(_staking, question.game(game), question)


def _systems() -> list[StakingSystem]:
    from cardpit.simulation.staking import SYSTEMS

    return [StakingSystem(name=system.name, title=system.title) for system in SYSTEMS.values()]


def _visit(game: Game, question: EveningQuestion) -> Evening:
    from cardpit.analysis.risk import risk

    check_limits(game, read_bets(game, question.stakes))
    try:
        found = risk(
            game,
            question.stakes,
            bankroll=question.bankroll,
            rounds=question.rounds(),
            goal=question.goal.strip() or None,
            pace=question.pace,
            **question.assumptions(OF_MANY_ROUNDS),
        )
    except CardpitError as error:
        error.field = "hours" if error.field == "rounds" else error.field
        raise
    return Evening(
        answer=question.answer(found, OF_MANY_ROUNDS),
        rounds=found.rounds,
        bankroll=found.bankroll,
        mean=found.mean,
        percentiles=[*found.percentiles.values()],
    )


def _staking(game: Game, question: StakingQuestion) -> StakedEvening:
    from cardpit.simulation.visits import simulate_visits

    rounds = question.rounds()
    found = simulate_visits(
        game,
        question.stakes,
        bankroll=question.bankroll,
        rounds=rounds,
        visits=min(MOST_VISITS, MOST_DEALT // rounds),
        staking=question.system,
        goal=question.goal.strip() or None,
        seed=SEED,
        workers=1,
        **question.assumptions(OF_MANY_ROUNDS),
    )
    return StakedEvening(
        answer=question.answer(found, OF_MANY_ROUNDS),
        mean=found.mean,
        mean_margin=found.estimates["mean"].margin,
        rounds=[*found.fan.rounds],
        fan={share: [*map(float, path)] for share, path in found.fan.percentiles.items()},
    )
