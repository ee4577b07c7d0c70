"""House rules as text: a user's TOML or JSON file, `--set`, and each game's presets."""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.pay_table import Edit
from cardpit.core.text import encoding_of, listed, printable, quote, slug
from cardpit.games.nested_rules import MOST_BRACKETS, about, once_each, read_table
from cardpit.games.rule_fields import rule_schemas
from cardpit.games.rulebook import Rulebook

G = TypeVar("G", bound=Rulebook)

MOST_BYTES = 64 * 1024

# A pay table may be pasted under its heading, in lines that have no `=` or several.
_PASTED_LINE = r"""[^=\[\n#]*+(?:(?:=[^="'{\n#]*+){2,})?(?:#.*+)?(?:\n|\Z)"""
_PASTED_ROWS = re.compile(rf"(?m)^( *\[.*\] *(?:#.*)?\n)((?:{_PASTED_LINE})++)")
_PASTED = "pasted rows"

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u00a0\u202f\u3000", " ")
    | dict.fromkeys("\u200b\ufeff\x1a", "")
)


class NamedRules(NamedTuple):
    """A preset."""

    description: str
    rules: dict[str, object]


def presets(game: type[Rulebook]) -> dict[str, NamedRules]:
    """The named sets of house rules in the game's `presets.toml`."""
    found, source = {}, game.file_beside("presets.toml")
    if source is None:
        return {"standard": NamedRules("The standard rules.", {})}
    for name, rules in tomllib.loads(source.read_text("utf-8")).items():
        found[name] = NamedRules(rules.pop("description"), rules)
    return found


def find_preset(game: type[Rulebook], name: str) -> NamedRules | None:
    return next((preset for key, preset in presets(game).items() if slug(key) == slug(name)), None)


def load_rules(
    game_class: type[G], sources: Iterable[str | Path], changes: Mapping[str, object] | None = None
) -> G:
    """The game under some presets or rules files, with some typed `changes` on top.

    Each source changes only the rules that it names, and adds to the side bets and limits.

    >>> from cardpit import ThreeCardPoker
    >>> load_rules(ThreeCardPoker, ["mini-royal", "prime"], {"pair_plus": "flush=4"})
    ThreeCardPoker(pair_plus='50-40-30-6-4-1', prime='4-3')
    """
    saved: dict[str, object] = {}
    for source in sources:
        before, saved = saved, _preset_or_file(game_class, str(source), saved)
        for name in before.keys() & game_class.nested_rules():
            with about(name):
                saved[name] = read_table(before[name]) | read_table(saved[name])
    rules: dict[str, Any] = game_class.merge_rules(changes or {}, saved)
    return game_class(**rules)


def _preset_or_file(
    game_class: type[Rulebook], source: str, before: Mapping[str, object]
) -> dict[str, object]:
    try:
        with Path(source).expanduser().open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        if preset := find_preset(game_class, source):
            return game_class.merge_rules(preset.rules, before, saved=True)
        if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
            raise CardpitError(f"Cannot read {quote(source, 200)}: {error.strerror}.") from None
        raise MalformedError(
            f"{quote(source, 200)} is neither a file nor a preset. "
            f"The presets of {game_class.title} are {listed(presets(game_class), 'and')}."
        ) from None
    try:
        return game_class.merge_rules(
            _own_rules(game_class, parse_rules_file(data)), before, saved=True
        )
    except CardpitError as error:
        raise MalformedError(f"{printable(source)}: {error}", field=error.field) from None


def _own_rules(game_class: type[Rulebook], file: dict[str, object]) -> dict[str, object]:
    """The house rules in a file, wherever its headings have put them."""
    names = {slug(name) for name in (game_class.name, game_class.title, *game_class.aliases)}
    if isinstance(game := file.get("game"), str):
        if slug(game) not in names:
            raise MalformedError(f"These rules are for {quote(game)}, not for {game_class.title}.")
        # What `rules --json` prints holds more than the rules.
        skipped = ("game", "wagers", "pay_tables", "presets", "notes")
        file = {key: value for key, value in file.items() if key not in skipped}
    rules = {slug(name) for name in game_class.model_fields}
    found: list[tuple[str, object]] = []
    for key, value in file.items():
        if isinstance(value, dict) and slug(key) in {*names, "rules", "houserules"}:
            found += _own_rules(game_class, value).items()
        elif slug(key) in map(slug, game_class.nested_rules()):
            found.append((key, _unpasted(value)))
        elif isinstance(value, dict):
            # To TOML, a rule that comes after a heading is one of that table's rows.
            found += [(row, pays) for row, pays in value.items() if slug(row) in rules]
            rows = {row: pays for row, pays in value.items() if slug(row) not in rules}
            found.append((key, _unpasted(rows)))
        else:
            found.append((key, value))
    return once_each(found)


def _unpasted(value: object) -> object:
    """Each table that was pasted under its heading as one text again, with any `=` lines in it."""
    if not isinstance(value, dict):
        return value
    if _PASTED not in value:
        return {key: _unpasted(part) for key, part in value.items()}
    return Edit("\n".join(f"{k} = {v}".removeprefix(f"{_PASTED} = ") for k, v in value.items()))


def parse_rules_file(data: bytes) -> dict[str, object]:
    r"""Read a TOML or JSON rules file, however it was saved. In TOML nothing needs quotes.

    >>> parse_rules_file(b"ties = dealer\r\n[Pair Plus]\r\nThree of a Kind = 25 to 1")
    {'ties': 'dealer', 'Pair Plus': {'Three of a Kind': '25 to 1'}}
    """
    if len(data) > MOST_BYTES:
        raise MalformedError(f"A rules file is at most {MOST_BYTES // 1024} kB.")
    lines = data.decode(encoding_of(data)).translate(_TYPOGRAPHY).splitlines()
    # A fence comes along from a chat or a web page, and editors allow comments in JSON.
    text = "\n".join("" if line.lstrip().startswith(("```", "//")) else line for line in lines)
    if text.count("[") + text.count("{") > MOST_BRACKETS:
        raise MalformedError(f"A rules file has at most {MOST_BRACKETS} brackets.")
    # The readers' work grows with the square of a number's digits, and of a key's dots.
    if re.search(r"[0-9_]{100}|^(?![ \t]*#)([^.\n]++\.++){100}", text, re.MULTILINE):
        raise MalformedError("This file has a number or a dotted key far too long for a rule.")
    return _read_json(text) if text.lstrip().startswith("{") else _read_toml(text)


def _read_json(text: str) -> dict[str, object]:
    text = re.sub(r",(?=\s*+[]}])", " ", text)  # a comma after the last item
    try:
        # Decimals are kept as text, so that none is rounded.
        return dict(json.loads(text, parse_float=str, object_pairs_hook=once_each))
    except json.JSONDecodeError as error:
        raise MalformedError(f"This is not JSON: {printable(str(error))}.") from None


def _read_toml(text: str) -> dict[str, object]:
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(text, parse_float=str)
    try:
        lines = _PASTED_ROWS.sub(_as_one_value, f"{text}\n").split("\n")
        return tomllib.loads("\n".join(map(_quoted, lines)), parse_float=str)
    except tomllib.TOMLDecodeError as error:
        raise MalformedError(
            f'This is not TOML: {printable(str(error))}. Write each rule once, as key = "value".'
        ) from None


def _quoted(line: str) -> str:
    """Put quotes round a heading, a key or a value that TOML would not take bare."""
    if heading := re.fullmatch(r"\s*\[(\w[\w +-]*)\]\s*(#.*)?", line):
        return f"[{json.dumps(heading[1].strip())}]"
    match = re.fullmatch(r"""\s*("[^"]*"|\w[\w +.-]*+)\s*=\s*+(.*)""", line)
    if not match:
        return line
    bare = re.fullmatch(r"""([^#"'\[{]++|\[[^#"'\[\]]*+\]\s*+)(#.*)?""", match[2])
    value = json.dumps(bare[1].strip()) if bare and bare[1].strip() != "0" else match[2]
    keys = [match[1]] if match[1].startswith('"') else match[1].split(".")
    return f"{'.'.join(json.dumps(key.strip(chr(34) + ' ')) for key in keys)} = {value}"


def _as_one_value(pasted: re.Match[str]) -> str:
    """Make the lines under a heading one value, and keep their count for TOML's messages."""
    heading, rows = pasted[1], re.sub("#.*", "", pasted[2])
    if not rows.strip():
        return pasted[0]
    return f"{heading}{json.dumps(_PASTED)} = {json.dumps(rows)}" + "\n" * max(rows.count("\n"), 1)


def read_settings(settings: Iterable[str], game: type[Rulebook]) -> dict[str, object]:
    """Read `KEY=VALUE` words. Of two for one rule, the later wins."""
    rules: dict[str, object] = {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        if not equals:
            raise MalformedError(f"{quote(setting)} has no value. Write it as KEY=VALUE.")
        rules |= game.name_rules({key: value.strip().strip("\"'")})
    return rules


def write_rules(game: Rulebook) -> str:
    """A rules file that gives `game` back, with a comment on each rule."""
    parts = [f"# House rules for {game.title}. Any rule left out stays standard."]
    schemas = rule_schemas(game)
    # Tables go last, for in TOML all that follows a heading belongs to it.
    for key, value in sorted(game.rules.items(), key=lambda rule: str(rule[1]).startswith("{")):
        about = schemas[key].get("description", "")
        if options := schemas[key].get("enum"):
            about += f" Use {listed(map(str, options))}."
        comment = textwrap.fill(about, 76)
        nested = str(value).startswith("{")
        text = _as_tables(key, json.loads(str(value))) if nested else f"{key} = {json.dumps(value)}"
        parts.append(f"{textwrap.indent(comment, '# ')}\n{text}")
    return "\n\n".join(parts) + "\n"


def _as_tables(heading: str, table: dict[str, Any]) -> str:
    def written(key: str) -> str:
        return key if re.fullmatch("[a-z_-]+", key) else json.dumps(key, ensure_ascii=False)

    inner = {key: part for key, part in table.items() if isinstance(part, dict)}
    lines = [
        f"{written(key)} = {json.dumps(part, ensure_ascii=False)}"
        for key, part in table.items()
        if key not in inner
    ]
    own = ["\n".join([f"[{heading}]", *lines])] if lines else []
    return "\n\n".join(own + [_as_tables(f"{heading}.{written(k)}", v) for k, v in inner.items()])
