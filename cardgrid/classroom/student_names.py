"""Whose a notebook is: the name typed in it, or else the one that its folder or file bears."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from cardgrid.classroom.handin_files import tidy
from cardgrid.i18n import say

TAG = "student-name"  # as in labextension/student.js
LONGEST_NAME = 80
_SEVERAL = 3  # a folder with as many differently named copies of one lesson is a group's

_PLATFORMS = [
    re.compile(r"(.+?)_\d+_assignsubmission_"),  # Moodle
    re.compile(r"([^\W_]+(?:-[^\W_]+)*)_(?:LATE_)?\d{3,}_\d{3,}_"),  # Canvas
    re.compile(r".+_([^_]+)_(?:attempt|tentative)_\d{4}-"),  # Blackboard
    re.compile(r"\d+-\d+ - (.+?) ?- "),  # Brightspace
]
_STEMS = (
    "start-here|rules|one-card|good-cards|my-deal|take-or-draw|counting|third-seven|strategies"
    "|which-card|closing|luck-or-skill|our-games"
    "|events|how-unlucky|which-bot|your-bot|planning-ahead"
).replace("-", "[-_ ]")
_NO_NAME = (
    rf"\d\db?[-_ ](?:{_STEMS})|\d{{8}}T\d{{6}}Z[-\d]*|\d{{4}}-\d\d-\d\d[-\d]*|\(\d+\)"
    r"|(?:version|lesson|le[çc]on|quiz|week|semaine|devoir|homework|assignment|untitled)"
    r"[-_ ]?(?:\d+b?)?"
    r"|copy of|copie de|cop(?:y|ies?) ?\d*|(?:submitted|working) files|student work|submissions?"
    r"|fichiers (?:envoyés|de travail)|hand-?ins|rendus|notebooks?|cardgrid|downloads|ipynb"
)


def name_cell(name: str = "") -> dict[str, Any]:
    """The cell that heads a student's copy. It is raw text, so nothing typed in it is wrong."""
    return {
        "cell_type": "raw",
        "id": TAG,
        "metadata": {"tags": [TAG], "deletable": False},
        "source": [say("Your name: {name}", name=name)],
    }


def name_in(notebook: Mapping[str, Any]) -> str:
    """What the student typed in that cell, if anything."""
    for cell in notebook["cells"]:
        if TAG in cell.get("metadata", {}).get("tags", ()):
            typed = re.sub(r"(?i)^\W*(your name|ton nom)\s*:?", "", "".join(cell["source"])[:1000])
            if name := one_line(typed):
                return name
    return ""


def one_line(name: str) -> str:
    return " ".join(tidy(name[:1000]).split())[:LONGEST_NAME]


def names_from_paths(lessons: Mapping[str, str]) -> dict[str, str]:
    """For each file, given with its lesson, the name that its path suggests, or "".

    It is that of the outermost folder that is one student's, or else the file's own.
    """
    names = {file: [_name(p, lesson) for p in file.split("/")] for file, lesson in lessons.items()}
    below: dict[tuple[str, ...], dict[str, set[tuple[str, ...]]]] = defaultdict(dict)
    for file, lesson in lessons.items():
        parts = file.split("/")
        for i in range(1, len(parts)):
            rest = tuple(filter(None, names[file][i:]))
            below[tuple(parts[:i])].setdefault(lesson, set()).add(rest)
    tops = {tuple(file.split("/")[:i]) for file in list(lessons)[:1] for i in range(99)}
    shared = {top for top in tops if all(tuple(f.split("/")[: len(top)]) == top for f in lessons)}

    def chosen(file: str) -> str:
        parts = file.split("/")
        if exported := [found[1] for p in parts for each in _PLATFORMS if (found := each.match(p))]:
            return one_line(exported[-1].replace("_", " "))
        for i, name in enumerate(names[file][:-1], 1):
            folder = tuple(parts[:i])
            crowded = max(map(len, below[folder].values())) >= _SEVERAL
            if name and not crowded and folder not in shared:
                return name
        return next(filter(None, reversed(names[file])), "")

    return {file: chosen(file) for file in lessons}


def _name(part: str, lesson: str) -> str:
    """A folder's or a file's name, less the lesson's and the words that platforms add."""
    part = re.sub(r"(?i)(\.(ipynb|zip|json|txt|py))+$", "", part[:300])
    own = f"|{re.escape(lesson)}" if lesson else ""
    left = re.sub(rf"(?i)(?<![^\W_])(?:{_NO_NAME}{own})(?![^\W_])", " ", part)
    return one_line(re.sub(r"_|(?<!\w)-|-(?!\w)", " ", left)).strip(" .,")


def told_apart(names: Iterable[str]) -> list[str]:
    """The names, with a number after each of those that several bear: Ada (1), Ada (2)."""
    names = list(names)
    taken, counts = set(names), Counter(names)
    labels = []
    for name in names:
        label, n = name, 0
        while counts[name] > 1 and label in taken:
            n += 1
            label = f"{name} ({n})"
        taken.add(label)
        labels.append(label)
    return labels
