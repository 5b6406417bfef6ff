"""A student's quiz as a notebook, and the answers read back from it.

Answers go in raw cells, where "3,5" and "35 %" are no error and no kernel is needed.
"""

import re
from html import escape

from cardgrid.classroom.calculations import calculated
from cardgrid.classroom.handins import QUIZ_KEY
from cardgrid.classroom.quiz_questions import Question, how_to_answer, how_to_type
from cardgrid.classroom.student_names import name_cell
from cardgrid.i18n import LANGUAGES, say, speaking
from cardgrid.teaching.markup import Cell, Notebook, source, tags
from cardgrid.teaching.quiz.keys import Keys, Paper

_CODE = re.compile(r"\bquiz-([0-9a-f]{8}-[0-9a-f]{12})\b")
_LONGEST = 2000  # characters of one answer's cell that are looked at


def notebook(keys: Keys, paper: Paper) -> Notebook:
    typing = say(
        "Type each answer in the box under its question, then save the notebook and hand it in."
    )
    top = f"# {_escaped(keys.title)}\n\n{how_to_answer()} {typing}\n\n{how_to_type()}"
    cells = [name_cell(paper.label), _text("top", top)]
    for n, (title, question) in enumerate(
        zip(keys.kinds.values(), paper.questions, strict=True), 1
    ):
        cells.append(_text(f"question-{n}", f"### {n}. {_escaped(title)}\n\n{_asked(question)}"))
        label = say("Answer {n}: ", n=n)
        cells.append(_cell("raw", f"answer-{n}", label, tags=[f"answer-{n}"]))
    rough = "# " + say("Your calculator. Nothing in this cell is marked.")
    cells.append(_cell("code", "calculator", f"{rough}\nfrom math import comb, sqrt\n\n"))
    cells[-1] |= {"outputs": [], "execution_count": None}
    cells.append(_text("code", f"<small>quiz-{paper.code}</small>"))
    kernel = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, QUIZ_KEY: {"version": 1, "code": paper.code}}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def code_in(handin: Notebook) -> str:
    """The code of the paper that this is, or "". It stands twice, as some editors drop metadata."""
    ours = handin.get("metadata", {}).get(QUIZ_KEY)
    places = [f"quiz-{ours.get('code')}"] if isinstance(ours, dict) else []
    places += [source(cell) for cell in handin["cells"] if cell["cell_type"] == "markdown"]
    return next((found[1] for place in places if (found := _CODE.search(place))), "")


def answers_in(handin: Notebook) -> dict[int, str]:
    """What was typed for each question that has its label or its cell, of whatever type."""
    label, found = _label(), {}
    for cell in handin["cells"]:
        before, *pieces = label.split(source(cell))
        typed = dict(zip(map(int, pieces[::2]), pieces[1::2], strict=True))
        if own := re.search(r"\banswer-(\d{1,3})\b", " ".join([*tags(cell), cell.get("id", "")])):
            typed[int(own[1])] = typed.get(int(own[1]), "").strip() or (
                "" if len(typed) > 1 else before
            )
        for n, text in typed.items():
            if text.strip() or n not in found:
                found[n] = text.strip()[:_LONGEST]
    return found


def final(typed: str) -> str:
    """The line that holds the answer: the last that can be read, or else the last."""
    lines = [line.strip() for line in typed.splitlines() if line.strip()] or [""]
    return next((line for line in reversed(lines) if calculated(line)), lines[-1])


def _label() -> re.Pattern[str]:
    """ "Answer 3:" in any of the kit's languages, or "answer_3 =" in a cell turned into code."""
    words = []
    for lang in LANGUAGES:
        with speaking(lang):
            words.append(re.escape(say("Answer {n}: ", n=0).split()[0]).replace("é", "[ée]"))
    return re.compile(
        rf"(?im)^[ *]{{0,9}}(?:{'|'.join(words)})[ _]?(\d{{1,3}})(?:[^\S\n]?[:=]\**|(?=\s))"
    )


def _asked(question: Question) -> str:
    rows = [[_escaped(cell).replace("|", "&#124;") for cell in row] for row in question.table]
    if rows:
        rows.insert(1, [":--"] + [":-:"] * (len(rows[0]) - 1))
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return "\n\n".join(filter(None, [*map(_escaped, question.text.splitlines()), table]))


def _escaped(words: str) -> str:
    """Plain text as Markdown. The span keeps two dollar signs from making a formula."""
    text = re.sub(
        r"[\\`*_\[\]~$]|^[#+-]", lambda c: f"&#{ord(c[0])};", escape(words.strip(), False)
    )
    return text.replace("&#36;", "<span>&#36;</span>")


def _text(id: str, words: str) -> Cell:
    return _cell("markdown", id, words, editable=False)


def _cell(kind: str, id: str, words: str, **metadata: object) -> Cell:
    return {
        "cell_type": kind,
        "id": id,
        "metadata": {"deletable": False, **metadata},
        "source": words,
    }
