"""An export is read a round at a time, and as `json.loads` would read it whole."""

import io
import json
import tracemalloc
from itertools import chain, repeat
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardpit import MalformedError
from cardpit.table.export_reader import PIECE, saved_rounds

ENTRIES = st.lists(
    st.dictionaries(st.text(max_size=2), st.integers(-99, 99) | st.text(max_size=3), max_size=2)
    | st.integers(-(10**18), 10**18),
    max_size=30,
)


def read(data):
    return list(saved_rounds(io.BytesIO(data)))


def piped(pieces):
    return SimpleNamespace(read=lambda _: next(pieces, b""))


@given(
    ENTRIES,
    st.sampled_from([None, 0, 2]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]),
    st.booleans(),
)
def test_entries_are_the_same_wherever_a_piece_ends(entries, indent, encoding, escaped):
    for export in (entries, {"player": "]", "rounds": entries, "zone": {"rounds": [1]}}):
        data = (" " * 8 + json.dumps(export, indent=indent, ensure_ascii=escaped)).encode(encoding)
        pieces = chain([data[:8]], (data[n : n + 7] for n in range(8, len(data), 7)))
        assert list(saved_rounds(piped(pieces))) == read(data) == entries


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("shift", range(3))
def test_the_first_piece_may_end_inside_a_character(encoding, shift):
    entries = ["s" * (PIECE - 10 + shift) + "€" * 10]
    assert read(json.dumps(entries, ensure_ascii=False).encode(encoding)) == entries


@pytest.mark.parametrize("ascii_first", [0, PIECE - 15, PIECE - 14, 3 * PIECE])
def test_an_editor_may_save_it_as_windows_text(ascii_first):
    data = b" " * ascii_first + '[{"seed": "café – €"}]'.encode("cp1252")
    assert read(data) == [{"seed": "café – €"}]


def test_a_file_cut_short_anywhere_is_refused():
    whole = b'{"format": 1, "rounds": [{"a": [1, "b"]}, 22], "balance": "1.00"}'
    assert len(read(whole)) == 2
    for length in range(len(whole)):
        with pytest.raises(MalformedError, match="not JSON"):
            read(whole[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[1,]", "unallowed token .*line 1, column 4"),
        (b" \n", "it is empty"),
        (b'["cut', "cut short"),
        (b"[1 2]", "expect ',' or ']'"),
        (b'{"rounds": []} {}', "trailing garbage"),
        (b'{"rounds" []}', "separated by a colon"),
        (b"{[]: 1}", "key .must be a string"),
        (b'{"rounds": 5}', "has no rounds"),
        (b"[" + b"1" * 5000 + b"]", "integer overflow"),
        (
            b"[" + b"1,\r\n" * 30_000 + b" " * 300_000 + b"?]",
            "invalid char .*line 30001, column 300001",
        ),
        (b'"rounds"', "neither"),
        (f'["{"€" * 20}", ?]'.encode(), "invalid char .*line 1, column 26"),
        (("[" + " " * PIECE + '"').encode("utf-16") + b"\0\xdc\0\xdc", "save it as UTF-8"),
    ],
    ids=lambda given: given if isinstance(given, str) else "",
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(MalformedError, match=cause):
        read(data)


@pytest.mark.parametrize(
    ("start", "endless", "cause"),
    [
        (b"\0\0\0\0", b"\0", "invalid char"),
        (b'[{"seed": "', b"s", "longer than 500,000"),
        (b'{"balance": [', b"1, ", "longer than 500,000"),
        (b'{"rounds": [', b"[", "nested too deeply"),
    ],
)
def test_endless_input_is_refused_in_little_memory(start, endless, cause):
    pieces = chain([start], repeat(endless * 100_000, 200))
    with pytest.raises(MalformedError, match=cause):
        list(saved_rounds(piped(pieces)))
    assert len(list(pieces)) > 170


def test_a_long_export_is_never_held_whole():
    entry = json.dumps({"seed": "s" * 100_000}).encode()
    pieces = chain([b'{"rounds": ['], repeat(entry + b",", 399), [entry, b"]}"])
    tracemalloc.start()
    try:
        count = sum(1 for _ in saved_rounds(piped(pieces)))
        _, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert (count, most < 10_000_000) == (400, True)
