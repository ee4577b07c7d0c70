"""What a game must say about itself, and what follows from that before any card is dealt.

Every game has one shape: stake, see some cards, choose once, see the rest, settle.
"""

import sys
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import ClassVar, Self

from cardpit.core.cards import Cards
from cardpit.core.chips import Amount, Chips
from cardpit.core.errors import IllegalError, MalformedError, blaming
from cardpit.core.notation import CardsLike, Reading, read_cards
from cardpit.core.odds import Prize, without_for
from cardpit.core.text import counted, listed, quote, suggestion
from cardpit.games.house_rules import HouseRules
from cardpit.games.nested_rules import read_table
from cardpit.games.parts import (
    CAP,
    ENVY,
    PUSHES,
    Choice,
    Featured,
    Layout,
    Payment,
    Posted,
    Pot,
    Wager,
)
from cardpit.games.side_bet_rule import RULE, check_names

_ENVY_ON = "Envy on "
_NO_METER = "These rules have no progressive, so there is no meter to set."


class Rulebook(HouseRules):
    """All that bets, settlement and a round ask of a game. `Game` adds dealing to it."""

    name: ClassVar[str]
    title: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    later_title: ClassVar[str] = "Dealer"
    """What the cards shown after the choice are called."""
    threshold_words: ClassVar[str] = "{choice} {standing} or better"
    """How a strategy is said."""
    threshold_help: ClassVar[str] = ""
    """How to follow a strategy that is said so, for a newcomer."""
    other_lines: ClassVar[tuple[str, ...]] = ()
    """The lines of a settlement that are no wager's, whose names a side bet may not take."""
    blurb: ClassVar[str] = ""
    """One sentence for the lobby."""
    showcase: ClassVar[str] = ""
    """The cards on its tile in the lobby. A `?` is one that lies face down."""
    featured: ClassVar[tuple[Featured, ...]] = ()
    """The presets that the lobby offers as tables."""
    emblem: ClassVar[str] = ""
    """The name of the drawing on its felt."""
    later_in_gap: ClassVar[bool] = False
    """The later card is dealt between the two cards of the hand."""
    common_tables: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The pay tables that casinos print, by house rule. The one that most of them have is first."""
    glossary: ClassVar[Mapping[str, str]] = {}
    """The game's words that a newcomer may not know, each with a sentence that explains it."""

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
        """The pay tables to print on the felt: by default, each side bet's rows and its envy."""
        posted = []
        for name, wager in self.wagers.items():
            pays = {row: prize.or_odds for row, prize in wager.pays.items()}
            envy = {row: Prize(PUSHES, chips) for row, chips in wager.envy.items()}
            posted += [
                Posted(wager.title, name, pays),
                Posted(f"{_ENVY_ON}{wager.title}", name, envy),
            ]
        return [table for table in posted if table.rows]

    def is_envy(self, posted: Posted) -> bool:
        """Whether only another seat's hand can earn the table's prizes."""
        return posted.title == f"{_ENVY_ON}{self.title_of(posted.wager)}"

    def notice(self) -> str:
        """The one rule to print across the felt."""
        return ""

    def track(self) -> Sequence[int]:
        """The kinds of hand that a marker moves along on the felt, if the game has one."""
        return ()

    @property
    def has_qualifier(self) -> bool:
        """Whether the dealer can fail to qualify under these rules."""
        return False

    def qualifies(self, later: Cards) -> bool:
        """Whether the dealer contests a hand with these cards."""
        return True

    def describe_later(self, hand: Cards, later: Cards) -> str:
        """The later cards in a dealer's words."""
        return self.describe(later)

    def describe_ended(self, hand: Cards, later: Cards) -> str:
        """A hand once the later cards are shown, which may have made something else of it."""
        return self.describe(hand)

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

    @classmethod
    def file_beside(cls, name: str) -> Path | None:
        """The file of this name in the folder of the game's class, if there is one."""
        source = getattr(sys.modules.get(cls.__module__), "__file__", None)
        return file if source and (file := Path(source).with_name(name)).is_file() else None

    @classmethod
    def explain(cls, *texts: str) -> list[str]:
        """The glossary's sentence for each of its terms that these texts use.

        >>> from cardpit import ThreeCardPoker
        >>> ThreeCardPoker.explain("Mini royal in spades", "Pair")
        ['A mini royal is A-K-Q of one suit.']
        """
        said = "\n".join(texts).lower()
        return [meaning for term, meaning in cls.glossary.items() if term.lower() in said]

    @cached_property
    def wagers(self) -> Mapping[str, Wager]:
        """The wagers offered under these rules, by name."""
        spots = self.spots()
        names = {wager.name for wager in spots}
        return {wager.name: _made_ready(wager, names) for wager in spots if wager.offered}

    @cached_property
    def house_wagers(self) -> Mapping[str, Wager]:
        """The wagers offered against the house, which leaves out any pot."""
        return {name: wager for name, wager in self.wagers.items() if not isinstance(wager, Pot)}

    @cached_property
    def main(self) -> Wager:
        """The wager that a bare amount means, and that carries the choice."""
        return next(iter(self.wagers.values()))

    def terms_of(self, wager: str) -> list[str]:
        """A wager's own rules, for telling whether they are the same in another game."""
        rules, nested = self.rules, self.nested_rules()
        return [
            without_for(str(read_table(rules[rule])[wager] if rule in nested else rules[rule]))
            for rule in self.wagers[wager].rules
        ]

    @property
    def least_round(self) -> Chips:
        """The chips needed for the least bet on the main wager, with its cover."""
        return self.limits_of(self.main.name)[0] * (1 + self.main.cover)

    def limits_of(self, wager: str) -> tuple[Chips, Chips]:
        """The least and the most that a table takes on a wager.

        >>> from cardpit import ThreeCardPoker
        >>> game = ThreeCardPoker(limits={"pair-plus": "1..100"})
        >>> game.limits_of("pair-plus"), game.limits_of("ante")
        ((Chips('1'), Chips('100')), (Chips('1'), Chips('500')))
        """
        return self._limits[wager]

    def limits_in_words(self) -> list[str]:
        """A sentence for each wager with limits of its own, and for a cap."""
        table = self.min_bet, self.max_bet
        said = [
            f"{wager.title} takes {least} to {most}."
            for name, wager in self.wagers.items()
            for least, most in [self.limits_of(name)]
            if not wager.amount and (least, most) != table
        ]
        if self.max_payout:
            outside = [wager.title for wager in self.wagers.values() if wager.amount]
            besides = f", besides {listed(outside, 'and')}" if outside else ""
            said.append(f"A player is paid at most {self.max_payout} in a round{besides}.")
        return said

    @cached_property
    def _limits(self) -> dict[str, tuple[Chips, Chips]]:
        spots, own = self.spots(), dict[str, tuple[Chips, Chips]]()
        for name, least, most in self.limits or ():
            wager = next((wager for wager in spots if wager.answers_to(name)), None)
            if wager is None:
                problem = f"There is no wager {quote(name)}. {suggestion(name, self.wagers)}"
            elif wager.amount:
                problem = f"{wager.title} takes exactly {wager.amount}, so it has no limits."
            elif wager.name in own:
                problem = f"{wager.title} is given twice. Keep one."
            else:
                own[wager.name] = least, most
                continue
            raise MalformedError(f"limits: {problem}", field="limits")
        table = self.min_bet, self.max_bet
        return {w.name: (w.amount, w.amount) if w.amount else table for w in spots} | own

    @property
    def meters(self) -> dict[str, Chips]:
        """What each progressive's meter stands at: its seed, unless `at_meter` has moved it."""
        seeds = self.seeds
        return seeds | {name: at for name, at in self._meters if name in seeds} if seeds else {}

    @cached_property
    def seeds(self) -> dict[str, Chips]:
        """Where each progressive's meter starts."""
        return {name: wager.meter.seed for name, wager in self.wagers.items() if wager.meter}

    def at_meter(self, meter: "Amount | Mapping[str, Amount] | None") -> Self:
        """The same game with its meter at this amount. Of several meters, give each by its name.

        >>> from cardpit import ThreeCardPoker, odds
        >>> game = ThreeCardPoker.load("progressive").at_meter(11_520)
        >>> str(odds(game).wagers["progressive"].house_edge)
        '0'
        """
        seeds, moved = self.seeds, {}
        if meter is not None and not isinstance(meter, Mapping):
            if len(seeds) != 1:
                problem = f"Name the meter, like {min(seeds)}={meter}." if seeds else _NO_METER
                raise IllegalError(problem, field="meter")
            meter = dict.fromkeys(seeds, meter)
        for typed, amount in (meter or {}).items():
            name = next((name for name in seeds if self.wagers[name].answers_to(typed)), None)
            if name is None:
                problem = f"No meter is called {quote(typed)}. {suggestion(typed, seeds)}"
                raise IllegalError(problem if seeds else _NO_METER, field="meter")
            with blaming("meter"):
                moved[name] = Chips(amount)
                if moved[name] < 0:
                    raise IllegalError(f"A meter cannot be negative, as {moved[name]} is.")
        return self._with_meters(
            tuple((n, moved[n]) for n in seeds if moved.get(n, seeds[n]) != seeds[n])
        )

    def _check_together(self) -> None:
        """A user's side bet must have a name of its own, and each limit must name a wager."""
        if self.limits:
            self.limits_of(self.main.name)
        if getattr(self, RULE, None):
            check_names(self.spots(), (CAP, ENVY, *self.other_lines))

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


def _made_ready(wager: Wager, spots: set[str]) -> Wager:
    """Settle each of a wager's few outcomes only once, and check what the payments ride on."""

    @cache
    def settle(kind: int, choice: str | None, *outcomes: int) -> Sequence[Payment]:
        payments = wager.settle(kind, choice, *outcomes)
        for payment in payments:
            if not payment.further and (payment.on or payment.wager) not in spots:
                raise IllegalError(
                    f"The payment {quote(payment.wager)} rides on no wager. "
                    "Give it further=True, or on= a wager's name.",
                    field="game",
                )
        return payments

    return replace(wager, settle=settle)
