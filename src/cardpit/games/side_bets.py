"""Side bets of a user's own: reading them from a rules file, and making wagers of them.

A side bet is a list of rows, each a condition on the cards and a prize. The first row that fits
is paid. Only the conditions differ between games, and a game supplies them as `BetCards`s.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from cardpit.core.chips import NOTHING, Chips
from cardpit.core.errors import MalformedError
from cardpit.core.numbers import read_share
from cardpit.core.odds import Prize, read_prize, read_sum, show_pays, spell_share
from cardpit.core.pay_table import LOSING_ROW, any_gap, check_loses
from cardpit.core.pay_text import is_heading
from cardpit.core.text import capital, has_control, listed, plain, quote, slug, suggestion
from cardpit.games.house_rules import read_stake, rule, spell_stake
from cardpit.games.nested_rules import PartError, about, read_table
from cardpit.games.parts import LOSES, Facet, Meter, Payment, Posted, Wager

MOST_BETS, MOST_ROWS, LONGEST_NAME, LONGEST_TITLE = 12, 40, 30, 60

_KEYS = ("title", "cards", "fold", "stake", "meter", "envy", "pays")

Holding: TypeAlias = Any
"""All that a cards's rows can tell of some cards, such as a hand's strength and its suit."""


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
    """The cards that a side bet may look at, such as the player's hand or all six."""

    words: str
    """What they are called, as in `pays on your three cards`."""
    holdings: Callable[[], Sequence[Holding]]
    """Every holding that can be dealt."""
    read_row: Callable[[str], Condition]
    classify: Callable[[Mapping[Holding, int]], Classifier]
    """Given each holding's class. Class 0 is for the deals that no row fits."""
    examples: tuple[str, ...]
    """Rows to offer in a menu, and to suggest for one that is misspelt."""
    shows_hand: bool = True
    """A win depends on the player's cards, so a folded hand must be shown."""

    def condition(self, row: str) -> Condition:
        try:
            return self.read_row(plain(row).replace("_", " "))
        except LookupError:
            hint = suggestion(row, self.examples)
            raise MalformedError(f"There is no such hand. {hint}") from None


@dataclass(frozen=True)
class SideBet:
    name: str
    title: str
    cards: str
    """The name of its cards."""
    pays: tuple[tuple[str, Prize], ...]
    forfeited: bool = False
    """A fold loses it."""
    stake: Chips | None = None
    meter: Meter | None = None
    envy: tuple[tuple[str, Chips], ...] = ()

    def spelled(self, usual_cards: str) -> dict[str, Any]:
        """The bet as a rules file holds it, without the keys that are as usual."""
        meter = self.meter and {
            "seed": spell_stake(self.meter.seed),
            "share": spell_share(self.meter.share),
        }
        keys = {
            "title": self.title,
            "cards": self.cards != usual_cards and self.cards,
            "fold": self.forfeited and "loses",
            "stake": self.stake and spell_stake(self.stake),
            "meter": meter,
            "envy": {row: spell_stake(chips) for row, chips in self.envy},
            "pays": {row: prize.spelled for row, prize in self.pays},
        }
        return {key: value for key, value in keys.items() if value}

    def parts_in_words(self) -> dict[str, str]:
        """Each of its terms, under a name that stays the same when that term changes."""
        meter = self.meter and f"from {self.meter.seed}, gaining {spell_share(self.meter.share)}"
        return {
            "title": self.title,
            "cards": self.cards,
            "a fold": "loses it" if self.forfeited else "leaves it in",
            "stake": str(self.stake or "any"),
            "meter": meter or "none",
            **{row: show_pays(prize) for row, prize in self.pays},
            **{f"envy on {row}": str(chips) for row, chips in self.envy},
            "order of rows": ", ".join(row for row, _ in self.pays + self.envy),
        }

    def __str__(self) -> str:
        rows = ", ".join(f"{row} {prize.verb}" for row, prize in self.pays)
        return f"{self.title} ({rows})"


SideBets: TypeAlias = tuple[SideBet, ...]
CardsByName: TypeAlias = Mapping[str, BetCards]
"""By the name that `cards` takes. The first is the usual one."""


# Reading.


def side_bets_rule(bet_cards: CardsByName, *, folds: bool) -> Any:
    """The house rule `side_bets`.

    It is spelled as one piece of JSON text, so that the order of its rows survives any database,
    link or JSON library.
    """

    def read(value: object) -> SideBets | None:
        given = read_table(value)
        if len(given) > MOST_BETS:
            raise MalformedError(f"A table has at most {MOST_BETS} side bets of its own.")
        bets = enumerate(given.items())
        return tuple(_read_bet(place, *bet, bet_cards, folds) for place, bet in bets) or None

    def spell(bets: SideBets) -> str:
        spelled = {bet.name: bet.spelled(next(iter(bet_cards))) for bet in bets}
        return json.dumps(spelled, ensure_ascii=False, separators=(",", ":"))

    cards = [  # a list, since the usual one must be first and Pydantic sorts a schema's keys
        {"name": name, "words": cards.words, "rows": [*cards.examples]}
        for name, cards in bet_cards.items()
    ]
    words = "Side bets of your own, each a table of rows and what they pay; or none."
    return rule(
        "Side bets",
        words,
        "none",
        read,
        spell,
        optional=True,
        nested=True,
        cards=cards,
        folds=folds,
    )


def _read_bet(
    place: int, typed: str, value: object, bet_cards: CardsByName, folds: bool
) -> SideBet:
    name = re.sub(r"[\s_-]+", "-", plain(typed))
    if (
        not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name)
        or len(name) > LONGEST_NAME
        or _is_amount(name)
    ):
        raise PartError(
            f"{quote(typed)} cannot name a bet. Use a word or two, of at most {LONGEST_NAME} "
            "letters, digits and dashes.",
            place,
            "title",
        )
    with about(name, place):
        keys = _read_keys(value, _KEYS)
        title = " ".join(str(keys.get("title", name.replace("-", " ").title())).split())
        if not slug(title) or has_control(title) or len(title) > LONGEST_TITLE:
            raise PartError(
                f"A title is 1 to {LONGEST_TITLE} characters that can be printed.", "title"
            )
        cards = _read_word("cards", keys.get("cards"), [*bet_cards])
        fold = _read_word("fold", keys.get("fold"), ["stays", "loses"][: 1 + folds])
        with about("stake"):
            stake = read_stake(keys["stake"]) if "stake" in keys else None
        with about("meter"):
            meter = _read_meter(keys["meter"]) if "meter" in keys else None
        pays = _read_rows(keys.get("pays", {}), bet_cards[cards], read_prize, "pays")
        with about("envy"):
            envy = _read_rows(keys.get("envy", {}), bet_cards[cards], read_sum)
        bet = SideBet(name, title, cards, pays, fold == "loses", stake, meter, envy)
        _check_prizes(bet)
    return bet


def _is_amount(name: str) -> bool:
    return bool(re.fullmatch(r"[0-9][0-9e-]*[kmb]?", name))


def _read_keys(value: object, known: Sequence[str]) -> dict[str, object]:
    keys: dict[str, object] = {}
    for key, held in read_table(value).items():
        if slug(key) not in known:
            raise MalformedError(f"There is no key {quote(key)}. {suggestion(key, known)}")
        if keys.setdefault(slug(key), held) is not held:
            raise MalformedError(f"{slug(key)} is given twice. Keep one.")
    return keys


def _read_word(key: str, value: object, words: Sequence[str]) -> str:
    word = words[0] if value is None else slug(quote(value))
    if word not in words:
        raise MalformedError(f"{key} cannot be {quote(value)} in this game. Use {listed(words)}.")
    return word


def _read_meter(value: object) -> Meter:
    keys = _read_keys(value, ("seed", "share"))
    if len(keys) < 2:
        raise MalformedError('Give its seed and its share, like { seed = 1000, share = "23%" }.')
    return Meter(read_sum(keys["seed"], least=0), read_share(keys["share"]))


def _read_rows(
    value: object, cards: BetCards, read_pays: Callable[[Any], Any], *path: str
) -> tuple[tuple[str, Any], ...]:
    given = read_table(_without_heading(value) if isinstance(value, str) else value)
    if given and re.fullmatch(any_gap(LOSING_ROW), plain(last := [*given][-1])):
        check_loses(last, given.pop(last))  # what no row fits loses anyway
    if len(given) > MOST_ROWS:
        raise MalformedError(f"A side bet has at most {MOST_ROWS} rows, not {len(given)}.")
    rows: list[tuple[str, Any]] = []
    for place, (typed, pays) in enumerate(given.items()):
        with about(f"row {quote(typed.strip())}", *path, place):
            rows.append((cards.condition(typed).name, read_pays(pays)))
    names = tuple(name for name, _ in rows)
    firsts = _first_rows(cards, names)
    for place, typed in enumerate(given):
        if place not in firsts:
            fits = cards.condition(typed).fits
            above = {n for n, h in zip(firsts, cards.holdings(), strict=True) if fits(h)}
            cause = listed((quote(names[n]) for n in sorted(above)), "and")
            mend = "Keep one" if names[place] in names[:place] else "Move it up"
            raise PartError(
                f"The row {quote(typed.strip())} can never be paid: "
                + (f"its hands all go to {cause}. {mend}." if above else "no deal fits it."),
                *path,
                place,
            )
    return tuple(rows)


def _without_heading(pasted: str) -> str:
    """Pasted rows, less any first lines that are a title or column heads, and so name no hand."""
    lines = pasted.strip().split("\n")
    while len(lines) > 1 and is_heading(lines[0]):
        lines.pop(0)
    return "\n".join(lines)


def _check_prizes(bet: SideBet) -> None:
    if not bet.pays:
        raise MalformedError('It pays on nothing. Give its rows under pays, like "pair" = 1.')
    sums = [row for row, prize in bet.pays if prize.chips or prize.share]
    if bet.stake is None and (sums or bet.envy):
        row, what = (sums[0], "a sum") if sums else (bet.envy[0][0], "envy")
        raise PartError(
            f"The row {quote(row)} pays {what}, so the bet needs a set stake, like stake = 1.",
            "stake",
        )
    shares = [row for row, prize in bet.pays if prize.share]
    if shares and not bet.meter:
        raise PartError(
            f"The row {quote(shares[0])} pays from a meter, so the bet needs one, like "
            'meter = { seed = 1000, share = "23%" }.',
            "meter",
        )
    if bet.meter and not shares:
        raise PartError('No row pays from its meter. Give one "100% of meter".', "meter")


@lru_cache(maxsize=256)
def _first_rows(cards: BetCards, rows: tuple[str, ...]) -> list[int]:
    """For each holding, the place of the first row that fits it, or else the count of rows."""
    tests = [cards.condition(row).fits for row in rows]
    return [
        next((place for place, fits in enumerate(tests) if fits(holding)), len(rows))
        for holding in (cards.holdings() if rows else ())
    ]


# Paying.


def side_wagers(bets: SideBets | None, bet_cards: CardsByName, needs: Iterable[str]) -> list[Wager]:
    """A wager for each side bet, which can be made beside any of those that it `needs`."""
    every = bets or ()
    return [
        _wager(bet, bet_cards[bet.cards], [b for b in every if b.cards == bet.cards], (*needs,))
        for bet in every
    ]


def _wager(bet: SideBet, cards: BetCards, alike: list[SideBet], needs: tuple[str, ...]) -> Wager:
    lists = [tuple(row for row, _ in rows) for each in alike for rows in (each.pays, each.envy)]
    classifier, classes = _classify(cards, tuple(lists))
    own = 2 * alike.index(bet)

    def settle(kind: int, choice: str | None, *outcomes: int) -> list[Payment]:
        row, envied = classes[classifier.class_of(kind, *outcomes)][own : own + 2]
        name, prize = (*bet.pays, ("no win", Prize(LOSES)))[row]
        if bet.forfeited and choice == "fold":
            name, prize = "fold", Prize(LOSES)
        envy = bet.envy[envied][1] if envied < len(bet.envy) else NOTHING
        reason = f"{capital(name)}: {bet.title} {prize.verb}"
        paid = Payment(bet.name, prize.odds, capital(name), reason)
        return [paid._replace(chips=prize.chips, share=prize.share, envy=envy)]

    return Wager(
        bet.name,
        bet.title,
        settle,
        classifier.facets,
        ("side_bets",),
        needs,
        amount=bet.stake,
        meter=bet.meter,
        forfeited=bet.forfeited,
        shows_hand=cards.shows_hand,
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
    firsts = [_first_rows(cards, rows) or [0] * len(holdings) for rows in lists]
    each = list(zip(*firsts, strict=True))
    classes = list(dict.fromkeys([tuple(map(len, lists)), *each]))
    numbers = {rows: number for number, rows in enumerate(classes)}
    return cards.classify(dict(zip(holdings, map(numbers.__getitem__, each), strict=True))), classes


# In words.


def posted_side_bets(bets: SideBets | None) -> list[Posted]:
    posted = []
    for bet in bets or ():
        posted.append(Posted(bet.title, bet.name, {row: p.or_odds for row, p in bet.pays}))
        if bet.envy:
            envy = {row: Prize(Fraction(0), chips) for row, chips in bet.envy}
            posted.append(Posted(f"Envy on {bet.title}", bet.name, envy))
    return posted


def explain_side_bets(bets: SideBets | None, bet_cards: CardsByName, *, folds: bool) -> list[str]:
    said = []
    for bet in bets or ():
        stake = f" takes {bet.stake} chip{'s' * (bet.stake != 1)}, and" if bet.stake else ""
        fold = (", but loses if you fold" if bet.forfeited else ", even after a fold") * folds
        words = f"{bet.title}{stake} pays on {bet_cards[bet.cards].words}{fold}."
        if bet.meter:
            words += (
                f" Its meter starts at {bet.meter.seed}, and gains "
                f"{spell_share(bet.meter.share)} of every stake."
            )
        if bet.envy:
            words += " Each seat that makes the bet is also paid envy on another's great hand."
        said.append(words)
    return said
