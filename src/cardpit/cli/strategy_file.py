"""A strategy that `--strategy` names as a Python file."""

import os
import re
import runpy
import sys
from contextlib import redirect_stdout
from types import FunctionType

from cardpit.analysis.assumptions import StrategyLike
from cardpit.core.errors import CardpitError, MalformedError
from cardpit.core.text import listed, printable, quote


def load_strategy(text: str) -> StrategyLike:
    """Run `FILE.py` or `FILE.py:FUNCTION` for its function. Anything else is a named strategy.

    Only the command line does this: the library never runs a file that text names.
    """
    match = re.fullmatch(r"(.+\.py)(?::(\w+))?", text.strip(), re.IGNORECASE)
    if not match:
        return text
    path, name = os.path.expanduser(match[1]), match[2]  # noqa: PTH111  (it never raises)
    try:
        with redirect_stdout(sys.stderr):
            found = runpy.run_path(path, run_name="strategy")
    except (Exception, SystemExit) as error:
        cause = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
        message = f"Cannot load {quote(path, 200)}: {printable(cause)}."
        raise CardpitError(message, field="strategy") from None
    own = [
        k for k, v in found.items() if isinstance(v, FunctionType) and v.__module__ == "strategy"
    ]
    function: StrategyLike | None = found.get(name or (own[0] if len(own) == 1 else "strategy"))
    if not callable(function):
        has = f"It has {listed(own, 'and')}: name one as FILE.py:FUNCTION." if own else ""
        message = f"{quote(path, 200)} has no function {quote(name or 'strategy')}. {has}"
        raise MalformedError(message.strip(), field="strategy")
    return function
