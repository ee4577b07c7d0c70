"""The odds lab. Nothing here needs a player.

The functions that the calculator runs import the analysis there, and so keep NumPy out of here.
"""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field, ValidationError

from cardpit.answers.figures import FigureTable
from cardpit.coach.questions import Mode
from cardpit.core.cards import codes
from cardpit.core.chips import Chips
from cardpit.core.errors import CardpitError, IllegalError, MalformedError, blaming
from cardpit.core.numbers import read_number, read_whole
from cardpit.core.text import counted
from cardpit.games.bets import Bets, check_limits, open_choices, read_bets
from cardpit.games.game import Game
from cardpit.games.house_rules import Note
from cardpit.games.registry import find_game
from cardpit.table.felt import Felt, felt
from cardpit.table.views import LineView
from cardpit.web.calculator import Calculate, calculating
from cardpit.web.routes.games import Edge, GameName, WithRules, by_rule
from cardpit.wording import sentences

if TYPE_CHECKING:
    from cardpit.analysis.odds import Odds
    from cardpit.analysis.returns import Returns

router = APIRouter(prefix="/api/lab", tags=["lab"], lifespan=calculating)

MOST_GLIMPSED = 2  # three would take more memory than a visitor should be able to ask for

Typed = Annotated[str, Field(max_length=200)]
"""Text as a person typed it. The server reads it, so that a page needs no reader of its own."""


class AboutMeters(WithRules):
    meters: dict[Typed, Typed] = Field(
        default={}, max_length=20, description="By side bet. A blank one stands at its seed."
    )

    def game(self, name: str) -> Game:
        game, meters = super().game(name), {}
        for wager, amount in self.meters.items():
            if amount.strip():
                meters[wager] = amount
                with blaming(f"meter.{wager}"):
                    game = game.at_meter(meters)
        return game


class AboutBets(AboutMeters):
    bets: dict[Typed, Typed] = Field(
        max_length=20, description="A blank amount is no bet.", examples=[{"ante": "10"}]
    )

    def stakes(self, game: Game) -> Bets:
        return read_bets(game, {name: bet for name, bet in self.bets.items() if bet.strip(" 0")})


class AboutGlimpse(AboutBets):
    sees: Typed = Field(default="", description="Dealer's cards glimpsed: at most two, here.")
    tells: Typed = Field(
        default="", description="The groups by which one is known.", examples=["", "A/JQK"]
    )
    how_often: Typed = Field(default="", description="The share of rounds that have the glimpse.")

    def glimpse(self) -> dict[str, Any]:
        """As the library takes it. Groups or a share alone mean one card."""
        tells, how_often = self.tells.strip() or None, self.how_often.strip() or None
        with blaming("sees"):
            sees = read_whole(self.sees.strip() or int(bool(tells or how_often)), 0, MOST_GLIMPSED)
        return {"sees": sees, "tells": tells, "how_often": how_often}


class AboutRules(AboutGlimpse):
    bets: dict[Typed, Typed] = Field(
        default={}, max_length=20, description="Amounts matter only under a cap."
    )
    players: Typed = Field(default="", description="How many seats make the bets, for envy.")

    def odds(self, game: Game) -> "Odds":
        from cardpit.analysis.odds import odds

        stakes = self.stakes(game) if self.bets else None
        return odds(game, stakes, players=self.players.strip() or 1, **self.glimpse())


class Figures(BaseModel):
    """A table, ready to print."""

    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str

    @staticmethod
    def of(table: FigureTable) -> "Figures":
        rows = [[str(cell) for cell in row] for row in table.rows]
        return Figures(title=table.title, headings=[*table.headings], rows=rows, note=table.note)


# What a table costs: its edges, return tables and strategy, and its PAR sheet.


class LabGame(BaseModel):
    name: str
    suits_matter: bool
    pay_rules: dict[str, str]
    """The house rules that hold a standard table's pay tables, and the wager that each pays."""


class MeterOdds(BaseModel):
    break_even: Chips
    players: str
    long_run_meter: Chips
    long_run_percent: float
    long_run_is_exact: bool


class WagerOdds(Edge):
    headline: str
    measures: list[tuple[str, str]]
    returns: Figures
    progressive: MeterOdds | None

    @staticmethod
    def with_returns(found: "Odds", wager: str, table: "Returns") -> "WagerOdds":
        from cardpit.wording import returns as tables

        meter = table.progressive
        return WagerOdds(
            **dict(Edge.of(found, wager, table)),
            headline=tables.headline(table),
            measures=[*zip(tables.MEASURES, map(str, tables.measures(table)), strict=True)],
            returns=Figures.of(tables.outcomes(table)),
            progressive=MeterOdds(
                break_even=meter.break_even,
                players=counted(found.question.players, "player"),
                long_run_meter=Chips(round(meter.long_run_meter)),
                long_run_percent=float(100 * meter.long_run_edge),
                long_run_is_exact=meter.long_run_is_exact,
            )
            if meter
            else None,
        )


class TableOdds(BaseModel):
    felt: Felt
    wagers: list[WagerOdds]
    strategy: str
    strategy_rows: list[tuple[str, str]]
    """Where a dealer's card is face up or glimpsed: its ranks, and the rule against them."""
    strategy_note: str
    together: str
    """Under a cap, what the bets cost when all are made."""
    hands: list[str]
    """The kinds of hand, best first, where hands are ranked against the dealer's."""
    notes: list[str]
    """Those on the rules, and then what these figures assume."""
    notes_by_rule: dict[str, list[str]]
    """Only those on the rules, which hold for any bets and any hand."""
    drill: Mode
    """The drill that has this glimpse or, where none has, that of decisions."""


@router.get("/{game}/about")
async def lab_game(game: GameName) -> LabGame:
    """A game under any of its names, and which of its rules are printed on a felt."""
    found = find_game(game)()
    wagers = [*found.wagers.values()][::-1]  # side bets vary most, so they lead
    pay_rules = {rule: wager.name for wager in wagers for rule in wager.rules}
    return LabGame(name=found.name, suits_matter=found.layout.suits_matter, pay_rules=pay_rules)


@router.post("/{game}/odds")
async def lab_odds(calculate: Calculate, game: GameName, about: AboutRules) -> TableOdds:
    """Each wager's edge and return table, and the best strategy, under some house rules."""
    return await calculate(_odds, about.game(game), about)


@router.get(
    "/{game}/par.{kind}", response_class=Response, responses={200: {"content": {"*/*": {}}}}
)
async def lab_par_sheet(
    calculate: Calculate,
    game: GameName,
    kind: Literal["html", "xlsx", "csv"],
    rules: Annotated[str, Query(description="House rules, as a JSON object.")] = "{}",
) -> Response:
    """What `cardpit report` writes, as a download."""
    try:
        chosen = WithRules.model_validate_json(f'{{"rules": {rules}}}').game(game)
    except ValidationError:
        raise MalformedError("Give the house rules as a JSON object.", field="rules") from None
    sheet, media_type = await calculate(_par_sheet, chosen, kind)
    headers = {"content-disposition": f'attachment; filename="{chosen.name}-par.{kind}"'}
    return Response(sheet, headers=headers, media_type=media_type)


def _odds(game: Game, about: AboutRules) -> TableOdds:
    from cardpit.coach.drills import modes
    from cardpit.wording import odds as said

    found = about.odds(game)
    notes, card = found.notes, found.strategy_card
    if (
        found.question.glimpse.cards
    ):  # a note on an edge describes the table, so it may differ from the edge shown
        notes = [
            n if n in game.notes else Note.about(n.rule, f"With no glimpse: {n}") for n in notes
        ]
    kinds = {cell.kind for cell in found.played(game.main.name).cells if not game.track()}
    return TableOdds(
        felt=felt(game),
        wagers=[WagerOdds.with_returns(found, *wager) for wager in found.wagers.items()],
        strategy=found.sentence,
        strategy_rows=card.rows,
        strategy_note=card.note,
        together=said.together(found) if game.max_payout else "",
        hands=[*dict.fromkeys(map(game.kind_name, sorted(kinds, reverse=True)))],
        notes=[*notes, *said.break_even(found), *said.assumed(found)[1:]],
        notes_by_rule=by_rule(notes),
        drill="glimpse"
        if found.question.glimpse.cards == 1 and "glimpse" in modes(game)
        else "decisions",
    )


def _par_sheet(game: Game, kind: str) -> tuple[bytes, str]:
    from cardpit.analysis.odds import odds
    from cardpit.reports.par import par_file

    return par_file(odds(game), kind)


# One hand: what to do with it and, once the dealer's cards are known, what it pays.


class AboutHand(AboutBets):
    hand: Typed = ""
    dealer: Typed = Field(default="", description="Some cards glimpsed, or all of them shown.")
    among: Typed = Field(default="", description="The ranks that one more dealer's card may have.")
    seen: str = Field(default="", max_length=20_000, description="Cards gone from the shoe.")
    extra: Typed = Field(default="", description="The amount of a partial raise.")


class ChoiceValue(BaseModel):
    choice: str
    value: str
    """The expected net in chips, as an exact ratio."""
    chips: float


class HandAdvice(BaseModel):
    best: str | None
    reason: str
    values: list[ChoiceValue]


class PaidLine(LineView):
    """The same as a table's line. Clients know it by this name here."""


class Ruling(BaseModel):
    choice: str | None
    partial: bool
    lines: list[PaidLine]
    net: Chips


class HandAnswer(BaseModel):
    """While the hand is not whole, there are only the cards read so far."""

    hand: list[str]
    dealer: list[str]
    suits_assumed: bool
    face_up: int = 0
    """How many of the dealer's cards lie face up. They come first, and advice waits for them."""
    seen_words: str = ""
    """The other cards seen as they were read, and their count."""
    held: str = ""
    shown: str = ""
    advice: HandAdvice | None = None
    rulings: list[Ruling] = []
    """What each choice pays."""


@router.post("/{game}/hand")
async def lab_hand(calculate: Calculate, game: GameName, about: AboutHand) -> HandAnswer:
    """Advise on a hand, and settle it if all the dealer's cards are given."""
    return await calculate(_hand, about.game(game), about)


def _hand(game: Game, about: AboutHand) -> HandAnswer:
    from cardpit.analysis.advice import advise
    from cardpit.analysis.question import house_bets, read_known

    layout, bets = game.layout, house_bets(game, about.stakes(game))
    reading = read_known(game, hand=about.hand, dealer=about.dealer, seen=about.seen)
    hand, later, seen = reading.groups
    for field, cards, most in (("hand", hand, layout.hand), ("dealer", later, layout.later)):
        if len(cards) > most:
            message = f"This takes {counted(most, 'card')}, not {len(cards)}."
            raise IllegalError(message, field=field)
    assumed = reading.suits_assumed and layout.suits_matter
    answer = HandAnswer(hand=codes(hand), dealer=codes(later), suits_assumed=assumed)
    answer.seen_words = sentences.cards_seen(game, seen) if seen else ""
    answer.face_up = layout.face_up
    if len(hand) < layout.hand or len(later) < layout.face_up:
        return answer

    # Once every card is out, the advice is for what the player knew before that.
    over = len(later) >= game.later_count(game.kind(hand))
    # The cards go as they were typed, so that suits which were assumed can be asked for.
    known = later[: layout.face_up] if over else about.dealer
    advice = advise(game, about.hand, bets, known, about.seen, among=about.among.strip() or None)
    values = [ChoiceValue(choice=c, value=str(v), chips=float(v)) for c, v in advice.values.items()]
    answer.held = game.describe(hand)
    answer.advice = HandAdvice(best=advice.best, reason=advice.reason, values=values)
    if over:
        answer.shown = game.describe_later(hand, later)
        answer.rulings = _rulings(game, bets, game.kind(hand), about)
    return answer


def _rulings(game: Game, bets: Bets, kind: int, about: AboutHand) -> list[Ruling]:
    rulings, extra = [], about.extra.strip()
    for choice in open_choices(game, kind, bets) or (None,):
        name, partial = (choice.name, choice.partial) if choice else (None, False)
        chosen = f"{name}={extra}" if partial and extra else name
        try:
            paid = game.settle(bets, about.hand, about.dealer, chosen)
        except CardpitError as error:
            error.field = error.field if error.field in ("hand", "dealer") else "extra"
            raise
        lines = [PaidLine.of(game, line) for line in paid.lines]
        rulings.append(Ruling(choice=name, partial=partial, lines=lines, net=paid.net))
    return rulings


# An evening: exactly for flat bets, and by simulation for a staking system.


MOST_ROUNDS = 10_000
MOST_PACE = 1000
MOST_VISITS = 20_000
MOST_DEALT = 20_000_000
SEED = 1  # so that a shared link shows the same chart


class AboutVisit(AboutGlimpse):
    bankroll: Typed = Field(examples=["200"])
    hours: Typed = Field(examples=["3"])
    pace: Typed = Field(default="60", description="Rounds an hour.")
    goal: Typed = Field(default="", description="Leave on reaching this bankroll.")


class AboutStaking(AboutVisit):
    system: Typed = Field(default="flat", description="A name, or a progression like 1-3-2-6.")


class Evening(BaseModel):
    headline: str
    rounds: int
    bankroll: Chips
    round_needs: Chips
    ruin: float
    ahead: float
    goal: float | None
    mean: float
    percentiles: dict[int, Chips]
    """Of the final bankroll."""
    cost_per_hour: float
    notes: list[str]
    """What these figures assume, for these bets."""


class StakedEvening(BaseModel):
    headline: str
    visits: int
    bankroll: Chips
    ruin: float
    ahead: float
    goal: float | None
    mean: float
    mean_margin: float
    """The true mean is within this of `mean`, 19 times in 20."""
    rounds: list[int]
    fan: dict[int, list[float]]
    """For each percentile, the bankroll after each of those rounds."""


class StakingSystem(BaseModel):
    name: str
    title: str
    words: str


@router.get("/systems")
async def lab_systems(calculate: Calculate) -> list[StakingSystem]:
    """The staking systems that can be tried."""
    return await calculate(_systems)


@router.post("/{game}/visit")
async def lab_visit(calculate: Calculate, game: GameName, about: AboutVisit) -> Evening:
    """The exact chance of going broke with flat bets, and the range of endings."""
    return await calculate(_visit, about.game(game), about)


@router.post("/{game}/staking")
async def lab_staking(calculate: Calculate, game: GameName, about: AboutStaking) -> StakedEvening:
    """Many simulated visits with a staking system, and their fan chart."""
    return await calculate(_staking, about.game(game), about)


def _systems() -> list[StakingSystem]:
    from cardpit.simulation.staking import SYSTEMS

    return [StakingSystem(name=s.name, title=s.title, words=s.words) for s in SYSTEMS.values()]


def _visit(game: Game, about: AboutVisit) -> Evening:
    from cardpit.analysis.odds import odds
    from cardpit.analysis.risk import risk
    from cardpit.wording import odds as said
    from cardpit.wording.risk import assumed, headline

    bets, (rounds, pace) = about.stakes(game), _length(about)
    check_limits(game, bets)
    goal = about.goal.strip() or None
    try:
        found = risk(
            game,
            bets,
            bankroll=about.bankroll,
            rounds=rounds,
            goal=goal,
            pace=pace,
            **about.glimpse(),
        )
    except CardpitError as error:
        error.field = "hours" if error.field == "rounds" else error.field
        raise
    notes = [*said.break_even(odds(game, bets, **about.glimpse())), *assumed(found)[1:]]
    return Evening(
        **{key: getattr(found, key) for key in Evening.model_fields.keys() - {"headline", "notes"}},
        headline=headline(found),
        notes=notes,
    )


def _staking(game: Game, about: AboutStaking) -> StakedEvening:
    from cardpit.simulation.staking import SYSTEMS
    from cardpit.simulation.visits import simulate_visits
    from cardpit.wording.visits import how_visits_ended

    rounds, _ = _length(about)
    found = simulate_visits(
        game,
        about.stakes(game),
        bankroll=about.bankroll,
        rounds=rounds,
        visits=min(MOST_VISITS, MOST_DEALT // rounds),
        staking=about.system,
        goal=about.goal.strip() or None,
        seed=SEED,
        workers=1,
        **about.glimpse(),
    )
    system = found.system
    how = "" if system.name in SYSTEMS else f": {system.words}"  # to show how it was read
    return StakedEvening(
        **{key: getattr(found, key) for key in ("visits", "bankroll", "ruin", "ahead", "goal")},
        mean=found.mean,
        mean_margin=found.estimates["mean"].margin,
        headline=f"{system.title}, simulated{how}. {how_visits_ended(found)}",
        rounds=[*found.fan.rounds],
        fan={share: [*map(float, path)] for share, path in found.fan.percentiles.items()},
    )


def _length(about: AboutVisit) -> tuple[int, int]:
    """The rounds in the visit, and in an hour."""
    with blaming("pace"):
        pace = read_whole(about.pace, 1, MOST_PACE)
    with blaming("hours"):
        rounds = round(pace * read_number(about.hours, "3 or 1.5"))
        if not 1 <= rounds <= MOST_ROUNDS:
            raise IllegalError(
                f"That is {rounds:,} rounds, and the lab takes 1 to {MOST_ROUNDS:,}. "
                "The risk command takes more."
            )
    return rounds, pace
