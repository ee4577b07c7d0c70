"""A set of house rules as one frozen value: made from any spelling, changed and compared."""

import json
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from cardpit.core.chips import Chips
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.odds import read_odds, read_sum, show_odds
from cardpit.core.pay_table import PayTable, show_rows
from cardpit.core.small_print import Remarks
from cardpit.core.text import quote, slug, suggestion
from cardpit.games.nested_rules import about, with_part
from cardpit.games.rule_fields import (
    NESTED,
    Limits,
    pay_table_rules,
    read_limits,
    read_stake,
    rule,
    spell_limits,
    spell_stake,
)

Spelled = dict[str, str | int | bool]
"""House rules as TOML and JSON hold them."""

_SET_NOTHING = "set no house rule. If they state one, set it separately."


class Note(str):
    """A sentence about something legal but unlikely. `rule` is the house rule that it is about."""

    rule: str
    comes_first: bool
    """It puts the whole answer in doubt."""

    @staticmethod
    def about(rule: str, sentence: str, *, comes_first: bool = False) -> "Note":
        note = Note(sentence)
        note.rule, note.comes_first = rule, comes_first
        return note


class HouseRules(BaseModel):
    """The rules that every game has, and the reading and writing of all of them."""

    model_config = ConfigDict(frozen=True, validate_default=True, defer_build=True)

    min_bet: Chips = rule("Minimum bet", "The least on any spot.", "1", read_stake, spell_stake)
    max_bet: Chips = rule("Maximum bet", "The most on any spot.", "500", read_stake, spell_stake)
    limits: Limits | None = rule(
        "Limits of one spot",
        "Limits that replace the table's for some wagers, such as bet=5..100; or none.",
        "none",
        read_limits,
        spell_limits,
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
                whole = named.get(name, before.get(name))
                named[name] = with_part(whole, path, named.pop(key), saved=saved)
        if saved and "side_bets" in named:
            named["side_bets"] = _as_saved(named["side_bets"])
        for name, declared in pay_table_rules(cls).items():
            if name not in named or declared.is_off(named[name]):
                continue
            old = before.get(name)
            with about(name):
                named[name], others = declared.rows.reading(
                    named[name], old if isinstance(old, PayTable) else None, saved=saved
                )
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
        return [name for name, field in cls.model_fields.items() if NESTED in field.metadata]

    @property
    def tables(self) -> dict[str, PayTable]:
        """The pay tables in force, by the name of their house rule."""
        held = {name: getattr(self, name) for name in pay_table_rules(type(self))}
        return {name: table for name, table in held.items() if table is not None}

    @cached_property
    def remarks(self) -> dict[str, Remarks]:
        """What was pasted with each pay table, by the table's name as `--set` takes it."""
        remarks = {name: table.remarks for name, table in self.tables.items()}
        for bet in getattr(self, "side_bets", None) or ():
            remarks[f"side_bets.{bet.name}.pays"] = bet.remarks
        return remarks

    @property
    def notes(self) -> list[Note]:
        """What is legal but unlikely in the pay tables, and what was left out or skipped."""
        declared, fields = pay_table_rules(type(self)), type(self).model_fields
        said = [
            (n, note) for n, table in self.tables.items() for note in declared[n].rows.notes(table)
        ]
        for name, remarks in self.remarks.items():
            notes = [f"the words {quote(line, 80)} {_SET_NOTHING}" for line in remarks.small_print]
            if remarks.kept:
                notes.append(
                    f"rows that were left out keep their odds ({show_rows(remarks.kept)})."
                )
            said += [(name.partition(".")[0], note) for note in notes]
        return [Note.about(name, f"{fields[name].title}: {note}") for name, note in said]

    @property
    def rules(self) -> Spelled:
        """Every house rule, spelled so that the constructor takes it back."""
        rules: Spelled = json.loads(self._spelled)
        return rules

    @property
    def changes(self) -> Spelled:
        """The house rules that differ from the standard ones."""
        standard = _standard_rules(type(self))
        return {key: value for key, value in self.rules.items() if value != standard[key]}

    def with_rules(self, /, **rules: object) -> Self:
        """The same game with some house rules changed."""
        changed = type(self)(**self.merge_rules(rules, {**self.rules, **self.tables}))
        given = {name.partition(".")[0] for name in self.name_rules(rules)} | self.model_fields_set
        changed.model_fields_set.intersection_update(given | changed.changes.keys())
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
        return json.dumps(self.model_dump(mode="json"))

    def __reduce__(self) -> tuple[Any, ...]:
        # What a game caches cannot be pickled. Its tables go whole, to keep their notes.
        rules = {**self.rules, **self.tables}
        return _rebuild, (type(self), rules, self._meters, self.model_fields_set, self.remarks)

    def __repr__(self) -> str:
        changes = ", ".join(f"{key}={value!r}" for key, value in self.changes.items())
        return f"{type(self).__name__}({changes})"

    __str__ = __repr__


@cache
def _standard_rules(game_class: type[HouseRules]) -> Spelled:
    return game_class().rules


def _rebuild(
    game_class: type[HouseRules],
    rules: Mapping[str, object],
    meters: Any,
    given: set[str],
    remarks: dict[str, Remarks],
) -> HouseRules:
    game = game_class(**game_class.merge_rules(rules, saved=True))
    game.model_fields_set.intersection_update(given)  # an answer repeats the tables that were given
    vars(game)["remarks"] = remarks
    return game._with_meters(meters)


def _as_saved(side_bets: object) -> object:
    """Typed on a high card row, a 0 loses. Cardpit itself once wrote the text "0" for a push."""
    if isinstance(side_bets, dict):
        pushes = {"high card": "push"} if side_bets.get("high card") == "0" else {}
        return {key: _as_saved(part) for key, part in side_bets.items()} | pushes
    if isinstance(side_bets, str):
        return side_bets.replace('"high card":"0"', '"high card":"push"')
    return side_bets
