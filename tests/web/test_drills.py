"""Drills and stats over HTTP. They share one test because each server starts a calculator."""

import httpx

from cardpit import RedDog
from tests.store.company import Company


def test_a_mistake_leads_from_stats_to_practice_and_only_for_its_owner(server, stack, cardpit):
    person = Company(server.house).alone(RedDog(spread_pays="13-4-2-1"))
    stack("5c 7d Kh")
    person.bet(10), person.choose("call")

    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        assert client.get("/api/stats").status_code == 401
        client.post("/api/players")
        assert client.get("/api/stats").json()["rounds"] == 0
        assert client.post("/api/drills/red-dog/question", json={"round": 1}).status_code == 404

        client.get(f"/enter/{server.house.players.link_for(person.player)}")
        stats = client.get("/api/stats").json()
        assert stats == cardpit("stats", "--player", "North", "--json").json
        wanted = {"round": stats["costliest"][0]["id"]}
        asked = client.post("/api/drills/red-dog/question", json=wanted).json()
        case = asked["question"]["case"]
        assert (case["hand"], asked["modes"]) == (["5c", "7d"], ["decisions", "dealing"])

        def answer(**changes):
            body = {"rules": asked["felt"]["changes"], "number": 1, "seconds": 3, "case": case}
            body |= {"answers": ["Raise"]} | changes
            return client.post("/api/drills/red-dog/answer", json=body)

        assert answer(answers=["Fold"]).json()["field"] == "answers.0"
        for spoilt in ({"hand": ["5c"]}, {"hand": ["5c", "6c"]}, {"gone": [9]}, {"topic": "?"}):
            assert answer(case=case | spoilt).status_code == 422
        first, again = answer().json(), answer().json()
        assert first == again
        assert (first["right"], first["score"]["asked"], first["score"]["pace"]) == (True, 1, 3)
        bets = {"bets": {"bet": "25"}}
        own = client.post("/api/drills/red-dog/question", json=bets).json()["question"]["case"]
        assert own["bets"] == {"bet": "25.00"}
        other_tab = client.post("/api/drills/red-dog/question", json=wanted).json()["question"]
        assert [answer(id=other_tab["id"]).json()["score"]["asked"] for _ in "12"] == [2, 2]
