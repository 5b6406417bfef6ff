"""Quizzes and their keys as pages to print: one student's, or the whole class's."""

from collections.abc import Sequence

from cardgrid.classroom.quiz_questions import Question, answer_text, as_html, figure, how_to_answer
from cardgrid.i18n import say
from cardgrid.teaching.pages import page, text
from cardgrid.teaching.quiz.keys import Keys, Paper

_ON_A_PAGE = 4  # a longer quiz has the student's name beside every question
_COLUMNS = 8
_STYLE = """
@media print { body > header, main > h1, main > p { display: none; } }
@media screen { article { margin-top: 8mm; padding-top: 6mm; border-top: 3px double #777; } }
article + article { break-before: page; }
article > header { justify-content: space-between; }
article > header b { font-size: 13pt; }
article h1 { margin: 2mm 0 1mm; font-size: 16pt; }
h2 small { float: right; font-weight: normal; }
small { color: #555; }
article { font-size: 10pt; line-height: 1.35; }
article section { position: relative; padding: 2mm 0; }
article h2 { font-size: 11pt; }
section:has(.reply) { min-height: 38mm; padding-bottom: 11mm; }
.reply { position: absolute; right: 0; bottom: 2mm; margin: 0; }
.blank { width: 45mm; }
article:has(.answer) section > :is(p, table), .answer { font-size: 9pt; margin: 1mm 0; }
.answer p { margin: 0.5mm 0; }
.answer ul { margin: 0; padding-left: 5mm; font-size: 8pt; }
.class { width: 100%; margin-bottom: 5mm; break-inside: auto; font-size: 9.5pt; }
.class :is(th, td) { padding: 0.6mm 2mm; }
.class tr { break-inside: avoid; }
"""


def quiz_page(keys: Keys, papers: Sequence[Paper]) -> str:
    body = "".join(_paper(keys, paper, key=False) for paper in papers)
    return _page(papers, body, say("Quiz"))


def key_page(keys: Keys, papers: Sequence[Paper]) -> str:
    """Several students' keys come after a table of all their answers."""
    body = _class_table(keys, papers) if len(papers) > 1 else ""
    body += "".join(_paper(keys, paper, key=True) for paper in papers)
    return _page(papers, body, say("Answer key"))


def _page(papers: Sequence[Paper], body: str, kind: str) -> str:
    if len(papers) == 1:
        title, advice = papers[0].label, say("Print this page from the browser.")
    else:
        title = say("The whole class")
        advice = say("Each student starts on a new page, so print on one side of the paper.")
    return page(title, f"<p>{text(advice)}</p>{body}", kind=kind, style=_STYLE)


def _paper(keys: Keys, paper: Paper, *, key: bool) -> str:
    name = f"<small>{text(paper.label)}</small>" if len(keys.kinds) > _ON_A_PAGE else ""
    sections = "".join(
        f"<section><h2>{n}. {text(title)}{name}</h2>{as_html(question)}"
        f"{_solution(question) if key else _blank()}</section>"
        for n, (title, question) in enumerate(
            zip(keys.kinds.values(), paper.questions, strict=True), 1
        )
    )
    title = say("{title}: answer key", title=keys.title) if key else keys.title
    rule = say("An answer within 0.5% of the true value is right.") if key else how_to_answer()
    return (
        f"<article><header><b>{text(paper.label)}</b><small>quiz-{text(paper.code)}</small></header>"
        f"<h1>{text(title)}</h1><p>{text(rule)}</p>{sections}</article>\n"
    )


def _blank() -> str:
    label = text(say("Your answer"))
    return f'<p class="reply">{label} <span class="blank"></span></p>'


def _solution(question: Question) -> str:
    answer = text(say("Answer: {answer}.", answer=answer_text(question.answer)))
    slips = "".join(f"<li><b>{figure(x)}</b> → {text(hint)}</li>" for x, hint in question.wrong)
    return (
        f'<div class="answer"><p><b>{answer}</b> {text(question.working)}</p>'
        f"{slips and f'<ul>{slips}</ul>'}</div>"
    )


def _class_table(keys: Keys, papers: Sequence[Paper]) -> str:
    tables = ""
    for start in range(0, len(keys.kinds), _COLUMNS):
        places = range(len(keys.kinds))[start : start + _COLUMNS]
        head = "".join(f"<th>{at + 1}</th>" for at in places)
        rows = "".join(
            f"<tr><td>{text(paper.label)}</td>"
            + "".join(f"<td>{figure(paper.questions[at].answer)}</td>" for at in places)
            for paper in papers
        )
        corner = text(say("Student"))
        tables += f'<table class="class"><thead><tr><th>{corner}</th>{head}</thead>{rows}</table>'
    title = text(say("{title}: answer key", title=keys.title))
    return f"<article><h1>{title}</h1>{tables}</article>\n"
