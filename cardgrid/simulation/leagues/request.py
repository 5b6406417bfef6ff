"""`league`, and the two stages that it shares with a class's tournament."""

from dataclasses import replace
from numbers import Real
from typing import Any

from cardgrid.engine.dealer import branch
from cardgrid.engine.game import Game
from cardgrid.engine.rules import DEFAULT, MAX_PLAYERS, MIN_PLAYERS, Rules, whole
from cardgrid.i18n import language, number, say
from cardgrid.simulation import batches
from cardgrid.simulation.job import Job
from cardgrid.simulation.leagues.season import Season
from cardgrid.simulation.leagues.standings import League
from cardgrid.simulation.leagues.venue import Cores, Venue
from cardgrid.simulation.limits import MAX_LEAGUE, MAX_LEAGUE_GAMES, MAX_WORKERS, check_games_end
from cardgrid.simulation.lineup import Bot, Bots, entered

FINAL = 2**41  # the branch of a league's seed that deals its final
FINALISTS = 4


def league(
    bots: Bots,
    *,
    games: int = 200,
    players: int = 2,
    seed: int | None = None,
    rules: Rules = DEFAULT,
    seconds: float = 5,
    workers: int | None = None,
    progress: bool = True,
) -> League:
    """Rank any number of bots, then let the best play a final on fresh deals.

    A bot that raises, plays illegally or hangs forfeits, and the rest go on. What bots print is
    not shown.

    Args:
        bots: functions from a position to a move, as a list or as a dict by name.
        games: how many whole games each bot plays, at least: more, if fairness needs it. Each
            finalist plays as many again.
        players: how many sit at each table, from 2 to 8.
        seed: the same one gives the same results, whatever the number of cores.
        rules: the rules to play by.
        seconds: how long a bot may think about one move before it forfeits.
        workers: how many cores to use; all, unless you say. With 0 the bots play in this
            process, as they do in a browser, where not every fault can be stopped.
        progress: show how far a long run has got.

    >>> import cardgrid as cg
    >>> bots = {"Ada": cg.bots.threshold(2), "Bo": cg.bots.threshold(5), "Cy": cg.bots.random()}
    >>> league = cg.league(bots, games=40, seed=1)
    >>> league.ranking, league.winner
    (('Ada', 'Bo', 'Cy'), 'Ada')
    """
    lineup = entered(bots, MAX_LEAGUE)
    games, players, seed = checked(len(lineup), games, players, seed, rules)
    lanes = batches.cores() if workers is None else whole(workers, "workers", 0, MAX_WORKERS)
    with Cores(lineup, lanes, checked_seconds(seconds)) as venue:
        return hold(lineup, venue, games, players, seed, rules, common=True, progress=progress)


def checked(bots: int, games: Any, players: Any, seed: Any, rules: Rules) -> tuple[int, int, int]:
    """The games, the players and the seed of a league of so many bots."""
    players = whole(players, "players", MIN_PLAYERS, MAX_PLAYERS)
    if not players <= bots <= MAX_LEAGUE:
        raise ValueError(
            say(
                "A league at tables of {players} takes from {players} to {most} bots.",
                players=players,
                most=number(MAX_LEAGUE),
            )
        )
    if isinstance(games, float) and games.is_integer():  # 1e4
        games = int(games)
    games = whole(games, "games", 1, MAX_LEAGUE_GAMES * players // bots)
    seed = Game(players, seed, rules).seed  # checks both, and picks a seed if need be
    assert seed is not None
    check_games_end(rules)
    return games, players, seed


def checked_seconds(seconds: object) -> float:
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, Real)
        or not 0.1 <= float(seconds) <= 3600
    ):
        raise ValueError(
            say(
                "seconds is the time allowed for one move, from 0.1 to 3600, not {value}.",
                value=f"{seconds!r:.40}",
            )
        )
    return float(seconds)


def hold(
    lineup: dict[str, Bot],
    venue: Venue,
    games: int,
    players: int,
    seed: int,
    rules: Rules,
    *,
    common: bool,
    progress: bool,
) -> League:
    """The league, then its final. With `common`, all tables get the same deals."""
    job = Job(tuple(lineup.values()), tuple(lineup), rules, seed, True, False, language())
    season = Season(job, players, common)
    season.run(venue, games, progress=progress)
    result = League(season)
    if len(result.ranking) > 1:
        best = result.ranking[: max(season.players, min(FINALISTS, len(result.ranking) // 2))]
        bots = tuple(lineup[name] for name in best)
        final = Season(
            replace(job, bots=bots, names=best, seed=branch(seed, FINAL)), season.players, common
        )
        final.run(venue, games, progress=progress, final=True)
        result.final = League(final)
    return result
