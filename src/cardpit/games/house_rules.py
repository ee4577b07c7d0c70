"""House rules: a frozen Pydantic model that reads every spelling and writes one."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)

from cardpit.core.chips import Chips
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.odds import read_odds, read_sum, show_odds, spell_odds
from cardpit.core.pay_table import HandRows, PayTable, Rows
from cardpit.core.text import listed, plain, printable, quote, slug, suggestion
from cardpit.games.nested_rules import about, is_none, read_table, with_part

MOST_BET = Chips(10_000_000)

Spelled = dict[str, str | int | bool]
"""House rules as TOML and JSON hold them."""
Limits = tuple[tuple[str, Chips, Chips], ...]
"""Some wagers, each with its least and its most."""

_NESTED = object()


class Note(str):
    """A sentence about something legal but unlikely. `rule` is the house rule that it is about."""

    rule: str

    @staticmethod
    def about(rule: str, sentence: str) -> "Note":
        note = Note(sentence)
        note.rule = rule
        return note


@dataclass(frozen=True)
class _PayTableRule:
    """Kept with a pay table's field, so that the rules can be read together."""

    rows: Rows
    optional: bool

    def is_off(self, value: object) -> bool:
        return self.optional and is_none(value)


def rule(
    title: str,
    description: str,
    standard: object,
    read: Callable[[Any], Any],
    spell: Callable[[Any], str | int | bool] = str,
    *,
    optional: bool = False,
    nested: bool = False,
    **schema: Any,
) -> Any:
    """Declare a house rule: its words, its standard value, and how to read and write it.

    An `optional` rule may be `none`, and a `nested` one is a table of named parts. Further keywords
    go into the JSON schema, which the browser builds its forms from.
    """

    def read_value(value: object) -> Any:
        return None if optional and is_none(value) else read(value)

    def spell_value(value: object) -> str | int | bool:
        return "none" if value is None else spell(value)

    field: Any = Field(standard, title=title, description=description)
    field.metadata += [
        PlainValidator(read_value),
        PlainSerializer(spell_value),
        WithJsonSchema({"type": "string", **({"optional": True} if optional else {}), **schema}),
        *[_NESTED] * nested,
    ]
    return field


def switch(title: str, description: str, standard: bool) -> Any:
    """A house rule that is true or false."""
    return rule(title, description, standard, _read_switch, bool, type="boolean")


def one_of(title: str, description: str, options: Any) -> Any:
    """A house rule that is one of a `Literal`'s words. The first is standard."""
    words = {slug(word): word for word in get_args(options)}

    def read(value: object) -> str:
        if isinstance(value, str) and slug(value) in words:
            return str(words[slug(value)])
        raise MalformedError(f"{quote(value)} is not an option. Use {listed(words.values())}.")

    return rule(title, description, get_args(options)[0], read, enum=[*words.values()])


def pay_table(title: str, description: str, standard: str, table: Rows, /, **schema: Any) -> Any:
    """A house rule that is a pay table. Keywords are as for `rule`."""
    field = rule(
        title,
        description,
        standard,
        lambda value: table.reading(value).table,
        table.spell,
        **schema,
    )
    field.metadata.append(_PayTableRule(table, schema.get("optional", False)))
    return field


def hand_pays(title: str, description: str, rows: HandRows, example: str, *, optional: bool) -> Any:
    """A house rule that is a pay table of hands. Where it is `none`, `example` is its usual one."""
    usual = rows.read(rows.standard or example)
    return pay_table(
        title,
        description,
        rows.standard or "none",
        rows,
        optional=optional,
        examples=[example],
        rows=list(rows.every_name),
        top=rows.top,
        usual={name: spell_odds(odds) for name, odds in usual.items()},
    )


def read_stake(value: Any) -> Chips:
    stake = Chips(value)
    if not 0 < stake <= MOST_BET:
        raise MalformedError(f"{quote(value)} is not an amount from 0.01 to {MOST_BET}.")
    return stake


def spell_stake(stake: Chips) -> str:
    return stake.decimal.removesuffix(".00")


def _read_limits(value: object) -> Limits | None:
    limits = []
    for wager, given in read_table(value).items():
        ends = re.split(r" ?(?:\.\.|-| to ) ?", plain(given)) if isinstance(given, str) else given
        with about(printable(wager[:60])):
            if (
                not isinstance(ends, list | tuple)
                or len(ends) != 2
                or "..." in str(ends) + str(given)
            ):
                raise MalformedError(f"{quote(given)} is not a range. Write it like 1..100.")
            least, most = map(read_stake, ends)
            if least > most:
                raise MalformedError(f"{quote(given)} runs backwards. Put the least bet first.")
        limits.append((re.sub(r"[\W_]+", "-", plain(wager).replace("+", " plus")), least, most))
    return tuple(sorted(limits)) or None


def _spell_limits(limits: Limits) -> str:
    return ", ".join(
        f"{name}={spell_stake(low)}..{spell_stake(high)}" for name, low, high in limits
    )


def _read_switch(value: object) -> bool:
    word = slug(quote(value))
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise MalformedError(f"{quote(value)} is neither true nor false.")
    return word in ("true", "yes", "on", "1")


class HouseRules(BaseModel):
    """The rules that every game has, and the reading and writing of all of them."""

    model_config = ConfigDict(frozen=True, validate_default=True, defer_build=True)

    min_bet: Chips = rule("Minimum bet", "The least on any spot.", "1", read_stake, spell_stake)
    max_bet: Chips = rule("Maximum bet", "The most on any spot.", "500", read_stake, spell_stake)
    limits: Limits | None = rule(
        "Limits of one spot",
        "Limits that replace the table's for some wagers, such as bet=5..100; or none.",
        "none",
        _read_limits,
        _spell_limits,
        optional=True,
        nested=True,
        by_spot=True,
    )
    max_payout: Chips | None = rule(
        "Most paid in a round",
        "A cap on all that one seat's winning bets are paid in a round, or none.",
        "none",
        read_sum,
        spell_stake,
        optional=True,
        examples=["25000"],
    )

    def __init__(self, /, **rules: object) -> None:
        try:
            super().__init__(**self.merge_rules(rules))
        except ValidationError as error:
            problem = error.errors()[0]
            key, cause = str(problem["loc"][0]), problem.get("ctx", {}).get("error", problem["msg"])
            with about(key):
                raise (
                    cause if isinstance(cause, CardpitError) else MalformedError(str(cause))
                ) from None
        if self.min_bet > self.max_bet:
            raise MalformedError(
                f"min_bet ({self.min_bet}) is above max_bet ({self.max_bet}). Change one of them.",
                field="min_bet",
            )
        self._check_together()

    def _check_together(self) -> None:
        """Refuse rules that can each be read, but do not fit each other."""

    @classmethod
    def name_rules(cls, rules: Mapping[str, object]) -> dict[str, object]:
        """Give each key its proper name, whatever its case or dashes.

        A key may name one part of a nested rule, as `limits.pair-plus` does.
        """
        names = {slug(name): name for name in cls.model_fields}
        named: dict[str, object] = {}
        for key, value in rules.items():
            name = key if key in cls.model_fields else names.get(slug(key))
            head, dot, part = key.partition(".")
            if dot and names.get(slug(head)) in cls.nested_rules():
                name = f"{names[slug(head)]}.{part}"
            if name is None:
                hint = suggestion(key, names.values())
                raise MalformedError(f"There is no house rule {quote(key)}. {hint}", field=key)
            if name in named:
                raise MalformedError(f"{name} is given twice. Keep one.", field=name)
            named[name] = value
        return named

    @classmethod
    def merge_rules(
        cls,
        rules: Mapping[str, object],
        before: Mapping[str, object] | None = None,
        *,
        saved: bool = False,
    ) -> dict[str, object]:
        """The rules `before`, changed by `rules`, ready for the constructor.

        Pay tables are read here, since one may depend on more than its own text: rows that it
        leaves out keep the odds that they had before, and a row may set another rule. `saved`
        rules come from a database, an export or a rules file, where a list that would be refused
        as doubtful if it were typed has always had one meaning.
        """
        named, before = cls.name_rules(rules), before or {}
        for key in [key for key in named if "." in key]:
            name, *path = key.split(".", 3)
            with about(name):
                named[name] = with_part(named.get(name, before.get(name)), path, named.pop(key))
        for name, declared in _pay_table_rules(cls).items():
            if name not in named or declared.is_off(named[name]):
                continue
            old = before.get(name)
            with about(name):
                _check_title(cls, name, named[name])
                named[name], others = declared.rows.reading(
                    named[name], old if isinstance(old, PayTable) else None, saved=saved
                ).noting_small_print(named[name])
            for other, odds in others.items():
                with about(other):
                    if read_odds(named.setdefault(other, odds)) != odds:
                        raise MalformedError(
                            f"It is given as {quote(named[other])}, but a row of {name} "
                            f"makes it {show_odds(odds)}. Keep one."
                        )
        return {**before, **named}

    @classmethod
    def nested_rules(cls) -> list[str]:
        """The rules that are tables of named parts."""
        return [name for name, field in cls.model_fields.items() if _NESTED in field.metadata]

    @property
    def tables(self) -> dict[str, PayTable]:
        """The pay tables in force, by the name of their house rule."""
        held = {name: getattr(self, name) for name in _pay_table_rules(type(self))}
        return {name: table for name, table in held.items() if table is not None}

    @property
    def notes(self) -> list[Note]:
        """What is legal but unlikely in the pay tables, and which rows were left out of them."""
        game_class = type(self)
        return [
            Note.about(name, f"{game_class.model_fields[name].title}: {note}")
            for name, table in self.tables.items()
            for note in _pay_table_rules(game_class)[name].rows.notes(table)
        ]

    @property
    def rules(self) -> Spelled:
        """Every house rule, spelled so that the constructor takes it back."""
        return self.model_dump(mode="json")

    @property
    def changes(self) -> Spelled:
        """The house rules that differ from the standard ones."""
        standard = type(self)().rules
        return {key: value for key, value in self.rules.items() if value != standard[key]}

    def with_rules(self, /, **rules: object) -> Self:
        """The same game with some house rules changed."""
        changed = type(self)(**self.merge_rules(rules, {**self.rules, **self.tables}))
        return changed._with_meters(self._meters)

    @cached_property
    def _meters(self) -> tuple[tuple[str, Chips], ...]:
        """Where any meters stand, if not at their seeds. They are no rule, yet change answers."""
        return ()

    def _with_meters(self, meters: tuple[tuple[str, Chips], ...]) -> Self:
        if meters == self._meters:
            return self
        copy = self.model_copy()  # it shares all that this game has cached
        vars(copy)["_meters"] = meters
        return copy

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HouseRules) or type(other) is not type(self):
            return False
        return (self._spelled, self._meters) == (other._spelled, other._meters)

    def __hash__(self) -> int:
        return hash((self._spelled, self._meters))

    @cached_property
    def _spelled(self) -> str:
        """Worked out once: a game is the key of several caches, and its odds are slow to hash."""
        return json.dumps(self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        # What a game caches cannot be pickled. Its tables go whole, to keep their notes.
        return _rebuild, (type(self), {**self.rules, **self.tables}, self._meters)

    def __repr__(self) -> str:
        changes = ", ".join(f"{key}={value!r}" for key, value in self.changes.items())
        return f"{type(self).__name__}({changes})"

    __str__ = __repr__


def _rebuild(
    game_class: type[HouseRules], rules: Mapping[str, object], meters: Any = ()
) -> HouseRules:
    return game_class(**game_class.merge_rules(rules, saved=True))._with_meters(meters)


@cache
def _pay_table_rules(game_class: type[HouseRules]) -> dict[str, _PayTableRule]:
    return {
        name: each
        for name, field in game_class.model_fields.items()
        for each in field.metadata
        if isinstance(each, _PayTableRule)
    }


def _check_title(game_class: type[HouseRules], name: str, value: object) -> None:
    """Refuse a pasted table whose title says that it is another of the game's tables."""
    head = slug(" ".join(value[:400].strip().splitlines()[:2])) if isinstance(value, str) else ""
    titles = {
        rule: game_class.model_fields[rule].title or rule for rule in _pay_table_rules(game_class)
    }
    named = [rule for rule, title in titles.items() if slug(title) in head]
    if named and name not in named:
        raise MalformedError(
            f"This table is titled {titles[named[0]]}, not {titles[name]}. "
            f"Give it as {named[0]}, or leave out its title."
        )
