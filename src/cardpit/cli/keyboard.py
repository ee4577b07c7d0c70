"""Reading an answer: a line from a pipe, or from a terminal a single key where one is enough."""

import os
import sys
import time
from contextlib import suppress

from cardpit.core.text import printable

MOST_CHARACTERS = 1000
_HABIT_SECONDS = 0.4


class Keyboard:
    def __init__(self) -> None:
        self._terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        self._habit_until = 0.0
        if self._terminal:
            with suppress(ImportError):
                import readline  # noqa: F401  (gives `input` editing and history)

    def ask(self, prompt: str, *, one_key: bool = False) -> str:
        """Raises EOFError when input ends. With `one_key`, a terminal needs no Enter."""
        if not self._terminal:
            return _piped_line(prompt)
        if not one_key:
            line = input(prompt)
            # An Enter that follows a key out of habit must not be taken for the next bet.
            if time.monotonic() < self._habit_until and not line[:1].strip():
                return self.ask(prompt)
            return line
        print(prompt, end="", flush=True)
        key = _key()
        self._habit_until = time.monotonic() + _HABIT_SECONDS
        print(key if key.isprintable() else "")
        return key


def _piped_line(prompt: str) -> str:
    print(prompt, end="", flush=True)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line:
        raise EOFError
    line = line[:MOST_CHARACTERS].strip()
    print(printable(line))  # what a terminal would have echoed
    return line


def _key() -> str:
    if sys.platform == "win32":
        import msvcrt

        key = msvcrt.getwch()
    else:
        key = _posix_key()
    if key in ("", "\x03", "\x04", "\x1a"):  # the end of input, Ctrl-C, Ctrl-D or Ctrl-Z
        raise EOFError
    return key


def _posix_key() -> str:
    assert sys.platform != "win32"
    import termios
    import tty

    terminal = sys.stdin.fileno()
    before = termios.tcgetattr(terminal)
    try:
        tty.setcbreak(terminal, termios.TCSANOW)
        return os.read(terminal, 1).decode(errors="replace")
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, before)
