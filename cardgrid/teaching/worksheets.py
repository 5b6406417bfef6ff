"""A notebook's questions as a page to print, and the same page with the answers."""

import re
from html import escape
from pathlib import Path
from typing import Any

from cardgrid.classroom.answers import Number, OneOf, echo
from cardgrid.classroom.checks import EXERCISES, RIGHT
from cardgrid.classroom.predictions import PREDICTIONS, written
from cardgrid.i18n import say, speaking
from cardgrid.teaching.answer_names import using_answers
from cardgrid.teaching.markup import (
    COMPUTER,
    PAPER,
    WRITTEN,
    Cell,
    Notebook,
    asks,
    headings,
    is_solved,
    language_of,
    source,
    split_notes,
    tags,
)
from cardgrid.teaching.pages import inline, markdown, page
from cardgrid.teaching.paper_figures import deck_table, position_in, position_tables
from cardgrid.teaching.questions import Question, checks_in, names_in, questions, title_of
from cardgrid.teaching.student_copies import student_cells

_ONLY_BLANKS = re.compile(r"(\s*#.*\n)*(\s*\w+ = \.\.\.(  #.*)?)*\s*")
_DECK = re.compile(r"(?m)^<!-- *deck *-->$")
_ROOM = '<div class="room"></div>'


def worksheet(notebook: Notebook, *, key: bool) -> str | None:
    """The worksheet as HTML or, with `key`, the answer key. None if there is no question."""
    lesson, notes = split_notes(notebook)
    solved = filter(is_solved, lesson)
    blanks = {id(cell): source(blank) for cell, blank in student_cells(notebook)}
    hidden = {id(cell): blanks[id(cell)] for cell in [*using_answers(lesson), *solved]}
    with speaking(language_of(notebook)):
        asked = [_question(question, key, hidden) for question in questions(notebook, paper=True)]
        if not asked:
            return None
        body = "".join(f"<section>{part}</section>" for part in asked)
        if any(COMPUTER in tags(cell) and any(map(asks, headings(cell))) for cell in lesson):
            gaps = say("The numbers are the notebook’s. What needs a computer is left out.")
            body = f"<p><small>{gaps}</small></p>{body}"
        aside = f"<aside>{''.join(map(_note, notes))}</aside>" if key and notes else ""
        title = title_of(lesson) or say("Worksheet")
        kind = say("Answer key") if key else say("Worksheet")
        blanks_for = () if key else (say("Name"), say("Date"))
        style = Path(__file__).with_name("worksheets.css").read_text(encoding="utf-8")
        return page(
            title, body + aside, kind=kind, blanks=blanks_for, heading=inline(title), style=style
        )


def _note(cell: Cell) -> str:
    if cell["cell_type"] == "code":
        return _code(source(cell)) + _outputs(cell)
    return markdown(source(cell))


def _question(question: Question, key: bool, hidden: dict[int, str]) -> str:
    """`hidden` has the student's code for each cell, by its id, whose output may be an answer."""
    if question.prediction:
        return "".join(map(_outputs, question.cells)) + _prediction(question.prediction, key)
    worked = any(PAPER in tags(cell) and is_solved(cell) for cell in question.cells)
    parts = [_cell(cell, key, hidden.get(id(cell)), worked) for cell in question.cells]
    if not question.heading:
        return "".join(parts)
    if worked:  # the working comes before the check's verdict
        is_code = [cell["cell_type"] == "code" and is_solved(cell) for cell in question.cells]
        parts = [part for _, part in sorted(zip(is_code, parts, strict=True), key=lambda x: x[0])]
    cells = "".join(parts)
    room = "" if key or _ROOM in cells else _ROOM
    return f"<h2>{inline(question.heading)}</h2>{cells}{room}"


def _prediction(name: str, key: bool) -> str:
    guess = PREDICTIONS.make(name)
    heading = say("Predict.")
    asked = f"<p><b>{heading}</b> {escape(guess.question)}</p>"
    options = "".join(f'<span class="option">☐ {escape(one)}</span>' for one in guess.options)
    if key:
        answer = f"<b>{escape(written(guess, guess.answer))}</b><br>{escape(guess.why)}"
        return f'{asked}<div class="answer">{answer}</div>'
    blank = say("Your guess") + f' <span class="blank"></span>{" %" * guess.percent}'
    return f"{asked}<p>{options or blank}</p>"


def _cell(cell: Cell, key: bool, blank: str | None, worked: bool) -> str:
    """A question that is `worked` on paper shows no code."""
    if cell["cell_type"] == "markdown" or (cell["cell_type"] == "raw" and is_solved(cell)):
        pieces = WRITTEN.split(_DECK.sub(lambda _: f"\n{deck_table()}\n", source(cell)))
        frame = '<div class="answer">{}</div>' if key else _ROOM
        return "".join(
            frame.format(markdown(piece)) if i % 2 else markdown(piece)
            for i, piece in enumerate(pieces)
        )
    if is_solved(cell) and not key:
        return "" if worked else _code(blank or "") + _ROOM
    if blank is None and not checks_in(cell):
        return _outputs(cell)
    if not key:
        return ""
    solution = "" if worked else re.sub(r"(?m)^.*(BEGIN|END) SOLUTION.*\n?", "", source(cell))
    slips = "".join(map(_usual_slips, names_in(cell)))
    if is_solved(cell):
        return f'<div class="answer">{_verdicts(cell)}{_code(solution)}{slips}</div>'
    shown = (_verdicts(cell) or _outputs(cell)) + slips
    return f'<div class="answer">{shown}</div>' if shown else ""


def _code(code: str) -> str:
    """Code as it is printed: without its checks, and not at all if it is only blanks."""
    code = re.sub(r"(?m)^(cg\.)?check\((.*\)$|(.|\n)*?^\)$)", "", code).strip()
    return "" if _ONLY_BLANKS.fullmatch(code) else f"<pre>{escape(code)}</pre>"


def _verdicts(cell: Cell) -> str:
    """What the solution's checks said: the answer in bold, then the reason."""
    texts = [output.get("data", {}).get("text/plain", "") for output in cell["outputs"]]
    texts += [line for output in cell["outputs"] for line in output.get("text", "").splitlines()]
    said = [text.partition(". ") for text in texts if text.startswith(RIGHT)]
    return "".join(f"<p><b>{escape(a + stop)}</b>{escape(why)}</p>" for a, stop, why in said)


def _usual_slips(name: str) -> str:
    try:
        wanted = EXERCISES.make(name)
    except ValueError:  # not an exercise, or one that the notebook itself defines
        return ""
    if not (isinstance(wanted, Number | OneOf) and wanted.wrong):
        return ""
    by_hint: dict[str, list[str]] = {}
    for answer, hint in wanted.wrong.items():
        by_hint.setdefault(hint, []).append(echo(answer))
    items = (f"<li><b>{escape('; '.join(a))}</b> → {escape(h)}</li>" for h, a in by_hint.items())
    return (
        "<small>"
        + say("Usual wrong answers, and a hint for each")
        + f"<ul>{''.join(items)}</ul></small>"
    )


def _outputs(cell: Cell) -> str:
    return "".join(map(_output, cell.get("outputs", [])))


def _output(output: dict[str, Any]) -> str:
    if output["output_type"] == "error":
        return f"<pre>{escape(output['ename'])}: {escape(output['evalue'])}</pre>"
    data = output.get("data") or {"text/plain": output.get("text", "")}
    if position := position_in(data.get("text/plain", "")):
        return position_tables(position)
    if "image/png" in data:
        alt = escape(data.get("text/plain", ""))
        return f'<img alt="{alt}" src="data:image/png;base64,{escape(data["image/png"])}">'
    return str(data.get("text/html") or f"<pre>{escape(data.get('text/plain', ''))}</pre>")
