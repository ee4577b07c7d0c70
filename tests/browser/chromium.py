"""Finding a Chromium for Playwright to drive."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright, profile=None):
    """The one that CHROMIUM names, or one on PATH, or else Playwright's own, installed now.

    With a `profile` folder it gives that profile's context, whose storage is on the disk.
    """
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None and not Path(playwright.chromium.executable_path).exists():
        install = subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
        if install.returncode:
            raise RuntimeError("The browser tests need Chromium. Install it, or set CHROMIUM.")
    if profile:
        return playwright.chromium.launch_persistent_context(
            profile, executable_path=path, args=QUIET
        )
    return playwright.chromium.launch(executable_path=path, args=QUIET)
