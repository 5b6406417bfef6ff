"""What each rule of docs/strategy.md is worth: python benchmarks/strategy.py [--size 1.0]

`Guide` is a bot that follows that page and nothing else. A rule's worth is the margin a round of
that bot against a twin with another habit in the rule's place.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import cardgrid as cg
from cardgrid.bots.habits import clear_or_keep, may_wait
from cardgrid.bots.rule_based import NEIGHBOURS
from cardgrid.engine.grid import CELLS, DOWN, cell_at

HIDDEN = 5  # what a face-down card counts for
OTHERS = dict(zip(CELLS, NEIGHBOURS, strict=True))
# Where closing breaks even, by players and the nearest rival's face-down cards: see closing.py.
BANDS = (1, 2, 4)
LEADS = {2: (19, 21, 23), 3: (14, 16, 18), 4: (11, 12, 15), 6: (9, 9, 14)}


def beside(grid, cell):
    """The two other cards of a cell's column."""
    a, b = OTHERS[cell]
    return [cell_at(grid, a), cell_at(grid, b)]


def pairs(grid):
    equal = (a if a in (b, c) else b for a, b, c in grid.columns if a in (b, c) or b == c)
    return {card for card in equal if isinstance(card, int) and card > 0}


def likely(grid):
    return grid.showing + HIDDEN * len(grid.face_down)


def closing_lead(position, cell=None, card=None):
    """My likely score if `card` went on `cell`, my lead, and the nearest rival's hidden cards."""
    mine = likely(position.grid)
    if cell:
        mine += (-2 * card if beside(position.grid, cell) == [card, card] else card) - HIDDEN
    rivals = [grid for seat, grid in enumerate(position.grids) if seat != position.turn]
    nearest, down = min((likely(grid), len(grid.face_down)) for grid in rivals)
    return mine, nearest - mine, down


def expert_lead(players, down):
    row = LEADS[max(size for size in LEADS if size <= players)]
    return row[sum(down >= start for start in BANDS[1:])]


@dataclass(frozen=True)
class Guide:
    open_apart: bool = True
    low: int = 2
    chase: bool = True
    spare_pairs: bool = True
    starve: bool = True
    choose_flips: bool = True
    lead: int | None = 10
    patient: bool = False  # waits for the lead at which the expert closes
    last_turn: bool = True

    def __call__(self, position):
        grid, drawn = position.grid, position.drawn
        if position.pending:
            return clear_or_keep(position)
        if position.opening:
            return "flip A1" if grid["A1"] == DOWN else "flip B1" if self.open_apart else "flip A2"
        card = position.top if drawn is None else drawn
        cell, worth_taking = self.place(position, card)
        if drawn is None and not (cell and worth_taking):
            return "draw"
        if self.too_soon(position, cell, card):
            cell = max(grid.face_up, key=grid.face_up.get)
            if drawn is None and card >= grid[cell]:
                return "draw"
        if cell:
            return f"{'take' if drawn is None else 'swap'} {cell}"
        return f"flip {self.next_down(grid)}"

    def place(self, position, card):
        """Where the card goes, if anywhere, and whether it is worth taking from the discards."""
        grid, up = position.grid, position.grid.face_up
        twins = {c: beside(grid, c).count(card) for c in CELLS} if 0 < card in grid else {}
        if third := next((cell for cell, count in twins.items() if count == 2), None):
            return third, True
        if self.last_turn and position.closer is not None:
            costs = up | dict.fromkeys(grid.face_down, HIDDEN)
            worst = max(costs, key=costs.get)
            return worst if card < costs[worst] else None, card <= 3
        fewest = min(other.count(DOWN) for other in position.grids)
        if self.chase and fewest >= 5:
            near = [cell for cell, count in twins.items() if count == 1]
            higher = [c for c in near if up.get(c, card) > card]
            if found := higher or [cell for cell in near if grid[cell] == DOWN]:
                return found[0], True
        held = pairs(grid) if self.spare_pairs and fewest > 1 else set()
        fed = pairs(position.grids[(position.turn + 1) % len(position.grids)])
        loose = {
            cell: value
            for cell, value in up.items()
            if not (value in held and value in beside(grid, cell))
            and not (self.starve and value in fed)
        }
        highest = max(loose, key=loose.get, default=None)
        if highest and up[highest] > self.low and up[highest] - card >= 2:
            return highest, card <= self.low
        return self.next_down(grid) if card <= self.low else None, True

    def next_down(self, grid):
        def appeal(cell):
            faces = [card for card in beside(grid, cell) if card != DOWN]
            if len(faces) == 2 and faces[0] == faces[1] > 0:
                return -100
            return max(faces, default=100)

        return max(grid.face_down, key=appeal) if self.choose_flips else grid.face_down[0]

    def too_soon(self, position, cell, card):
        """Would this end the round with too small a lead? A flip has no `cell`."""
        grid = position.grid
        if self.lead is None or position.closer is not None or not may_wait(position):
            return False
        if len(grid.face_down) > 1 or (cell and grid[cell] != DOWN):
            return False
        mine, lead, down = closing_lead(position, cell, card)
        return mine > 0 and lead < (
            expert_lead(len(position.grids), down) if self.patient else self.lead
        )


HABITS = {
    "Opens two cards of one column": Guide(open_apart=False),
    "Calls a 4 low": Guide(low=4),
    "Never chases a pair": Guide(chase=False),
    "Breaks up its pairs": Guide(spare_pairs=False),
    "Feeds the next player's pair": Guide(starve=False),
    "Flips in reading order": Guide(choose_flips=False),
    "Closes as soon as it can": Guide(lead=None),
    "Closes with any lead": Guide(lead=1),
    "Waits for the expert's lead": Guide(patient=True),
    "Plays the last turn as any other": Guide(last_turn=False),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=float, default=1.0, help="scales every sample")
    size = parser.parse_args().size
    guide, expert, four = Guide(), cg.bots.expert(), cg.bots.threshold(4)
    with ProcessPoolExecutor() as pool:

        def match(bots, **count):
            count = {unit: int(n * size) for unit, n in count.items()}
            how = {"rules": cg.Rules.official(), "seed": 1, "progress": False, "executor": pool}
            return cg.compare(bots, **count, **how)

        def lead(what, bot, rival, rounds=20_000):
            gap = match([rival, bot], rounds=rounds).gap()
            print(f"{what:46}{gap.value:6.2f} ± {gap.error:.2f} ({gap.n:,} rounds)", flush=True)
            return gap

        for habit, twin in HABITS.items():
            lead(f"Against a twin: {habit[0].lower()}{habit[1:]}", guide, twin)
        kept = lead("The page against threshold(4)", guide, four)
        full = lead("The expert against threshold(4)", expert, four, 40_000)
        share = kept.value / full.value
        error = share * ((kept.error / kept.value) ** 2 + (full.error / full.value) ** 2) ** 0.5
        print(f"The page keeps {share:.0%} ± {error:.0%} of the expert's lead")
        lead("The expert against the page", expert, guide, 3_000)
        for rivals in (1, 3):
            result = match([guide, *[four] * rivals], games=2_000)
            low, high = result.intervals[0]
            wins = f"{result.wins[0]:.1%} ({low:.1%} to {high:.1%}; {len(result):,} games)"
            print(f"The page's wins against {rivals} threshold(4): {wins}", flush=True)


if __name__ == "__main__":
    main()
