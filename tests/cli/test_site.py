"""What `cardgrid site` may write, and what it takes from a local Pyodide."""

import gzip
import hashlib
import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from cardgrid._files import shipped
from cardgrid.cli import main
from cardgrid.i18n import speaking
from cardgrid.teaching.output_folder import Output, run_tool
from cardgrid.teaching.site import pyodide


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {path.relative_to(folder).as_posix(): path.read_text() for path in found}


def put(folder, contents):
    for name, text in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def fill(folder, contents):
    Output(folder, "site").fill_from(put(folder.with_name("draft"), contents))


def test_a_rebuild_replaces_its_own_files_and_keeps_the_users(tmp_path):
    site = tmp_path / "site"
    fill(site, {"index.html": "1", "files/solution": "42"})
    put(site, {"CNAME": "mine", "files/extra": "mine"})
    fill(site, {"index.html": "2"})
    assert files(site) == {"index.html": "2", "CNAME": "mine", "files/extra": "mine"}
    with pytest.raises(ValueError, match="CNAME was not made by this command"):
        fill(site, {"index.html": "3", "CNAME": "theirs"})
    assert files(site) == {"index.html": "2", "CNAME": "mine", "files/extra": "mine"}


@pytest.mark.parametrize("listing", [None, "{", "[]", '{"files": ["../beside"]}'])
def test_a_folder_that_it_did_not_make_is_left_alone(listing, tmp_path, capsys):
    contents = {"site/index.html": "mine", "beside": "mine"}
    put(tmp_path, contents | ({"site/.cardgrid-site.json": listing} if listing else {}))
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "did not make" in capsys.readouterr().err
    assert files(tmp_path) == contents


def test_a_notebook_that_needs_an_installed_kit_is_left_out_with_a_word(tmp_path, capsys):
    assert main(["site", str(tmp_path / "site"), "--lessons", "what-wins"]) == 2
    said = capsys.readouterr()
    assert "what-wins.ipynb is left out: it needs an installed kit" in said.out + said.err
    assert not (tmp_path / "site").exists()


def test_a_french_teachers_site_has_the_french_solutions_and_menus(tmp_path):
    site = tmp_path / "site"
    assert main(["site", str(site), "--lang", "fr", "--solutions"]) == 0
    french = shipped("notebooks") / "fr" / "01-rules.ipynb"
    assert (site / "files" / french.name).read_bytes() == french.read_bytes().replace(
        b"](../", b"]("
    )
    assert (site / "files" / "02-one-card.ipynb").exists()
    assert not (site / "files" / "what-wins.ipynb").exists()
    assert "what-wins" not in (site / "files" / "00-start-here.ipynb").read_text("utf-8")
    assert '"locale": "fr_FR"' in (site / "jupyter-lite.json").read_text()
    assert "Run All Cells" in (site / "api" / "translations" / "fr_FR.json").read_text("utf-8")
    assert ">Python démarre…<" in (site / "lab" / "index.html").read_text("utf-8")
    # With no local Pyodide, it comes from where JupyterLite's own kernel would take it.
    address = pyodide.public_address().encode()
    assert address in (site / "start" / "plan.js").read_bytes()
    assert any(address in file.read_bytes() for file in site.glob("extensions/@*lite/**/*.js"))


@pytest.fixture
def distribution(tmp_path):
    """A mock of Pyodide's full release: pandas is in its lock file, but not on the disk."""
    needs = {name: [] for name in ("pure-eval", "scipy", "pandas", "sympy", *pyodide.NEEDED)}
    needs["ipython"] = ["pure_eval"]
    packages = {name: {"file_name": f"{name}.whl", "depends": needs[name]} for name in needs}
    names = [*pyodide.CORE, *(f"{name}.whl" for name in needs if name != "pandas")]
    lock = {pyodide.LOCK: json.dumps({"packages": packages})}
    return put(tmp_path / "full", dict.fromkeys(names, "") | lock)


def test_only_what_the_course_uses_is_taken_from_a_full_pyodide(distribution, tmp_path):
    pyodide.copy_needed(distribution, tmp_path / "small")
    taken = {*pyodide.NEEDED, "pure-eval", "scipy"}
    assert {path.stem for path in (tmp_path / "small").glob("*.whl")} == taken
    assert set(json.loads((tmp_path / "small" / pyodide.LOCK).read_text())["packages"]) == taken


def test_no_file_of_a_full_pyodide_needs_a_type_that_a_server_may_lack(distribution, tmp_path):
    code = "import('pyodide.asm.mjs'); fetch('pyodide.asm.wasm')"
    put(distribution, {"pyodide.mjs": code, "pyodide.asm.wasm": "interpreter"})
    pyodide.copy_needed(distribution, small := tmp_path / "small")
    assert {path.suffix for path in small.iterdir()} == {".js", ".gzipped", ".json", ".zip", ".whl"}
    assert (small / "pyodide.js").read_text() == (
        "import('pyodide.asm.js'); fetch('pyodide.asm.gzipped')"
    )
    assert gzip.decompress((small / "pyodide.asm.gzipped").read_bytes()) == b"interpreter"


def mock_wheel(folder, name, version, tag):
    path = folder / f"{name}-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        about = f"{name}-{version}.dist-info"
        wheel.writestr(
            f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"
        )
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0")
        for file in ("testing/__init__.py", "tests/test_it.py"):
            wheel.writestr(f"{name}/{file}", "")
    return path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("offered", "taken", "lang", "said"),
    [
        (["2.4.6", "2.5.0", "2.6.0rc1"], "2.4.6", "en", []),
        (["2.5.0", "2.6.0rc1"], "2.5.0", "en", ["numpy 2.4.6", "2.5.0 is used instead"]),
        (["2.6.0rc1"], "2.6.0rc1", "fr", ["numpy 2.4.6", "La préversion 2.6.0rc1"]),
    ],
)
def test_the_locked_numpy_comes_first_then_a_final_one_and_a_substitute_is_named(
    offered, taken, lang, said, tmp_path, monkeypatch
):
    """The real pip, set to like pre-releases, with a folder of mock wheels for PyPI."""
    tag = "cp314-cp314-pyemscripten_2026_0_wasm32"
    for version in offered:
        mock_wheel(tmp_path, "numpy", version, tag)
    packages = {
        name: {"version": version, "file_name": file, "depends": []}
        for name, version, file in [
            ("numpy", "2.4.6", f"numpy-2.4.6-{tag}.whl"),
            ("jedi", "1", mock_wheel(tmp_path, "jedi", "1", "py3-none-any").name),
        ]
    }
    lock = {"info": {"python": "3.14.2", "abi_version": "2026_0"}, "packages": packages}
    draft = put(tmp_path / "draft", {pyodide.LOCK: json.dumps(lock)})
    monkeypatch.setattr(pyodide, "NEEDED", tuple(packages))
    for name, value in {"NO_INDEX": "1", "FIND_LINKS": tmp_path.as_uri(), "PRE": "1"}.items():
        monkeypatch.setenv(f"PIP_{name}", value)
    heard = []
    with speaking(lang):
        pyodide.fetch_packages(draft, heard.append)
    assert len(heard) == bool(said)
    assert all(words in heard[0] for words in said)
    numpy = json.loads((draft / pyodide.LOCK).read_bytes())["packages"]["numpy"]
    assert numpy["version"] == taken
    assert numpy["sha256"] == hashlib.sha256((draft / numpy["file_name"]).read_bytes()).hexdigest()
    with zipfile.ZipFile(draft / numpy["file_name"]) as wheel:
        assert [name for name in wheel.namelist() if ".py" in name] == ["numpy/testing/__init__.py"]


def test_a_pyodide_that_node_cannot_run_is_kept_uncompiled_with_a_word(distribution):
    put(distribution, {"pandas.whl": ""})
    heard = []
    pyodide.precompile(distribution, heard.append)
    assert ["The site will work" in line for line in heard] == [True]


@pytest.mark.parametrize("lost", [pyodide.LOCK, "pyodide.asm.wasm", "pure-eval.whl"])
def test_an_incomplete_pyodide_is_refused_before_any_build(lost, distribution, tmp_path, capsys):
    (distribution / lost).unlink()
    assert main(["site", str(tmp_path / "site"), "--pyodide", str(distribution)]) == 2
    assert f"{lost} is missing" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_missing_tool_is_named_with_its_fix(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    assert main(["pyodide", str(tmp_path / "new")]) == 2
    assert "Node.js" in capsys.readouterr().err
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel.constants", None)
    assert main(["site", str(tmp_path / "new")]) == 2
    assert ".[site]" in capsys.readouterr().err
    assert os.listdir(tmp_path) == []


def test_a_tool_that_fails_is_quoted():
    with pytest.raises(ValueError, match=r"Python failed. It said:\nno room"):
        run_tool("Python", [sys.executable, "-c", "raise SystemExit('no room')"], Path())
