"""Every lesson, as the student gets it, runs in JupyterLab and survives each of its controls."""

import pytest

from browser.controls import USES, drive
from browser.harness import Lab
from cardgrid.teaching.course import FIRST, sources

ENGLISH = [name.name for name in sources("en") if name.suffix == ".ipynb"]
FRENCH = [name.name for name, path in sources("fr").items() if path.parent.name == "fr"]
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
    used = drive(book.run_all())
    assert used.total() > 0, "a lesson has something to play with"
    assert book.refused == [], "a lesson needs no network"


@pytest.mark.parametrize("name", ENGLISH)
def test_a_lesson(name, lab):
    with lab.file(lab.folder / name) as book:
        use_everything(book)


def test_the_french_course_opens_on_its_first_lesson_with_french_menus():
    with Lab("--lang", "fr") as lab:
        assert f"/lab/tree/{FIRST}" in lab.log()
        assert FIRST in FRENCH
        for name in FRENCH:
            with lab.file(lab.folder / name) as book:
                assert "Exécution" in book.page.locator("#jp-MainMenu").inner_text()
                use_everything(book)
        assert not list(lab.settings.rglob("*translation*"))


@pytest.mark.site_lessons
@pytest.mark.parametrize("name", ENGLISH)
def test_a_lesson_in_the_site(name, site):
    with site.file(site.folder / name) as book:
        use_everything(book)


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
