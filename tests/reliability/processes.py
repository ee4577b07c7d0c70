"""The real `cardpit` command, in processes that can be killed.

They are forked from one that has done the imports, or a thousand starts would take half an hour.
"""

import multiprocessing
import os
import pkgutil
import re
import resource
import signal
import sys
from functools import partial

from cardpit.cli.main import main
from cardpit.web import routes

LIFE_SECONDS = 1800  # whatever becomes of its parent, no process outlives this

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "cardpit.cli.main",
        "cardpit.cli.visit",
        "cardpit.web.server",
        "cardpit.analysis.advice",
        "sqlalchemy.dialects.postgresql.psycopg",
        "psycopg",
        *(f"{routes.__name__}.{module.name}" for module in pkgutil.iter_modules(routes.__path__)),
    ]
)


def file_limit(size):
    """Prepares a process so that its writes fail, as on a full disk, once a file has this size."""
    return partial(_limit_files, size)


def _limit_files(size):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Process:
    """`prepare` runs in the new process before `program`. Standard error is added to `log`."""

    def __init__(self, arguments, log, prepare=None, program=None):
        self.output, their_output = _FORKS.Pipe(duplex=False)
        their_input, self._input = _FORKS.Pipe(duplex=False)
        streams = (their_input, their_output, log)
        words = [str(word) for word in arguments]
        self._process = _FORKS.Process(target=_run, args=(words, streams, prepare, program))
        self._process.start()
        self.pid = self._process.pid
        their_input.close()
        their_output.close()

    def type(self, text):
        os.write(self._input.fileno(), text.encode())

    def read(self):
        """Whatever it has printed, once it has printed something or ended."""
        assert self.output.poll(60), "it is silent"
        return os.read(self.output.fileno(), 1 << 16).decode()

    def finish(self):
        """End its input, and give its exit status and all that it printed."""
        self._input.close()
        printed = "".join(iter(self.read, ""))
        self._process.join(60)
        return self._process.exitcode, printed

    def kill(self):
        self._process.kill()
        self._process.join()


class Server:
    def __init__(self, database, log, *options, prepare=None, program=None):
        self._arguments = ["serve", "--port=0", "--no-browser", "--database", database, *options]
        self._log, self._prepare, self._program = log, prepare, program
        self.port = self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """It takes a new port, since its last may be somebody else's by now."""
        self.process = Process(self._arguments, self._log, self._prepare, self._program)
        address = re.search(r"127\.0\.0\.1:(\d+)", self.process.read())
        assert address, self._log.read_text()
        self.port = int(address[1])

    def kill(self):
        self.port = None
        self.process.kill()


def _run(arguments, streams, prepare, program):

    signal.alarm(LIFE_SECONDS)
    typing, output, log = streams
    sys.stdin = os.fdopen(typing.fileno(), closefd=False)
    sys.stdout = os.fdopen(output.fileno(), "w", encoding="utf-8", closefd=False)
    os.dup2(output.fileno(), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    if prepare:
        prepare()
    (program or main)(arguments)
