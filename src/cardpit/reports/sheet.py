"""What a PAR sheet says, whatever its format."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import zip_longest

from cardpit.analysis.odds import Odds
from cardpit.analysis.returns import Returns, Row
from cardpit.answers.figures import Figure, FigureTable, Rows, percent
from cardpit.core.odds import show_pays
from cardpit.core.text import capital
from cardpit.core.version import VERSION
from cardpit.reports import house
from cardpit.wording import odds as said
from cardpit.wording import returns, sentences

RETURN_TO_PLAYER = "Return to player"
CONFIDENCES = (0.90, 0.95, 0.99)
BAND_CONFIDENCE = 0.95
BAND_ROUNDS = (1_000, 10_000, 100_000, 1_000_000, 10_000_000)
BAND_NOTE = (
    f"The house edge that is observed falls in this band {BAND_CONFIDENCE:.0%} of the time. It is "
    "a normal approximation, and is rough until the rarest large payment has come several times."
)


def one_in(row: Row) -> Figure:
    return Figure(1 / row.chance, 2)


@dataclass(frozen=True)
class ParSheet:
    odds: Odds
    title: str
    pace: int
    """Rounds an hour."""
    check: FigureTable | None
    """The simulated check, if one was asked for."""

    @property
    def stamp(self) -> str:
        return (
            f"Made on {date.today()} by Cardpit {VERSION}. "
            f"Fingerprint of the rules: {house.fingerprint(self.odds.game)}."
        )

    @property
    def headlines(self) -> list[str]:
        """With several bets their sum leads, since the first can win while the table loses."""
        odds = self.odds
        said = [house.house_headline(odds.first), house.takings(odds, self.pace)]
        return [*(said[::-1] if len(odds.bets) > 1 else said), *house.beyond_limits(odds)]

    @property
    def findings(self) -> list[str]:
        odds = self.odds
        found = [*said.cautions(odds), *said.progressives(odds), *said.break_even(odds, "players")]
        return [*self.headlines, *found, *said.assumed(odds, "players")]

    @property
    def returns(self) -> dict[str, Returns]:
        return said.all_returns(self.odds)

    @property
    def summary(self) -> FigureTable:
        _, headings, rows, note = said.summary(self.odds)[:4]
        back = [percent(table.return_to_player) for table in self.returns.values()]
        rows = [(*row, share) for row, share in zip(rows, back, strict=True)]
        note = f"{RETURN_TO_PLAYER} is of all chips staked: 100% less the element of risk. {note}"
        return FigureTable("Summary", (*headings, RETURN_TO_PLAYER), rows, note.strip())

    def return_table(self, table: Returns) -> FigureTable:
        """The player's return table, with each chance as 1 in so many too."""
        title, headings, rows, note = returns.outcomes(table)[:4]
        rarities = [one_in(row) for row in table.rows]
        rows = [(*row, rarity) for row, rarity in zip_longest(rows, rarities, fillvalue="")]
        return FigureTable(title, (*headings, "1 in"), rows, note)

    @property
    def strategy(self) -> list[str]:
        lines = said.strategy(self.odds, "The players'")
        if self.odds.strategy_card.rows:
            lines.append("The line moves with the card seen, so no hands are listed beside it.")
        return lines

    @cached_property
    def strategy_tables(self) -> list[FigureTable]:
        return [*said.strategy_table(self.odds), *house.either_side(self.odds)]

    @property
    def rules(self) -> list[FigureTable]:
        game = self.odds.game
        fields = type(game).model_fields
        rows = [
            (
                fields[key].title or key,
                key,
                Figure(int(value)) if value.isascii() and value.isdigit() else value,
            )
            for key, value in sentences.rule_values(game).items()
        ]
        posted = [
            FigureTable(
                f"{table.title} pays",
                ("Hand", "Pays"),
                [(capital(name), show_pays(odds)) for name, odds in table.rows.items()],
            )
            for table in game.pay_tables()
        ]
        return [FigureTable("House rules", ("Rule", "Key", "Value"), rows), *posted]

    @property
    def volatility(self) -> FigureTable:
        rows: Rows = [
            (table.title, *(Figure(table.volatility_index(level), 4) for level in CONFIDENCES))
            for table in self.returns.values()
        ]
        headings = ("Wager", *(f"At {level:.0%}" for level in CONFIDENCES))
        note = "Divide by the square root of the rounds for half the width of a confidence band."
        return FigureTable("Volatility index", headings, rows, note)

    def bands(self, table: Returns) -> FigureTable:
        rows = [
            (Figure(rounds), *(percent(end, 2) for end in table.band(rounds, BAND_CONFIDENCE)))
            for rounds in BAND_ROUNDS
        ]
        title = f"Confidence bands: {table.title}"
        return FigureTable(title, ("Rounds", "From", "To"), rows, BAND_NOTE)

    @cached_property
    def whole_table(self) -> list[FigureTable]:
        return [house.table_win(self.odds, self.pace), house.greatest_exposure(self.odds)]

    @property
    def method(self) -> list[str]:
        return [
            f"Cardpit {VERSION} counted every deal, and settled each with the code that pays "
            f"at its tables. Nothing {'but the check ' if self.check else ''}is sampled. "
            "The cards are shuffled before every round.",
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
