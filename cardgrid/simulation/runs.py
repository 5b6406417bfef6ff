"""`simulate` and `compare`."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import replace
from typing import Any, TypedDict, Unpack, overload

from cardgrid.engine.beginning import playable_from
from cardgrid.engine.game import Game
from cardgrid.engine.position import Position
from cardgrid.engine.rules import DEFAULT, Rules, whole
from cardgrid.i18n import language, say
from cardgrid.simulation import batches
from cardgrid.simulation.job import Job
from cardgrid.simulation.limits import MAX_SCORES, MAX_WORKERS, check_games_end
from cardgrid.simulation.lineup import Bots, named
from cardgrid.simulation.progress import Progress
from cardgrid.simulation.report import sample
from cardgrid.simulation.rounds_and_games import Games, Rounds


class _Options(TypedDict, total=False):
    seed: int | None
    rules: Rules
    start: Position | None
    workers: int | None
    executor: Executor | None
    progress: bool


@overload
def simulate(
    bots: Bots, *, rounds: int, games: None = None, **options: Unpack[_Options]
) -> Rounds: ...
@overload
def simulate(
    bots: Bots, *, games: int, rounds: None = None, **options: Unpack[_Options]
) -> Games: ...
def simulate(
    bots: Bots,
    *,
    rounds: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    rules: Rules = DEFAULT,
    start: Position | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Rounds | Games:
    """Play separate first `rounds`, or whole `games`, with each bot in the seat of its place.

    The result shows itself as a table and a chart.

    Args:
        bots: two to eight functions from a position to a move, as a list or as a dict by name.
        rounds: how many separate rounds to play: first rounds, or the rest of `start`'s. The
            result is then a `Rounds`.
        games: how many whole games to play instead. The result is then a `Games`.
        seed: the same one gives the same results, whatever the workers or the executor.
        rules: the rules to play by.
        start: a position to play on from, by its own rules, to the end of its round or of its
            game. Its hidden cards are dealt afresh each time.
        workers: how many cores the kit's own bots may use; all, unless you say.
        executor: any `concurrent.futures` executor, to use other processes or machines.
        progress: show how far a long run has got.

    >>> import cardgrid as cg
    >>> bots = {"low": cg.bots.threshold(2), "high": cg.bots.threshold(8)}
    >>> result = cg.simulate(bots, rounds=100, seed=1)
    >>> result.scores.shape
    (100, 2)
    >>> result.means.round(1).tolist()
    [21.4, 92.3]
    """
    job, count = _job(bots, rounds, games, seed, rules, start, shuffled=False)
    return _run(job, count, workers, executor, progress)


@overload
def compare(
    bots: Bots, *, rounds: int, games: None = None, **options: Unpack[_Options]
) -> Rounds: ...
@overload
def compare(
    bots: Bots, *, games: int, rounds: None = None, **options: Unpack[_Options]
) -> Games: ...
def compare(
    bots: Bots,
    *,
    games: int | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    rules: Rules = DEFAULT,
    start: Position | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Rounds | Games:
    """Which bot is better? As `simulate`, with the seating drawn afresh for every game or round.

    You live on the discards of the player before you, so only shuffled seats are fair.

    Args:
        bots: two to eight functions from a position to a move, as a list or as a dict by name.
        rounds: how many separate rounds to play: first rounds, or the rest of `start`'s. The
            result is then a `Rounds`.
        games: how many whole games to play instead. The result is then a `Games`.
        seed: the same one gives the same results, whatever the workers or the executor.
        rules: the rules to play by.
        start: a position to play on from, by its own rules, to the end of its round or of its
            game. Its hidden cards are dealt afresh each time.
        workers: how many cores the kit's own bots may use; all, unless you say.
        executor: any `concurrent.futures` executor, to use other processes or machines.
        progress: show how far a long run has got.

    >>> import cardgrid as cg
    >>> bots = {"low": cg.bots.threshold(2), "high": cg.bots.threshold(8)}
    >>> result = cg.compare(bots, games=50, seed=1)
    >>> result.wins.round(2).tolist()
    [1.0, 0.0]
    """
    job, count = _job(bots, rounds, games, seed, rules, start, shuffled=True)
    return _run(job, count, workers, executor, progress)


def _job(
    bots: Bots,
    rounds: Any,
    games: Any,
    seed: int | None,
    rules: Rules,
    start: Position | None,
    *,
    shuffled: bool,
) -> tuple[Job, int]:
    lineup = named(bots)
    if (rounds is None) == (games is None):
        raise ValueError(
            say("Say how much to play with either rounds= or games=, such as games=1000.")
        )
    name, count = ("rounds", rounds) if games is None else ("games", games)
    if isinstance(count, float) and count.is_integer():  # 1e6
        count = int(count)
    count = whole(count, name, 1, MAX_SCORES // len(lineup))
    if start is not None:
        rules = _rules_from(start, rules, len(lineup))
    seed = Game(len(lineup), seed, rules).seed  # checks both, and picks a seed if need be
    assert seed is not None
    if games is not None:
        check_games_end(rules)
    players, names = tuple(lineup.values()), tuple(lineup)
    return Job(players, names, rules, seed, games is not None, shuffled, language(), start), count


def _rules_from(start: Position, rules: Rules, bots: int) -> Rules:
    """The rules of `start`, if these bots can play on from it."""
    if isinstance(start, Game):
        raise ValueError(say("start is a Position. For a game, give it game.position."))
    if isinstance(start, Position) and start.over:
        raise ValueError(
            say(
                "That round is over: start from a Position in which someone is to move. In a real "
                'game, first turn up the next discard, as in game.play("discard 5").'
            )
        )
    if len(playable_from(start).grids) != bots:
        raise ValueError(
            say("This position has {n} players: give {n} bots, one for each.", n=len(start.grids))
        )
    if rules is not DEFAULT and rules != start.rules:
        raise ValueError(
            say(
                "The position has its own rules, {rules}. Leave out rules=, or give the same "
                "ones to the Position.",
                rules=start.rules,
            )
        )
    return start.rules


def _run(
    job: Job, count: int, workers: int | None, executor: Any, progress: bool
) -> Rounds | Games:
    if workers is not None:
        workers = whole(workers, "workers", 1, MAX_WORKERS)
    if hasattr(executor, "get_executor"):  # a Dask client
        executor = executor.get_executor()
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise ValueError(
            say(
                "executor is a concurrent.futures executor, such as ProcessPoolExecutor(), not "
                "{value}.",
                value=f"{executor!r:.60}",
            )
        )
    job = replace(job, workers=workers, progress=bool(progress))
    with Progress(count, sample(count, job.whole_games), wanted=progress) as shown:
        records = batches.run(job, count, executor, shown)
    return Games(job, records) if job.whole_games else Rounds(job, records)
