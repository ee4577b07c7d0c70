"""What a game must say about itself, and what it gets for saying so.

Every game has one shape: stake, see some cards, choose once, see the rest, settle.
"""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import TYPE_CHECKING, ClassVar

from cardpit.core.cards import Cards
from cardpit.core.chips import Chips
from cardpit.core.errors import IllegalError, MalformedError
from cardpit.core.notation import CardsLike, Reading, read_cards
from cardpit.core.shuffle import shuffled
from cardpit.core.text import counted
from cardpit.games.bets import BetsLike
from cardpit.games.house_rules import HouseRules
from cardpit.games.one_deal import settle_deal
from cardpit.games.parts import Choice, Layout, Posted, Wager
from cardpit.games.round import Round
from cardpit.games.settlement import Settlement


class Game(HouseRules):
    """A game under one set of house rules. It is frozen, hashable and cheap to make."""

    name: ClassVar[str]
    title: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    later_title: ClassVar[str] = "Dealer"
    """What the cards shown after the choice are called."""
    threshold_words: ClassVar[str] = "{choice} {standing} or better"
    """How a strategy is said."""

    if TYPE_CHECKING:  # a rule is given in any spelling, not only as the type that it is kept in

        def __init__(self, /, **rules: object) -> None: ...

    # What each game says.

    @property
    @abstractmethod
    def layout(self) -> Layout:
        """How the cards lie."""

    @abstractmethod
    def spots(self) -> Sequence[Wager]:
        """Every wager of the game, offered here or not. The main wager is first."""

    @abstractmethod
    def kind(self, hand: Cards) -> int:
        """All that the rules need to know of a hand by itself, such as its category or spread."""

    @abstractmethod
    def kind_name(self, kind: int) -> str:
        """A kind in words: `flush`, `spread 4`."""

    @abstractmethod
    def choices(self, kind: int) -> Sequence[Choice]:
        """What a seat with the main wager may do, boldest first. There may be nothing to choose."""

    @abstractmethod
    def standing(self, hand: Cards) -> int:
        """A hand's place in the order of hands: higher is better."""

    @abstractmethod
    def describe(self, hand: Cards) -> str:
        """A hand in a dealer's words."""

    @abstractmethod
    def how_to_play(self) -> Sequence[str]:
        """The steps of a round under these rules, for someone who has never played."""

    def pay_tables(self) -> Sequence[Posted]:
        """The pay tables to print on the felt."""
        return ()

    def notice(self) -> str:
        """The one rule to print across the felt."""
        return ""

    def describe_later(self, hand: Cards, later: Cards) -> str:
        """The later cards in a dealer's words."""
        return self.describe(later)

    def later_count(self, kind: int) -> int:
        """How many cards follow a hand. It can vary only where the seats share their cards."""
        return self.layout.later

    def timeout_choice(self, kind: int) -> Choice:
        """What the house chooses when the clock runs out."""
        return min(self.choices(kind), key=lambda choice: choice.extra)

    def threshold_name(self, hand: Cards) -> str:
        """A hand's standing as a strategy names it: `Q-6-4`."""
        return self.describe(hand)

    def read_threshold(self, text: str) -> int:
        """The standing that a strategy such as `Q-6-4` names."""
        return self.standing(self.read_deal(text).groups[0])

    # What every game gets.

    @cached_property
    def wagers(self) -> Mapping[str, Wager]:
        """The wagers offered under these rules, by name."""
        # A wager has few different outcomes, so each is settled once and remembered.
        return {
            wager.name: replace(wager, settle=wager.settle and cache(wager.settle))
            for wager in self.spots()
            if wager.offered
        }

    @cached_property
    def main(self) -> Wager:
        """The wager that a bare amount means, and that carries the choice."""
        return next(iter(self.wagers.values()))

    @property
    def least_round(self) -> Chips:
        """The chips needed for the least bet on the main wager, with its cover."""
        return self.min_bet * (1 + self.main.cover)

    def title_of(self, wager: str) -> str:
        """The printed name of a wager or of a settlement's line."""
        known = self.wagers.get(wager)
        return known.title if known else wager.replace("-", " ").title()

    def read_cards(self, *groups: CardsLike) -> Reading:
        """Read groups of cards that all come out of this game's shoe."""
        return read_cards(*groups, decks=self.layout.decks, numbers=not self.layout.suits_matter)

    def read_deal(self, hand: CardsLike, *others: CardsLike) -> Reading:
        """Like `read_cards`, where the first group must be one whole hand."""
        reading = self.read_cards(hand, *others)
        if len(reading.groups[0]) != self.layout.hand:
            raise IllegalError(
                f"A {self.title} hand has {counted(self.layout.hand, 'card')}, "
                f"not {len(reading.groups[0])}.",
                field="hand",
            )
        return reading

    def deal(
        self, *bets: BetsLike, cards: CardsLike | None = None, seed: int | str | None = None
    ) -> Round:
        """Deal a round to one seat for each set of `bets`, from `cards` or from a `seed`.

        `cards` are in the order that they leave the shoe. Any left over are not used.
        """
        if seed is not None and cards is None:
            return Round.deal(self, bets, shuffled(str(seed).encode(), (), self.layout.decks))
        if cards is None or seed is not None:
            raise MalformedError("Deal from either cards or a seed: give exactly one of them.")
        return Round.deal(self, bets, cards)

    def settle(
        self, bets: BetsLike, hand: CardsLike, dealer: CardsLike = "", choice: str | None = None
    ) -> Settlement:
        """What one given deal pays, and why. The table's limits do not apply."""
        return settle_deal(self, bets, hand, dealer, choice)
