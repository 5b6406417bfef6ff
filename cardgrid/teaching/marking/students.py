"""Which files are one student's. When in doubt they are two: a page must not reach another."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from cardgrid.classroom.handins import HandIn, told_apart
from cardgrid.teaching.marking.marked import Marked

_DEVICES = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # names that Windows keeps for itself


@dataclass(frozen=True)
class Pupil:
    name: str  # no two have the same
    page: str  # the path of their feedback page, in the folder of marks
    files: tuple[Marked, ...]


def pupils(marked: Iterable[Marked], handins: Mapping[str, HandIn]) -> list[Pupil]:
    """In the order of their names. Each file is given its student's name, as told apart."""
    alike = defaultdict(list)
    for each in marked:
        alike[each.student.casefold(), _place(handins[each.file])].append(each)
    groups = [group for key in sorted(alike, key=_alphabetical) for group in _split(alike[key])]
    names = told_apart(group[0].student for group in groups)
    stems = told_apart(_stem(name) for name in names)
    return [
        Pupil(name, f"feedback/{stem}.html", tuple(replace(each, student=name) for each in group))
        for name, stem, group in zip(names, stems, groups, strict=True)
    ]


def _alphabetical(key: tuple[str, str]) -> tuple[str, ...]:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", key[0])), *key


def _place(handin: HandIn) -> str:
    """The folder that bears the student's name, with any number that a platform added to it."""
    first = handin.filed_name.casefold().partition(" ")[0]
    folders = handin.file.casefold().split("/")[:-1]
    return next((folder for folder in folders if first and first in folder), "")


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


def _stem(name: str) -> str:
    """A file name that every system takes, and in which letter case makes no difference."""
    stem = "-".join(re.findall(r"[^\W_]+", name.casefold()))[:50] or "student"
    return f"{stem}-" if _DEVICES.fullmatch(stem) else stem
