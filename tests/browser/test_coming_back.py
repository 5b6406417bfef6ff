"""A lesson that is saved, left and opened again: in JupyterLab, and in the static site."""

import json
import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from browser import own_sample
from browser.harness import KERNEL, PHONE
from browser.notebook import PANEL, PATIENCE
from cardgrid.classroom.attempts import METADATA, read_attempts
from cardgrid.display.extension import VIEW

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
    return book.page.locator(".cg-wake:visible")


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


def start_afresh(book, answer):
    book.page.evaluate("void (window.done = jupyterapp.commands.execute('cardgrid:start-afresh'))")
    book.page.get_by_role("dialog").get_by_role("button", name=answer).click()
    book.page.evaluate("done")


def restart_kernel(book):
    book.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")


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

        expect(book.cell(TABLE).get_by_role("button", name="Continue")).to_be_visible()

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
        expect(book.cell(TABLE).locator(".cg-live")).to_have_count(12)
        expect(book.cell(TABLE).get_by_role("button", name="Continue")).to_have_count(0)


def test_the_site_can_be_woken_without_waiting_for_python(site):
    with site.notebook(*CELLS[:2], CELLS[BARS]) as book:
        guess(book.run_all(), OFTEN, "33")
        expect(book.cell(OFTEN)).to_contain_text(GUESSED)
        book.save()
        bar(book.reload(kernel=False)).get_by_role("button").click()
        expect(book.cell(OFTEN).locator(".cg-predict")).to_contain_text(GUESSED)
        expect(bar(book)).to_be_hidden()


def test_widgets_live_as_long_as_their_kernel(lab):
    with lab.notebook(*CELLS[:3], CELLS[BARS], **TALL) as book:
        guess(book.run_all(), OFTEN, "33")
        expect(book.cell(OFTEN)).to_contain_text(GUESSED)
        book.page.wait_for_function(f"!{PANEL}.model.dirty")  # a guess saves itself
        path = lab.folder / book.page.evaluate(f"{PANEL}.context.path")
        saved = nbformat.read(path, 4)
        assert read_attempts(saved).guesses["t.often"].guess == 0.33
        saved.cells[0].source += "# Changed elsewhere, so no longer trusted."
        book.reopen(lambda: nbformat.write(saved, path))
        book.cell(3).get_by_role("slider", name="Bars").press("ArrowRight")
        expect(book.cell(3)).to_contain_text("Now 3.")
        expect(stills(book)).to_have_count(0)
        expect(bar(book)).to_be_hidden()

        book.save()
        restart_kernel(book)
        expect(stills(book)).to_have_count(3)
        expect(book.cell(3).locator(".cg-still")).to_contain_text("Now 3.")
        wake(book)
        expect(book.cell(OFTEN).locator(".cg-predict")).to_contain_text(GUESSED)

        kernel = book.page.evaluate(f"{PANEL}.sessionContext.session.kernel.id")
        lab.api(f"kernels/{kernel}/restart", "POST")  # as from another window
        expect(stills(book)).to_have_count(3)
        wake(book)
        expect(stills(book)).to_have_count(0)

        book.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        expect(stills(book)).to_have_count(3)
        wake(book)
        book.cell(WHICH).get_by_role("button", name="Draw").click()
        expect(book.cell(WHICH)).to_contain_text("Well guessed")


def test_waking_keeps_the_place_and_gives_nothing_away(lab):
    with lab.lesson("02") as book:
        own_sample.give_a_name(book)
        sources = book.sources()
        here = next(i for i, source in enumerate(sources) if '"02.near"' in source)
        book.page.evaluate(f"{PANEL}.content.activeCellIndex = {here + 1}")
        book.command("notebook:run-all-above")
        drawn = own_sample.code_in(book.run_cell("my_seed()"))
        book.command("notebook:clear-cell-output")
        book.save()
        book.reopen(lab.restart)
        expect(stills(book).locator(".plot-container")).to_have_count(3)
        top = book.reach(book.show(here)).bounding_box()["y"] - bar(book).bounding_box()["height"]
        wake(book)
        box = book.cell(here).get_by_label("Your guess")
        expect(box).to_be_in_viewport()
        assert book.settle(500).cell(here).bounding_box()["y"] == pytest.approx(top, abs=3)
        assert not [cell for cell in book.save()["cells"][here + 1 :] if cell.get("outputs")]
        assert own_sample.code_in(book.run_cell("my_seed()")) == drawn
        assert drawn.name == own_sample.NAME
        assert "seed" in book.save()["metadata"][METADATA]


def test_waking_goes_on_where_run_all_stopped_and_skips_what_was_interrupted(lab):
    endless = "print('started', flush=True)\nwhile True: pass"
    with lab.notebook("import cardgrid", endless, "last = 1") as book:
        book.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(book.outputs).to_contain_text("started")
        book.command("notebook:interrupt-kernel")
        expect(book.cell(1)).to_contain_text("KeyboardInterrupt")
        assert raised(book) == ["KeyboardInterrupt"]
        restart_kernel(book)
        wake(book)
        assert book.python("last") == "1"


def test_waking_goes_on_past_a_slip_that_shows_a_hint_and_no_error(lab):
    with lab.notebook("import cardgrid as cg", 'cg.check("02.lost", 3,07)', "last = 1") as book:
        expect(book.run_all().cell(1)).to_contain_text("Not yet.")
        assert book.python("'last' in dir()") == "False"
        restart_kernel(book)
        wake(book)
        assert book.python("last") == "1"


def handed_in(path, first_line):
    """A notebook from elsewhere, whose cell and whose saved output both try to do something."""
    script = {"text/html": '<b>Kept</b><img src="x" onerror="window.ran = true">'}
    view = {
        "model_id": "gone",
        "cardgrid": {"after": [script, {"application/javascript": "ran = 1"}, 3]},
    }
    output = nbformat.v4.new_output("display_data", {VIEW: view, "text/plain": "Slider", **script})
    code = f"{first_line}\nopen('ran', 'w').close()"
    cell = nbformat.v4.new_code_cell(code, outputs=[output], execution_count=1)
    metadata = KERNEL | {METADATA: {"version": 2, "guesses": "of a later kit"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), path)
    return path


def test_nothing_runs_in_the_notebook_of_someone_else(lab, tmp_path):
    with lab.file(handed_in(tmp_path / "ada.ipynb", "import cardgrid as cg")) as book:
        expect(stills(book).locator("b")).to_have_text(["Kept", "Kept"])
        stills(book).click()
        expect(bar(book)).to_have_class(re.compile("cg-urgent"))
        assert book.settle(500).page.evaluate("window.ran") is None
        assert book.python("len(In)") == "1"
        assert not (lab.folder / "ran").exists()
        book.run_cell(0, 'import cardgrid as cg\ncg.check("02.lost", 1)')
        assert book.save()["metadata"][METADATA] == {"version": 2, "guesses": "of a later kit"}


def test_a_notebook_without_the_kit_is_left_alone(lab, tmp_path):
    with lab.file(handed_in(tmp_path / "other.ipynb", "import math")) as book:
        expect(book.outputs.locator("b")).to_have_text("Kept")
        expect(stills(book)).to_have_count(0)
        expect(bar(book)).to_be_hidden()
        book.run_cell(0, "'cardgrid' in get_ipython().kernel.get_parent()['metadata']")
        expect(book.outputs).to_have_text("False")


def test_two_notebooks_each_keep_their_own_guess(lab):
    with lab.notebook(*CELLS[:2]) as book:
        first = book.save() and book.page.evaluate(f"{PANEL}.context.path")
        shutil.copy(lab.folder / first, lab.folder / f"twin-{first}")
        guess(book.run_all(), OFTEN, "33")
        expect(book.cell(OFTEN)).to_contain_text(GUESSED)
        book.command("docmanager:open", path=f"twin-{first}")
        book.node = book.page.get_by_role("tabpanel", name="twin-").locator(".jp-Notebook")
        book.page.wait_for_function(
            f"{PANEL}.context.path != '{first}' && {PANEL}.sessionContext.isReady"
        )
        guess(book.run_all(), OFTEN, "50")
        expect(book.cell(OFTEN)).to_contain_text("You said: 50")
        restart_kernel(book)
        expect(bar(book)).to_have_count(1)
        book.command("docmanager:open", path=first)
        book.node = book.page.get_by_role("tabpanel", name=first, exact=True).locator(
            ".jp-Notebook"
        )
        expect(bar(book)).to_have_count(0)
        expect(book.run_cell(OFTEN).locator(".cg-predict")).to_contain_text(GUESSED)


def test_a_french_lesson_on_a_phone(lab):
    with lab.notebook(f'{SETUP}cg.set_language("fr")', CELLS[OFTEN], **PHONE) as book:
        book.reach(book.run_all().cell(OFTEN))
        guess(book, OFTEN, "0,5")
        book.cell(OFTEN).get_by_role("button", name=re.compile(r"^0,5\s%")).tap()
        expect(book.cell(OFTEN)).to_contain_text(re.compile(r"0,50\s%.*43,75"))
        book.save()
        restart_kernel(book)
        expect(stills(book)).to_contain_text("En sommeil")
        expect(bar(book).get_by_role("button", name="Réveiller la leçon")).to_be_in_viewport(
            ratio=1
        )
        box = bar(book).bounding_box()
        assert box["y"] + box["height"] <= book.node.bounding_box()["y"] + 1


def test_interrupt_stops_the_run_of_a_button(lab):
    code = """from cardgrid.classroom import bigger, control
import threading, time
threads = set()
def draw(turns):
    threads.add(threading.current_thread().name)
    for _ in range(turns):
        time.sleep(0.01)
control(draw, turns=bigger("For ever", 0, 10**9))"""
    with lab.notebook(code) as book:
        book.run_all().outputs.get_by_role("button", name="For ever").click()
        expect(book.outputs.locator(".fa-hourglass-half")).to_be_visible()
        book.command("notebook:interrupt-kernel")
        expect(book.outputs.locator(".fa-hourglass-half")).to_have_count(0)
        book.page.wait_for_function("!watch.pending.size")
        assert set(raised(book)) <= {"KeyboardInterrupt"}
        assert book.python("print(*threads)") == "MainThread"
