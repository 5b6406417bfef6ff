"""The end of a round, for 2 to 8 players: the advice's errors, the expert's loss, and speed.

    python benchmarks/endgames.py [advice] [expert] [speed] [prospects] [--size 1.0] [--players 3 4]

Positions come from seeded games of the expert, half of them with compulsory clearing, and with a
weak move one time in ten. The truth is the mean over the kernel's own deals, which the expert plays
to the end of the round.
"""

import argparse
import time
from collections import defaultdict
from itertools import count, islice

import numpy as np

import cardgrid as cg
from cardgrid.analysis import endgame, round_end
from cardgrid.analysis.last_turns import closer_of, still_to_play
from cardgrid.analysis.values import GOALS, values
from cardgrid.engine.moves import MOVES
from cardgrid.engine.position import changed
from cardgrid.expert import prospects
from cardgrid.expert.compiled.player import choose, knobs, weights
from cardgrid.expert.final_turn import EARLY
from cardgrid.expert.values import next_rounds
from cardgrid.kernel.compiling import entry
from cardgrid.kernel.moves import apply, over, score
from cardgrid.kernel.table import NOBODY, branch, copy, deal, hide, new_table, table_of, top

SEED, EXPERT = 20_261_226, cg.bots.expert()
DEALS = {"closing": 600, "last turn": 400, "final turn": 20_000}


@entry
def game_moves(table, brains, rows, seed):
    moves, rounds = [0][:0], 0
    table.totals[:], table.closer = 0, NOBODY
    while table.totals.max() < table.target:
        deal(table, branch(seed, rounds), table.closer)
        while not over(table):
            moves.append(choose(table, brains, rows[int(branch(seed, len(moves)) >> 54 < 102)]))
            apply(table, moves[-1])
        score(table)
        table.totals += table.scores
        rounds += 1
    return np.array(moves)


@entry
def play_out(start, table, brains, rows, move, results):
    """Each deal's scores, and whether the closer is doubled. A table met twice is judged once."""
    chosen = {0: 0}
    for number in range(len(results)):
        copy(start, table)
        hide(table, branch(SEED, number))
        apply(table, move)
        story = 1
        while not over(table):
            story = (story * 1009 + top(table)) * 1013 + table.drawn
            for cell in range(12 * table.players):
                story = story * 257 + table.cells[cell // 12, cell % 12]
            if story not in chosen:
                chosen[story] = choose(table, brains, rows[0])
            apply(table, chosen[story])
        results[number, 8] = score(table)
        results[number, :8] = table.scores


def experts():
    return weights([EXPERT]), np.array([(0, *knobs(bot)) for bot in (EXPERT, cg.bots.expert(1))])


def round_ends(players):
    """Round after round: its positions that have a closing move or a last turn, by kind."""
    for number in count():
        rules, seed = cg.Rules(must_clear=number % 2 == 1), SEED + number
        game, found = cg.Game(players, seed, rules), defaultdict(list)
        for move in game_moves(new_table(players, rules), *experts(), seed):
            position = game.position
            if position.closer is not None:
                found["last turn" if still_to_play(position) else "final turn"].append(position)
            elif position.grid.count("?") < 2 and round_end.settling(position):
                found["closing"].append(position)
            before, game = game, game.play(MOVES[move])
            if len(game.rounds) > len(before.rounds):
                yield found
                found = defaultdict(list)


def truth(position, move, goal, deals):
    """The mover's result in each deal, and whether the closer is doubled."""
    players, me = len(position.grids), position.turn
    if goal == "margin":
        position = changed(position, totals=(0,) * players)
    results, tables = np.zeros((deals, 9), np.int64), (table_of(position), table_of(position))
    play_out(*tables, *experts(), MOVES.index(move), results)
    scores = results[:, :players]
    if goal == "margin":
        return (scores.sum(axis=1) - scores[:, me]) / (players - 1) - scores[:, me], results[:, 8]
    totals = scores[:5_000] + position.totals
    return next_rounds(totals, closer_of(position), position.rules)[:, me], results[:, 8]


def summary(rows, unit):
    """Stated errors; the true one, less the noise of the truth; and how often it is covered."""
    off, noise, stated = unit * np.array(rows).T
    true = np.sqrt(max(0, np.mean(1.96**2 * off**2 - noise**2)))
    covered = np.mean(np.abs(off) <= np.hypot(stated, noise) + 1e-9)
    return f"{stated.mean():.2f} (at most {stated.max():.2f}); {true:.2f}; {covered:.0%}"


def advice(players, size):
    rounds, rng = list(islice(round_ends(players), int(60 * size))), np.random.default_rng(SEED)
    for kind, deals in DEALS.items():
        rows = defaultdict(list)
        for some in (found[kind] for found in rounds if found[kind]):
            position = some[rng.integers(len(some))]
            for goal in GOALS:
                found = {m: v for m, v in values(position, goal).items() if v.doubled is not None}
                move = list(found)[rng.integers(len(found)) * rng.integers(2)]  # the best, or any
                value = found[move]
                stated = (value.value, value.error), (value.doubled, value.doubled_error)
                for name, results, (mean, error) in zip(
                    (goal, "doubled"), truth(position, move, goal, deals), stated, strict=True
                ):
                    noise = 1.96 * results.std() / len(results) ** 0.5 + 1 / len(results)
                    rows[name].append((results.mean() - mean, noise, error))
        if rows:
            units = {"margin": 1, "win": 100, "doubled": 100}
            cells = " | ".join(summary(rows[name], unit) for name, unit in units.items())
            print(f"| {players} | {kind} | {len(rows['margin'])} | {cells} |", flush=True)


def expert(players, size):
    losses = defaultdict(list)
    for found in islice(round_ends(players), int(150 * size)):
        for position in found["final turn"]:
            move = EXPERT(position)
            for goal in GOALS if max(position.totals) < EARLY else ["win"]:
                worths = values(position, goal)
                losses[goal].append(next(iter(worths.values())).value - worths[move].value)
    cells = [
        f"{len(some):,}; {np.mean(some):.3f}; {some.max():.2f}; {(some >= limit).sum()}"
        for some, limit in ((100 * np.array(losses["win"]), 2), (np.array(losses["margin"]), 0.5))
    ]
    print(f"| {players} | {' | '.join(cells)} |", flush=True)


def speed(players, size):
    times = []
    for found in islice(round_ends(players), int(6 * size)):
        for position, goal in ((p, g) for some in found.values() for p in some for g in GOALS):
            endgame._solve.cache_clear()
            round_end.endings.cache_clear()
            began = time.process_time()
            cg.advise(position, goal)
            times.append(time.process_time() - began)
    print(f"| {players} | {len(times)} | {np.mean(times):.3f} s | {max(times):.2f} s |", flush=True)


def fit_prospects(players, size):
    """The two numbers of `prospects.SCALES` that come nearest to the network's chances."""
    starts = [found["final turn"][0] for found in islice(round_ends(players), int(300 * size))]
    totals = np.array([position.totals for position in starts if any(position.totals)])
    wanted = next_rounds(totals, players - 1, cg.Rules())[:, 0]

    def misfit(scale):
        reach = np.sqrt(scale[0] + scale[1] * (100 - totals[:, 1:].max(axis=1, keepdims=True)))
        chances = 1 / np.exp((totals[:, :1] - totals) / reach).sum(axis=1)
        return np.sqrt(np.mean((chances - wanted) ** 2))

    if players > 2:
        best = min(((a, b / 10) for a in range(10, 200, 5) for b in range(90)), key=misfit)
        cells = (f"{scale}: {misfit(scale):.1%}" for scale in (prospects.SCALES[players], best))
        print(f"| {players} | {' | '.join(cells)} |", flush=True)


PARTS = {
    "advice": (advice, "Move | Positions | Margin (stated; true; covered) | Win, % | Doubled, %"),
    "expert": (expert, "Loss, % (positions; mean; worst; 2 or more) | Early, points (0.5 or more)"),
    "speed": (speed, "Calls of `advise` | Mean | Slowest"),
    "prospects": (fit_prospects, "In use, and its typical misfit | Best"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--size", type=float, default=1.0, help="scales every sample")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 6, 8])
    asked = parser.parse_args()
    for name in asked.parts or ("advice", "expert", "speed"):
        measure, headings = PARTS[name]
        print(f"\n| Players | {headings} |\n|{'---|' * (2 + headings.count('|'))}")
        for players in asked.players:
            measure(players, asked.size)


if __name__ == "__main__":
    main()
