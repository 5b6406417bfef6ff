"""A whole class, from the platform's export to the pages."""

import csv
import json
import re
import zipfile
from html.parser import HTMLParser
from pathlib import Path

import pytest

import cardgrid as cg
from cardgrid import cli
from cardgrid._files import shipped
from cardgrid.classroom.handins import HandIn
from cardgrid.classroom.student_names import name_cell
from cardgrid.teaching.marking import known_lessons
from cardgrid.teaching.marking.lessons import Lesson
from cardgrid.teaching.marking.marked import Marked
from cardgrid.teaching.marking.sheet import text_cell
from cardgrid.teaching.marking.students import pupils
from cardgrid.teaching.notebook_files import read
from cardgrid.teaching.student_copies import student_copy
from dice_class import RIGHT, answered, write_lesson
from made_notebooks import code, notebook, saved, solved, text

pytestmark = pytest.mark.slow
SCRIPT = '<script>alert(1)</script><img src=x onerror="alert(1)">'
RELEASE = Path(__file__).parents[1] / "release" / "c0546d0.json"


def tried(copy, guess, first=None):
    tries = {"dice.mean": {"right": False, "answer": first}} if first else {}
    kept = {"version": 1, "guesses": {"dice.six": {"guess": guess}}, "first_tries": tries}
    return copy | {"metadata": {"cardgrid_attempts": kept}}


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content if isinstance(content, str) else json.dumps(content))
    return path


def rows(folder, separator=",", name="marks.csv"):
    with (folder / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    write_lesson(folder / "lessons")
    hostile = answered(f"=1+1 {SCRIPT}"[:60], mean=f"answer = {SCRIPT!r}")
    hostile["cells"].append(text(SCRIPT))
    handins = {
        "Ada_1_assignsubmission_file/dice.ipynb": tried(answered(**RIGHT), 0.2, first="21"),
        "Ada_2_assignsubmission_file/dice.ipynb": tried(answered(mean="answer = 21"), 0.1),
        "x/dice.ipynb": tried(hostile, SCRIPT),
        "Bo/dice.ipynb": '{"cells": [',
        "Cy/coins.ipynb": notebook(code('cg.check("coins.heads", 1)')),
        "Cy/coins_lesson.py": "raise SystemExit",
        "Cy/00.ipynb": student_copy(read(shipped("notebooks") / "00-start-here.ipynb")),
        "../../photo.jpg": "",
    }
    return cg.mark(zipped(folder / "in.zip", handins), folder / "out", lessons=folder / "lessons")


def test_the_sheet_has_a_row_for_each_notebook_and_no_formula(marks):
    head, hostile, *rest = rows(marks.folder)
    assert head == ["file", "student", "lesson", "mark", "out_of", *(f"dice.{x}" for x in RIGHT)]
    assert hostile[1].startswith("'=1+1")
    assert [row[1:] for row in rest] == [
        ["Ada (1)", "dice", "4", "4", "right", "right", "right", "right"],
        ["Ada (2)", "dice", "0", "4", "wrong", "blank", "blank", "blank"],
        ["Bo", *[""] * 7],
        ["Cy", *[""] * 7],
    ]


def test_the_gradebook_has_a_row_for_each_student_and_no_zero_for_a_damaged_file(marks):
    head, hostile, *rest = rows(marks.folder, name="gradebook.csv")
    assert (head, hostile[0][:5]) == (["Student", "Dice (out of 4)"], "'=1+1")
    assert rest == [["Ada (1)", "4"], ["Ada (2)", "0"], ["Bo", ""], ["Cy", ""]]


def test_the_report_names_misconceptions_guesses_and_what_was_not_marked(marks):
    report = (marks.folder / "report.html").read_text(encoding="utf-8")
    words = " ".join(re.sub("<[^>]*>", " ", report).split())
    assert "2 Exercise 1: the mean · for example 21 Divide. Handed in: Ada (2)." in words
    assert "At the first try only: Ada (1)." in words
    assert "The answer: 16.7%. The median guess: 15.0%. Below the answer: 1 of 2." in words
    for told in ("damaged", "“coins”, is not one of the kit’s", "photo.jpg", "no exercise"):
        assert told in words
        assert told in repr(marks)
    links = dict(re.findall('href="([^"]+)">([^<]+)', report))
    assert all(link.startswith("#") for link in links), "JupyterLab can follow no other"
    assert links["#student2"] == re.search('id="student2".*?<h1>(.*?)<', report)[1] == "Ada (2)"


def test_a_students_page_holds_no_other_student_and_no_answer_they_lack(marks):
    page = (marks.folder / "feedback" / "ada-2.html").read_text(encoding="utf-8")
    body = page.partition("</style>")[2]
    assert "Divide." in body
    assert not re.search(r"Ada \(1\)|3\.5|symmetry", body)


def test_nothing_of_a_students_runs_in_any_page(marks):
    pages = [path.read_text(encoding="utf-8") for path in marks.folder.rglob("*.html")]
    assert len(pages) == 5
    assert all("default-src 'none'" in page for page in pages)
    seen = set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: seen.update([tag, *dict(attributes)])
    parser.feed("".join(pages) + marks._repr_html_())
    assert "table" in seen
    assert not seen & {"script", "img", "onerror", "src"}
    assert sum("&lt;script&gt;" in page for page in pages) == 3


def test_the_command_in_french_finds_own_lessons_and_replaces_marks_only_if_asked(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    write_lesson(tmp_path / "notebooks")
    (tmp_path / "in").mkdir()
    (handin := tmp_path / "in" / "Zoé.ipynb").write_text(json.dumps(answered(mean="answer = 3")))
    before, command = handin.read_bytes(), ["mark", "in", "--to", "in/out", "--lang", "fr"]
    assert cli.main(command) == 0
    assert "Moyenne" in capsys.readouterr().out
    assert rows(tmp_path / "in/out", ";")[1][:6] == ["Zoé.ipynb", "Zoé", "dice", "0", "4", "faux"]
    (tmp_path / "in/out/marks.csv").write_text("edited")
    assert cli.main(command) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert (tmp_path / "in/out/marks.csv").read_text() == "edited"
    assert cli.main([*command, "--overwrite"]) == 0
    assert "Fichiers non corrigés\xa0: 0" in capsys.readouterr().out
    assert (len(rows(tmp_path / "in/out", ";")), handin.read_bytes()) == (2, before)


def test_a_lesson_among_the_hand_ins_is_never_taken_for_the_teachers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_lesson(tmp_path)
    assert cg.mark(".", "out").files == []


def test_a_notebook_may_define_its_own_exercise_and_judge_any_object(tmp_path):
    cells = [
        code("from cardgrid import check\nfrom cardgrid.classroom import Judged, exercise"),
        code(
            '@exercise("inline.game")\ndef _game():\n'
            "    return Judged(lambda game: None if len(game.players) == 3 else 'Three.')"
        ),
        solved("import cardgrid\ngame = cardgrid.Game(3)", 'check("inline.game", game)'),
    ]
    saved(tmp_path / "own" / "inline.ipynb", *cells)
    for players in (2, 3):
        work = code(f'import cardgrid\ncheck("inline.game", cardgrid.Game({players}))')
        saved(tmp_path / "in" / f"{players} players.ipynb", *cells[:2], work)
    files = cg.mark(tmp_path / "in", tmp_path / "out", lessons=tmp_path / "own").files
    assert [(x.mark, x.results[0].feedback) for x in files] == [(0, "Three."), (1, "")]


def test_the_solutions_of_every_lesson_and_of_the_release_earn_full_marks(tmp_path):
    """The release's hand-ins hold its code alone: no heading, id or name to go by."""
    paths = list(shipped("notebooks").rglob("[0-9]*.ipynb"))
    lessons = [x for path in paths if (x := Lesson(path, read(path), own=False)).names]
    files = {f"{x.language}/{x.path.name}": read(x.path) for x in lessons}
    released = json.loads(RELEASE.read_bytes())["notebooks"]
    for name in ("02-one-card.ipynb", "05-take-or-draw.ipynb", "fr/01-rules.ipynb"):
        files[f"release/{name}"] = notebook(*map(code, released[name]))
    marks = cg.mark(zipped(tmp_path / "in.zip", files), tmp_path / "out", progress=False)
    assert len(marks.files) == len(files) > 14
    for file in marks.files:
        had = re.findall(r'check\(\\"([\w.]+)', json.dumps(files[file.file]))
        assert {x.name for x in file.results if x.outcome == "right"} == set(had), file


@pytest.mark.parametrize("dropped", [0, 1], ids=["only added to", "an exercise dropped"])
def test_a_copy_is_marked_on_the_exercises_of_its_own_edition(tmp_path, monkeypatch, dropped):
    pinned = json.loads((known_lessons.RELEASED / "c0546d0.lessons.json").read_bytes())["notebooks"]
    old = {"cells": pinned["02-one-card.ipynb"], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    added = [
        cell
        for name in ("03.zeros", "03.opening")
        for cell in (text(f"### Exercise: {name}"), solved("p = 0", f'cg.check("{name}", p)'))
    ]
    kept = [cell for cell in old["cells"] if not (dropped and "02.lost" in cell["source"])]
    today = old | {"cells": [cell | {"outputs": []} for cell in [*kept, *added]]}
    (tmp_path / "02-one-card.ipynb").write_text(json.dumps(today))
    monkeypatch.setattr(known_lessons, "shipped", lambda _: tmp_path)
    copies = {"old": student_copy(old), "new": student_copy(today), "cut": student_copy(today)}
    copies["cut"]["cells"][-4:] = [name_cell()]
    handins = zipped(tmp_path / "in.zip", {f"{who}.ipynb": copies[who] for who in copies})
    marked = {
        x.student: (x.out_of, "earlier" in x.title)
        for x in cg.mark(handins, tmp_path / "out").files
    }
    assert marked == {"old": (5, True), "new": (7 - dropped, False), "cut": (7 - dropped, False)}


def test_a_bot_of_the_kits_is_refused_as_it_is_in_a_notebook(tmp_path):
    copy = student_copy(read(shipped("notebooks") / "08b-your-bot.ipynb"))
    copy["cells"].append(code('cg.check("08b.bot", cg.bots.rule(2, chase_pairs=True))'))
    (file,) = cg.mark(zipped(tmp_path / "in.zip", {"a.ipynb": copy}), tmp_path / "out").files
    assert {x.name: x.outcome for x in file.results if x.outcome != "blank"} == {"08b.bot": "wrong"}


def test_a_quiz_stands_in_the_sheet_like_a_lesson(tmp_path, monkeypatch):
    from cardgrid.teaching.quiz.setting import quiz

    monkeypatch.chdir(tmp_path)
    Path("class.csv").write_text("Name\nAda Invented\nBo Invented\n")
    quiz("02", roster="class.csv", to="quiz")
    marks = cg.mark("quiz/students", "out")
    head, *lines = rows(marks.folder)
    assert [line[1:4] for line in lines] == [
        [f"{x} Invented", "quiz-02", "0"] for x in ("Ada", "Bo")
    ]
    assert lines[0][5:-1] == ["blank"] * (len(head) - 6) != []


@pytest.mark.parametrize(
    ("words", "cell"),
    [
        *((words, words) for words in ("04.z", "02b", "01-rules.ipynb", "Lee, Ada")),
        *((words, f"'{words}") for words in ("@A1", "-2", "0042", "1e5", "3/4")),
        ("\t=1\r\n+1", "'=1 +1"),
        ("Ada;=1+1", "Ada;'=1+1"),
    ],
)
def test_a_cell_is_guarded_only_where_a_spreadsheet_would_misread_it(words, cell):
    assert text_cell(words) == cell


@pytest.mark.parametrize(
    ("files", "pages"),
    [
        (["week 1/Ada/02", "week 2/Ada/04"], ["ada"]),
        (["Ada_1_file/02", "Ada_2_file/04"], ["ada-1", "ada-2"]),
        (["3A/Ada/02", "3A/Ada/04", "3B/Ada/02"], ["ada-1", "ada-2"]),
        (["Ada/02", "Ada/old/02"], ["ada-1", "ada-2"]),
        (["lesson.zip/Ada_1_file/02", "quiz.zip/Ada_9_file/04"], ["ada"]),
        (["a/Ada_1_file/02", "a/Ada_2_file/03", "b/Ada_9_file/04"], ["ada-1", "ada-2", "ada-3"]),
    ],
)
def test_files_are_one_students_only_if_nothing_says_that_they_are_two(files, pages):
    marked = [Marked(file, "Ada", file[-2:], "", ()) for file in files]
    found = pupils(marked, {file: HandIn(file, "Ada", {}, filed_name="Ada") for file in files})
    assert [pupil.page for pupil in found] == [f"feedback/{page}.html" for page in pages]


def pupils_of(typed):
    """From the name typed in each file, which is called FOLDER/LESSON."""
    handins = {
        file: HandIn(file, name, {}, name, file.partition("/")[0], file[-2:])
        for file, name in typed.items()
    }
    return pupils([Marked(x.file, x.student, x.lesson, "", ()) for x in handins.values()], handins)


def test_a_student_is_one_however_they_type_their_name():
    typed = {"Zoé Roy/02": "zoe", "Zoé Roy/03": "ROY Zoé", "Zoé Roy/04": "Zoe Roy"}
    found = pupils_of(typed | {"Zoé Li/05": "Zoé"})
    assert [" ".join(file.lesson for file in x.files) for x in found] == ["05", "02 03 04"]


@pytest.mark.parametrize(
    "lesson", [{}, {"a/Bo_7/02": "Bo"}], ids=["the quiz alone", "and a lesson of either"]
)
def test_namesakes_on_a_roster_are_never_joined(lesson):
    files = {"b/Bo.q": "Bo", "b/Bo (2).q": "Bo (2)"} | lesson
    marked = [
        Marked(x, files[x], x[-1], "", (), roster=("Bo", "Bo (2)") * (x not in lesson))
        for x in files
    ]
    found = pupils(marked, {x: HandIn(x, files[x], {}, filed_name="Bo") for x in files})
    assert {pupil.files[0].file: pupil.name for pupil in found}["b/Bo (2).q"] == "Bo (2)"
    assert len(found) == len(files)


def test_a_friends_notebook_with_the_friends_name_is_pointed_out():
    found = pupils_of({"Ada Lee/02": "Ada", "Bo Li/02": "Ada", "final/03": "Cy"})
    assert {file.file: file.notes for pupil in found for file in pupil.files if file.notes} == {
        "Bo Li/02": ("It was handed in as “Bo Li”, but bears the same name as Ada Lee/02.",)
    }


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"handins": "empty"}, "no notebook in empty"),
        ({"handins": 3}, "in quotes"),
        ({"to": "in"}, "did not make"),
        ({"lessons": "in"}, "both checks and solutions"),
        ({"seconds": 0}, "seconds"),
    ],
)
def test_bad_input_is_explained(tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    Path("empty").mkdir()
    saved(Path("in/a.ipynb"), text("Hello"))
    with pytest.raises(ValueError, match=words) as caught:
        cg.mark(**{"handins": "in"} | options)
    assert caught.value._render_traceback_() == [str(caught.value)]
