"""The kernel's entry point: many rounds or games in one call. Its twin is `referee`."""

import threading
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numpy as np

from cardgrid.bots.compiled.knobs import EXPERT, THRESHOLD, padded, row_of
from cardgrid.bots.compiled.move_by_move import choose
from cardgrid.bots.compiled.threshold_round import sprint
from cardgrid.bots.habits import MAX_TURNS
from cardgrid.kernel.compiling import entry, inlined
from cardgrid.kernel.moves import apply, over, score
from cardgrid.kernel.table import (
    GAMMA,
    NOBODY,
    Table,
    branch,
    copy,
    deal,
    hide,
    i64,
    mix,
    new_table,
    scaled,
    table_of,
    u64,
)
from cardgrid.simulation.compiled_log import (
    Pages,
    after_move,
    before_move,
    begin_round,
    end_round,
    new_pages,
)
from cardgrid.simulation.job import Job, Records
from cardgrid.simulation.limits import max_rounds
from cardgrid.simulation.lineup import SEATING, is_expert
from cardgrid.simulation.log import Log

_building = threading.Lock()


def rows_of(job: Job) -> Any:
    """Each bot as a row of numbers, or None if one of them cannot run in the kernel."""
    rows = [_expert_row(bot) if is_expert(bot) else row_of(bot) for bot in job.bots]
    return None if None in rows else np.array(rows, np.int64)


def play(job: Job, rows: Any, start: int, records: Records) -> int:
    """Fill `records` with the games from number `start`. Returns how many came to an end."""
    experts = [bot for bot in job.bots if is_expert(bot)]
    with _building:
        run = _entry_point(bool(experts))
    table, weights = new_table(len(rows), job.rules), _weights(experts) if experts else 0
    rounds = max_rounds(job.rules) if job.whole_games else 0
    origin = table_of(job.start) if job.start else table
    how = u64(job.seed), start, rounds, job.shuffled, job.start is not None
    room = _room(job, len(records.scores))
    while True:  # twice at most
        pages = new_pages(*room)
        ended = run(table, origin, rows, weights, how, records.arrays, pages)
        needed = pages[2][0], pages[2][1] * (job.logged == "moves")
        if needed[0] <= room[0] and needed[1] <= room[1]:
            break
        room = needed
    if job.logged:
        records.logs[start] = Log(pages[0][: needed[0]].copy(), pages[1][: needed[1]].copy())
    return ended


def _room(job: Job, count: int) -> tuple[int, int]:
    """More rounds and moves than a batch is likely to log."""
    rounds = count * (10 + job.rules.target // 8 if job.whole_games else 1) if job.logged else 0
    return rounds, min(1000 * rounds, 2**22) if job.logged == "moves" else 0


def _weights(experts: list[Any]) -> Any:
    from cardgrid.expert.compiled.player import weights

    return weights(experts)


def _expert_row(bot: Any) -> tuple[int, ...] | None:
    from cardgrid.expert.compiled.player import knobs

    found = knobs(bot)
    return None if found is None else padded((EXPERT, *found))


@cache
def _entry_point(with_expert: bool) -> Callable[..., int]:
    """`_games`, compiled apart for tables with an expert so that the others need not wait."""
    scope = globals()
    if with_expert:
        from cardgrid.expert.compiled import player

        scope = scope | {"expert_move": player.choose}
    return entry(FunctionType(_games.__code__, scope))


@inlined
def expert_move(table: Table, weights: Any, row: Any) -> int:
    """The place of `cardgrid.expert.compiled.player.choose`, at a table with no expert."""
    return 0


@inlined
def _shuffle(table: Table, seating: Any, state: Any) -> None:
    """As `lineup.seating`, with the pile as a notepad."""
    for bot in range(u64(table.players)):
        table.pile[bot] = bot
    for seat in range(table.players):
        state += GAMMA
        at = scaled(mix(state), table.players - seat)
        seating[seat], table.pile[at] = table.pile[at], table.pile[table.players - seat - 1]


def _games(
    table: Table, origin: Table, rows: Any, weights: Any, how: Any, out: Any, pages: Pages
) -> int:
    """Play games of at most `rounds` rounds, or one round each if that is 0.

    Those that are `resumed` go on from `origin`.
    """
    seed, start, rounds, shuffled, resumed = how
    (scores, lengths, doubled, closers, seatings), logged = out, len(pages[0]) > 0
    players, all_threshold, seating = u64(table.players), True, table.seating
    for seat in range(players):
        all_threshold &= rows[seat, 0] == THRESHOLD
        seating[seat] = seat
    for game in range(u64(len(scores))):
        game_seed = branch(seed, u64(start) + game)
        if shuffled:
            _shuffle(table, seating, branch(game_seed, SEATING))
        for seat in range(players):
            table.totals[seat], table.limits[seat] = 0, rows[seating[seat], 1]
        played, starter, most = 0, NOBODY, 0
        while played == 0 or (rounds and most < table.target):
            if resumed and played == 0:
                copy(origin, table)
                hide(table, game_seed)
            else:
                deal(table, branch(game_seed, played), i64(starter))
                if all_threshold and not logged:
                    sprint(table)
            if logged:
                begin_round(pages, start + i64(game), i64(played))
            while not over(table) and table.turns < MAX_TURNS:
                bot = i64(seating[u64(table.turn)])
                if rows[bot, 0] == EXPERT:
                    move = i64(expert_move(table, weights, rows[bot]))
                else:
                    move = i64(choose(table, rows, bot))
                before = before_move(table, move) if logged else (0, False, 0, 0)
                apply(table, move)
                if logged:
                    after_move(table, move, before, pages)
            if not over(table) or (rounds and played == rounds):
                ended: int = i64(game)
                return ended
            doubled[game], played, starter = score(table), played + 1, table.closer
            if logged:
                end_round(table, doubled[game], pages)
            for seat in range(players):
                table.totals[seat] += table.scores[seat]
                most = max(most, table.totals[seat])
        lengths[game] = played if rounds else table.turns
        closers[game] = seating[u64(table.closer)]
        for seat in range(players):
            scores[game, seating[seat]] = table.totals[seat] if rounds else table.scores[seat]
            if shuffled:
                seatings[game, seat] = seating[seat]
    return len(scores)
