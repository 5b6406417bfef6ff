"""The coach, the review and the analysis board in JupyterLab."""

from playwright.sync_api import expect

import cardgrid as cg
from browser.controls import repaint
from browser.notebook import PATIENCE

SET_UP = """import cardgrid as cg
# Solved: a draw is best, and taking the discard for A3 costs 4.15 points.
grids = ["6 6 0 3 / 6 1 -2 2 / ? 4 ? 0", "2 0 5 1 / 1 -1 3 0 / 4 0 6 2"]
last = cg.Position(grids, [12, 10, 8, 3], closer=1, totals=[99, 99], rules=cg.Rules.official())"""
WHICH = "Which card should I turn over?"

expect.set_options(timeout=PATIENCE)


def button(board, name):
    return board.get_by_role("button", name=name, exact=True)


def test_a_hint_the_tutor_and_the_review(lab):
    with lab.notebook(SET_UP, "table = cg.Table(last, seed=1, tutor=True)\ntable") as book:
        board, keyboard = book.run_all().page.locator(".cg-board"), book.page.keyboard
        log, hidden = board.get_by_role("log"), board.locator('[data-key="0:A3"]')

        board.locator("[data-key=draw]").press("h")
        expect(log).to_contain_text("Hint: draw a card.")
        expect(log).to_contain_text("Exactly 0.51 points ahead of")
        expect(board.locator("[data-key=draw] .cg-best")).to_have_text("★")

        size = book.page.viewport_size
        for narrow in (390, 844), (768, 1024):  # a phone, and an upright tablet
            book.viewport(*narrow)
            for _ in range(2):
                with repaint(board):
                    book.reach(button(board, "Hint")).click()
            expect(board.locator(".cg-why")).to_be_in_viewport(ratio=1)
        book.viewport(size["width"], size["height"])
        expect(board.locator(".cg-why")).to_be_hidden()

        board.locator("[data-key=draw]").press("t")
        expect(board.locator('[data-key="0:A1"]')).to_be_focused()
        for key in ("ArrowDown", "ArrowDown", "Enter"):
            keyboard.press(key)
        expect(button(board, "Think again")).to_be_focused()
        expect(log).to_contain_text("costs 4.15 points")
        expect(hidden).to_contain_class("cg-down")
        assert book.axe(".cg-board") == []
        keyboard.press("Tab")
        keyboard.press("Enter")

        button(board, "Review").click()
        expect(board.get_by_role("dialog").get_by_role("row").nth(1)).to_contain_text("−4.2")
        expect(board.locator(".cg-lines polyline")).to_have_count(2)
        assert book.axe(".cg-board") == []
        button(board, "Replay the mistakes").click()
        expect(hidden).to_contain_class("cg-down")
        board.locator("[data-key=draw]").click()
        expect(board.locator(".cg-instruction")).to_have_text("That is the best move.")
        assert book.theme("dark").axe(".cg-board") == []
        button(board, "Back to the game").click()
        expect(board.locator(".cg-prompt")).to_contain_text("won the game")
        assert book.python("table.game.history") == "('take A3',)"


def test_the_analysis_board_is_set_up_by_clicking_keys_and_typing(lab):
    with lab.notebook(SET_UP, "board = cg.AnalysisBoard()\nboard") as book:
        board, keyboard = book.run_all().page.locator(".cg-board"), book.page.keyboard

        book.reach(board.locator('[data-key="0:B1"]')).click()
        button(board, "7").dblclick()  # each value goes to the next card
        expect(board.locator(".cg-prompt")).to_contain_text("D1 of Player 1")
        board.locator('[data-key="0:A2"]').press("Enter")
        expect(button(board, "−2")).to_be_focused()
        for key in ("ArrowDown", "ArrowRight", "Enter"):
            keyboard.press(key)
        expect(board.locator('[data-key="0:A2"]')).to_have_accessible_name("A2: 4")
        assert book.axe(".cg-board") == []

        button(board, "Type it").click()
        board.get_by_label("Cards of Player 2").fill(half := "1, −2, ?, ?\n? ? ? ?")
        button(board, "Show it").click()
        expect(board.get_by_role("dialog")).to_contain_text("Cards of Player 2: A grid is three")
        assert book.axe(".cg-board") == []
        keyboard.press("Escape")
        expect(board.get_by_role("dialog")).to_have_count(0)
        button(board, "Type it").click()
        expect(board.get_by_label("Cards of Player 2")).to_have_value(half)
        for seat in (2, 3, 4):
            board.get_by_label(f"Cards of Player {seat}").fill(rival := f"{half} / ? ? ? ?")
        board.get_by_label("Discards").fill("12, 9")
        keyboard.press("Enter")
        expect(board.locator(".cg-seat")).to_have_count(4)
        position = cg.Position(["? 7 7 ? / 4 ? ? ? / ? ? ? ?", *[rival] * 3], [12, 9])
        assert book.python("print(board.position)") == repr(position)

        button(board, WHICH).click()
        expect(board.get_by_role("log")).to_contain_text(cg.which_card(position).verdict)
        assert board.bounding_box()["height"] <= book.node.bounding_box()["height"]
        assert book.theme("dark").axe(".cg-board") == []
        button(board, "Show the calculation").click()
        expect(board.get_by_role("dialog").get_by_role("row")).to_have_count(16)
        assert book.axe(".cg-board") == []
