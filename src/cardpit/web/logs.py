"""The server's log: warnings and errors, on standard error. No request is ever written to it."""

import logging
from typing import Any

QUIET_SECONDS = 60

log = logging.getLogger("cardpit")


class Once(logging.Filter):
    """A database that is down fails many times a second. Each message is said once a minute."""

    def __init__(self) -> None:
        self._said: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        since = record.created - QUIET_SECONDS
        said = {words: when for words, when in self._said.items() if when > since}
        words = f"{record.getMessage()} {record.exc_info and record.exc_info[0]}"
        self._said = {words: record.created} | said
        return words not in said


CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"once": {"()": Once}},
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "timed", "filters": ["once"]}
    },
    # Lower levels would log addresses, which hold tables' links and keys that sign a browser in.
    "loggers": {
        name: {"handlers": ["stderr"], "level": "WARNING"} for name in ("cardpit", "uvicorn")
    },
}
