"""What looks meant for the teacher, and would still reach a student.

Only what is left once the solutions and the notes are out is looked at. A comment is taken for a
marker when it says nothing else, so that one which only mentions a solution passes.
"""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path

from cardgrid.i18n import LANGUAGES, say
from cardgrid.teaching import markup
from cardgrid.teaching.markup import BLOCK, CODE_OR_COMMENT, Cell, Notebook, source

VOUCHED = "for-students"  # a cell's tag: only a broken marker of our own is then refused

# Words are compared in lower case, without accents, and with a space for all that is no letter.
_TEACHER = r"(?:teacher|instructor|enseignante?|prof|professeure?)s?"
_ANSWER = r"(?:solution|soln|sol|answer|reponse|corrige|correction)s?"
_HIDDEN = r"hidden|hide|secret|private|cachee?s?|rubric|bareme|mark(?:ing)? scheme"
_SECRET = rf"(?:{_TEACHER}|{_ANSWER}|{_HIDDEN})"
_FILLER = (
    r"(?:of|the|for|to|de|du|des|la|le|les|l|s|a|aux?|pour|only|seulement|reservee?|model|sample"
    r"|key|notes?|tests?|code|cell|block|no|prompt)"
)
_LABEL = rf"(?:{_FILLER} )*{_SECRET}(?: (?:{_SECRET}|{_FILLER}))*"
_OPEN, _CLOSE = "(?:begin|start|debut)", "(?:end|stop|fin)"
_EDGE = rf"(?:{_OPEN}|{_CLOSE})s?"
_FOR_TEACHER = (
    rf"(?:{_TEACHER}|teaching)(?: s)? (?:notes?|guide|key|only|version|corner|tips?)"
    rf"|(?:(?:notes?|guide|corrige|reserve|fiche) )(?:{_FILLER} )*{_TEACHER}"
    rf"|(?:for|pour) (?:{_FILLER} )*{_TEACHER}(?: only)?"
    r"|answer key|mark(?:ing)? scheme|notes? pedagogiques?|corrige"
)
_OTHER_TOOLS = r"(?:hidden tests?(?: .*)?|assignment config|autotest .*|hashed autotest .*)"
# Names for a part of a notebook that holds no answer.
_PLAIN_PART = (
    r"(?:set|up|setup|init|initiali[sz]ation|imports?|config|configuration|settings|parameters"
    r"|parametres|constants|helpers?|functions?|data|donnees|preamble|preparation|boilerplate"
    r"|plots?|plotting|charts?|figure|table|demo|examples?|exemples?|intro|introduction|toc"
    r"|section|part|partie|questions?|exercises?|exercices?|activity|activite|lesson|lecon"
    r"|optional|provided|given|starter|code|of|the|de|du|des|la|le|l|\w)"
)
_ABOUT_THE_CLASS = re.compile(
    rf"(?<!your )(?<!ta )(?<!votre )\b(?:{_SECRET}|students?|pupils?|eleves?|misconceptions?"
    r"|expect|timing|them to|they should)\b"
)
_SPELLINGS = ("begin", "solution", "answer", "hidden", "teacher", "enseignant", "notes")
_OURS = re.compile(r"(BEGIN|END)[ _-]*SOLUTION\b")
_STRING = re.compile(r"""\"{3}|'{3}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(#.*)""")
_BRACKETED = re.compile(r"<!?[-–—]+[^<>\n]*>|\{%.*?%\}|\[[^\]\n]*\](?![(\[])|</?[A-Za-z_-]+>")
_PLACEHOLDER = re.compile(
    r"(?i)(?:\s*(?:#.*|def .*|(?:\w+ *= *|return )?\.\.\.(?: *#.*)?|(?:cg\.)?check\(.*"
    r"|.*\b(?:your|ta|votre) (?:answer|code|réponse)\b.*)(?:\n|$))*+\W*"
)


def leaks(notebook: Notebook) -> list[str]:
    """Each reason not to hand this notebook out, with its cell and what to do."""
    lesson, _ = markup.split_notes(notebook)
    closed = {
        found[1]
        for cell in lesson
        for text in _comments(cell)
        if text.isupper() and (found := re.fullmatch(rf"{_CLOSE} (?:of )?(.+)", _words(text)))
    }
    found_in = [
        (cell, next(_faults(cell, closed, _may_answer(lesson, i)), ""))
        for i, cell in enumerate(lesson)
    ]
    found_in += _after_notes(notebook, lesson)
    vouch = say(
        "If all that is left in the cell is for students, give it the tag {tag}.", tag=VOUCHED
    )
    return [
        markup.about(cell, fault if _OURS.search(_left(cell)) else f"{fault} {vouch}")
        for cell, fault in found_in
        if fault
        and (VOUCHED not in markup.tags(cell) or _OURS.search(_left(cell)) or _nested(cell))
    ]


def module_leaks(folder: Path) -> list[str]:
    return [leak for path in sorted(folder.glob("*_lesson.py")) for leak in marked_module(path)]


def marked_module(path: Path) -> list[str]:
    """A lesson's module is handed out whole, so a solution marker hides nothing there."""
    if path.suffix != ".py" or not BLOCK.search(path.read_text("utf-8", "replace")):
        return []
    return [
        say(
            "{file} has solution markers, and students get this file whole. "
            "Move the solution to the notebook, or delete the markers.",
            file=path.name,
        )
    ]


def _may_answer(lesson: list[Cell], i: int) -> bool:
    """Could a hidden part of this cell be an answer? Not imports, or code far from a question."""
    if lesson[i]["cell_type"] != "code":
        return True
    lines = source(lesson[i]).splitlines()
    if all(re.fullmatch(r"(?:(?:import|from|%\w+) [^#;]*|#[^a-z\d]*)?", line) for line in lines):
        return False
    above = [heading for cell in lesson[:i] for heading in markup.headings(cell)]
    levels = [len(heading[1]) for heading in above]
    under_a_question = any(
        markup.asks(heading) and all(level > levels[n] for level in levels[n + 1 :])
        for n, heading in enumerate(above)
    )
    asked = i > 0 and lesson[i - 1]["cell_type"] != "code" and "?" in source(lesson[i - 1])
    section = takewhile(lambda cell: not markup.headings(cell), lesson[i:])
    return under_a_question or asked or any("check(" in source(cell) for cell in section)


def _faults(cell: Cell, closed: set[str], may_answer: bool) -> Iterator[str]:
    is_code = cell["cell_type"] == "code"
    begin, end = (
        f"# {edge} SOLUTION" if is_code else f"<!-- {edge} SOLUTION -->"
        for edge in ("BEGIN", "END")
    )
    fix = say(
        "Put what students must not see between the lines {begin} and {end}, in one cell. "
        "If it is meant for them, reword or delete the marker.",
        begin=begin,
        end=end,
    )
    ours = r"#+ *(BEGIN|END) SOLUTION" if is_code else r"<!-- *(BEGIN|END) SOLUTION *-->"
    inside = [block[block.re.groups] for block in markup.solutions_in(cell).finditer(source(cell))]
    markers = [begin for solution in inside if re.search(ours, solution)]
    markers += [text for text in _comments(cell) if _is_marker(text, closed, may_answer)]
    for marker in [*markers, *_labels(cell)]:
        if re.fullmatch(ours, marker):
            yield say(
                "The marker {marker} has no partner in this cell. Each {begin} needs its {end}, "
                "on a line of its own, in the same cell.",
                marker=marker,
                begin=begin,
                end=end,
            )
        elif re.fullmatch(r"(# |<!-- )(BEGIN|END) SOLUTION( -->)?", marker):
            yield (
                say("The marker {marker} is unknown in this kind of cell.", marker=marker)
                + " "
                + fix
            )
        else:
            yield say("The marker {marker} is unknown.", marker=marker[:60]) + " " + fix
    if label := _secret_metadata(cell, may_answer):
        yield say("The tag or metadata “{label}” is an unknown marker.", label=label) + " " + fix
    if line := _notes_heading(cell):
        yield say(
            "“{line}” is an unknown marker here, so students would get these notes. Give the "
            "notes a markdown cell of their own, which starts with the heading {headings}.",
            line=line[:60],
            headings=" / ".join(f"## {each.notes_heading}" for each in LANGUAGES.values()),
        )
    if not is_code and "<!--" in re.sub(r"(?s)```.*?```|`[^`\n]*`", "", _visible(cell)):
        yield say("A comment opens with <!-- and never closes. End it with -->.")


def _after_notes(notebook: Notebook, lesson: list[Cell]) -> Iterator[tuple[Cell, str]]:
    """A cell after notes in mid-lesson may be more of them."""
    cells = [cell for cell in notebook["cells"] if source(cell).strip()]
    first = next((i for i, cell in enumerate(cells) if markup.is_notes(cell)), len(cells))
    for i, cell in enumerate(cells[first + 1 :], first + 1):
        if any(cell is each for each in lesson) and (
            _goes_on_with(cells[i - 1], cell) or _answers(cell, cells[:first], cells[i:])
        ):
            yield (
                cell,
                say(
                    "It follows the teacher’s notes, and students would get it. If it is part of "
                    "the notes, merge it with them, or move them all to the end. If it is not, "
                    "start it with a heading as large as theirs."
                ),
            )


def _goes_on_with(notes: Cell, cell: Cell) -> bool:
    """Is this text right after notes, with a subheading or talk of the class?"""
    if not markup.is_notes(notes) or cell["cell_type"] == "code" or markup.resumes(cell, notes):
        return False
    return bool(
        markup.headings(cell) or _ABOUT_THE_CLASS.search(_unaccented(_visible(cell)).lower())
    )


def _answers(cell: Cell, before: list[Cell], rest: list[Cell]) -> bool:
    """After the last solution: is it headed as answers, or does it go over an earlier question?"""
    if any(map(markup.is_solved, rest)):
        return False
    titled = any(re.match(rf"{_LABEL}\b", _words(each[2])) for each in markup.headings(cell))
    return titled or any(_questions(cell) & _questions(earlier) for earlier in before)


def _questions(cell: Cell) -> set[str]:
    """The names that a cell checks, and its numbered questions: "Exercise 1"."""
    asked = (each[2] for each in markup.headings(cell) if markup.asks(each))
    numbered = {found[0] for heading in asked if (found := re.match(r"\w+ \d+", heading))}
    return numbered | set(re.findall(markup.CALL.format("check"), source(cell)))


def _nested(cell: Cell) -> bool:
    """Does a solution begin inside another?"""
    blocks = markup.solutions_in(cell).finditer(source(cell))
    return any(_OURS.search(block[block.re.groups]) for block in blocks)


def _left(cell: Cell) -> str:
    return markup.solutions_in(cell).sub("", source(cell))


def _visible(cell: Cell) -> str:
    return markup.without_comments(_left(cell))


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def _words(text: str) -> str:
    """The words of `text` in plain lower case, with a slip in one of `_SPELLINGS` put right."""
    plain = _unaccented(text[:200])
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?i:(?<=\bbegin)|(?<=\bend))(?=(?i:sol|ans))", " ", plain)
    words = re.findall("[a-z]+", spaced.lower())[:12]
    mended = ([*get_close_matches(word, _SPELLINGS, 1, 0.8), word][0] for word in words)
    return " ".join(
        a if a == "being" and not text.isupper() else b for a, b in zip(words, mended, strict=True)
    )


def _comments(cell: Cell) -> Iterator[str]:
    """Where a marker may stand: in a comment or brackets, or in capitals on a line of its own."""
    text = _left(cell)
    if cell["cell_type"] == "code":
        for line in text.splitlines():
            yield from (found[1].strip() for found in _STRING.finditer(line) if found[1])
            if re.fullmatch(r"\s*<!--.*-->\s*|[^\w#]*(BEGIN|END) SOLUTION\W*", line):
                yield line.strip()
        return
    yield from (m[0] for m in CODE_OR_COMMENT.finditer(markup.HELD.sub("", text)) if m[2])
    prose = re.sub(r"(?<!`)`[^`\n]+`(?!`)", "", _visible(cell))
    yield from (found for found in _BRACKETED.findall(prose) if found.isupper() or found[0] != "[")
    for line in map(str.strip, prose.splitlines()):
        ours = re.fullmatch(r"(?i)\W*(begin|end)[ _-]*solution\W*", line)
        if ours or line.isupper() or (cell["cell_type"] == "raw" and line.startswith("#")):
            yield line


def _is_marker(text: str, closed: set[str], may_answer: bool) -> bool:
    """Does it open or close something secret, or in capitals what could be an answer?"""
    words = _words(text)
    if re.fullmatch(rf"{_EDGE} {_LABEL}|{_LABEL} {_EDGE}(?: here)?|{_OTHER_TOOLS}", words):
        return text.isupper() or not re.search(r"\b(for|to|hidden tests? \w+)\b", words)
    if _OURS.match(text.lstrip("#<!-–— ")):
        return True
    opened = re.fullmatch(rf"{_OPEN} (?:of )?(.+)", words) if text.isupper() else None
    short = re.fullmatch(r"begin (?!here|with|by)\w+( \w+)?", words)
    if not opened or not (short or opened[1] in closed):
        return False
    if re.search(rf"\b(?:{_SECRET}|solu\w+|spoilers?|key|tests?)\b", opened[1]):
        return True
    plain = opened[1] != "code" and re.fullmatch(rf"(?:{_PLAIN_PART}\b ?)+", opened[1])
    return may_answer and not plain


def _labels(cell: Cell) -> Iterator[str]:
    """Markers with no end, such as `x = 3  # SOLUTION`, where there is something to give away."""
    left = _left(cell)
    for text in _comments(cell):
        label, _, said = text.partition(":")
        words, said = _words(label), said.strip(" *->")
        is_label = re.fullmatch(_LABEL, words)
        if cell["cell_type"] == "code":
            before, _, after = left.partition(text)
            trails = bool(before.rpartition("\n")[2].strip())
            line = before.rpartition("\n")[2] if trails else said or after
            gives = not _PLACEHOLDER.fullmatch(line) and (
                trails or said or not markup.is_solved(cell)
            )
            plain = words in ("solution", "corrige") and not trails and said in ("", "true")
            if (is_label and gives and (label.isupper() or plain)) or (
                re.fullmatch(_FOR_TEACHER, words)
            ):
                yield text
        elif text.startswith(("<", "{")):  # what a comment itself says is never handed out
            if is_label and not said:
                yield text
        elif is_label and not _PLACEHOLDER.fullmatch(said or left.partition(text)[2]):
            yield text
    if cell["cell_type"] != "code":
        marked = r"(?m)^(?:\*\*SOLUTION:?\*\*(?=.*\w)|(?:```|:::)+ *\{?(?:solution|otter)\b.*)"
        marked += r"""|<\w+ [^>]*class=["'](?:solution|teacher)\b[^>]*>"""
        yield from re.findall(marked, _visible(cell))


def _notes_heading(cell: Cell) -> str:
    """A line that announces notes or a key: a heading, a label before a colon, or all its line."""
    for line in _visible(cell).splitlines() if cell["cell_type"] != "code" else ():
        lead = re.match(r"\W*(\*\*.+?\*\*|[^:]*)", re.sub(r"<[^>]*>", " ", line))
        words = _words(lead[1]) if lead else ""
        words = re.sub(rf"^(?:the|les?) (?={_TEACHER}|notes)", "", words)
        is_heading = re.match(r"\s*#", line)
        if re.match(rf"(?:{_FOR_TEACHER})" + (r"\b" if is_heading else "$"), words):
            return line.strip()
    return ""


def _secret_metadata(cell: Cell, may_answer: bool) -> str:
    """The tag or key by which another tool would hide this cell."""
    metadata = cell.get("metadata", {})
    nbgrader = metadata.get("nbgrader")
    labels = [*markup.tags(cell), *(key for key, value in metadata.items() if value)]
    if isinstance(nbgrader, dict) and nbgrader.get("solution"):
        labels.append("nbgrader solution")
    blank = markup.is_solved(cell) or _PLACEHOLDER.fullmatch(source(cell))
    for label in labels:
        words = _words(label)
        if re.search(rf"\b{_ANSWER}\b", words):
            if not blank and words != "solution first":  # the question, in the exercise extension
                return label
        elif words == "remove cell":
            if may_answer and not blank:
                return label
        elif re.search(rf"\b{_TEACHER}\b", words) or (
            re.fullmatch(_LABEL, words) and not words.startswith("hide")
        ):
            return label
    return ""
