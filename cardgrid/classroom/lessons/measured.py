"""The simulations that are too long for a class. Their results ship in `data/lessons/`.

`python -m cardgrid.classroom.lessons.measured [NAME ...]` makes them again. Each file also holds a
short run of the same experiment, which a test repeats: so a change to a bot cannot go unnoticed.
"""

import json
import sys
from collections.abc import Callable
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cardgrid import _files, bots
from cardgrid.bots.rule_based import FLIPS
from cardgrid.engine.rules import DEFAULT, Rules
from cardgrid.simulation import compare, estimates, simulate
from cardgrid.simulation.estimates import Estimate

EVENING = 10  # rounds
THRESHOLDS, CARES = range(-1, 7), (0, 5, 15)


def _kept(estimate: Estimate) -> list[float]:
    return [round(x, 5) for x in (estimate.value, estimate.low, estimate.high)] + [estimate.n]


def _lead(first: bots.counter, players: int, rounds: int) -> Any:
    """Round by round, the mean score of a table of forgetters, minus that of `first`."""
    rivals = [bots.counter(counting=False)] * (players - 1)
    scores = compare([first, *rivals], rounds=rounds, seed=6).scores
    return scores[:, 1:].mean(axis=1) - scores[:, 0]


def _counting(rounds: int) -> dict[str, Any]:
    """By table size: the lead that counting adds, on the same deals, after more and more rounds."""
    stages = [10**power for power in range(2, 7) if 10**power < rounds] + [rounds]
    found = {}
    for players in (2, 4, 6, 8):
        counted, forgot = (_lead(bots.counter(on), players, rounds) for on in (True, False))
        found[str(players)] = [_kept(estimates.mean([(counted - forgot)[:n]])) for n in stages]
    return found


def _expert_counting(rounds: int) -> dict[str, Any]:
    """By table size: the margin that an expert among experts loses by forgetting old discards."""
    from cardgrid.expert.compiled.forgetting import margin
    from cardgrid.expert.compiled.player import weights
    from cardgrid.kernel.table import new_table

    (brain,), (pad,) = weights([bots.expert()])
    found = {}
    for players in (2, 4):  # with its memory, its margin would be zero by symmetry
        start = new_table(players, DEFAULT), new_table(players, DEFAULT), brain, pad, np.uint64(6)
        losses = np.array([-margin(*start, number) for number in range(rounds)])
        found[str(players)] = _kept(estimates.mean([losses]))
    return found


def _expert_scores(rounds: int) -> dict[str, Any]:
    return {"scores": compare([bots.expert()] * 2, rounds=rounds, seed=6).scores.tolist()}


def _limits(rounds: int) -> dict[str, Any]:
    """Each threshold's score minus that of its rival, threshold(2)."""
    duels = {k: [bots.threshold(k), bots.threshold(2)] for k in range(-1, 6)}
    return {str(k): _kept(compare(duel, rounds=rounds, seed=5).gap()) for k, duel in duels.items()}


def _duel(rounds: int) -> dict[str, Any]:
    """threshold(2) minus threshold(3), and how often the second has the better evening."""
    result = compare([bots.threshold(2), bots.threshold(3)], rounds=rounds, seed=8)
    evenings = (result.scores[:, 0] - result.scores[:, 1]).reshape(-1, EVENING).sum(axis=1)
    return {"gap": _kept(result.gap()), "upsets": _kept(estimates.share([evenings > 0]))}


def _sweep(rounds: int) -> dict[str, Any]:
    """Each rule-based bot minus threshold(4)."""
    family = [bots.rule(*knobs) for knobs in product(THRESHOLDS, (False, True), FLIPS, CARES)]
    return {
        repr(bot): _kept(compare([bot, bots.threshold(4)], rounds=rounds, seed=80).gap())
        for bot in family
    }


def _neighbours(games: int) -> dict[str, Any]:
    """Each threshold's share of the wins, in two orders of play and with shuffled seats."""
    found = {}
    plans = [
        ("346", simulate, (3, 4, 6)),
        ("364", simulate, (3, 6, 4)),
        ("any", compare, (3, 4, 6)),
    ]
    for name, run, order in plans:
        shares = run([bots.threshold(k) for k in order], games=games, seed=8).shares
        found[name] = {str(k): _kept(estimates.share([shares[:, order.index(k)]])) for k in order}
    return found


def _patience(rounds: int) -> dict[str, Any]:
    """By table size and the lead that the guide's bot wants: its margin on twins that want 10."""

    def margin(players: int, lead: int) -> list[float]:
        # The seats, rules and seed of benchmarks/strategy.py, whose figures are in the guide.
        seats = [bots.guide(lead=lead or None), *[bots.guide()] * (players - 1)]
        scores = compare(seats, rounds=rounds, rules=Rules.official(), seed=1).scores
        return _kept(estimates.mean([scores[:, 1:].mean(axis=1) - scores[:, 0]]))

    return {str(n): {str(lead): margin(n, lead) for lead in (0, 1, 5, 15, 20, 25)} for n in (2, 4)}


class Experiment(NamedTuple):
    run: Callable[[int], dict[str, Any]]
    size: int
    short: int
    stand_in: Callable[[int], dict[str, Any]] | None = None  # for a `run` that is slow to compile

    def short_run(self) -> dict[str, Any]:
        return (self.stand_in or self.run)(self.short)


EXPERIMENTS = {
    "counting": Experiment(_counting, 1_000_000, 100),
    "expert_counting": Experiment(_expert_counting, 16_000, 10, _expert_scores),
    "limits": Experiment(_limits, 100_000, 30),
    "duel": Experiment(_duel, 1_000_000, 500),
    "sweep": Experiment(_sweep, 20_000, 10),
    "neighbours": Experiment(_neighbours, 100_000, 30),
    "patience": Experiment(_patience, 20_000, 20),
}


def path(name: str) -> Path:
    return _files.shipped("data") / "lessons" / f"{name}.json"


@cache
def load(name: str) -> dict[str, Any]:
    """An experiment's results. `Estimate(*figure)` reads each figure in them."""
    results: dict[str, Any] = json.loads(path(name).read_text(encoding="utf-8"))["results"]
    return results


def remake(name: str) -> None:
    experiment = EXPERIMENTS[name]
    content = {
        "about": f"Simulated. {experiment.run.__doc__}",
        "figure": "[value, low, high, sample size], with a 95% interval",
        "command": f"python -m cardgrid.classroom.lessons.measured {name}",
        "results": experiment.run(experiment.size),
        "short_run": experiment.short_run(),
    }
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(part)}" for key, part in content.items())
    _files.write(path(name), f"{{\n{lines}\n}}\n".encode(), overwrite=True)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(EXPERIMENTS):
        sys.exit(f"No experiment {', '.join(unknown)}: choose from {', '.join(EXPERIMENTS)}.")
    for chosen in sys.argv[1:] or EXPERIMENTS:
        remake(chosen)
