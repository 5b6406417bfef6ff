"""What a teacher writes in a notebook to keep a part from students: solutions and notes."""

import re
from typing import Any

from cardgrid.i18n import LANGUAGES, say

Notebook = dict[str, Any]
Cell = dict[str, Any]

PAPER, COMPUTER = "paper", "computer"  # tags: only for the worksheet; not for the worksheet

BLOCK = re.compile(
    r"^([ \t]*)#+ *BEGIN SOLUTION[ \t]*\n(.*?)^[ \t]*#+ *END SOLUTION[ \t]*$", re.M | re.S
)
WRITTEN = re.compile(r"<!-- *BEGIN SOLUTION *-->(.*?)<!-- *END SOLUTION *-->", re.S)
HELD = re.compile(r"<!--=(.*?)-->", re.S)
CODE_OR_COMMENT = re.compile(r"(```.*?```|`[^`\n]*`)|<!--(.*?)-->", re.S)
CALL = r"""\b{}\(\s*["']([^"']+)["']"""
_HEADING = re.compile(r"```.*?```|<!--.*?-->|^ {0,3}(#{1,6}) +([^\n]*)", re.M | re.S)


def source(cell: Cell) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n")


def tags(cell: Cell) -> list[str]:
    found = cell.get("metadata", {}).get("tags")
    return list(map(str, found)) if isinstance(found, list) else []


def about(cell: Cell, problem: object) -> str:
    """A problem, after the first line of its cell that is no marker."""
    lines = [line.strip() for line in source(cell).splitlines() if line.strip()]
    telling = [line for line in lines if not re.fullmatch(r"\W*(BEGIN|END) SOLUTION\W*", line)]
    start = (telling or lines or [""])[0][:50]
    return say('Cell "{start}": {problem}', start=start, problem=problem)


def language_of(notebook: Notebook) -> str:
    code = "\n".join(source(cell) for cell in notebook["cells"] if cell["cell_type"] == "code")
    chosen = re.findall(r"""(?m)^[^#\n]*set_language\(["']([\w-]+)""", code)
    return next((lang for lang in chosen if lang != "en" and lang in LANGUAGES), "en")


def solutions_in(cell: Cell) -> re.Pattern[str]:
    """The pattern of a solution in this kind of cell. Its last group is the solution itself."""
    return BLOCK if cell["cell_type"] == "code" else WRITTEN


def is_solved(cell: Cell) -> bool:
    return bool(solutions_in(cell).search(source(cell)))


def without_comments(markdown: str) -> str:
    """Markdown as a reader sees it. A comment that is quoted as code stays."""
    return CODE_OR_COMMENT.sub(lambda found: found[1] or "", HELD.sub("", markdown))


def headings(cell: Cell) -> list[re.Match[str]]:
    """A cell's headings, as (hashes, text), less those of its written solutions."""
    text = source(cell) if cell["cell_type"] == "markdown" else ""
    masked = WRITTEN.sub(lambda found: "_" * len(found[0]), text)
    return [found for found in _HEADING.finditer(masked) if found[1]]


def asks(heading: re.Match[str]) -> bool:
    """Is this the heading of a question?"""
    words = "|".join(re.escape(w) for each in LANGUAGES.values() for w in each.question_headings)
    return 2 <= len(heading[1]) <= 4 and bool(re.match(rf"({words})\b", heading[2]))


def is_notes(cell: Cell) -> bool:
    """Does the cell start with the heading of the teacher's notes?"""
    titles = "|".join(re.escape(each.notes_heading) for each in LANGUAGES.values())
    text = source(cell).replace("’", "'")
    return cell["cell_type"] == "markdown" and bool(re.match(rf"\s*#+ *({titles})", text, re.I))


def split_notes(notebook: Notebook, *, paper: bool = False) -> tuple[list[Cell], list[Cell]]:
    """The cells of the lesson, and those of the notes, which may close it in several cells.

    The cells that are only for the worksheet are left out, unless it is for `paper`.
    """
    cells = [cell for cell in notebook["cells"] if paper or PAPER not in tags(cell)]
    end = len(cells)
    for i, cell in enumerate(cells):
        begun = any(each["cell_type"] == "code" or is_solved(each) for each in cells[:i])
        if is_notes(cell) and begun and not any(resumes(later, cell) for later in cells[i + 1 :]):
            end = i
            break
    lesson = [cell for cell in cells[:end] if not _is_kept_back(cell)]
    return lesson, [*filter(_is_kept_back, cells[:end]), *cells[end:]]


def _is_kept_back(cell: Cell) -> bool:
    """Notes, or text that Jupyter Book would remove. Such code stays: later cells may need it."""
    return is_notes(cell) or (cell["cell_type"] != "code" and "remove-cell" in tags(cell))


def resumes(cell: Cell, notes: Cell) -> bool:
    """Is this cell plainly the lesson's: a question, or a heading no lower than that of `notes`?"""
    if is_notes(cell):
        return False
    if cell["cell_type"] == "code":
        return is_solved(cell) or bool(re.search(CALL.format("(?:check|predict)"), source(cell)))
    level = len(source(notes).lstrip()) - len(source(notes).lstrip().lstrip("#"))
    return is_solved(cell) or any(len(h[1]) <= level or asks(h) for h in headings(cell))
