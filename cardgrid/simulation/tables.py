"""The tidy tables of a result: a row for each seat in each round, or for each move.

A run keeps neither. Its games are played once more, this time with a `Log`.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardgrid.engine.grid import COLUMNS
from cardgrid.engine.moves import MOVES
from cardgrid.i18n import language, say
from cardgrid.simulation import batches
from cardgrid.simulation.job import Job, Records
from cardgrid.simulation.limits import check_rows
from cardgrid.simulation.log import NONE, Log, log_of
from cardgrid.simulation.progress import Progress
from cardgrid.simulation.report import sample

if TYPE_CHECKING:
    from pandas import DataFrame

Columns = dict[str, Any]


def table(rows: str, job: Job, records: Records, seating: NDArray[np.int8]) -> DataFrame:
    """The table of "rounds" or of "moves"."""
    import pandas

    if not isinstance(rows, str) or rows not in ("rounds", "moves"):
        raise ValueError(
            say('rows is "rounds" or "moves", or is left out; not {value}.', value=f"{rows!r:.40}")
        )
    workers = job.workers and min(job.workers, batches.cores())  # it may have meant a cluster's
    log = _log(replace(job, logged=rows, language=language(), workers=workers), records)
    columns = _by_seat(log, len(job.names)) if rows == "rounds" else _by_move(log)
    game, seat = columns.pop("game"), columns.pop("seat")
    bot = pandas.Categorical.from_codes(seating[game, seat], job.names)
    first = {"game": game, "round": columns.pop("round"), "seat": seat, "bot": bot}
    return pandas.DataFrame(first | columns, copy=False)


def _log(job: Job, records: Records) -> Log:
    count, with_moves = len(records.scores), job.logged == "moves"
    if not with_moves:
        check_rows(len(job.names) * int(records.lengths.sum() if job.whole_games else count))
    with Progress(count, sample(count, job.whole_games), wanted=job.progress) as shown:
        if not records.moves:
            logs = batches.run(job, count, None, shown).logs
        else:  # a user's bot, which might not play the same again
            check_rows(with_moves * sum(map(len, records.moves.values())))
            logs = {}
            for number, moves in records.moves.items():
                logs[number] = log_of(job.retell(number, moves), number, with_moves=with_moves)
                shown.done += 1
                shown.refresh()
    in_order = [logs[first] for first in sorted(logs)]
    return Log(*map(np.concatenate, zip(*in_order, strict=True)))


def _by_seat(log: Log, players: int) -> Columns:
    def each(name: str) -> NDArray[Any]:
        return np.repeat(log.rounds[name], players)

    seat = np.tile(np.arange(players, dtype=np.int32), len(log.rounds))
    closer = seat == each("closer")
    return {
        "game": each("game"),
        "round": each("round"),
        "seat": seat,
        "score": log.rounds["scores"][:, :players].astype(np.int32).ravel(),
        "starter": seat == each("starter"),
        "closer": closer,
        "doubled": closer & each("doubled"),
        "cleared": log.rounds["cleared"][:, :players].astype(np.int32).ravel(),
    }


def _by_move(log: Log) -> Columns:
    import pandas

    def cards(name: str) -> Any:  # two bytes, so that a card times a card still fits
        return pandas.arrays.IntegerArray(log.moves[name].astype(np.int16), log.moves[name] == NONE)

    column = np.maximum(log.moves["column"], -1)
    return {
        "game": np.repeat(log.rounds["game"], log.rounds["moves"]),
        "round": np.repeat(log.rounds["round"], log.rounds["moves"]),
        "seat": log.moves["seat"].astype(np.int16),
        "move": pandas.Categorical.from_codes(log.moves["code"].copy(), list(map(str, MOVES))),
        "card": cards("card"),
        "cleared": column >= 0,
        "cleared_column": pandas.Categorical.from_codes(column, list(COLUMNS)),
        "cleared_card": cards("value"),
    }
