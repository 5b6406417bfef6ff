"""The class report: for the teacher alone, since it names students."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import mean

from cardgrid.i18n import say
from cardgrid.teaching.marking.feedback import feedback_of
from cardgrid.teaching.marking.guess_charts import guesses_shown
from cardgrid.teaching.marking.marked import Marked, Result
from cardgrid.teaching.marking.outcomes import (
    SIGNS,
    badge,
    css_class,
    fraction,
    question,
    style,
    word,
)
from cardgrid.teaching.marking.summary import (
    Class,
    Misconception,
    Unmarked,
    misconceptions,
    results_of,
)
from cardgrid.teaching.pages import page, text

_MOST_NAMES = 40


def report_page(marked: Class) -> str:
    pages = {pupil.name: f"student{i}" for i, pupil in enumerate(marked.pupils)}
    lessons = marked.by_lesson()
    parts = [f'<p class="lead">{text(marked.headline())}</p>']
    if len(lessons) > 1:
        parts.append(_contents(lessons))
    parts.append(_pairs(say("Not marked"), list(map(_why_not, marked.unmarked))))
    parts.append(_pairs(say("To look at"), marked.notes()))
    parts += [f'<article id="part{i}">{_lesson(x, pages)}</article>' for i, x in enumerate(lessons)]
    strays = defaultdict(list)
    for each in marked.strays:
        strays[each.reason].append(each.file)
    parts.append(_pairs(say("Other files"), [(why, "\n".join(x)) for why, x in strays.items()]))
    # Each opens over the report, since JupyterLab's viewer cannot follow a link to another file.
    back = f'<a href="#back">← {say("Back to the report")}</a>'
    for pupil in marked.pupils:
        parts.append(f'<div class="over" id="{pages[pupil.name]}">{back}{feedback_of(pupil)}</div>')
    return page(say("How the class did"), "".join(parts), kind=say("Class report"), style=style())


def _why_not(unmarked: Unmarked) -> tuple[str, str]:
    if not unmarked.student:
        return unmarked.file, unmarked.reason
    return unmarked.student, f"{unmarked.file}\n{unmarked.reason}"


def _contents(lessons: list[list[Marked]]) -> str:
    rows = [
        f'<td><a href="#part{i}">{text(files[0].title)}</a></td>'
        + _figures(len(files), _mean(files))
        for i, files in enumerate(lessons)
    ]
    return _table([say("Lesson"), say("Hand-ins"), say("Mean mark")], rows, figures=1)


def _pairs(heading: str, pairs: Sequence[tuple[str, str]]) -> str:
    rows = "".join(f'<tr><td class="who">{text(a)}</td><td>{text(b)}</td></tr>' for a, b in pairs)
    return f'<div class="notice"><h2>{heading}</h2><table>{rows}</table></div>' if pairs else ""


def _lesson(files: list[Marked], pages: Mapping[str, str]) -> str:
    score = f'<span class="score"><small>{say("Mean mark")}</small> {_mean(files)}</span>'
    parts = {
        say("How each exercise went"): _exercises(files),
        say("The class’s misconceptions"): _misconceptions(files),
        say("Guesses beside the truth"): _guesses(files),
        say("Written answers"): _written(files),
        say("Each student"): _students(files, pages),
    }
    body = "".join(f"<h3>{heading}</h3>{html}" for heading, html in parts.items() if html)
    return f"<h2><span>{text(files[0].title)}</span>{score}</h2>{body}"


def _exercises(files: list[Marked]) -> str:
    rows, columns, quiz = [], results_of(files), bool(files[0].roster)
    kept = any(result.first_try is not None for file in files for result in file.results)
    for results in columns.values():
        counts = Counter(result.outcome for result in results)
        bar = "".join(
            f'<span class="{css_class(x)}" style="flex:{counts[x]}" title="{word(x, quiz)}">'
            f"{SIGNS[x] * (counts[x] > len(results) / 8)} {counts[x]}</span>"
            for x in SIGNS
            if counts[x]
        )
        tried = [result.first_try for result in results if result.first_try is not None]
        first = [fraction(sum(tried), len(tried)) if tried else "–"] * kept
        rows.append(
            f'<td>{text(results[0].title)}</td><td class="wide"><div class="bar">{bar}</div></td>'
            + _figures(fraction(counts["right"], len(results)), *first)
        )
    possible = [x for x in SIGNS if not (quiz and x == "timed out")]
    key = " ".join(f"<span>{badge(x, quiz)} {word(x, quiz)}</span>" for x in possible)
    heads = [say("Exercise"), "", say("Right"), *[say("At the first try")] * kept]
    return _table(heads, rows, figures=2) + f'<p class="key">{key}</p>'


def _misconceptions(files: list[Marked]) -> str:
    found = "".join(map(_misconception, misconceptions(files)))
    about = say("Each is named by the hint that it gets. The commonest comes first.")
    intro = about if found else say("Nobody gave one of the usual wrong answers.")
    others = [(results[0].title, _others(results)) for results in results_of(files).values()]
    rest = "".join(f"<li>{text(title)} · {listed}</li>" for title, listed in others if listed)
    rest = rest and f"<h4>{say('Other wrong answers')}</h4><ul>{rest}</ul>"
    return f'<p class="quiet">{intro}</p>{found}{rest}'


def _misconception(found: Misconception) -> str:
    lines = []
    for title, answer in sorted(found.examples.items()):
        example = f" · {say('for example {answer}', answer=answer)}" if answer else ""
        lines.append(f'<p class="quiet">{text(title + example)}</p>')
    lines.append(f"<p><b>{text(found.hint)}</b></p>")
    if names := [name for name, still in found.students.items() if still]:
        lines.append(f"<small>{text(say('Handed in: {names}.', names=_names(names)))}</small>")
    if names := [name for name, still in found.students.items() if not still]:
        told = say("At the first try only: {names}.", names=_names(names))
        lines.append(f"<small>{text(told)}</small>")
    count = f'<div class="count">{found.count}</div>'
    return f'<div class="misconception">{count}<div>{"".join(lines)}</div></div>'


def _names(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES))


def _others(results: list[Result]) -> str:
    """Where all had the same question, the wrong answers that the lesson has no name for."""
    unnamed = [x for x in results if x.outcome == "wrong" and not (x.misconception or x.question)]
    counts = Counter(result.given for result in unnamed if result.given).most_common(8)
    return " ".join(f"<code>{text(given)}</code>" + f"\u202f×{n}" * (n > 1) for given, n in counts)


def _guesses(files: list[Marked]) -> str:
    guesses = defaultdict(list)
    for file in sorted(files, key=lambda each: -len(each.guesses)):  # for the lesson's order
        for each in file.guesses:
            guesses[each.name].append(each.guess)
    return "".join(guesses_shown(name, made) for name, made in guesses.items())


def _written(files: list[Marked]) -> str:
    answers = defaultdict(list)
    for file in files:
        for asked, answer in file.written:
            answers[asked].append((file.student, answer))
    parts = []
    for asked, pairs in answers.items():
        cards = "".join(f'<p class="words"><b>{text(a)}</b>{text(b)}</p>' for a, b in pairs if b)
        parts += [question(asked), f'<div class="cards">{cards}</div>']
        if silent := [student for student, answer in pairs if not answer]:
            told = say("Nothing written: {names}.", names=_names(silent))
            parts.append(f'<p class="quiet">{text(told)}</p>')
    return "".join(parts)


def _students(files: list[Marked], pages: Mapping[str, str]) -> str:
    rows = []
    for file in files:
        link = f'<a href="#{pages[file.student]}">{text(file.student)}</a>'
        signs = "".join(badge(result.outcome, bool(file.roster)) for result in file.results)
        mark = fraction(file.mark, file.out_of)
        rows.append(f'<li>{link}<span class="signs">{signs}</span><b>{mark}</b></li>')
    return f'<ul class="students">{"".join(rows)}</ul>'


def _mean(files: list[Marked]) -> str:
    return fraction(mean(file.mark for file in files), max(file.out_of for file in files), 1)


def _figures(*figures: object) -> str:
    return "".join(f'<td class="figure">{figure}</td>' for figure in figures)


def _table(headings: list[str], rows: Iterable[str], *, figures: int) -> str:
    """`figures` is the first column that holds numbers."""
    side = ["", ' class="figure"']
    head = [
        f"<th{side[i >= figures]}>{x}</th>" if x else "<td></td>" for i, x in enumerate(headings)
    ]
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{''.join(head)}</tr></thead>{body}</table>"
