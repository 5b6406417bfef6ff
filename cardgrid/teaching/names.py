"""Students' names: which are the same, and how one becomes the name of a file."""

import re

from cardgrid.classroom.sheets.headings import plain

_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")  # by Windows
_LONGEST_FILE = 150  # bytes


def name_words(name: str) -> tuple[str, ...]:
    """What is the same in "Léa Roy" and "ROY, Lea"."""
    return tuple(sorted(plain(name).split())) or (name,)


def file_name(label: str) -> str:
    """As like the name as every system allows, for a file that is handed out."""
    safe = " ".join(re.sub(r"""[<>:"/\\|?*#%=]""", " ", label).split())
    safe = safe.encode()[:_LONGEST_FILE].decode(errors="ignore").lstrip(" .~$-_").rstrip(" .")
    return f"student {safe}".strip() if not safe or _RESERVED.fullmatch(safe) else safe


def page_name(name: str) -> str:
    """A file name that every system takes, and in which letter case makes no difference."""
    stem = "-".join(re.findall(r"[^\W_]+", name.casefold()))[:50] or "student"
    return f"{stem}-" if _RESERVED.fullmatch(stem) else stem
