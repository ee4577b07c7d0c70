"""Starting the server as a person does."""

import os
import signal
import subprocess
import sys

import httpx
import ifaddr
import pytest

from cardpit.web.server import lan_addresses


@pytest.mark.skipif(sys.platform == "win32", reason="It stands in for a browser with `echo`")
def test_plain_cardpit_opens_a_browser_as_the_terminals_player(cardpit):
    cardpit("play", "3cp", typing="25\nf\n")
    command = [sys.executable, "-m", "cardpit", "--port", "0"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"BROWSER": "echo"}, **options) as server:
        try:
            link = next(line for line in server.stdout if line.startswith("http://127.0.0.1:"))
            with httpx.Client(trust_env=False, follow_redirects=True, timeout=30) as browser:
                page = browser.get(link.strip())
                assert "Three Card Poker" in page.text
                assert browser.get(page.url.join("/api/me")).json()["balance"] == "975.00"
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.wait(30), server.stderr.read()) == (0, "")


def test_phones_are_given_the_home_networks_address_first(monkeypatch):
    found = [
        "127.0.0.1",
        "172.17.0.1",
        "169.254.3.3",
        ("fe80::1", 0, 0),
        "10.8.0.2",
        "192.168.1.20",
    ]
    adapters = [ifaddr.Adapter("lan", "lan", [ifaddr.IP(ip, 24, "lan") for ip in found])]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]
