"""The file that a teacher meant, when the one they named is not there."""

import os
from difflib import get_close_matches
from pathlib import Path

from cardgrid.i18n import say


def suggestion(path: Path) -> str:
    """A question to end an error with, or "". Windows hides the ".zip" of a name."""
    try:
        names = sorted(os.listdir(path.parent))
    except OSError:
        return ""
    same_stem = [name for name in names if Path(name).stem.casefold() == path.name.casefold()]
    close = [] if path.name in names else same_stem or get_close_matches(path.name, names, 1, 0.8)
    return " " + say("Did you mean {name}?", name=path.with_name(close[0])) if close else ""
