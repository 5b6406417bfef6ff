"""Printing to a console that lacks "−" or "✓", such as Windows' when output goes to a file."""

import codecs
import io
import sys
import unicodedata

_PLAIN = {
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”«»", '"'),
    **{"✓": "[v]", "✗": "[x]", "☑": "[x]", "☐": "[ ]", "○": "o", "★": "*", "·": "-"},
    **{"±": "+/-", "×": "x", "÷": "/", "≈": "~", "≤": "<=", "≥": ">=", "→": "->", "√": "sqrt"},
}


def forgive_console() -> None:
    """Where printing would have raised an error, print the nearest characters instead."""
    out = sys.stdout
    raises = isinstance(out, io.TextIOWrapper) and out.errors in ("strict", "surrogateescape")
    if raises and not codecs.lookup(out.encoding).name.startswith("utf"):
        codecs.register_error("cardgrid", _nearest)
        out.reconfigure(errors="cardgrid")  # type: ignore[union-attr]


def _nearest(error: UnicodeError) -> tuple[str | bytes, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    sign = error.object[error.start]
    if unicodedata.category(sign) == "Cs":  # a byte of a file's name that could not be decoded
        return sign.encode(errors="surrogateescape"), error.start + 1
    unaccented = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return _PLAIN.get(sign) or unaccented or "?", error.start + 1
