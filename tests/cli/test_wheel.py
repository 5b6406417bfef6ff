"""The kit as a wheel, used far from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from cardgrid.teaching.course import FIRST, files_under, sources
from cardgrid.teaching.labextension import copy_extension
from cardgrid.teaching.site import pyodide

ROOT = Path(__file__).parents[2]
LITTER = ["notebooks/.ipynb_checkpoints/a.ipynb", "cardgrid/__pycache__/a.nbi", "data/.DS_Store"]


def names(folder):
    return {name.as_posix() for name, _ in files_under(folder)}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The unpacked wheel of a checkout that has been worked in."""
    source = tmp_path_factory.mktemp("source")
    for folder in ("cardgrid", "data", "notebooks"):
        shutil.copytree(ROOT / folder, source / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, source)
    for name in LITTER:
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).touch()
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, check=True
    )
    (wheel,) = source.glob("dist/*.whl")
    target = tmp_path_factory.mktemp("installed")
    shutil.unpack_archive(wheel, target, "zip")
    return target


@pytest.fixture
def python(installed, tmp_path):
    def run(*words):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        command = [sys.executable, "-B", *words]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    assert str(installed) in run("-c", "import cardgrid._files as f; print(f.shipped('data'))")
    return run


def test_it_holds_the_code_the_data_and_the_lessons_and_no_litter(installed):
    package = installed / "cardgrid"
    held = {path.relative_to(package).as_posix() for path in package.rglob("*") if path.is_file()}
    beside = {f"{top}/{name}" for top in ("data", "notebooks") for name in names(ROOT / top)}
    assert held == names(ROOT / "cardgrid") | beside


def test_it_installs_the_extension_that_cardgrid_lab_uses(installed, tmp_path):
    (shared,) = installed.glob("*.data/data/share/jupyter/labextensions/cardgrid")
    assert names(shared) == names(copy_extension(tmp_path))


def test_it_hands_out_the_course(python, tmp_path):
    python("-m", "cardgrid", "lab", "--copy-only")
    assert names(tmp_path / "cardgrid-lessons") == {name.as_posix() for name in sources("en")}
    assert (tmp_path / "cardgrid-lessons" / FIRST).exists()


def test_it_builds_a_site_with_no_solution_anywhere(python, tmp_path):
    python("-m", "cardgrid", "site", "site", "--lang", "fr")
    site = tmp_path / "site"
    assert 'set_language(\\"fr' in (site / "files" / FIRST).read_text(encoding="utf-8")
    assert not [path for path in site.glob("files/*.ipynb") if b"BEGIN SOL" in path.read_bytes()]
    (kit,) = site.glob("wheels/cardgrid-*.whl")
    with zipfile.ZipFile(kit) as wheel:
        assert {f"cardgrid/data/{name}" for name in names(ROOT / "data")} <= set(wheel.namelist())
        assert not [name for name in wheel.namelist() if name.endswith(".ipynb")]
    settings = json.loads((site / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    assert "fr_FR" in json.dumps(settings["settingsOverrides"])
    assert pyodide.public_address() in (site / "start" / "plan.js").read_text("utf-8")


def test_conda_gets_the_same_versions_as_pip():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    conda = set(re.findall(r"- ([\w-]+>=\S+)", (ROOT / "environment.yml").read_text()))
    assert conda - {line.partition(";")[0] for line in needed} == {
        f"python{project['requires-python']}"
    }
