"""The house rule `side_bets`, in which users write side bets: reading it and spelling it."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from cardpit.core.errors import MalformedError
from cardpit.core.hand_names import CATCH_ALL, LOSING, any_hand
from cardpit.core.numbers import read_share
from cardpit.core.odds import Prize, read_prize, read_sum, refuse_american_odds, spell_share
from cardpit.core.pay_reader import Row, Schedule, always_loses, as_meant, read_pay_table
from cardpit.core.pay_rows import RowNames
from cardpit.core.text import has_control, listed, plain, quote, slug, suggestion
from cardpit.games.nested_rules import Changed, PartError, about, is_none, once_each, read_table
from cardpit.games.parts import Meter, Wager
from cardpit.games.rule_fields import read_stake, rule, spell_stake
from cardpit.games.side_bets import BetCards, SideBet, first_rows

RULE = "side_bets"
MOST_BETS, MOST_ROWS, LONGEST_NAME, LONGEST_TITLE = 12, 40, 30, 60

_KEYS = ("title", "cards", "fold", "stake", "meter", "envy", "pays")

SideBets: TypeAlias = tuple[SideBet, ...]


class _Offer(NamedTuple):
    """What one game lets a user's side bet be."""

    cards: dict[str, BetCards]
    needs: tuple[str, ...]
    folds: bool


def side_bets_rule(cards: Sequence[BetCards], needs: tuple[str, ...], *, folds: bool) -> Any:
    """Declare the rule. Each bet is on one of the `cards`, usually the first, and `needs` a wager.

    It is spelled as one piece of JSON text, so that the order of its rows survives any database,
    link or JSON library.
    """
    offer = _Offer({each.name: each for each in cards}, needs, folds)

    def read(value: object) -> SideBets | None:
        given = read_table(value)
        if len(given) > MOST_BETS:
            raise MalformedError(f"A table has at most {MOST_BETS} side bets of its own.")
        bets = enumerate(given.items())
        return tuple(_read_bet(place, *bet, offer) for place, bet in bets) or None

    def spell(bets: SideBets) -> str:
        spelled = {bet.name: _spell_bet(bet, cards[0]) for bet in bets}
        return json.dumps(spelled, ensure_ascii=False, separators=(",", ":"))

    return rule(
        "Side bets",
        "Side bets of your own, each a table of rows and what they pay; or none.",
        "none",
        read,
        spell,
        optional=True,
        nested=True,
        # A list, since the usual one must be first and Pydantic sorts a schema's keys.
        cards=[{"name": c.name, "words": c.words, "rows": [*c.examples]} for c in cards],
        folds=folds,
    )


def check_names(spots: Sequence[Wager], other_lines: Sequence[str]) -> None:
    """Refuse a bet of this rule that is named like an earlier spot, or one of the `other_lines`."""
    for place, wager in enumerate(wager for wager in spots if RULE in wager.rules):
        earlier = spots[: spots.index(wager)]
        for name in (wager.name, wager.title):
            if slug(name) in map(slug, other_lines) or any(w.answers_to(name) for w in earlier):
                with about(RULE), about(wager.name, place, "title"):
                    raise MalformedError(
                        f"The name {quote(name)} is already taken. Choose another."
                    )


def _spell_bet(bet: SideBet, usual: BetCards) -> dict[str, Any]:
    """The bet as a rules file holds it, without the keys that are as usual."""
    meter = bet.meter and {
        "seed": spell_stake(bet.meter.seed),
        "share": spell_share(bet.meter.share),
    }
    keys = {
        "title": bet.title,
        "cards": bet.cards is not usual and bet.cards.name,
        "fold": bet.forfeited and "loses",
        "stake": bet.stake and spell_stake(bet.stake),
        "meter": meter,
        "envy": {row: spell_stake(chips) for row, chips in bet.envy},
        "pays": {row: _spell_prize(row, prize) for row, prize in bet.pays},
    }
    return {key: value for key, value in keys.items() if value}


def _spell_prize(row: str, prize: Prize) -> str:
    return "push" if row == "high card" and prize.spelled == "0" else prize.spelled


def _read_bet(place: int, typed: str, value: object, offer: _Offer) -> SideBet:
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
        cards = offer.cards[_read_word("cards", keys.get("cards"), [*offer.cards])]
        fold = _read_word("fold", keys.get("fold"), ["stays", "loses"][: 1 + offer.folds])
        with about("stake"):
            stake = read_stake(keys["stake"]) if "stake" in keys else None
        with about("meter"):
            meter = _read_meter(keys["meter"]) if "meter" in keys else None
        names = RowNames(title, cards.row_named, cards.examples)
        given = _given_rows(keys.get("pays", {}), names)
        refuse_american_odds(row.pays for row in given.rows)
        pays = _read_rows(given, cards, read_prize, "pays")
        with about("envy"):
            envy = _read_rows(_given_rows(keys.get("envy", {}), names), cards, read_sum)
        terms = (offer.needs, fold == "loses", stake, meter, envy)
        bet = SideBet(name, title, cards, pays, RULE, *terms, remarks=given.remarks)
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


def _given_rows(value: object, names: RowNames) -> Schedule:
    """The rows of a mapping or of any text. Each is named as a refusal should quote it."""
    if isinstance(value, Changed):
        change = _given_rows(value.change, names)
        # A catch-all says that the rows left out lose, so none is kept.
        if change.is_edit and all(any_hand(row.name) != CATCH_ALL for row in change.rows):
            return _edited(_given_rows(value.table, names), change, names)
        return change
    if not isinstance(value, str) or is_none(value) or value.lstrip().startswith("{"):
        rows = [Row(label, label, pays) for label, pays in read_table(value).items()]
        return Schedule(rows, is_edit=isinstance(value, Mapping) or len(rows) == 1)

    def named(schedule: Schedule) -> Schedule:
        if schedule.figures is not None:
            raise MalformedError(f"{quote(value)} names no hand. Write each row like flush = 4.")
        return schedule

    def spell(schedule: Schedule) -> str:
        return ", ".join(f"{row.name}={read_prize(row.pays).spelled}" for row in schedule.rows)

    return read_pay_table(value, names, named, spell)


def _edited(table: Schedule, edit: Schedule, names: RowNames) -> Schedule:
    """A new row goes last, and `none` removes one. An edit of every row also gives their order."""
    old, new = (
        once_each((names.find(row.name) or row.name, row.pays) for row in each.rows)
        for each in (table, edit)
    )
    kept = {name: read_prize(as_meant(name, pays)) for name, pays in old.items() if name not in new}
    merged = old | new if kept else new
    rows = [Row(name, name, pays) for name, pays in merged.items() if not is_none(pays)]
    small_print = table.remarks.small_print + edit.remarks.small_print
    return Schedule(rows, remarks=edit.remarks._replace(small_print=small_print, kept=kept))


def _read_rows(
    schedule: Schedule, cards: BetCards, read_pays: Callable[[Any], Any], *path: str
) -> tuple[tuple[str, Any], ...]:
    given = {row.name: as_meant(row.name, row.pays) for row in schedule.rows}
    for label in [label for label in given if any_hand(label) in (CATCH_ALL, LOSING)]:
        if read_prize(pays := given.pop(label)).spelled != "loses":
            raise always_loses(label, pays)
    if len(given) > MOST_ROWS:
        raise MalformedError(f"A side bet has at most {MOST_ROWS} rows, not {len(given)}.")
    rows: list[tuple[str, Any]] = []
    for place, (typed, pays) in enumerate(given.items()):
        with about(f"row {quote(typed.strip())}", *path, place):
            rows.append((cards.condition(typed).name, read_pays(pays)))
    names = tuple(name for name, _ in rows)
    firsts = first_rows(cards, names)
    if len({*firsts} & {*range(len(rows))}) < len(rows) and _is_lowest_first(schedule):
        upright = schedule._replace(rows=schedule.rows[::-1], is_edit=True)
        return _read_rows(upright, cards, read_pays, *path)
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


def _is_lowest_first(schedule: Schedule) -> bool:
    """Whether a pasted table's prizes rise. A meter counts as the best, and then a sum."""
    if schedule.is_edit:
        return False
    prizes = (read_prize(as_meant(row.name, row.pays)) for row in schedule.rows)
    sizes = [(each.share, each.chips, each.odds) for each in prizes if each.spelled != "loses"]
    return sizes == sorted(sizes)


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
