"""`start.py` says why an install failed, and asks only for what each platform can have."""

import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
START = runpy.run_path(ROOT / "start.py")
NO_MATCH = "ERROR: No matching distribution found for numba>=0.61"


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (f"WARNING: Retrying (Retry(total=0)) after NewConnectionError\n{NO_MATCH}", "network"),
        (f"WARNING: Retrying [SSL: CERTIFICATE_VERIFY_FAILED]\n{NO_MATCH}", "certificate"),
        (NO_MATCH, "numba has no ready-made package"),
        ("WARNING: Retrying\nERROR: Failed building wheel for llvmlite", "llvmlite has no ready"),
        ("ERROR: OSError: [Errno 28] No space left on device", "disk is full"),
        ("ERROR: OSError: [WinError 5] Access is denied", "cannot be written"),
        ("HINT: this system does not have Windows Long Path support enabled.", "path is too long"),
        ("ERROR: ResolutionImpossible", "lines above"),
    ],
)
def test_a_failed_install_gives_its_own_cause(said, cause):
    before, _, explained = START["failure"](said).rpartition("\n\n")
    assert before == said
    assert cause in explained
    assert ("Check the network" in explained) == (cause == "network")


@pytest.mark.skipif(os.name == "nt", reason="Windows gives another error for such a path")
def test_a_folder_that_cannot_be_made_is_explained_in_french(tmp_path):
    (tmp_path / "file").touch()
    settings = os.environ | {"CARDGRID_VENV": str(tmp_path / "file" / "venv"), "PYTHONUTF8": "1"}
    command = [sys.executable, "-S", ROOT / "start.py", "--lang", "fr"]
    done = subprocess.run(command, env=settings, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert "L’installation a échoué. Impossible d’écrire" in done.stderr


@pytest.mark.parametrize(
    ("system", "machine", "python", "numba"),
    [
        ("linux", "x86_64", "3.11", [">=0.61"]),
        ("darwin", "arm64", "3.14", [">=0.61"]),
        ("darwin", "x86_64", "3.13", ["<0.63,>=0.61"]),
        ("darwin", "x86_64", "3.14", []),
        ("win32", "ARM64", "3.11", []),
        ("win32", "ARM64", "3.12", [">=0.61"]),
        ("emscripten", "wasm32", "3.13", []),
    ],
)
def test_numba_is_asked_for_only_where_it_has_wheels(system, machine, python, numba):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    platform = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    wanted = [each for each in map(Requirement, listed) if each.name == "numba"]
    assert [str(each.specifier) for each in wanted if each.marker.evaluate(platform)] == numba
