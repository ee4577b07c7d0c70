"""A machine with no Numba, and one whose cache of compiled kernels is damaged."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import numba
import pytest

from cardpit.simulation.compiling import kernel
from scripts.wheels import PROJECT, PYTHONS, SYSTEMS, applying


def test_numba_is_asked_for_only_where_it_has_a_wheel():
    def without(python):
        needs = {system: applying(PROJECT["dependencies"], system, python) for system in SYSTEMS}
        return [system for system in needs if "numba" not in [each.name for each in needs[system]]]

    assert [without(python) for python in PYTHONS] == [["Intel Mac"]] * len(PYTHONS)
    assert without("3.16") == list(SYSTEMS)


@pytest.mark.parametrize("machine", ["armv7l", "armv6l", "i686", "ppc64le", "riscv64"])
def test_numba_is_left_out_of_a_linux_on_any_other_processor(monkeypatch, machine):
    monkeypatch.setitem(SYSTEMS, "Other", ("linux", machine, []))
    needs = [each.name for each in applying(PROJECT["dependencies"], "Other", PYTHONS[0])]
    assert ("numpy" in needs, "numba" in needs) == (True, False)


@pytest.mark.slow
def test_all_but_simulating_works_without_numba(tmp_path):
    """Runs `without_numba.py`, where neither it nor any process that it starts can load Numba."""
    (tmp_path / "numba.py").write_text("raise ModuleNotFoundError(\"No module named 'numba'\")")
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    tests = Path(__file__).with_name("without_numba.py")
    command = [sys.executable, "-m", "pytest", "--quiet", "--basetemp", tmp_path / "inner", tests]
    run = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True)
    assert run.returncode == 0, run.stdout.decode()


@pytest.fixture
def new_kernel(tmp_path, monkeypatch):
    """Gives the same kernel each time, as a new process would find it."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (source := tmp_path / "adding.py").write_text("def add(n):\n    return n + 1\n")
    return lambda: kernel(runpy.run_path(str(source), run_name="runpy")["add"])


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("share", [0, 0.5])
def test_a_cut_off_cache_file_is_compiled_again_and_mended(new_kernel, tmp_path, ending, share):
    assert new_kernel()(1) == 2
    (file,) = tmp_path.rglob(f"*.{ending}")
    os.truncate(file, int(file.stat().st_size * share))
    for hits in (0, 1):
        add = new_kernel()
        assert (add(1), add.stats.cache_hits.total()) == (2, hits)


def test_a_cache_that_can_be_neither_read_nor_written_is_done_without(new_kernel, tmp_path):
    new_kernel()(1)
    (index,) = tmp_path.rglob("*.nbi")
    index.unlink()
    index.mkdir()
    assert new_kernel()(1) == 2
