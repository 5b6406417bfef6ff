"""The static site with a local Pyodide, served from a sub-path, with no network."""

from zipfile import ZipFile

from playwright.sync_api import expect

import cardgrid as cg
from browser import lesson01, own_sample
from cardgrid._files import shipped
from cardgrid.analysis.wording import in_words
from cardgrid.classroom.student_names import name_in
from cardgrid.teaching.course import FIRST
from widgets.clicking import keys_for

TABLE = "table = cg.Table(seed=1, bots=cg.bots.expert(), pace=0)\ntable"
ENDLESS = """
def endless(own, best):
    while True:
        try:
            while True: pass
        except:
            pass
cg.check("01.function", endless)
"""


def ask_for_a_hint(board, position):
    """The browser's expert must advise what the one here does."""
    board.get_by_role("button", name="Hint", exact=True).click()
    best = in_words(position, cg.advise(position).best)
    expect(board.locator(".cg-speech")).to_contain_text(f"Hint: {best}.")


def play_a_round(book, board):
    """Play seat 0 against the expert, beside a twin of the game played here; return the twin."""
    game, bots, hinted = cg.Game(seed=1), [cg.bots.threshold(4), cg.bots.expert()], False
    while not game.rounds:
        position = game.position
        move = bots[position.turn](position)
        if position.turn == 0:
            if position.drawn is not None and not hinted:
                ask_for_a_hint(board, position)
                hinted = True
            for key in keys_for(position, move):
                book.reach(board.locator(f'.cg-live[data-key="{key}"]')).click()
                book.settle(0)
            if position.pending:
                board.locator(".cg-speech .cg-button").nth(int(move == "keep")).click()
        game = game.play(move)
    board.get_by_role("button", name="Next round").wait_for()
    assert hinted
    return game


LEAGUE = """def stuck(position):
    while True: print(position)
bots = {"two": cg.bots.threshold(2), "nine": cg.bots.threshold(9), "stuck": stuck}
cg.league(bots, games=4, seed=1, seconds=0.1)"""


def slip_and_loop(book):
    """The browser's Python has its own shell, and no thread or signal to stop a loop with."""
    cell = book.add_cell()
    expect(book.run_cell(cell, 'cg.check("01.pile", 1,01)')).to_contain_text("reads a comma")
    book.python("from cardgrid import _watchdog; _watchdog.SECONDS = 0.1")
    expect(book.run_cell(cell, ENDLESS)).to_contain_text("endless(5, 9) did not finish")
    league = book.run_cell(cell, LEAGUE)
    expect(league).to_contain_text("The bot stuck had not chosen a move")
    expect(league).to_contain_text("two wins the final")


def practise(book):
    cell = book.add_cell()
    box = book.run_cell(cell, 'practice = cg.practice("04.normal")\npractice').locator("form")
    answer = book.python("print(f'{float(practice._question.answer):.2%}'.replace('.', ','))")
    book.reach(box.get_by_label("Your answer")).fill("-1")
    box.get_by_role("button", name="Check").click()
    expect(box).to_contain_text("Not yet")
    box.get_by_label("Your answer").fill(answer)
    box.get_by_label("Your answer").press("Enter")
    expect(box).to_contain_text("✓ Right")
    book.page.keyboard.press("Enter")
    expect(box.get_by_label("Your answer")).to_have_value("")


def test_the_site_holds_no_solution(site):
    marker = b"# BEGIN SOLUTION\\n"
    assert marker in (shipped("notebooks") / "01-rules.ipynb").read_bytes()
    with ZipFile(next(site.root.glob("wheels/cardgrid-*"))) as kit:
        assert not [name for name in kit.namelist() if name.endswith(".ipynb")]
    assert not [path for path in site.root.rglob("*.ipynb") if marker in path.read_bytes()]


def test_a_student_learns_the_rules_plays_the_expert_and_comes_back(site):
    """One visit, as Python is slow to start in a browser."""
    with site.lesson("01", reduced_motion="reduce") as book:
        own_sample.give_a_name(book)
        lesson01.work_through(book, tables=["take"])  # JupyterLab's test plays them all
        slip_and_loop(book)
        practise(book)

        book.run_cell(last := book.add_cell(), TABLE)
        twin = play_a_round(book, book.show(last).locator(".cg-board"))
        assert book.python("print(table.game.history)") == str(twin.history)
        book.python("table.game.save('game.json')")
        assert book.python("cg.load('game.json') == table.game") == "True"
        own_sample.copy_a_code_to_the_projector(book)
        assert name_in(book.save()) == own_sample.NAME

        book.page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")  # saves itself
        assert lesson01.ANSWER in book.reload(kernel=False).source(lesson01.EXERCISE).splitlines()

        book.page.goto(site.url)
        book.page.wait_for_function("window.jupyterapp?.restored.then(() => true)")  # the old tabs
        book.page.locator(".lm-TabBar-tab.jp-mod-current", has_text=FIRST).wait_for()
        assert book.refused == []
