"""Clients that stop reading, or stop sending, are dropped and delay nobody."""

import socket
import time

import pytest

from cardpit.table import moves
from cardpit.web import connections
from tests.web.guests import until

UPGRADE = (
    "upgrade: websocket\r\nconnection: upgrade\r\n"
    "sec-websocket-version: 13\r\nsec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(connections, "STALL_SECONDS", 0.5)


def connect(server, text):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.settimeout(20)
    client.connect(("127.0.0.1", server.port))
    client.sendall(text.encode())
    return client


def get(path, headers=""):
    return f"GET {path} HTTP/1.1\r\nhost: localhost\r\n{headers}\r\n"


def is_held(server, client):
    """Asked of the server, for a client that reads nothing cannot learn that it was dropped."""
    return client.getsockname() in [each.client for each in server.connections]


def test_a_watcher_that_stops_reading_is_dropped_while_its_table_plays_on(server, guest):
    north = guest()
    north.open()
    for _ in range(6):
        north.move(type="seat-computer")
    with (
        connect(server, get(f"/api/tables/{north.table}/updates", UPGRADE)) as stalled,
        north.watch() as reading,
    ):
        assert stalled.recv(12) == b"HTTP/1.1 101"
        version = 0
        while is_held(server, stalled):
            version = north.move(type="pause", paused=False).json()["version"]
            until(reading, lambda view, version=version: view["version"] == version)
            assert version < 2000
        assert version > 20
        time.sleep(2 * connections.STALL_SECONDS)  # one that reads may be silent for ever
        north.move(type="close")
        until(reading, lambda view: view["phase"] == "closed")


@pytest.mark.slow
def test_a_download_that_is_not_read_is_dropped(server):
    with connect(server, get("/openapi.json") * 50) as stalled:
        assert stalled.recv(12) == b"HTTP/1.1 200"
        deadline = time.monotonic() + 20
        while is_held(server, stalled):
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_a_request_that_never_finishes_is_dropped(server):
    unfinished = ["", "GET /api/me HTTP/1.1\r\nho", get("/api/me", "content-length: 9\r\n")]
    for client in [connect(server, text) for text in unfinished]:
        with client:
            assert client.recv(1) == b""


@pytest.mark.slow
def test_so_is_one_sent_behind_another_while_an_idle_connection_stays(server):
    whole = get("/api/health")
    with connect(server, whole) as idle:
        for text in ("GET /api/me HTTP/1.1\r\nho", get("/api/me", "content-length: 9\r\n")):
            with connect(server, whole + text) as client, client.makefile("rb") as replies:
                assert replies.read().endswith(b'{"status":"ok"}')
        assert is_held(server, idle)


def test_a_head_without_end_is_refused(server):
    with connect(server, "GET /" + "x" * 132_000) as client:
        assert client.recv(12) == b"HTTP/1.1 400"


def test_a_damaged_table_stops_no_others_updates(server, guest):
    north, east = guest(), guest()
    north.open(), east.open()
    with north.watch() as broken, east.watch() as whole:
        until(broken, bool), until(whole, bool)
        with server.house.store.writing() as connection:
            connection.exec_driver_sql("UPDATE tables SET version = 9, state = '' WHERE id = 1")
        player = server.house.players.with_token(east.cookies["cardpit"])
        server.house.move(east.table, player, moves.Pause())  # as another process would
        until(whole, lambda view: view["paused"])
    reply = north.move(type="pause")
    assert (reply.status_code, "damaged" in reply.json()["error"]) == (503, True)
