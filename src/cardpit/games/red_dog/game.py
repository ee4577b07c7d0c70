"""The rules of Red Dog."""

from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar, Literal

from cardpit.core.cards import Cards
from cardpit.core.numbers import read_share, read_whole, show_number
from cardpit.core.odds import Prize, read_odds, spell_odds, spell_share
from cardpit.core.pay_table import PayTable
from cardpit.core.ranks import RANK_NAMES, plural
from cardpit.core.text import counted
from cardpit.games.game import Game
from cardpit.games.parts import LOSES, PUSHES, Choice, Layout, Payment, Posted, Wager
from cardpit.games.red_dog.side_bet_rows import BET_CARDS
from cardpit.games.red_dog.spread import (
    BETWEEN,
    CONSECUTIVE,
    EQUAL,
    PAIR,
    STANDARD_PAYS,
    THIRD_CARD,
    WIDEST,
    spread,
    spread_odds,
)
from cardpit.games.red_dog.spread_rows import SpreadRows
from cardpit.games.registry import register
from cardpit.games.rule_fields import one_of, pay_table, rule
from cardpit.games.side_bet_rule import SideBets, side_bets_rule
from cardpit.games.side_bets import side_wagers

RaiseSize = Literal["double", "up-to-bet"]


@register
class RedDog(Game):
    """Red Dog under the given house rules: `RedDog(decks=6, spread_pays="6-4-2-1")`.

    >>> print(RedDog(spread_pays="6-4-2-1").settle(10, "5 7", dealer="6", choice="call"))
    bet +60: The third card is between: a spread of 1 pays 6 to 1
    """

    name = "red-dog"
    title = "Red Dog"
    aliases = ("rd", "red-dog-poker", "yablon")
    later_title = "Third card"
    threshold_words = "{choice} on {standing} or more"
    other_lines = ("raise", "call")
    blurb = "Two cards, and a gap. Will the third fall between them?"
    showcase = "4s ? Qh"
    symmetry_tested = True
    emblem = "paw"
    later_in_gap = True
    common_tables: ClassVar = {"spread_pays": (STANDARD_PAYS,), "trips_pays": ("11",)}
    glossary: ClassVar = {
        "spread": "The spread is how many values lie between the first two cards: "
        "5 and 10 have a spread of 4.",
        "post": "A post is a third card that equals one of the first two.",
    }
    threshold_help = "To raise is to add to your bet. Otherwise call, which adds nothing."

    decks: int = rule(
        "Decks",
        "Decks in the shoe, 1 to 100.",
        8,
        partial(read_whole, least=1, most=100),
        int,
        type="integer",
    )
    spread_pays: PayTable = pay_table(
        "Spread pays",
        "Odds from spread 1 up. The last figure covers all wider spreads.",
        STANDARD_PAYS,
        SpreadRows(),
        rows=[],
        also=["trips_pays"],
    )
    trips_pays: Fraction = rule(
        "Three of a kind pays",
        "Odds when the third card matches a pair.",
        "11",
        read_odds,
        spell_odds,
    )
    raise_size: RaiseSize = one_of(
        "Raise",
        "How much a raise adds to the bet.",
        RaiseSize,
        words=("the same as the bet", "any amount up to the bet"),
    )
    penetration: Fraction = rule(
        "Penetration",
        "The share of the shoe dealt before the cut card, such as 75%. 0 shuffles every round.",
        "0",
        read_share,
        show_number,
        words=lambda share: (
            f"{spell_share(share)} of the shoe" if share else "a shuffle every round"
        ),
    )

    side_bets: SideBets | None = side_bets_rule(BET_CARDS, ("bet",), folds=False)

    if TYPE_CHECKING:  # a rule is given in any spelling, not only as the type that it is kept in

        def __init__(self, /, **rules: object) -> None: ...

    @cached_property
    def layout(self) -> Layout:
        return Layout(
            self.decks,
            hand=2,
            later=1,
            shared=True,
            suits_matter=False,
            penetration=self.penetration,
        )

    def spots(self) -> list[Wager]:
        rules = ("spread_pays", "trips_pays")
        bet = Wager("bet", "Bet", self._settle_bet, (THIRD_CARD,), rules)
        return [bet, *side_wagers(self.side_bets or ())]

    def kind(self, hand: Cards) -> int:
        return spread(hand)

    def standing(self, hand: Cards) -> int:
        return spread(hand)

    def later_count(self, kind: int) -> int:
        return 0 if kind == CONSECUTIVE else 1

    def choices(self, kind: int) -> tuple[Choice, ...]:
        return () if kind in (PAIR, CONSECUTIVE) else self._raise_or_call

    @cached_property
    def _raise_or_call(self) -> tuple[Choice, ...]:
        return (
            Choice("raise", extra=1, partial=self.raise_size == "up-to-bet", aliases=("double",)),
            Choice("call", aliases=("stand", "stay")),
        )

    def _settle_bet(self, spread: int, choice: str | None, third: int) -> list[Payment]:
        if spread == CONSECUTIVE:
            return [
                Payment(
                    "bet",
                    PUSHES,
                    "Consecutive",
                    "Consecutive cards leave no gap: a push, so the Bet is returned",
                )
            ]
        if spread == PAIR and third == EQUAL:
            reason = f"Three of a kind {Prize(self.trips_pays).verb}"
            return [Payment("bet", self.trips_pays, "Three of a kind", reason)]
        if spread == PAIR:
            return [
                Payment(
                    "bet",
                    PUSHES,
                    "Pair",
                    "The third card does not match the pair: a push, so the Bet is returned",
                )
            ]

        if third == BETWEEN:
            odds = spread_odds(self.spread_pays, spread)
            label = f"Spread {spread} wins"
            reason = f"The third card is between: a spread of {spread} {Prize(odds).verb}"
        else:
            odds, label = LOSES, f"Spread {spread} loses"
            where = "equals one of the two, so is not between" if third == EQUAL else "is outside"
            lost = "Bet and Raise lose" if choice == "raise" else "Bet loses"
            reason = f"The third card {where}: {lost}"
        raised = [Payment("raise", odds, label, reason, further=True)] * (choice == "raise")
        return [Payment("bet", odds, label, reason), *raised]

    # The game in words.

    def kind_name(self, kind: int) -> str:
        return {PAIR: "pair", CONSECUTIVE: "consecutive"}.get(kind, f"spread {kind}")

    def describe(self, hand: Cards) -> str:
        if spread(hand) == PAIR:
            return f"pair of {plural(hand[0].rank)}"
        return self.kind_name(spread(hand))

    def describe_ended(self, hand: Cards, later: Cards) -> str:
        matched = later and len({card.rank for card in hand + later}) == 1
        return f"three {plural(hand[0].rank)}" if matched else self.describe(hand)

    def describe_later(self, hand: Cards, later: Cards) -> str:
        return RANK_NAMES[later[0].rank] if later else "no third card"

    def threshold_name(self, hand: Cards) -> str:
        return f"a spread of {spread(hand)}"

    def read_threshold(self, text: str) -> int:
        return read_whole(text, 1, WIDEST)

    def pay_tables(self) -> list[Posted]:
        rows = {**self.spread_pays, "three of a kind": self.trips_pays}
        return [Posted("Red Dog", "bet", rows), *super().pay_tables()]

    def track(self) -> range:
        return range(PAIR, WIDEST + 1)

    def notice(self) -> str:
        return "The third card must fall between the first two"

    def how_to_play(self) -> list[str]:
        size = "doubles your bet" if self.raise_size == "double" else "adds up to your bet again"
        shuffle = (
            f"shuffled once {float(self.penetration):.0%} of it is dealt"
            if self.penetration
            else "shuffled before every round"
        )
        return [
            "Bet, and two cards are dealt face up. Aces are high, and suits do not matter.",
            "Consecutive cards are a push: your bet comes back.",
            f"A pair gets a third card at once. Three of a kind {Prize(self.trips_pays).verb}, "
            "and anything else is a push.",
            "Otherwise the spread is the number of values between the two cards. "
            f"Raise, which {size}, or Call, which adds nothing.",
            "If the third card falls strictly between the two, you win at the spread's odds. "
            "If it equals either, or falls outside, you lose.",
            f"The shoe holds {counted(self.decks, 'deck')}, {shuffle}.",
            *(bet.explained(folds=False) for bet in self.side_bets or ()),
            *self.limits_in_words(),
        ]
