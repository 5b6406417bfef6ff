"""What a simulation gives back. Bots are always in the order in which they were listed."""

from __future__ import annotations

import csv
import io
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardgrid._display import drawn_by
from cardgrid._files import StrPath, write
from cardgrid.engine.game import Game
from cardgrid.engine.rules import whole
from cardgrid.i18n import say
from cardgrid.simulation import estimates, referee, report, tables
from cardgrid.simulation.estimates import Estimate
from cardgrid.simulation.job import Job, Records
from cardgrid.simulation.lineup import place_of

if TYPE_CHECKING:
    from pandas import DataFrame

Floats = NDArray[np.float64]


class Result(ABC):
    """What rounds and games have in common.

    names, seed, rules: what was played.
    seating: which bot had each seat, a row for each round or game.
    """

    def __init__(self, job: Job, records: Records) -> None:
        self.names, self.seed, self.rules = job.names, job.seed, job.rules
        self._job, self._records = replace(job, bots=()) if records.moves else job, records
        in_order = np.broadcast_to(np.arange(len(job.names), dtype=np.int8), records.scores.shape)
        self.seating = records.seating if job.shuffled else in_order

    def __len__(self) -> int:
        return len(self._records.scores)

    @property
    def means(self) -> Floats:
        """Each bot's mean score in a round, or mean final total in a game."""
        return np.array([estimate.value for estimate in self._means])

    @property
    def intervals(self) -> Floats:
        """Each bot's 95% interval, low and high: of `means` for rounds, of `wins` for games."""
        return np.array([(estimate.low, estimate.high) for estimate in self._headline])

    @property
    def verdict(self) -> str:
        """The best bot against the second, and whether their gap could be chance."""
        return report.verdict(summarise(self))

    def gap(self, a: int | str = 0, b: int | str = 1) -> Estimate:
        """Bot `a` minus bot `b`: in points for rounds, in share of the wins for games.

        Args:
            a: a bot's place in the list, from 0, or its name.
            b: the bot to subtract, given in the same way.

        >>> import cardgrid as cg
        >>> bots = {"low": cg.bots.threshold(2), "high": cg.bots.threshold(8)}
        >>> result = cg.simulate(bots, rounds=100, seed=1)
        >>> round(result.gap("high", "low").value, 1)
        70.9
        """
        return self._gap(place_of(a, self.names), place_of(b, self.names))

    def replay(self, number: int) -> Game:
        """One round or game, as a `Game` that has just played it.

        Args:
            number: its row, from 0. A negative one counts from the end.

        >>> import cardgrid as cg
        >>> bots = {"low": cg.bots.threshold(2), "high": cg.bots.threshold(8)}
        >>> result = cg.simulate(bots, rounds=100, seed=1)
        >>> result.replay(0).rounds[0].scores
        (19, 80)
        >>> result.scores[0].tolist()
        [19, 80]
        """
        number = whole(number, "number", -len(self), len(self) - 1) % len(self)
        if not self._records.moves:
            return referee.play_one(self._job, number)[0]
        return self._job.retell(number, self._records.moves[number])

    def to_pandas(self, rows: str | None = None) -> DataFrame:
        """A data frame with a row for each round or game, or of what happened inside them.

        Args:
            rows: "rounds" for a row for each seat in each round, or "moves" for a row for each
                move. Either plays the games once more. Games, rounds and seats count from 0.

        >>> import cardgrid as cg
        >>> bots = {"low": cg.bots.threshold(2), "high": cg.bots.threshold(8)}
        >>> result = cg.simulate(bots, rounds=100, seed=1)
        >>> list(result.to_pandas().columns)
        ['score low', 'score high', 'turns', 'closer', 'doubled']
        >>> result.to_pandas("rounds").head(2)
           game  round  seat   bot  score  starter  closer  doubled  cleared
        0     0      0     0   low     19     True   False    False        0
        1     0      0     1  high     80    False    True     True        0
        >>> list(result.to_pandas("moves").columns)
        ['game', 'round', 'seat', 'bot', 'move', 'card', 'cleared', 'cleared_column',
         'cleared_card']
        """
        if rows is not None:
            _pandas(say("pandas is not installed: install it, or use replay for one game."))
            return tables.table(rows, self._job, self._records, self.seating)
        lacking = say("pandas is not installed: install it, or use to_csv.")
        return data_frame(self._table(slice(None)), lacking).rename_axis(self._row_name)

    def to_csv(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write the same table as `to_pandas`, for a spreadsheet.

        Args:
            path: the file to write.
            overwrite: replace the file if it exists.

        >>> import cardgrid as cg
        >>> bots = {"low": cg.bots.threshold(2), "high": cg.bots.threshold(8)}
        >>> cg.simulate(bots, rounds=100, seed=1).to_csv("rounds.csv")
        """
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow([self._row_name, *self._table(slice(0))])
        for rows in self._pieces():
            columns = [(1 * column).tolist() for column in self._table(rows).values()]
            writer.writerows(zip(range(len(self))[rows], *columns, strict=True))
        write(path, text.getvalue().encode("utf-8-sig"), overwrite=overwrite)

    def _table(self, rows: slice) -> dict[str, NDArray[Any]]:
        """A heading never starts with a bot's name, so no spreadsheet takes one for a formula."""
        by_bot, others = self._columns(rows)
        if self._job.shuffled:
            by_bot["seat"] = np.argsort(self.seating[rows], axis=1).astype(np.int8)
        return {
            f"{figure} {name}": values[:, bot]
            for figure, values in by_bot.items()
            for bot, name in enumerate(self.names)
        } | others

    def _pieces(self) -> Iterator[slice]:
        return (slice(start, start + 2**16) for start in range(0, len(self), 2**16))

    def _mean(self, values: NDArray[Any]) -> Estimate:
        return estimates.mean(values[rows] for rows in self._pieces())

    @cached_property
    def _means(self) -> list[Estimate]:
        return [self._mean(column) for column in self._records.scores.T]

    _row_name: str

    @property
    @abstractmethod
    def _headline(self) -> list[Estimate]:
        """The figure by which the bots are ranked."""

    @abstractmethod
    def _gap(self, a: int, b: int) -> Estimate: ...

    @abstractmethod
    def _columns(self, rows: slice) -> tuple[dict[str, NDArray[Any]], dict[str, NDArray[Any]]]:
        """The exported figures that each bot has, and the others."""

    def __repr__(self) -> str:
        return report.text(summarise(self))

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.simulation_result", "of_result", self)

    def _ipython_display_(self) -> None:
        drawn_by("display.simulation_result", "display", self)


class Rounds(Result):
    """Separate first rounds, or the rest of one round played many times.

    scores: a row for each round and a column for each bot, doubling included.
    turns, doubled, closer: for each round, everybody's turns without the opening flips, whether
        doubling changed the closer's score, and which bot closed.

    >>> import cardgrid as cg
    >>> bots = {"low": cg.bots.threshold(2), "high": cg.bots.threshold(8)}
    >>> result = cg.simulate(bots, rounds=100, seed=1)
    >>> result.scores[0].tolist(), int(result.turns[0])
    ([19, 80], 23)
    """

    _row_name = "round"

    def __init__(self, job: Job, records: Records) -> None:
        super().__init__(job, records)
        self.scores, self.turns = records.scores, records.lengths
        self.doubled, self.closer = records.doubled, records.closer

    @property
    def mean_score(self) -> Estimate:
        """The mean score over all the seats."""
        return estimates.mean(self.scores[rows].mean(axis=1) for rows in self._pieces())

    @property
    def mean_turns(self) -> Estimate:
        """The mean number of turns in a round, everybody's, without the opening flips."""
        return self._mean(self.turns)

    @property
    def doubled_share(self) -> Estimate:
        """The share of rounds in which the closer was doubled."""
        return estimates.share(self.doubled[rows] for rows in self._pieces())

    @property
    def _headline(self) -> list[Estimate]:
        return self._means

    def _gap(self, a: int, b: int) -> Estimate:
        return estimates.mean(
            self.scores[rows, a] - self.scores[rows, b] for rows in self._pieces()
        )

    def _columns(self, rows: slice) -> tuple[dict[str, NDArray[Any]], dict[str, NDArray[Any]]]:
        others = {name: getattr(self, name)[rows] for name in ("turns", "closer", "doubled")}
        return {"score": self.scores[rows]}, others


class Games(Result):
    """Whole games.

    totals: a row for each game and a column for each bot.
    rounds: how many rounds each game lasted.

    >>> import cardgrid as cg
    >>> bots = {"low": cg.bots.threshold(2), "high": cg.bots.threshold(8)}
    >>> result = cg.compare(bots, games=50, seed=1)
    >>> result.totals[0].tolist(), int(result.rounds[0])
    ([56, 180], 2)
    """

    _row_name = "game"

    def __init__(self, job: Job, records: Records) -> None:
        super().__init__(job, records)
        self.totals, self.rounds = records.scores, records.lengths

    @property
    def wins(self) -> Floats:
        """Each bot's share of the wins. A tie is split."""
        return np.array([estimate.value for estimate in self._headline])

    @property
    def shares(self) -> Floats:
        """Each bot's part of each game's win: 1, 0, or a fraction in a tie."""
        return self._shares(slice(None))

    def _shares(self, rows: slice) -> Floats:
        totals = np.ascontiguousarray(self.totals[rows].T)  # NumPy is slow along short rows
        won = totals == totals.min(axis=0)
        shares: Floats = (won / won.sum(axis=0)).T
        return shares

    @cached_property
    def _headline(self) -> list[Estimate]:
        bots = range(len(self.names))
        return [estimates.share(self._shares(rows)[:, b] for rows in self._pieces()) for b in bots]

    def _gap(self, a: int, b: int) -> Estimate:
        pieces = map(self._shares, self._pieces())
        return estimates.share((shares[:, a] - shares[:, b] for shares in pieces), least=-1.0)

    def _columns(self, rows: slice) -> tuple[dict[str, NDArray[Any]], dict[str, NDArray[Any]]]:
        by_bot: dict[str, NDArray[Any]] = {"total": self.totals[rows], "win": self._shares(rows)}
        return by_bot, {"rounds": self.rounds[rows]}


def data_frame(columns: dict[str, Any], lacking: str) -> DataFrame:
    return _pandas(lacking).DataFrame(columns)


def _pandas(lacking: str) -> Any:
    """`lacking` is the error where there is no pandas, as in a browser."""
    try:
        return import_module("pandas")
    except ImportError:
        raise ValueError(lacking) from None


def summarise(result: Result) -> report.Summary:
    """What a report or a chart needs of a result."""
    rounds = (result.mean_turns, result.doubled_share) if isinstance(result, Rounds) else None
    return report.Summary(
        names=result.names,
        seed=result.seed,
        rules=result.rules,
        count=len(result),
        whole_games=result._job.whole_games,
        shuffled=result._job.shuffled,
        resumed=result._job.start is not None,
        means=result._means,
        headline=result._headline,
        gap=result.gap,
        turns_and_doubled=rounds,
    )
