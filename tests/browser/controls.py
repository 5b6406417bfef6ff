"""Use every control that a notebook shows, as a curious student would."""

from collections import Counter
from contextlib import contextmanager

from cardgrid.i18n import LANGUAGES, say, speaking

# Million-round buttons run their small version, as they do in `cardgrid validate`.
SMALL_RUNS = """import cardgrid.classroom.controls as _controls, contextvars as _contextvars
_controls.REHEARSING = _contextvars.ContextVar("rehearsing", default=True)"""
CARDS = 4  # clicks on each table: enough to open and to make a move
# With no card lit, a table must show why: a stage is done, or it offers a choice, such as
# "Next round" or the value of a card.
NO_CARD_NEEDED = ".cg-success, .cg-speech .cg-button, .cg-palette .cg-button"
LAST_WORDS = {  # or it says that there is nothing left to play
    ".cg-tag": "winner",
    ".cg-prompt": "No mistakes were found, so there is nothing to replay.",
}
ALL_DRAWN = """() => {
  const kind = 'application/vnd.jupyter.widget-view+json';
  const panel = jupyterapp.shell.currentWidget;
  const outputs = panel.model.toJSON().cells.flatMap(cell => cell.outputs ?? []);
  const widgets = panel.node.querySelectorAll('.jp-OutputArea-output:not([data-mime-type])');
  const drawn = [...widgets].filter(
    node => node.querySelector('button, input, select, textarea, [role=slider], table'));
  return drawn.length >= outputs.filter(output => output.data?.[kind]).length;
}"""


def drive(book):
    """Fail on the first error; otherwise count the controls used, by selector."""
    book.python(SMALL_RUNS)
    book.page.wait_for_function(ALL_DRAWN, polling=300)
    used = Counter()
    for selector, use in USES.items():
        for control in _each(book.outputs.locator(selector)):
            if control.is_visible() and control.is_enabled():
                use(book, book.reach(control))
                book.settle()
                used[selector] += 1
    return used


def _each(controls):
    """The controls one by one, counted afresh each time: using one may add or remove others."""
    index = 0
    while index < controls.count():
        yield controls.nth(index)
        index += 1


def _click(_, control):
    control.click()


def _guess(book, box):
    if box.locator("input").count():
        box.locator("input").fill("1")
    book.reach(box.locator("button").first).click()
    box.locator("button:disabled").first.wait_for()  # the guess was taken, and the answer shows


def _slide(book, handle):
    for key in ("Home", "End"):
        handle.press(key)
        book.settle()


def _choose(_, menu):
    menu.select_option(index=menu.locator("option").count() - 1)


def _type(_, field):
    field.fill("1")
    field.blur()


def play(book, board):
    """Click some cards, then each button. The table must answer every click."""
    for _ in range(CARDS):
        if not (lit := _lit_cards(book, board)).count():
            break
        _click_on_board(book, board, lit.first)
    for button in _each(board.locator(".cg-button")):
        _lit_cards(book, board)
        if button.is_visible() and button.is_enabled():
            _click_on_board(book, board, button)


def _lit_cards(book, board):
    """Wait until no bot is to move. There are no lit cards only if the table says why."""
    lit = book.reach(board).locator(".cg-live")  # bots wait while they are out of sight
    ready = lit.or_(board.locator(NO_CARD_NEEDED))
    for lang in LANGUAGES:
        with speaking(lang):
            for place, words in LAST_WORDS.items():
                ready = ready.or_(board.locator(place, has_text=say(words)))
    ready.first.wait_for()
    return lit


def _click_on_board(book, board, target):
    """Click, wait for the answer, and close any form that it opens."""
    with repaint(board):
        book.reach(target).click()
    book.settle()
    if board.locator(".cg-dialog").count():
        with repaint(board):
            board.press("Escape")


@contextmanager
def repaint(board):
    """Wait for the answer to what the block does."""
    serial = board.locator(".cg-scene").get_attribute("data-serial")
    yield
    board.locator(f'.cg-scene:not([data-serial="{serial}"])').wait_for()


USES = {
    ".cg-predict": _guess,
    ".noUi-handle": _slide,
    ".widget-checkbox input, .widget-radio input": _click,
    "button.jupyter-button:not(.widget-upload)": _click,
    ".jupyter-widgets > select": _choose,
    ".widget-text input, .widget-textarea textarea": _type,
    ".cg-board": play,
}
