import json
import shlex
import shutil
import sys
from pathlib import Path

from cardpit.web.page import standalone_files
from scripts.site.bytecode import ROOT, write
from scripts.site.offline import add_service_worker
from scripts.site.runtime import borrowed, cardpit_pack

MARK = "python/sizes.json"


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / MARK).exists():
        sys.exit(f"{site} holds something other than a built site, and is left as it is.")
    others = borrowed()
    own = standalone_files() | {
        "python/cardpit.pack": cardpit_pack(),
        "licences/cardpit.txt": (ROOT / "LICENSE").read_bytes(),
    }
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(others, site)
    write(own, site)
    sizes = {file.name: file.stat().st_size for file in sorted((site / "python").iterdir())}
    write({MARK: json.dumps(sizes).encode()}, site)
    add_service_worker(site)


if __name__ == "__main__":
    build(folder := Path(sys.argv[1]))
    print(
        f"To try it: python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}"
    )
