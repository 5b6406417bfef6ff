"""Remake table.png, the README's screenshot. It needs the test extra and Chromium.

python docs/images/make_table.py
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from browser.harness import Lab

SCENE = """
import cardgrid as cg, itertools

def telling(game):
    "In the second round, Ada has drawn a card that would complete a column, and one has gone."
    at = game.position
    pair = any(column.count(at.drawn) == 2 and "?" in column for column in at.grid.columns)
    gone = any("." in grid for grid in at.grids)
    return game.rounds and at.turn == 0 and pair and gone and 3 <= len(at.grid.face_down) <= 5

def moments():
    for seed in itertools.count():
        game = cg.Game(["Ada", "Bo", "Cy", "Di"], seed)
        while len(game.rounds) < 2 and not game.over:
            game = game.play(cg.bots.guide()(game.position))
            yield game

cg.Table(next(filter(telling, moments())), bots=cg.bots.guide())
"""

if __name__ == "__main__":
    with Lab() as lab, lab.notebook(SCENE, viewport=(1366, 860), device_scale_factor=1.5) as book:
        board = book.run_all().page.locator(".cg-board")
        board.get_by_role("button", name="Hint").click()
        book.settle().page.mouse.move(0, 0)
        board.screenshot(path=Path(__file__).with_name("table.png"))
