"""The expert's strength and speed.

    python benchmarks/expert.py [PART ...] [--weights FILE] [--against FILE] [--size 1.0]

Games are to 100 under the publisher's rules, with the seating shuffled. Training draws its deals
from another generator than these seeds. With `--against`, it only plays other weights.
"""

import argparse
import statistics
import time
from functools import partial
from itertools import product

import numpy as np

import cardgrid as cg
from cardgrid.analysis import endgame
from cardgrid.engine.game import steps
from cardgrid.expert import values
from engine import seconds

RULES, SEED = cg.Rules.official(), 20_261_225
SAME = {"rules": RULES, "seed": SEED, "progress": False}


def report(what: str, measured: str) -> None:
    print(f"| {what} | {measured} |", flush=True)


def wins(what: str, bots: list, games: float) -> None:
    result = cg.compare(bots, games=int(games), **SAME)
    low, high = result.intervals[0]
    report(what, f"{result.wins[0]:.1%} ({low:.1%} to {high:.1%}; {len(result):,} games)")


def margin(what: str, bots: list, games: float) -> None:
    """The margin over every round of whole games: a ratio, so its error is by the delta method."""
    result = cg.compare(bots, games=int(games), **SAME)
    gaps, rounds = result.totals[:, 1] - result.totals[:, 0], result.rounds
    mean = gaps.sum() / rounds.sum()
    error = 1.96 * (gaps - mean * rounds).std() / rounds.mean() / len(gaps) ** 0.5
    report(what, f"{mean:.2f} ± {error:.2f} ({rounds.sum():,} rounds)")


def strength(bot, size: float) -> None:
    four, two = cg.bots.threshold(4), cg.bots.threshold(2)
    wins("Wins against one `threshold(4)`", [bot, four], 20_000 * size)
    margin("Margin a round in those games", [bot, four], 20_000 * size)
    gap = cg.compare([four, bot], rounds=int(80_000 * size), **SAME).gap()
    report("Margin in first rounds alone", f"{gap.value:.2f} ± {gap.error:.2f} ({gap.n:,} rounds)")
    wins("Wins against one `threshold(2)`", [bot, two], 20_000 * size)
    wins("Wins against three `threshold(4)`", [bot, *[four] * 3], 10_000 * size)
    wins("Wins against seven `threshold(4)`", [bot, *[four] * 7], 10_000 * size)
    wins("Wins against one `counter()`", [bot, cg.bots.counter()], 10_000 * size)
    wins("Wins against three `counter()`", [bot, *[cg.bots.counter()] * 3], 5_000 * size)


def rivals(bot, size: float) -> None:
    """The strongest other bots."""
    counter, guide = cg.bots.counter(), cg.bots.guide()
    grid = product((2, 3, 4), [True], ("first", "column", "spread"), (0, 5, 10, 15, 20))
    rule = max(
        (cg.bots.rule(*knobs) for knobs in grid),
        key=lambda rule: cg.compare([rule, counter], games=int(2_000 * size), **SAME).wins[0],
    )
    for other in (counter, rule):
        wins(f"`guide()`'s wins against one `{other}`", [guide, other], 20_000 * size)
    wins("Wins against one `guide()`", [bot, guide], 10_000 * size)
    wins("Wins against three `guide()`", [bot, *[guide] * 3], 5_000 * size)
    wins(f"Wins against one `{rule}`", [bot, rule], 2_000 * size)


def levels(size: float) -> None:
    for level in range(1, 5):
        bots = [cg.bots.expert(level), cg.bots.threshold(4)]
        wins(f"Level {level} against one `threshold(4)`", bots, 4_000 * size)


def endgames(bot, size: float) -> None:
    """Where two or more moves are solved, what does the learned choice among them lose?"""
    games, losses = cg.simulate([bot, bot], games=int(60 * size) + 1, **SAME), {}
    for number in range(len(games)):
        for before, _, _ in steps(games.replay(number)):
            position = before.position
            if len(endgame.solvable(position)) > 1:
                exact = {move: s.margin for move, s in endgame.solve(position).items()}
                learned = values.move_outlooks(position, "margin")
                chosen = max(exact, key=lambda move: learned[move].margin)
                losses.setdefault(number, []).append(max(exact.values()) - exact[chosen])
    every = np.concatenate(list(losses.values()))
    error = 1.96 * np.std([sum(x) - every.mean() * len(x) for x in losses.values()])
    measured = f"{every.mean():.3f} ± {error * len(losses) ** 0.5 / len(every):.3f}"
    report("Mean loss against the exact solver", f"{measured} ({len(every):,} decisions)")


def speed(bot) -> None:
    cg.simulate([bot, bot], rounds=2_000, **SAME)
    for players in (2, 3, 4, 6, 8):
        rounds = 8_000 // players
        play = partial(cg.simulate, [bot] * players, rounds=rounds, workers=1, **SAME)
        rate = f"{rounds / seconds(play):,.0f} rounds a second"
        report(f"Self-play in the kernel, one core, {players} players", rate)
    for players in (2, 8):
        game, times = cg.Game(players, SEED, RULES), []
        while not game.over:
            began = time.perf_counter()
            move = bot(game.position)
            times.append(1000 * (time.perf_counter() - began))
            game = game.play(move)
        measured = f"{statistics.mean(times):.2f} ms; slowest 1% {np.quantile(times, 0.99):.2f} ms"
        report(f"A move from Python, {players} players", measured)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help="speed, strength, rivals, levels, endgames")
    parser.add_argument("--weights", help="in place of the kit's, for speed, strength, rivals")
    parser.add_argument("--against", help="other weights to play a match against")
    parser.add_argument("--size", type=float, default=1.0, help="scales every sample")
    asked = parser.parse_args()
    bot, size = cg.bots.expert(weights=asked.weights), asked.size
    print("| What | Measured, with its 95% interval |\n|---|---|")
    if asked.against:
        other = cg.bots.expert(weights=asked.against)
        wins("Wins against one", [bot, other], 10_000 * size)
        wins("Wins against three", [bot, other, other, other], 4_000 * size)
        return
    kit = cg.bots.expert()
    parts = {
        "speed": lambda: speed(bot),
        "strength": lambda: strength(bot, size),
        "rivals": lambda: rivals(bot, size),
        "levels": lambda: levels(size),
        "endgames": lambda: endgames(kit, size),
    }
    for name in asked.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
