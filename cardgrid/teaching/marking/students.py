"""Which files are one student's. When in doubt they are two: a page must not reach another."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from cardgrid.classroom.handins import HandIn, told_apart
from cardgrid.i18n import say
from cardgrid.teaching.marking.marked import Marked
from cardgrid.teaching.names import name_words, page_name


@dataclass(frozen=True)
class Pupil:
    name: str  # no two have the same
    page: str  # the path of their feedback page, in the folder of marks
    files: tuple[Marked, ...]


def pupils(marked: Iterable[Marked], handins: Mapping[str, HandIn]) -> list[Pupil]:
    """In the order of their names. Each file is given its student's name, as told apart."""
    marked = [_with_doubts(each, handins) for each in _best_versions(marked)]
    alike = defaultdict(list)
    for each in _in_full(marked, handins):
        alike[name_words(each.student)].append(each)
    groups = [y for files in alike.values() for x in _by_place(files, handins) for y in _split(x)]
    groups.sort(key=lambda group: _alphabetical(group[0].student))
    names = told_apart(group[0].student for group in groups)
    stems = told_apart(page_name(name) for name in names)
    return [
        Pupil(name, f"feedback/{stem}.html", tuple(replace(each, student=name) for each in group))
        for name, stem, group in zip(names, stems, groups, strict=True)
    ]


def _best_versions(marked: Iterable[Marked]) -> Iterator[Marked]:
    """A lesson that was handed in again has the platform's same number in a later export.

    The better version counts, as the better try would. Among quizzes, the teacher chooses.
    """
    versions = defaultdict(list)
    for each in marked:
        export, _, inner = each.file.partition("/")
        sure = export.lower().endswith(".zip") and re.search(r"_\d{3,}_", inner) and not each.roster
        versions[(inner, each.title, name_words(each.student)) if sure else each.file].append(each)
    for files in versions.values():
        best = max(files, key=lambda each: each.mark)
        notes = [
            say(
                "The best version counts. Another, {file}, scored {mark}.", file=x.file, mark=x.mark
            )
            for x in files
            if x is not best
        ]
        yield replace(best, notes=(*best.notes, *notes))


def _alphabetical(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))


def _with_doubts(marked: Marked, handins: Mapping[str, HandIn]) -> Marked:
    """A friend's notebook is often handed in with the friend's name still at the top."""
    one = handins[marked.file]
    typed = set(name_words(one.typed_name))
    if marked.roster or not (one.typed_name and one.filed_name) or _filed_as(one, typed):
        return marked
    for other in handins.values():
        if (other.lesson, other.typed_name) == (one.lesson, one.typed_name) and _filed_as(
            other, typed
        ):
            note = say(
                "It was handed in as “{filed}”, but bears the same name as {file}.",
                filed=one.filed_name,
                file=other.file,
            )
            return replace(marked, notes=(*marked.notes, note))
    return marked


def _filed_as(handin: HandIn, words: set[str]) -> bool:
    """Some platforms run the words of a name together."""
    return any(word in "".join(name_words(handin.filed_name)) for word in words if len(word) > 1)


def _in_full(marked: list[Marked], handins: Mapping[str, HandIn]) -> Iterator[Marked]:
    """Among files that the platform gives to one student, "Ada" is the "Ada Lee" of another."""
    filed = defaultdict(list)
    for each in marked:
        handin = handins[each.file]
        filed[handin.filed_name or each.file, _place(handin)].append(each)
    for files in filed.values():
        names = {name_words(each.student): each.student for each in files}
        for each in files:
            fuller = [names[x] for x in names if set(name_words(each.student)) < set(x)]
            sure = len(fuller) == 1 and not any(each.student in x.roster for x in files)
            yield replace(each, student=fuller[0]) if sure else each


def _by_place(files: list[Marked], handins: Mapping[str, HandIn]) -> list[list[Marked]]:
    """Two folders in one export are two students. The next export numbers them afresh."""
    places = defaultdict(list)
    for each in files:
        places[_place(handins[each.file])].append(each)
    exports = [place[:-1] for place in places if place]
    listed = any(name.startswith(f"{x.student} (") for x in files for name in x.roster)
    namesakes = listed or len(set(exports)) < len(exports)
    return [places[x] for x in sorted(places)] if namesakes else [files]


def _place(handin: HandIn) -> tuple[str, ...]:
    """The path of the folder that bears the student's name, with any number added to it."""
    first = handin.filed_name.casefold().partition(" ")[0]
    folders = tuple(handin.file.casefold().split("/")[:-1])
    return next((folders[: i + 1] for i, x in enumerate(folders) if first and first in x), ())


def _split(files: list[Marked]) -> list[list[Marked]]:
    """Two copies of one lesson may be two students': part them by folder, or else one by one."""
    files = sorted(files, key=lambda each: (each.lesson, each.file))
    if max(Counter((each.lesson, each.title) for each in files).values()) == 1:
        return [files]
    folders = defaultdict(list)
    for each in files:
        folders[PurePosixPath(each.file).parent].append(each)
    if len(folders) > 1:
        return [group for folder in sorted(folders) for group in _split(folders[folder])]
    return [[each] for each in files]
