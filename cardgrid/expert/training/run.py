"""The training loop. Two workers each play a few rounds, then learn from recent ones."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from tqdm import trange

from cardgrid.engine.rules import Rules
from cardgrid.expert import network
from cardgrid.expert.compiled import memory
from cardgrid.expert.network import LOWEST_TOTAL, Network
from cardgrid.expert.training import selfplay
from cardgrid.expert.training.learner import Learner, Slope
from cardgrid.kernel.table import NOBODY, new_table

WORKERS = 2  # part of the recipe: a seed gives the same weights on any number of cores
PLAYED, SAMPLED, REMEMBERED = 1200, 3600, 120_000  # examples, for each worker and step
RATE = 1.5e-3
GAMES = {2: 60, 3: 12, 4: 13, 5: 4, 6: 3, 7: 3, 8: 5}  # of a hundred, by number of players


class Worker:
    def __init__(self, random: np.random.Generator) -> None:
        self.random, self.dice = random, random.integers(2**63, size=1, dtype=np.uint64)
        self.table, self.pad = new_table(8, Rules()), memory.aligned(1, memory.PAD)[0]
        self.games = np.zeros(1000, selfplay.GAME)
        self.games["players"] = np.repeat(list(GAMES), [10 * share for share in GAMES.values()])
        self.games["must_clear"][::2], self.games["starter"] = 1, NOBODY
        self.examples = np.zeros(REMEMBERED + PLAYED + selfplay.LONGEST, selfplay.EXAMPLE)
        self.next = self.filled = self.rounds = 0

    def work(self, brain: Any, learner: Learner, by_row: Any) -> Slope:
        room = self.examples[self.next :]
        made, rounds = selfplay.play(
            self.table, brain, self.pad, self.games, self.dice, room, PLAYED
        )
        self.next, self.rounds = self.next + made, self.rounds + rounds
        self.filled = max(self.filled, self.next)
        self.next *= self.next < REMEMBERED
        return learner.slope(self.examples, self.random.integers(self.filled, size=SAMPLED), by_row)


def train(steps: int, seed: int) -> Network:
    random = np.random.default_rng(seed)
    learner, workers = Learner(random), [Worker(child) for child in random.spawn(WORKERS)]
    brain = memory.aligned(1, memory.BRAIN)[0]
    by_row = np.zeros((WORKERS, *learner.first.shape), np.float32)
    errors = np.zeros(2)
    with ThreadPoolExecutor(WORKERS) as pool, trange(steps, mininterval=5) as progress:
        for step in progress:
            memory.fill(brain, learner.rounded())
            found = list(pool.map(lambda w, out: w.work(brain, learner, out), workers, by_row))
            rate = RATE * min(step / 100, 1 - step / steps) ** 1.5
            learner.step(by_row, found, rate)
            errors += (found[0].errors - errors) / min(step + 1, 200)
            margin, chance = np.sqrt(errors)
            rounds = sum(worker.rounds for worker in workers)
            progress.set_postfix_str(f"{rounds:,} rounds, rms {margin:.2f}, {chance:.4f}", False)
    trained = learner.rounded()._replace(duel=np.zeros_like(network.SHAPES.duel))
    memory.fill(brain, trained)
    selfplay.duel(workers[0].table, brain, workers[0].pad, LOWEST_TOTAL, trained.duel)
    return trained
