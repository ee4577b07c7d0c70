"""House rules that have named parts, such as `limits` and `side_bets`, however they are given."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from cardpit.core.errors import CardpitError, ChoiceError, MalformedError
from cardpit.core.text import quote, slug

MOST_TEXT = 64 * 1024
MOST_BRACKETS = 200  # bounds the nesting, which the JSON and TOML readers follow by recursion


class Changed(NamedTuple):
    """A side bet's rows, and a change to them. Only the bet can read the two, and so join them."""

    table: object
    change: object


def read_table(value: object) -> dict[str, object]:
    """Named parts in their order: from a mapping, from JSON or TOML text, or as typed.

    >>> read_table("seed = 1,000, share: 23%")
    {'seed': '1,000', 'share': '23%'}
    """
    if isinstance(value, Mapping):
        return {str(key): part for key, part in value.items()}
    if is_none(value):
        return {}
    if (
        not isinstance(value, str)
        or len(value) > MOST_TEXT
        or value.count("{") + value.count("[") > MOST_BRACKETS
    ):
        raise MalformedError(f"{quote(value)} is not a short table of names and values.")
    if value.lstrip().startswith("{"):
        with suppress(json.JSONDecodeError):
            return dict(
                json.loads(value, parse_float=str, parse_int=str, object_pairs_hook=once_each)
            )
        with suppress(ValueError):
            return dict(tomllib.loads(f"table = {value}", parse_float=str)["table"])
    rows = re.split(r"\n|;|,(?![0-9]{3}\b)", value)
    return once_each(_name_and_value(row.strip()) for row in rows if row.strip())


def _name_and_value(row: str) -> tuple[str, str]:
    for divider in ("=", r":\s|\t|\s(?=[-\s$€£0-9])"):
        if len(parts := re.split(divider, row[:400], maxsplit=1)) == 2:
            return parts[0].strip(" \t\"'"), parts[1].strip(" \t\"'")
    raise MalformedError(f"{quote(row)} cannot be read. Write each row as name = value.")


def once_each(pairs: Iterable[tuple[str, Any]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise MalformedError(f"{quote(key)} is given twice. Keep one.")
        found[key] = value
    return found


def with_part(whole: object, path: list[str], value: object, *, saved: bool) -> object:
    """A nested rule with one part changed, added or, if the value is `none`, taken away.

    In a `saved` rules file, a side bet's rows have always replaced those that it had.
    """
    if not path:
        return value
    parts = read_table(whole)
    key = next((key for key in parts if slug(key) == slug(path[0])), path[0])
    old, inner = parts.get(key), path[1:]
    is_rows = slug(key) in ("pays", "envy") and len(inner) < 2 and old
    if is_rows and inner and isinstance(old, str | Changed):
        parts[key] = Changed(old, {inner[0]: value})
    elif is_rows and not (inner or saved or is_none(value)):
        parts[key] = Changed(old, value)
    else:
        parts[key] = with_part(old, inner, value, saved=saved)
    return {key: part for key, part in parts.items() if not is_none(part)}


def is_none(value: object) -> bool:
    if isinstance(value, str):
        return slug(value) in ("none", "off", "no", "false")
    return value is None or value is False


class PartError(ChoiceError):
    """A refusal of one part of a rule, which a form can put beside that part.

    Bets and rows go by their places: the `path` ("side_bets", 0, "pays", 2) is the third row of the
    first bet. The `cause` is the message without the names of the parts.
    """

    def __init__(self, cause: str, *path: str | int, field: str | None = None) -> None:
        super().__init__(cause, field=field)
        self.cause, self.path = cause, path


@contextmanager
def about(part: str, *path: str | int) -> Iterator[None]:
    """Say which rule, or which part of one, a refusal is about. Its `path` is usually its name."""
    try:
        yield
    except CardpitError as error:
        inner = error if isinstance(error, PartError) else PartError(str(error))
        outer = PartError(f"{part}: {error}", *(path or [part]), *inner.path, field=part)
        outer.cause = inner.cause
        outer.choices = error.choices if isinstance(error, ChoiceError) else {}
        raise outer from None
