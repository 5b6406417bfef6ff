"""The page's half of a board: its menu, its sizes, full screen, and a kernel that has gone."""

from playwright.sync_api import expect

import cardgrid as cg
from browser.notebook import PATIENCE
from browser.plain import plain
from cardgrid.display import card_scene
from cardgrid.display.scene import Mark, button
from cardgrid.widgets.board import Board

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
        expect(board.locator(".cg-legend:has(.cg-closes)")).to_have_text("Ends it")


def test_none_is_drawn_alike_as_null_and_as_undefined():
    def drawn(nulls):
        with plain(Sample(), nulls=nulls) as board:
            return board.inner_html()

    assert drawn(True) == drawn(False)
