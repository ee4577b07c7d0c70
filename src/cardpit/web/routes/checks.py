"""Check a table: the pay tables to choose from, and the one answer about the table chosen."""

from fastapi import APIRouter
from pydantic import BaseModel

from cardpit import wording
from cardpit.answers.page import PageAnswer, for_page
from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError
from cardpit.core.odds import spell_odds
from cardpit.games.game import Game
from cardpit.games.parts import Pot
from cardpit.games.registry import find_game
from cardpit.games.rule_fields import pay_table_rules
from cardpit.games.rules_file import presets
from cardpit.games.side_bet_rule import RULE
from cardpit.web.calculator import Calculate
from cardpit.web.questions import GameName, WithBets
from cardpit.web.routes.evenings import Stay

router = APIRouter(prefix="/api/lab", tags=["lab"])


class CommonTable(BaseModel):
    value: str
    """As the house rule is spelled."""
    odds: dict[str, str]
    """What each row pays, to 1."""


class CommonTables(BaseModel):
    game: str
    tables: dict[str, list[CommonTable]]
    """By house rule. The one that most casinos have is first."""
    about: dict[str, str]
    """What a newcomer must be told of each of those rules, and of each side bet of a preset."""
    left_out: list[str]
    """The rules of a pot, which is no bet against the house."""


class CheckQuestion(Stay, WithBets):
    pass


class Checked(BaseModel):
    answer: PageAnswer
    bets: dict[str, Chips]
    """As they were read."""


@router.get("/{game}/common")
async def common_tables(game: GameName) -> CommonTables:
    """The pay tables that casinos print, and the game's words for a newcomer."""
    game_class = find_game(game)
    tables = {
        rule: [_common(game_class(**{rule: value}), rule) for value in values]
        for rule, values in game_class.common_tables.items()
        if rule in pay_table_rules(game_class)
    }
    about = {}
    for rule, common in tables.items():
        rows = (row for table in common for row in table.odds)
        about[rule] = " ".join(game_class.explain(str(game_class.model_fields[rule].title), *rows))
    for preset in presets(game_class).values():
        for bet in getattr(game_class(**preset.rules), RULE, None) or ():
            about[bet.name] = bet.explained(folds=False)
    pots = [rule for spot in game_class().spots() if isinstance(spot, Pot) for rule in spot.rules]
    return CommonTables(game=game_class.name, tables=tables, about=about, left_out=pots)


@router.post("/{game}/check")
async def check_table(calculate: Calculate, game: GameName, question: CheckQuestion) -> Checked:
    """How to play, what each bet costs, how the table compares, and how the evening may end."""
    return await calculate(_check, question.game(game), question)


def _common(game: Game, rule: str) -> CommonTable:
    odds = {row: spell_odds(pays) for row, pays in game.tables[rule].items()}
    return CommonTable(value=str(game.rules[rule]), odds=odds)


def _check(game: Game, asked: CheckQuestion) -> Checked:
    from cardpit.analysis.check import Check
    from cardpit.analysis.question import Question, read_chips

    question, bankroll = Question.read(game, asked.stakes), read_chips(asked.bankroll, "bankroll")
    found = Check(question, bankroll, asked.rounds(), asked.hourly())
    try:
        return Checked(answer=for_page(wording.answer(found)), bets=found.bets)
    except IllegalError as error:
        error.field = "hours" if error.field == "rounds" else error.field
        raise
