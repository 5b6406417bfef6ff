"""The prediction box, a control and a chart, as a student meets them."""

import pytest

SETUP = """
import cardgrid as cg
from cardgrid.classroom import Chart, Guess, control, prediction, slider
prediction("t.number")(lambda: Guess("How many?", 6 * 7, digits=0))
prediction("t.choice")(lambda: Guess("Which?", "Draw", options=["Take", "Draw"]))
def draw(n):
    return Chart(f"{n} bars", x="x", y="y", text="Bars.").bars(range(n), range(1, n + 1))
"""
CELLS = (
    SETUP,
    'cg.predict("t.number")',
    'cg.predict("t.choice")',
    'control(draw, n=slider("Bars", [2, 3, 5]))',
    "cg.Distribution([1, 2, 2])",
)
# Two seconds pass at once. Set after the page has loaded, it also undoes the extension's patience.
SLOW_LAPTOP = """{
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => ms > 2000 ? timeout(ms) : { addEventListener: (_, late) => late() };
}; 0"""
CHANGED_AT_ONCE = """bars = slider("Bars", [2, 3, 5])
display(control(draw, n=bars))
bars._widget.index = 2"""


def test_guessing_and_sliding_by_keyboard(lab):
    with lab.notebook(*CELLS, viewport=(1280, 1800)) as book:
        page = book.run_all().page
        assert "42" not in book.cell(1).locator(".cg-predict").text_content()
        page.get_by_label("Your guess").click()
        page.keyboard.type("dd")
        page.keyboard.press("Enter")
        page.get_by_text("Type a number first").wait_for()
        page.get_by_label("Your guess").fill("40")
        page.keyboard.press("Enter")
        page.get_by_text("You said: 40. The answer: 42.").wait_for()
        page.get_by_role("button", name="Draw", exact=True).press("Enter")
        page.get_by_text("Well guessed: Draw.").wait_for()
        assert len(book.sources()) == len(CELLS)

        plot = page.get_by_role("img", name="2 bars").element_handle()
        page.get_by_role("slider", name="Bars").press("ArrowRight")
        page.get_by_role("img", name="3 bars").locator(".point").nth(2).wait_for()
        assert plot.get_attribute("aria-label") == "3 bars"  # redrawn in place
        assert book.cell(4).locator(".main-svg").first.bounding_box()["height"] > 300
        assert book.axe() == []

        page.evaluate("delete window.Plotly")  # as in a front end with no plotly extension
        book.run_cell(3).locator(".point").nth(1).wait_for()


def use_each_widget(book):
    page = book.page
    book.reach(page.get_by_role("button", name="Draw", exact=True)).click()
    page.get_by_text("Well guessed: Draw.").wait_for()
    page.get_by_role("slider", name="Bars").press("ArrowRight")
    page.get_by_role("img", name="3 bars").wait_for()
    book.reach(page.locator('[data-key="0:A1"]')).click()
    page.locator('.cg-up[data-key="0:A1"]').wait_for()


def test_a_slow_laptop_has_no_time_limit(lab):
    with lab.notebook(
        *CELLS[:4], "cg.Table(seed=1)", viewport=(1280, 1800), own_window=True
    ) as book:
        book.page.add_init_script(SLOW_LAPTOP)
        use_each_widget(book.reload().run_all())


def test_without_the_extension_a_late_widget_is_an_error_but_loses_nothing(lab):
    with lab.notebook(SETUP, CHANGED_AT_ONCE, viewport=(1280, 1800), own_window=True) as book:
        book.page.evaluate(SLOW_LAPTOP)
        book.command("notebook:run-all-cells")
        book.page.get_by_role("img", name="5 bars").wait_for()
        with pytest.raises(AssertionError, match="Failed to initialize model"):
            book.check()
        book.page.get_by_role("slider", name="Bars").press("ArrowLeft")
        book.page.get_by_role("img", name="3 bars").wait_for()
        assert all("Failed to initialize model" in error for error in book.errors())
