"""The page's half of a board: its menu, sizes, full screen, lost kernels and accessibility."""

import re
import secrets
from contextlib import nullcontext

import nbformat
import pytest
from playwright.sync_api import expect

import cardgrid as cg
from browser import harness
from browser.controls import repaint
from browser.notebook import AT_REST, PANEL, PATIENCE, WATCH
from browser.plain import plain
from cardgrid.display import card_scene
from cardgrid.display.scene import Mark, button
from cardgrid.widgets.board import Board

PEOPLE = ["Ada", "Bo", "Maximilienne de la Tour du Pin", "Di", "Eve", "Fay", "Gus", "Hal"]
FINGER = 44  # pixels
KERNEL = f"{PANEL}.sessionContext.session?.kernel"
# Whether nothing is cut off, by the window or by the notebook.
IN_VIEW = """nodes => nodes.length > 0 && nodes.every(node => {
  const box = node.getBoundingClientRect();
  const frame = node.closest('.jp-WindowedPanel-outer')?.getBoundingClientRect()
    ?? new DOMRect(0, 0, innerWidth, innerHeight);
  return box.width > 0 && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1
    && box.left >= frame.left - 1 && box.right <= frame.right + 1;
})"""
# A new still that was on its way when the kernel went.
LATE_STILL = f"""() => {{
  const {{ lesson }} = {PANEL}.contentHeader.widgets.find(widget => widget.lesson);
  const {{ data }} = lesson.cells[0].outputs.get(0).toJSON();
  const id = data['application/vnd.jupyter.widget-view+json'].model_id;
  lesson.stills.store(id, {{ ...data, 'text/plain': 'newer' }});
}}"""
NO_API = "delete Element.prototype.requestFullscreen"
REFUSED = "void (Element.prototype.requestFullscreen = () => Promise.reject(new TypeError('No')))"

expect.set_options(timeout=PATIENCE)


class Sample(Board):
    """A board that only notes what it hears."""

    def __init__(self):
        super().__init__()
        self.heard = []
        self._paint()

    def _answer(self, message):
        self.heard.append(message["action"])

    def _compose(self):
        scene = card_scene.cards(cg.Game(seed=1).position, ["Ada", "Bo"], playable=True)
        scene["seats"][0]["cards"][0] |= {"closes": "Ends it", "mark": Mark("+1", "one").note()}
        items = [
            button("odds", "Odds", pressed="odds" in self.heard),
            button("replay", "Replay", enabled=False),
            button("save", "Save", value=None),
        ]
        return scene | {"status": "Saved", "menu": {"label": "Menu", "items": items}}


def test_the_menu_works_by_mouse_finger_and_keyboard():
    with plain(sample := Sample(), has_touch=True) as board:
        opener, menu = board.get_by_role("button", name="Menu"), board.get_by_role("menu")
        odds, save = board.get_by_role("menuitemcheckbox"), board.get_by_text("Save", exact=True)
        keyboard = board.page.keyboard

        opener.tap()
        odds.tap()
        expect(menu).to_be_hidden()
        opener.click()
        expect(odds).to_be_checked()
        board.get_by_text("Replay").click(force=True)
        expect(menu).to_be_visible()
        board.get_by_text("Saved").click()
        expect(menu).to_be_hidden()

        opener.press("ArrowUp")
        expect(save).to_be_focused()
        keyboard.press("ArrowDown")
        expect(odds).to_be_focused()
        keyboard.press("Escape")
        expect(opener).to_be_focused()
        for key in ("Enter", "Tab"):
            keyboard.press(key)
        expect(menu).to_be_hidden()
        expect(board.locator("[data-key=draw]")).to_be_focused()
        for key in ("Shift+Tab", "Space", "s", "Enter"):
            keyboard.press(key)
        expect(board.locator(".cg-scene")).to_have_attribute("data-serial", "3")
        assert sample.heard == ["odds", "save"]


def test_a_move_that_ends_the_round_has_a_flag_that_is_explained():
    with plain(Sample()) as board:
        expect(board.locator(".cg-card:has(.cg-closes)")).to_have_attribute("data-key", "0:A1")
        legend = board.locator(".cg-legend:has(.cg-closes)")
        expect(legend).to_have_text("marks a move that ends the round")


def test_a_family_is_seated_by_typing_its_names():
    with plain(table := cg.Table(seed=1)) as board:
        board.get_by_role("button", name="Menu").click()
        board.get_by_role("menuitem", name="New game").click()
        board.get_by_label("Who plays seat 4").select_option(label="Bot: plays at random")
        for seat, name in enumerate(["Ada", "Bo", "Cy", "Robbie", "a slip"], 1):
            board.get_by_label(f"Name {seat}").fill(name)
        board.get_by_label("Name 5").clear()
        with repaint(board):
            board.get_by_role("button", name="Deal").click()
        assert table.game.players == ("Ada", "Bo", "Cy", "Robbie")
        assert [bot is None for bot in table._play.bots] == [True, True, True, False]


def test_on_a_phone_the_review_shows_its_buttons_and_every_figure():
    game = cg.Game(PEOPLE[:4], 1, cg.Rules(target=1))
    while not game.over:
        game = game.play(cg.bots.threshold(9)(game.position))
    with plain(cg.AnalysisBoard(cg.read_game(game.notation())), (280, 640)) as board:
        board.get_by_role("button", name="Review").click()
        expect(board.get_by_role("dialog")).to_contain_text("The other mistakes")
        assert in_view(board, ".cg-dialog :is(.cg-foot button, td)")


def test_none_is_drawn_alike_as_null_and_as_undefined():
    def drawn(nulls):
        with plain(Sample(), nulls=nulls) as board:
            return board.inner_html()

    assert drawn(True) == drawn(False)


# Sizes


def at_rest(board):
    board.evaluate(AT_REST, False)
    return board


def in_view(board, selector):
    return at_rest(board).locator(selector).evaluate_all(IN_VIEW)


def smallest(board, selector=".cg-card"):
    """The least width or height among these elements."""
    sides = "nodes => nodes.map(n => n.getBoundingClientRect()).flatMap(b => [b.width, b.height])"
    return min(at_rest(board).locator(selector).evaluate_all(sides))


def show(book, players, lang="en"):
    """Run a cell of two lines, at the top of the notebook."""
    code = f"cg.Table(cg.Game({players}, seed=3), lang={lang!r})"
    book.run_cell(0, f"import cardgrid as cg\n{code}")
    expect(book.page.locator(".cg-seat")).to_have_count(players)
    book.node.locator(".jp-WindowedPanel-outer").evaluate("node => node.scrollTop = 0")
    return book.page.locator(".cg-board")


def test_the_cards_and_the_prompt_fit_a_laptop_and_a_tablet(lab):
    with lab.notebook("", viewport=(1366, 650), reduced_motion="reduce") as book:
        for players, lang in (2, "en"), (3, "fr"), (4, "fr"), (8, "fr"):
            board = show(book, players, lang)
            for file_list in "expandLeft", "collapseLeft":
                book.page.evaluate(f"jupyterapp.shell.{file_list}()")
                if players > 4:  # they need the room of the code, and a click scrolls it away
                    with repaint(at_rest(board)):
                        board.locator(".cg-live").first.click()
                assert in_view(board, ".cg-card, .cg-prompt"), (players, file_list)
                assert smallest(board) >= (FINGER if players <= 4 else 34)

        board = show(book.viewport(800, 1100), 4, "fr")
        for file_list in "expandLeft", "collapseLeft":
            book.page.evaluate(f"jupyterapp.shell.{file_list}()")
            assert smallest(board) >= FINGER
            assert in_view(board, ".cg-card, .cg-prompt")


def test_a_phone_follows_each_player_in_turn(lab):
    with lab.notebook("", reduced_motion="reduce", **harness.PHONE) as book:
        for size, players in ((390, 844), 4), ((360, 640), 2), ((360, 640), 8):
            board = show(book.viewport(*size), players, "fr")
            for seat, cell in (0, "A1"), (0, "B1"), (1, "A1"):
                with repaint(board):
                    board.locator(f'[data-key="{seat}:{cell}"]').tap()
                needed = ".cg-active .cg-card, .cg-pile .cg-card"
                assert in_view(board, f"{needed}, .cg-prompt"), size
                assert smallest(board, f"{needed}, .cg-top button:visible") >= FINGER
                expect(board.locator(".cg-active :focus")).to_have_count(1)


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (768, 1024)])
def test_in_full_screen_any_number_of_seats_fit_without_touching(size):
    overlaps = """nodes => {
      const boxes = nodes.map(node => node.getBoundingClientRect());
      return boxes.some((a, i) => boxes.slice(0, i).some(b =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
    }"""
    for players in range(2, 9):
        with plain(cg.AnalysisBoard(cg.Game(PEOPLE[:players], seed=1)), size) as board:
            board.page.evaluate(NO_API)
            board.get_by_role("button", name="Full screen").click()
            assert in_view(board, ".cg-card, .cg-prompt, .cg-top"), players
            assert not board.locator(".cg-seat, .cg-pile, .cg-speech").evaluate_all(overlaps)
            assert smallest(board) >= (FINGER if players <= 6 else 34), players


# Full screen


@pytest.mark.parametrize("browser", [NO_API, REFUSED], ids=["missing", "refused"])
def test_full_screen_needs_no_help_from_the_browser(browser):
    with plain(cg.AnalysisBoard(), (1920, 1080)) as board:
        board.page.evaluate(browser)
        before = smallest(board)
        board.get_by_role("button", name="Full screen").click()
        assert board.bounding_box() == pytest.approx(
            {"x": 0, "y": 0, "width": 1920, "height": 1080}, abs=1
        )
        assert smallest(board) > 1.3 * before
        board.page.keyboard.press("Escape")
        expect(board.page.locator("main:not([inert]) .cg-board")).to_be_visible()
        assert smallest(board) == before


def saved_by_key(book, control):
    """Change the notebook, press Ctrl+S on a control, and wait for the file to follow."""
    stamp = secrets.token_hex(4)
    book.page.evaluate(f"{PANEL}.model.setMetadata('stamp', '{stamp}')")
    book.page.evaluate(
        """() => {
          window.asked = [];
          jupyterapp.commands.commandExecuted.connect((_, run) => asked.push([run.id, run.result]));
        }"""
    )
    control.press("Control+s")
    book.page.wait_for_function("asked.some(([id]) => id === 'docmanager:save')")
    stored = f"""async () => {{
      await Promise.all(asked.map(([, result]) => result));
      return (await jupyterapp.serviceManager.contents.get({PANEL}.context.path)).content;
    }}"""
    return book.page.evaluate(stored)["metadata"].get("stamp") == stamp


def test_full_screen_keeps_the_game_going_and_the_notebook_safe(lab):
    cells = ["import cardgrid as cg\ncg.Table(seed=1, pace=0)", *["pass\n" * 20] * 12]
    with lab.notebook(*cells) as book:
        page, board = book.run_cell(0).page, book.page.locator(".cg-board")
        card = board.locator('[data-key="0:A1"]')
        assert saved_by_key(book, card)
        board.get_by_role("button", name="Full screen").click()
        page.wait_for_function("document.fullscreenElement")

        # The strictest windowing takes the cell off the page.
        page.evaluate(
            f"""() => {{
              const notebook = {PANEL}.content;
              notebook.notebookConfig = {{...notebook.notebookConfig, windowingMode: 'full'}};
              notebook.activeCellIndex = 12;
              return notebook.scrollToItem(12);
            }}"""
        )
        for x, y in (1, 1), (3, 300), (100, 717):  # over the menus, the cell's edge, the status
            page.mouse.dblclick(x, y)
            page.keyboard.type("xxmzz")
        for cell in "A1", "B1":
            with repaint(board):
                board.locator(f'[data-key="0:{cell}"]').click()
        board.locator('[data-seat="1"] .cg-up').nth(1).wait_for()
        assert saved_by_key(book, card)

        board.get_by_role("button", name="Menu").click()
        board.get_by_role("menuitem", name="New game").click()
        board.get_by_label("Name 1").fill("Zoé")
        assert saved_by_key(book, board.get_by_label("Name 1"))
        assert book.axe(".cg-full") == []
        board.get_by_role("button", name="Deal").click()
        expect(board.locator(".cg-name").first).to_have_text("Zoé")

        board.get_by_role("button", name="Leave full screen").click()
        page.wait_for_function("!document.fullscreenElement")
        expect(book.show(0).locator(".cg-board")).to_be_visible()
        assert book.sources() == cells


# A kernel that has gone


def is_stranded(board, words):
    expect(board.locator(".cg-prompt")).to_contain_text(words)
    expect(board.get_by_role("log")).to_contain_text(words)
    expect(board.locator(".cg-live, .cg-active, .cg-button:not([aria-disabled])")).to_have_count(0)


def fresh_table(book):
    book.page.wait_for_function(f"{KERNEL}?.status === 'idle'", polling=200)
    book.page.evaluate(WATCH)
    # With no import statement, the kit's extension leaves the notebook alone, as if it were absent.
    board = book.run_cell(0, "__import__('cardgrid').Table(seed=1)").locator(".cg-board")
    expect(board.locator(".cg-live")).to_have_count(12)
    return board


def test_a_table_says_when_its_kernel_has_gone_but_not_when_it_is_busy(lab):
    with lab.notebook("") as book:
        page, board = book.page, fresh_table(book)
        page.evaluate(f"void {KERNEL}.requestExecute({{code: 'import time; time.sleep(999)'}})")
        board.locator('[data-key="0:A1"]').click()
        expect(board.locator(".cg-notice")).to_contain_text("Python has not answered yet.")
        expect(board.locator(".cg-live")).to_have_count(12)
        page.evaluate(f"{KERNEL}.interrupt()")
        expect(board.locator('.cg-up[data-key="0:A1"]')).to_be_visible()
        assert all("KeyboardInterrupt" in error for error in book.errors())

        page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        is_stranded(board, "Python has stopped. To go on, run the notebook’s cells again")
        assert book.axe(".cg-board") == []

        fresh_table(book)
        page.evaluate(f"void {KERNEL}.requestExecute({{code: 'import os; os._exit(1)'}})")
        is_stranded(board, "Python has stopped.")
        page.locator(".jp-Dialog .jp-mod-accept").click()

        fresh_table(book)
        page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        is_stranded(board, "Python has stopped.")

        page.evaluate(f"void {PANEL}.sessionContext.changeKernel({{name: 'python3'}})")
        fresh_table(book).get_by_role("button", name="Full screen").click()
        lab.api(f"kernels/{page.evaluate(f'{KERNEL}.id')}/restart", "POST")  # as from another tab
        is_stranded(board, "Python has stopped.")


def test_a_stranded_table_names_the_button_that_wakes_it_and_a_late_still_is_drawn(lab):
    with lab.notebook("import cardgrid as cg; cg.Table(seed=1)") as book:
        board = book.run_cell(0).locator(".cg-board")
        expect(board.locator(".cg-live")).to_have_count(12)
        book.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        is_stranded(board, "Python has stopped.")
        label = book.page.locator(".cg-wake button:visible").text_content()
        assert f"press “{label}”" in board.locator(".cg-prompt").text_content()

        book.page.evaluate(LATE_STILL)
        expect(book.outputs.locator(".cg-still-tag")).to_contain_text("only a picture")
        assert book.outputs.get_by_role("img", name="Draw: ×125").count() == 1


def test_a_table_says_when_it_is_cut_off_and_goes_on_afterwards(lab):
    with lab.notebook("") as book:
        page, board = book.page, fresh_table(book)
        page.context.set_offline(True)
        page.evaluate(f"{KERNEL}._ws.close()")  # going offline leaves an open socket alone
        is_stranded(board, "The connection to Python is lost.")
        page.context.set_offline(False)
        board.locator('.cg-live[data-key="0:A1"]').dispatch_event("click")
        expect(board.locator('.cg-up[data-key="0:A1"]')).to_be_visible()

        lab.restart()
        is_stranded(board, "Python has stopped.")
        book.errors()  # JupyterLab's own, about the server


# Still pictures


def test_a_still_picture_is_seen_and_read_in_an_untrusted_notebook(lab, tmp_path):
    v4, bundle = nbformat.v4, cg.Game(seed=1)._repr_mimebundle_()
    cell = v4.new_code_cell("game", outputs=[v4.new_output("display_data", bundle)])
    nbformat.write(v4.new_notebook(cells=[cell], metadata=harness.KERNEL), tmp_path / "a.ipynb")
    with lab.file(tmp_path / "a.ipynb") as book:
        assert not book.page.evaluate(f"{PANEL}.model.cells.get(0).trusted")
        image = book.outputs.get_by_role("img", name="All cards face down")
        assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 400


# The site

TOUR = """import cardgrid as cg
from cardgrid.widgets.stage import Stage
grids = ["6 6 0 3 / 6 1 -2 2 / ? 4 ? 0", "2 0 5 1 / 1 -1 3 0 / 4 0 6 2"]
last = cg.Position(grids, [12, 10, 8, 3], closer=1, totals=[99, 99], rules=cg.Rules.official())
closing = cg.Position(["1 2 3 4 / 5 6 7 8 / 9 0 ? 0", "? ? ? ? / ? ? 3 0 / 4 0 6 2"], [3], drawn=5)
real = cg.read_game("players: Ada, Bo\\ndiscard 5" + "\\nflip A1 7\\nflip B1 3" * 2)
"""
# For each board, the steps that go through its screens: a card's key, a button's name, or Escape.
SCREENS = {
    "cg.Table(last, seed=1, tutor=True)": {
        "table": [],
        "menu": ["Menu"],
        "new game": ["New game"],
        "save": ["Escape", "Menu", "Save"],
        "load": ["Escape", "Menu", "Load"],
        "figures": ["Escape", "Figures"],
        "hint": ["Figures", "Hint"],
        "heat map": ["Menu", "Heat map"],
        "tutor": ["discard", "0:A3"],
        "game end": ["Play it anyway"],
        "review": ["Review"],
        "puzzle": ["Replay the mistakes", "draw"],
        "replay": ["Back to the game", "Menu", "Replay"],
        "earlier games": ["Menu", "Earlier games"],
    },
    "cg.Table(closing, seed=1, pace=0)": {"closing": [], "round end": ["0:C3", "Next round?"]},
    "cg.AnalysisBoard(last)": {
        "analysis": ["Which card should I turn over?"],
        "calculation": ["Show the calculation"],
        "set up": ["Escape", "Set up"],
        "position form": ["Type it"],
    },
    "cg.AnalysisBoard(real)": {
        "real game": ["9", "0:C1"],
        "correction": ["Correct"],
        "game's text": ["Edit the text"],
    },
    "Stage(cg.Game(seed=1), 'Turn up two cards.')": {"stage": []},
}
# axe cannot tell what lies behind a figure on a card, so its own colours are compared.
LEAST_CONTRAST = """marks => {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  const light = colour => {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(part => (part / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ratios = marks.map(getComputedStyle).map(s => light(s.color) / light(s.backgroundColor));
  return Math.min(21, ...ratios.map(ratio => Math.max(ratio, 1 / ratio)));
}"""


def tour(book, theme):
    """Yield the name of each screen while it is on show."""
    top = 5 + (theme == "dark")  # or the board would go on with the real game of the last tour
    book.theme(theme).run_cell(0, TOUR.replace("discard 5", f"discard {top}"))
    for code, screens in SCREENS.items():
        board = book.run_cell(1, code).locator(".cg-board")
        for name, steps in screens.items():
            for step in steps:
                take(book, board, step)
            book.reach(board)
            yield name


def take(book, board, step):
    if step == "Next round?":  # only waited for, while the bot has its last turn
        return board.get_by_role("button", name="Next round").wait_for()
    if step == "Escape":
        with repaint(board):
            return board.press(step)
    named = board.locator("button:visible").filter(has_text=re.compile(f"^{re.escape(step)}$"))
    target = book.reach(named.or_(board.locator(f'[data-key="{step}"]')).first)
    with nullcontext() if step == "Menu" else repaint(board):
        target.click()
    return book.settle()


def test_every_screen_is_accessible_in_the_site(site):
    with site.notebook("", "", viewport=(1366, 768), reduced_motion="reduce") as book:
        marked = set()
        for theme in "light", "dark":
            for screen in tour(book, theme):
                assert book.axe(".cg-board") == [], (theme, screen)
                marks = book.page.locator(".cg-mark")
                assert marks.evaluate_all(LEAST_CONTRAST) >= 4.5, (theme, screen)
                marked |= {screen} if marks.count() else set()
        assert marked >= {"figures", "hint", "heat map"}

        book.run_cell(1, "last").get_by_role("img", name="Row 1: 6, 6, 0, 3.").wait_for()
        board = fresh_table(book)
        book.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        is_stranded(board, "Python has stopped.")
