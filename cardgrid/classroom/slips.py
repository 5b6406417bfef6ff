"""Mathematics as it is written on paper, which Python refuses or misreads: 3,07 and 3^2.

A slip only ever earns a hint. No code is rewritten, and no answer is judged here.
"""

import keyword
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from cardgrid.i18n import say

_NOT_CODE = re.compile(
    r'''#.*|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''
)
_NUMBER = r"(?<![\w.])(?:\d+\.?\d*|\.\d+)"
_WORD = rf"(?!(?:{'|'.join(keyword.kwlist)})\b)[^\W\d]\w*"
NO_TIMES_SIGN = re.compile(rf"(?:{_NUMBER}|\)) *\(")


@dataclass
class Running:
    code: str = ""


RUNNING = Running()  # the exercise's cell that a notebook is running, or ""


def bare(code: str) -> str:
    """Code without its comments, and with nothing inside its quotes."""
    return _NOT_CODE.sub(lambda found: "" if found[0][0] == "#" else '""', code)


def comma_hint() -> str:
    return say(
        "Python reads a comma as two numbers. "
        "Write decimals with a point, like 0.25, and thousands with nothing between, like 1250."
    )


def _power_hint() -> str:
    return say("In Python, ^ is not a power. Write ** for that, like 3 ** 2.")


def _percent_hint() -> str:
    return say(
        "Python does not read % as “per cent”. Divide by 100, like 25 / 100, or put a percentage "
        'alone in quotes, like "25%".'
    )


def _root_hint() -> str:
    return say("For a square root, write ** 0.5, like 25 ** 0.5 or (9 + 16) ** 0.5.")


def _times_hint() -> str:
    return say("To multiply, write a star each time, like 2 * 3 or 2 * (3 + 4).")


def silent_hint(code: str, *, right: bool) -> str:
    """For code that ran, but may not mean what its writer thinks. It is "" if there is no sign."""
    code = bare(code)
    if re.search(r"\d *\^ *\d" if right else r"\^", code):
        return _power_hint()
    if right:
        return ""
    if re.search(r"\d% *[-+]", code):
        return _percent_hint()
    # A decimal comma among real ones, as in [15, 10,5], or one that makes a function give a pair.
    suspects = re.findall(r"\[[^][()]*, [^][()]*\]|(?m:^[^[(\n]*(?:, |return )[^[(\n]*)", code)
    return comma_hint() if any(re.search(r"\d,\d", one) for one in suspects) else ""


def error_hint(error: BaseException, line: str) -> str:
    """For an error that `line` raised. It is "" if that is no usual slip."""
    line, said = bare(line).strip(), str(error)
    if isinstance(error, IndentationError):
        return say(
            "Check the spaces at the start of this line. "
            "Lines that belong together start level, and four spaces further in after a colon."
        )
    if isinstance(error, SyntaxError):
        return " ".join(dict.fromkeys(_symbols(line))) or next(_grammar(line, error.msg), "")
    if isinstance(error, NameError) and error.name and not isinstance(error, UnboundLocalError):
        return _unknown(error.name, line)
    if isinstance(error, TypeError):
        if "for ^" in said:
            return _power_hint()
        if "unary ~" in said:
            return say("Python cannot read the sign {sign}. Leave it out.", sign="~")
        if "not callable" in said and NO_TIMES_SIGN.search(line):
            return _times_hint()
        if re.search(r"tuple|sequence|positional arg|one argument", said) and re.search(
            r"\d,\d", line
        ):
            return comma_hint()
        if re.search("operand.*'(list|set)'", said) and re.search(r"[]}] *[*/]|[*/] *[\[{]", line):
            return say("In a calculation, use only round brackets, like ((1 + 2) * 3) / 4.")
    return ""


def _symbols(line: str) -> Iterator[str]:
    """A hint for each sign in a line that Python could not read."""
    signs = {
        r"\d,0\d": comma_hint(),
        r"% *($|[],)*/%])": _percent_hint(),
        r"÷|^\w+ *=[^[{a-z]*[\d)] *: *[\d(]": say("To divide, write a slash, like 3 / 4."),
        rf"[×·⋅∙✕∗]|\\times|\\cdot|(?:{_NUMBER}|\)) *[xX] *[\d(]": _times_hint(),
        "[−–—‐‑]": say("That minus sign was pasted from a text. Type the keyboard’s own: -"),
        r"√|\\sqrt|\bsqrt +\w": _root_hint(),
        "[⁰¹²³⁴-⁹⁻]": say("For a power, write two stars, like 5 ** 2."),
        r"\^": _power_hint(),
        r"[¼-¾⅐-⅞⁄]|\\[dt]?frac": say("Write a fraction with a slash, like 1 / 2."),
        rf"{_NUMBER} +\d+ */ *\d": say("Write a mixed number as a sum, like 2 + 1 / 3."),
        r"[-=+*/(] *\|.+\|": say("For an absolute value, write abs, like abs(3 - 7)."),
        "[“”„«»‘’`´]": say('Python needs the keyboard’s straight quotes, like "this".'),
        "[≤≥≠]|=<|=>|<>": say("To compare, write <= or >=, and != for “is not equal to”."),
        rf"{_NUMBER}\s+\d{{3}}\b": say("Write a number with no spaces in it, like 1250."),
        r"[\d)]!(?!=)": say(
            "For a factorial, write from math import factorial on a line above, then factorial(5)."
        ),
    }
    return (hint for sign, hint in signs.items() if re.search(sign, line))


def _grammar(line: str, said: str) -> Iterator[str]:
    """Other reasons why it could not, the likeliest first."""
    value = assigned[1] if (assigned := re.match(r"\w+ *=(?!=) *(.*)", line)) else None
    if "non-printable" in said:
        yield say("This line holds an invisible character, from pasted text. Type it afresh.")
    if "..." in line or "…" in line:
        yield say("Delete the three dots: your answer goes in their place.")
    if "unterminated string" in said:
        yield say('Text needs a quote at each end, like "this".')
    if re.search("never closed|unmatched|does not match", said):
        yield say("Count your brackets: each one that opens must close.")
    if re.search(r"\d\.\d*\.|\d\.\s+\d", line):
        yield say("A number has one point at most, with no space after it: 3.07 will do.")
    if re.match(r"(if|elif|while)\b.*[^=!<>]=[^=]", line) and "==" in said:
        yield say("To ask whether two things are equal, write ==.")
    if "expected ':'" in said:
        yield say("This line needs a colon at its end.")
    if "leading zeros" in said:
        yield say("A whole number cannot start with 0. Write 7, or 0.07 with its point.")
    if re.search(r"\[.*;", line):
        yield say("Put commas between the items of a list, like [1.5, 2].")
    if value == "":
        yield say("Write your answer after the = sign, on the same line.")
    if value and re.search(r"^=|[\d)] *[=≈] *[-\w(]", value):
        yield say("Give the calculation or its result, not both: a line has one = sign.")
    if value and re.fullmatch(rf"\[?{_WORD}(,? +{_WORD})+\]?", value):
        yield say('Text goes in quotes, like "take B2".')
    if value and re.search(rf"(?:{_NUMBER}(?!\d)|\)) *{_WORD}|\) *\d", value):
        yield say("Leave out units and words. To multiply, write a star, like 2 * mean.")
    if value and re.search(r"[-+*/]$", value):
        yield say("The calculation stops at a sign. Finish it on the same line.")
    if odd := re.search(r"[^\w\s!-~]|[$?]", line):
        yield say("Python cannot read the sign {sign}. Leave it out.", sign=odd[0])


def _unknown(name: str, line: str) -> str:
    what = say("Python does not know the name {name}.", name=name)
    if name.lower() in ("sqrt", "racine", "root"):
        return f"{what} {_root_hint()}"
    if name in ("math", "statistics", "random", "fractions"):
        needed = f"import {name}"
    elif name == "Fraction":
        needed = "from fractions import Fraction"
    elif name == "pi" or (hasattr(math, name) and f"{name}(" in line):
        needed = f"from math import {name}"
    else:
        needed = ""
    if needed:
        return f"{what} " + say("Add this line above: {code}", code=needed)
    if name.lower() in ("true", "false", "vrai", "faux"):
        return f"{what} " + say("Write True or False, with a capital.")
    if re.search(rf"(?:[=\[,]|\breturn) *{re.escape(name)} *(?:$|[],]|\)$)", line):
        what += " " + say('If you mean it as text, put it in quotes: "{name}".', name=name)
    return f"{what} " + say("Check its spelling, and that you have run the cells above.")
