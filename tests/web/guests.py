"""A player as the HTTP API knows one."""

import json
import uuid

import httpx
from websockets.sync.client import connect


class Guest(httpx.Client):
    def __init__(self, url, table=None, name=None):
        """Signs in and, given a name, sits down."""
        # The address is plain HTTP, and loading certificates takes longer than most tests.
        super().__init__(base_url=url, trust_env=False, verify=False, timeout=30)
        self.post("/api/players").raise_for_status()
        self.table = table
        if name:
            self.move(type="sit", name=name).raise_for_status()

    def __enter__(self):
        return self

    def open(self, **plan):
        self.table = self.post("/api/tables", json={"game": "three-card", **plan}).json()["id"]
        return self.table

    def move(self, id=None, **move):
        body = {"id": id or uuid.uuid4().hex, "move": move}
        return self.post(f"/api/tables/{self.table}/moves", json=body)

    def watch(self, **options):
        address = f"ws://{self.base_url.netloc.decode()}/api/tables/{self.table}/updates"
        cookie = {"cookie": f"cardpit={self.cookies['cardpit']}"}
        return connect(address, additional_headers=cookie, proxy=None, **options)


def until(socket, wanted):
    for _ in range(20):
        view = json.loads(socket.recv(timeout=10))
        if view and wanted(view):
            return view
    raise AssertionError("the update never came")
