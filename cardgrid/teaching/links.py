"""A notebook's links to other notebooks, in a hand-out that may lack some of them."""

import posixpath
import re
from collections.abc import Mapping, Set
from pathlib import Path
from urllib.parse import quote, unquote

from cardgrid.i18n import say, speaking
from cardgrid.teaching.markup import Notebook, language_of, source

_LINK = re.compile(r"\[([^\]\n]*)\]\(<?([^):#<>\n]+\.ipynb)(?:#[^)\n]*)?>?\)")
# A table's row that starts with a link, or a line such as "**Next:** [a link] and some words".
_POINTER = re.compile(rf"\| *{_LINK.pattern}|\*\*[^*\[\n]+:(?:\*\*)? *{_LINK.pattern}")
_RULE = re.compile(r"\|[-:| ]+\|\s*")


def mend_links(notebook: Notebook, name: Path, there: Set[Path]) -> bool:
    """Unlink what is not `there`, and drop a line that only points to it. Says whether it did.

    `name` is the notebook's own place in the hand-out.
    """

    def gone(link: re.Match[str]) -> bool:
        return (
            Path(posixpath.normpath(name.parent.as_posix() + "/" + unquote(link[2]))) not in there
        )

    def mended(line: str) -> str:
        if _POINTER.match(line) and all(map(gone, _LINK.finditer(line))):
            return ""
        return _LINK.sub(lambda link: link[1] if gone(link) else link[0], line)

    changed = False
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            lines = source(cell).splitlines(keepends=True)
            if (new := list(map(mended, lines))) != lines:
                cell["source"], changed = list(filter(None, new)), True
    return changed


def list_lessons(start: Notebook, titles: Mapping[Path, str]) -> None:
    """Add a teacher's own lessons to the table that ends the start page."""
    cell = start["cells"][-1]
    lines = (source(cell) + "\n").splitlines(keepends=True)
    if rules := [i for i, line in enumerate(lines) if _RULE.fullmatch(line)]:
        end = next((i for i in range(rules[-1], len(lines)) if lines[i][0] != "|"), len(lines))
        with speaking(language_of(start)):
            about = say("From your teacher")
        for name, title in reversed(list(titles.items())):
            plain = re.sub(r"[\[\]|]", " ", title or name.stem)
            lines.insert(end, f"| [{plain}]({quote(name.as_posix())}) | {about} |\n")
        cell["source"] = lines
