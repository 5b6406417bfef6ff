"""Steps a second in the PettingZoo environment: python benchmarks/environment.py

A step is `last()`, with its observation, and `step()`. The actions are those of `threshold(4)`,
chosen beforehand. Each rate is the median of five runs, in the processor's time.
"""

import time
from statistics import median

import cardgrid as cg
from cardgrid.environment import ACTIONS, env, raw_env

GAMES = 10


def actions(players, seed):
    game, bot = cg.Game(players, seed), cg.bots.threshold(4)
    while not game.over:
        game = game.play(bot(game.position))
    return [ACTIONS.index(move) for move in game.history] + [None] * players


def steps_a_second(table, games):
    start = time.process_time()
    for seed, game in enumerate(games):
        table.reset(seed=seed)
        for _, action in zip(table.agent_iter(), game, strict=True):
            table.last()
            table.step(action)
    return sum(map(len, games)) / (time.process_time() - start)


def main():
    for players in (2, 4, 8):
        games = [actions(players, seed) for seed in range(GAMES)]
        for make in (env, raw_env):
            rate = median(steps_a_second(make(players), games) for _ in range(5))
            print(f"{make.__name__:<8}{players} players{rate:>9,.0f} steps/s", flush=True)


if __name__ == "__main__":
    main()
