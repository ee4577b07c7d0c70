"""HTTP on a bare socket: cheap enough to load a server with, and free to misbehave."""

import asyncio
import json
import re
from typing import NamedTuple

from pydantic_core import from_json
from websockets.asyncio.client import connect

HOST = "127.0.0.1"
BROKEN = (OSError, EOFError)  # what a connection to a server that has died raises


class Reply(NamedTuple):
    status: int
    head: bytes
    body: bytes

    @property
    def json(self):
        return from_json(self.body)

    @property
    def cookie(self):
        return re.search(rb"set-cookie: cardpit=([^;]+)", self.head)[1].decode()


def request(path, body=None, cookie=""):
    """A POST of `body` as JSON or, without one, a GET."""
    content = "" if body is None else json.dumps(body)
    return (
        f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nhost: {HOST}\r\n"
        f"cookie: cardpit={cookie}\r\ncontent-type: application/json\r\n"
        f"content-length: {len(content)}\r\n\r\n{content}"
    ).encode()


class Wire:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    @classmethod
    async def to(cls, port):
        return cls(*await asyncio.open_connection(HOST, port))

    async def ask(self, data):
        self.writer.write(data)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = int(re.search(rb"content-length: (\d+)", head)[1])
        return Reply(int(head[9:12]), head, await self.reader.readexactly(length))

    def close(self):
        self.writer.transport.abort()


def watch(port, table, cookie, **options):
    address = f"ws://{HOST}:{port}/api/tables/{table}/updates"
    headers = {"cookie": f"cardpit={cookie}"}
    return connect(address, additional_headers=headers, proxy=None, ping_interval=None, **options)
