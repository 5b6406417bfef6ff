"""A class list, as a school saves it: any CSV, a workbook, or one name on each line."""

import csv
import io
import os
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from cardgrid._errors import WrongType
from cardgrid._files import StrPath, named
from cardgrid.classroom.misspelt_files import suggestion
from cardgrid.classroom.sheets.cells import Cell, Grid, Line, tidy
from cardgrid.classroom.sheets.folders import cannot_read
from cardgrid.classroom.sheets.headings import plain
from cardgrid.classroom.sheets.tabs import MAX_BYTES, MAX_CELLS, Tab
from cardgrid.classroom.sheets.text_files import decode
from cardgrid.classroom.sheets.workbooks import read_workbook
from cardgrid.classroom.student_names import LONGEST_NAME, one_line
from cardgrid.i18n import number, say

MOST_STUDENTS = 2000

_WHO = r"(?:student|pupil|learner|eleve|etudiant|apprenant|participant)e?s?(?: s)?"
_OF = rf"(?: (?:de l|d|de|du|des|of) {_WHO})?"
_HEADINGS = {
    "first": rf"(?:{_WHO} )?(?:(?:first|given|fore) ?names?|first|prenoms?(?: s| 1| usuel)?){_OF}",
    "last": rf"(?:{_WHO} )?(?:(?:last|family|sur) ?names?|last|noms? (?:de famille|d usage)){_OF}",
    "name": rf"(?:{_WHO} )?(?:names?|noms?){_OF}",
    "whole": rf"{_WHO}|(?:{_WHO} )?full ?name|display name|identite|(?:nom complet|noms? (?:et )?"
    rf"prenoms?|prenoms? (?:et )?noms?){_OF}|last(?: name)? first(?: name)?",
    "id": rf"(?:{_WHO} |sis (?:user )?|user ?)?(?:id|ine|identifiant|matricule|login|username)"
    rf"(?: number)?|{_WHO} (?:number|no)|(?:numero|no?) (?:d )?(?:{_WHO}|identification)",
    "email": rf"(?:{_WHO} |adresse (?:de )?)?(?:e ?mail|mail|courriel)(?: address)?",
    "born": r"date of birth|birth ?date|dob|date de naissance|ne(?: e)? le",
}
_NAMES = ("first", "last", "name", "whole")
_REMARK = re.compile(
    r"(?:class|classe|list|liste|roster|register|total|effectif|teacher|professeur|enseignant"
    r"|groupe?|year|annee|terminale|premiere|seconde|exported|printed|generated|edite|imprime"
    rf"|points possible|sep)\b.*|\d+ {_WHO}|.*\b(?:class list|roster|20\d\d (?:20)?\d\d)\b.*"
)


class Student(NamedTuple):
    name: str
    id: str = ""  # such as "email:ana@example.org"; it only tells namesakes apart


class Roster(NamedTuple):
    students: list[Student]
    passed_over: list[str]  # the lines that were not taken for students


def read_roster(roster: StrPath | Iterable[str]) -> Roster:
    """From a file, from text pasted in its place, or from a list of names."""
    source = say("The roster")
    if isinstance(roster, str) and re.search("[\n\r\t]", roster):
        found = _from_tabs([_from_text(roster, source)], source)
    elif isinstance(roster, str | os.PathLike):
        source = os.fspath(roster)
        found = _from_tabs(_open(roster, source), source)
    else:
        names = list(islice(roster, MOST_STUDENTS + 1)) if isinstance(roster, Iterable) else [None]
        if not all(isinstance(name, str) for name in names):
            raise WrongType(
                say(
                    'roster must be a file’s name, or a list of names such as ["Ana", "Bo"], '
                    "not {value}.",
                    value=f"{roster!r:.40}",
                )
            )
        found = Roster([Student(tidy(str(name))) for name in names if tidy(str(name))], [])
    if not found.students:
        raise ValueError(say("{source} holds no names. Write one on each line.", source=source))
    if len(found.students) > MOST_STUDENTS:
        raise _too_large(source)
    if long := [each.name for each in found.students if len(each.name) > LONGEST_NAME]:
        raise ValueError(
            say(
                "{source} has a name of more than {most} characters: “{name}…”. "
                "Put one student on each line.",
                source=source,
                most=LONGEST_NAME,
                name=long[0][:40],
            )
        )
    return found._replace(students=[s._replace(name=one_line(s.name)) for s in found.students])


def _open(path: StrPath, source: str) -> list[Tab]:
    try:
        with named(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(cannot_read(source, error) + suggestion(named(path))) from error
    if len(content) > MAX_BYTES:
        raise _too_large(source)
    if content.startswith(b"PK\x03\x04"):
        return read_workbook(content, source)
    return [_from_text(decode(content, source), source)]


def _from_text(text: str, source: str) -> Tab:
    """The separator is the one that splits the most lines, a comma being the last choice."""
    text = re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))
    if re.match(r"\s*(?:\{\s*[\"\\]|<(?:!doctype|html|\?xml|table))", text, re.IGNORECASE):
        raise ValueError(
            say("{source} is not a list of names. Save it as CSV, xlsx or ods.", source=source)
        )

    def split(separator: str) -> list[list[str]]:
        lines = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        return list(islice(lines, MAX_CELLS))

    try:
        rows = max(map(split, "\t;|,"), key=lambda rows: sum(len(row) > 1 for row in rows))
    except csv.Error:  # a single field of over 100 kB
        raise _too_large(source) from None
    if sum(map(bool, rows)) > 2 * MOST_STUDENTS or sum(map(len, rows)) >= MAX_CELLS:
        raise _too_large(source)
    tab = Tab(source)
    for r, row in enumerate(rows):
        for c, field in enumerate(row):
            if "\n" in field.strip() and text.count('"') % 2:
                raise ValueError(
                    say(
                        "{source}, line {line}: a quotation mark is never closed.",
                        source=source,
                        line=r + 1,
                    )
                )
            tab.put(r, c, field)
    return tab


def _from_tabs(tabs: list[Tab], source: str) -> Roster:
    grids = {tab.name: grid for tab in tabs if (grid := tab.grid()) and not all(map(_hidden, grid))}
    headed = {name: grid for name, grid in grids.items() if _heading_row(grid) is not None}
    if len(chosen := headed or grids) > 1:
        raise ValueError(
            say(
                "{source} has names in several tabs: {tabs}. Save the class’s tab as its own file.",
                source=source,
                tabs=", ".join(chosen),
            )
        )
    return _from_grid(*chosen.values(), source=source) if chosen else Roster([], [])


def _from_grid(grid: Grid, *, source: str) -> Roster:
    at = _heading_row(grid)
    ids: dict[str, int] = {}
    if at is None:
        rows = _without_titles(grid)
        if len(rows) == 1 and sum(map(_is_words, rows[0])) > 2:  # "Ana, Bo, Cy"
            return Roster([Student(cell.name) for cell in rows[0] if cell.text], [])
        names = _unheaded_columns(rows, source)
    else:
        rows = [row for row in grid[at + 1 :] if _texts(row) != _texts(grid[at])]
        names, ids = _headed_columns(grid[at])
    students, used = [], {at if at is None else grid[at][0].row}
    for row in rows:
        name = " ".join(filter(None, (row[c].name for c in names)))
        alone = sum(map(bool, _texts(row))) == 1 or row is rows[0] or row is rows[-1]
        if name and not _hidden(row) and not (alone and _is_remark(name)):
            known = (f"{kind}:{row[c].text}" for kind, c in ids.items() if _is_id(row[c].text))
            students.append(Student(re.sub(r"^(?:\d{1,3}[.)]|[-*•]) ", "", name), next(known, "")))
            used.add(row[0].row)
    left = [" ".join(filter(None, _texts(row)))[:60] for row in grid if row[0].row not in used]
    return Roster(students, left)


def _kinds(row: Line) -> dict[str, int]:
    """The first column that has each kind of heading."""
    words = [plain(cell.text[:80]) for cell in row]
    return {
        kind: columns[0]
        for kind, pattern in _HEADINGS.items()
        if (columns := [c for c, word in enumerate(words) if re.fullmatch(pattern, word)])
    }


def _heading_row(grid: Grid) -> int | None:
    """The row near the top that heads the most columns, so that "Students" may be a title."""
    found = {
        r: (len(kinds), sum(map(bool, _texts(row))))
        for r, row in enumerate(grid[:30])
        if (kinds := _kinds(row)).keys() & _NAMES
    }
    return max(found, key=found.__getitem__, default=None)


def _headed_columns(heading: Line) -> tuple[list[int], dict[str, int]]:
    """A "Nom" or a "Name" is the last name if a column of first names stands beside it."""
    kinds = _kinds(heading)
    choices = [("first", "last"), ("first", "name"), ("whole",), ("name", "last")]
    choices += [(kind,) for kind in ("name", "first", "last")]
    names = next(choice for choice in choices if kinds.keys() >= set(choice))
    return [kinds[kind] for kind in names], {k: c for k, c in kinds.items() if k not in _NAMES}


def _without_titles(grid: Grid) -> Grid:
    """Less the lines at the top that are remarks, or are short where most lines are long."""
    widths = [sum(map(bool, _texts(row))) for row in grid]
    wide = 2 * sum(width > 1 for width in widths) > len(grid)
    gaps = [r for r in range(1, min(4, len(grid))) if grid[r][0].row > grid[r - 1][0].row + 1]
    start = 0
    for r, row in enumerate(grid[:10]):
        first = next(filter(None, _texts(row)))
        titled = (wide and widths[r] == 1) or bool(re.search(r"\d", first) and gaps and r < gaps[0])
        if (_is_remark(first) and r < 3) or (start == r and titled and widths[r] == 1):
            start = r + 1
    return grid[start:]


def _unheaded_columns(rows: Grid, source: str) -> list[int]:
    """One column of whole names, or two of first and last names."""
    columns = list(zip(*rows, strict=True))
    if len(columns) <= 1:
        return [0]
    wordy = [c for c, cells in enumerate(columns) if 2 * sum(map(_is_words, cells)) > len(rows)]
    if wordy and all(" " in cell.text for cell in columns[wordy[0]]):
        return wordy[:1]
    if len(wordy) == 1:  # with the few lines that have a second part: "Roy, Ana"
        after = wordy[0] + 1
        spills = after < len(columns) and all(_is_words(c) for c in columns[after] if c.text)
        return wordy + [after] * spills
    if len(wordy) != 2:
        raise ValueError(
            say(
                "It is not clear which columns of {source} hold the names. "
                "Head them “Name”, or “First name” and “Last name”.",
                source=source,
            )
        )
    return wordy


def _texts(row: Line) -> list[str]:
    return [cell.text for cell in row]


def _hidden(row: Line) -> bool:
    return all(cell.flaw == "hidden" for cell in row)


def _is_words(cell: Cell) -> bool:
    """More than an initial or an F or M, and neither a number nor an address."""
    short = len(cell.text) < 2 and cell.text.isascii()
    return not short and not re.search(r"[\d@]", cell.text)


def _is_remark(text: str) -> bool:
    return text.startswith(("#", "```")) or bool(_REMARK.fullmatch(plain(text[:200])))


def _is_id(text: str) -> bool:
    """A small number is a place in the list, which changes when a student is added."""
    return bool(text) and not re.fullmatch(r"\d{1,3}", text)


def _too_large(source: str) -> ValueError:
    return ValueError(
        say(
            "{source} is too large for a roster: the limits are {students} students and {size} MB. "
            "Copy one class’s names into a new file.",
            source=source,
            students=number(MOST_STUDENTS),
            size=MAX_BYTES // 10**6,
        )
    )
