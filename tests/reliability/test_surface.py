"""A program written against one release keeps working in every later one."""

from tests.reliability.surface import pinned, surface


def test_nothing_public_has_gone(tmp_path):
    assert {line.split()[0] for line in pinned()} == {
        "library",
        "command",
        "json",
        "route",
        "shape",
    }
    assert sorted(pinned() - surface(tmp_path)) == []
