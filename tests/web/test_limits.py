"""Past a limit the refusal is quick and clear. Short of one, nobody notices."""

import json

import httpx
import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import ConnectionClosed

from cardpit.web import limits
from cardpit.web.limits import Allowance, Limits, TooManyError
from tests.web.guests import Guest, until
from tests.web.serving import serving

JSON = {"content-type": "application/json"}


def bet(amount):
    return f'{{"id": "1", "move": {{"type": "bet", "round": 1, "bets": {{"ante": {amount}}}}}}}'


def sit(name):
    return f'{{"id": "1", "move": {{"type": "sit", "name": {name}}}}}'


def test_bad_bodies_are_refused_with_the_cause_and_take_no_stake(guest):
    north = guest()
    north.open(sit=None)
    for body, status, words in [
        (" " * 70_000, 413, "at most 64 kB"),
        (iter([b" " * 40_000] * 2), 413, "at most 64 kB"),  # it declares no length
        ("[" * 50_000, 422, "nested too deeply"),
        ("{", 422, "cannot be read as JSON"),
        (b'"\xff"', 422, "cannot be read as JSON"),
        (bet("NaN"), 422, "cannot be read as JSON"),
        (bet("9" * 5000), 422, "out of range"),
        (bet("1e999999999"), 422, "too large"),
        (bet('"1e999999999"'), 422, "too large"),
        (bet('"1e-999999999"'), 422, "too small"),
        (sit(r'"\ud800"'), 422, "cannot be read as JSON"),
        (sit(r'"a\u0000"'), 422, "NUL"),
        (sit(json.dumps("a" * 61)), 422, "at most 60"),
    ]:
        reply = north.post(f"/api/tables/{north.table}/moves", content=body, headers=JSON)
        assert (reply.status_code, words in reply.json()["error"]) == (status, True), reply.text
    for id in ("two words", "é", "x" * 101, "line\n"):
        assert "printable ASCII" in north.move(id, type="sit").json()["error"]
    assert north.get("/api/tables/%00").status_code == 422
    assert north.move(type="sit", name=r"\u0000").json()["table"]["you"]["balance"] == "1000.00"


def test_a_long_socket_message_ends_the_socket(guest):
    north = guest()
    north.open()
    with north.watch() as socket:
        socket.send("x" * 2000)
        with pytest.raises(ConnectionClosed, match="1009"):
            until(socket, lambda view: False)


def test_each_limit_refuses_one_address_and_no_other():
    with serving(limits=Limits(scale=0.002)) as server, Guest(server.url) as north:
        stranger = {"cookie": ""}
        for allowed, ask, words in [
            (3, lambda: north.post("/api/players", headers=stranger), "new players"),
            (4, lambda: north.post("/api/tables", json={"game": "3cp"}), "new tables"),
            (1, lambda: north.get("/api/codes/BBBBBB"), "wrong codes"),
        ]:
            *within, past = [ask() for _ in range(allowed + 1)]
            assert {reply.status_code for reply in within} <= {200, 404}
            assert (past.status_code, int(past.headers["retry-after"]) > 0) == (429, True)
            assert f"Too many {words}" in past.json()["error"]
        assert north.post("/api/own-table", json={"game": "3cp"}).status_code == 429
        assert 429 in (north.get("/api/me").status_code for _ in range(200))
        elsewhere = {"x-forwarded-for": "192.0.2.1"}  # as a proxy on this machine would say
        assert north.get("/api/me", headers=elsewhere).status_code == 200


def test_right_codes_are_free_but_tell_nothing_once_the_guesses_are_spent():
    with serving(limits=Limits(scale=0.02)) as server, Guest(server.url) as north:
        code = north.get(f"/api/tables/{north.open()}").json()["code"]
        tries = [code] * 5 + ["AAAAAA"] * 2 + [code]
        statuses = [north.get(f"/api/codes/{each}").status_code for each in tries]
        assert statuses == [200] * 5 + [404] * 2 + [429]


def test_sockets_are_limited_while_they_are_open():
    with serving(limits=Limits(scale=0.001)) as server, Guest(server.url) as north:
        north.open()
        with north.watch() as first, north.watch() as second:
            assert until(first, bool) == until(second, bool)
            with north.watch() as third, pytest.raises(ConnectionClosed, match=r"1013.*Too many"):
                third.recv(timeout=10)
        with north.watch() as again:
            assert until(again, bool)


def test_seven_phones_behind_one_address_are_far_from_any_limit():
    """Even with a tenth of each allowance, as a public host might set."""
    with serving(limits=Limits(scale=0.1)) as server, Guest(server.url) as opener:
        code = opener.get(f"/api/tables/{opener.open(sit=None)}").json()["code"]
        phones = [Guest(server.url, opener.table, f"Phone {n}") for n in range(7)]
        for phone in phones:
            assert phone.get("/api/codes/AAAAAA").status_code == 404
            phone.get(f"/api/codes/{code}").raise_for_status()
        for number in range(1, 6):
            for phone in phones:
                phone.move(type="bet", round=number, bets={"pair-plus": "1"}).raise_for_status()
        for phone in phones:
            with phone, phone.watch() as socket:
                assert until(socket, bool)["round"] == 6


def address(host):
    return HTTPConnection({"type": "http", "client": (host, 1)})


def test_an_allowance_comes_back_evenly_and_is_shared_by_an_ipv6_household(monkeypatch):
    now, allowance = [0], Allowance("taps", 6, seconds=60)
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    for n in range(6):
        allowance.take(address(f"2001:db8::{n}"))
    with pytest.raises(TooManyError, match="Try again in 10 s"):
        allowance.take(address("2001:db8::ffff"))
    allowance.take(address("2001:db8:0:1::1"))
    now[0] = 10
    allowance.take(address("2001:db8::1"))


def test_nobody_moves_for_another_or_takes_the_openers_powers(guest):
    north = guest()
    east, watcher = guest(north.open(), "East"), guest(north.table)
    ante = {"type": "bet", "round": 1, "bets": {"ante": "10"}}
    assert east.move(**ante, chair=3).status_code == 422
    assert watcher.move(**ante).status_code == 422
    for move in ({"type": "close"}, {"type": "remove", "chair": 3}, {"type": "configure"}):
        assert (east.move(**move).status_code, watcher.move(**move).status_code) == (403, 403)
    north.move("mine", **ante)
    assert east.move("mine", **ante).json()["repeated"] is False  # ids are each player's own
    watcher.cookies = httpx.Cookies({"cardpit": "1"})
    assert watcher.move(type="sit").status_code == 401
