"""A lesson that is saved, left and opened again: in JupyterLab, and in the static site."""

import json
import re

import pytest
from playwright.sync_api import expect

from browser.notebook import PANEL, PATIENCE
from cardgrid.classroom.attempts import read_attempts

expect.set_options(timeout=PATIENCE)

SETUP = """import cardgrid as cg
from cardgrid.classroom import Chart, Guess, Number, control, exercise, prediction, slider
prediction("t.often")(lambda: Guess("How often?", 7 / 16, percent=True, digits=2))
prediction("t.which")(lambda: Guess("Which?", "Draw", options=["Take", "Draw"]))
prediction("t.later")(lambda: Guess("How many?", 7 * 1111, why="Sec" + "ret."))
for name in ("t.tried", "t.blank", "t.typed"):
    exercise(name)(lambda: Number(6))
def draw(n):
    return Chart(f"{n} bars", x="x", y="y", text=f"Now {n}.").bars(range(n), range(1, n + 1))
"""
CELLS = (
    SETUP,
    'cg.predict("t.often")',
    'cg.predict("t.which")',
    'cg.check("t.tried", 5)',
    'cg.check("t.blank", ...)',
    'cg.check("t.typed", ...)',
    "broken = 1",
    'control(draw, n=slider("Bars", [2, 3, 5]))',
    'cg.predict("t.later")',
    "table = cg.Table(seed=1)\ntable",
    "next_cell = cg.Rules()",
)
OFTEN, WHICH, TRIED, BLANK, TYPED, BROKEN, BARS, LATER, TABLE, NEXT = range(1, 11)
TALL = {"viewport": (1280, 3000), "reduced_motion": "reduce"}
GUESSED = "You said: 33.00%. The answer: 43.75%."
WIDGET_TROUBLE = re.compile("Error displaying widget|Loading widget")


def bar(book):
    return book.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .cg-wake")


def stills(book):
    return book.node.locator(".cg-still")


def wake(book):
    bar(book).get_by_role("button").click()
    expect(bar(book)).to_be_hidden()


def raised(book):
    """The names of the errors since the last call."""
    return [re.search(r"\w+Error|KeyboardInterrupt", error)[0] for error in book.errors()]


def type_in(book, index, text):
    book.page.evaluate(
        f"([index, text]) => {PANEL}.model.cells.get(index).sharedModel.setSource(text)",
        [index, text],
    )


def guess(book, index, text):
    book.cell(index).get_by_role("textbox", name=re.compile("guess|estimation")).fill(text)
    book.page.keyboard.press("Enter")


def outputs(saved, index):
    return json.dumps(saved["cells"][index]["outputs"], ensure_ascii=False)


def first_sitting(book):
    """Guess, answer, slide and play; leave one cell broken and one answer typed but not run."""
    expect(bar(book)).to_be_hidden()
    for index in range(NEXT):
        book.run_cell(index)
    guess(book, OFTEN, "0.33")
    expect(book.cell(OFTEN)).to_contain_text("Did you mean 33% or 0.33%?")
    book.cell(OFTEN).get_by_role("button", name="33%", exact=True).press("Enter")
    book.cell(WHICH).get_by_role("button", name="Take").click()
    expect(book.cell(WHICH)).to_contain_text("You said: Take.")
    expect(book.run_cell(OFTEN).locator(".cg-predict")).to_contain_text(GUESSED)
    expect(book.run_cell(TRIED, 'cg.check("t.tried", 6)')).to_contain_text("Right")
    type_in(book, TYPED, 'cg.check("t.typed", 6)')
    type_in(book, BROKEN, "broken = 1 / 0")

    dealt = book.save()
    book.reach(book.cell(TABLE).locator('[data-key="0:A1"]')).click()
    book.cell(TABLE).locator('.cg-up[data-key="0:A1"]').wait_for()
    slider = book.cell(BARS).get_by_role("slider", name="Bars")
    slider.press("ArrowRight")
    expect(book.cell(BARS)).to_contain_text("Now 3.")
    saved = book.save()
    expect(slider).to_be_focused()
    assert outputs(saved, TABLE) != outputs(dealt, TABLE)
    return saved


def looks_whole(book):
    expect(stills(book)).to_have_count(5)
    expect(bar(book)).to_contain_text("This lesson is asleep.")
    expect(book.cell(OFTEN)).to_contain_text(GUESSED)
    expect(book.cell(WHICH)).to_contain_text("● Take")
    expect(book.cell(BARS)).to_contain_text(re.compile(r"\[Bars 3\].*3 bars.*Now 3\.", re.S))
    expect(book.cell(BARS).locator(".point")).to_have_count(3)
    expect(book.cell(TABLE).locator(".cg-still").locator("img, table").first).to_be_visible()
    expect(book.outputs.filter(has_text=WIDGET_TROUBLE)).to_have_count(0)
    expect(stills(book).locator("input, button, [role=slider]")).to_have_count(0)


@pytest.mark.parametrize("where", ["lab", "site"])
def test_a_lesson_comes_back_wakes_and_starts_afresh(where, request):
    """One story, as Python is slow to start in a browser."""
    course = request.getfixturevalue(where)
    with course.notebook(*CELLS, **TALL) as book:
        saved = first_sitting(book)
        kept = read_attempts(saved)
        assert {name: each.guess for name, each in kept.guesses.items()} == {
            "t.often": 0.33,
            "t.which": "Take",
        }
        (first,) = kept.first_tries.values()
        assert (first.right, first.answer, first.code) == (False, "5", CELLS[TRIED])
        assert "How many?" in outputs(saved, LATER)
        assert not re.search("7,777|Secret", json.dumps(saved))
        assert len(json.dumps(saved)) < 100_000

        book.reopen(getattr(course, "restart", None))
        looks_whole(book)
        assert book.python("'cg' in dir()") == "False"
        for theme in ("dark", "light"):
            assert book.theme(theme).axe(".cg-wake, .cg-still") == []

        book.page.evaluate(f"{PANEL}.content.activeCellIndex = {NEXT}")
        book.command("notebook:run-cell")
        expect(bar(book)).to_contain_text("Wake the lesson first.")
        assert raised(book) == ["NameError"]

        wake(book)
        assert raised(book) == ["ZeroDivisionError"]
        assert book.python("'next_cell' in dir()") == "True"
        expect(stills(book)).to_have_count(0)
        expect(book.cell(OFTEN).locator(".cg-predict")).to_contain_text(GUESSED)
        expect(book.cell(TYPED)).to_contain_text("Right")
        assert read_attempts(book.save()) == kept

        book.run_cell(BROKEN, "mended = 1")
        expect(book.run_all().cell(WHICH).locator(".cg-chosen")).to_have_text("Take")
        assert set(read_attempts(book.save()).first_tries) == {"t.tried", "t.typed"}

        typed = book.sources()
        start_afresh(book, "Keep my work")
        assert read_attempts(book.save()).guesses == kept.guesses
        start_afresh(book, "Start afresh")
        saved = book.save()
        fresh = read_attempts(saved)
        assert (fresh.guesses, fresh.first_tries, bool(fresh.afresh)) == ({}, {}, True)
        assert [cell["outputs"] for cell in saved["cells"]] == [[]] * len(CELLS)
        assert book.sources() == typed
        expect(bar(book)).to_be_hidden()
        expect(book.run_all().cell(OFTEN).get_by_label("Your guess")).to_be_editable()


def start_afresh(book, answer):
    book.page.evaluate(
        "void (window.afresh = jupyterapp.commands.execute('cardgrid:start-afresh'))"
    )
    book.page.get_by_role("dialog").get_by_role("button", name=answer).click()
    book.page.evaluate("afresh")
