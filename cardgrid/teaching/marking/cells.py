"""A notebook's code cell as plain Python."""

import ast
import re
import warnings

LONGEST = 100_000  # characters in a cell
FILE = "<cell>"
_WRAPPERS = re.compile(r"\s*%%(time|timeit|capture|prun)\b.*")
_MAGIC = re.compile(
    r"(?m)^([ \t]*)(?:%time +(.*)|(?:\w+ *= *)?[%!][^\W\d].*|\?.*|[\w.]+\?\??[ \t]*)$"
)

warnings.filterwarnings("ignore", module=FILE)  # such as Python's own about "2(3 + 4)"


def parsed(code: str) -> ast.Module:
    """The cell, with its lines where they were and its magics left out. It may raise SyntaxError.

    What `%time` and its like would run is kept.
    """
    if len(code) > LONGEST:
        raise SyntaxError(f"> {LONGEST} characters")
    if wrapper := _WRAPPERS.match(code):
        code = "\n" * wrapper[0].count("\n") + code[wrapper.end() :]
    elif code.lstrip().startswith("%%"):  # another language
        code = ""
    try:
        try:
            return ast.parse(code, FILE)
        except SyntaxError:
            plain = _MAGIC.sub(lambda found: found[1] + (found[2] or "pass"), _dedented(code))
            return ast.parse(plain, FILE)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None


def _dedented(code: str) -> str:
    """Jupyter takes the first line's indentation off every line that has it."""
    first = next((line for line in code.splitlines() if line.strip()), "")
    margin = first[: len(first) - len(first.lstrip(" \t"))]
    return re.sub(f"(?m)^{margin}", "", code)
