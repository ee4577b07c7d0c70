"""The parts that a game describes itself with. See docs/adding-a-game.md."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple, TypeAlias

from cardpit.core.cards import Cards
from cardpit.core.chips import NOTHING, Chips
from cardpit.core.odds import Prize
from cardpit.core.text import slug

MOST_SEATS = 7

LOSES, PUSHES, EVENS = Fraction(-1), Fraction(0), Fraction(1)

FOLDED = "Fold"
"""The label of a payment that a fold decided, whatever the cards."""

CAP, ENVY = "cap", "envy"
"""The lines of a settlement that any game may have, besides its own."""

Ints: TypeAlias = Any
"""An integer at the table, or a NumPy array of them in the analysis."""


@dataclass(frozen=True)
class Layout:
    """How the cards lie."""

    decks: int
    hand: int
    """How many cards a player decides on."""
    later: int
    """The most cards that are shown after the choice."""
    shared: bool
    """All seats share one face-up hand. Otherwise each has its own, face down."""
    suits_matter: bool = True
    penetration: Fraction = Fraction(0)
    """The share of the shoe dealt before the cut card. At 0, every round has a fresh shuffle."""
    face_up: int = 0
    """How many of the later cards are dealt face up, for every seat to see before it chooses."""

    @property
    def size(self) -> int:
        return 52 * self.decks

    def most_cards(self, seats: int) -> int:
        """The most cards that one round can use."""
        return self.hand * (1 if self.shared else seats) + self.later

    @cached_property
    def cut(self) -> int:
        """A shoe is finished once a round ends with at least this many cards dealt from it.

        The cut card comes early enough that no round can run out of cards.
        """
        return min(ceil(self.penetration * self.size), self.size - self.most_cards(MOST_SEATS) + 1)


@dataclass(frozen=True, eq=False)
class Facet:
    """One way of looking at a deal.

    It reduces the hand to an integer and the later cards to another, whatever their order, and
    gives the outcome of one against the other. `outcome` uses only comparisons and arithmetic, so
    that the same lines run on integers and on arrays.
    """

    name: str
    of_hand: Callable[[Cards], int]
    of_later: Callable[[Cards], int]
    outcome: Callable[[Ints, Ints], Ints]
    outcomes: int
    """Outcomes are numbered from 0 to one less than this."""


class Payment(NamedTuple):
    """What happens to one stake, whatever its size."""

    wager: str
    """The name of its line in a settlement."""
    odds: Fraction
    """The net for each chip staked: -1 loses, 0 pushes."""
    label: str
    """A few words, for a row of a return table."""
    reason: str
    """What a dealer would say."""
    on: str | None = None
    """For a bonus, which has no stake of its own: the wager that it is reckoned on."""
    further: bool = False
    """It rides on the further stake that the choice made, and not on the wager's own bet."""
    chips: Chips = NOTHING
    """A sum that it pays besides its odds. This and the next two need a wager of a set amount."""
    share: Fraction = PUSHES
    """The share of its wager's meter that it pays besides its odds."""
    envy: Chips = NOTHING
    """What every other seat that made this wager is paid."""


class Detail(NamedTuple):
    """What the very cards of a deal add to a payment's reason, and the cards that it points to."""

    words: str = ""
    cards: Cards = ()


class Meter(NamedTuple):
    """A progressive's jackpot: where it starts, and the share of each stake that it gains."""

    seed: Chips
    share: Fraction


@dataclass(frozen=True, eq=False)
class Wager:
    """A spot that takes chips before the deal."""

    name: str
    title: str
    settle: Callable[..., Sequence[Payment]]
    """Called with the hand's kind, the choice's name (or None) and each facet's outcome."""
    facets: tuple[Facet, ...] = ()
    rules: tuple[str, ...] = ()
    """The house rules that say what it pays."""
    needs: tuple[str, ...] = ()
    """It can be bet only beside one of these."""
    cover: int = 0
    """How many times the stake is held back, until the choice, to pay for that choice."""
    amount: Chips | None = None
    """The one amount that it takes, if that is set."""
    offered: bool = True
    aliases: tuple[str, ...] = ()
    meter: Meter | None = None
    forfeited: bool = False
    """A fold loses it and it cannot be bet alone, so it is priced beside the main wager."""
    shows_hand: bool = True
    """If it wins on a folded hand, that hand is shown."""
    pays: Mapping[str, Prize] = field(default_factory=dict)
    """A side bet's rows, in the order that they are tried."""
    envy: Mapping[str, Chips] = field(default_factory=dict)
    """The rows that pay every other seat that made this wager."""
    detail: Callable[[Cards, Cards, Payment], Detail] | None = None
    """Called with the hand, the later cards and one of its payments, only when that is shown."""
    note: str = ""
    """A sentence for under its pay table, such as which cards count."""

    def answers_to(self, name: str) -> bool:
        """Whether that is one of its names, in any case and with any dashes."""
        return slug(str(name)) in map(slug, (self.name, self.title, *self.aliases))


@dataclass(frozen=True, eq=False)
class Pot(Wager):
    """A wager between the seats. The best standing takes it, and the house pays nothing."""

    _: KW_ONLY
    settle: Callable[..., Sequence[Payment]] = lambda kind, choice: ()


@dataclass(frozen=True)
class Choice:
    """Something that a seat with the main wager may do on seeing its hand."""

    name: str
    extra: int | Fraction = 0
    """The further stake, as a multiple of the main wager. A partial stake is a fraction."""
    partial: bool = False
    """Any smaller stake will do."""
    folds: bool = False
    """The hand stays face down at the showdown."""
    aliases: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.name.capitalize()

    def staking(self, stake: Chips, main: Chips) -> "Choice":
        """The same choice with this further `stake`, beside a main wager of `main`."""
        return self if stake == main * self.extra else replace(self, extra=stake.exact / main.exact)

    def afforded(self, main: Chips, spare: Chips | None) -> "Choice | None":
        """The choice as a seat with `spare` chips can make it: in full, in part or not at all."""
        if spare is None or main * self.extra <= spare:
            return self
        return self.staking(spare, main) if self.partial and spare else None


class Posted(NamedTuple):
    """A pay table as the felt prints it."""

    title: str
    wager: str
    rows: Mapping[str, Fraction | Prize]


class Featured(NamedTuple):
    """A preset that has a tile of its own in the lobby."""

    preset: str
    title: str
    blurb: str
