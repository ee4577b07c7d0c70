"""The games and their house rules. Nothing here needs a player."""

from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel, Field

from cardpit.core.chips import Chips
from cardpit.core.odds import show_pays, spell_odds
from cardpit.games.game import Game
from cardpit.games.house_rules import Note, Spelled
from cardpit.games.registry import find_game, games
from cardpit.games.rule_fields import spell_stake
from cardpit.games.rules_file import presets, write_rules
from cardpit.table.felt import Felt, felt
from cardpit.table.moves import Rules
from cardpit.web.calculator import Calculate
from cardpit.web.questions import GameName, WithRules
from cardpit.wording.notes import printed_edge_notes

if TYPE_CHECKING:
    from cardpit.analysis.odds import Odds
    from cardpit.analysis.returns import Returns

router = APIRouter(prefix="/api", tags=["games"])


class Preset(BaseModel):
    name: str
    description: str
    rules: Spelled


class GameEntry(BaseModel):
    name: str
    title: str
    presets: list[Preset]
    rules_schema: dict[str, Any]
    wagers: list[str]
    """Every wager of the game, offered under the standard rules or not."""
    rule_wagers: dict[str, str]
    """The house rules that belong to one wager, and which."""


class RulesEdit(WithRules):
    edits: Rules = Field(default={}, max_length=100, description="Changes to those, as typed.")

    def edited(self, name: str) -> Game:
        return self.game(name).with_rules(**self.edits)


class ReadRow(BaseModel):
    name: str
    figure: str
    """As it would be typed: `40`, `3:2`."""
    odds: str
    """As a felt prints it: `40 to 1`, `3 to 2`."""


class RulesRead(BaseModel):
    felt: Felt
    tables: dict[str, list[ReadRow]]
    """The rows of each house rule that is a pay table."""
    limits: list[ReadRow]
    """Each wager that may have limits of its own: those as its figure, the table's as its odds."""
    notes_by_rule: dict[str, list[str]]
    """On rows that were left out or are out of order. Notes on edges come with the edges."""
    has_printed_edge: bool
    """A table was pasted with its house edge, which `printed-edges` can check."""


class Edge(BaseModel):
    wager: str
    title: str
    house_edge: str
    """An exact ratio."""
    percent: float
    given: str
    """What the edge holds for: a meter, players, an amount under a cap, or its own strategy."""

    @staticmethod
    def of(found: "Odds", wager: str, table: "Returns") -> "Edge":
        from cardpit.wording.wager import given

        return Edge(
            wager=wager,
            title=table.title,
            house_edge=str(table.house_edge),
            percent=float(100 * table.house_edge),
            given=given(found, wager, table),
        )


class RulesFile(BaseModel):
    name: str
    text: str


class Priced(BaseModel):
    felt: Felt
    edges: list[Edge]
    news: str
    """The edges in a sentence, as a table announces them."""
    notes: list[str]
    """On rules that are legal but unlikely."""
    notes_by_rule: dict[str, list[str]]


@router.get("/games")
def list_games() -> list[GameEntry]:
    """Each game, its presets, and the JSON schema of its house rules."""
    return [
        GameEntry(
            name=kind.name,
            title=kind.title,
            presets=[
                Preset(name=name, description=preset.description, rules=kind(**preset.rules).rules)
                for name, preset in presets(kind).items()
            ],
            rules_schema=kind.model_json_schema(),
            wagers=[wager.name for wager in kind().spots()],
            rule_wagers={rule: wager.name for wager in kind().spots() for rule in wager.rules},
        )
        for kind in games().values()
    ]


@router.post("/games/{game}/reading")
def read_rules(game: GameName, given: RulesEdit) -> RulesRead:
    """Read house rules as a person types or pastes them. It counts no deals, so it is quick."""
    chosen = given.edited(game)
    tables = {
        key: [ReadRow(name=row, figure=spell_odds(n), odds=show_pays(n)) for row, n in rule.items()]
        for key, rule in chosen.tables.items()
    }
    return RulesRead(
        felt=felt(chosen),
        tables=tables,
        limits=_limits(chosen),
        notes_by_rule=by_rule(chosen.notes),
        has_printed_edge=any(remarks.edges for remarks in chosen.remarks.values()),
    )


@router.post("/games/{game}/printed-edges")
async def check_printed_edges(
    calculate: Calculate, game: GameName, given: RulesEdit
) -> dict[str, list[str]]:
    """By rule, a note on each pasted table whose own house edge is not the one that it gives."""
    return by_rule(await calculate(printed_edge_notes, given.edited(game)))


def _limits(game: Game) -> list[ReadRow]:
    rows, table = [], f"{game.min_bet} to {game.max_bet}"
    for wager in game.spots():
        own = [ends for name, *ends in game.limits or () if wager.answers_to(name)]
        if own or (wager.offered and not wager.amount):
            figure = "..".join(map(spell_stake, own[0])) if own else ""
            rows.append(ReadRow(name=wager.name, figure=figure, odds=table))
    return rows


@router.post("/games/{game}/file")
def write_rules_file(game: GameName, about: WithRules) -> RulesFile:
    """The house rules as a file that `--rules` reads."""
    chosen = about.game(game)
    return RulesFile(name=f"{chosen.name}-rules.toml", text=write_rules(chosen))


@router.post("/games/{game}/rules")
async def price_rules(
    calculate: Calculate, game: GameName, rules: Annotated[Rules, Body()]
) -> Priced:
    """Check some house rules, and give each wager's house edge under them with best play."""
    return await calculate(_price, find_game(game)(**rules))


def _price(chosen: Game) -> Priced:
    from cardpit.analysis.odds import odds  # NumPy loads in the calculator, and not here
    from cardpit.wording.wager import news

    found = odds(chosen)
    notes = found.notes
    return Priced(
        felt=felt(chosen),
        news=news(chosen),
        notes=[*notes],
        notes_by_rule=by_rule(notes),
        edges=[Edge.of(found, *wager) for wager in found.wagers.items()],
    )


def by_rule(notes: list[Note]) -> dict[str, list[str]]:
    return {note.rule: [each for each in notes if each.rule == note.rule] for note in notes}


@router.get("/amount")
async def read_amount(text: Annotated[str, Query(examples=["2,50"])]) -> Chips:
    """Read an amount as a person types it, so that a page needs no reader of its own."""
    return Chips(text)
