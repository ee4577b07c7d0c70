"""Reading exported rounds one at a time, so that any number takes little memory."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, BinaryIO

import ijson

from cardpit.core.errors import MalformedError
from cardpit.core.text import encoding_of

MOST_ROUND = 500_000  # characters, which is over twenty times a full table's round, indented

PIECE = 64 * 1024  # bytes read at once
_NOT_ASCII = bytes(range(128, 256))
_WINDOWS_IF_NOT_UTF8 = "cardpit-windows-1252"


def saved_rounds(file: BinaryIO) -> Iterator[object]:
    """The entries of what `history --json` wrote, or of a list of its rounds, or one of them.

    >>> import io
    >>> list(saved_rounds(io.BytesIO(b'{"format": 1, "rounds": [{"round": 1}, {"round": 2}]}')))
    [{'round': 1}, {'round': 2}]
    """
    reader = _ExportReader(file)
    try:
        yield from reader.rounds()
    except RecursionError:
        raise reader.error("it is nested too deeply") from None
    except UnicodeError:
        raise reader.error("some of its text cannot be read, so save it as UTF-8") from None
    except ijson.JSONError as error:
        raise reader.parsing_error(error) from None


def check_format(entry: object) -> None:
    if isinstance(entry, dict) and isinstance(entry.get("format"), int) and entry["format"] > 1:
        raise MalformedError("This file is from a newer Cardpit. Upgrade to verify it.")


class _ExportReader:
    """Builds rounds from ijson's events, such as ("map_key", "shoe") and ("start_map", None).

    `ijson.items` would need to know the file's shape beforehand, and would build an entry of any
    length or depth.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._line, self._entry_length = 1, 0
        self._column, self._fed = 0, b""  # what the parser was last given, and where that starts
        self._events = ijson.basic_parse(ijson.from_iter(self._lines(file)), use_float=True)

    def rounds(self) -> Iterator[object]:
        for event, _ in self._events:  # a second turn makes the parser check that nothing follows
            if event == "start_array":
                yield from self._entries()
            elif event == "start_map":
                yield from self._rounds_in_object()
            else:
                raise self.error("it starts with neither { nor [")

    def error(self, cause: str, column: int | None = None) -> MalformedError:
        where = f"line {self._line}" + (f", column {column}" if column else "")
        return MalformedError(f"This is not JSON from `cardpit history --json`: {cause} ({where}).")

    def parsing_error(self, error: ijson.JSONError) -> MalformedError:
        """The parser gives no offset. It quotes the bytes around the fault, with that as 40th."""
        (message,) = error.args
        said, _, rest = (message.encode() if type(message) is str else message).partition(b"\n")
        quoted, fed = rest.partition(b"\n")[0], re.sub(rb"[\r\n]", b" ", self._fed)
        before, after = quoted[:40].lstrip(b" "), quoted[40:]
        column = None
        if before and fed.count(before + after) == 1:
            ahead = fed[: fed.index(before + after)] + before
            column = self._column + len(ahead.decode(errors="ignore"))
        cause = said.decode().split("error: ")[-1].rstrip(".")
        return self.error(cause.replace("premature EOF", "it is empty or cut short"), column)

    def _rounds_in_object(self) -> Iterator[object]:
        fields, listed = {}, False
        for _, key in self._until("end_map"):
            event, value = next(self._events)
            if (key, event) == ("rounds", "start_array"):
                listed = True
                yield from self._entries()
            else:
                fields[key] = self._build(event, value)
                check_format(fields)
        if "shoe" in fields:
            yield fields
        elif not listed:
            raise MalformedError("This JSON has no rounds. Save it from `cardpit history --json`.")

    def _entries(self) -> Iterator[object]:
        for event in self._until("end_array"):
            yield self._build(*event)
            self._entry_length = 0

    def _build(self, event: str, value: object) -> object:
        if event == "start_map":
            return {key: self._build(*next(self._events)) for _, key in self._until("end_map")}
        if event == "start_array":
            return [self._build(*inner) for inner in self._until("end_array")]
        return value

    def _until(self, end: str) -> Iterator[tuple[str, Any]]:
        return iter(self._events.__next__, (end, None))

    def _lines(self, file: BinaryIO) -> Iterator[bytes]:
        """The parser takes only UTF-8. It is fed by the line, so that an error can name one."""
        first = file.read(PIECE)
        encoding = encoding_of(first.rstrip(_NOT_ASCII))  # it may end in half a character
        pieces = chain([first], iter(partial(file.read, PIECE), b""))
        for text in codecs.iterdecode(pieces, encoding, _WINDOWS_IF_NOT_UTF8):
            for line in text.splitlines(keepends=True):
                if self._entry_length > MOST_ROUND:
                    raise self.error(f"an entry is longer than {MOST_ROUND:,} characters")
                self._entry_length += len(line)
                self._fed = line.encode()
                yield self._fed
                self._line += line.endswith("\n")
                self._column = 0 if line.endswith("\n") else self._column + len(line)


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """A file that starts as ASCII is taken for UTF-8, but may turn out to be Windows-1252."""
    if not (isinstance(error, UnicodeDecodeError) and error.encoding == "utf-8"):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_WINDOWS_IF_NOT_UTF8, _as_windows)
