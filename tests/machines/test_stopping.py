"""However Cardpit is asked to stop, and whatever streams it is given, it ends in good order."""

import re
import signal
import subprocess
import sys

import pytest

from tests.web.guests import Guest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX signals and sh")

CARDPIT = [sys.executable, "-m", "cardpit"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def started(*arguments):
    def heeding_hang_ups():  # the tests themselves may run under nohup
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    return subprocess.Popen([*CARDPIT, *arguments], text=True, preexec_fn=heeding_hang_ups, **PIPES)


@pytest.mark.parametrize("stop", ["SIGTERM", pytest.param("SIGHUP", marks=pytest.mark.slow)])
def test_a_stopped_server_leaves_the_whole_store_in_one_file(home, cardpit, stop):
    with started("serve", "--no-browser", "--port", "0") as server:
        try:
            with Guest(server.stdout.readline().split()[-1].rstrip("/")) as guest:
                assert guest.get("/api/stats").status_code == 200  # another process opens the store
        finally:
            server.send_signal(getattr(signal, stop))
        assert (server.wait(30), server.stderr.read()) == (0, "")
    assert [file.name for file in home.iterdir()] == ["cardpit.db"]
    assert cardpit("verify", "--json").json["accounts"] == 2


@pytest.mark.slow
def test_a_stopped_terminal_game_says_goodbye_and_closes_the_store(home):
    with started("play", "3cp") as game:
        game.stdin.write("10\nf\n")
        game.stdin.flush()
        next(line for line in game.stdout if "990" in line)
        game.terminate()
        assert game.wait(30) == 0
        assert re.search("leave.* 990 ", game.stdout.read())
    assert [file.name for file in home.iterdir()] == ["cardpit.db"]


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("rank Q64 >&-", 0),
        ("rank nonsense 2>&-", 2),
        pytest.param("verify - <&-", 2, marks=pytest.mark.slow),
        pytest.param("play 3cp <&- >&-", 0, marks=pytest.mark.slow),
        pytest.param("history --csv >&-", 0, marks=pytest.mark.slow),
        pytest.param("stats >&- 2>&-", 0, marks=pytest.mark.slow),
    ],
)
def test_a_closed_stream_is_as_good_as_an_empty_one(command, status):
    run = subprocess.run(["sh", "-c", f'"$@" {command}', "sh", *CARDPIT], capture_output=True)
    assert (run.returncode, run.stdout, b"Traceback" in run.stderr) == (status, b"", False)
