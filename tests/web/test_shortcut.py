"""A move is answered alike, whether it takes the shortcut or goes through FastAPI."""

import json
from unittest.mock import patch

import pytest

from cardpit.web.routes import moves

SHORT, LONG = "application/json", "application/json; charset=utf-8"
BET = {"type": "bet", "round": 1, "bets": {"ante": 2.5}}


def send(guest, kind, move, table=None, mark=""):
    body = mark + json.dumps({"id": "one", "move": move})
    path = f"/api/tables/{table or guest.table}/moves"
    return guest.post(path, content=body, headers={"content-type": kind})


@pytest.fixture
def north(guest):
    north = guest()
    north.open()
    return north


def test_a_move_made_one_way_is_repeated_the_other(north):
    with patch("fastapi.routing.solve_dependencies", side_effect=AssertionError):
        first = send(north, SHORT, BET).json()
    assert first["table"]["you"]["balance"] == "997.50"
    for again in (send(north, LONG, BET), send(north, SHORT, BET, mark="\ufeff")):
        assert again.json() == first | {"repeated": True}


@pytest.mark.parametrize(
    ("move", "table", "signed_in", "status"),
    [
        (BET, None, False, 401),
        (BET, "nowhere", True, 404),
        (BET | {"round": 2}, None, True, 409),
        (BET | {"bets": {"ante": "9000"}}, None, True, 422),
        (BET | {"bets": {"ante": "lots"}}, None, True, 422),
        ({"type": "juggle"}, None, True, 422),
    ],
)
def test_refusals_are_the_same(north, move, table, signed_in, status):
    if not signed_in:
        north.cookies.clear()
    short, long = (send(north, kind, move, table) for kind in (SHORT, LONG))
    assert (short.status_code, long.status_code, short.json()) == (status, status, long.json())
    assert short.headers.keys() == long.headers.keys()


def test_a_form_from_another_page_is_no_move(north):
    assert send(north, "text/plain", BET).status_code == 422


def test_a_mistake_of_the_houses_is_still_a_refusal(north):
    with patch.object(moves, "Order", side_effect=ZeroDivisionError):
        reply = send(north, SHORT, BET)
    assert (reply.status_code, "mistake" in reply.json()["error"]) == (500, True)
