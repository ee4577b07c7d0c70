"""The service worker, which lists every file of one version of the site."""

import base64
import hashlib
import json
import re
from pathlib import Path

SOURCE = "static/js/standalone/service_worker.js"
WORKER = "service-worker.js"


def add_service_worker(site: Path) -> None:
    """Call it last: a file that changes afterwards is refused, as part of another version."""
    page = site / "index.html"
    version = hashlib.sha256(json.dumps(_hashes(site)).encode()).hexdigest()[:16]
    stamp = f'data-version="{version}"'.encode()
    page.write_bytes(re.sub(rb'data-version="[^"]*"', stamp, page.read_bytes(), count=1))
    hashes = _hashes(site)
    hashes[""] = hashes.pop(page.name)
    source = (site / SOURCE).read_text("utf-8")
    listed = source.replace("const FILES = {};", f"const FILES = {json.dumps(hashes, indent=2)};")
    (site / WORKER).write_text(listed, "utf-8")


def _hashes(site: Path) -> dict[str, str]:
    """Of all that the page may ask for, in the form that `fetch` checks."""
    files = {file.relative_to(site).as_posix(): file for file in sorted(site.rglob("*"))}
    return {
        path: f"sha256-{base64.b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()}"
        for path, file in files.items()
        if file.is_file() and path not in (SOURCE, WORKER) and not path.startswith("licences/")
    }
