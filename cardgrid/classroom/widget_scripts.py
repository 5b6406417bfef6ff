"""The JavaScript of a lesson's widgets."""

from pathlib import Path


def script(name: str) -> str:
    """One of this package's scripts, after those that all the kit's widgets share."""
    here = Path(__file__).parent
    static = here.parent / "widgets" / "static"
    files = static / "catch_up.js", static / "saving.js", here / name
    return "\n".join(file.read_text(encoding="utf-8") for file in files)
