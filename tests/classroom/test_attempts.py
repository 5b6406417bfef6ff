"""Guesses and first tries: what the kernel tells the extension, and what a hand-in holds."""

import json
from types import SimpleNamespace

import IPython
import nbformat
import pytest

import cardgrid as cg
from cardgrid.classroom import Chart, Guess, control, prediction, slider
from cardgrid.classroom.attempts import METADATA, Attempts, FirstTry, Guessed, read_attempts
from cardgrid.display.extension import KEY, VIEW
from cardgrid.display.plotly_json import PLOTLY
from cardgrid.i18n import speaking
from cardgrid.teaching.refresh import refresh
from cardgrid.teaching.student_copies import student_copy

OFTEN = Guess("How often?", 0.437, percent=True, digits=0, why="Secret.")
MANY = Guess("How many?", 42, digits=0)
WHICH = Guess("Which?", "Draw", options=["Take", "Draw"])
KEPT = {
    "version": 1,
    "guesses": {"a.b": {"guess": 0.3, "typed": "30", "time": "T"}},
    "first_tries": {"a.c": {"right": False, "answer": "5", "code": "x = 5", "time": "U"}},
    "afresh": "S",
}


@pytest.fixture
def guesses(monkeypatch):
    """The notebook's guesses, sent with each request as the extension sends them."""
    request = {"metadata": {KEY: {"guesses": {}}}}
    shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: request))
    monkeypatch.setattr(IPython, "get_ipython", lambda: shell)
    return request["metadata"][KEY]["guesses"]


def listened(widget):
    widget.told = []
    widget.send = widget.told.append
    return widget


def box(guess):
    prediction("test.kept")(lambda: guess)
    return listened(cg.predict("test.kept"))


def hear(widget, content):
    widget._handle_msg(
        {"content": {"data": {"method": "custom", "content": content}}, "buffers": []}
    )
    return widget


def still(widget):
    return hear(listened(widget), {KEY: "still"}).told[-1]["data"]


@pytest.mark.parametrize(
    ("guess", "typed", "meanings", "values"),
    [
        (OFTEN, "0.33", ["33%", "0.33%"], [0.33, 0.0033]),
        (OFTEN, ",5", ["50%", "0.5%"], [0.5, 0.005]),
        (OFTEN, "0.0625", ["6.25%", "0.0625%"], [0.0625, 0.000625]),
        (MANY, "33%", ["33", "0.33"], [33, 0.33]),
    ],
)
def test_a_guess_that_can_mean_two_things_is_asked_about(guess, typed, meanings, values):
    for meaning, value in zip(meanings, values, strict=True):
        shown = hear(box(guess), {"guess": typed})
        said = "Did you mean {} or {}?".format(*meanings)
        assert (shown._reply, shown.told) == ({"said": said, "meanings": meanings}, [])
        assert hear(shown, {"guess": meaning})._reply["said"].startswith(f"You said: {meaning}.")
        assert shown.told[0]["entry"]["guess"] == value


@pytest.mark.parametrize(
    ("guess", "typed", "said"),
    [
        *((OFTEN, "0", "0%"), (OFTEN, "1", "1%"), (OFTEN, "12.5", "12.5%")),
        *((OFTEN, "0.4%", "0.4%"), (OFTEN, "1/3", "33.3%"), (OFTEN, "1/400", "0.25%")),
        *((MANY, "0.4", "0.4"), (MANY, "1,000", "1,000"), (MANY, "-2.75", "−2.75")),
    ],
)
def test_a_plain_guess_is_repeated_as_it_was_meant(guess, typed, said):
    assert hear(box(guess), {"guess": typed})._reply["said"].startswith(f"You said: {said}.")


@pytest.mark.parametrize(("guess", "typed"), [(OFTEN, "1/3"), (MANY, "0"), (WHICH, "Take")])
def test_a_guess_comes_back_from_the_notebook(guesses, guess, typed):
    first = hear(box(guess), {"guess": typed})
    guesses["test.kept"] = json.loads(json.dumps(first.told[0]["entry"]))
    again = hear(box(guess), {"guess": "Draw" if guess.options else "7"})
    assert (again._reply, again.told) == (first._reply, [])


def test_a_guess_survives_a_change_of_language(guesses):
    guesses["test.kept"] = hear(box(MANY), {"guess": "1,000"}).told[0]["entry"]
    with speaking("fr"):
        assert box(MANY)._reply["guess"] == "1\u202f000"
    guesses["test.kept"] = {"guess": "Take", "option": 0, "lang": "en"}
    with speaking("fr"):
        assert (
            box(Guess("?", "Piocher", options=["Prendre", "Piocher"]))._reply["guess"] == "Prendre"
        )
    assert box(Guess("?", "Draw", options=["Wait", "Draw"]))._reply == {}, "never a guess not made"


@pytest.mark.parametrize("entry", [{"guess": "Take"}, {"guess": 7}, {"guess": True}, "30", {}])
def test_a_kept_guess_that_does_not_fit_shows_no_answer_and_is_replaced(guesses, entry):
    guesses["test.kept"] = entry
    shown = box(OFTEN)
    assert shown._reply == {}
    assert hear(shown, {"guess": "30"}).told[0]["replaces"]
    del guesses["test.kept"]
    assert not hear(box(OFTEN), {"guess": "30"}).told[0]["replaces"]


def test_a_still_holds_the_answer_only_once_it_has_shown(guesses):
    shown = hear(box(OFTEN), {"guess": "0.3"})
    assert "Secret" not in str(still(shown))
    assert "44%" not in str(still(shown))
    assert (
        "You said: 30%. The answer: 44%. Secret."
        in still(hear(shown, {"guess": "30"}))["text/html"]
    )


def test_a_still_of_a_control_has_every_part_at_its_last_setting(guesses):
    def draw(n):
        return [
            f"Before {n}",
            *(Chart(f"{w} {n}", x="x", y="y", text="T").bars({1: n}) for w in "AB"),
        ]

    shown = control(draw, n=slider("N", [1, 2]))
    shown.children[0].children[0].index = 1
    data = still(shown)
    marks = data[VIEW][KEY]
    assert "A 2" in str(data[PLOTLY])
    assert "[N 2]" in str(marks["before"])
    assert "Before 2" in str(marks["before"])
    assert "B 2" in str(marks["after"])
    assert "A 2" not in str([part.get(PLOTLY) for part in marks["before"] + marks["after"]])
    assert shown._screen.model_id in marks["follows"]


def test_a_verdict_carries_its_try_and_a_blank_none(guesses):
    def carried(answer):
        return cg.check("02.lost", answer)._repr_mimebundle_()[1]

    assert carried(5) == {KEY: {"exercise": "02.lost", "right": False, "answer": "5"}}
    assert carried(5.31) == {KEY: {"exercise": "02.lost", "right": True, "answer": "5.31"}}
    assert carried(...) == {}


def test_without_the_extension_outputs_hold_nothing_of_it():
    assert cg.check("02.lost", 5)._repr_mimebundle_() == ({}, {})
    assert KEY not in box(MANY)._repr_mimebundle_()[VIEW]


def test_a_hand_in_is_read():
    assert read_attempts({"metadata": {METADATA: KEPT}}) == Attempts(
        {"a.b": Guessed(0.3, "30", None, "T")}, {"a.c": FirstTry(False, "5", "x = 5", "U")}, "S"
    )
    assert read_attempts({"metadata": {}}) == read_attempts({"metadata": 3}) == Attempts()


@pytest.mark.parametrize(
    "junk", [None, 3, [], {"guess": [1], "right": 1}, {"guess": float("nan")}, {"guess": 10**400}]
)
def test_what_is_damaged_is_left_out(junk):
    kept = {"version": 1, "guesses": {"a.b": junk}, "first_tries": {"a.c": junk}, "afresh": junk}
    assert read_attempts({"metadata": {METADATA: kept}}) == Attempts()


def test_a_later_format_is_refused():
    with pytest.raises(ValueError, match=r"format 2.*Update cardgrid"):
        read_attempts({"metadata": {METADATA: KEPT | {"version": 2}}})


def test_neither_a_students_copy_nor_a_refreshed_lesson_keeps_them(tmp_path):
    cells = [nbformat.v4.new_code_cell("1")]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={METADATA: KEPT})
    assert METADATA not in student_copy(notebook)["metadata"]
    nbformat.write(notebook, path := tmp_path / "lesson.ipynb")
    refresh(path)
    assert METADATA not in path.read_text()
