"""Shift+Tab is the manual: each public name has its arguments, an example that runs, and types."""

import doctest
import inspect
import pkgutil
import re
from functools import cached_property
from importlib import import_module
from pathlib import Path

import jedi
import pytest

import cardgrid as cg
from cardgrid.classroom import lessons

PACKAGE = Path(cg.__file__).parent
PUBLIC = ["", ".odds", ".bots", ".simulation", ".classroom", ".classroom.sheets"]
PUBLIC += [".environment"]
# What the public functions give back. Nobody builds these, so their arguments are private.
RESULTS = {
    "engine.game": ["Round"],
    "engine.grid": ["Grid"],
    "engine.moves": ["Move"],
    "analysis.advice": ["Advice", "Verdict"],
    "analysis.which_card": ["Flips", "Choice"],
    "analysis.review": ["Review", "Step"],
    "analysis.solitaire": ["Solitaire"],
    "teaching.tournament.results": ["Tournament"],
}
NOT_BUILT = {"Rounds", "Games", "Estimate", "Scores", "ClassScores", "BotError"}
NOT_BUILT |= {"League", "Forfeit"}
NOT_BUILT |= {name for names in RESULTS.values() for name in names}
WITH_EXAMPLES = [
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(PACKAGE.rglob("*.py"))
    if b">>> " in path.read_bytes()
]


def promised(module, names=None):
    module = import_module(module)
    found = (getattr(module, name) for name in names or module.__all__)
    return [each for each in found if inspect.isfunction(each) or inspect.isclass(each)]


def members(kind):
    """The public methods and properties that the kit itself gave a class."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("cardgrid")]
    found = {k: v for base in reversed(ours) for k, v in vars(base).items() if k[0] != "_"}
    return [getattr(each, "__func__", each) for each in found.values()]


NAMES = [each for module in PUBLIC for each in promised(f"cardgrid{module}")]
NAMES += [each for module in RESULTS for each in promised(f"cardgrid.{module}", RESULTS[module])]
MEMBERS = [member for each in NAMES if inspect.isclass(each) for member in members(each)]
CALLED = list(dict.fromkeys(NAMES + list(filter(inspect.isfunction, MEMBERS))))
PROPERTIES = [each.fget for each in MEMBERS if isinstance(each, property)]
PROPERTIES += [each.func for each in MEMBERS if isinstance(each, cached_property)]


def unexplained(thing):
    """The arguments that have no line of their own in the docstring."""
    is_error = inspect.isclass(thing) and issubclass(thing, BaseException)
    arguments = (
        [] if is_error or thing.__name__ in NOT_BUILT else inspect.signature(thing).parameters
    )
    return [
        name
        for name in arguments
        if name not in ("self", "cls")
        and not re.search(rf"(?m)^ +\**{name}: ", thing.__doc__ or "")
    ]


@pytest.mark.parametrize("thing", CALLED, ids=lambda thing: thing.__qualname__)
def test_names_each_argument_and_has_an_example_and_a_real_type(thing):
    assert unexplained(thing) == []
    assert ">>> " in (thing.__doc__ or "")
    if inspect.isfunction(thing):
        assert not re.fullmatch(r"(typing\.)?Any", str(thing.__annotations__["return"]))


def test_every_property_says_what_it_is():
    assert sorted({each.__qualname__ for each in PROPERTIES if not each.__doc__}) == []


def test_what_a_lesson_promises_is_explained():
    """Its example is the lesson's notebook."""
    modules = [f"{lessons.__name__}.{each.name}" for each in pkgutil.iter_modules(lessons.__path__)]
    things = [
        x for name in modules if hasattr(import_module(name), "__all__") for x in promised(name)
    ]
    assert len(things) > 40
    assert [x.__qualname__ for x in things if not x.__doc__ or unexplained(x)] == []


def test_an_argument_left_out_is_noticed():
    def deal(seed, players):
        """Deal.

        Args:
            seed: the same one gives the same players.
        """

    assert unexplained(deal) == ["players"]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_are_true(module, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.testmod(import_module(module), optionflags=flags, verbose=False)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("module", [f"cardgrid{name}" for name in PUBLIC])
def test_an_editor_sees_every_name_without_running_anything(module):
    project = jedi.Project(PACKAGE.parent)
    seen = jedi.Script(f"import {module} as m\nm.", project=project).complete()
    found = {each.name: {thing.name for thing in each.infer()} for each in seen}
    real = {name: getattr(import_module(module), name) for name in import_module(module).__all__}
    assert [name for name in real if not found.get(name)] == []
    assert [
        name for name in real if callable(real[name]) and real[name].__name__ not in found[name]
    ] == []
