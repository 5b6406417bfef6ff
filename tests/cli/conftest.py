import json

import pytest

from cardgrid.teaching import course

SOLVED = "# BEGIN SOLUTION\nanswer = 6 * 7\n# END SOLUTION\nanswer"


@pytest.fixture
def small_course(tmp_path, monkeypatch):
    """Two lessons, the first one translated, with the litter that editing them leaves."""
    notebooks = tmp_path / "shipped"
    lessons = {
        course.FIRST: "Hello",
        "01-next.ipynb": "Next",
        f"fr/{course.FIRST}": "Salut, Zoé",
        ".ipynb_checkpoints/old.ipynb": "Old",
    }
    for name, title in lessons.items():
        output = {"output_type": "stream", "name": "stdout", "text": "42"}
        cells = [
            {"cell_type": "markdown", "source": title},
            {"cell_type": "code", "source": SOLVED, "outputs": [output], "execution_count": 1},
        ]
        (notebooks / name).parent.mkdir(parents=True, exist_ok=True)
        (notebooks / name).write_text(json.dumps({"cells": cells, "metadata": {}}))
    monkeypatch.setattr(course, "shipped", lambda _: notebooks)
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
    return notebooks
