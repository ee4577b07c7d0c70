"""How much one address may ask of a server. Each server counts for itself, in memory."""

import ipaddress
import math
import threading
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from starlette.requests import HTTPConnection

from cardpit.core.errors import CardpitError

MINUTE, HOUR = 60, 3600
MOST_SOCKETS = 2000
MOST_ADDRESSES = 10_000  # beyond these, the one heard from longest ago is forgotten


class TooManyError(CardpitError):
    def __init__(self, what: str, seconds: float) -> None:
        self.seconds = math.ceil(seconds)
        super().__init__(f"Too many {what} from your address. Try again in {self.seconds} s.")


class Allowance:
    """An address may use `count` at once, and gets them back evenly over `seconds`."""

    def __init__(self, what: str, count: float, seconds: float) -> None:
        self._what, self._seconds, self._each = what, seconds, seconds / max(count, 1)
        self._full_again: OrderedDict[str, float] = OrderedDict()
        self._lock = threading.Lock()

    def take(self, connection: HTTPConnection, count: int = 1) -> None:
        """A negative `count` gives some back."""
        address, now = address_of(connection), monotonic()
        with self._lock:
            owed = max(self._full_again.get(address, now) - now, 0) + count * self._each
            if owed > self._seconds:
                raise TooManyError(self._what, owed - self._seconds)
            self._full_again[address] = now + owed
            self._full_again.move_to_end(address)
            if len(self._full_again) > MOST_ADDRESSES:
                self._full_again.popitem(last=False)


class Limits:
    def __init__(self, scale: float = 1) -> None:
        self.requests = Allowance("requests", 30_000 * scale, MINUTE)
        self.players = Allowance("new players", 2000 * scale, HOUR)
        self.tables = Allowance("new tables", 2000 * scale, HOUR)
        self.wrong_codes = Allowance("wrong codes", 100 * scale, 10 * MINUTE)
        self._most_sockets = MOST_SOCKETS * scale
        self._sockets: Counter[str] = Counter()

    @contextmanager
    def socket(self, connection: HTTPConnection) -> Iterator[None]:
        """Count a WebSocket while it is open. Use on the event loop."""
        address = address_of(connection)
        if self._sockets[address] >= self._most_sockets:
            raise TooManyError("open tables", 5)
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


def address_of(connection: HTTPConnection) -> str:
    """Behind a trusted proxy, Uvicorn has already put the forwarded address here."""
    host = connection.client.host if connection.client else ""
    try:
        ip = ipaddress.IPv6Address(host) if ":" in host else None
    except ValueError:
        ip = None
    # One household has a whole /64 of IPv6 addresses.
    return str(ip.ipv4_mapped or ip.exploded[:19]) if ip else host[:64]
