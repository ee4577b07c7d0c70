"""Debian's Firefox and WebKitGTK, driven by the W3C protocols that each speaks by itself.

Playwright drives only its own patched builds of these two, and users do not have those.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx
from websockets.sync.client import connect

PATIENCE = 150  # seconds, in which the standalone edition may have to start Python


def until(attempt, what):
    """The first true result of `attempt`, which may find its port not yet open."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(ConnectionError, httpx.ConnectError):
            if result := attempt():
                return result
        time.sleep(0.1)
    raise AssertionError(f"Gave up waiting for {what}.")


class Page:
    """What a person does. A subclass gives `goto`, `evaluate` and `perform`."""

    def wait_for(self, selector, text=""):
        """Wait for a visible element that holds this text, and give its middle."""
        script = f"""[...document.querySelectorAll({json.dumps(selector)})]
          .filter((part) => part.textContent.includes({json.dumps(text)}))
          .map((part) => part.getBoundingClientRect())
          .filter((box) => box.width)
          .map((box) => [box.x + box.width / 2, box.y + box.height / 2].map(Math.round))"""
        try:
            return until(lambda: self.evaluate(script), f"{selector} {text}")[0]
        except AssertionError as error:
            error.add_note(f"The page says: {self.evaluate('document.body.innerText')!r}")
            raise

    def click(self, selector, text=""):
        x, y = self.wait_for(selector, text)
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def press(self, key):
        steps = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.perform([{"type": "key", "id": "keyboard", "actions": steps}])


class Firefox(Page):
    """By WebDriver BiDi."""

    def __init__(self, stack, home):
        port = _free_port()
        command = ["firefox-esr", "--headless", "--no-remote", "--profile", home]
        stack.enter_context(_running([*command, "--remote-debugging-port", str(port)], home))
        address = f"ws://127.0.0.1:{port}/session"
        self._line = stack.enter_context(
            until(lambda: connect(address, proxy=None, max_size=None, open_timeout=60), "Firefox")
        )
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._line.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._line.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        ran = self.call(
            "script.evaluate",
            expression=f"JSON.stringify({expression})",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert ran["type"] == "success", ran
        return json.loads(ran["result"]["value"])

    def perform(self, actions):
        self.call("input.performActions", context=self.context, actions=actions)


class WebKit(Page):
    """By classic WebDriver. It has no headless mode, so it gets a virtual screen."""

    def __init__(self, stack, home):
        port = _free_port()
        command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
        stack.enter_context(_running(command, home))
        self._driver = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=PATIENCE)
        )
        until(lambda: self._driver.get("/status"), "WebKitWebDriver")
        self._session = "/session"
        self._session += "/" + self.call("", capabilities={})["sessionId"]

    def call(self, path, **body):
        reply = self._driver.post(self._session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def goto(self, url):
        self.call("/url", url=url)

    def evaluate(self, expression):
        return self.call("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self.call("/actions", actions=actions)


@contextmanager
def opened(kind, home):
    """A page of a `Firefox` or a `WebKit`, which keeps its files in the new folder `home`."""
    home.mkdir()
    with ExitStack() as stack:
        yield kind(stack, str(home))


@contextmanager
def _running(command, home):
    assert shutil.which(command[0]), f"{command[0]} is missing. .ci/run lists what to install."
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    environment = os.environ | {"HOME": home, "TMPDIR": home}
    # In a process group of its own, so that one signal reaches all that it starts.
    with subprocess.Popen(command, env=environment, process_group=0, **quiet) as started:
        try:
            yield
        finally:
            os.killpg(started.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
