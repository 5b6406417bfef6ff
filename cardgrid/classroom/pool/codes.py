"""A student's guesses and result as a short code, such as CG1-04-K7MQ-…, and how to find it again.

After the version and the lesson come a tag, some whole numbers and a checksum, in digits that
are hard to confuse. docs/projector.md gives the format.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import stdev
from zlib import crc32

from cardgrid.classroom.student_names import one_line

VERSION = 1
SIZE = 25  # of every sample
# The guesses of each lesson, in order, and what each is multiplied by. Part of the format.
GUESSES = {
    "02": {"02.likelier": 1, "02.average": 100, "02.near": 1000, "02.due": 1},
    "04": {"04.worse": 1000, "04.spread": 100},
    "08": {"08.evening": 1000, "08.halve": 100},
}

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_ALIKE = str.maketrans("OIL", "011")
_DASH = r"[-\u2010-\u2015\u2212]"
_GAP = rf"(?:{_DASH}|[\s\u200b\u00ad])"
_START = re.compile(
    rf"(?<![A-Z0-9])CG{_GAP}?([0-9OIL]){_GAP}{{0,3}}([0-9OIL]{{2}})(?={_GAP}*[A-Z0-9]{{3}})"
    # or else what has the shape of a code, and a slip in its first letters
    rf"|(?<![\w-])(?:[A-Z0-9]{{1,6}}{_DASH}){{1,2}}(?:[A-Z0-9]{{4}}{_DASH}){{3}}[A-Z0-9]{{1,4}}\b",
    re.I,
)
_DIGIT = re.compile(rf"{_GAP}{{0,3}}([A-Za-z0-9])")
_NAME = re.compile(r"[ \u00a0]*\(([^()\n]{1,200})\)")


@dataclass(frozen=True)
class Entry:
    """What one student brings to one lesson. A guess among options is the option's place."""

    lesson: str
    tag: str  # stands for the student when names are hidden
    name: str = ""
    guesses: dict[str, float] = field(default_factory=dict)
    mean: float | None = None
    sd: float = 0.0

    @property
    def reach(self) -> float:
        """Two standard errors."""
        return float(2 * self.sd / SIZE**0.5)


def entry_of(lesson: str, sample: Sequence[int], guesses: dict[str, float], name: str) -> Entry:
    """The same sample always has the same tag, so that a repeated code is known for one."""
    mean, sd = sum(sample) / SIZE, round(stdev(sample), 2)
    return Entry(lesson, tag_of(repr(list(sample))), name, guesses, mean, sd)


def tag_of(text: str) -> str:
    bits = crc32(text.encode())
    return "".join(_DIGITS[bits >> shift & 31] for shift in (0, 5, 10, 15))


def write_code(entry: Entry) -> str:
    """The line that a student pastes: the code, then their name in brackets if they gave one."""
    assert entry.mean is not None
    numbers: list[int | None] = [round(entry.mean * SIZE), round(entry.sd * 100)]
    for name, scale in GUESSES[entry.lesson].items():
        numbers.append(round(entry.guesses[name] * scale) if name in entry.guesses else None)
    body = entry.tag + "".join(map(_spelt, numbers))
    body += tag_of(f"{VERSION}{entry.lesson}{body}")
    code = "-".join([f"CG{VERSION}", entry.lesson, *re.findall(".{1,4}", body)])
    name = one_line(re.sub(r"[()]", " ", entry.name))
    return f"{code} ({name})" if name else code


def _spelt(number: int | None) -> str:
    """Four bits a digit, lowest first. The fifth bit says that another digit follows."""
    left = 0 if number is None else 2 * abs(number) + (number >= 0)
    digits = ""
    while left > 15:
        digits += _DIGITS[16 + left % 16]
        left //= 16
    return digits + _DIGITS[left]


def find_codes(text: str) -> Iterator[Entry | str]:
    """Each code in `text`: its entry or, if it does not add up, the text that stands there."""
    at = 0
    while start := _START.search(text, at):
        try:
            entry, at = _Reader(text, start).read()
            yield entry
        except (ValueError, KeyError):
            line = text[start.start() : start.start() + 200].splitlines()[0]
            shown = re.match(rf"(?:\w|{_DASH}| (?=[A-Z0-9]{{2,5}}\b))+(?: \([^()]*\))?", line)
            assert shown is not None
            at = start.start() + shown.end()
            if start[1] or (re.search(r"\d", start[0]) and re.search("[G-Zg-z]", start[0])):
                yield one_line(shown[0])


class _Reader:
    """A code says where it ends, so whatever follows it does no harm."""

    def __init__(self, text: str, start: re.Match[str]) -> None:
        self.text, self.at, self.body = text, start.end(), ""
        self.version, self.lesson = ((start[i] or "").upper().translate(_ALIKE) for i in (1, 2))

    def read(self) -> tuple[Entry, int]:
        scales = GUESSES[self.lesson]
        tag = self.digits(4)
        total, sd, *guesses = [self.number() for _ in range(2 + len(scales))]
        checksum = tag_of(f"{VERSION}{self.lesson}{self.body}")
        if self.digits(4) != checksum or self.version != str(VERSION):
            raise ValueError
        if total is None or sd is None or not (abs(total) < 10**6 and 0 <= sd < 10**6):
            raise ValueError
        made = {
            name: guess / scale
            for (name, scale), guess in zip(scales.items(), guesses, strict=True)
            if guess is not None
        }
        named = _NAME.match(self.text, self.at)
        name = one_line(named[1]) if named else ""
        return Entry(self.lesson, tag, name, made, total / SIZE, sd / 100), self.at

    def digits(self, count: int) -> str:
        for _ in range(count):
            found = _DIGIT.match(self.text, self.at)
            if not found:
                raise ValueError
            self.at = found.end()
            self.body += found[1].upper().translate(_ALIKE)
        return self.body[-count:]

    def number(self) -> int | None:
        value = 0
        for place in range(16):
            digit = _DIGITS.index(self.digits(1))
            value += digit % 16 << 4 * place
            if digit < 16:
                return None if not value else value // 2 * (1 if value % 2 else -1)
        raise ValueError
