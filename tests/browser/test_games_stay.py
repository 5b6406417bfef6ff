"""Games that are played, and found again after a restart of the lab or a reload of the site."""

import pytest
from playwright.sync_api import expect

import cardgrid as cg
from browser import lesson01
from browser.controls import repaint
from browser.menu import choose
from browser.notebook import PATIENCE

LESSON_11 = """import cardgrid as cg
from cardgrid.classroom.lessons import lesson11, stages
table = cg.Table(seed=11, odds=False)
table"""  # as in every copy that was ever handed out
CELLS = (
    LESSON_11,
    "print(tuple(step.played for step in cg.review(table.game).steps))",
    "mine = cg.Table(seed=7, players=['Ada', 'Bo'])\nmine",
    "stages.take()",
    "family = cg.AnalysisBoard(players=['Ada', 'Bo'])\nfamily",
)

expect.set_options(timeout=PATIENCE)


def board_of(book, cell):
    return book.show(cell).locator(".cg-board")


def click(book, board, *keys):
    for key in keys:
        with repaint(board):
            book.reach(board.locator(f'.cg-live[data-key="{key}"]')).click()


def press(book, board, label):
    with repaint(board):
        book.reach(board.get_by_role("button", name=label, exact=True)).click()


@pytest.mark.parametrize("where", ["lab", "site"])
def test_games_come_back(where, request):
    course = request.getfixturevalue(where)
    restart = course.restart if where == "lab" else None
    with course.notebook(*CELLS, reduced_motion="reduce") as book:
        book.run_all()
        click(book, board := board_of(book, 0), "0:A1", "0:B1")
        board.locator('.cg-live[data-key="draw"]').wait_for()  # the bot has played
        lesson = book.python("print(table.game.history)")
        lesson01.finish_table(book, "take")
        click(book, board := board_of(book, 2), "0:A1", "0:B1", "1:C1")
        click(book, board, "1:A2")
        press(book, board, "Undo")  # the file gets shorter
        expect(board).to_contain_text("Saved")
        for label in "Follow a real game", "Start the game", "5":
            press(book, board := board_of(book, 4), label)
        click(book, board, "0:C2")
        press(book, board, "7")

        book.reopen(restart).run_all()  # the notebook itself was never saved
        assert book.python("print(table.game.history)") == lesson
        expect(book.show(1).locator(".jp-OutputArea-output")).to_have_text(lesson)
        board_of(book, 3).locator(".cg-success").wait_for()
        board_of(book, 4).get_by_role("button", name="C2: 7").wait_for()
        assert book.python("print(family.game.notation())").endswith("discard 5\nflip C2 7")
        assert book.python("mine.game == cg.Game(['Ada', 'Bo'], 7)") == "True"
        press(book, board := board_of(book, 2), "Continue")
        click(book, board, "1:D1")
        choose(book, board, "New game")
        press(book, board, "Deal")

        book.reopen(restart).run_all()
        choose(book, board := board_of(book, 2), "Earlier games")
        press(book, board, "Open")
        played = ("flip A1", "flip B1", "flip C1", "flip D1")
        assert book.python("print(mine.game.history, mine.game.seed)") == f"{played} 7"


def test_a_site_that_cannot_keep_files_says_so_and_downloads(site, tmp_path):
    with site.notebook("import cardgrid as cg\ncg.Table(seed=7)", plain_http=True) as book:
        click(book, board := board_of(book.run_all(), 0), "0:A1")
        expect(board).to_contain_text("Not saved")
        choose(book, board, "Save")
        expect(board.get_by_role("dialog").get_by_role("button")).to_have_text(
            ["Download", "Cancel"]
        )
        with book.page.expect_download() as download:
            press(book, board, "Download")
        download.value.save_as(tmp_path / "game.json")
        assert cg.load(tmp_path / "game.json").history == ("flip A1",)
