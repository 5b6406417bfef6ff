"""Nothing meant for the teacher reaches a student, and what only mentions a solution does."""

import json
import subprocess
import sys

import pytest

from cardgrid.cli import main
from cardgrid.i18n import speaking
from cardgrid.teaching import course
from cardgrid.teaching.leaks import leaks
from cardgrid.teaching.markup import source, without_comments
from cardgrid.teaching.student_copies import student_copy
from cardgrid.teaching.worksheets import worksheet
from made_notebooks import code, notebook, raw, saved, solved, text

QUESTION = text("### Question: pairs\n\nWhy is an opening pair rare?")
NOTES = text("## Teacher's notes\n\nSECRET")
UNKNOWN = text("### Question\n\n<!-- BEGIN ANSWER -->\nSECRET\n<!-- END ANSWER -->")


def named(cell):
    return f"{source(cell)[:40]} {cell['metadata'] or ''}"


def for_students(*cells, **metadata):
    lesson = notebook(*cells, **metadata)
    return json.dumps(student_copy(lesson)) + (worksheet(lesson, key=False) or "")


@pytest.mark.parametrize(
    "cell",
    [
        UNKNOWN,
        *(
            code(f"{begin}\nx = 7\n{end}")
            for begin, end in [
                ("### BEGIN HIDDEN TESTS", "### END HIDDEN TESTS"),
                ("# BEGIN ANSWER", "# END ANSWER"),
                ("# BEGIN SOLUTOIN", "# END SOLUTOIN"),
                ("# BEGN SOLUTION", ""),
                ("# BEGIN SOLUTIONS", "# END SOLUTIONS"),
                ("# BEGIN  SOLUTION", "# END  SOLUTION"),
                ("# BEGIN\u00a0SOLUTION", "# END\u00a0SOLUTION"),
                ("#| solution: true", ""),
                ("# BEGIN_SOLUTION", "# END_SOLUTION"),
                ("# BEGINSOLUTION", "# ENDSOLUTION"),
                ("# Begin solution", "# End solution"),
                ("# BEGIN SOLUTION NO PROMPT", ""),
                ("# START SOLUTION", "# STOP SOLUTION"),
                ("# --- solution start ---", "# --- solution end ---"),
                ("# DÉBUT SOLUTION", "# FIN SOLUTION"),
                ("# début de la solution", "# fin de la solution"),
                ("# DEBUT CORRIGÉ", "# FIN CORRIGÉ"),
                ("# <solution>", "# </solution>"),
                ("### START CODE HERE ###", "### END CODE HERE ###"),
                ("# BEGIN SPOILER", "# END SPOILER"),
                ('""" # BEGIN TEST CONFIG', '""" # END TEST CONFIG'),
                ("<!-- BEGIN SOLUTION -->", "<!-- END SOLUTION -->"),
                ("BEGIN SOLUTION", "END SOLUTION"),
                ("# SOLUTION", ""),
                ("# Solution", ""),
                ("# HIDDEN", ""),
                ("## Hidden Test ##", ""),
                ("# TEACHER ONLY", ""),
                ("# Teacher's note: expect 8", ""),
                ("# ANSWER: 7", ""),
            ]
        ),
        code("x = 7  # SOLUTION"),
        code("x = f('#', ...)  # SOLUTION NO PROMPT"),
        solved("x = 7", "### BEGIN HIDDEN TESTS\nassert x == 7\n### END HIDDEN TESTS"),
        text("Why?\n# BEGIN SOLUTION\nSECRET\n# END SOLUTION"),
        text("Why? <!-- begin solution -->SECRET<!-- end solution -->"),
        text("Why? <!-- SOLUTION -->SECRET<!-- /SOLUTION -->"),
        text("Why? <!--- BEGIN SOLUTION --->SECRET<!--- END SOLUTION --->"),
        text("Why? <!— BEGIN SOLUTION —>SECRET<!— END SOLUTION —>"),
        text("Why? <!-- TEACHER ONLY -->SECRET"),
        text("Why? [BEGIN SOLUTION] SECRET [END SOLUTION]"),
        text("Why? <solution>SECRET</solution>"),
        text('Why? <div class="solution">SECRET</div>'),
        text("=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ==="),
        text("Why?\n\n**SOLUTION:** because"),
        text("```{solution} pairs\nSECRET\n```"),
        text("```python\n# BEGIN SOLUTION\nx = 7\n# END SOLUTION\n```"),
        text("Well done.\n\n## Teacher's notes\n\nSECRET"),
        *(
            text(f"{heading}\n\nSECRET")
            for heading in [
                "## Teacher notes",
                "## Teachers' notes",
                "## Teaher's note",
                "## Teaching notes",
                "## Instructor notes",
                "## Notes for the teacher",
                "## For teachers",
                "## 5. Teacher's notes",
                "## **Teacher's notes**",
                "**Teacher's notes**",
                "> **Note to the teacher:** ten minutes.",
                "Teacher's notes\n---",
                "<h2>Teacher's notes</h2>",
                "## Answer key",
                "## Note pour l’enseignante",
                "## Notes de l’enseignant",
                "## Notes pour le professeur",
                "## Corrigé",
            ]
        ),
        raw("# BEGIN SOLUTION"),
        raw("# BEGIN TESTS"),
        raw("# ASSIGNMENT CONFIG\nsolutions_pdf: true"),
        raw("## Teacher's notes\nSECRET"),
        code("x = 7", "solution"),
        code("x = f(...) + 7", "Solutions"),
        code("x = 7", "teacher-only"),
        code("x = 7", "remove-cell"),
        code("assert x == 7", "hidden-test"),
        code("x = 7", nbgrader={"solution": True}),
        code("x = 7", solution2="hidden"),
        text("SECRET", metadata={"tags": ["answer"]}),
    ],
    ids=named,
)
def test_a_marker_that_is_not_ours_is_named_as_unknown(cell):
    with pytest.raises(ValueError, match=r'^Cell ".*unknown'):
        student_copy(notebook(QUESTION, cell))


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ([code("# BEGIN SOLUTION\nx = 7"), code("# END SOLUTION")], "no partner"),
        ([text("<!-- BEGIN SOLUTION -->"), text("SECRET\n<!-- END SOLUTION -->")], "no partner"),
        ([code("x = 7  # BEGIN SOLUTION")], "on a line of its own"),
        ([text("It is 5.07<!--= deck.mean ->.")], "never closes"),
        ([code("1"), NOTES, text("More SECRET."), QUESTION], "follows the teacher’s notes"),
        ([code("1"), NOTES, text("### Timing"), solved("x = 7")], "follows the teacher’s notes"),
    ],
)
def test_what_has_no_clear_end_is_refused(cells, said):
    assert said in leaks(notebook(*cells))[0]


@pytest.mark.parametrize(
    "cell",
    [
        code("# The solution uses a loop.\nx = 7  # the answer"),
        code("# Begin with the solution of exercise 1\nx = 7\n# end of the loop"),
        code("# Begin solution by counting the cards\n# start here\nx = 7  # solution"),
        code("# START HERE\nx = 7\n# END OF LOOP\n# TODO: CHECK THE SOLUTION"),
        code("# Solution: see the next lesson\n# hidden cards\n# HIDDEN CARDS\nx = 7"),
        code("# Answer:\nx = ...  # YOUR ANSWER HERE"),
        code("# start of question 2\n# end of tests\nx = 7"),
        code("# hidden\nhidden = 7  # hidden\n# for the teacher to see, print it"),
        code('print("# BEGIN ANSWER")\nBEGIN_YEAR = END_SOLUTION = 7'),
        code("x = 7", "hide-input", "parameters", "hidden-cards", jupyter={"source_hidden": True}),
        code("x = ...", "answer"),
        text("## Solution\n\n**Solution:** a worked example. Your teacher's notes say more."),
        text("Ask your teacher: the answer key is on the desk. [Solution](other.ipynb)"),
        text("Teachers write `# BEGIN SOLUTION` and `<!-- BEGIN ANSWER -->` in their copy."),
        text("## End of the solution\n\n## Notes\n\n## Teaching a bot\n\nTHE END"),
        text("## Teacher or student?\n\nFor teachers and students alike.\n\n**ANSWER:**"),
        text("Your answer here", metadata={"tags": ["answer"]}),
        raw("A solution in raw text."),
    ],
    ids=named,
)
def test_a_mere_mention_is_handed_out_as_it_is(cell):
    assert source(student_copy(notebook(QUESTION, cell))["cells"][1]) == source(cell)


@pytest.mark.parametrize(
    "cells",
    [
        [QUESTION, code("# BEGIN SETUP\nx = 7\n# END SETUP")],
        [QUESTION, code("# DÉBUT DES DONNÉES\nx = 7\n# FIN DES DONNÉES")],
        [text("<!-- BEGIN QUESTION -->"), QUESTION, text("<!-- END QUESTION -->")],
        [QUESTION, text("## Next"), code("# BEGIN MONTE CARLO\nx = 7\n# END MONTE CARLO")],
        [text("# Title"), code("x = 7", "remove-cell"), QUESTION],
        [QUESTION, code("%matplotlib inline\nimport math", "remove-cell")],
        [code("1"), NOTES, text("Now shuffle, and write your answer below."), QUESTION],
    ],
)
def test_what_can_hide_no_answer_is_handed_out(cells):
    given = student_copy(notebook(*cells))["cells"]
    shown = [without_comments(source(cell)) for cell in cells if cell is not NOTES]
    assert list(map(source, given)) == shown


@pytest.mark.parametrize(
    "cells",
    [
        [code("# BEGIN ANSWER\nx = 7\n# END ANSWER")],
        [code("# BEGIN WORKED SOLUTION\nx = 7\n# END WORKED SOLUTION")],
        [QUESTION, text("#### Hint"), code("# BEGIN LÖSUNG\nx = 7\n# END LÖSUNG")],
        [QUESTION, code("# BEGIN CODE\nx = 7\n# END CODE")],
        [text("How many?"), code("x = 7", "remove-cell")],
        [code("x = 7", "remove-cell"), code("cg.check('a.b', x)")],
        [text("<!-- BEGIN ANTWORT -->7<!-- END ANTWORT -->")],
        [code("1"), NOTES, text("Les élèves trouvent 7."), QUESTION],
    ],
)
def test_what_could_hide_an_answer_is_refused(cells):
    assert leaks(notebook(*cells))


def test_text_tagged_for_removal_goes_to_the_key_alone():
    cells = QUESTION, text("SECRET", metadata={"tags": ["remove-cell"]})
    assert "SECRET" not in for_students(*cells)
    assert "SECRET" in worksheet(notebook(*cells), key=True)


def test_what_can_be_taken_out_is_taken_out():
    picture = {"image/png": "SECRET"}
    answer = "<!-- BEGIN SOLUTION -->\n# SECRET\n### Question SECRET\n![](attachment:a.png)\n"
    asked = text(
        f"### Question 1\n![](attachment:my%20a.png)\n{answer}<!-- END SOLUTION -->",
        attachments={"a.png": picture, "b.png": picture, "my a.png": {"image/png": "SHOWN"}},
    )
    graded = solved("x = 'SECRET'  # SOLUTION", "", "solution", "raises-exception")
    graded.metadata.update(nbgrader={"solution": True}, remark="SECRET")
    given = for_students(
        text("It is 5.07<!--= SECRET --> or 3<!-- = SECRET.mean -->. <!-- Solution: SECRET -->"),
        NOTES,
        asked,
        graded,
        raw("<!-- BEGIN SOLUTION -->SECRET<!-- END SOLUTION --> 3<!--= SECRET -->"),
        text(source(NOTES)),
        text("### Timing\n\nSECRET"),
        code("print('SECRET')"),
        raw("SECRET"),
        otter={"tests": "SECRET"},
        widgets={"state": "SECRET"},
    )
    assert "SECRET" not in given
    assert all(kept in given for kept in ("SHOWN", "raises-exception", "It is 5.07 or 3."))


def test_closing_notes_of_several_cells_are_all_in_the_key():
    lesson = notebook(QUESTION, code("1"), NOTES, text("### Timing"), code("print('demo')"))
    assert all(part in worksheet(lesson, key=True) for part in ("SECRET", "Timing", "demo"))


def test_the_lesson_goes_on_after_notes_that_open_it():
    assert "shown" in for_students(text("# Title"), NOTES, code("shown = 1"))


def test_a_refusal_is_in_french_too():
    with speaking("fr"):
        assert "inconnu" in leaks(notebook(UNKNOWN))[0]


def test_one_leak_stops_the_whole_handout_and_every_leak_is_named(tmp_path, capsys):
    saved(tmp_path / "in/a.ipynb", QUESTION)
    saved(tmp_path / "in/b.ipynb", UNKNOWN)
    saved(tmp_path / "in/c.ipynb", code("x = 7  # SOLUTION"))
    (tmp_path / "in/d.ipynb").write_text("{")
    for copies in ([], ["--copies"]):
        assert (
            main(["worksheet", str(tmp_path / "in"), "--to", str(tmp_path / "out"), *copies]) == 2
        )
        said = capsys.readouterr().err
        assert all(part in said for part in ("b.ipynb", "BEGIN ANSWER", "c.ipynb", "d.ipynb"))
        assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("module", "said"),
    [("# BEGIN SOLUTION\nx = 7\n# END SOLUTION\n", "whole"), ("1 / 0", "ZeroDivisionError")],
)
def test_a_module_with_a_solution_or_an_error_stops_it_too(tmp_path, capsys, module, said):
    path = saved(tmp_path / "in/a.ipynb", code("cg.predict('spoilt.guess')"))
    path.with_name("spoilt_lesson.py").write_text(module)
    assert main(["worksheet", str(path), "--to", str(tmp_path / "out"), "--copies"]) == 2
    assert said in capsys.readouterr().err


def test_lab_copies_no_part_of_a_course_that_leaks(tmp_path, monkeypatch, capsys):
    saved(tmp_path / "in/a.ipynb", QUESTION)
    saved(tmp_path / "in/b.ipynb", UNKNOWN)
    monkeypatch.setattr(course, "shipped", lambda _: tmp_path / "in")
    assert main(["lab", str(tmp_path / "out"), "--copy-only"]) == 2
    assert "BEGIN ANSWER --> is unknown" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


# Each process waits for the others before its first write, so that all find the folder empty.
AT_ONCE = """
import sys
from cardgrid.cli import main
from cardgrid.teaching import course
make = course.make_folder
def wait(folder):
    course.make_folder = make
    print(flush=True)
    input()
    make(folder)
course.make_folder = wait
sys.exit(main(sys.argv[1:]))
"""


def test_several_copies_at_once_all_succeed_and_spare_a_file_made_meanwhile(tmp_path):
    command = [sys.executable, "-c", AT_ONCE, "lab", str(tmp_path), "--copy-only"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    runs = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for run in runs:
        run.stdout.readline()
    (tmp_path / course.FIRST).write_text("mine")
    for run in runs:
        print(file=run.stdin, flush=True)
    said = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0, 0, 0]
    files = course.sources("en")
    wanted = {tmp_path / name: course.lesson(path, solutions=False) for name, path in files.items()}
    found = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert found == wanted | {tmp_path / course.FIRST: b"mine"}
    new = [int(line.partition("new files: ")[2].partition(";")[0]) for line in said]
    assert sum(new) == len(files) - 1


@pytest.mark.parametrize(
    "after",
    [
        text("### Exercise 1\nIt is SECRET."),
        text("## Answers\nSECRET"),
        text("## Solutions to the exercises\nSECRET"),
        code("cg.check('a.b', 'SECRET')"),
    ],
    ids=named,
)
def test_answers_after_the_closing_notes_are_refused(after):
    lesson = [text("### Exercise 1: pairs"), solved("x = 7", "cg.check('a.b', x)"), NOTES]
    assert "follows the teacher’s notes" in leaks(notebook(*lesson, after))[0]
    assert leaks(notebook(*lesson, text("## Going further\n\n### Exercise 2"))) == []


@pytest.mark.parametrize("cell", [text("## Tutor tips"), code("# being hidden\nx = 7")], ids=named)
def test_the_games_own_words_are_no_markers(cell):
    assert leaks(notebook(QUESTION, cell)) == []


def test_a_teacher_can_vouch_for_a_cell_but_not_for_a_broken_solution():
    assert "the tag for-students" in leaks(notebook(QUESTION, code("x = 1  # HIDDEN")))[0]
    assert leaks(notebook(QUESTION, code("x = 1  # HIDDEN", "for-students"))) == []
    assert leaks(notebook(QUESTION, code("# BEGIN SOLUTION\nx = 1", "for-students")))


def test_a_language_in_a_comment_is_not_the_notebooks():
    assert "your answer" in for_students(code('# cg.set_language("fr")'), solved("x = 7"))
