"""Declaring one house rule: its words, and how its value is read and written."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel, Field, PlainSerializer, PlainValidator, WithJsonSchema

from cardpit.core.chips import Chips
from cardpit.core.errors import MalformedError
from cardpit.core.odds import spell_odds
from cardpit.core.pay_table import HandRows, Rows
from cardpit.core.text import listed, plain, printable, quote, slug
from cardpit.games.nested_rules import about, is_none, read_table

MOST_BET = Chips(10_000_000)

Limits = tuple[tuple[str, Chips, Chips], ...]
"""Some wagers, each with its least and its most."""

NESTED = object()
"""Marks the field of a rule that is a table of named parts."""


@dataclass(frozen=True)
class PayTableRule:
    """Kept with a pay table's field, so that the rules can be read together."""

    rows: Rows
    optional: bool

    def is_off(self, value: object) -> bool:
        return self.optional and is_none(value)


@dataclass(frozen=True)
class InWords:
    """Kept with a rule's field: how a value is said to a player, and not how it is typed."""

    say: Callable[[Any], str]


def rule(
    title: str,
    description: str,
    standard: object,
    read: Callable[[Any], Any],
    spell: Callable[[Any], str | int | bool] = str,
    *,
    optional: bool = False,
    nested: bool = False,
    words: Callable[[Any], str] | None = None,
    **schema: Any,
) -> Any:
    """Declare a house rule: its words, its standard value, and how to read and write it.

    An `optional` rule may be `none`, and a `nested` one is a table of named parts. `words` says
    a value to a player. Further keywords go into the JSON schema, which the browser builds its
    forms from.
    """

    def read_value(value: object) -> Any:
        return None if optional and is_none(value) else read(value)

    def spell_value(value: object) -> str | int | bool:
        return "none" if value is None else spell(value)

    if words and "enum" in schema:
        schema["enum_words"] = [words(read_value(option)) for option in schema["enum"]]
    field: Any = Field(standard, title=title, description=description)
    field.metadata += [
        PlainValidator(read_value),
        PlainSerializer(spell_value),
        WithJsonSchema({"type": "string", **({"optional": True} if optional else {}), **schema}),
        *[NESTED] * nested,
        *([InWords(words)] if words else []),
    ]
    return field


def switch(title: str, description: str, standard: bool) -> Any:
    """A house rule that is true or false."""
    return rule(title, description, standard, _read_switch, bool, type="boolean")


def one_of(title: str, description: str, options: Any, words: Sequence[str] = ()) -> Any:
    """A house rule that is one of a `Literal`'s names. The first is standard.

    `words` say each of them to a player, in the same order.
    """
    names = get_args(options)
    by_slug = {slug(name): name for name in names}
    said = dict(zip(names, words or [name.replace("-", " ") for name in names], strict=True))

    def read(value: object) -> str:
        if isinstance(value, str) and slug(value) in by_slug:
            return str(by_slug[slug(value)])
        raise MalformedError(f"{quote(value)} is not an option. Use {listed(names)}.")

    return rule(title, description, names[0], read, words=said.__getitem__, enum=[*names])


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
    field.metadata.append(PayTableRule(table, schema.get("optional", False)))
    return field


def hand_pays(title: str, description: str, rows: HandRows, example: str, *, optional: bool) -> Any:
    """A house rule that is a pay table of hands. Where it is `none`, `example` is its usual one."""
    rows = replace(rows, title=title)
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


@cache
def rule_schemas(game_class: type[BaseModel]) -> Mapping[str, Any]:
    """Each house rule's JSON schema, by name."""
    return dict(game_class.model_json_schema()["properties"])


@cache
def pay_table_rules(game_class: type[BaseModel]) -> dict[str, PayTableRule]:
    """The house rules that are pay tables, by name."""
    return {
        name: each
        for name, field in game_class.model_fields.items()
        for each in field.metadata
        if isinstance(each, PayTableRule)
    }


def read_stake(value: Any) -> Chips:
    stake = Chips(value)
    if not 0 < stake <= MOST_BET:
        raise MalformedError(f"{quote(value)} is not an amount from 0.01 to {MOST_BET}.")
    return stake


def spell_stake(stake: Chips) -> str:
    return stake.decimal.removesuffix(".00")


def read_limits(value: object) -> Limits | None:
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


def spell_limits(limits: Limits) -> str:
    return ", ".join(
        f"{name}={spell_stake(low)}..{spell_stake(high)}" for name, low, high in limits
    )


def _read_switch(value: object) -> bool:
    word = slug(quote(value))
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise MalformedError(f"{quote(value)} is neither true nor false.")
    return word in ("true", "yes", "on", "1")
