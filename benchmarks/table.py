"""The table's targets: click to repaint in a real browser, and no growth over ten games.

python benchmarks/table.py      (needs the test extra and Chromium; exits 1 on a miss)
"""

import sys
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browser.harness import Lab

TARGET_MS, CLICKS, GAMES = 150, 150, 10
SLACK_KB = 500  # room for the kernel's own history and caches

SET_UP = """
import gc, sys, cardgrid as cg
from ipywidgets.widgets.widget import _instances
steady = cg.bots.threshold(4)
table = cg.Table(players=4, seed=1, bots=steady, pace=0)

def deal(seed):
    table._receive({"action": "menu", "value": "new"})
    offer = next(offer for offer in table._offers() if offer["action"] == "deal")
    table._receive(offer | {"form": offer["form"] | {"seed": str(seed)}})

def play_a_game(seed):
    deal(seed)
    while not table.game.over:
        if table.position.over:
            table._receive({"action": "next"})
        elif table.position.turn:
            table._receive({"action": "auto"})
        else:
            table._receive({"action": "move", "value": steady(table.position)})

def footprint():
    deal(1)
    table._shelf._aside.clear()  # the last ten games, which are kept on purpose
    table._shelf.just_left = None
    gc.collect()
    print(len(_instances), sum(map(sys.getsizeof, gc.get_objects())) // 1000)
table
"""

# Clicks what is lit, and times each click up to the frame after the board has changed.
CLICK = """async count => {
  const board = document.querySelector('.cg-board'), times = [];
  const changed = () => new Promise(done => {
    const watcher = new MutationObserver(() => { watcher.disconnect(); done(); });
    watcher.observe(board, {subtree: true, attributeFilter: ['data-serial']});
  });
  while (times.length < count) {
    const choices = board.querySelectorAll('.cg-live, .cg-primary');
    if (board.querySelector('.cg-speech [data-action=menu]')) break;
    if (!choices.length) { await changed(); continue; }
    const start = performance.now(), answer = changed();
    choices[7 * times.length % choices.length].click();
    await answer;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times;
}"""


def footprint(book):
    """Widgets, kB of Python objects and elements of the page, with the same deal on show."""
    widgets, memory = map(int, book.python("footprint()").split())
    return widgets, memory, book.settle(1000).page.locator(".cg-scene *").count()


def main():
    with Lab() as lab, lab.notebook(SET_UP) as book:
        book.run_all().page.locator(".cg-board").scroll_into_view_if_needed()
        times = book.page.evaluate(CLICK, CLICKS)
        book.python("table._play.pace = 60; play_a_game(0)")  # from here the kernel moves the bots
        before = footprint(book)
        for seed in range(1, GAMES + 1):
            book.python(f"play_a_game({seed})")
        after = footprint(book)
    print(
        f"Click to repaint, four players, odds on: median {median(times):.0f} ms, nine in ten under"
        f" {quantiles(times, n=10)[-1]:.0f} ms, {len(times)} clicks (target {TARGET_MS} ms)"
    )
    names = "Widgets", "Python objects, kB", "Elements of the board"
    for name, old, new in zip(names, before, after, strict=True):
        print(f"{name}: {old}, and {new} after {GAMES} more games")
    grew = any(
        new > old + slack for old, new, slack in zip(before, after, (0, SLACK_KB, 0), strict=True)
    )
    return int(grew or median(times) > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
