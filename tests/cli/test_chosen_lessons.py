"""`--lessons` and `cg.hand_out`: some of the course, and a teacher's own lessons."""

import json
import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cardgrid.classroom.student_names import name_in
from cardgrid.cli import main
from cardgrid.i18n import speaking
from cardgrid.teaching import course, jupyterlab
from cardgrid.teaching.hand_out import hand_out
from cardgrid.teaching.handouts import find_notebooks
from cardgrid.teaching.markup import source
from cardgrid.teaching.selection import chosen

OWN = "mine/two dice.ipynb"


@pytest.fixture(autouse=True)
def own_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    cells = [
        new_markdown_cell("# Dés\n![](die.png) See [the key](key.ipynb).\n### Exercise 1\nSum?"),
        new_code_cell('# BEGIN SOLUTION\nx = 6 * 7\n# END SOLUTION\ncg.check("dice.sum", x)'),
    ]
    nbformat.write(new_notebook(cells=cells), OWN)
    beside = {"dice_lesson.py": "import more_lesson", "more_lesson.py": "", "next_lesson.py": ""}
    for name, text in (beside | {"die.png": "", "key.txt": ""}).items():
        Path("mine", name).write_text(text)


def lab(*words):
    return main(["lab", "out", "--copy-only", *words])


def handed_out():
    return sorted(name.as_posix() for name, _ in course.files_under(Path("out")))


def text(path):
    return "\n".join(map(source, json.loads(Path(path).read_bytes())["cells"]))


def dead_links():
    return [
        (path.name, link)
        for path in Path("out").rglob("*.ipynb")
        for link in re.findall(r"\]\(([^):#]+\.(?:ipynb|png))", text(path))
        if not (path.parent / unquote(link)).exists()
    ]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_chosen_set_has_what_it_needs_and_points_to_nothing_else(lang):
    assert lab("--lang", lang, "--lessons", "00-01,4", OWN) == 0
    assert handed_out() == [
        course.FIRST,
        "01-rules.ipynb",
        "04-my-deal.ipynb",
        "dice_lesson.py",
        "die.png",
        "more_lesson.py",
        "two dice.ipynb",
    ]
    assert dead_links() == []
    rows = re.findall(r"(?m)^\| \[(\w+)", text(f"out/{course.FIRST}"))
    assert rows == ["01", "04", "Dés"]
    assert "05 ·" not in text("out/04-my-deal.ipynb")
    assert "6 * 7" not in text("out/two dice.ipynb")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_whole_course_loses_no_link(lang):
    assert lab("--lang", lang, "--solutions") == 0
    assert dead_links() == []
    for name, path in course.sources(lang).items():
        assert Path("out", name).read_bytes() == course.lesson(path, solutions=True)


def test_a_copy_with_questions_asks_for_a_name_and_draws_its_own_sample():
    assert lab("--lang", "fr", "--lessons", "0", "1", "2", OWN) == 0
    first = {path.name[:2]: text(path).partition("\n")[0] for path in Path("out").glob("*.ipynb")}
    assert (first["01"].split(), first["tw"]) == (["Ton", "nom", ":"], "Your name: ")
    assert first["00"].startswith("# ")
    copy = nbformat.read("out/02-one-card.ipynb", 4)
    nbformat.validate(copy)
    assert name_in(copy) == ""
    copy.cells[0].source += "Ada O’Hara"
    assert name_in(copy) == "Ada O’Hara"
    assert "my_seed()" in text("out/02-one-card.ipynb")


def test_next_week_opens_on_the_new_lesson_which_links_to_last_weeks(monkeypatch):
    opened = []
    monkeypatch.setattr(jupyterlab, "launch", lambda *given: opened.append(given[-1]))
    assert "02-one-card.ipynb" in repr(hand_out("02", to="out"))
    assert main(["lab", "out", "--lessons", "04"]) == 0
    assert opened == ["04-my-deal.ipynb"]
    assert "](02-one-card.ipynb)" in text("out/04-my-deal.ipynb")


@pytest.mark.parametrize(
    ("word", "keys"),
    [("2", "02"), ("2B", "02b"), ("02-04", "02 02b 03 04"), ("02b-04b", "02b 03 04 04b")],
)
def test_a_lesson_between_two_others_is_chosen_by_its_letter_or_in_a_range(word, keys, monkeypatch):
    kit = [Path(f"{key}-a.ipynb") for key in ("04b", "02", "02b", "03", "04")]
    monkeypatch.setattr(course, "sources", lambda _: {name: name for name in kit})
    assert [x.name for x in chosen([word], "en", solutions=False)] == [
        f"{key}-a.ipynb" for key in keys.split()
    ]


@pytest.mark.parametrize(
    ("words", "said"),
    [(["13"], "from 00 to 12"), (["5-2"], "no lesson"), ([""], "no lesson"), ([OWN], "markers")],
)
def test_a_bad_choice_hands_out_nothing(words, said, capsys):
    Path("mine/more_lesson.py").write_text("# BEGIN SOLUTION\n1\n# END SOLUTION\n")
    assert lab("--lessons", *words) == 2
    assert said in capsys.readouterr().err
    assert not Path("out").exists()


def test_the_folder_with_the_solutions_is_not_taken_for_the_students():
    with pytest.raises(ValueError, match="your own copy"):
        hand_out([OWN], to="mine")


def test_worksheets_are_chosen_as_lessons_are():
    names = [path.name.partition("-")[0] for path in find_notebooks(["02-03,", "4B,8"], "en")]
    assert names == ["02", "02b", "03", "04b", "08"]
    with pytest.raises(ValueError, match="from 00 to 12"):
        find_notebooks(["13"], "en")


def test_worksheets_need_no_terminal():
    with speaking("fr"):
        shown = hand_out("02b", to="out", paper=True)
    assert handed_out() == ["keys/fr/02b-events.html", "students/fr/02b-events.html"]
    assert '<a href="out/students/fr/02b-events.html">' in shown._repr_html_()
    with pytest.raises(ValueError, match="not both"):
        hand_out("02b", to="out", paper=True, site=True)


def test_all_means_the_whole_course_on_paper_too():
    assert find_notebooks(["all"], "en") == find_notebooks([], "en")
