"""A question as a request gives it. Every route of the lab takes this one model, whole.

Values are text as a person typed it. The server reads them, so a page needs no reader of its own.
The analysis is imported only where the calculator runs it, which keeps NumPy out of the server.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated, Any, cast

from fastapi import Path
from pydantic import Field, create_model

from cardpit.analysis.assumptions import HELP, OF_A_GLIMPSE, Assumptions
from cardpit.answers.blocks import Answer
from cardpit.answers.page import PageAnswer, for_page
from cardpit.core.errors import blaming
from cardpit.core.numbers import read_whole
from cardpit.games.game import Game
from cardpit.games.registry import find_game, games
from cardpit.table.moves import Request, Rules

if TYPE_CHECKING:
    from cardpit.analysis.odds import Odds

MOST_GLIMPSED = 2  # three would take more memory than a visitor should be able to ask for
LONGEST_ASSUMPTION = 20_000  # the cards seen may be most of a shoe

GameName = Annotated[str, Path(examples=list(games()))]
Typed = Annotated[str, Field(max_length=200)]


class WithRules(Request):
    rules: Rules = Field(default={}, max_length=100, description="Any left out are standard.")

    def game(self, name: str) -> Game:
        return find_game(name)(**self.rules)


class WithBets(WithRules):
    meters: dict[Typed, Typed] = Field(
        default={}, max_length=20, description="By side bet. A blank one stands at its seed."
    )
    bets: dict[Typed, Typed] = Field(
        default={}, max_length=20, description="A blank one is no bet.", examples=[{"ante": "10"}]
    )

    def game(self, name: str) -> Game:
        game, meters = super().game(name), {}
        for wager, amount in self.meters.items():
            if amount.strip():
                meters[wager] = amount
                with blaming(f"meter.{wager}"):
                    game = game.at_meter(meters)
        return game

    @property
    def stakes(self) -> dict[str, str]:
        return {name: bet for name, bet in self.bets.items() if bet.strip(" 0")}


if TYPE_CHECKING:  # a type checker cannot follow fields that are made from a list
    _WithAssumptions = WithBets
else:
    _WithAssumptions = create_model(
        "WithAssumptions",
        __base__=WithBets,
        **{
            name: (str, Field("", max_length=LONGEST_ASSUMPTION, description=help.words))
            for name, help in HELP.items()
        },
    )


class LabQuestion(_WithAssumptions):
    """House rules, meters, bets and assumptions. An assumption that is blank is the usual one."""

    def assumptions(self, takes: Collection[str] = tuple(HELP)) -> Assumptions:
        """Those that a calculation `takes`. Groups or a share alone mean one card glimpsed."""
        typed: dict[str, Any] = self._typed()
        if typed.keys() & set(OF_A_GLIMPSE):
            with blaming("sees"):
                typed["sees"] = read_whole(typed.get("sees", 1), 0, MOST_GLIMPSED)
        return cast(Assumptions, {name: typed[name] for name in takes if name in typed})

    def odds(self, game: Game) -> "Odds":
        from cardpit.analysis.odds import odds

        return odds(game, self.stakes or None, **self.assumptions())

    def answer(self, result: object, took: Collection[str]) -> PageAnswer:
        """A result's answer. It names any assumption that is not among those the result `took`."""
        from cardpit import wording
        from cardpit.wording.question import left_out

        headline, *rest = wording.answer(result).blocks
        unused = {name: typed for name, typed in self._typed().items() if name not in took}
        return for_page(Answer(headline, *left_out(unused), *rest))

    def _typed(self) -> dict[str, str]:
        return {name: typed for name in HELP if (typed := getattr(self, name).strip())}
