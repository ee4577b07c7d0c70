"""A browser tab on a dreadful network, in the hands of somebody who taps everything twice."""

import asyncio
import json
from contextlib import closing, suppress

from websockets.exceptions import WebSocketException

from tests.reliability.wire import BROKEN, Wire, request, watch

ANSWER_SECONDS = 60
REFUSALS = (409, 422)  # the table had moved on: another tab, the terminal or the clock was first


class Tab:
    def __init__(self, servers, diary, chance, player, cookie, table):
        self.servers, self.diary, self.chance = servers, diary, chance
        self.player, self.cookie, self.table = player, cookie, table
        self.view, self.moves, self.changed = None, [], asyncio.Event()

    async def play(self, stopping):
        following = asyncio.create_task(self._follow())
        async with asyncio.TaskGroup() as self._strays:
            while not stopping.is_set():
                if move := self._next_move():
                    await self._make(move)
                    dozes = self.chance.random() < 0.01  # for longer than the table's clock
                    await _wait(stopping, 7 if dozes else self.chance.uniform(0, 0.2))
                else:
                    self.changed.clear()
                    await _wait(self.changed, 0.2)
        following.cancel()
        with suppress(asyncio.CancelledError):
            await following

    def _next_move(self):
        view, chance = self.view, self.chance
        if view is None:
            return None
        if view["you"]["choices"]:
            choice = chance.choice(view["you"]["choices"])["name"]
            return {"type": "choose", "round": view["round"], "choice": choice}
        if view["phase"] == "betting" and not any(s["yours"] and s["bets"] for s in view["seats"]):
            main, *others = view["felt"]["spots"]
            spots = [main, *(spot for spot in others if chance.random() < 0.5)]
            bets = {s["name"]: s["amount"] or f"0.{chance.randint(1, 50):02}" for s in spots}
            return {"type": "bet", "round": view["round"], "bets": bets}
        # Unlike a bet or a choice, this would be legal a second time: only its id stops it.
        return {"type": "sit-out", "away": False} if chance.random() < 0.1 else None

    async def _make(self, move):
        id, chance = self.chance.randbytes(8).hex(), self.chance
        self.diary.sent[id] = (self.player, self.table, move)
        self.moves.append(id)
        match chance.choice(["drop", "half", "stall", "twice", "late", "old"] + ["plain"] * 6):
            case "drop":  # the reply is never read
                await self._abandon(id, share=1, seconds=chance.uniform(0, 0.01))
            case "half":
                await self._abandon(id, share=chance.random(), seconds=0)
            case "stall":
                self._strays.create_task(self._abandon(id, chance.random(), seconds=1))
            case "twice":
                self._strays.create_task(self._deliver(id))
            case "late":  # a copy that later moves overtake
                self._strays.create_task(self._deliver(id, delay=chance.uniform(0, 1)))
            case "old":
                self._strays.create_task(self._deliver(chance.choice(self.moves)))
        await self._deliver(id)

    def _request(self, id):
        body = {"id": id, "move": self.diary.sent[id][2]}
        return request(f"/api/tables/{self.table}/moves", body, self.cookie)

    async def _port(self):
        while not (ports := [server.port for server in self.servers if server.port]):
            await asyncio.sleep(0.02)
        return self.chance.choice(ports)

    async def _abandon(self, id, share, seconds):
        data = self._request(id)
        with suppress(*BROKEN), closing(await Wire.to(await self._port())) as wire:
            wire.writer.write(data[: round(share * len(data))])
            await asyncio.sleep(seconds)

    async def _deliver(self, id, delay=0):
        """Send a move until it is answered, as the pages do."""
        await asyncio.sleep(delay)
        reply, promised = None, id in self.diary.acknowledged
        async with asyncio.timeout(ANSWER_SECONDS):
            while reply is None or reply.status == 503:
                await asyncio.sleep(0.02 if reply else 0)
                with suppress(*BROKEN), closing(await Wire.to(await self._port())) as wire:
                    reply = await wire.ask(self._request(id))
        if reply.status == 200:
            answer = reply.json
            self.diary.acknowledged[id].append((answer["version"], answer["repeated"]))
            self._see(answer["table"])
        elif promised:
            self.diary.problems.append(f"Move {id} was acknowledged, and later refused.")
        elif reply.status not in REFUSALS:
            self.diary.problems.append(f"Move {id} was answered {reply.status}: {reply.body}")

    async def _follow(self):
        while True:
            with suppress(*BROKEN, WebSocketException):
                port, known = await self._port(), self.view["version"] if self.view else 0
                async with watch(port, self.table, self.cookie, close_timeout=0) as socket:
                    await self._read(socket, known)
            await asyncio.sleep(0.02)

    async def _read(self, socket, known):
        async for message in socket:
            if view := json.loads(message):
                if view["version"] < known:
                    self.diary.problems.append(f"A table went back from version {known}.")
                known = view["version"]
                self._see(view)
            luck = self.chance.random()
            if luck < 0.02:
                socket.transport.abort()
            elif luck < 0.04:
                socket.transport.pause_reading()
                await asyncio.sleep(0.5)
                socket.transport.resume_reading()

    def _see(self, view):
        self.diary.saw(self.player, view)
        if self.view is None or view["version"] > self.view["version"]:
            self.view = view
            self.changed.set()


async def _wait(event, seconds):
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
