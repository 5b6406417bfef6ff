"""`cardgrid tournament`, on a small simulated class."""

import csv
import json
import os
import re
from pathlib import Path

import psutil
import pytest

import cardgrid as cg
from cardgrid._files import shipped
from cardgrid.classroom.handins import HandIn
from cardgrid.classroom.student_names import name_cell
from cardgrid.cli import main
from cardgrid.teaching.marking.known_lessons import released
from cardgrid.teaching.student_copies import student_copy
from cardgrid.teaching.tournament.entries import entry_of

LESSON = json.loads(next(shipped("notebooks").glob("08b-*.ipynb")).read_bytes())
COPY = student_copy(LESSON)
SOUND = "import cardgrid as cg\nmy_bot = cg.bots.threshold({})"
ODD = """\
import gc, os, time, cardgrid as cg
def my_bot(position):
    if position.drawn == 12:
        {}
    return cg.bots.threshold(9)(position)
"""
# It looks for the game, rewrites its position and spoils the kit's bots, all in its own process.
MEDDLER = """\
import gc, cardgrid as cg
def my_bot(position):
    move = cg.bots.random()(position)
    if position.drawn == -2:
        assert not [each for each in gc.get_objects() if type(each) is cg.Game]
    vars(position)["totals"] = (-999, -999)
    cg.bots.threshold.__call__ = None
    return move
"""


def copy_with(old="", new="", notebook=COPY):
    cells = [x | {"source": "".join(x["source"]).replace(old, new)} for x in notebook["cells"]]
    return notebook | {"cells": cells}


def entry(notebook, name=None):
    return entry_of(HandIn("file", "Ada", notebook, lesson="08b"), name)


def test_the_challenger_is_entered_without_the_lessons_simulations():
    found = entry(copy_with(notebook=LESSON))
    assert (found.bot, len(found.steps), found.borrows) == ("challenger", 2, False)


def test_a_changed_my_bot_stands_in_for_a_blank_challenger():
    assert entry(copy_with("value > 5", "value > 3")).bot == "my_bot"
    checked = 'mine = cg.bots.expert()\ncg.check("08b.bot", mine)'
    found = entry(copy_with('cg.check("08b.bot", challenger)', checked))
    assert (found.bot, found.borrows) == ("mine", True)


def test_a_copy_of_the_first_releases_lesson_08_is_read_in_the_same_way():
    (lesson,) = [each for each in released() if "08.bot" in each.names]
    solved = {"cells": [cell | {"metadata": {}} for cell in lesson.cells], "metadata": {}}
    copy = student_copy(solved)
    assert entry(solved).bot == "challenger"
    assert entry(copy_with("value > 5", "value > 3", copy)).bot == "my_bot"
    with pytest.raises(ValueError, match=r"unchanged .challenger, my_bot"):
        entry(copy_with(notebook=copy))


def test_an_untouched_french_copy_enters_no_bot():
    french = json.loads(next(shipped("notebooks").glob("fr/08b-*.ipynb")).read_bytes())
    with pytest.raises(ValueError, match=r"unchanged .challenger, my_bot"):
        entry(copy_with(notebook=student_copy(french)))


@pytest.mark.parametrize(
    ("notebook", "name", "words"),
    [
        (COPY, None, "unchanged .challenger, my_bot"),
        (COPY, "robot", "no bot called robot"),
        (copy_with("return ...", "return ("), None, "cannot read this cell"),
        (copy_with("challenger(position):", "challenger(position)"), None, "cannot read this cell"),
    ],
)
def test_a_copy_with_no_bot_is_told_why(notebook, name, words):
    with pytest.raises(ValueError, match=words):
        entry(notebook, name)


def test_other_lessons_in_an_export_are_listed_only_for_a_student_with_nothing_else(tmp_path):
    def other(lesson):
        return {"cells": [{"cell_type": "code", "source": f'cg.check("{lesson}.mean", 1)'}]}

    cg.quiz("08b", roster=["Ada"], to=tmp_path / ".quiz")
    quiz = json.loads(next(tmp_path.glob(".quiz/students/*.ipynb")).read_bytes())
    sent = {"Ada": [other("04"), COPY, quiz], "Bo": [other("02"), other("04")]}
    for student, notebooks in sent.items():
        for n, notebook in enumerate(notebooks):
            named = notebook | {"cells": [name_cell(student), *notebook["cells"]], "nbformat": 4}
            (tmp_path / f"{student}{n}.ipynb").write_text(json.dumps(named), encoding="utf-8")
    with pytest.raises(ValueError, match="Too few bots") as refusal:
        cg.tournament(tmp_path, tmp_path / "out")
    assert re.findall(r"\w+\.ipynb", str(refusal.value)) == ["Ada1.ipynb", "Bo1.ipynb"]


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    files = {
        "a/Ada.py": SOUND.format(2),
        "=1+1.ipynb": json.dumps(copy_with(notebook=LESSON)),
        "Meddler.py": MEDDLER,
        "Raises.py": ODD.format("raise ValueError('<script>alert(1)</script>')"),
        "Hangs.py": ODD.format("time.sleep(99)"),
        "Dies.py": ODD.format("os._exit(0)"),
        "Slow.py": ODD.format("time.sleep(0.2)"),
        "Signals.py": ODD.format("os.kill(os.getpid(), 0)"),
        "Unmade.py": "my_bot = no_such_name",
        "Blank.ipynb": json.dumps(COPY),
        "Cut.ipynb": json.dumps(COPY)[:99],
    }
    for name, text in files.items():
        (root / "in" / name).parent.mkdir(exist_ok=True, parents=True)
        (root / "in" / name).write_text(text, encoding="utf-8")
    before = set(psutil.Process().children())
    result = cg.tournament(root / "in", root / "out", games=14, seed=1, seconds=0.5, progress=False)
    assert set(psutil.Process().children()) <= before
    return result


def by_file(held, names):
    return {Path(held.entrants[name].file).stem: name for name in names}


@pytest.mark.slow
def test_the_right_bots_forfeit_and_a_meddler_gains_nothing(held):
    league = held.league
    reasons = {
        "Dies": "ended or crashed",
        "Hangs": "had not chosen a move",
        "Raises": "raised ValueError",
        "Signals": "may not use other processes",
        "Slow": "too slow",
    }
    out = by_file(held, league.forfeits)
    assert out.keys() == reasons.keys()
    for file, words in reasons.items():
        assert words in league.forfeits[out[file]].reason
        if file != "Slow":  # whose time adds up, and may run out at any move
            assert league.forfeits[out[file]].position.drawn == 12
    assert list(by_file(held, league.ranking))[2:] == ["Meddler"]
    assert [each.file for each in held.absent] == ["Blank.ipynb", "Cut.ipynb", "Unmade.py"]
    assert "no_such_name" in held.absent[-1].reason


@pytest.mark.slow
def test_the_final_is_saved_and_no_deal_comes_twice(held):
    final = held.league.final
    games = [cg.load(path) for path in sorted((held.folder / "final").iterdir())]
    assert [list(game.totals) for game in games] == final.totals.tolist()
    games += map(held.league.replay, range(len(held.league)))
    assert len({game.seed for game in games}) == len(games)


@pytest.mark.slow
def test_the_sheet_and_the_page_keep_students_words_as_text(held):
    with (held.folder / "ranking.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["rank"] for row in rows] == ["1", "2", "3", *[""] * 8]
    assert "'=1+1.ipynb" in [row["file"] for row in rows]
    assert float(rows[0]["wins"]) == pytest.approx(
        max(held.league.wins[held.league.wins >= 0]), 1e-3
    )
    page = (held.folder / "tournament.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert all(words in page for words in ("&lt;script&gt;", "winner’s curse", "Cut.ipynb"))


@pytest.mark.slow
def test_the_command_speaks_french_and_replaces_results_only_when_asked(tmp_path, capsys):
    os.mkdir(handins := tmp_path / "in")
    (handins / "Ada.py").write_text(SOUND.format(2))
    command = ["tournament", str(handins), "--to", str(tmp_path / "out"), "--lang", "fr"]
    assert main(command) == 2
    assert "Trop peu de robots" in capsys.readouterr().err
    (handins / "Bo.py").write_text(SOUND.format(9))
    assert main([*command, "--games", "4"]) == 0
    sheet = (tmp_path / "out" / "ranking.csv").read_bytes()
    assert b"rank;student" in sheet
    assert main([*command, "--games", "2"]) == 2
    assert (tmp_path / "out" / "ranking.csv").read_bytes() == sheet
    assert main([*command, "--games", "2", "--overwrite"]) == 0
    assert len(list((tmp_path / "out" / "final").iterdir())) == 2
    assert "remporte la finale" in capsys.readouterr().out
