"""What was written against a release goes on working. The .json files here are never edited."""

import ast
import json
from importlib import import_module
from importlib.util import find_spec

import pytest

import cardgrid as cg
from release import surface

RELEASES = {path.stem: json.loads(path.read_bytes()) for path in surface.HERE.glob("*.json")}
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def each(part):
    cases = {f"{tag}-{k}": (k, v) for tag, it in RELEASES.items() for k, v in it[part].items()}
    return pytest.mark.parametrize(("name", "promised"), cases.values(), ids=cases)


def breaks(old, new):
    """How a call that fitted the `old` arguments could fail, or change, with the `new` ones."""
    if old is None:
        return []
    now = {name: (at, kind, default) for at, (name, kind, default) in enumerate(new)}
    found = [name for name, kind, default in new if default == "required" and "VAR" not in kind]
    found = [
        f"{name} is required" for name in found if [name, "required"] not in [o[::2] for o in old]
    ]
    for at, (name, kind, default) in enumerate(old):
        if name not in now:
            found.append(f"{name} has gone")
        elif now[name][1] not in (kind, POSITIONAL[1]) or (
            kind in POSITIONAL and now[name][0] != at
        ):
            found.append(f"{name} has moved")
        elif default not in ("required", now[name][2]):
            found.append(f"{name} has another default")
    return found


@pytest.fixture(scope="module")
def samples():
    return surface.samples()


@each("names")
def test_a_name_takes_what_it_took(name, promised):
    assert breaks(promised, surface.arguments(surface.find(name))) == []
    module, _, attribute = name.partition(":")
    assert attribute in import_module(module).__all__


@each("attributes")
def test_a_result_has_what_it_had(name, promised, samples):
    assert promised
    for attribute, arguments in promised.items():
        assert breaks(arguments, surface.arguments(getattr(samples[name], attribute))) == []


@each("commands")
def test_a_command_keeps_its_options(name, promised):
    assert set(promised) <= set(surface.flags()[name])


@pytest.mark.parametrize(
    "module", sorted({m for r in RELEASES.values() for m in r["modules to run"]})
)
def test_a_module_of_the_docs_can_still_be_run(module):
    spec = find_spec(module)
    if spec.submodule_search_locations:
        assert find_spec(f"{module}.__main__")
    else:
        assert 'if __name__ == "__main__":' in spec.loader.get_source(module)


def verdicts_of(cells, monkeypatch):
    """Run code as a notebook would, drawing what each cell shows. Returns what `check` said."""
    verdicts, check = [], cg.check
    monkeypatch.setitem(vars(cg), "check", lambda *a: verdicts.append(check(*a)) or verdicts[-1])

    def display(*things):
        for thing in things:
            getattr(thing, "_repr_mimebundle_", lambda: None)()
            repr(thing)

    names = {"__name__": "__main__", "display": display}
    for cell in cells:
        tree = ast.parse(cell)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, "<cell>", "exec"), names)
        if last:
            display(eval(compile(ast.Expression(last.value), "<cell>", "eval"), names))
    return verdicts


@each("notebooks")
def test_a_notebook_runs_and_its_solutions_are_accepted(name, promised, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    verdicts = verdicts_of(promised, monkeypatch)
    assert len(verdicts) == sum(cell.count("cg.check(") for cell in promised)
    assert [verdict for verdict in verdicts if not verdict] == []


def test_each_kind_of_break_is_noticed():
    old = surface.arguments(lambda a, b=1, *, c=2: None)
    assert breaks(old, surface.arguments(lambda a, b=1, c=2, *, d=3: None)) == []
    assert breaks(old, surface.arguments(lambda a, b=1: None)) == ["c has gone"]
    assert breaks(old, surface.arguments(lambda a, *, b=1, c=2: None)) == ["b has moved"]
    assert breaks(old, surface.arguments(lambda a, b=5, *, c=2: None)) == ["b has another default"]
    assert breaks(old, surface.arguments(lambda a, b=1, *, c=2, d: None)) == ["d is required"]
