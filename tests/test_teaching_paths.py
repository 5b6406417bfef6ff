"""The paths through the course in docs/teaching.md, against what each lesson says that it needs."""

import re
from pathlib import Path

import pytest

from cardgrid.teaching.markup import source
from cardgrid.teaching.notebook_files import read

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
ROWS = re.findall(r"(?m)^\| ([^|]+) \| (\d+) \| (\d\d[^|]*) \|", PAGE.partition("## Paths")[2])
LESSONS = {
    path.name.partition("-")[0]: path
    for path in sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))
    if not path.name.startswith("00")
}


def needs(lesson):
    text = "\n".join(map(source, read(LESSONS[lesson])["cells"]))
    return set(re.findall(r"\]\((\d\db?)-", re.search(r"\*\*You need\b.*", text)[0]))


def too_early(path):
    return [lesson for i, lesson in enumerate(path) if not needs(lesson) <= set(path[:i])]


@pytest.mark.parametrize(("periods", "lessons"), [x[1:] for x in ROWS], ids=[x[0] for x in ROWS])
def test_each_lesson_of_a_path_comes_after_those_that_it_needs(periods, lessons):
    path = lessons.split(", ")
    assert (too_early(path), len(path)) == ([], int(periods))


def test_the_last_path_is_the_whole_course():
    assert ROWS[-1][2].split(", ") == list(LESSONS)


def test_a_lesson_that_comes_too_early_is_noticed():
    assert too_early(["01", "03", "02"]) == ["03"]
