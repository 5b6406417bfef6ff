"""A notebook's questions as a page to print, and the same page with the answers."""

import re
from html import escape
from pathlib import Path
from typing import Any

import mistune
from latex2mathml.converter import convert

from cardgrid.classroom.answers import Number, OneOf
from cardgrid.classroom.checks import EXERCISES, RIGHT, echo
from cardgrid.classroom.predictions import PREDICTIONS, written
from cardgrid.i18n import language, say, speaking
from cardgrid.teaching.questions import Question, checks_in, is_solved, questions
from cardgrid.teaching.student_copies import (
    HELD,
    WRITTEN,
    Cell,
    Notebook,
    is_notes,
    language_of,
    source,
    without_solutions,
)

_MATH = re.compile(r"(```.*?```|`[^`]*`)|(?<!\\)(\$\$?)(?!\$)(.+?)(?<!\\)\2", re.S)
_ONLY_BLANKS = re.compile(r"(\s*#.*\n)*(\s*\w+ = \.\.\.(  #.*)?)*\s*")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_ROOM = '<div class="room"></div>'


def worksheet(notebook: Notebook, *, key: bool) -> str | None:
    """The worksheet as HTML or, with `key`, the answer key. None if there is no question."""
    with speaking(language_of(notebook)):
        asked = [_question(question, key) for question in questions(notebook)]
        if not asked:
            return None
        notes = [_markdown(source(cell)) for cell in notebook["cells"] if key and is_notes(cell)]
        body = "".join(f"<section>{part}</section>" for part in asked)
        return _page(_title(notebook), body + "".join(f"<aside>{n}</aside>" for n in notes), key)


def _title(notebook: Notebook) -> str:
    prose = "\n".join(source(cell) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    found = re.search(r"^# +(.+)", HELD.sub("", prose), re.M)
    return found[1] if found else say("Worksheet")


def _page(title: str, body: str, key: bool) -> str:
    style = Path(__file__).with_name("worksheet.css").read_text(encoding="utf-8")
    kind = say("Answer key") if key else say("Worksheet")
    blanks = "".join(f"<span>{label}</span>" for label in (say("Name"), say("Date")))
    return (
        f'<!doctype html>\n<html lang="{language()}"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{escape(title)} ({kind})</title><style>{style}</style>\n"
        f"<header><b>{kind}</b>{'' if key else blanks}</header>\n"
        f"<main><h1>{_inline(title)}</h1>\n{body}</main></html>\n"
    )


def _question(question: Question, key: bool) -> str:
    if question.prediction:
        return "".join(map(_outputs, question.cells)) + _prediction(question.prediction, key)
    cells = "".join(_cell(cell, key) for cell in question.cells)
    room = "" if key or _ROOM in cells else _ROOM
    return f"<h2>{_inline(question.heading)}</h2>{cells}{room}"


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


def _cell(cell: Cell, key: bool) -> str:
    if cell["cell_type"] == "markdown":
        pieces = WRITTEN.split(source(cell))
        frame = '<div class="answer">{}</div>' if key else _ROOM
        return "".join(
            frame.format(_markdown(piece)) if i % 2 else _markdown(piece)
            for i, piece in enumerate(pieces)
        )
    if not is_solved(cell):
        return _outputs(cell)
    if key:
        solution = _code(re.sub(r"(?m)^.*(BEGIN|END) SOLUTION.*\n?", "", source(cell)))
        slips = "".join(map(_usual_slips, checks_in(cell)))
        return f'<div class="answer">{_verdicts(cell)}{solution}{slips}</div>'
    return _code(without_solutions(cell)) + _ROOM


def _code(code: str) -> str:
    """Code as it is printed: without its checks, and not at all if it is only blanks."""
    code = re.sub(r"(?m)^(cg\.)?check\((.*\)$|(.|\n)*?^\)$)", "", code).strip()
    return "" if _ONLY_BLANKS.fullmatch(code) else f"<pre>{escape(code)}</pre>"


def _verdicts(cell: Cell) -> str:
    """What the solution's checks said: the answer in bold, then the reason."""
    texts = [output.get("data", {}).get("text/plain", "") for output in cell["outputs"]]
    said = [text.partition(". ") for text in texts if text.startswith(RIGHT)]
    return "".join(f"<p><b>{escape(a + stop)}</b>{escape(why)}</p>" for a, stop, why in said)


def _usual_slips(name: str) -> str:
    wanted = EXERCISES.make(name)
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
    data = output.get("data") or {"text/plain": output.get("text", "")}
    if "image/png" in data:
        alt = escape(data.get("text/plain", ""))
        return f'<img alt="{alt}" src="data:image/png;base64,{escape(data["image/png"])}">'
    return str(data.get("text/html") or f"<pre>{escape(data.get('text/plain', ''))}</pre>")


def _inline(text: str) -> str:
    return _markdown(text).strip().removeprefix("<p>").removesuffix("</p>")


def _markdown(text: str) -> str:
    """Markdown as HTML, with formulas as MathML, which a browser prints with no network."""
    formulas = []

    def set_aside(found: re.Match[str]) -> str:
        if found[1]:
            return found[1]
        formulas.append(_formula(found[3], "block" if found[2] == "$$" else "inline"))
        return f"\ue000{len(formulas) - 1}\ue001"

    html = str(mistune.html(_MATH.sub(set_aside, HELD.sub("", text))))
    return re.sub("\ue000(\\d+)\ue001", lambda found: formulas[int(found[1])], html)


def _formula(latex: str, display: str) -> str:
    try:
        return convert(latex, display=display)
    except Exception:  # the converter's errors share no base class
        return f"<code>{escape(latex)}</code>"
