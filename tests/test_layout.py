"""What keeps the packages apart. `lint-imports` checks the order of the layers."""

import ast
import re
import sys
import tomllib
from importlib import import_module
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import cardgrid

PACKAGE = Path(cardgrid.__file__).parent
# Names that only look private: Jupyter's, namedtuple's, and the hook of docs/writing-lessons.md.
PROTOCOLS = re.compile(r"_\w*_|_replace|_asdict|_fields|_rehearsal")


def parsed(package):
    """Each module's syntax tree, by its dotted name."""
    paths = {path: path.relative_to(package.parent) for path in sorted(package.rglob("*.py"))}
    return {
        ".".join(name.with_suffix("").parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
        for path, name in paths.items()
    }


def nodes(tree, *kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def imports(tree, modules):
    """The modules that a file imports anywhere, late or for types alone too."""
    found = {alias.name for node in nodes(tree, ast.Import) for alias in node.names}
    for node in nodes(tree, ast.ImportFrom):
        inside = (f"{node.module}.{alias.name}" for alias in node.names)
        found |= {name if name in modules else node.module for name in inside}
    return found


def in_circles(modules):
    """The modules that are left once all that import nothing that is left have gone."""
    left = {name: imports(tree, modules) - {name} for name, tree in modules.items()}
    while ends := [
        name
        for name in left
        if not left[name] & left.keys() or not any(name in used for used in left.values())
    ]:
        left = {name: used for name, used in left.items() if name not in ends}
    return sorted(left)


def trespasses(modules):
    """Each use of a private name that only another of the kit's packages defines."""
    room = {name: name.split(".")[1:2] for name in modules}
    owners = {}
    for name, tree in modules.items():
        defined = [node.name for node in nodes(tree, ast.FunctionDef, ast.ClassDef)]
        defined += [node.id for node in nodes(tree, ast.Name) if isinstance(node.ctx, ast.Store)]
        defined += [n.attr for n in nodes(tree, ast.Attribute) if ast.unparse(n.value) == "self"]
        for each in defined:
            owners.setdefault(each, []).append(room[name])
    found = set()
    for name, tree in modules.items():
        used = [node.attr for node in nodes(tree, ast.Attribute)]
        taken = [(node.module, x.name) for node in nodes(tree, ast.ImportFrom) for x in node.names]
        used += [each for module, each in taken if f"{module}.{each}" not in modules]
        private = [each for each in used if each[0] == "_" and not PROTOCOLS.fullmatch(each)]
        found |= {f"{name}: {x}" for x in private if room[name] not in owners.get(x, [room[name]])}
    return sorted(found)


MODULES = parsed(PACKAGE)


def test_no_files_import_each_other():
    assert in_circles(MODULES) == []


def test_no_package_uses_the_private_names_of_another():
    assert trespasses(MODULES) == []


def test_a_circle_and_a_trespass_are_noticed():
    code = {
        "kit.a": "def f():\n    from kit.b import Game\n    Game()._last",
        "kit.b": "from kit import a, c\nclass Game:\n    _last = None",
        "kit.c": "",
    }
    modules = {name: ast.parse(text) for name, text in code.items()}
    assert in_circles(modules) == ["kit.a", "kit.b"]
    assert trespasses(modules) == ["kit.a: _last"]


@pytest.mark.parametrize(
    ("module", "function"),
    [
        tuple(ast.literal_eval(argument) for argument in call.args[:2])
        for tree in MODULES.values()
        for call in nodes(tree, ast.Call)
        if ast.unparse(call.func) == "drawn_by"
    ],
)
def test_a_renderer_named_in_a_string_exists(module, function):
    assert callable(getattr(import_module(f"cardgrid.{module}"), function))


def test_every_library_that_is_imported_is_declared():
    """But llvmlite, the half of numba whose version numba pins."""
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    extras = [each for listed in project["optional-dependencies"].values() for each in listed]
    declared = {_plain(each) for each in project["dependencies"] + extras}
    used = {name.partition(".")[0] for tree in MODULES.values() for name in imports(tree, MODULES)}
    libraries, installed = (
        used - sys.stdlib_module_names - {"cardgrid", "llvmlite"},
        packages_distributions(),
    )
    assert [
        x for x in sorted(libraries) if not declared & set(map(_plain, installed.get(x, [x])))
    ] == []


def _plain(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")
