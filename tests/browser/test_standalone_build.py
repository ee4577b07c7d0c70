"""What `make site` writes."""

import re
import subprocess
import sys
from zipfile import ZipFile

from tests.browser.standalone import ROOT


def pins(file):
    found = re.findall(r"^([\w-]+)==([\w.]+)$", (ROOT / file).read_text("utf-8"), re.M)
    return {name.lower().replace("-", "_"): version for name, version in found}


def test_the_site_ships_the_versions_that_the_tests_pass_with():
    shipped, tested = pins("scripts/site/requirements.txt"), pins("constraints.txt")
    both = shipped.keys() & tested.keys()
    assert "fastapi" in both
    assert {name: shipped[name] for name in both} == {name: tested[name] for name in both}


def test_every_package_comes_with_its_licence(site):
    licences = site.folder / "licences"
    folders = {each.name.lower() for each in licences.iterdir() if each.is_dir()}
    assert folders == {"-".join(pin) for pin in pins("scripts/site/requirements.txt").items()}
    assert "Mozilla Public License" in (licences / "MPL-2.0.txt").read_text("utf-8")


def test_the_standard_library_is_compiled(site):
    with ZipFile(site.folder / "python" / "python_stdlib.zip") as archive:
        assert {"os.pyc", "os.py"} & set(archive.namelist()) == {"os.pyc"}


def test_a_folder_of_other_files_is_never_emptied(tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear North")
    command = [sys.executable, "-m", "scripts.site", tmp_path]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (run.returncode, "left as it is" in run.stderr, letter.exists()) == (1, True, True)
