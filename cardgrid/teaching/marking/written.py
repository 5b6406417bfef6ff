"""The answers in words: what a student put where the teacher's copy has a written solution."""

import re
from difflib import get_close_matches
from itertools import takewhile
from typing import NamedTuple

from cardgrid.i18n import LANGUAGES, say, speaking
from cardgrid.teaching.marking.lessons import Lesson
from cardgrid.teaching.marking.workings import sections, under
from cardgrid.teaching.markup import WRITTEN, Cell, headings, source, without_comments

LONGEST = 4000  # characters of one answer
_HEADING = re.compile(r" {0,3}#{1,4} ")


class Asked(NamedTuple):
    heading: str
    cell: int
    after: int  # how many cells after its heading's
    question: str  # the paragraph before the answer


def asked_in(lesson: Lesson) -> list[Asked]:
    found, heading, start = [], "", 0
    for i, cell in enumerate(lesson.cells):
        block = WRITTEN.search(source(cell)) if cell["cell_type"] != "code" else None
        titles = [each for each in headings(cell) if len(each[1]) <= 4]
        if above := [each for each in titles if block and each.start() < block.start()]:
            heading, start = above[-1][2].strip(), i
        if block:
            before = source(lesson.cells[i - 1]) if i > start else ""
            text = without_comments(source(cell)[: block.start()].strip() or before)
            found.append(Asked(heading, i, i - start, text.strip().rpartition("\n\n")[2]))
        if titles:
            heading, start = titles[-1][2].strip(), i
    return found


def answers_in(cells: list[Cell], lesson: Lesson) -> list[str]:
    """For each question, the lines under it that did not come with the lesson."""
    prose = [WRITTEN.sub("", source(cell)) for cell in lesson.cells if cell["cell_type"] != "code"]
    given = [line.strip() for text in prose for line in without_comments(text).splitlines()]
    answers = []
    for asked in asked_in(lesson):
        lines = _lines_under(asked, cells, str(lesson.cells[asked.cell].get("id")))
        text = "\n".join(_theirs(line[:LONGEST], given) for line in lines[:200])
        answers.append(re.sub(r"\n{3,}", "\n\n", text).strip()[:LONGEST])
    return answers


def _lines_under(asked: Asked, cells: list[Cell], cell_id: str) -> list[str]:
    section = under(asked.heading, sections(cells)) if asked.heading else range(0)
    if section:
        start = min(section.start + asked.after, section.stop - 1)
    else:
        start = next((i for i, cell in enumerate(cells) if cell["id"] == cell_id), len(cells))
    run = takewhile(lambda cell: cell["cell_type"] != "code", cells[start:])
    lines = "\n\n".join(map(source, run)).splitlines()
    if section and start == section.start:
        titles = [line for line in lines if _HEADING.match(line)]
        for title in get_close_matches(f"### {asked.heading}", titles, 1, 0.5):
            lines = lines[lines.index(title) + 1 :]
    return list(takewhile(lambda line: not _HEADING.match(line), lines))


def _theirs(line: str, given: list[str]) -> str:
    for code in LANGUAGES:
        with speaking(code):
            prompt = re.escape(say("Double-click here to write your answer."))
        line = re.sub(rf"\*?{prompt}\*?", "", line)
    line = without_comments(line).rstrip()
    if start := next((x for x in given if len(x) > 30 and line.startswith(x)), ""):
        return line.removeprefix(start).strip()
    return "" if get_close_matches(line.strip()[:1000], given, 1, 0.8) else line  # reworded since
