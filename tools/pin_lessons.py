"""Keep a release's lessons, so that `cardgrid mark` knows its copies once the lessons have changed.

python tools/pin_lessons.py NAME [FOLDER]

FOLDER is that release's `notebooks`, and by default today's. Never edit an older file.
"""

import json
import sys
from pathlib import Path

from cardgrid._files import shipped, write
from cardgrid.teaching.marking.known_lessons import ENDING, RELEASED, VERSION, lessons_in
from cardgrid.teaching.markup import source, tags


def pin(name: str, folder: Path) -> None:
    notebooks = {
        lesson.path.relative_to(folder).as_posix(): [
            {
                "cell_type": cell["cell_type"],
                "id": cell["id"],
                "metadata": {"tags": tags(cell)} if tags(cell) else {},
                "source": source(cell),
            }
            for cell in lesson.cells
        ]
        for lesson in lessons_in(folder)
        if lesson.names
    }
    text = json.dumps({"version": VERSION, "notebooks": notebooks}, ensure_ascii=False, indent=0)
    write(RELEASED / f"{name}{ENDING}", f"{text}\n".encode())


if __name__ == "__main__":
    pin(sys.argv[1], Path(sys.argv[2]) if sys.argv[2:] else shipped("notebooks"))
