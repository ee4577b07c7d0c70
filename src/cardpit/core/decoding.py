"""Text as editors and shells save it: UTF-8, UTF-16 or Windows-1252, marked or not."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_AS_WINDOWS = "cardpit-windows-1252"


def decode(pieces: Iterable[bytes]) -> Iterator[str]:
    """The first piece tells the encoding, so it should hold four bytes if the text does."""
    rest = iter(pieces)
    first = next(rest, b"")
    encoding = next((name for mark, name in _MARKS if first.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in first[:2]:
        encoding = "utf-16-be" if first[0] == 0 else "utf-16-le"
    return codecs.iterdecode(chain([first], rest), encoding, _AS_WINDOWS)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)
