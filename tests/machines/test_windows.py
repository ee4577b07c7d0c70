"""What differs on Windows, as far as it can be acted out on any system."""

import asyncio
import errno
import mimetypes
import socket

import httpx
import pytest

from cardpit.web.page import STATIC
from cardpit.web.windows import next_client
from tests.web.serving import serving


def test_files_keep_their_types_whatever_the_registry_says():
    files = {file.suffix: file.relative_to(STATIC).as_posix() for file in STATIC.rglob("*.*")}
    del files[".ts"]  # no page loads it
    for ending in files:
        mimetypes.add_type("text/plain", ending)
    with serving() as server, httpx.Client(trust_env=False, verify=False) as browser:
        replies = {end: browser.get(f"{server.url}/static/{name}") for end, name in files.items()}
    types = {end: reply.headers["content-type"].split(";")[0] for end, reply in replies.items()}
    assert types == {
        ".js": "text/javascript",
        ".css": "text/css",
        ".svg": "image/svg+xml",
        ".png": "image/png",
        ".json": "application/json",
    }


def test_a_failed_accept_is_tried_again_until_the_socket_is_closed():
    arrivals = [OSError(22, "The specified network name is no longer available")] * 2 + ["client"]

    async def accept(_listener):
        arrival = arrivals.pop(0) if arrivals else OSError(9, "Closed")
        if isinstance(arrival, OSError):
            raise arrival
        return arrival

    with socket.socket() as listener:
        assert asyncio.run(next_client(accept, listener)) == "client"
    with pytest.raises(OSError, match="Closed"):
        asyncio.run(next_client(accept, listener))


@pytest.mark.parametrize(
    ("platform", "file", "status"), [("win32", None, 1), ("win32", "a?b", 2), ("linux", None, 2)]
)
def test_a_closed_pipe_ends_a_command_quietly(cardpit, monkeypatch, platform, file, status):
    def write(_values):
        monkeypatch.setattr("sys.platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument", file)

    monkeypatch.setattr("cardpit.cli.screen.print_json", write)
    run = cardpit("rank", "Q64", "--json")
    assert (run.status, "Invalid argument" in run.err) == (status, status == 2)
