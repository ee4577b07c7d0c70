"""Text on its way in and out: decoding and tidying what people give, and quoting it safely."""

import math
import re
import unicodedata
from collections.abc import Iterable

from cardpit.core.errors import MalformedError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
# Emoji selectors, zero-width characters and byte-order marks ride along with pasted text.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))
# Not NFKC, which would also read a squared sign or a vulgar fraction as more digits.
_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)}
_PLAIN: dict[int, str | None] = {**_DASHES, **_INVISIBLE, **_FULL_WIDTH}
_CONTROLS = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def encoding_of(data: bytes) -> str:
    """The codec that a file was saved in, judged from its bytes or from the first of them.

    >>> encoding_of('ties = "push"'.encode("utf-16"))
    'utf_16'
    """
    from charset_normalizer import from_bytes  # most commands read no file

    # The library judges by how much a text looks like prose, which `min_bet = "€5"` does not.
    # Cardpit's files are nearly all ASCII, so the right reading has the fewest other characters.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda each: len(re.findall("[^\t-~]", str(each))), default=None)
    if match is None:
        raise MalformedError("This file is not text. Save it as UTF-8.")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def plain(text: str) -> str:
    r"""Lower-case `text`, and undo what word processors and phones do to it.

    >>> plain("  Q\u20136\u20134 ")
    'q-6-4'
    """
    return " ".join(text.translate(_PLAIN).lower().split())


def slug(text: str) -> str:
    """Reduce a name to letters and digits, so that `Pair-Plus` and `pair_plus` are equal.

    >>> slug("Pair-Plus"), slug("pair+")
    ('pairplus', 'pairplus')
    """
    return re.sub(r"[\W_]+", "", plain(text).replace("+", "plus"))


def has_control(text: str) -> bool:
    r"""Whether a name could move a terminal's cursor, or turn the text after it round.

    `str.isprintable` is too strict: it refuses the joiner inside many emoji and Persian words.

    >>> has_control("Chef \U0001f9d1\u200d\U0001f373"), has_control("Chef \x1b[2J")
    (False, True)
    """
    return any(unicodedata.category(c) in _CONTROLS or c in _REORDERING for c in text)


def printable(text: str) -> str:
    """Spell out the characters that could move a terminal's cursor or reverse a line."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quote(value: object, most: int = 60) -> str:
    r"""Quote a user's input for an error message: short, and safe to print.

    >>> print(quote("ten\tchips", most=5))
    'ten\tc...'
    """
    if isinstance(value, int) and value.bit_length() > 4 * most:
        return "that number"
    try:
        text = str(value)
    except (ValueError, RecursionError):  # it holds such a number, or is nested too deeply
        return "that value"
    return f"'{printable(text[:most])}{'...' if len(text) > most else ''}'"


def two_readings(typed: object, one: str, other: str) -> MalformedError:
    """The refusal of something that could mean two things."""
    return MalformedError(f"{quote(typed)} could mean {one} or {other}. Write one of those.")


def listed(words: Iterable[object], last: str = "or") -> str:
    """Join words as a sentence does.

    >>> listed("abc"), listed("ab", "and")
    ('a, b or c', 'a and b')
    """
    *others, final = [str(word) for word in words] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def suggestion(word: str, known: Iterable[str]) -> str:
    """Suggest the nearest of the `known` names, or list them all if none is near.

    >>> suggestion("flsuh", ["flush", "pair"]), suggestion("zero", ["flush", "pair"])
    ('Did you mean flush?', 'Use flush or pair.')
    """
    from difflib import get_close_matches

    names = {slug(name): name for name in known}
    near = get_close_matches(slug(word[:100]), names, n=1)
    return f"Did you mean {names[near[0]]}?" if near else f"Use {listed(names.values())}."


def counted(count: int, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "card"), counted(1000, "card")
    ('1 card', '1,000 cards')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capital(words: str) -> str:
    """With a capital first letter, and the rest as it is: `A-K-Q suited`, `Pair of jacks`."""
    return words[:1].upper() + words[1:]
