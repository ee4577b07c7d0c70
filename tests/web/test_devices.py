"""Being the same player in another browser."""

from urllib.parse import parse_qs, urlsplit

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from cardpit.store.house import House
from cardpit.store.players import SignInError
from cardpit.store.schema import metadata
from tests.web.guests import until


def key_of(reply):
    url = urlsplit(reply.json()["url"])
    assert (url.path, url.query) == ("/continue", "")
    return parse_qs(url.fragment)["key"][0]


def bet(player, amount):
    player.table = player.post("/api/own-table", json={"game": "3cp"}).json()["id"]
    player.move(type="bet", round=1, bets={"ante": amount}).raise_for_status()


def balance(player):
    return player.get("/api/me").json()["balance"]


def test_a_device_link_survives_previews_and_works_once(guest):
    north, phone, late = guest(), guest(), guest()
    bet(north, "25")
    made = north.post("/api/me/device-link", json={})
    key = {"key": key_of(made)}
    for _ in range(2):
        assert late.get(made.json()["url"]).status_code == 200
        preview = phone.post("/api/links/preview", json=key).json()
        assert (preview["player"]["balance"], preview["displaced"]) == ("975.00", None)
    phone.post("/api/links/use", json=key)
    assert late.post("/api/links/use", json=key).status_code == 404
    assert [balance(each) for each in (north, phone, late)] == ["975.00", "975.00", "1000.00"]
    assert [each["staked"] for each in phone.get("/api/me/tables").json()] == ["25.00"]
    assert phone.get("/api/me/browser").json()["others"] == []


def test_a_recovery_link_works_until_it_is_replaced_and_only_its_hash_is_stored(guest, server):
    north, phone = guest(), guest()
    bet(north, "25")
    old, new = (key_of(north.post("/api/me/recovery-link")) for _ in range(2))
    assert phone.post("/api/links/use", json={"key": old}).status_code == 404
    assert phone.get("/api/me", headers={"cookie": f"cardpit={new}"}).status_code == 401
    for _ in range(2):
        phone.cookies.clear()
        phone.post("/api/links/use", json={"key": new})
        assert balance(phone) == "975.00"
    with server.house.store.reading() as connection:
        stored = [connection.execute(select(each)).all() for each in metadata.tables.values()]
    assert new not in str([tuple(row) for rows in stored for row in rows])


def follow(phone, reply):
    return phone.post("/api/links/use", json={"key": key_of(reply)}).status_code


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        until(socket, bool)
    return closed.value.rcvd.code


@pytest.mark.parametrize("route", ["recovery-link", "sign-out-others"])
def test_other_browsers_are_signed_out_with_their_sockets_and_their_links(guest, route):
    north, thief, east = guest(), guest(), guest()
    bet(north, "25")
    leaked, thief.table = north.post("/api/me/recovery-link"), north.table
    follow(thief, leaked)
    thief.move(type="sit-out").raise_for_status()
    spare = thief.post("/api/me/device-link", json={})
    with north.watch() as own, thief.watch() as theirs:
        until(own, bool), until(theirs, bool)
        north.post(f"/api/me/{route}").raise_for_status()
        assert thief.move(type="choose", round=1, choice="fold").status_code == 401
        north.move(type="choose", round=1, choice="play").raise_for_status()
        until(own, lambda view: view["round"] == 2)
        assert close_code(theirs) == 4403
    assert [each.get("/api/me").status_code for each in (north, thief, east)] == [200, 401, 200]
    assert follow(thief, spare) == 404
    assert follow(thief, leaked) == (404 if route == "recovery-link" else 200)


def test_a_first_recovery_link_signs_nobody_out(guest):
    north, phone = guest(), guest()
    bet(north, "25")
    follow(phone, north.post("/api/me/device-link", json={}))
    north.post("/api/me/recovery-link").raise_for_status()
    assert balance(phone) == "975.00"


def test_a_sign_out_by_another_process_reaches_this_one(guest):
    phone = guest()
    bet(phone, "25")
    token = phone.cookies["cardpit"]
    with House() as other, phone.watch() as socket:
        until(socket, bool)
        players = other.players
        north = players.with_token(token)
        players.sign_out_others(north, players.use_link(players.link_for(north)))
        assert phone.move(type="choose", round=1, choice="fold").status_code == 401
        assert close_code(socket) == 4403
        for under_way in (players.link_for, players.recovery_key_for, players.sign_out_others):
            with pytest.raises(SignInError):
                under_way(north, token)
    phone.post("/api/players")
    assert (phone.cookies["cardpit"] != token, balance(phone)) == (True, "1000.00")


def test_a_socket_is_closed_when_the_database_goes_back_under_it(guest, server):
    north = guest()
    bet(north, "25")
    with north.watch() as socket:
        until(socket, bool)
        with server.house.store.writing() as connection:
            connection.exec_driver_sql("UPDATE tables SET version = version - 1")
        assert close_code(socket) == 1013


@pytest.mark.parametrize("terminals", [False, True])
def test_a_link_never_loses_the_player_who_was_in_the_browser(guest, terminals):
    north, east, stranger = guest(), guest(), guest()
    bet(north, "25")
    bet(east, "10")
    key = key_of(north.post("/api/me/device-link", json={}))
    displaced = east.post("/api/links/preview", json={"key": key}).json()["displaced"]
    if terminals:
        east.get(f"/enter/{key}")
    else:
        east.post("/api/links/use", json={"key": key})
    assert (balance(east), east.get("/api/me/browser").json()["others"]) == ("975.00", [displaced])
    assert stranger.post("/api/me/switch", json={"id": displaced["id"]}).status_code == 404
    for _ in range(2):  # a second tap changes nothing more
        east.post("/api/me/switch", json={"id": displaced["id"]})
        others = east.get("/api/me/browser").json()["others"]
        assert (balance(east), [each["balance"] for each in others]) == ("990.00", ["975.00"])


def test_the_last_rounds_review_is_the_grade_that_the_choice_had_then(guest, stack):
    north = guest()
    stack("8h As 8d Ac Kc 2d")
    bet(north, "10")
    table = f"/api/tables/{north.table}"
    assert north.get(f"{table}/review").json() is None
    graded = north.get(f"{table}/hint?choice=fold").json()
    north.move(type="choose", round=1, choice="fold")
    north.move(type="configure", rules={"qualifier": "none"}).raise_for_status()
    assert (north.get(f"{table}/review").json(), graded["grade"]["mistake"]) == (graded, True)
    assert guest().get(f"{table}/review").status_code == 404
