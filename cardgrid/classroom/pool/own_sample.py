"""The student's side: a seed of their own, and the code that they give to the teacher."""

import platform
from collections.abc import Iterable, Mapping
from html import escape
from numbers import Real
from pathlib import Path
from zlib import crc32

from cardgrid._errors import need_list
from cardgrid.classroom.attempts import Guessed
from cardgrid.classroom.pool.codes import GUESSES, SIZE, entry_of, write_code
from cardgrid.classroom.predictions import guesses_so_far
from cardgrid.classroom.text_and_tables import Shown, note
from cardgrid.display.extension import sent
from cardgrid.display.plain_text import as_text
from cardgrid.display.plotly_json import COLOURS
from cardgrid.engine.rules import whole
from cardgrid.i18n import number, say

_LARGEST = 1000


def my_seed(example: int | None = None) -> int:
    """A seed that is yours alone, and the same each time that you run this notebook.

    Args:
        example: a seed to use instead. The teacher's copy gives one, and the student's does not.
    """
    if example is not None:
        return whole(example, "example", 0, 2**32)
    kept = (sent() or {}).get("seed")
    if type(kept) is int and kept >= 0:
        return kept
    # With no extension to keep one in the notebook, this computer and this folder stand for you.
    return crc32(ascii((platform.node(), Path("~").expanduser(), Path.cwd())).encode())


def as_numbers(guesses: Mapping[str, Guessed | None]) -> dict[str, float]:
    """Each guess as a number: one among options is its place, whatever the language."""
    places = {
        name: each.option if isinstance(each.guess, str) else each.guess
        for name, each in guesses.items()
        if each
    }
    return {name: value for name, value in places.items() if value is not None and value < 10**16}


def code_box(lesson: str, sample: Iterable[int], *, interval: bool = False) -> Shown:
    """The sample's mean, and the code that holds it with the guesses made so far."""
    need_list(sample, "sample")
    values = list(sample)
    fit = (isinstance(x, Real) and -_LARGEST <= x <= _LARGEST and x % 1 == 0 for x in values)
    if len(values) != SIZE or not all(fit):
        raise ValueError(
            say(
                "The class compares samples of one size. Give a list of {size} whole numbers, "
                "as this cell drew them.",
                size=SIZE,
            )
        )
    made = {k: v for k, v in as_numbers(guesses_so_far()).items() if k in GUESSES[lesson]}
    name = (sent() or {}).get("student")
    entry = entry_of(lesson, [*map(int, values)], made, name if isinstance(name, str) else "")
    assert entry.mean is not None
    result = say("Your sample’s mean is {mean}.", mean=number(entry.mean, 2))
    if interval:
        low, high = (number(entry.mean + side * entry.reach, 1) for side in (-1, 1))
        result += " " + say("Your interval goes from {low} to {high}.", low=low, high=high)
    ask = say("If your teacher asks for it, send this code:")
    about = say(
        "It holds that result and your guesses so far ({made} of {all}): run this cell again to "
        "add later ones. When names are hidden, you are {tag}.",
        made=len(made),
        all=len(GUESSES[lesson]),
        tag=entry.tag,
    )
    code = write_code(entry)
    style = "font:600 1.15em monospace;user-select:all;overflow-wrap:anywhere"
    line = f'<span class="cg-code" style="{style}">{escape(code)}</span>'
    if sent() is not None:  # the extension answers the click
        line += f' <button class="cg-copy" type="button">{escape(say("Copy"))}</button>'
    html = f'<b>{escape(result)}</b> {escape(ask)}<div style="margin:6px 0">{line}</div>'
    return Shown(
        f"{result} {ask}\n{code}\n{about}", as_text(note(html + escape(about), COLOURS[0]))
    )
