"""A class's entries, from pasted text and from hand-ins, with each student counted once."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from cardgrid.classroom.attempts import read_attempts
from cardgrid.classroom.handins import QUIZ_KEY, HandIn, Unread
from cardgrid.classroom.pool.codes import Entry, find_codes, tag_of
from cardgrid.classroom.pool.own_sample import as_numbers
from cardgrid.i18n import number, say

LONGEST_TEXT = 2_000_000
MOST_ENTRIES = 5000


@dataclass
class Gathered:
    """`problems` holds, under each kind's heading, the codes or files that it is about."""

    entries: list[Entry] = field(default_factory=list)
    problems: dict[str, list[str]] = field(default_factory=dict)

    def note(self, kind: str, which: str) -> None:
        self.problems.setdefault(kind, []).append(which)


def gather(handins: Iterable[HandIn], unread: Iterable[Unread], texts: Iterable[str]) -> Gathered:
    found = Gathered()
    for file in unread:
        found.note(say("Files that were not read"), f"{file.file} · {file.reason}")
    entries = [entry for handin in handins if (entry := _handed_in(handin, found))]
    for text in texts:
        if len(text) > LONGEST_TEXT:
            raise ValueError(
                say(
                    "This text has more than {most} characters. Give only the part with the codes.",
                    most=number(LONGEST_TEXT),
                )
            )
        for code in find_codes(text):
            if isinstance(code, Entry):
                entries.append(code)
            else:
                found.note(say("Codes that are mistyped, or from a later cardgrid"), code)
    if len(entries) > MOST_ENTRIES:
        raise ValueError(
            say("There are more than {most} codes. Take one class at a time.", most=MOST_ENTRIES)
        )
    found.entries = _once_each(entries, found)
    return found


def _handed_in(handin: HandIn, found: Gathered) -> Entry | None:
    """The guesses that the notebook keeps, and the result in the last code that it shows."""
    try:
        kept = read_attempts(handin.notebook).guesses
    except ValueError as error:
        found.note(say("Files that were not read"), f"{handin.file} · {error}")
        return None
    shown = "\n".join(out["text"] for cell in handin.notebook["cells"] for out in cell["outputs"])
    codes = [code for code in find_codes(shown) if isinstance(code, Entry)]
    entry = codes[-1] if codes else Entry(handin.lesson, tag_of(ascii((handin.student, kept))))
    guesses = {k: v for k, v in as_numbers(kept).items() if k.startswith(f"{entry.lesson}.")}
    if not (codes or guesses):
        if QUIZ_KEY not in handin.notebook["metadata"]:  # a quiz never has any
            found.note(say("Notebooks with no guess and no sample"), handin.file)
        return None
    return replace(entry, name=handin.student, guesses=entry.guesses | guesses)


def _once_each(entries: list[Entry], found: Gathered) -> list[Entry]:
    """One student may send a code again, with more guesses. Two may share a sample, by copying."""
    alike: dict[tuple[object, ...], list[Entry]] = {}
    for entry in entries:
        earlier = alike.setdefault((entry.lesson, entry.tag, entry.mean, entry.sd), [])
        same = next((i for i, other in enumerate(earlier) if _one_student(entry, other)), None)
        who = entry.name or entry.tag
        if same is not None:
            old = earlier[same]
            found.note(say("Sent more than once, and counted once"), who)
            guesses = old.guesses | entry.guesses
            earlier[same] = replace(old, name=old.name or entry.name, guesses=guesses)
        elif earlier:
            kind = say("The same sample under two names, counted once")
            found.note(kind, f"{earlier[0].name} / {who}")
            if entry.guesses != earlier[0].guesses:
                earlier.append(replace(entry, mean=None))
        else:
            earlier.append(entry)
    return [entry for group in alike.values() for entry in group]


def _one_student(one: Entry, other: Entry) -> bool:
    return not (one.name and other.name) or one.name.casefold() == other.name.casefold()
