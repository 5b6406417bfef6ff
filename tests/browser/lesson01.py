"""Work through the student's copy of lesson 01 with a mouse and a keyboard, wherever it is open."""

from playwright.sync_api import expect

from browser.controls import repaint
from browser.notebook import PATIENCE
from cardgrid.i18n import say
from lessons.stage_walks import WALKS, gist, is_button, steps

EXERCISE = '"01.pile"'
ANSWER = "pile = 150 - 4 * 12 - 1"

expect.set_options(timeout=PATIENCE)


def work_through(book, tables=WALKS):
    book.run_all()
    expect(_output(book, "lesson01.deck()").locator(".barlayer .point")).to_have_count(15)
    for name in tables:
        finish_table(book, name)
    predict(book)
    expect(_output(book, EXERCISE)).to_contain_text(say("Your turn."))
    expect(answer(book, "pile = 102")).to_contain_text(
        say("Nearly. One more card leaves the deck before anybody plays: where does it go?")
    )
    expect(answer(book, ANSWER)).to_contain_text(say("Right: {answer}.", answer=101))
    assert book.settle().refused == []


def finish_table(book, name):
    board = _output(book, f"stages.{name}()").locator(".cg-board")
    for step, reason in steps(name):
        with repaint(board):
            if is_button(step):
                book.reach(board.get_by_role("button", name=say(step))).click()
            else:  # a card that is not lit is disabled for a screen reader, but it answers a click
                book.reach(board.locator(f'[data-key="{step}"]')).click(force=True)
        if reason:
            assert _plain(gist(reason)) in _plain(board.locator(".cg-notice").text_content())
    board.locator(".cg-success").wait_for()


def predict(book):
    box = _output(book, '"01.clearing"').locator(".cg-predict")
    why = say("Think of a column of negative cards: without it, your sum goes up.")
    assert why not in box.text_content()
    book.reach(box.get_by_role("button", name=say("Yes, always"))).click()
    expect(box).to_contain_text(why)


def answer(book, line):
    """Type over the answer's line in the exercise's cell, and run it."""
    _output(book, EXERCISE)
    book.reach(book.cell(EXERCISE).locator(".cm-line", has_text="pile =").first).click()
    for key in ("Home", "Shift+End"):
        book.page.keyboard.press(key)
    book.page.keyboard.type(line)
    book.page.keyboard.press("Shift+Enter")
    return book.cell(EXERCISE).locator(".jp-OutputArea-output")


def _output(book, source):
    return book.show(source).locator(".jp-OutputArea-output")


def _plain(text):
    return " ".join(text.split())
