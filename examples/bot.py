"""Plays at a shared table through the HTTP API: python examples/bot.py TABLE_LINK [ROUNDS]"""

import json
import sys
import uuid
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, Request, build_opener

from websockets.sync.client import connect

site, _, table = sys.argv[1].partition("/table/")
rounds = int(sys.argv[2]) if len(sys.argv) > 2 else 10
cookies = HTTPCookieProcessor()


def post(path: str, body: object) -> dict:
    headers = {"content-type": "application/json"}
    request = Request(f"{site}/api{path}", json.dumps(body).encode(), headers)
    with build_opener(cookies).open(request) as reply:
        return json.load(reply)


def move(**move: object) -> None:
    try:
        post(f"/tables/{table}/moves", {"id": uuid.uuid4().hex, "move": move})
    except HTTPError as refusal:
        if refusal.code != 409:  # 409 means that the table moved on: the next update says how
            sys.exit(json.load(refusal)["error"])


post("/players", {})
move(type="sit", name=f"Bot {uuid.uuid4().hex[:4]}")
cookie = {"cookie": "; ".join(f"{each.name}={each.value}" for each in cookies.cookiejar)}
updates = f"ws{site.removeprefix('http')}/api/tables/{table}/updates"
played = set()

with connect(updates, additional_headers=cookie) as socket:
    for view in filter(None, map(json.loads, socket)):  # an empty message is a heartbeat
        for result in view["last"]["seats"] if view["last"] else []:
            if result["yours"] and view["last"]["round"] not in played:
                played.add(view["last"]["round"])
                print(f"Round {view['last']['round']}: {result['net']}", flush=True)
        if view["phase"] == "closed":
            break
        seat, felt = next(seat for seat in view["seats"] if seat["yours"]), view["felt"]
        if len(played) >= rounds:
            move(type="leave")
            break
        if choices := [each for each in view["you"]["choices"] if each["affordable"]]:
            move(type="choose", round=view["round"], choice=choices[0]["name"])  # the boldest
        elif view["phase"] == "betting" and not seat["bets"] and not view["paused"]:
            bets = {felt["spots"][0]["name"]: felt["min_bet"]}
            move(type="bet", round=view["round"], bets=bets, seed=uuid.uuid4().hex)
