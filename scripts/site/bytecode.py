"""Compiling for Pyodide's Python, and the cache that makes a second build quick."""

import hashlib
import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PYODIDE = ROOT / "node_modules" / "pyodide"
CACHE = user_cache_path("cardpit", appauthor=False) / "site"
"""Each entry is named by a hash of all that it was made from, so none is ever out of date."""

Files = dict[str, bytes]
"""Contents, by path."""


def key_of(*sources: bytes | str) -> str:
    pyodide = (PYODIDE / "package.json").read_bytes()
    return hashlib.sha256(repr((pyodide, sources)).encode()).hexdigest()[:32]


def scratch() -> TemporaryDirectory[str]:
    """Entries are made here and then moved, so that builds can run side by side."""
    CACHE.mkdir(parents=True, exist_ok=True)
    return TemporaryDirectory(dir=CACHE)


def cached_folder(key: str, make: Callable[[], Files]) -> Path:
    if not (CACHE / key).exists():
        with scratch() as folder:
            write(make(), Path(folder, key))
            if not (CACHE / key).exists():
                Path(folder, key).rename(CACHE / key)
    return CACHE / key


def write(files: Files, folder: Path) -> None:
    for path, contents in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(contents)


def compiled(sources: Files, *, optimize: int) -> Files:
    """Each `.py` as a `.pyc`. With `optimize=2` they lose their docstrings and assertions."""
    keys = {path: key_of(path, source, str(optimize)) for path, source in sources.items()}
    if missing := {path: key for path, key in keys.items() if not (CACHE / key).exists()}:
        with scratch() as folder:
            jobs = json.dumps([(key, path, optimize) for path, key in missing.items()])
            write({f"{key}.py": sources[path] for path, key in missing.items()}, Path(folder))
            Path(folder, "jobs.json").write_text(jobs, "utf-8")
            subprocess.run(["node", HERE / "compile.mjs", folder], check=True)
            for key in missing.values():
                Path(folder, key).replace(CACHE / key)
    return {f"{path}c": (CACHE / key).read_bytes() for path, key in keys.items()}
