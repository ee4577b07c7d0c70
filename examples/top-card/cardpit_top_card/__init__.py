"""Top Card, a game made up for this example: one card each, and the higher wins.

The house takes ties, which gives it its edge. On seeing their card a player may stay, or yield and
keep a quarter of the bet.
"""

from fractions import Fraction
from functools import cached_property, partial

from cardpit.authoring import (
    EVENS,
    LOSES,
    RANK_NAMES,
    Cards,
    Choice,
    Facet,
    Game,
    Layout,
    Payment,
    Posted,
    Wager,
    read_odds,
    read_whole,
    rule,
    show_odds,
    spell_odds,
)

LOWER, EQUAL, HIGHER = range(3)


def rank(cards: Cards) -> int:
    return cards[0].rank


def compare(hand: int, dealer: int) -> int:
    """It also runs on NumPy arrays, so it has no `if`."""
    return EQUAL + (hand > dealer) - (hand < dealer)


HIGH_CARD = Facet("high card", rank, rank, compare, outcomes=3)


class TopCard(Game):
    name = "top-card"
    title = "Top Card"
    aliases = ("top",)
    blurb = "One card each, and the higher wins. Stay, or yield and keep a quarter."
    showcase = "Kh ?"

    decks: int = rule("Decks", "Decks in the shoe.", 6, partial(read_whole, least=1, most=8), int)
    tie_pays: Fraction = rule("Tie pays", "Odds on the Tie bet.", "10", read_odds, spell_odds)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.decks, hand=1, later=1, shared=False, suits_matter=False)

    def spots(self) -> list[Wager]:
        return [
            Wager("bet", "Bet", self._settle_bet, (HIGH_CARD,)),
            Wager("tie", "Tie", self._settle_tie, (HIGH_CARD,), ("tie_pays",), needs=("bet",)),
        ]

    def kind(self, hand: Cards) -> int:
        return 0  # no rule looks at a hand by itself

    def standing(self, hand: Cards) -> int:
        return rank(hand)

    def choices(self, kind: int) -> list[Choice]:
        return [Choice("stay"), Choice("yield", folds=True)]

    def _settle_bet(self, kind: int, choice: str | None, card: int) -> list[Payment]:
        if choice == "yield":
            return [Payment("bet", LOSES * 3 / 4, "Yield", "Yielded: a quarter of the bet is kept")]
        if card == HIGHER:
            return [Payment("bet", EVENS, "Higher", "Player has the higher card: Bet wins")]
        return [Payment("bet", LOSES, "Not higher", "Player's card is not higher: Bet loses")]

    def _settle_tie(self, kind: int, choice: str | None, card: int) -> list[Payment]:
        if card == EQUAL:
            return [Payment("tie", self.tie_pays, "Tie", f"Tie pays {show_odds(self.tie_pays)}")]
        return [Payment("tie", LOSES, "No tie", "The cards differ: Tie loses")]

    def kind_name(self, kind: int) -> str:
        return "any card"

    def describe(self, hand: Cards) -> str:
        return RANK_NAMES[rank(hand)]

    def notice(self) -> str:
        return "The house takes ties"

    def pay_tables(self) -> list[Posted]:
        return [Posted("Tie", "tie", {"equal cards": self.tie_pays})]

    def how_to_play(self) -> list[str]:
        return [
            "Bet, and see your card. Aces are high.",
            "Stay, and win even money if it beats the dealer's. Or yield, and keep a quarter.",
            f"The Tie bet pays {show_odds(self.tie_pays)} on equal cards, even if you yield.",
        ]
