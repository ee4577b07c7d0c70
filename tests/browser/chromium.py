"""Finding a Chromium for Playwright to drive."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright):
    """The one that CHROMIUM names, or one on PATH, or else Playwright's own, installed now."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None and not Path(playwright.chromium.executable_path).exists():
        install = subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
        if install.returncode:
            raise RuntimeError("The browser tests need Chromium. Install it, or set CHROMIUM.")
    return playwright.chromium.launch(executable_path=path, args=QUIET)
