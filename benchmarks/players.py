"""The crowd benchmarks' players, and the bare route that they are measured against."""

import asyncio
import sqlite3
import time
import uuid

import uvicorn
from fastapi import FastAPI
from pydantic_core import from_json

from cardpit.web.server import listen
from tests.reliability.wire import Wire, request, watch

GAMES = ("three-card", "red-dog")


class Player:
    """Makes the move that its last view allows. A refusal, or a lost socket, is an error."""

    def __init__(self, port: int, wire: Wire, cookie: str) -> None:
        self.port, self.wire, self.cookie = port, wire, cookie
        self.view: dict = {}

    @classmethod
    async def arrive(cls, port: int, cookie: str = "") -> "Player":
        wire = await Wire.to(port)
        return cls(port, wire, (await wire.ask(request("/api/players", {}, cookie))).cookie)

    async def ask(self, path: str, body: dict | None = None) -> dict:
        reply = await self.wire.ask(request(path, body, self.cookie))
        if reply.status != 200:
            raise RuntimeError(f"{reply.status}: {reply.body.decode()}")
        return reply.json

    async def sit_alone(self, game: str) -> "Player":
        self.view = await self.ask("/api/own-table", {"game": game, "rules": {"min_bet": "0.01"}})
        return self

    async def make(self, table: str, **move: object) -> None:
        body = {"id": uuid.uuid4().hex, "move": move}
        self.see((await self.ask(f"/api/tables/{table}/moves", body))["table"])

    def see(self, view: dict) -> None:
        if view and view["version"] >= self.view.get("version", 0):
            self.view = view

    async def move(self) -> float:
        """The seconds that it took. A seat that is waiting for others says that it is here."""
        view, start = self.view, time.perf_counter()
        seat = next(seat for seat in view["seats"] if seat["yours"])
        if choices := view["you"]["choices"]:
            move = {"type": "choose", "round": view["round"], "choice": choices[0]["name"]}
        elif view["phase"] == "betting" and not seat["bets"]:
            bets = {view["felt"]["spots"][0]["name"]: view["felt"]["min_bet"]}
            move = {"type": "bet", "round": view["round"], "bets": bets, "seed": "0123456789abcdef"}
        else:
            move = {"type": "sit-out", "away": False}
        await self.make(view["id"], **move)
        return time.perf_counter() - start

    async def connect(self) -> asyncio.Task:
        socket = await watch(self.port, self.view["id"], self.cookie)

        async def follow() -> None:
            async with socket:
                while True:
                    self.see(from_json(await socket.recv()))

        return asyncio.create_task(follow())


class BareClient:
    def __init__(self, wire: Wire) -> None:
        self.wire = wire

    async def move(self) -> None:
        if (await self.wire.ask(request("/commit", {}))).json != {"ok": True}:
            raise RuntimeError("The bare route failed.")


def bare_server(arguments: list[str]) -> None:
    """One insert and one commit, on the event loop itself: no thread, validation or middleware."""
    file = arguments[arguments.index("--database") + 1]
    database, app = sqlite3.connect(file, isolation_level=None), FastAPI()
    database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t (x)")

    @app.post("/commit")
    async def commit() -> dict[str, bool]:
        database.execute("INSERT INTO t VALUES (1)")
        return {"ok": True}

    listener = listen(0)
    print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(app, log_level="warning", timeout_keep_alive=600)
    uvicorn.Server(config).run([listener])
