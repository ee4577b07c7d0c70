"""The standalone edition: building it, serving it as a plain file server would, and reaching in."""

import json
import shutil
import subprocess
import sys
import threading
import uuid
from collections.abc import Callable
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
STARTING = 120_000  # milliseconds for Python to start, on a busy machine


class Site(NamedTuple):
    url: str
    """It ends in a slash, and is not the server's root."""
    folder: Path
    asked: list[str]
    """The paths that the server has been asked for."""
    stop: Callable[[], None]


def build_site(parent):
    """In a process of its own, where no test has registered a game."""
    folder = parent / "some where"
    if not (ROOT / "node_modules" / "pyodide").exists():
        subprocess.run(["npm", "install", "--no-audit", "--no-fund"], cwd=ROOT, check=True)
    subprocess.run([sys.executable, "-m", "scripts.site", folder], cwd=ROOT, check=True)
    return folder


class _Quiet(SimpleHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):  # a tab was closed during a download
            super().handle()

    def log_request(self, *_):
        self.server.asked.append(self.path)

    def log_message(self, *_):
        pass


@contextmanager
def serving_site(folder):
    """What `python -m http.server` does, in the folder above."""
    handler = partial(_Quiet, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:

        def stop():
            server.shutdown()
            server.server_close()

        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            path = folder.name.replace(" ", "%20")
            yield Site(f"http://127.0.0.1:{server.server_port}/{path}/", folder, server.asked, stop)
        finally:
            stop()


def ask(page, path, body=None):
    """Call the API as the page's scripts do, in either edition. Gives the status and the JSON."""
    status, text = page.evaluate(
        """async ([path, body]) => {
          const { request } = await import(
            new URL("common/transport.js", document.querySelector("script[src$='main.js']").src));
          const headers = { "content-type": "application/json" };
          const response = await request(path, body ? { method: "POST", headers, body } : {});
          return [response.status, await response.text()];
        }""",
        [f"/api{path}", None if body is None else json.dumps(body)],
    )
    return status, json.loads(text)


def worker_of(page, name):
    """The page's `table` or `calculator` worker, once its Python has started."""
    assert ask(page, "/me" if name == "table" else "/stats")[0] == 200
    return [each for each in page.workers if each.url.endswith(f"/{name}_worker.js")][-1]


def run_python(worker, code, **names):
    """Run code in a worker, with these names defined. Gives its last expression's value."""
    return worker.evaluate(
        """async ([code, names]) => {
          const { python, plain } = await import(new URL("python.js", location.href));
          return plain(python.runPython(code, { globals: python.toPy(names) }));
        }""",
        [code, names],
    )


def put_in_storage(page, site, store):
    """Make a SQLite file this browser's store, as an earlier visit would have left it."""
    page.goto(f"{site.url}licences/README.txt")
    shutil.copyfile(store, site.folder.with_name(name := f"{uuid.uuid4().hex}.db"))
    page.evaluate(
        """async ([site, name]) => {
          const { StoredFile, BLOCK } = await import(`${site}static/js/standalone/storage.js`);
          const file = new Uint8Array(await (await fetch(`${site}../${name}`)).arrayBuffer());
          const blocks = new Map();
          for (let n = 0; n * BLOCK < file.length; n++) {
            blocks.set(n, file.slice(n * BLOCK, (n + 1) * BLOCK));
          }
          await (await StoredFile.claim("an earlier visit")).save(blocks, file.length);
        }""",
        [site.url, name],
    )
