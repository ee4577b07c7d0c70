"""A machine whose locale cannot write every character."""

import os
import subprocess
import sys

import pytest

from cardpit import ThreeCardPoker

TITLE = "Gl\xfcck \U0001f9d1\u200d\U0001f373"  # the cook is two emoji and a joiner


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_printed_rules_file_keeps_every_character(tmp_path, encoding):
    given, saved = tmp_path / "given.toml", tmp_path / "saved.toml"
    given.write_text(f'[side_bets.cook]\ntitle = "{TITLE}"\npays = {{ pair = 4 }}', "utf-8")
    command = [sys.executable, "-m", "cardpit", "rules", "3cp", "--rules", given, "--toml"]
    run = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": encoding}, capture_output=True, check=True
    )
    saved.write_bytes(run.stdout)
    assert TITLE in run.stdout.decode("utf-8")
    assert ThreeCardPoker.load(saved).title_of("cook") == TITLE
