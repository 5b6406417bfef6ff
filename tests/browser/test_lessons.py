"""Every lesson, as the student gets it, runs in JupyterLab and survives each of its controls."""

from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError as NeverHappened

from browser.controls import USES, drive, play
from browser.harness import Lab
from browser.notebook import PATIENCE
from cardgrid.teaching.course import FIRST, sources
from native_code import NEEDS_NUMBA, may_use_numba_or_scipy

ENGLISH = [name.name for name in sources("en") if len(name.parts) == 1]
ENGLISH.remove(NEEDS_NUMBA)
WORKED_THROUGH = "01-rules.ipynb"  # every table to its end, in test_rules_in_lab.py
FRENCH = [name.name for name, path in sources("fr").items() if path.parent.name == "fr"]
LOADED = "{'numba', 'scipy'} & set(__import__('sys').modules)"
TABLES = {
    "finished": """import cardgrid as cg
from cardgrid.widgets.stage import Stage
Stage(cg.Game(seed=1), "Turn a card.", done=lambda game: game.history and "Done.")""",
    "unlit": "Stage(cg.Game(seed=1), 'The rival never moves.', seat=1, rival=[])",
    "deaf": "deaf = cg.Table(seed=1)\ndeaf.comm.on_msg(None)\ndeaf",
}
ONE_OF_EACH = """import cardgrid as cg, ipywidgets as w
moved = set()
kinds = [w.IntSlider(), w.Checkbox(), w.RadioButtons(options="ab"), w.ToggleButtons(options="ab"),
         w.Dropdown(options="ab"), w.Text(), w.Textarea()]
for kind in kinds:
    kind.observe(lambda change: moved.add(change.owner), "value")
button = w.Button()
button.on_click(moved.add)
display(*kinds, button)"""


def use_everything(book):
    used = drive(book)
    assert used.total() > 0, "a lesson has something to play with"
    assert book.refused == [], "a lesson needs no network"


@pytest.mark.parametrize("name", [name for name in ENGLISH if name != WORKED_THROUGH])
def test_a_lesson(name, lab):
    with lab.file(lab.folder / name, reduced_motion="reduce") as book:
        if book.run_all().python(LOADED) != "set()":
            assert may_use_numba_or_scipy(sources("en")[Path(name)]), "add to SIGNS in native_code"
        use_everything(book)


def test_what_wins_draws_each_of_its_charts(lab):
    with lab.file(lab.folder / NEEDS_NUMBA) as book:
        book.run_all()
        charts = [i for i, code in enumerate(book.sources()) if "\nchart(" in code]
        assert len(charts) == 6
        for index in charts:
            book.reach(book.cell(index).locator(".jp-OutputArea"))
            book.cell(index).locator(".errorbar").first.wait_for(state="attached")
        assert book.refused == []


def test_the_french_course_opens_on_its_first_lesson_with_french_menus():
    with Lab("--lang", "fr") as lab:
        assert f"/lab/tree/{FIRST}" in lab.log()
        assert FIRST in FRENCH
        for name in FIRST, "05-take-or-draw.ipynb":  # the others' code is the English lessons'
            with lab.file(lab.folder / name, reduced_motion="reduce") as book:
                assert "Exécution" in book.page.locator("#jp-MainMenu").text_content()
                use_everything(book.run_all())
        assert not list(lab.settings.rglob("*translation*"))


@pytest.mark.site_lessons
@pytest.mark.parametrize("name", ENGLISH)
def test_a_lesson_in_the_site(name, site):
    with site.file(site.folder / name) as book:
        use_everything(book.run_all())


def test_each_kind_of_control_is_driven_and_a_callback_that_raises_is_caught(lab):
    with lab.notebook(ONE_OF_EACH) as book:
        assert set(drive(book.run_all())) == set(USES) - {".cg-predict", ".cg-board"}
        assert book.python("{*kinds, button} - moved") == "set()"
        book.python("kinds[0].observe(lambda _: 1 / 0, 'value')")
        with pytest.raises(AssertionError, match="ZeroDivisionError"):
            drive(book)
        book.page.evaluate("setTimeout(() => { throw new Error('in the page'); })")
        with pytest.raises(AssertionError, match="in the page"):
            book.settle()


def test_a_finished_table_passes_and_a_dead_one_fails(lab):
    with lab.notebook(*TABLES.values()) as book:
        book.run_all()
        finished, unlit, deaf = (book.cell(i).locator(".cg-board") for i in range(3))
        play(book, finished)
        for dead, awaited in (unlit, "cg-live"), (deaf, "data-serial"):
            book.page.set_default_timeout(PATIENCE)
            dead.wait_for()
            book.page.set_default_timeout(5000)
            with pytest.raises(NeverHappened, match=awaited):
                play(book, dead)
