"""Every `>>>` example in the README and under docs/ gives the output that it shows."""

import doctest
import re
import runpy
from pathlib import Path

import pytest

import cardgrid as cg
from cardgrid.cli import COMMANDS

ROOT = Path(__file__).parents[1]
DOCS = [page for page in sorted(ROOT.glob("docs/**/*.md")) if b">>> " in page.read_bytes()]


def run_examples(text, name):
    unfenced = re.sub(r"(?m)^ *```.*$", "", text)  # or a closing fence would count as output
    examples = doctest.DocTestParser().get_doctest(
        unfenced, {"__name__": "__main__"}, name, name, 0
    )
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    return doctest.DocTestRunner(verbose=False, optionflags=flags).run(examples)


@pytest.mark.parametrize("page", [ROOT / "README.md", *DOCS], ids=lambda page: page.name)
def test_the_examples_are_true(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = run_examples(page.read_text(encoding="utf-8"), page.name)
    assert tried > 0
    assert failed == 0


@pytest.mark.parametrize(("shown", "failures"), [(2, 0), (3, 1)])
def test_a_wrong_example_is_caught(shown, failures):
    assert run_examples(f"```pycon\n>>> 1 + 1\n{shown}\n```\nProse.", "page").failed == failures


def test_links_between_pages_lead_somewhere():
    broken = [
        f"{page.name}: {target}"
        for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")]
        for target in re.findall(r"\]\(([^):#\s]+)(?:#[^)]*)?\)", _prose(page))
        if not (page.parent / target).exists()
    ]
    assert broken == []


def _prose(page):
    return re.sub(r"(?s)(`+).*?\1", "", page.read_text(encoding="utf-8"))


def test_the_lesson_notes_are_those_of_the_notebooks():
    maker = runpy.run_path(ROOT / "docs" / "make_notes.py")
    saved = maker["PAGE"].read_text(encoding="utf-8")
    assert saved == maker["page"](), "Run: python docs/make_notes.py"


def test_every_public_name_and_command_is_listed():
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert set(re.findall(r"`cg\.(\w+)`", page)) == set(cg.__all__)
    assert set(re.findall(r"`cardgrid (\w+)`", page)) == set(COMMANDS)
