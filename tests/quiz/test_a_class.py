"""A quiz from the roster to the marks."""

import csv
import json
import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest

import cardgrid as cg
from cardgrid.classroom.quiz_drawing import KINDS, kinds_of, kit_lessons
from cardgrid.classroom.quiz_questions import answer_text
from cardgrid.cli import main
from cardgrid.i18n import speaking
from cardgrid.teaching.quiz import keys as key_files
from cardgrid.teaching.quiz.marking import is_quiz, mark_quizzes

CLASS = ["Ana Roy", "Bo Li", "Cy Dee"]
OWN_LESSON = """
from cardgrid.classroom import Question, quiz_kind

@quiz_kind("coins.pay", "Heads & <tails>")
def _pay(pick):
    n = pick(range(3, 99))
    return Question(f"You win $2 * {n} or $0. What is the mean?", n, wrong={2 * n: "Half of it."})
"""


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "home" / "teacher").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "home" / "teacher")
    monkeypatch.setattr("secrets.token_hex", lambda size: "5e" * size)


@pytest.fixture(autouse=True)
def _with_four_kinds_in_03_and_three_in_08(monkeypatch):
    """Whatever kinds those lessons gain."""
    kinds_of(kit_lessons())
    more = KINDS.names_in("03")[4:] + KINDS.names_in("08")[3:]
    monkeypatch.setattr(KINDS, "makers", {k: v for k, v in KINDS.makers.items() if k not in more})


def papers(folder="quiz"):
    return {each.label: each for each in key_files.load(Path(folder, "keys/quiz.json")).papers}


def files(folder="quiz"):
    return {path: path.read_bytes() for path in Path(folder).rglob("students/*")}


def right(name):
    return [str(question.answer) for question in papers()[name].questions]


def filled(name, answers, signed=None):
    book = json.loads(Path("quiz/students", f"{name}.ipynb").read_bytes())
    boxes = [cell for cell in book["cells"] if cell["id"].startswith("answer")]
    for cell, answer in zip(boxes, answers, strict=False):
        cell["source"] += answer
    if signed:
        book["cells"][0]["source"] = [f"Your name: {signed}"]
    return book


def marked(handins, **options):
    return mark_quizzes(list(handins.items()), Path("handins"), **options)


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_from_the_command_to_marks_csv_without_running_code(lang, capsys):
    Path("class.txt").write_text("\n".join(CLASS))
    assert main(["quiz", "03", "--roster", "class.txt", "--to", "quiz", "--lang", lang]) == 0
    ana, bo = right("Ana Roy"), papers()["Bo Li"].questions
    trap = f"__import__('pathlib').Path({str(Path('ran').absolute())!r}).touch()"
    books = {
        "Ana Roy": filled("Ana Roy", [f"{float(eval(ana[0])):.1%}".replace(".", ","), *ana[1:]]),
        "Bo Li": filled("Bo Li", [str(bo[0].wrong[0][0]), trap, "<script>"]),
    }
    books["Bo Li"]["cells"][-2]["source"] = trap
    Path("handins").mkdir()
    for name, book in books.items():
        nbformat.validate(book)
        Path("handins", f"{name}.ipynb").write_text(json.dumps(book))
    assert main(["mark", "handins", "--to", "marks"]) == 0
    text = Path("marks/marks.csv").read_text("utf-8-sig").removeprefix("sep=,\n")
    rows = csv.DictReader(text.splitlines())
    assert [(row["student"], row["mark"], row["out_of"]) for row in rows] == [
        ("Ana Roy", "4", "4"),
        ("Bo Li", "0", "4"),
    ]
    pages = "".join(page.read_text("utf-8") for page in Path("marks").rglob("*.html"))
    assert bo[0].wrong[0][1] in pages
    assert "<script>" not in pages
    assert not Path("ran").exists()


def test_the_sheets_say_who_is_missing_and_which_mark_is_in_doubt():
    made = cg.quiz("03", roster=CLASS, to="quiz")
    assert '<a href="quiz/whole-class.html">' in made._repr_html_()
    Path("handins").mkdir()
    for name in CLASS[:2]:
        Path("handins", f"{name}.ipynb").write_text(json.dumps(filled("Ana Roy", ["bof", "x"])))
    with speaking("fr"):
        marks = cg.mark("handins", "marks")
    assert "Aucun quiz corrigé pour\xa0: Cy Dee." in repr(marks)
    (_, ana, bo), book = (
        list(csv.reader(Path("marks", name).read_text("utf-8-sig").splitlines(), delimiter=";"))
        for name in ("marks.csv", "gradebook.csv")
    )
    assert ana[5:7] == ["illisible"] * 2
    assert "1, 2." in ana[-1]
    assert "quiz de Ana Roy" in bo[-1]
    assert book[1:] == [["Ana Roy", "0"], ["Bo Li", "0"], ["Cy Dee", ""]]
    assert not any("plantage" in x.read_text("utf-8") for x in Path("marks").rglob("*.html"))


def test_what_is_handed_out_holds_nothing_secret():
    cg.quiz("03", "07", roster=CLASS, to="quiz")
    handed = b"".join(p.read_bytes() for p in Path("quiz").rglob("*.*") if "keys" not in p.parts)
    kept = Path("quiz/keys/students/Bo Li.html").read_text("utf-8")
    for question in papers()["Bo Li"].questions:
        assert question.text in handed.decode()
        for secret in (answer_text(question.answer), question.working, question.wrong[0][1]):
            assert secret in kept
            assert secret not in handed.decode()
    assert not re.search(b"5e5e|check|import cardgrid", handed)


def test_the_numbers_depend_on_the_secret_and_the_student_alone(monkeypatch):
    def asked(folder, roster):
        cg.quiz("06", roster=roster, to=folder)
        return {name: repr(paper.questions) for name, paper in papers(folder).items()}

    first = asked("a", CLASS)
    assert len(set(first.values())) == 3
    assert asked("b", ["Al", *CLASS[::-1]]).items() > first.items()
    monkeypatch.setattr("secrets.token_hex", lambda size: "77" * size)
    assert not set(asked("c", CLASS).values()) & set(first.values())


def test_a_late_student_changes_nobodys_quiz():
    cg.quiz("03", roster=CLASS, to="quiz", lang="fr")
    Path("quiz/students/Bo Li.ipynb").write_text("answered in place")
    before = files()
    Path("quiz/students/Cy Dee.html").unlink()
    cg.quiz(3, roster="Nom;Prénom\nAbe;Al\nDEE;Cy\nRoy;Ana", to="quiz")
    assert files().items() > before.items()
    assert list(papers()) == [*CLASS, "Al Abe"]
    assert Path("quiz/whole-class.html").read_text("utf-8").count("Quiz sur la leçon 03") == 4


def test_namesakes_stay_two():
    cg.quiz("03", roster="name,email\nAna Roy,b@x.org\n", to="quiz")
    before = files()
    for _ in range(2):
        cg.quiz(
            "03", roster="name,email\nAna Roy,a@x.org\nAna Roy,b@x.org\nBo,\nBo,\nBO,", to="quiz"
        )
    assert files().items() > before.items()
    assert [paper.file for paper in papers().values()] == [
        *("Ana Roy", "Ana Roy (a@x.org)", "Bo", "Bo (2)", "BO (3)")
    ]
    both = marked({f"{name}.ipynb": filled(name, right(name)) for name in ("Bo", "Bo (2)")})
    assert [(x.student, x.mark, x.notes) for x in both] == [("Bo", 4, ()), ("Bo (2)", 4, ())]


def test_names_stay_text_and_stay_in_the_folder():
    cg.quiz("08", roster=["<script>", "../../x", "=1+1", "CON", "???", "李" * 80], to="quiz")
    assert len(list(Path("quiz/students").glob("[!.=]*.ipynb"))) == 6
    assert list(Path().iterdir()) == [Path("quiz")]
    assert not [page for page in Path().rglob("*.html") if b"<script>" in page.read_bytes()]


@pytest.mark.parametrize(
    ("file", "signed", "student"),
    [
        ("Bo Li.ipynb", None, "Bo Li"),
        ("LI Bo_123_assignsubmission_file_/Ana Roy.ipynb", None, "Bo Li"),
        ("libo_1234_5678_Ana Roy.ipynb", None, "Bo Li"),
        ("quiz.ipynb", "bo li", "Bo Li"),
        ("quiz.ipynb", "Zed", "Ana Roy"),
    ],
)
def test_a_quiz_under_another_name_is_noticed(file, signed, student):
    cg.quiz("03", roster=CLASS, to="quiz")
    (one,) = marked({file: filled("Ana Roy", right("Ana Roy"), signed)})
    assert (one.student, one.mark) == (student, 4 if student == "Ana Roy" else 0)
    assert "This is the quiz of Ana Roy" in one.notes[0]


@pytest.mark.parametrize("file", ["ROY Ana_1_assignsubmission_file_/x.ipynb", "Ana Roy (2).ipynb"])
def test_a_students_own_quiz_raises_no_doubt(file):
    cg.quiz("03", roster=[*CLASS, "Ana", "Ana Roy"], to="quiz")
    (one,) = marked({file: filled("Ana Roy", right("Ana Roy"), "Ana ROY")})
    assert (one.student, one.mark, one.notes) == ("Ana Roy", 4, ())


def test_the_folder_of_a_whole_class_names_no_student():
    cg.quiz("03", roster=[*CLASS, "Marie"], to="quiz")
    found = marked({f"Lycée Marie Curie/{x}.ipynb": filled(x, right(x)) for x in CLASS})
    assert [(one.student, one.mark, one.notes) for one in found] == [(x, 4, ()) for x in CLASS]


def test_a_double_and_copied_answers_are_noticed():
    cg.quiz("03", roster=CLASS, to="quiz")
    ana, bo = (filled(name, right("Ana Roy")) for name in CLASS[:2])
    first, second, copied = marked({"a.ipynb": ana, "b.ipynb": ana, "c.ipynb": bo})
    assert "see also b.ipynb" in first.notes[0]
    assert "see also a.ipynb" in second.notes[0]
    assert copied.notes == ("4 of the wrong answers are the right answers to the quiz of Ana Roy.",)


def test_a_roughly_handled_notebook_is_still_marked():
    cg.quiz("03", "08", roster=CLASS, to="quiz")
    answers = right("Bo Li")
    book = filled("Bo Li", ["", "", f"\n1 + 1\nso X = {answers[2]}\nI hope", "", "", "about half"])
    cells = {cell["id"]: cell for cell in book["cells"]}
    cells["answer-1"]["source"] = answers[0]
    cells["answer-2"] |= {"cell_type": "code", "id": "", "metadata": {}}
    cells["answer-2"]["source"] = f"answer_2 = {answers[1]}"
    book["cells"].remove(cells["answer-4"])
    book["metadata"] = {}
    assert is_quiz(book)
    (one,) = marked({"x.ipynb": book})
    outcomes = [result.outcome for result in one.results]
    assert outcomes == [*["right"] * 3, "missing", "blank", "failed", "blank"]
    assert "could not be read" in one.notes[0]


def test_keys_are_found_when_named_and_never_among_the_hand_ins():
    cg.quiz("03", roster=CLASS, to="quiz")
    handins = {"Bo Li/x.ipynb": filled("Bo Li", right("Bo Li"))}
    shutil.move("quiz", "handins/Bo Li")
    assert "keys were not found" in str(marked(handins)[0])
    assert marked(handins, keys=Path("handins/Bo Li/keys"))[0].mark == 4


def test_keys_of_version_1_mark_without_their_kinds():
    """Never make keys-1.json again: it stands for what teachers have stored."""
    stored = Path(__file__).with_name("keys-1.json")
    texts = [
        ("markdown", "quiz-461e0f2d-52d6c0878f02"),
        ("raw", "Answer 1: 42,1 %"),
        ("raw", "Answer 2: 6"),
    ]
    book = {"cells": [{"cell_type": kind, "source": text} for kind, text in texts]}
    (one,) = marked({"x.ipynb": book}, keys=stored)
    assert [(x.outcome, x.misconception) for x in one.results] == [
        ("right", ""),
        ("wrong", "Halve it."),
    ]


def test_a_lesson_that_gains_a_kind_does_not_change_a_quiz_that_is_set(monkeypatch):
    cg.quiz("08", roster=CLASS, to="quiz")
    gained = kinds_of(["03.tree"])[0]._replace(name="08.new")
    monkeypatch.setitem(KINDS.makers, "08.new", lambda: gained)
    cg.quiz("08", roster=["Al"], to="quiz")
    assert len(papers()["Al"].questions) == 3


def test_a_teachers_own_kind():
    Path("mine").mkdir()
    Path("mine/coins_lesson.py").write_text(OWN_LESSON)
    before = list(sys.path)
    cg.quiz("mine/coins_lesson.py", "03.tree", roster=CLASS, to="quiz")
    del sys.modules["coins_lesson"]
    assert sys.path == before
    assert marked({"x.ipynb": filled("Bo Li", right("Bo Li"))})[0].mark == 2
    assert "Heads &amp; &lt;tails&gt;" in Path("quiz/whole-class.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("change", "lesson", "words"),
    [
        (lambda path: None, "04", "holds another quiz: 03"),
        (Path.unlink, "03", "Put the keys back"),
        (lambda path: path.write_text("{"), "03", "cannot be read as a quiz’s keys"),
        (
            lambda path: path.write_text('{"format": "cardgrid-quiz", "version": 2}'),
            "03",
            "later release",
        ),
    ],
)
def test_a_quiz_is_never_set_over_another(change, lesson, words):
    cg.quiz("03", roster=CLASS, to="quiz")
    before = files()
    change(Path("quiz/keys/quiz.json"))
    with pytest.raises(ValueError, match=words):
        cg.quiz(lesson, roster=["Al"], to="quiz")
    assert files() == before


@pytest.mark.parametrize(
    "bad", [{"roster": 3}, {"roster": "nowhere.csv"}, {"to": None}, {"lang": "de"}]
)
def test_a_bad_argument_is_explained_and_nothing_is_written(bad):
    with pytest.raises(
        ValueError, match=r"list of names|Could not read|file name|Unknown language"
    ):
        cg.quiz("03", **{"roster": CLASS, "to": "quiz"} | bad)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("word", "lessons"),
    [("02-03", "02 02b 03"), ("4B", "04b"), ("08, 3", "08 03"), ("03-good-cards.ipynb", "03")],
)
def test_one_word_may_name_several_lessons(word, lessons):
    assert kinds_of([word]) == kinds_of(lessons.split())


@pytest.mark.parametrize("word", ["02-13", "01-03", "02-03-04"])
def test_a_bad_range_is_not_taken_for_its_first_lesson(word):
    with pytest.raises(ValueError, match="There are no questions for"):
        kinds_of([word])


def test_a_resit_has_its_own_column_and_doubles_nobody(monkeypatch):
    Path("handins").mkdir()
    for folder, roster in ("resit", CLASS[:1]), ("first", CLASS[:2]):
        cg.quiz("03", roster=roster, to="quiz")
        for name in roster:
            book = filled(name, right(name) if folder == "resit" else [])
            Path("handins", f"{name} {folder}.ipynb").write_text(json.dumps(book))
        Path("quiz").rename(folder)
        monkeypatch.setattr("secrets.token_hex", lambda size: "6f" * size)
    cg.mark("handins", "marks")
    assert Path("marks/gradebook.csv").read_text("utf-8-sig").splitlines()[-3:] == [
        "Student,Quiz on lesson 03 (first) (out of 4),Quiz on lesson 03 (resit) (out of 4)",
        "Ana Roy,0,4",
        "Bo Li,0,",
    ]


def test_a_questions_table_is_a_table_in_the_feedback():
    cg.quiz("02b.table", roster=CLASS[:1], to="quiz")
    Path("Ana Roy.ipynb").write_text(json.dumps(filled("Ana Roy", ["1"])))
    cg.mark("Ana Roy.ipynb", "marks")
    page = next(Path("marks/feedback").iterdir()).read_text("utf-8")
    heading, first, *_ = papers()["Ana Roy"].questions[0].table[1]
    assert f'<th scope="row">{heading}</th><td>{first}</td>' in page
    assert " | " not in page


def test_every_printed_sheet_of_feedback_bears_its_students_name_as_text():
    names = ["Ana Roy", 'Bo "}</style> Li']
    cg.quiz("03", roster=names, to="quiz")
    cg.mark("quiz", "marks")
    page = Path("marks/feedback-to-print.html").read_text("utf-8")
    heads = re.findall(r'@page (\w+) { @top-right { content: "([\\0-9a-f]+)"', page)
    assert ["".join(chr(int(c, 16)) for c in x.split("\\")[1:]) for _, x in heads] == names
    assert re.findall(r'style="page:(\w+)"', page) == [pages for pages, _ in heads]


def test_a_misspelt_file_is_guessed_at():
    Path("class.csv").write_text("\n".join(CLASS))
    Path("w1.zip").touch()
    with pytest.raises(ValueError, match=r"no such file.* Did you mean class\.csv\?$"):
        cg.quiz("03", roster="clas.csv", to="quiz")
    with pytest.raises(ValueError, match=r"Did you mean w1\.zip\?$"):
        cg.mark("W1")
    with pytest.raises(ValueError, match=r"zip of hand-ins\.$"):
        cg.mark("homework")


def test_the_projector_does_not_complain_of_quizzes():
    cg.quiz("03", roster=CLASS, to="quiz")
    Path("handins").mkdir()
    book = filled("Bo Li", [])
    Path("handins/quiz.ipynb").write_text(json.dumps(book))
    Path("handins/other.ipynb").write_text(json.dumps(book | {"metadata": {}}))
    assert repr(cg.pool("handins")).endswith("no guess and no sample: 1\n  other.ipynb")
