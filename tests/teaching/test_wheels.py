"""What the kit's wheel for the browser holds."""

import ast
import subprocess
import sys
import zipfile

from cardgrid.teaching.site import wheels

TEACHERS = ("cardgrid.teaching", "cardgrid.cli")


def test_the_teachers_tools_are_left_out_and_nothing_that_is_left_imports_them():
    files = wheels.kit_files()
    assert [name for name in files if name.replace("/", ".").startswith(TEACHERS)] == []
    trees = [ast.parse(files[name]) for name in files if name.endswith(".py")]
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            node.body = []  # only editors read it
    nodes = [node for tree in trees for node in ast.walk(tree)]
    used = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            used += [f"{node.module}.{alias.name}" for alias in node.names]
    assert "cardgrid.i18n.say" in used
    assert [name for name in used if name.startswith(TEACHERS)] == []


def test_a_check_works_from_the_wheel_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(wheels, "LIBRARIES", {})
    with zipfile.ZipFile(wheels.pack_all(tmp_path / "wheels")[0]) as wheel:
        wheel.extractall(tmp_path)
    code = "import cardgrid as cg; assert cg.check('02.negative', 0.1); print(cg.__file__)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.startswith(str(tmp_path))
    assert not (tmp_path / "cardgrid" / "teaching").exists()
