"""The PAR sheet: what is asked of it, and all that it says, in order, for every format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise

from cardpit.analysis.exposure import Exposure, exposure
from cardpit.analysis.odds import Odds
from cardpit.analysis.question import check_enough
from cardpit.analysis.returns import Returns
from cardpit.analysis.seats import AllSeats, all_seats
from cardpit.answers.blocks import Answer, Block, Heading, assumptions, in_detail, warnings
from cardpit.answers.figures import Figure, FigureTable, Rows
from cardpit.answers.json_values import Json, json_object
from cardpit.core.errors import IllegalError, MalformedError, blaming
from cardpit.core.numbers import LARGEST, read_whole
from cardpit.core.text import printable, quote, suggestion
from cardpit.core.version import VERSION
from cardpit.reports import formulas, house, wager_parts
from cardpit.reports.check import CheckedWager, checked
from cardpit.wording import odds as said
from cardpit.wording import pocket_card, sentences

LONGEST_TITLE = 200
USUAL_PACE = 60
CONFIDENCES = (0.90, 0.95, 0.99)


@dataclass(frozen=True)
class ParSheet:
    odds: Odds
    title: str
    pace: int
    """Rounds an hour."""
    wager: str | None
    """The one wager that it is for, if it is not for the whole table."""
    checks: Sequence[CheckedWager]

    @staticmethod
    def read(
        odds: Odds,
        *,
        title: str | None = None,
        pace: int | str | None = None,
        wager: str | None = None,
        simulate: int | float | str | None = None,
        seed: int | str | None = None,
    ) -> ParSheet:
        game, question = odds.game, odds.question
        if title and len(title) > LONGEST_TITLE:
            raise MalformedError(f"A title has at most {LONGEST_TITLE} characters.", field="title")
        with blaming("pace"):
            hourly = read_whole(USUAL_PACE if pace is None else pace, 1, 100_000)
        with blaming("simulate"):
            rounds = None if simulate is None else read_whole(simulate, 1, LARGEST)
        if seed is not None and not rounds:
            problem = "A seed is for the simulated check: give its rounds too."
            raise IllegalError(problem, field="seed")
        check_enough(sum(question.shoe), game.layout.most_cards(question.players))
        if wager is not None:
            wager, odds = _alone(odds, wager)
        checks = checked(odds, [wager] if wager else odds.wagers, rounds, seed) if rounds else ()
        title = title or f"{game.title_of(wager) if wager else game.title} PAR sheet"
        return ParSheet(odds, printable(title), hourly, wager, checks)

    @property
    def returns(self) -> dict[str, Returns]:
        wager = self.wager
        return {wager: self.odds.wagers[wager]} if wager else said.all_returns(self.odds)

    @cached_property
    def seats(self) -> AllSeats:
        return all_seats(self.odds)

    @cached_property
    def exposure(self) -> Exposure:
        return exposure(self.odds.question, self.wager)


def _alone(odds: Odds, typed: str) -> tuple[str, Odds]:
    """The wager that is named, and its odds with no bet beside it that it does not need."""
    offered = odds.game.house_wagers
    wager = next((name for name, each in offered.items() if each.answers_to(typed)), None)
    if wager is None:
        problem = f"This table offers no wager {quote(typed)}. {suggestion(typed, offered)}"
        raise MalformedError(problem, field="wager")
    least = odds.but(bets={}).bets_with(wager)
    return wager, odds.but(bets={name: odds.bets.get(name, least[name]) for name in least})


def answer(sheet: ParSheet, *, live: bool = False) -> Answer:
    """A `live` sheet is for a spreadsheet: its figures are formulas over payouts that it lists."""
    odds = sheet.odds
    stamp = (
        f"Made on {date.today()} by Cardpit {VERSION}. "
        f"Fingerprint of the rules: {house.fingerprint(odds.game)}."
    )
    return Answer(
        *in_detail([Heading(sheet.title)]),
        *_headlines(sheet),
        *warnings([*house.beyond_limits(odds), *said.cautions(odds)]),
        *(said.progressives(odds) if sheet.wager in (None, *odds.game.meters) else ()),
        *said.break_even(odds, "players"),
        *assumptions(said.assumed(odds, "players")),
        *in_detail(assumptions([stamp])),
        *in_detail(_summary(sheet, live)),
        *in_detail([Heading("The table's win and exposure")]),
        house.table_win(sheet.seats, odds, sheet.pace),
        house.greatest_exposure(sheet.exposure, odds),
        *house.simulated_check(sheet.checks, odds),
        *in_detail(_strategy(sheet)),
        *in_detail(_rules(sheet)),
        *in_detail(_return_tables(sheet, live)),
        *in_detail(_volatility(sheet)),
        *in_detail(_method(sheet)),
    )


def as_json(sheet: ParSheet) -> Json:
    """The keys of the odds, the house's own figures, and every table with plain numbers."""
    tables = [
        {
            "title": block.title or (before.text if isinstance(before, Heading) else ""),
            "headings": block.headings,
            "rows": [[e if isinstance(e, str) else e.plain for e in row] for row in block.rows],
        }
        for before, block in pairwise(answer(sheet).blocks)
        if isinstance(block, FigureTable)
    ]
    seats = sheet.seats._replace(mean=-sheet.seats.mean)
    return said.as_json(sheet.odds) | json_object(
        title=sheet.title,
        fingerprint=house.fingerprint(sheet.odds.game),
        pace=sheet.pace,
        house_win=seats._asdict(),
        exposure=sheet.exposure._asdict(),
        checks=sheet.checks,
        tables=tables,
    )


def _headlines(sheet: ParSheet) -> list[str]:
    """With several bets their sum leads, since the first can win while the table loses."""
    odds, wager = sheet.odds, sheet.wager
    edge = house.house_headline(odds.wagers[wager] if wager else odds.first)
    takings = house.takings(odds, sheet.pace)
    return [takings, edge] if len(odds.bets) > 1 and not wager else [edge, takings]


def _summary(sheet: ParSheet, live: bool) -> Iterator[str | Block]:
    rows: Rows = []
    for wager, table in sheet.returns.items():
        measures = wager_parts.measures(table)
        links = (formulas.linked(wager, *measure) for measure in measures.items())
        rows.append((table.title, *(links if live else measures.values())))
    note = "Return to player is of all chips staked: 100% less the element of risk."
    if "" in sheet.returns:
        note += f" {said.summary(sheet.odds).note}"
    for table in sheet.returns.values():
        if table.own_play:
            note += f" The figures of {table.title} rest on a play of its own: see Strategy."
    yield FigureTable("Summary", ("Wager", *measures), rows, note)
    if live:
        yield from (formulas.HELD_FIXED, formulas.AS_ISSUED)
    exact = [(t.title, str(t.house_edge), str(t.element_of_risk)) for t in sheet.returns.values()]
    yield FigureTable("Exact ratios", ("Wager", "House edge", "Element of risk"), exact)


def _strategy(sheet: ParSheet) -> Iterator[str | Block]:
    odds = sheet.odds
    if sheet.wager and odds.game.main.name not in odds.bets:
        return
    yield Heading("Strategy")
    yield from said.strategy(odds, "The players'")
    if odds.strategy_card.rows:
        yield "The line moves with the card seen, so no hands are listed beside it."
    yield from (*said.strategy_table(odds), house.either_side(odds))


def _rules(sheet: ParSheet) -> Iterator[str | Block]:
    game = sheet.odds.game
    yield from (Heading("How the game is played", tab="Rules"), "As it is put to a player:")
    yield from (f"{number}. {step}" for number, step in enumerate(game.how_to_play(), 1))
    fields = type(game).model_fields
    rows = [
        (fields[key].title or key, key, Figure(int(v)) if v.isascii() and v.isdigit() else v)
        for key, v in sentences.rule_values(game).items()
    ]
    yield FigureTable("House rules", ("Rule", "Key", "Value"), rows)
    yield from pocket_card.pay_tables(game, sheet.wager)


def _return_tables(sheet: ParSheet, live: bool) -> Iterator[Block]:
    for wager, table in sheet.returns.items():
        yield Heading(f"Return table: {table.title}", tab=table.title)
        if live:
            yield from formulas.live_blocks(sheet.odds, wager, table)
        else:
            yield wager_parts.return_table(table)
            yield from (wager_parts.chances_chart(table), wager_parts.bands_chart(table))
            yield wager_parts.bands(table)


def _volatility(sheet: ParSheet) -> Iterator[Block]:
    rows: Rows = [
        (table.title, *(Figure(table.volatility_index(level), 4) for level in CONFIDENCES))
        for table in sheet.returns.values()
    ]
    headings = ("Wager", *(f"At {level:.0%}" for level in CONFIDENCES))
    note = "Divide by the square root of the rounds for half the width of a confidence band."
    yield from (Heading("Volatility"), FigureTable("Volatility index", headings, rows, note))
    # The effects of removal are those of the first bet.
    if sheet.wager in (None, next(iter(sheet.odds.bets))) and sheet.odds.removal:
        removal = said.removal(sheet.odds)
        yield from (Heading(removal.title), removal._replace(title=""))


def _method(sheet: ParSheet) -> list[str | Block]:
    return [
        Heading("Method"),
        f"Cardpit {VERSION} counted every deal, and settled each with the code that pays "
        f"at its tables. Nothing {'but the check ' if sheet.checks else ''}is sampled. "
        "The figures take the cards to be shuffled before every round.",
        "Pays is the player's net for one chip first bet, with any further stake and bonus. "
        "Contribution is chance times pays. Figures come before payments are rounded down to "
        "a hundredth of a chip.",
        "House edge is the expected loss for each chip first bet, and element of risk for "
        "each chip staked in all. Return to player is what comes back of each chip staked in "
        "all, which is 100% less the element of risk. Hit frequency is the chance of a net "
        "win. Standard deviation is that of one round's net.",
        "A wager's table is for that wager by itself, unless it is among the bets named here. "
        "A pot between the players is left out, since the house takes nothing from it.",
        "The fingerprint is the start of a SHA-256 hash of the game's name and of the rules "
        "that differ from its standard ones. Bets, strategy and meters are no part of it.",
    ]
