"""The help and the usage errors in the language of `--lang`, before argparse has read it."""

import argparse
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardgrid.i18n import LANGUAGES, phrase, speaking, translated

# argparse's own words, which Python ships in English alone. Any other stays in English.
ITS_WORDS = (
    phrase("usage: "),
    phrase("positional arguments"),
    phrase("show this help message and exit"),
    phrase("%(prog)s: error: %(message)s\n"),
    phrase("argument %(argument_name)s: %(message)s"),
    phrase("the following arguments are required: %s"),
    phrase("expected one argument"),
    phrase("expected at least one argument"),
    phrase("invalid %(type)s value: %(value)r"),
    phrase("invalid choice: %(value)r (choose from %(choices)s)"),
)


@contextmanager
def in_language_of(words: Sequence[str]) -> Iterator[None]:
    asked = [code for code in re.findall(r"--lang[ =](\S+)", " ".join(words)) if code in LANGUAGES]
    gettext, vars(argparse)["_"] = vars(argparse).get("_"), _its
    try:
        with speaking(asked[-1] if asked else "en"):
            yield
    finally:
        vars(argparse)["_"] = gettext


def _its(english: str) -> str:
    return translated(english) if english in ITS_WORDS else english
