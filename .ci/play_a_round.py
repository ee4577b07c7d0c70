"""Play a round with the installed `cardpit`, in a terminal and through its server."""

import json
import os
import socket
import subprocess
import time
from contextlib import suppress
from tempfile import TemporaryDirectory
from urllib.error import URLError
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

STARTING_SECONDS = 60

browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def cardpit(*arguments: str, typed: bytes = b"") -> bytes:
    command = ["cardpit", *arguments]
    return subprocess.run(command, input=typed, stdout=subprocess.PIPE, check=True).stdout


def post(url: str, **body: object) -> dict:
    request = Request(url, json.dumps(body).encode(), {"content-type": "application/json"})
    return json.load(browser.open(request))


def in_the_terminal() -> None:
    cardpit("play", "three-card", typed=b"10\nf\nq\n")
    assert json.loads(cardpit("history", "--json"))["balance"] == "990.00"


def wait_for(url: str) -> None:
    deadline = time.monotonic() + STARTING_SECONDS
    while time.monotonic() < deadline:
        with suppress(URLError, ConnectionError):
            browser.open(url)
            return
        time.sleep(0.2)
    raise TimeoutError("The server did not start.")


def through_the_server(url: str) -> None:
    wait_for(url)
    assert b"Three Card Poker" in browser.open(url).read()
    assert browser.open(f"{url}/static/js/main.js").headers.get_content_type() == "text/javascript"
    post(f"{url}/api/players")
    table = post(f"{url}/api/own-table", game="three-card")
    for move in [{"type": "bet", "bets": {"ante": "25"}}, {"type": "choose", "choice": "fold"}]:
        body = {"id": f"a-round-{move['type']}", "move": {"round": table["round"], **move}}
        table = post(f"{url}/api/tables/{table['id']}/moves", **body)["table"]
    assert table["you"]["balance"] == "975.00"


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["CARDPIT_HOME"] = home
        in_the_terminal()
        with subprocess.Popen(["cardpit", "serve", "--no-browser", "--port", str(port)]) as server:
            try:
                through_the_server(f"http://127.0.0.1:{port}")
            finally:
                server.terminate()
        print(cardpit("verify").decode(errors="replace"))


if __name__ == "__main__":
    main()
