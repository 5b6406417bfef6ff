"""The table in JupyterLab, used with a mouse, a keyboard and a finger."""

import json

from playwright.sync_api import expect

import cardgrid as cg
from browser.controls import repaint
from browser.menu import choose
from browser.notebook import PATIENCE
from widgets.clicking import keys_for

STEADY = cg.bots.threshold(4)
NAMES = ["<b>Zoé</b>", "Bo", "Maximilienne de la Tour du Pin", "Di", "Eve", "Fay", "Gus", "Hal"]
SET_UP = f"""import cardgrid as cg
steady = cg.bots.threshold(4)
def under_way(players):
    game = cg.Game({NAMES}[:players], seed=3)
    while not game.rounds or game.position.turn or game.position.drawn is None:
        game = game.play(steady(game.position))
    return game"""

expect.set_options(timeout=PATIENCE)


def play_out(board, game, card, button):
    """Play seat 0 to the end, keeping a twin of the game in step; return the twin."""
    while not game.over:
        position, rounds = game.position, len(game.rounds)
        move = STEADY(position)
        if position.turn == 0:
            for key in keys_for(position, move):
                board.locator(f'.cg-live[data-key="{key}"]').wait_for()
                with repaint(board):
                    card(key)
            if position.pending:
                with repaint(board):
                    button("Clear the column" if move == "clear" else "Keep it")
        game = game.play(move)
        if len(game.rounds) > rounds and not game.over:
            expect(board.locator(".cg-prompt")).to_contain_text(f"Round {rounds + 1} is over")
            button("Next round")
    expect(board.locator(".cg-prompt")).to_contain_text("won the game")
    return game


def test_a_game_is_set_up_played_by_mouse_saved_and_loaded(lab, tmp_path):
    cells = "import cardgrid as cg", "table = cg.Table(pace=0)\ndisplay(table, table)"
    with lab.notebook(*cells, viewport=(1280, 1400)) as book:
        board, twin_view = (book.run_all().page.locator(".cg-board").nth(i) for i in (0, 1))

        def button(name):
            book.reach(board.get_by_role("button", name=name)).click()

        def card(key):
            book.reach(board.locator(f'[data-key="{key}"]')).click()

        choose(book, board, "New game")
        board.get_by_label("Name 1").fill(NAMES[0])
        board.get_by_label("Who plays seat 2").select_option(label="Bot: keeps 4 or less")
        board.get_by_label("Total that ends").fill("30")
        board.get_by_label("Seed").fill("five")
        button("Deal")
        expect(board.get_by_role("dialog")).to_contain_text("write a whole number")
        board.get_by_label("Seed").fill("5")
        button("Deal")
        expect(board.locator(".cg-name").first).to_have_text(NAMES[0])

        game = cg.Game([NAMES[0], "Bot"], 5, cg.Rules(target=30))
        game = play_out(board, game, card, button)
        assert len(game.rounds) > 1
        assert book.python("table.game.history") == book.python(repr(game.history))
        felt = board.locator(".cg-table").text_content()
        expect(twin_view.locator(".cg-table")).to_have_text(felt)

        choose(book, board, "Save")
        with book.page.expect_download() as download:
            button("Download")
        download.value.save_as(saved := tmp_path / "saved.json")
        assert cg.load(saved) == game
        expect(board.locator(".cg-last")).to_have_text("Downloaded as game.json.")
        button("Undo")
        expect(board.locator(".cg-round")).to_contain_text("practice")
        choose(book, board, "Load")
        (large := tmp_path / "large.json").write_text(json.dumps("x" * 5_000_000))
        board.get_by_label("From a file").set_input_files(large)
        expect(board.get_by_role("dialog")).to_contain_text("large.json is too large")
        board.get_by_label("From a file").set_input_files(saved)
        expect(board.locator(".cg-last")).to_have_text("Loaded saved.json.")
        expect(board.locator(".cg-prompt")).to_contain_text("won the game")


def test_a_game_is_played_by_keyboard_alone_and_read_aloud(lab):
    code = "table = cg.Table(seed=5, rules=cg.Rules(target=30), bots=steady, pace=0)\ntable"
    with lab.notebook(SET_UP, code) as book:
        board, keyboard = book.run_all().page.locator(".cg-board"), book.page.keyboard
        focused = board.locator(":focus")

        def card(key):
            if ":" not in key:
                return keyboard.press({"draw": "d", "discard": "t"}[key])
            at = focused.get_attribute("data-key")
            across, down = (ord(key[i]) - ord(at[i]) for i in (2, 3))
            for arrow, times in ("Right", across), ("Left", -across), ("Down", down), ("Up", -down):
                for _ in range(times):
                    keyboard.press(f"Arrow{arrow}")
            keyboard.press("Enter")

        def button(name):
            expect(board.locator(".cg-primary").first).to_be_focused()
            if name == "Keep it":
                keyboard.press("Tab")
            keyboard.press("Space")

        board.get_by_role("button", name="Menu").focus()
        for key in ("Tab", "Tab", "Tab", "Shift+Enter"):
            keyboard.press(key)
        expect(focused).to_have_accessible_name("A1: face down")
        game = play_out(board, cg.Game(2, 5, cg.Rules(target=30)), card, button)
        assert book.python("table.game.history") == book.python(repr(game.history))
        expect(board.get_by_role("log")).to_contain_text("won the game")

        board.locator("[data-key=draw]").focus()
        keyboard.type("ddxx")  # JupyterLab's own keys, to delete and to cut a cell
        assert book.settle().sources()[:2] == [SET_UP, code]


def test_the_table_fits_and_is_accessible(lab):
    with lab.notebook(SET_UP, "None", has_touch=True) as book:
        page, board = book.run_all().page, book.page.locator(".cg-board")

        def show(players, lang="en"):
            book.run_cell(1, f"cg.Table(under_way({players}), lang={lang!r})")
            book.reach(board)
            frame = board.bounding_box()
            boxes = board.locator(".cg-card").evaluate_all(
                "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
            )
            felt = board.locator(".cg-table").bounding_box()
            assert len(boxes) == 12 * players + 3
            assert min(min(box["width"], box["height"]) for box in boxes) >= 34
            assert min(box["left"] for box in boxes) >= felt["x"]
            assert max(box["right"] for box in boxes) <= felt["x"] + felt["width"]
            assert frame["x"] + frame["width"] <= page.viewport_size["width"]
            return frame["height"]

        for players, lang in (8, "en"), (4, "fr"), (4, "en"):
            assert show(players, lang) <= book.node.bounding_box()["height"]
        expect(board.locator(".cg-name").first).to_have_text(NAMES[0])
        assert board.locator("b", has_text="Zoé").count() == 0
        for theme in ("light", "dark"):
            assert book.theme(theme).axe(".cg-board") == []
            for opens, closes in ("New game", "Cancel"), ("Replay", "Back to the game"):
                choose(book, board, opens)
                assert book.axe(".cg-board") == []
                with repaint(board):
                    book.reach(board.get_by_role("button", name=closes)).tap()

        book.viewport(768, 1024)
        show(4)
        show(8)
        book.reach(board.locator('[data-key="0:D3"]')).tap()
        expect(board.locator(".cg-last")).to_contain_text(f"{NAMES[0]} put the")
