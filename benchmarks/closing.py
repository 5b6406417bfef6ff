"""When to close, for docs/strategy.md: python benchmarks/closing.py [table] [coach] [--size 1.0]

The mover has drawn a card and has one card face down. Their best way to close and their best way to
wait are each played out by the expert, with the hidden cards dealt afresh. In two rounds of three
one seat has hurried, or its rivals would seldom have many cards face down.
"""

import argparse
from itertools import product

import numpy as np
from strategy import BANDS, HIDDEN, expert_lead, patient

import cardgrid as cg
from cardgrid.analysis.endgame import closes
from cardgrid.bots import strategy
from cardgrid.expert import columns
from cardgrid.expert.compiled import evaluate, policy, rollouts
from cardgrid.expert.compiled.player import weights
from cardgrid.kernel.compiling import compiled
from cardgrid.kernel.moves import FLIP, SWAP, apply, opening
from cardgrid.kernel.table import NO_CARD, NOBODY, branch, copy, deal, new_table, showing

RULES, SEED, TABLES = cg.Rules.official(), 31_415, (2, 3, 4, 6)
STEP, STEPS = 5, 5  # leads from 0 to 24, in fives
ROUNDS, QUOTA = 12_000, 800  # dealt for each table; the most positions kept for one figure


@compiled
def best_ways(brain, pad):
    """By the expert's margins: the best move that shows a card, and the best that shows none."""
    moves, margins, card = np.zeros(2, np.int64), np.full(2, -1 << 40), policy.in_hand(pad)
    for way in range(24):
        slot, flip = way % 12, way < 12
        old = policy.cell(pad, slot)
        if old == columns.DOWN or not (flip or old == columns.GONE):
            after = policy.placed(pad, policy.others(pad, slot), columns.TURNING if flip else card)
            on_top = card if flip or after == columns.CLEARED else old
            margin = evaluate.value(brain, pad, slot & 3, after, on_top)[0]
            waits = int(old != columns.DOWN)
            if margin > margins[waits]:
                moves[waits], margins[waits] = slot + (FLIP if flip else SWAP), margin
    return moves


@compiled
def outlook(table, spare, move):
    """As `strategy.outlook`: my score, my lead, and the nearest rival's hidden cards."""
    copy(table, spare)
    apply(spare, move)
    mine = showing(spare, table.turn) if move >= SWAP else showing(table, table.turn) + HIDDEN
    rivals = [seat for seat in range(table.players) if seat != table.turn]
    nearest = [(showing(table, s) + HIDDEN * table.downs[s], table.downs[s]) for s in rivals]
    return mine, min(nearest)[0] - mine, min(nearest)[1]


@compiled
def trials(table, spare, brain, pad, rounds, quota):
    """For each position kept: its round, band and lead, and what closing gained over waiting."""
    found, kept, result = [], np.zeros((len(BANDS), STEPS)), np.zeros((2, 1, 2))
    for number in range(rounds):
        deal(table, branch(SEED, number), NOBODY)
        while table.closer == NOBODY:
            move, down = (
                policy.decide(table, brain, pad, policy.FULL_STRENGTH),
                table.downs[table.turn],
            )
            holding = table.drawn != NO_CARD
            if number % 3 and table.turn == 0 and down > 1 and not opening(table):
                move = best_ways(brain, pad)[0] if holding else move
            elif holding and down == 1:
                ways = best_ways(brain, pad)
                mine, lead, hidden = outlook(table, spare, ways[0])
                band = (hidden >= BANDS[1]) + (hidden >= BANDS[2])
                if mine > 0 and 0 <= lead < STEP * STEPS and kept[band, lead // STEP] < quota:
                    kept[band, lead // STEP] += 1
                    for way in range(2):
                        seed = branch(branch(SEED, number), table.turns)
                        rollouts.roll(
                            table, spare, brain, pad, ways[way], 1.0, seed, 0, result[way]
                        )
                    gain = result[0, 0, 0] - result[1, 0, 0]
                    found.append((float(number), float(band), float(lead), gain))
            apply(table, move)
    return np.array(found)


def mean_and_error(number, gain):
    """The positions of one round count as one sample."""
    by_round = np.bincount(number.astype(int), gain - gain.mean())
    return gain.mean(), 1.96 * np.hypot.reduce(by_round) / len(gain)


def break_even(gains):
    """The lead where the line through two neighbouring figures crosses zero."""
    step = min(max(sum(gain < 0 for gain in gains), 1), STEPS - 1)
    below, above = gains[step - 1 : step + 1]
    return STEP * step + (STEP - 1) / 2 - STEP * above / (above - below)


def table(size):
    (brain,), (pad,) = weights([cg.bots.expert()])
    steps = " | ".join(f"{STEP * n} to {STEP * n + STEP - 1}" for n in range(STEPS))
    print(f"| Players | Face down, from | {steps} | Even at | The page |\n{'|---' * (STEPS + 4)}|")
    for players in TABLES:
        tables = new_table(players, RULES), new_table(players, RULES)
        rows = trials(*tables, brain, pad, int(ROUNDS * size), int(QUOTA * size))
        for band, down in enumerate(BANDS):
            number, _, lead, gain = rows[rows[:, 1] == band].T
            steps = [lead // STEP == step for step in range(STEPS)]
            figures = np.round([mean_and_error(number[i], gain[i]) for i in steps], 1)
            cells = [f"{mean:+.1f} ± {error:.1f}" for mean, error in figures]
            cells += [f"{break_even(figures[:, 0]):.0f}", str(expert_lead(players, down))]
            print(f"| {players} | {down} | {' | '.join(cells)} |", flush=True)


def coach(size):
    """How often `cg.advise` closes, by the lead, in games of the page's patient twin."""
    zones = {"under 10": [], "from 10 to break-even": [], "from break-even": []}
    for players, seed in product(TABLES, range(int(60 * size))):
        game = cg.Game(players, SEED + seed, RULES)
        while (position := game.position).closer is None:
            if position.drawn is not None and len(position.grid.face_down) == 1:
                card = position.drawn if position.drawn < HIDDEN else None
                mine, lead, down = strategy.outlook(position, card, HIDDEN)
                if mine > 0 and lead >= 0:
                    zone = 2 if lead >= expert_lead(players, down) else int(lead >= 10)
                    list(zones.values())[zone].append(closes(position, cg.advise(position).best))
            game = game.play(patient(position))
    for zone, closed in zones.items():
        share, count = np.mean(closed), len(closed)
        error = 1.96 * (share * (1 - share) / count) ** 0.5
        print(f"A lead {zone}: the coach closes in {share:.0%} ± {error:.0%} of {count} positions")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help="table, coach")
    parser.add_argument("--size", type=float, default=1.0, help="scales every sample")
    asked, parts = parser.parse_args(), {"table": table, "coach": coach}
    for name in asked.parts or parts:
        parts[name](asked.size)


if __name__ == "__main__":
    main()
