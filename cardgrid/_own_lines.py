"""Which lines of a traceback are the user's own, and not the kit's or a library's."""

import linecache
import sys
from traceback import walk_tb
from types import FrameType
from typing import NamedTuple

from cardgrid.i18n import say

_MOST = 6
_LIBRARIES = sys.stdlib_module_names | {"cardgrid"}


class Line(NamedTuple):
    file: str
    number: int
    function: str

    @property
    def text(self) -> str:
        return linecache.getline(self.file, self.number).strip()

    def __str__(self) -> str:
        if self.function.startswith("<"):  # a cell, a lambda or a comprehension
            place = say("Line {number}", number=self.number)
        else:
            place = say("Line {number}, in {function}", number=self.number, function=self.function)
        return say("{place}: {code}", place=place, code=self.text[:200]) if self.text else place


def is_own(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package not in _LIBRARIES and "-packages" not in frame.f_code.co_filename


def own_lines(error: BaseException) -> list[Line]:
    """The last few that `error` passed through, with the one that raised it at the end."""
    lines = [
        Line(frame.f_code.co_filename, number or 0, frame.f_code.co_name)
        for frame, number in walk_tb(error.__traceback__)
        if is_own(frame)
    ]
    if isinstance(error, RecursionError):  # the last call may not have begun
        lines = lines[:-1] or lines
    return list(dict.fromkeys(reversed(lines)))[:_MOST][::-1]  # a recursion repeats its lines
