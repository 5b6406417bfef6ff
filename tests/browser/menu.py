"""A board's menu, used with a mouse."""

from browser.controls import repaint


def choose(book, board, label):
    book.reach(board.locator(".cg-opener")).click()
    with repaint(board):
        board.get_by_role("menu").get_by_text(label, exact=True).click()
