import io
import json
import os
import re
from contextlib import ExitStack
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from cardpit.authoring import register
from cardpit.cli.main import main
from cardpit_top_card import TopCard
from tests.stacking import stacked

register(TopCard)  # so that every test of all games also tries one from outside

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the data of whoever runs it."""
    folder = tmp_path / "home"
    monkeypatch.setitem(os.environ, "CARDPIT_HOME", str(folder))
    monkeypatch.delenv("CARDPIT_DATABASE", raising=False)
    return folder


@pytest.fixture
def stack():
    """`stack("5h Td 7c")` chooses the cards for the rest of the test."""
    with ExitStack() as patches:
        yield lambda cards: patches.enter_context(stacked(cards))


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def says(self, *facts):
        """Whether one line holds these words and figures, in order. `99` is not found in `990`."""
        whole = [rf"(?<!\d)(?<!\d[.,]){re.escape(str(fact))}(?![.,]?\d)" for fact in facts]
        return bool(re.search(".*".join(whole), self.out))

    @property
    def refusal(self):
        assert (self.status, self.out) == (2, "")
        return self.err


@pytest.fixture
def cardpit(capsys, monkeypatch):
    """Run the command in this process: `cardpit("rank", "Q64", "--json").json`."""

    def run(*arguments, typing=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typing))
        with pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        return Run(exit.value.code, *capsys.readouterr())

    return run
