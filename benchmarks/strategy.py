"""What each rule of docs/strategy.md is worth: python benchmarks/strategy.py [--size 1.0]

`cg.bots.guide` follows that page and nothing else. A rule's worth is the margin a round of
that bot against a twin with another habit in the rule's place.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor

import cardgrid as cg
from cardgrid.bots import guide
from cardgrid.bots.strategy import outlook

HIDDEN = guide().hidden
# Where closing breaks even, by players and the nearest rival's face-down cards: see closing.py.
BANDS = (1, 2, 4)
LEADS = {2: (19, 21, 23), 3: (14, 16, 18), 4: (11, 12, 15), 6: (9, 9, 14)}


def expert_lead(players, down):
    row = LEADS[max(size for size in LEADS if size <= players)]
    return row[sum(down >= start for start in BANDS[1:])]


def patient(position):
    """The guide, waiting for the lead at which the expert closes."""
    down = outlook(position, None, HIDDEN)[2]
    return guide(lead=expert_lead(len(position.grids), down))(position)


HABITS = {
    "Opens two cards of one column": guide(open_apart=False),
    "Calls a 4 low": guide(low=4),
    "Never chases a pair": guide(chase_while=None),
    "Breaks up its pairs": guide(spare_pairs=False),
    "Feeds the next player's pair": guide(starve=False),
    "Flips in reading order": guide(choose_flips=False),
    "Closes as soon as it can": guide(lead=None),
    "Closes with any lead": guide(lead=1),
    "Waits for the expert's lead": patient,
    "Plays the last turn as any other": guide(last_low=None),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=float, default=1.0, help="scales every sample")
    size = parser.parse_args().size
    page, expert, four = guide(), cg.bots.expert(), cg.bots.threshold(4)
    with ProcessPoolExecutor() as pool:

        def match(bots, **count):
            count = {unit: int(n * size) for unit, n in count.items()}
            how = {"rules": cg.Rules.official(), "seed": 1, "progress": False}
            return cg.compare(bots, **count, **how, executor=pool if patient in bots else None)

        def lead(what, bot, rival, rounds=20_000):
            gap = match([rival, bot], rounds=rounds).gap()
            print(f"{what:46}{gap.value:6.2f} ± {gap.error:.2f} ({gap.n:,} rounds)", flush=True)
            return gap

        for habit, twin in HABITS.items():
            lead(f"Against a twin: {habit[0].lower()}{habit[1:]}", page, twin)
        kept = lead("The page against threshold(4)", page, four)
        full = lead("The expert against threshold(4)", expert, four, 40_000)
        share = kept.value / full.value
        error = share * ((kept.error / kept.value) ** 2 + (full.error / full.value) ** 2) ** 0.5
        print(f"The page keeps {share:.0%} ± {error:.0%} of the expert's lead")
        lead("The expert against the page", expert, page, 3_000)
        for rivals in (1, 3):
            result = match([page, *[four] * rivals], games=2_000)
            low, high = result.intervals[0]
            wins = f"{result.wins[0]:.1%} ({low:.1%} to {high:.1%}; {len(result):,} games)"
            print(f"The page's wins against {rivals} threshold(4): {wins}", flush=True)


if __name__ == "__main__":
    main()
