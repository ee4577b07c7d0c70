"""The route that makes a move, with each way of labelling its JSON."""

import json
from unittest.mock import patch

import pytest

from cardpit.web.routes import tables

PLAIN, WITH_CHARSET = "application/json", "application/json; charset=utf-8"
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
    first = send(north, PLAIN, BET).json()
    assert first["table"]["you"]["balance"] == "997.50"
    for again in (send(north, WITH_CHARSET, BET), send(north, PLAIN, BET, mark="\ufeff")):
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
    plain, other = (send(north, kind, move, table) for kind in (PLAIN, WITH_CHARSET))
    assert (plain.status_code, other.status_code, plain.json()) == (status, status, other.json())
    assert plain.headers.keys() == other.headers.keys()


def test_a_form_from_another_page_is_no_move(north):
    assert send(north, "text/plain", BET).status_code == 422


def test_a_mistake_of_the_houses_is_still_a_refusal(north):
    with patch.object(tables, "Order", side_effect=ZeroDivisionError):
        reply = send(north, PLAIN, BET)
    assert (reply.status_code, "mistake" in reply.json()["error"]) == (500, True)


def test_the_most_bet_leaves_chips_for_the_others_and_for_play(north):
    def most(wager, **bets):
        asked = {"wager": wager, "bets": bets}
        return north.post(f"/api/tables/{north.table}/most-bet", json=asked)

    assert most("ante").json() == "500.00"
    assert most("ante", ante=5, pp=100).json() == "450.00"
    assert most("pair-plus", ante=450).json() == "100.00"
    assert "prime" in most("prime").text
