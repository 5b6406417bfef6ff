"""One student's page. It gives hints, and never the answer to an exercise that is not yet right."""

from cardgrid.classroom.predictions import PREDICTIONS, written
from cardgrid.classroom.quiz_questions import table_html
from cardgrid.i18n import say
from cardgrid.teaching.marking.marked import Guessed, Marked, Result
from cardgrid.teaching.marking.outcomes import badge, css_class, fraction, question, style, word
from cardgrid.teaching.marking.students import Pupil
from cardgrid.teaching.pages import page, printable, text

_IN_PRINT = """
@media screen { .pupil { margin-top: 12mm; border-top: 4px double #777; } }
@media print {
  header, main > h1, main > p { display: none; }
  .pupil + .pupil { break-before: page; }
  .pupil article + article { break-before: auto; }
}"""


def feedback_page(pupil: Pupil) -> str:
    return page(pupil.name, "".join(map(_file, pupil.files)), kind=say("Feedback"), style=style())


def feedback_of(pupil: Pupil) -> str:
    """As a part of a longer page."""
    return f"<h1>{text(pupil.name)}</h1>{''.join(map(_file, pupil.files))}"


def every_page(pupils: list[Pupil]) -> str:
    how = say("Each student starts on a new page, so print on one side of the paper.")
    body, css = f"<p>{how}</p>", style() + _IN_PRINT
    for n, pupil in enumerate(pupils):
        body += f'<div class="pupil" style="page:pupil{n}">{feedback_of(pupil)}</div>'
        css += _running_head(f"pupil{n}", pupil.name)
    return page(say("The whole class"), body, kind=say("Feedback"), style=css)


def _running_head(pages: str, name: str) -> str:
    """Every printed sheet says whose it is. Each character is escaped, so a name stays text."""
    content = "".join(f"\\{ord(c):06x}" for c in printable(name))
    return f'@page {pages} {{ @top-right {{ content: "{content}"; font: 9pt sans-serif; }} }}'


def _file(marked: Marked) -> str:
    score = f'<span class="score">{fraction(marked.mark, marked.out_of)}</span>'
    parts = [f"<h2><span>{text(marked.title)}</span>{score}</h2>"]
    parts += [f'<p class="quiet">{text(marked.file)}</p>', *map(_result, marked.results)]
    if marked.guesses:
        heads = "".join(f"<th>{x}</th>" for x in ("", say("Your guess"), say("The answer")))
        rows = "".join(map(_guess, marked.guesses))
        parts += [
            f"<div class='together'><h3>{say('Your guesses')}</h3>",
            f"<table><tr>{heads.replace('<th></th>', '<td></td>')}</tr>{rows}</table></div>",
        ]
    for asked, answer in marked.written:
        words = text(answer) if answer else f"<i>{say('You wrote nothing here.')}</i>"
        parts.append(f'<div class="together">{question(asked)}<p class="words">{words}</p></div>')
    return f"<article>{''.join(parts)}</article>"


def _result(result: Result) -> str:
    quiz = bool(result.question)
    outcome = f'<span class="quiet">{word(result.outcome, quiz)}</span>'
    parts = [f"<h3>{badge(result.outcome, quiz)}<span>{text(result.title)}</span>{outcome}</h3>"]
    if result.question:
        parts.append(f'<p class="quiet">{text(result.question)}</p>{table_html(result.table)}')
    if result.work and result.outcome != "blank":
        parts.append(f"<pre>{text(result.work)}</pre>")
    given = text(say("Your answer: {answer}.", answer=result.given)) if result.given else ""
    first, *more = result.feedback.split("\n")
    if given or first:
        gap = "<br>" if given and result.question else " "
        parts.append(f"<p><b>{given}</b>{gap}{text(first)}</p>")
    for line in (line for line in more if line.strip() not in ("", result.work.strip())):
        block = "<pre>{}</pre>" if line.startswith(("    ", "position = ")) else "<p>{}</p>"
        parts.append(block.format(text(line.strip())))
    return f'<div class="result {css_class(result.outcome)}">{"".join(parts)}</div>'


def _guess(guessed: Guessed) -> str:
    asked = PREDICTIONS.make(guessed.name)
    cells = asked.question, written(asked, guessed.guess), written(asked, asked.answer)
    return "<tr>" + "".join(f"<td>{text(cell)}</td>" for cell in cells) + "</tr>"
