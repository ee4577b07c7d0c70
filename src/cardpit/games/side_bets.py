"""Side bets, built in or written by a user, and how each becomes a wager.

A side bet is a list of rows, each a condition on the cards and a prize. The first row that fits
is paid. Only the conditions differ between games, and a game supplies them as `BetCards`.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from cardpit.core.cards import Cards
from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.odds import Prize, show_pays, spell_share
from cardpit.core.pay_table import show_rows
from cardpit.core.small_print import Remarks
from cardpit.core.text import capital, plain, suggestion
from cardpit.games.parts import FOLDED, LOSES, Detail, Facet, Meter, Payment, Wager

Holding: TypeAlias = Any
"""All that a bet's rows can tell of some cards, such as a hand's strength and its suit."""

NO_WIN = "no win"


class Condition(NamedTuple):
    """What a row names."""

    name: str
    """In one spelling, which reads back as the same condition."""
    fits: Callable[[Holding], bool]


class Classifier(NamedTuple):
    """Facets that tell the classes of holding apart."""

    facets: tuple[Facet, ...]
    class_of: Callable[..., int]
    """From the hand's kind and each facet's outcome."""


@dataclass(frozen=True, eq=False)
class BetCards:
    """The cards that a side bet looks at, such as the player's hand, and the rows it may have."""

    name: str
    """As a rules file gives it, under `cards`."""
    words: str
    """What they are called, as in `pays on your three cards`."""
    holdings: Callable[[], Sequence[Holding]]
    """Every holding that can be dealt."""
    read_row: Callable[[str], Condition]
    classify: Callable[[Mapping[Holding, int]], Classifier]
    """Given each holding's class. Class 0 is for the deals that no row fits."""
    examples: tuple[str, ...] = ()
    """Rows to offer in a menu, and to suggest for one that is misspelt."""
    shows_hand: bool = True
    """A win depends on the player's cards, so a folded hand must be shown."""
    miss: str = NO_WIN
    """What a deal that fits no row is called."""
    detail: Callable[[Cards, Cards, Payment], Detail] | None = None
    """Which cards it looked at, where that is not plain. See `Wager.detail`."""
    note: str = ""
    """The same, for under its pay table."""

    def row_named(self, label: str) -> str | None:
        """The row that some words of a pasted table name."""
        with suppress(LookupError, CardpitError):
            return self.read_row(plain(label).replace("_", " ")).name
        return None

    def condition(self, row: str) -> Condition:
        try:
            return self.read_row(plain(row).replace("_", " "))
        except LookupError:
            hint = suggestion(row, self.examples)
            raise MalformedError(f"There is no such hand. {hint}") from None


@dataclass(frozen=True)
class SideBet:
    """A bet that is paid by rows. One that has no rows is not offered."""

    name: str
    title: str
    cards: BetCards
    pays: tuple[tuple[str, Prize], ...]
    rule: str
    """The house rule that its rows come from."""
    needs: tuple[str, ...]
    """It can be bet only beside one of these."""
    forfeited: bool = False
    """A fold loses it."""
    stake: Chips | None = None
    meter: Meter | None = None
    envy: tuple[tuple[str, Chips], ...] = ()
    aliases: tuple[str, ...] = ()
    remarks: Remarks = field(default=Remarks(), compare=False)

    def explained(self, *, folds: bool) -> str:
        """For someone who has never played. `folds` says whether the game has a fold."""
        stake = f" takes {self.stake} chip{'s' * (self.stake != 1)}, and" if self.stake else ""
        fold = (", but loses if you fold" if self.forfeited else ", even after a fold") * folds
        words = f"{self.title}{stake} pays on {self.cards.words}{fold}."
        if self.meter:
            words += (
                f" The meter shows its jackpot, which starts at {self.meter.seed} and grows by "
                f"{spell_share(self.meter.share)} of every stake."
            )
        return words

    def parts_in_words(self) -> dict[str, str]:
        """Each of its terms, under a name that stays the same when that term changes."""
        meter = self.meter and f"from {self.meter.seed}, gaining {spell_share(self.meter.share)}"
        return {
            "title": self.title,
            "pays on": self.cards.words,
            "a fold": "loses it" if self.forfeited else "leaves it in",
            "stake": str(self.stake or "any"),
            "meter": meter or "none",
            **{row: show_pays(prize) for row, prize in self.pays},
            **{f"envy on {row}": str(chips) for row, chips in self.envy},
            "order of rows": ", ".join(row for row, _ in self.pays + self.envy),
        }

    def __str__(self) -> str:
        return f"{self.title} ({show_rows(dict(self.pays))})"


def side_wagers(bets: Sequence[SideBet]) -> list[Wager]:
    """A wager for each side bet."""
    return [_wager(bet, [other for other in bets if other.cards is bet.cards]) for bet in bets]


def _wager(bet: SideBet, alike: list[SideBet]) -> Wager:
    lists = [tuple(row for row, _ in rows) for each in alike for rows in (each.pays, each.envy)]
    classifier, classes = _classify(bet.cards, tuple(lists))
    own = 2 * alike.index(bet)

    def settle(kind: int, choice: str | None, *outcomes: int) -> list[Payment]:
        row, envied = classes[classifier.class_of(kind, *outcomes)][own : own + 2]
        name, prize = (*bet.pays, (bet.cards.miss, Prize(LOSES)))[row]
        reason = f"{capital(name.replace(NO_WIN, 'no paying hand'))}: {bet.title} {prize.verb}"
        if bet.forfeited and choice == "fold":
            name, prize, reason = FOLDED, Prize(LOSES), f"Folded: {bet.title} is forfeited"
        envy = bet.envy[envied][1] if envied < len(bet.envy) else NOTHING
        paid = Payment(bet.name, prize.odds, capital(name), reason)
        return [paid._replace(chips=prize.chips, share=prize.share, envy=envy)]

    def detail(hand: Cards, later: Cards, payment: Payment) -> Detail:
        look = bet.cards.detail
        return look(hand, later, payment) if look and payment.label != FOLDED else Detail()

    return Wager(
        bet.name,
        bet.title,
        settle,
        classifier.facets,
        (bet.rule,),
        bet.needs,
        amount=bet.stake,
        offered=bool(bet.pays),
        aliases=bet.aliases,
        meter=bet.meter,
        forfeited=bet.forfeited and bool(bet.needs),
        shows_hand=bet.cards.shows_hand,
        pays=dict(bet.pays),
        envy=dict(bet.envy),
        detail=detail,
        note=bet.cards.note,
    )


@lru_cache(maxsize=64)  # tables that differ only in their prizes then share one count of the deals
def _classify(
    cards: BetCards, lists: tuple[tuple[str, ...], ...]
) -> tuple[Classifier, list[tuple[int, ...]]]:
    """One set of facets for all the bets on the same cards, so that their outcomes stay few.

    Holdings are of one class if each of the `lists` of rows gives them the same row. With the
    lists (flush, pair) and (flush in hearts,), the classes are (2, 1), which fits nothing, then
    (0, 0), (0, 1) and (1, 1).
    """
    holdings = cards.holdings()
    firsts = [first_rows(cards, rows) or [0] * len(holdings) for rows in lists]
    each = list(zip(*firsts, strict=True))
    classes = list(dict.fromkeys([tuple(map(len, lists)), *each]))
    numbers = {rows: number for number, rows in enumerate(classes)}
    return cards.classify(dict(zip(holdings, map(numbers.__getitem__, each), strict=True))), classes


@lru_cache(maxsize=256)
def first_rows(cards: BetCards, rows: tuple[str, ...]) -> list[int]:
    """For each holding, the place of the first row that fits it, or else the count of rows."""
    tests = [cards.condition(row).fits for row in rows]
    return [
        next((place for place, fits in enumerate(tests) if fits(holding)), len(rows))
        for holding in (cards.holdings() if rows else ())
    ]
