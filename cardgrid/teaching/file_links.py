"""Links from a notebook's output to the files that a teacher's tool has written."""

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from cardgrid.teaching.pages import text


def linked(words: str, files: Iterable[Path]) -> str:
    """The words as HTML, in which the name of each of these files opens it.

    JupyterLab can follow only a path that starts from the notebook's own folder.
    """
    paths = {str(path): path for path in files if not path.is_absolute()}
    if not paths:
        return text(words)
    return "".join(
        f'<a href="{quote(paths[part].as_posix())}">{text(part)}</a>'
        if part in paths
        else text(part)
        for part in re.split(f"({'|'.join(map(re.escape, paths))})", words)
    )
