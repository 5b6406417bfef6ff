"""Use every control that a notebook shows, as a curious student would."""

from collections import Counter

# Million-round buttons run their small version, as they do in `cardgrid validate`.
SMALL_RUNS = """import cardgrid.classroom.controls as _controls, contextvars as _contextvars
_controls.REHEARSING = _contextvars.ContextVar("rehearsing", default=True)"""
CARDS = 4  # clicks on each table: enough to open and to make a move
CLICK_FIRST = "nodes => nodes[0]?.click()"  # no waiting: a bot may have just taken the turn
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
                use(book, control)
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


def _guess(_, box):
    if box.locator("input").count():
        box.locator("input").fill("1")
    box.locator("button").first.click()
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


def _play(book, board):
    """Click some cards, then each button, closing any form that it opens."""
    for _ in range(CARDS):
        board.locator(".cg-live").evaluate_all(CLICK_FIRST)
        book.settle()
    for button in _each(board.locator(".cg-button")):
        button.evaluate_all(CLICK_FIRST)
        book.settle()
        if board.locator(".cg-dialog").count():
            board.press("Escape")
            book.settle()


USES = {
    ".cg-predict": _guess,
    ".noUi-handle": _slide,
    ".widget-checkbox input, .widget-radio input": _click,
    "button.jupyter-button:not(.widget-upload)": _click,
    ".jupyter-widgets > select": _choose,
    ".widget-text input, .widget-textarea textarea": _type,
    ".cg-board": _play,
}
